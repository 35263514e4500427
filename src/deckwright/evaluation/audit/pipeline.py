"""The stages of an audit in order: find players, challenge them, freeze, measure and judge.

A study's trial runs the same stages, for only the players and findings that it asks about.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass, replace

from deckwright.evaluation.audit.brief import Brief, Needs
from deckwright.evaluation.audit.claims.judging import (
    ClaimResult,
    judge_claim,
    measure_claim,
    settle_claims,
)
from deckwright.evaluation.audit.claims.reading import Claim
from deckwright.evaluation.audit.findings.evidence import Finding, Kind
from deckwright.evaluation.audit.findings.judging import judge
from deckwright.evaluation.audit.measurements import Measurements
from deckwright.evaluation.audit.measuring.bench import Benches, set_up_benches
from deckwright.evaluation.audit.measuring.stage import measure, needs_of
from deckwright.evaluation.audit.players.challenges import challenge_players
from deckwright.evaluation.audit.players.freezing import freeze_rosters
from deckwright.evaluation.audit.players.recruiting import find_players
from deckwright.evaluation.audit.players.roster import Rosters
from deckwright.evaluation.audit.players.sizes import with_other_sizes
from deckwright.support.progress import SILENT, Bar


@dataclass(frozen=True)
class Sampling:
    """How many games the figures get. By default, as many as in a whole audit."""

    intervals: int | None = None  # How many of them must hold together.
    first_look: int = 0
    settles: bool = True  # Whether an undecided claim gets more games.


@dataclass(frozen=True)
class Examination:
    rosters: Rosters
    benches: Benches  # They hold every match that was played.
    measurements: Measurements
    findings: list[Finding]
    claims: list[ClaimResult]


AS_IN_AN_AUDIT = Sampling()


def examine(
    brief: Brief,
    kinds: Collection[Kind],
    claims: Sequence[Claim] = (),
    sampling: Sampling = AS_IN_AN_AUDIT,
    bar: Bar = SILENT,
) -> Examination:
    """Judge these kinds of finding, any others that the claims are about, and the claims."""
    kinds = {*kinds, *(each.kind for each in claims if each.kind)}
    rosters = frozen_players(brief, needs_for(brief, kinds, claims), bar)

    benches = set_up_benches(brief, rosters, sampling.intervals, sampling.first_look)
    on_progress = bar.stage("Measuring on fresh deals", 0.17)
    if sampling.settles:
        settle_claims(benches, claims)
    measurements = measure(benches, kinds, on_progress)
    figures = [measure_claim(benches, each) for each in claims]

    findings = judge(measurements, brief.margins, kinds)
    results = [judge_claim(*pair, findings) for pair in zip(claims, figures, strict=True)]
    return Examination(rosters, benches, measurements, findings, results)


def needs_for(brief: Brief, kinds: Collection[Kind], claims: Sequence[Claim]) -> Needs:
    needs = needs_of(kinds)
    if not brief.game.definition.can_stall:
        needs = replace(needs, staller=False)
    for claim in claims:
        needs |= claim.measure.needs if claim.measure else Needs()
    return needs


def frozen_players(brief: Brief, needs: Needs, bar: Bar = SILENT) -> Rosters:
    found = find_players(brief, needs, bar)
    challenged = challenge_players(brief, found, bar)
    frozen = freeze_rosters(brief, challenged, needs, bar)
    if not needs.other_sizes:
        return frozen
    return replace(frozen, usual=with_other_sizes(brief, frozen.usual, bar))
