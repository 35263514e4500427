"""Measuring a claim with frozen players, and judging it."""

import functools
from collections.abc import Mapping, Sequence

from pydantic import Field

from deckwright.engine.provenance import Result
from deckwright.evaluation.audit.arena import Question
from deckwright.evaluation.audit.claims.reading import Claim, Standing
from deckwright.evaluation.audit.figures import Figure, with_one_more
from deckwright.evaluation.audit.findings.evidence import (
    TOO_WEAK,
    Finding,
    Unit,
    Verdict,
    doubts_about,
)
from deckwright.evaluation.audit.measurements import NotTested
from deckwright.evaluation.audit.measuring.bench import Benches
from deckwright.evaluation.matches.statistics import Estimate

SHARE_OF_WORK = 2
_WORST_FIRST: tuple[Standing, ...] = "failed", "undecided", "held", "measured"
_BY_VERDICT: dict[Verdict, Standing] = {
    "confirmed": "failed",
    "inconclusive": "undecided",
    "ruled-out": "held",
}


class ClaimResult(Result):
    claim: str
    verdict: Standing
    unit: Unit = "%"
    turn_name: str = ""  # What a length counts.
    figures: dict[str, Estimate] = Field(default_factory=dict)  # By part; "" if it has one.
    parts: dict[str, Standing] = Field(default_factory=dict)
    edges: list[float] = Field(default_factory=list)  # Of its range.
    trainings: int = 0  # The independent trainings that it rests on.
    is_sound: bool = True  # It is false if it rests on players who were too weak.
    doubts: list[str] = Field(default_factory=list)  # Why the players leave it open.
    reason: str = ""  # If it was not tested, a key of REASONS in report/findings/reasons.py.
    finding: Finding | None = None  # That decides a claim about a kind of finding.
    # These are filled in by report/. The notes put the doubts into words, and end the summary.
    summary: str = ""
    notes: list[str] = Field(default_factory=list)


def settle_claims(benches: Benches, claims: Sequence[Claim]) -> None:
    """Play more games for the claims that are neither held nor failed."""
    benches.arena.allow(SHARE_OF_WORK * benches.usual.brief.effort.work)
    benches.arena.settle(
        [
            Question(functools.partial(part, claim.measure.bench_in(benches)), claim.edges)
            for claim in claims
            if claim.measure and not claim.measure.why_untested(claim.measure.bench_in(benches))
            for part in claim.measure.parts.values()
        ]
    )
    benches.arena.close()


def measure_claim(benches: Benches, claim: Claim) -> dict[str, Figure] | NotTested:
    """A figure for each part. A claim about a kind of finding has none."""
    if claim.measure is None:
        return {}
    bench = claim.measure.bench_in(benches)
    if untested := claim.measure.why_untested(bench):
        return untested
    return {label: part(bench) for label, part in claim.measure.parts.items()}


def judge_claim(
    claim: Claim, figures: Mapping[str, Figure] | NotTested, findings: Sequence[Finding] = ()
) -> ClaimResult:
    if claim.measure is None:
        return _by_findings(claim, [each for each in findings if each.kind == claim.kind])
    if isinstance(figures, NotTested):
        return ClaimResult(
            claim=claim.text,
            verdict="undecided" if claim.edges else "measured",
            unit=claim.measure.unit,
            edges=claim.edges,
            reason=figures.reason,
        )
    doubts = [doubt for each in figures.values() for doubt in doubts_about(each, claim.edges)]
    return _by_figures(
        claim,
        {label: each.interval for label, each in figures.items()},
        trainings=max(len(each.trainings) for each in figures.values()),
        is_sound=all(each.is_sound for each in figures.values()),
        doubts=doubts[:1],
    )


def with_another_training(claim: Claim, result: ClaimResult, other: ClaimResult) -> ClaimResult:
    """The result, widened to span one that rests on one more training."""
    if not result.trainings or not result.figures or result.figures.keys() != other.figures.keys():
        return result
    figures = {
        label: with_one_more(each, result.trainings, other.figures[label])
        for label, each in result.figures.items()
    }
    return _by_figures(claim, figures, result.trainings + 1, result.is_sound, result.doubts)


def _by_figures(
    claim: Claim, figures: dict[str, Estimate], trainings: int, is_sound: bool, doubts: list[str]
) -> ClaimResult:
    assert claim.measure is not None
    standings = {label: claim.standing(each) for label, each in figures.items()}
    if claim.edges and not is_sound:
        standings = dict.fromkeys(figures, "undecided")
    verdict = next(each for each in _WORST_FIRST if each in standings.values())
    return ClaimResult(
        claim=claim.text,
        verdict=verdict,
        unit=claim.measure.unit,
        turn_name=claim.measure.turn_name,
        figures=figures,
        parts=standings,
        edges=claim.edges,
        trainings=trainings,
        is_sound=is_sound,
        doubts=[] if verdict == "failed" else doubts,
    )


def _by_findings(claim: Claim, findings: list[Finding]) -> ClaimResult:
    # A note is no flaw, unless the claim is about a kind that is never one.
    counted = [
        each
        for each in findings
        if each.is_flaw or each.verdict != "confirmed" or claim.kind == "simple-strategy"
    ]
    for verdict, standing in _BY_VERDICT.items():
        if found := [each for each in counted if each.verdict == verdict]:
            return ClaimResult(
                claim=claim.text,
                verdict=standing,
                finding=found[0],
                trainings=max(len(each.trainings) for each in found),
                is_sound=TOO_WEAK not in found[0].doubts,
            )
    return ClaimResult(claim=claim.text, verdict="undecided", finding=next(iter(findings), None))
