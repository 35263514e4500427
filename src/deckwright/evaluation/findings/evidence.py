"""The form that every finding takes, and how an interval becomes a verdict."""

from typing import Literal

from pydantic import Field

from deckwright.engine.provenance import Result
from deckwright.evaluation.statistics import Estimate

# In the order of their weight, for a report's first lines.
Kind = Literal[
    "luck-dominated",
    "degenerate-strategy",
    "dominant-strategy",
    "stalemate",
    "seat-advantage",
    "overpowered",
    "snowball",
    "simple-strategy",
    "dead-option",
]
Verdict = Literal["confirmed", "inconclusive", "ruled-out", "not-tested"]

TOO_WEAK_TO_CLEAR = (
    "The strongest player does not clearly beat every bot, so better play might show the flaw."
)


class Finding(Result):
    """`estimate`, `low`, `high` and `margins` are shares, so 0.02 is 2% or 2 points."""

    kind: Kind
    subject: str
    verdict: Verdict
    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    measure: str = ""  # What the estimate is of.
    unit: Literal["%", "points"] = "%"
    margins: list[float] = Field(default_factory=list)
    summary: str
    notes: list[str] = Field(default_factory=list)
    advice: str = ""
    topic: str = ""  # The same in any audit of the game, whoever the subject is.

    @property
    def interval(self) -> Estimate | None:
        if self.estimate is None or self.low is None or self.high is None:
            return None
        return Estimate(mean=self.estimate, low=self.low, high=self.high)

    @property
    def is_flaw(self) -> bool:
        return self.verdict == "confirmed" and self.kind != "simple-strategy"


def untested(kind: Kind, subject: str, reason: str, topic: str = "") -> Finding:
    return Finding(
        kind=kind, subject=subject, verdict="not-tested", summary=reason, topic=topic or kind
    )


def judged(
    kind: Kind,
    subject: str,
    verdict: Verdict,
    estimate: Estimate,
    *,
    measure: str,
    margins: list[float],
    summary: str,
    advice: str,
    notes: list[str] | None = None,
    unit: Literal["%", "points"] = "%",
    topic: str = "",
) -> Finding:
    return Finding(
        kind=kind,
        subject=subject,
        verdict=verdict,
        estimate=estimate.mean,
        low=estimate.low,
        high=estimate.high,
        measure=measure,
        unit=unit,
        margins=margins,
        summary=summary,
        notes=notes or [],
        advice=advice * (verdict == "confirmed"),
        topic=topic or kind,
    )


def if_over(estimate: Estimate, margin: float) -> Verdict:
    if estimate.low > margin:
        return "confirmed"
    return "ruled-out" if estimate.high <= margin else "inconclusive"


def if_under(estimate: Estimate, margin: float) -> Verdict:
    return if_over(estimate * -1, -margin)


def by_verdict(verdict: Verdict, confirmed: str, ruled_out: str, otherwise: str) -> str:
    return {"confirmed": confirmed, "ruled-out": ruled_out}.get(verdict, otherwise)


def guarded(verdict: Verdict, is_sound: bool) -> tuple[Verdict, list[str]]:
    """Weak players cannot clear a game."""
    if verdict == "ruled-out" and not is_sound:
        return "inconclusive", [TOO_WEAK_TO_CLEAR]
    return verdict, []
