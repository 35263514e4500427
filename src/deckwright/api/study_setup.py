"""What every study's command shares: its options, its folder and the runner of its trials.

Finished trials are kept in `out`, so that `resume` can go on after a kill. They run on local cores,
or on the Dask scheduler at the address `cluster`.
"""

import contextlib
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict

from pydantic import BaseModel

from deckwright.api.beliefs import Beliefs
from deckwright.api.common import PathLike, ready
from deckwright.engine.game import Game
from deckwright.evaluation.audit.brief import Conditions
from deckwright.evaluation.audit.effort import effort_named
from deckwright.evaluation.studies.runner import TRIALS, Runner
from deckwright.report import sections
from deckwright.support.errors import InputError
from deckwright.support.files import claim_folder, one_or_more, write_atomically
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
    folder: Path | None
    conditions: Conditions
    runner: Runner
    bar: Bar

    @property
    def options(self) -> list[str]:
        return ["--effort", self.conditions.effort.name, "--seed", str(self.conditions.seed)]

    def save(
        self, result: BaseModel, parts: list[sections.Section], command: str, **more: str | bytes
    ) -> None:
        if self.folder is None:
            return
        from deckwright.report.page import render_study  # It imports matplotlib, which is slow.

        title = self.game.definition.title
        files = {
            f"{self.kind}.json": result.model_dump_json(indent=1),
            f"{self.kind}.md": sections.as_markdown(title, parts),
            f"{self.kind}.html": render_study(title, self.kind, parts, f"{command} --out DIR"),
        }
        for name, content in (more | files).items():
            write_atomically(self.folder / name, content)


@contextlib.contextmanager
def begin_study(
    kind: str,
    game: Game,
    out: PathLike | None,
    beliefs: Beliefs,
    options: StudyOptions,
    effort: str,
    writes: Sequence[str] = (),
    more_results: Sequence[str] = (),
) -> Iterator[Study]:
    if unknown := options.keys() - StudyOptions.__annotations__.keys():
        raise TypeError(f"{kind}() has no argument {min(unknown)!r}.")
    conditions = beliefs.conditions(
        effort_named(options.get("effort", effort)), options.get("seed", 0)
    )
    folder, resume = None if out is None else Path(out).expanduser(), options.get("resume", False)
    has_trials = folder is not None and (folder / TRIALS).is_dir()
    if resume and not has_trials:
        raise InputError(
            "There are no finished trials to resume. Name the folder of a study that was stopped."
        )
    threads, overwrite = ready(game, options.get("threads")), options.get("overwrite", False)
    results = [*(f"{kind}.{each}" for each in ("json", "md", "html")), *more_results]
    is_finished = folder is not None and any((folder / each).exists() for each in results)
    must_reuse = resume and is_finished and not overwrite
    with Runner(folder, threads, options.get("cluster"), must_reuse) as runner:
        if folder:
            # Starting afresh clears the trials, which would be another kind of study's too.
            others = [] if resume else [f"{each}.json" for each in KINDS if each != kind]
            claim_folder(folder, [], overwrite, never=others)
            if has_trials and not resume and not overwrite:
                raise InputError(f"{folder} holds a study. Add --resume, or --overwrite.")
            claim_folder(folder, results, overwrite or resume)
            claim_folder(folder, writes, overwrite)  # They are for editing: a resume spares them.
            for trial in () if resume else (folder / TRIALS).glob("*.json"):
                trial.unlink()
        with progress(f"Running the {kind}", options.get("show_progress", False)) as bar:
            yield Study(kind, game, folder, conditions, runner, bar)


def flags(flag: str, values: Varied) -> list[str]:
    if isinstance(values, Mapping):
        values = [
            f"{name}={each if isinstance(each, str) else ','.join(map(str, each))}"
            for name, each in values.items()
        ]
    return [word for value in one_or_more(values) for word in (flag, value)]
