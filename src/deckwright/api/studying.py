"""The commands that study changes to the rules: `compare`, `sweep`, `tune`, `prices` and `study`.

Each keeps its finished trials in `out`, so that `resume` can go on after a kill. Trials run on
local cores, or on the Dask scheduler at the address `cluster`.
"""

import contextlib
import os
import shlex
from collections.abc import Iterator, Mapping, Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypedDict, Unpack

from pydantic import BaseModel

from deckwright.api.common import Changes, PathLike, beliefs, command_line, ready, reference_from
from deckwright.engine.game import Game
from deckwright.evaluation.effort import effort_named
from deckwright.evaluation.margins import Margins
from deckwright.evaluation.studies.compare import Comparison, run_comparison
from deckwright.evaluation.studies.jobs import Conditions
from deckwright.evaluation.studies.questions import (
    Answer,
    Shown,
    StudyResult,
    find_study,
    read_study,
)
from deckwright.evaluation.studies.runner import TRIALS, Runner
from deckwright.evaluation.studies.stat_prices import Pricing, StatPrices
from deckwright.evaluation.studies.sweep import Sweep, SweepResult, run_sweeps
from deckwright.evaluation.studies.tune import Tuner, TuneResult
from deckwright.evaluation.studies.variation import read_variations
from deckwright.games.loading import GameLike, beside, load_game
from deckwright.report import sections, starter
from deckwright.support.errors import InputError, check_range
from deckwright.support.files import claim_folder, write_atomically
from deckwright.support.progress import Bar, progress

Varied = Sequence[str] | Mapping[str, Any]
SWEEP_POINTS, TUNE_POINTS = 7, 41


class StudyOptions(TypedDict, total=False):
    effort: str
    seed: int
    threads: int | None
    cluster: str | None
    resume: bool
    overwrite: bool
    show_progress: bool


@dataclass(frozen=True)
class _Study:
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
def _begun(
    kind: str,
    game: Game,
    out: PathLike | None,
    margins: Margins,
    options: StudyOptions,
    effort: str,
    writes: Sequence[str] = (),
) -> Iterator[_Study]:
    if unknown := options.keys() - StudyOptions.__annotations__.keys():
        raise TypeError(f"{kind}() has no argument {min(unknown)!r}.")
    conditions = Conditions(
        effort_named(options.get("effort", effort)), options.get("seed", 0), margins
    )
    folder, resume = None if out is None else Path(out).expanduser(), options.get("resume", False)
    has_trials = folder is not None and (folder / TRIALS).is_dir()
    if resume and not has_trials:
        raise InputError(
            "There are no finished trials to resume. Name the folder of a study that was stopped."
        )
    threads, overwrite = ready(game, options.get("threads")), options.get("overwrite", False)
    with Runner(folder, threads, options.get("cluster")) as runner:
        if folder:
            if has_trials and not resume and not overwrite:
                raise InputError(f"{folder} holds a study. Add --resume, or --overwrite.")
            claim_folder(
                folder, [f"{kind}.{each}" for each in ("json", "md", "html")], overwrite or resume
            )
            claim_folder(
                folder, writes, overwrite
            )  # These are for editing, so a resume spares them.
            for trial in () if resume else (folder / TRIALS).glob("*.json"):
                trial.unlink()
        with progress(f"Running the {kind}", options.get("show_progress", False)) as bar:
            yield _Study(kind, game, folder, conditions, runner, bar)


def _flags(flag: str, values: Varied) -> list[str]:
    if isinstance(values, Mapping):
        values = [
            f"{name}={each if isinstance(each, str) else ','.join(map(str, each))}"
            for name, each in values.items()
        ]
    return [word for value in _listed(values) for word in (flag, value)]


def _listed(values: Sequence[str]) -> list[str]:
    return [values] if isinstance(values, str) else list(values)


def compare(
    game: GameLike,
    other: GameLike | None = None,
    out: PathLike | None = None,
    *,
    change: Changes = None,
    claims: Sequence[str] = (),
    settings: Changes = None,
    **options: Unpack[StudyOptions],
) -> Comparison:
    """Audit both. `settings` apply to both, and `change` to the second (by default the first)."""
    if other is None and not change:
        raise InputError("Give a second set of rules, or a change to the first.")
    names = game, game if other is None else other
    games = (
        load_game(names[0], settings),
        load_game(names[1], {**(settings or {}), **(change or {})}),
    )
    believed, margins = beliefs(names[0], games[0])
    texts = [each.text for each in (*believed, *beliefs(names[1], games[1], claims)[0])]
    with _begun("compare", games[0], out, margins, options, "standard") as study:
        result = run_comparison(games, texts, study.conditions, study.runner, study.bar)
    second = (
        [] if other is None else [other.reference if isinstance(other, Game) else os.fspath(other)]
    )
    changed = _flags("--change", [f"{name}={value}" for name, value in (change or {}).items()])
    command = command_line(
        "compare", game, settings, *second, *changed, *_flags("--claim", claims), *study.options
    )
    study.save(result, sections.comparison_sections(result), command)
    return result


def sweep(
    game: GameLike,
    vary: Varied = (),
    out: PathLike | None = None,
    *,
    measures: Sequence[str] = (),
    settings: Changes = None,
    **options: Unpack[StudyOptions],
) -> SweepResult:
    """Measure each phrase over one or two settings. A claim also gives where it turns."""
    loaded = load_game(game, settings)
    believed, margins = beliefs(game, loaded)
    usual = (
        ["seat 0 scores 48 to 52%", "the game lasts"]
        if loaded.seats == 2
        else ["the strongest averages"]
    )
    phrases = _listed(measures) or [each.text for each in believed] or usual
    planned = Sweep(
        loaded, read_variations(loaded, vary, SWEEP_POINTS), list(dict.fromkeys(phrases))
    )
    planned.games()
    with _begun("sweep", loaded, out, margins, options, "quick") as study:
        [result] = run_sweeps([planned], study.conditions, study.runner, study.bar)
    command = command_line(
        "sweep",
        game,
        settings,
        *_flags("--vary", vary),
        *_flags("--measure", measures),
        *study.options,
    )
    study.save(
        result, sections.sweep_sections(result), command, **{"sweep.csv": starter.sweep_csv(result)}
    )
    return result


def tune(
    game: GameLike,
    vary: Varied,
    out: PathLike | None = None,
    *,
    claims: Sequence[str] = (),
    rounds: int = 3,
    trials: int = 8,
    settings: Changes = None,
    **options: Unpack[StudyOptions],
) -> TuneResult:
    """Look for the smallest change that makes the claims hold, and write it as rules.toml.

    Each of up to `rounds` rounds has `trials` trials, and ends in an attack on the best.
    """
    loaded = load_game(game, settings)
    believed, margins = beliefs(game, loaded, claims)
    variations = read_variations(loaded, vary, TUNE_POINTS)
    if not believed or not any(value != each.now for each in variations for value in each.values):
        raise InputError(
            "Tuning needs a claim to meet (--claim), and a setting that may change (--vary)."
        )
    check_range("rounds", rounds, 1, 100)
    check_range("trials", trials, 1, 10_000)
    writes = list(starter.rules_files(loaded, loaded.id, ""))
    with _begun("tune", loaded, out, margins, options, "standard", writes) as study:
        result = Tuner(loaded, variations, believed, study.conditions, study.runner).run(
            rounds, trials, study.bar
        )
    more = (
        *_flags("--vary", vary),
        *_flags("--claim", claims),
        "--rounds",
        str(rounds),
        "--trials",
        str(trials),
    )
    command, files = command_line("tune", game, settings, *more, *study.options), {}
    if result.found and study.folder:
        files = starter.rules_files(
            loaded.with_settings(result.changes),
            reference_from(study.folder, loaded),
            f"Tuned: {sections.assignments(result.changes) or 'no change was needed'}.",
            claims=[each.text for each in believed],
            margins=margins.model_dump(exclude_defaults=True),
        )
    study.save(result, sections.tune_sections(result), command, **files)
    return result


def prices(
    game: GameLike,
    out: PathLike | None = None,
    *,
    settings: Changes = None,
    **options: Unpack[StudyOptions],
) -> StatPrices:
    """What one point in each column of the card and side tables is worth."""
    loaded = load_game(game, settings)
    Pricing.check(loaded)
    with _begun("prices", loaded, out, Margins(), options, "standard") as study:
        result = study.runner.run_here(Pricing(loaded, study.conditions), study.bar)
    study.save(
        result,
        sections.price_sections(result),
        command_line("prices", game, settings, *study.options),
    )
    return result


def study(
    name: PathLike, out: PathLike | None = None, **options: Unpack[StudyOptions]
) -> StudyResult:
    """Answer the questions of a study file, or of the one in configs/studies with this name."""
    path = find_study(os.fspath(name))
    file = read_study(path)
    figures = [figure for question in file.question for figure in question.figure]
    try:
        names = [beside(path, each.game or file.game) for each in figures]
        games = [
            load_game(name, each.set, relative_to=path)
            for name, each in zip(names, figures, strict=True)
        ]
        planned = [
            Sweep(game, read_variations(game, each.vary, SWEEP_POINTS), each.measure)
            for game, each in zip(games, figures, strict=True)
        ]
        for each, figure in zip(planned, figures, strict=True):
            Pricing.check(each.game) if figure.prices else each.games()
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    with _begun("study", games[0], out, Margins(), options, "quick") as run:
        swept = run_sweeps(planned, run.conditions, run.runner, run.bar)
        shown = []
        for named, game, figure, result in zip(names, games, figures, swept, strict=True):
            if figure.prices:
                command = command_line("prices", named, figure.set, *run.options[:2])
                shown.append(
                    Shown(
                        command=command, prices=run.runner.run_here(Pricing(game, run.conditions))
                    )
                )
            else:
                words = (
                    *_flags("--vary", figure.vary),
                    *_flags("--measure", figure.measure),
                    *run.options[:2],
                )
                shown.append(
                    Shown(command=command_line("sweep", named, figure.set, *words), sweep=result)
                )
    remaining = iter(shown)
    answers = [
        Answer(asks=each.asks, figures=[next(remaining) for _ in each.figure])
        for each in file.question
    ]
    done = StudyResult(
        title=games[0].definition.title,
        effort=run.conditions.effort.name,
        seed=run.conditions.seed,
        answers=answers,
    )
    run.save(
        done,
        sections.study_sections(done),
        shlex.join(["deckwright", "study", os.fspath(name), *run.options]),
    )
    return done
