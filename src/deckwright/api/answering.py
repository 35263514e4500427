"""The `study` command."""

import functools
import os
from pathlib import Path
from typing import Unpack

from deckwright.api.common import PathLike, command_line
from deckwright.api.expectations import Expectations
from deckwright.api.study_setup import SWEEP_POINTS, Study, StudyOptions, begin_study, flags
from deckwright.evaluation.studies.questions import (
    Answer,
    Figure,
    Shown,
    StudyResult,
    find_study,
    read_study,
)
from deckwright.evaluation.studies.stat_prices import Pricing
from deckwright.evaluation.studies.sweep import Sweep, SweepResult, run_sweeps
from deckwright.evaluation.studies.variation import read_variations
from deckwright.games.loading import beside, load_game
from deckwright.report import sections
from deckwright.report.findings.sentences import with_sentences
from deckwright.support.errors import InputError
from deckwright.support.inputs import noting_inputs
from deckwright.support.shell import pasteable


@noting_inputs()
def study(
    name: PathLike, out: PathLike | None = None, **options: Unpack[StudyOptions]
) -> StudyResult:
    """Answer the questions of a study file, or of the one in configs/studies with this name."""
    path = find_study(os.fspath(name))
    file = read_study(path)
    figures = [figure for question in file.question for figure in question.figure]
    try:
        names = [beside(path, each.game or file.game) for each in figures]
        planned = [_plan(game, each, path) for game, each in zip(names, figures, strict=True)]
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
    with begin_study("study", planned[0].game, out, Expectations(), options, "quick") as run:
        swept = with_sentences(run_sweeps(planned, run.conditions, run.runner, run.bar))
        shown = map(functools.partial(_show, run), names, figures, planned, swept)
        answers = [
            Answer(asks=each.asks, figures=[next(shown) for _ in each.figure])
            for each in file.question
        ]
        done = StudyResult(
            title=run.game.definition.title,
            effort=run.conditions.effort.name,
            seed=run.conditions.seed,
            answers=answers,
        )
        command = pasteable("deckwright", "study", os.fspath(name), *run.options)
        run.save(done, sections.study_sections(done), command)
    return done


def _plan(name: str, figure: Figure, path: Path) -> Sweep:
    game = load_game(name, figure.set, relative_to=path)
    planned = Sweep(game, read_variations(game, figure.vary, SWEEP_POINTS), figure.measure)
    planned.check()
    if figure.prices:
        Pricing.check(game)
    return planned


def _show(run: Study, name: str, figure: Figure, planned: Sweep, swept: SweepResult) -> Shown:
    """The figure, with the command that gives it alone."""
    effort = "--effort", run.conditions.effort.name
    shown = functools.partial(Shown, changed_settings=planned.game.settings.changes())
    if figure.prices:
        prices = run.runner.run_here(Pricing(planned.game, run.conditions))
        return shown(command=command_line("prices", name, figure.set, *effort), prices=prices)
    words = *flags("--vary", figure.vary), *flags("--measure", figure.measure), *effort
    return shown(command=command_line("sweep", name, figure.set, *words), sweep=swept)
