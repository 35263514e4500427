"""A trial that measures some phrases under one set of rules, or audits it."""

import hashlib
from dataclasses import dataclass, replace
from typing import Any

from deckwright.engine.game import Game
from deckwright.engine.provenance import Result
from deckwright.evaluation.audit.brief import TRAININGS, Conditions
from deckwright.evaluation.audit.claims.judging import ClaimResult, with_another_training
from deckwright.evaluation.audit.claims.reading import Claim, read_phrase
from deckwright.evaluation.audit.findings.evidence import KINDS, Finding
from deckwright.evaluation.audit.findings.judging import with_another_audit
from deckwright.evaluation.audit.pipeline import Sampling, examine, needs_for
from deckwright.evaluation.audit.players.recruiting import needs_training
from deckwright.support.progress import Bar, OnProgress
from deckwright.training.plan import Start


class Measured(Result):
    results: dict[str, ClaimResult]  # By phrase.
    findings: list[Finding]  # Empty unless it was an audit, or a phrase is about a finding.
    players: Start | None  # For other trials to go on from, if that was asked.
    # The independent trainings that it rests on. A trial of commit 2790bcf does not say.
    trainings: int | None = None
    is_sound: bool = True


@dataclass(frozen=True)
class Measuring:
    """Its players are trained afresh, or adapt from `start`. A phrase is a claim or a measure."""

    game: Game
    conditions: Conditions
    phrases: tuple[str, ...]
    intervals: int | None = None  # How many of them must hold together; by default an audit's.
    first_look: int = 0
    settles: bool = True  # Whether an undecided claim gets more games.
    audits: bool = False
    start: Start | None = None
    keeps_players: bool = False
    released: Measured | None = None  # This trial as commit 2790bcf ran it, with one training.

    outcome = Measured

    def identity(self) -> Any:
        start = self.start and hashlib.sha256(self.start.weights).hexdigest()
        how = self.intervals, self.first_look, self.settles, self.audits, self.keeps_players
        identity = self.conditions.identity(self.game)
        identity |= {"phrases": self.phrases, "how": how, "start": start}
        return identity | {"follows_up": True} if self.released else identity

    def claims(self) -> list[Claim]:
        names = self.conditions.player_names
        return [read_phrase(self.game, each, names) for each in self.phrases]

    def check(self) -> None:
        """Refuse it now, before any work, if a phrase or a player does not fit its rules."""
        self.claims()
        for player in self.conditions.players:
            player.prepare(self.game)

    def follow_up(self, kept: Measured) -> "Measuring | None":
        if kept.trainings is not None or self.start:
            return None
        brief = self.conditions.brief(self.game, threads=1)
        if kept.findings or needs_training(brief, needs_for(brief, (), self.claims())):
            return replace(self, released=kept)
        return None

    def run(self, threads: int, on_progress: OnProgress) -> Measured:
        claims, released = self.claims(), self.released
        brief = self.conditions.brief(self.game, threads)
        if self.start:
            brief = replace(brief, starts=(self.start,))
        elif released and not released.findings:  # Some findings are new, and need all three.
            brief = replace(brief, trainings=TRAININGS - 1)
        sampling = Sampling(self.intervals, self.first_look, self.settles)
        bar = Bar("", lambda label, share: on_progress(share))
        examined = examine(brief, KINDS if self.audits else (), claims, sampling, bar)
        trainings = examined.rosters.all_sides.trainings or examined.rosters.usual.trainings
        measured = Measured(
            results={each.claim: each for each in examined.claims},
            findings=examined.findings,
            players=trainings[0].end if self.keeps_players and trainings else None,
            trainings=len(trainings),
            is_sound=examined.rosters.is_sound,
        )
        return _with_released(measured, released, claims) if released and trainings else measured


def _with_released(measured: Measured, released: Measured, claims: list[Claim]) -> Measured:
    return Measured(
        results={
            each.text: with_another_training(
                each, measured.results[each.text], released.results[each.text]
            )
            for each in claims
        },
        findings=with_another_audit(measured.findings, released.findings),
        # The trials that adapted from its players then still apply.
        players=released.players or measured.players,
        trainings=(measured.trainings or 0) + 1,
        is_sound=measured.is_sound,
    )
