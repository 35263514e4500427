"""What an audit gives: report.json. docs/audit.md describes it."""

from typing import Any, Literal

from pydantic import Field

from deckwright.agents.exact.solver import Strength
from deckwright.agents.list_bot import WordedGroup
from deckwright.engine.provenance import Provenance, Result
from deckwright.evaluation.audit.claims.judging import ClaimResult
from deckwright.evaluation.audit.findings.evidence import Finding
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import CardMethod
from deckwright.evaluation.audit.players.roster import Challenge
from deckwright.evaluation.audit.walkthrough import Walkthrough
from deckwright.evaluation.matches.match import Length
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.evaluation.matches.tournament import Standings
from deckwright.evaluation.players.pictures import PolicyChart
from deckwright.training.plan import CurvePoint


class Entrant(Result):
    name: str
    description: str
    rules: list[str]  # In English; empty unless a person could follow it.
    numbers: dict[str, str] = Field(default_factory=dict)  # What those that it uses mean.
    groups: list[WordedGroup] = Field(default_factory=list)  # If it is a priority list.


class Captured(Result):
    """How much of the game the best strategy of so many lines captures."""

    rules: int
    player: str
    result: Estimate  # Its score against the strongest, or with no opponents its reward.
    way: Estimate  # From `random`'s result to the strongest's.


class SideTable(Result):
    noun: str
    against_the_rest: dict[str, Estimate]
    pairs: dict[str, dict[str, Estimate]]


class ScaledCard(Result):
    name: str
    cost: int
    strength: Estimate  # As a share: 0.03 is 3 points.
    excess: Estimate  # Its strength less the curve's, at its cost.
    fair_cost: float | None  # None if cost has no clear effect.


class CardScale(Result):
    method: CardMethod
    level: float  # The curve's strength at cost 0.
    slope: float  # What each point of cost adds to it.
    cards: list[ScaledCard]  # The furthest over the curve first.


class Company(Result):
    """What it is like at a table of the strongest. A figure is None where it does not apply."""

    halfway_leaders_score: Estimate | None = None
    share_sitting_out: Estimate | None = None  # Of the players.
    turns_sat_out: Estimate | None = None
    # A cooperative table's reward: with agents who were trained together, and apart.
    reward_together: Estimate | None = None
    reward_among_strangers: Estimate | None = None


class Change(Result):
    """One finding under two sets of rules. It is None where the game has no such subject."""

    topic: str
    change: Literal["appears", "vanishes", "stays", "absent", "unclear"]
    before: Finding | None
    after: Finding | None


class OtherReading(Result):
    question: str
    setting: str
    value: Any
    changes: list[Change] | None  # The verdicts that turn; None if it was not tried.


class AuditReport(Standings, Provenance):
    format: Literal[2] = 2
    title: str
    changed_settings: list[str]
    effort: str
    threads: int
    margins: Margins
    findings: list[Finding]  # The most important first.
    claims: list[ClaimResult]
    strongest: str
    solved: Strength | None  # The solution's, if the game is small enough.
    is_sound: bool  # Whether the game was solved, or the agents withstood every challenger.
    trainings: int = 0  # The independent trainings behind each figure about an agent.
    challenges: list[Challenge] = Field(default_factory=list)
    worst_scores: dict[str, Estimate] = Field(default_factory=dict)  # Against its hardest opponent.
    stakes: float | None  # Where wins differ in size, the reward that counts as a score of 100%.
    strategy: str | None  # The player in strategy.toml.
    captured: list[Captured]
    walkthrough: Walkthrough | None
    entrants: list[Entrant]
    sides: tuple[str, ...] | None  # If they differ, each sat in each seat for `seat_scores`.
    side_table: SideTable | None
    card_scale: CardScale | None = None
    seat_scores: dict[str, Estimate]  # Seat 0's, with this player in every seat.
    # By number of players, in a game that allows more than two: each seat's score between experts.
    scores_by_seat: dict[int, list[Estimate]] = Field(default_factory=dict)
    company: Company = Field(default_factory=Company)
    length: Length  # With the strongest player in every seat.
    decisions_that_matter: Estimate
    policy: list[PolicyChart]  # The strongest player's.
    learning_curve: list[CurvePoint]
    readings: list[OtherReading] = Field(default_factory=list)

    def entrant(self, name: str) -> Entrant:
        return next(each for each in self.entrants if each.name == name)
