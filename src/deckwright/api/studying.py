"""The commands that study a change to the rules: `compare`, `sweep`, `tune` and `prices`."""

import dataclasses
import os
from collections.abc import Sequence
from typing import Unpack

from deckwright.api.common import Changes, PathLike, command_line, reference_from
from deckwright.api.expectations import read_expectations
from deckwright.api.study_setup import (
    SWEEP_POINTS,
    StudyOptions,
    Varied,
    begin_study,
    flags,
)
from deckwright.engine.game import Game
from deckwright.evaluation.audit.claims.reading import fair_seats_claim
from deckwright.evaluation.studies.compare import Comparison, run_comparison
from deckwright.evaluation.studies.stat_prices import Pricing, StatPrices
from deckwright.evaluation.studies.sweep import Sweep, SweepResult, run_sweeps
from deckwright.evaluation.studies.tune import Tuner, TuneResult
from deckwright.evaluation.studies.variation import read_variations
from deckwright.games.loading import GameLike, load_game, player_from
from deckwright.report import answers, sections, spreadsheets, starter
from deckwright.report.findings.sentences import with_sentences
from deckwright.support.errors import InputError, check_range
from deckwright.support.files import one_or_more
from deckwright.support.inputs import noting_inputs

TUNE_POINTS = 41
SWEEP_TABLE = "sweep.csv"


@noting_inputs()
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
    first, second = (
        read_expectations(names[0], games[0]),
        read_expectations(names[1], games[1], claims),
    )
    texts = [each.text for each in (*first.claims, *second.claims)]
    players = {each.name: each for each in (*second.players, *first.players)}
    both = dataclasses.replace(first, players=tuple(players.values()))
    with begin_study("compare", games[0], out, both, options, "standard") as study:
        result = with_sentences(
            run_comparison(games, texts, study.conditions, study.runner, study.bar)
        )
        named = (
            []
            if other is None
            else [other.reference if isinstance(other, Game) else os.fspath(other)]
        )
        changed = flags("--change", [f"{name}={value}" for name, value in (change or {}).items()])
        command = command_line(
            "compare", game, settings, *named, *changed, *flags("--claim", claims), *study.options
        )
        study.save(result, sections.comparison_sections(result), command)
    return result


@noting_inputs()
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
    expectations = read_expectations(game, loaded)
    if loaded.scoring.is_competitive:
        usual = [fair_seats_claim(loaded.scoring), "the game lasts"]
    else:
        usual = ["the strongest averages"]
    phrases = one_or_more(measures) or [each.text for each in expectations.claims] or usual
    planned = Sweep(
        loaded,
        read_variations(loaded, vary, SWEEP_POINTS),
        list(dict.fromkeys(phrases)),
        [each.name for each in expectations.players],
    )
    planned.check()
    with begin_study(
        "sweep", loaded, out, expectations, options, "quick", more_results=[SWEEP_TABLE]
    ) as study:
        [result] = with_sentences(run_sweeps([planned], study.conditions, study.runner, study.bar))
        command = command_line(
            "sweep",
            game,
            settings,
            *flags("--vary", vary),
            *flags("--measure", measures),
            *study.options,
        )
        study.save(
            result,
            sections.sweep_sections(result),
            command,
            **{SWEEP_TABLE: spreadsheets.sweep_csv(result)},
        )
    return result


@noting_inputs()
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
    expectations = read_expectations(game, loaded, claims)
    believed = expectations.claims
    variations = read_variations(loaded, vary, TUNE_POINTS)
    if not believed or not any(value != each.now for each in variations for value in each.values):
        raise InputError(
            "Tuning needs a claim to meet (--claim), and a setting that may change (--vary)."
        )
    check_range("rounds", rounds, 1, 100)
    check_range("trials", trials, 1, 10_000)
    writes = list(starter.rules_files(loaded, loaded.id, ""))
    with begin_study("tune", loaded, out, expectations, options, "standard", writes) as study:
        tuner = Tuner(loaded, variations, believed, study.conditions, study.runner)
        result = with_sentences(tuner.run(rounds, trials, study.bar))
        more = (
            *flags("--vary", vary),
            *flags("--claim", claims),
            "--rounds",
            str(rounds),
            "--trials",
            str(trials),
        )
        command, files = command_line("tune", game, settings, *more, *study.options), {}
        if result.found and study.folder:
            files = starter.rules_files(
                load_game(loaded, result.changes),
                reference_from(study.folder.path, loaded),
                f"Tuned: {answers.assignments(result.changes) or 'no change was needed'}.",
                claims=[each.text for each in believed],
                margins=expectations.margins.model_dump(exclude_defaults=True),
                players=[
                    player_from(study.folder.path, each) for each in expectations.player_references
                ],
                meant_to_be_bad=expectations.meant_to_be_bad,
            )
        study.save(result, sections.tune_sections(result), command, **files)
    return result


@noting_inputs()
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
    with begin_study(
        "prices", loaded, out, read_expectations(game, loaded), options, "standard"
    ) as study:
        result = study.runner.run_here(Pricing(loaded, study.conditions), study.bar)
        study.save(
            result,
            sections.price_sections(result),
            command_line("prices", game, settings, *study.options),
        )
    return result
