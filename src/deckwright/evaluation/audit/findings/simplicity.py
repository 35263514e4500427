"""Do a few short rules play the game as well as anything, and do they make a mockery of it?"""

from collections.abc import Sequence
from typing import NamedTuple

from deckwright.evaluation.audit.figures import Figure, least
from deckwright.evaluation.audit.findings.dominance import why_untested, worst_result
from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    Verdict,
    by_verdict,
    if_over,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import Candidate, Candidates
from deckwright.evaluation.audit.units import points
from deckwright.training.strategies.search import DEGENERATE_LINES, SIMPLE_LINES

ORDER: tuple[Verdict, ...] = "confirmed", "inconclusive", "ruled-out"


class _Tested(NamedTuple):
    candidate: Candidate
    verdict: Verdict
    strength: Figure
    margin: float
    measure: str
    size: str  # Its strength in words.
    notes: list[str]


def simple_and_degenerate(candidates: Candidates, margins: Margins) -> list[Finding]:
    simple = [each for each in candidates.each if each.lines <= SIMPLE_LINES]
    if not simple:
        reason = "The game never offers a choice, so no strategy can matter."
        if candidates.each:
            reason = f"No strategy of {SIMPLE_LINES} lines was found that does better than random."
        return [
            untested(kind, "strategy", reason)
            for kind in ("simple-strategy", "degenerate-strategy")
        ]
    best = _best(simple, candidates, margins)
    return [_simple(best, candidates.price_note), _degenerate(best, candidates, margins)]


def _simple(best: _Tested, price_note: str) -> Finding:
    lines = int(best.candidate.lines)
    subject = {0: "Picking at random plays", 1: "1 line plays"}.get(lines, f"{lines} lines play")
    opening = by_verdict(
        best.verdict,
        f"{subject} the game about as well as anything",
        "No short strategy that was found masters the game",
        "A short strategy may master the game",
    )
    finding = judged(
        "simple-strategy",
        best.candidate.name,
        best.verdict,
        best.strength,
        measure=best.measure,
        margins=[best.margin],
        notes=[*best.notes, price_note] if price_note else best.notes,
        summary=f"{opening}: `{best.candidate.name}` {best.size}.",
        advice="This is no flaw in itself. For more depth, make the best move depend on more.",
    )
    return finding.as_note().model_copy(update={"advice": finding.advice})


def _degenerate(simplest: _Tested, candidates: Candidates, margins: Margins) -> Finding:
    mindless = [each for each in candidates.each if each.vice and each.lines <= DEGENERATE_LINES]
    margin = margins.dominance / 100
    losses = {each.name: each.loss_to_sighted for each in mindless if each.loss_to_sighted}
    punished = {name: loss for name, loss in losses.items() if if_over(loss, margin) == "confirmed"}
    suspects = [each for each in mindless if each.name not in punished]
    if punished and not suspects:
        nearest = min(mindless, key=lambda each: punished[each.name].mean)
        return _looking_pays(nearest, punished[nearest.name], margin)
    if suspects:
        best = _best(suspects, candidates, margins)
        habit = f"`{best.candidate.name}` {best.candidate.vice}"
        summary = by_verdict(
            best.verdict,
            f"The intended choice is not a choice: {habit}, and still {best.size}.",
            f"Mindless play is punished: {habit}, and only {best.size}.",
            f"Mindless play may be enough: {habit}, and {best.size}.",
        )
    elif simplest.verdict == "ruled-out":
        best = simplest
        summary = (
            f"No short strategy masters the game, so no mindless one does: the best {best.size}."
        )
    else:
        reason = (
            "No short strategy that was found ignores the other side, skips a choice or "
            "abuses a limit."
        )
        return untested("degenerate-strategy", simplest.candidate.name, reason)
    rules = [] if best.verdict == "ruled-out" else [f"Its rules: {' '.join(best.candidate.rules)}"]
    return judged(
        "degenerate-strategy",
        best.candidate.name,
        best.verdict,
        best.strength,
        measure=best.measure,
        margins=[best.margin],
        summary=summary,
        notes=[*best.notes, *rules],
        advice="Put a price on what it always does, or let the other side's play change what "
        "is best.",
    )


def _looking_pays(blind: Candidate, loss: Figure, margin: float) -> Finding:
    return judged(
        "degenerate-strategy",
        blind.name,
        "ruled-out",
        loss,
        measure="what it loses to a strategy as short that looks at the other side",
        unit="points",
        margins=[margin],
        summary=f"Mindless play is punished: `{blind.name}` {blind.vice}, and a strategy as short "
        f"that looks does {points(loss.mean)} better.",
        advice="",
    )


def _best(among: Sequence[Candidate], candidates: Candidates, margins: Margins) -> _Tested:
    """The first that is confirmed, or else the one that comes nearest."""
    tested = [_test(each, candidates, margins) for each in among]
    confirmed = [each for each in tested if each.verdict == "confirmed"]
    return (
        confirmed
        or sorted(tested, key=lambda each: (ORDER.index(each.verdict), -each.strength.mean))
    )[0]


def _test(candidate: Candidate, candidates: Candidates, margins: Margins) -> _Tested:
    if candidate.way:
        way, margin = candidate.way, margins.simple_way / 100
        measure = "its share of the way from random to the strongest"
        size = f"gets {way.mean:.1%} of the way from random play to the strongest"
        return _Tested(candidate, if_over(way, margin), way, margin, measure, size, [])
    testers = *candidates.strong, candidate.exploiter
    scores = {name: each for name, each in candidate.scores.items() if name in testers}
    score, scoring = least(list(scores.values())), candidates.scoring
    margin, notes = scoring.rebased(margins.simple_score / 100), []
    verdict = if_over(score, margin)
    if verdict == "confirmed" and (doubt := why_untested(candidate, candidates)):
        verdict, notes = "inconclusive", [f"{doubt.capitalize()}."]
    measure = "its score against the strongest or its exploiter"
    size = worst_result(candidate, min(scores, key=lambda name: scores[name].mean), scoring)
    return _Tested(candidate, verdict, score, margin, measure, size, notes)
