"""The kinds of trial: measuring some phrases under one set of rules, and auditing one."""

import hashlib
from dataclasses import dataclass
from typing import Any

from deckwright.engine.game import Game
from deckwright.engine.provenance import Result
from deckwright.evaluation.audit import Audit
from deckwright.evaluation.claims import Claim, ClaimResult, judge_claim, read_phrase, settle_claims
from deckwright.evaluation.effort import Effort
from deckwright.evaluation.findings.evidence import Finding
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.margins import Margins
from deckwright.support.progress import Report
from deckwright.training.plan import Start


class Measured(Result):
    results: dict[str, ClaimResult]  # By phrase.
    findings: list[Finding]  # Empty unless it was a whole audit.
    players: Start | None  # For other trials to go on from, if that was asked.


@dataclass(frozen=True)
class Conditions:
    effort: Effort
    seed: int
    margins: Margins

    def identity(self, game: Game) -> dict[str, Any]:
        """Only what differs from the defaults, so that a later release finds the same trial."""
        source = game.definition.source
        return {
            "game": game.id,
            "rules_version": game.definition.rules_version,
            "source": source and hashlib.sha256(source[0]).hexdigest(),
            "settings": game.settings.changes(),
            "effort": self.effort.name,
            "seed": self.seed,
            "margins": self.margins.model_dump(exclude_defaults=True),
        }


@dataclass(frozen=True)
class Measuring:
    """Its players are trained afresh, or adapt from `start`. A phrase is a claim or a measure."""

    game: Game
    conditions: Conditions
    phrases: tuple[str, ...]
    measurements: int | None = None  # That are to hold together; by default an audit's.
    first_look: int = 0
    settles: bool = True  # Whether an undecided claim gets more games.
    audits: bool = False
    start: Start | None = None
    keeps_players: bool = False

    outcome = Measured

    def identity(self) -> Any:
        start = self.start and hashlib.sha256(self.start.weights).hexdigest()
        how = self.measurements, self.first_look, self.settles, self.audits, self.keeps_players
        return self.conditions.identity(self.game) | {
            "phrases": self.phrases,
            "how": how,
            "start": start,
        }

    def claims(self) -> list[Claim]:
        return [read_phrase(self.game, each) for each in self.phrases]

    def run(self, threads: int, report: Report) -> Measured:
        effort, claims = self.conditions.effort, self.claims()
        lab = Lab(
            self.game,
            effort,
            self.conditions.seed,
            threads,
            self.conditions.margins,
            measurements=self.measurements,
            first_look=self.first_look,
            start=self.start,
            adapts_only=self.start is not None,
        )
        lab.pool.report, findings = report, []
        if self.audits or any(each.kind for each in claims):
            findings = Audit(lab, claims).findings()
        elif self.settles:
            settle_claims(lab, claims)
        results = {each.text: judge_claim(lab, each, findings) for each in claims}
        players = lab.latest_start if self.keeps_players else None
        return Measured(results=results, findings=findings, players=players)
