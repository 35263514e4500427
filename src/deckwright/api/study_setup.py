"""What every study's command shares: its options, its folder and the runner of its trials.

Finished trials are kept in `out`, so that `resume` can go on after a kill. They run on local cores,
or on the Dask scheduler at the address `cluster`.
"""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from typing import Any, TypedDict

from pydantic import BaseModel

from deckwright.api.common import PathLike, ready
from deckwright.api.expectations import Expectations
from deckwright.engine.game import Game
from deckwright.evaluation.audit.brief import Conditions
from deckwright.evaluation.audit.effort import effort_named
from deckwright.evaluation.studies.runner import TRIALS, Runner
from deckwright.report import answers, sections
from deckwright.support.errors import InputError
from deckwright.support.files import one_or_more
from deckwright.support.folders.result_folder import ResultFolder, open_folder
from deckwright.support.progress import Bar, progress

Varied = Sequence[str] | Mapping[str, Any]
KINDS = "compare", "sweep", "tune", "prices", "study"
SWEEP_POINTS = 7


class StudyOptions(TypedDict, total=False):
    effort: str
    seed: int
    threads: int | None
    cluster: str | None
    resume: bool
    overwrite: bool
    show_progress: bool


@dataclass(frozen=True)
class Study:
    kind: str
    game: Game
    folder: ResultFolder | None
    conditions: Conditions
    runner: Runner
    bar: Bar
    keeps_other_trials: bool  # Those that this run had no use for.

    @property
    def options(self) -> list[str]:
        return ["--effort", self.conditions.effort.name, "--seed", str(self.conditions.seed)]

    def save(
        self, result: BaseModel, parts: list[sections.Section], command: str, **more: str | bytes
    ) -> None:
        if self.folder is None:
            return
        from deckwright.report.study_page import (
            render_study,
        )  # It imports matplotlib, which is slow.

        title, rules = self.game.definition.title, answers.rules_used(self.game.settings.changes())
        if self.kind == "compare":
            rules = f"A: {rules}"
        elif self.kind == "study":  # Each figure has settings of its own.
            rules = "With the default rules, except where a figure names other settings."
        files = {
            f"{self.kind}.json": result.model_dump_json(indent=1),
            f"{self.kind}.md": sections.as_markdown(title, rules, parts),
            f"{self.kind}.html": render_study(
                title, self.kind, rules, parts, f"{command} --out DIR"
            ),
        }
        unused = {*self.folder.working_files(TRIALS)} - self.runner.used
        self.folder.save(more | files, spent=() if self.keeps_other_trials else unused)


@contextlib.contextmanager
def begin_study(
    kind: str,
    game: Game,
    out: PathLike | None,
    expectations: Expectations,
    options: StudyOptions,
    effort: str,
    more_results: Sequence[str] = (),
) -> Iterator[Study]:
    """The folder is locked until the block ends, so save the study inside it."""
    if unknown := options.keys() - StudyOptions.__annotations__.keys():
        raise TypeError(f"{kind}() has no argument {min(unknown)!r}.")
    conditions = expectations.conditions(
        effort_named(options.get("effort", effort)), options.get("seed", 0)
    )
    resume, overwrite = options.get("resume", False), options.get("overwrite", False)
    threads = ready(game, options.get("threads"))
    with contextlib.nullcontext() if out is None else open_folder(out, kind) as folder:
        if resume and not (folder and any(folder.path.glob(TRIALS))):
            raise InputError(
                "There are no finished trials to resume. Leave out --resume, or name the folder "
                "of a study that was stopped."
            )
        if folder:
            _claim(folder, kind, more_results, resume, overwrite)
        only_adds = resume and not overwrite
        must_reuse = only_adds and folder is not None and folder.has_result
        with (
            Runner(folder, threads, options.get("cluster"), resume, must_reuse) as runner,
            progress(f"Running the {kind}", options.get("show_progress", False)) as bar,
        ):
            is_shared = folder is not None and any(
                (folder.path / each).exists() for each in _other_kinds(kind)
            )
            yield Study(kind, game, folder, conditions, runner, bar, only_adds or is_shared)


def _other_kinds(kind: str) -> list[str]:
    return [f"{each}.json" for each in KINDS if each != kind]


def _claim(
    folder: ResultFolder, kind: str, more_results: Sequence[str], resume: bool, overwrite: bool
) -> None:
    if not resume:  # Starting afresh replaces the trials, which would be the other study's too.
        folder.refuse_beside(_other_kinds(kind))
    results = [*(f"{kind}.{each}" for each in ("json", "md", "html")), *more_results]
    if folder.working_files(TRIALS) and not resume and not overwrite:
        raise InputError(f"{folder.path} holds a study. Add --resume, or --overwrite.")
    folder.claim(results, overwrite, resume)


def flags(flag: str, values: Varied) -> list[str]:
    if isinstance(values, Mapping):
        values = [
            f"{name}={each if isinstance(each, str) else ','.join(map(str, each))}"
            for name, each in values.items()
        ]
    return [word for value in one_or_more(values) for word in (flag, value)]
