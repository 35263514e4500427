"""What every finding is made from, and the form that it takes."""

from dataclasses import dataclass, field
from typing import Any, Literal

from pydantic import Field

from deckwright.engine.provenance import Result
from deckwright.evaluation.statistics import Estimate
from deckwright.evaluation.tournament import Standings

Kind = Literal["dominant-strategy", "seat-advantage", "stalemate"]
Verdict = Literal["confirmed", "inconclusive", "ruled-out", "not-tested"]


class Finding(Result):
    """`estimate`, `low` and `high` are shares, so 0.02 is 2% or 2 points."""

    kind: Kind
    subject: str
    verdict: Verdict
    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    measure: str = ""  # What the estimate is of.
    summary: str
    notes: list[str] = Field(default_factory=list)
    advice: str = ""


def figures(estimate: Estimate) -> dict[str, Any]:
    return {"estimate": estimate.mean, "low": estimate.low, "high": estimate.high}


@dataclass(frozen=True)
class Evidence:
    seats: int
    standings: Standings
    heuristics: list[str]  # The readable bots, other than `random`.
    yardsticks: list[str]  # Players too complex to follow at the table.
    strongest: str  # Chosen on other deals than these.
    exploited: list[str] = field(default_factory=list)  # Bots that met their own exploiter.
    sides: tuple[str, str] | None = None  # Each seat's, if they differ.
    # Seat 0's score with one player in both seats, and the sides swapped.
    swapped_sides: dict[str, Estimate] = field(default_factory=dict)

    @property
    def can_clear_the_game(self) -> bool:
        """A flaw is ruled out only by a player that clearly beats every heuristic."""
        return all(self.standings.score(self.strongest, bot).low > 0.5 for bot in self.heuristics)


TOO_WEAK_TO_CLEAR = (
    "The strongest player is not a trained one that clearly beats every bot, "
    "so better play might show the flaw."
)
