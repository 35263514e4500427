"""Does a seat decide games between equal players?"""

from collections.abc import Sequence

from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    Verdict,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import NotTested, Seat
from deckwright.evaluation.matches.statistics import Estimate


def seat_advantages(seats: Sequence[Seat] | NotTested, margins: Margins) -> list[Finding]:
    """What one seat gains the others lose, so each table has one flaw, and the rest are notes."""
    if isinstance(seats, NotTested):
        return [untested("seat-advantage", "seat 0", seats.reason)]
    findings = []
    for scoring in dict.fromkeys(each.scoring for each in seats):
        table = [_judge(each, margins.seat / 100) for each in seats if each.scoring == scoring]
        worst = max(table, key=lambda each: each.severity)
        findings += [each if each is worst else each.as_note() for each in table]
    return findings


def _judge(seat: Seat, margin: float) -> Finding:
    score, scoring, name = seat.score, seat.scoring, f"seat {seat.number}"
    fair = [scoring.fair_share - margin, scoring.fair_share + margin]
    verdict = _answer(score, fair)[0] if score.is_sound else "inconclusive"
    differing = {
        player: each.mean
        for player, each in seat.with_others.items()
        if _answer(each, fair) not in (("inconclusive", None), _answer(score, fair))
    }
    subject = name if seat.is_usual_size else f"{name} of {scoring.seats}"
    return judged(
        "seat-advantage",
        subject,
        verdict,
        score,
        measure=f"{name}'s score",
        margins=fair,
        case="seat",
        facts={
            "number": seat.number,
            "seats": scoring.seats,
            "teams": scoring.teams,
            "is_usual_size": seat.is_usual_size,
            "moves_in_seat_order": seat.moves_in_seat_order,
            "differing": differing,
            "sides": list(dict.fromkeys(seat.sides or ())),
        },
        topic="" if seat.is_usual_size and scoring.is_two_sided else f"seat-advantage {subject}",
    )


def _answer(score: Estimate, fair: list[float]) -> tuple[Verdict, bool | None]:
    """The verdict, and if it is confirmed, whether the seat is favoured."""
    if score.low > fair[1] or score.high < fair[0]:
        return "confirmed", score.low > fair[1]
    return "ruled-out" if fair[0] <= score.low and score.high <= fair[1] else "inconclusive", None
