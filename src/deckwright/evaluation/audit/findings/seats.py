"""Does a seat decide games between equal players?"""

from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    Verdict,
    by_verdict,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import NotTested, Seats
from deckwright.evaluation.statistics import Estimate

SUBJECT = "seat 0"


def seat_advantage(seats: Seats | NotTested, margins: Margins) -> Finding:
    if isinstance(seats, NotTested):
        return untested("seat-advantage", SUBJECT, seats.reason)
    score, fair = seats.score, [0.5 - margins.seat / 100, 0.5 + margins.seat / 100]
    verdict, favoured = _answer(score, fair) if score.is_sound else ("inconclusive", None)
    differing = [
        f"{each.mean:.1%} with `{name}`"
        for name, each in seats.with_others.items()
        if _answer(each, fair) not in (("inconclusive", None), _answer(score, fair))
    ]
    notes = []
    if differing:
        notes.append(f"Other play gives another answer: seat 0 scores {', '.join(differing)}.")
    if seats.sides:
        notes.append(f"{' and '.join(seats.sides)} each sat in seat 0 for half of the games.")
    opening = by_verdict(
        verdict,
        f"Seat {favoured} has the advantage",
        "The seats are fair",
        "The seats may be fair or not",
    )
    return judged(
        "seat-advantage",
        SUBJECT,
        verdict,
        score,
        measure="seat 0's score",
        margins=fair,
        summary=f"{opening}: with `{seats.player}` in both, seat 0 scores {score.mean:.1%}, "
        f"where {100 * fair[0]:g} to {100 * fair[1]:g}% is fair.",
        notes=notes,
        advice=f"Give seat {int(not favoured)} something to make up for it, or swap seats "
        "between games.",
    )


def _answer(score: Estimate, fair: list[float]) -> tuple[Verdict, int | None]:
    """The verdict, and the seat that is favoured."""
    if score.low > fair[1] or score.high < fair[0]:
        return "confirmed", int(score.mean < 0.5)
    return "ruled-out" if fair[0] <= score.low and score.high <= fair[1] else "inconclusive", None
