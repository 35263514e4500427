"""The form that every finding takes, and how an interval becomes a verdict.

A finding leaves this stage with its facts, and report/findings/ puts them into words.
"""

import typing
from collections.abc import Mapping, Sequence
from typing import Any, Literal

from pydantic import Field, model_validator

from deckwright.engine.provenance import Result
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
Unit = Literal["%", "points", "reward", "length"]

TOO_WEAK, STILL_MOVING, DISAGREEMENT = "too-weak", "still-moving", "disagreement"


class Remedy(Result):
    """A setting that bears on a flaw, with a value to try if one is known."""

    setting: str
    meaning: str = ""
    was: Any = None
    value: Any = None
    # If it was tried: who played, and the flaw's figure in their games before and after.
    player: str = ""
    before: float | None = None
    after: float | None = None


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
    unit: Unit = "%"
    margins: list[float] = Field(default_factory=list)
    topic: str = ""  # The same in any audit of the game, whoever the subject is.
    games: int = 0  # The games in which it was measured.
    remedies: list[Remedy] = Field(default_factory=list)

    # What its sentences are made from. A finding of commit 2790bcf has only the sentences.
    case: str = ""  # It names the function in report/findings/ that takes the facts.
    facts: dict[str, Any] = Field(default_factory=dict)
    doubts: list[str] = Field(default_factory=list)  # Keys of DOUBTS in report/findings/reasons.py.
    teams: int = 2
    stakes: float | None = None

    summary: str = ""
    certainty: str = ""
    notes: list[str] = Field(default_factory=list)
    advice: str = ""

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
        return self.model_copy(update={"is_flaw": False, "severity": 0.0})


def untested(kind: Kind, subject: str, reason: str, topic: str = "") -> Finding:
    return Finding(
        kind=kind,
        subject=subject,
        verdict="not-tested",
        topic=topic or kind,
        case="untested",
        facts={"reason": reason},
    )


def judged(
    kind: Kind,
    subject: str,
    verdict: Verdict,
    figure: Figure,
    *,
    measure: str,
    margins: list[float],
    case: str,
    facts: Mapping[str, Any] | None = None,
    doubts: Sequence[str] = (),
    unit: Unit = "%",
    topic: str = "",
    weight: float = 1.0,
) -> Finding:
    """`weight` turns the excess over the margin into a share of a usual game, for ranking."""
    is_confirmed = verdict == "confirmed"
    excess = min(abs(figure.mean - margin) for margin in margins)
    if verdict == "inconclusive":
        doubts = [*doubts_about(figure, margins), *doubts]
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
        topic=topic or kind,
        games=figure.games,
        case=case,
        facts=dict(facts or {}),
        doubts=list(doubts),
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
