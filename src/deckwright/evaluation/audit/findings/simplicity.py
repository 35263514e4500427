"""Do a few short rules play the game as well as anything, and do they make a mockery of it?"""

from collections.abc import Sequence
from dataclasses import asdict
from typing import NamedTuple

from deckwright.evaluation.audit.figures import Figure, least
from deckwright.evaluation.audit.findings.dominance import why_untested, worst_result
from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    Kind,
    Verdict,
    if_over,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import Candidate, Candidates
from deckwright.training.strategies.search import DEGENERATE_LINES, SIMPLE_LINES

ORDER: tuple[Verdict, ...] = "confirmed", "inconclusive", "ruled-out"


class _Tested(NamedTuple):
    candidate: Candidate
    verdict: Verdict
    strength: Figure
    margin: float
    measure: str
    worst: dict[str, object] | None = None  # Its result against its hardest opponent.
    doubts: Sequence[str] = ()


def simple_and_degenerate(candidates: Candidates, margins: Margins) -> list[Finding]:
    simple = [each for each in candidates.each if each.lines <= SIMPLE_LINES]
    if not simple:
        reason = "no-short-strategy" if candidates.each else "no-choice"
        return [
            untested(kind, "strategy", reason)
            for kind in ("simple-strategy", "degenerate-strategy")
        ]
    best = _best(simple, candidates, margins)
    return [_simple(best, candidates), _degenerate(best, candidates, margins)]


def _finding(kind: Kind, tested: _Tested, case: str, **facts: object) -> Finding:
    return judged(
        kind,
        tested.candidate.name,
        tested.verdict,
        tested.strength,
        measure=tested.measure,
        margins=[tested.margin],
        case=case,
        facts={"worst": tested.worst, **facts},
        doubts=tested.doubts,
    )


def _simple(best: _Tested, candidates: Candidates) -> Finding:
    lines, prices = int(best.candidate.lines), candidates.prices and asdict(candidates.prices)
    return _finding("simple-strategy", best, "simple", lines=lines, prices=prices).as_note()


def _degenerate(simplest: _Tested, candidates: Candidates, margins: Margins) -> Finding:
    mindless = [each for each in candidates.each if each.habit and each.lines <= DEGENERATE_LINES]
    margin = margins.dominance / 100
    losses = {each.name: each.loss_to_sighted for each in mindless if each.loss_to_sighted}
    punished = {name: loss for name, loss in losses.items() if if_over(loss, margin) == "confirmed"}
    suspects = [each for each in mindless if each.name not in punished]
    if punished and not suspects:
        nearest = min(mindless, key=lambda each: punished[each.name].mean)
        return _looking_pays(nearest, punished[nearest.name], margin)
    if suspects:
        best = _best(suspects, candidates, margins)
        assert best.candidate.habit is not None
        habit, rules = asdict(best.candidate.habit), list(best.candidate.rules)
        return _finding("degenerate-strategy", best, "degenerate", habit=habit, rules=rules)
    if simplest.verdict == "ruled-out":
        return _finding("degenerate-strategy", simplest, "nothing_short_is_strong")
    return untested("degenerate-strategy", simplest.candidate.name, "no-mindless-strategy")


def _looking_pays(blind: Candidate, loss: Figure, margin: float) -> Finding:
    return judged(
        "degenerate-strategy",
        blind.name,
        "ruled-out",
        loss,
        measure="what it loses to a strategy as short that looks at the other side",
        unit="points",
        margins=[margin],
        case="looking_pays",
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
        return _Tested(candidate, if_over(way, margin), way, margin, measure)
    testers = *candidates.strong, candidate.exploiter
    scores = {name: each for name, each in candidate.scores.items() if name in testers}
    score, scoring = least(list(scores.values())), candidates.scoring
    margin, doubts = scoring.rebased(margins.simple_score / 100), []
    verdict = if_over(score, margin)
    if verdict == "confirmed" and (doubt := why_untested(candidate, candidates)):
        verdict, doubts = "inconclusive", [doubt]
    measure = "its score against the strongest or its exploiter"
    worst = worst_result(candidate, min(scores, key=lambda name: scores[name].mean), candidates)
    return _Tested(candidate, verdict, score, margin, measure, worst, doubts)
