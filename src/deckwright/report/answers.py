"""A study's answer, in the few sentences that open its page."""

from collections.abc import Mapping, Sequence
from typing import Any

from deckwright.evaluation.audit.claims.judging import ClaimResult
from deckwright.evaluation.studies.compare import Comparison
from deckwright.evaluation.studies.stat_prices import StatPrices
from deckwright.evaluation.studies.sweep import Point, SweepResult, Turn
from deckwright.evaluation.studies.tune import TuneResult
from deckwright.report.figures import as_typed, counted, listed, spoken

WEAK_PLAYERS = "The players were too weak for these figures to be trusted. Try a higher effort."
MOST_POINTS_NAMED = 8
_STANDINGS = {"held": "holds", "failed": "fails", "undecided": "is undecided"}


def assignments(values: Mapping[str, Any]) -> str:
    return ", ".join(f"{name} = {as_typed(value)}" for name, value in values.items())


def rules_used(changes: Mapping[str, Any]) -> str:
    return f"With `{assignments(changes)}`." if changes else "With the default rules."


def sweep_answer(sweep: SweepResult, phrase: str) -> list[str]:
    results, quoted = [point.results[phrase] for point in sweep.points], f'"{phrase}"'
    if not sweep.varied:
        [result] = results
        opening = (
            f"{quoted} {_STANDINGS[result.verdict]}" if result.verdict in _STANDINGS else quoted
        )
        return [f"{opening}: {result.summary}"]
    if results[0].verdict == "measured":
        return [_range_of_a_measure(quoted, sweep.points, results)]
    verdicts = [
        f"{words} {_where(sweep, chosen)}"
        for verdict, words in _STANDINGS.items()
        if (chosen := [each for each in sweep.points if each.results[phrase].verdict == verdict])
    ]
    return [
        f"{quoted} {'; it '.join(verdicts)}.",
        *(_turn(e) for e in sweep.turns if e.phrase == phrase),
    ]


def _where(sweep: SweepResult, points: Sequence[Point]) -> str:
    if len(points) == len(sweep.points):
        return "under every setting that was tried"
    if len(points) > MOST_POINTS_NAMED:
        return f"under {len(points)} of the {len(sweep.points)} settings"
    if len(sweep.varied) == 1:
        values = [as_typed(each.values[sweep.varied[0]]) for each in points]
        return f"where `{sweep.varied[0]}` is {listed(values, 'or')}"
    return f"at {listed([f'`{assignments(each.values)}`' for each in points])}"


def _range_of_a_measure(quoted: str, points: Sequence[Point], results: list[ClaimResult]) -> str:
    figures = [
        (figure, ", ".join(filter(None, [f"`{assignments(point.values)}`", part])))
        for point, result in zip(points, results, strict=True)
        for part, figure in result.figures.items()
    ]
    if not figures:
        return f"{quoted}: {results[0].summary}"
    figures.sort(key=lambda each: each[0].mean)
    (lowest, lowest_at), (highest, highest_at) = figures[0], figures[-1]
    low, high = (spoken(e, results[0].unit, results[0].turn_name) for e in (lowest, highest))
    if lowest.high >= highest.low:
        return f"{quoted} does not clearly change: it is from {low} to {high}."
    return (
        f"{quoted} is lowest at {lowest_at}, with {low}, and highest at {highest_at}, with {high}."
    )


def _turn(turn: Turn) -> str:
    where = "".join(f", with {e}" for e in filter(None, [turn.part, assignments(turn.others)]))
    interval = f" ({turn.low:.3g} to {turn.high:.3g})" if turn.low != turn.high else ""
    return f"The verdict turns at `{turn.setting}` = {turn.at:.3g}{interval}{where}."


def comparison_answer(comparison: Comparison) -> list[str]:
    said = [] if comparison.is_sound else [WEAK_PLAYERS]
    openings = {"vanishes": "B mends this flaw of A", "appears": "B has a new flaw"}
    openings |= {"stays": "Both have this flaw", "unclear": "It is not clear that B changes this"}
    for change, opening in openings.items():
        for each in comparison.findings:
            flaw = next((one for one in (each.after, each.before) if one and one.is_flaw), None)
            if each.change == change and flaw:
                said.append(f"{opening}. {flaw.summary}")
    return said or ["Neither set of rules has a confirmed flaw."]


def tune_answer(result: TuneResult) -> str:
    if not result.found and not all(each.is_sound for each in result.claims):
        return f"No rules were written. {WEAK_PLAYERS}"
    if not result.found:
        return (
            "Nothing worked: no candidate made every claim hold, in "
            f"{counted(result.trials, 'trial')}. "
            "No rules were written. Vary other settings, widen their ranges, or allow more rounds."
        )
    if not result.changes:
        return "Every claim holds already, so nothing needs to change."
    changes = [
        f"`{name}` from {as_typed(result.was[name])} to {as_typed(value)}"
        for name, value in result.changes.items()
    ]
    return f"Change {listed(changes)}. That made every claim hold, with fresh players and deals."


def prices_answer(result: StatPrices) -> list[str]:
    said = [] if result.is_sound else [WEAK_PLAYERS]
    useful = sorted((e for e in result.prices if e.points.low > 0), key=lambda e: -e.points.mean)
    if not useful:
        return [*said, "No column was shown to add anything."]
    priced = [
        f"{each.in_cost.mean:.1f} for `{each.table}.{each.column}`"
        for each in useful
        if each.in_cost
    ]
    best = useful[0]
    said.append(
        f"`{best.table}.{best.column}` is worth the most: one more of it wins about "
        f"{100 * best.points.mean:.1f} more games in 100."
    )
    return (
        [*said, f"A fair rise in cost, for one more, is about {listed(priced)}."]
        if priced
        else said
    )
