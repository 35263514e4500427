"""The form that every finding takes, and how an interval becomes a verdict."""

import typing
from collections.abc import Sequence
from typing import Any, Literal

from pydantic import Field, model_validator

from deckwright.engine.provenance import Result
from deckwright.engine.scoring import Scoring
from deckwright.evaluation.audit.figures import Figure
from deckwright.evaluation.matches.statistics import Estimate

# In the order of their weight, for findings that are otherwise level.
Kind = Literal[
    "luck-dominated",
    "degenerate-strategy",
    "dominant-strategy",
    "stalemate",
    "seat-advantage",
    "overpowered",
    "underpowered",
    "snowball",
    "simple-strategy",
    "dead-option",
]
KINDS: tuple[Kind, ...] = typing.get_args(Kind)
STRATEGY_KINDS: tuple[Kind, ...] = "dominant-strategy", "simple-strategy", "degenerate-strategy"
Verdict = Literal["confirmed", "inconclusive", "ruled-out", "not-tested"]

TOO_WEAK = "The players were too weak to show this. More effort may settle it."
STILL_MOVING = "The figure was still moving as the players improved. More effort may settle it."
DISAGREEMENT = "The trainings disagree about this. More effort may settle it."


class Finding(Result):
    """`estimate`, `low`, `high` and `margins` are shares, so 0.02 is 2% or 2 points."""

    kind: Kind
    subject: str
    verdict: Verdict
    is_flaw: bool = False  # A confirmed finding that is no flaw is a note.
    estimate: float | None = None
    low: float | None = None
    high: float | None = None
    trainings: list[float] = Field(default_factory=list)  # The estimate by each that it rests on.
    severity: float = 0.0  # How far a flaw passes its margin in a usual game, as a share.
    measure: str = ""  # What the estimate is of.
    unit: Literal["%", "points"] = "%"
    margins: list[float] = Field(default_factory=list)
    summary: str
    notes: list[str] = Field(default_factory=list)
    advice: str = ""
    topic: str = ""  # The same in any audit of the game, whoever the subject is.

    @model_validator(mode="before")
    @classmethod
    def _flaws_of_a_released_report(cls, fields: Any) -> Any:
        """A report or a trial that commit 2790bcf wrote has no `is_flaw`."""
        if isinstance(fields, dict) and "is_flaw" not in fields:
            is_note = fields.get("kind") == "simple-strategy"
            return fields | {"is_flaw": fields.get("verdict") == "confirmed" and not is_note}
        return fields

    @property
    def interval(self) -> Estimate | None:
        if self.estimate is None or self.low is None or self.high is None:
            return None
        return Estimate(mean=self.estimate, low=self.low, high=self.high)

    def as_note(self) -> "Finding":
        return self.model_copy(update={"is_flaw": False, "severity": 0.0, "advice": ""})


def untested(kind: Kind, subject: str, reason: str, topic: str = "") -> Finding:
    return Finding(
        kind=kind, subject=subject, verdict="not-tested", summary=reason, topic=topic or kind
    )


def judged(
    kind: Kind,
    subject: str,
    verdict: Verdict,
    figure: Figure,
    *,
    measure: str,
    margins: list[float],
    summary: str,
    advice: str,
    notes: Sequence[str] = (),
    unit: Literal["%", "points"] = "%",
    topic: str = "",
    weight: float = 1.0,
) -> Finding:
    """`weight` is how many times the measured thing happens in a usual game."""
    is_confirmed = verdict == "confirmed"
    excess = min(abs(figure.mean - margin) for margin in margins)
    doubts = doubts_about(figure, margins) if verdict == "inconclusive" else []
    return Finding(
        kind=kind,
        subject=subject,
        verdict=verdict,
        is_flaw=is_confirmed,
        estimate=figure.mean,
        low=figure.low,
        high=figure.high,
        trainings=[each.mean for each in figure.trainings],
        severity=weight * excess if is_confirmed else 0.0,
        measure=measure,
        unit=unit,
        margins=margins,
        summary=summary,
        notes=[*doubts, *notes],
        advice=advice if is_confirmed else "",
        topic=topic or kind,
    )


def doubts_about(figure: Figure, margins: Sequence[float]) -> list[str]:
    """Why the players leave a figure open, if it is they and not the deals that do."""
    if not figure.is_sound:
        return [TOO_WEAK]
    if figure.is_moving_over(margins):
        return [STILL_MOVING]
    return [DISAGREEMENT] if figure.trainings_disagree(margins) else []


def if_over(figure: Figure, margin: float) -> Verdict:
    """Players who were too weak can neither confirm a flaw nor rule it out."""
    if not figure.is_sound or figure.low <= margin < figure.high:
        return "inconclusive"
    return "confirmed" if figure.low > margin else "ruled-out"


def if_under(figure: Figure, margin: float) -> Verdict:
    return if_over(figure.mapped(-1), -margin)


def every_seat(scoring: Scoring) -> str:
    return "both seats" if scoring.seats == 2 else "every seat"


def beside_fair_share(scoring: Scoring) -> str:
    """The end of a sentence that gives a score, if a fair share is not a half."""
    return f", where {scoring.fair_share:.0%} is a fair share" if scoring.is_free_for_all else ""


def by_verdict(verdict: Verdict, confirmed: str, ruled_out: str, otherwise: str) -> str:
    return {"confirmed": confirmed, "ruled-out": ruled_out}.get(verdict, otherwise)
