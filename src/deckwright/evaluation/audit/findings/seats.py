"""Does a seat decide games between equal players?"""

from collections.abc import Sequence

from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    Verdict,
    by_verdict,
    every_seat,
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
    verdict, is_favoured = _answer(score, fair) if score.is_sound else ("inconclusive", None)
    differing = [
        f"{each.mean:.1%} with `{player}`"
        for player, each in seat.with_others.items()
        if _answer(each, fair) not in (("inconclusive", None), _answer(score, fair))
    ]
    notes = []
    if differing:
        notes.append(f"Other play gives another answer: {name} scores {', '.join(differing)}.")
    if seat.sides:
        notes.append(f"{' and '.join(dict.fromkeys(seat.sides))} took turns in {name}.")
    opening, advice = _words(seat, verdict, bool(is_favoured))
    if not (seat.is_usual_size and scoring.is_duel):
        opening = f"With {scoring.seats} players, {opening[0].lower()}{opening[1:]}"
    subject = name if seat.is_usual_size else f"{name} of {scoring.seats}"
    return judged(
        "seat-advantage",
        subject,
        verdict,
        score,
        measure=f"{name}'s score",
        margins=fair,
        summary=f"{opening}: with `{seat.player}` in {every_seat(scoring)}, {name} scores "
        f"{score.mean:.1%}, where {100 * fair[0]:.3g} to {100 * fair[1]:.3g}% is fair.",
        notes=notes,
        advice=advice,
        topic="" if seat.is_usual_size and scoring.is_two_sided else f"seat-advantage {subject}",
    )


def _words(seat: Seat, verdict: Verdict, is_favoured: bool) -> tuple[str, str]:
    """The verdict, and the advice if it is confirmed."""
    if seat.scoring.is_two_sided:
        team = "'s team" if seat.scoring.has_partners else ""
        opening = by_verdict(
            verdict,
            f"Seat {int(not is_favoured)}{team} has the advantage",
            "The seats are fair",
            "The seats may be fair or not",
        )
        loser = f"seat {int(is_favoured)}{team}"
        return opening, f"Give {loser} something to make up for it, or swap seats between games."
    name = f"Seat {seat.number}"
    opening = by_verdict(
        verdict,
        f"{name} has an advantage" if is_favoured else f"{name} is at a disadvantage",
        f"{name} is fair",
        f"{name} may be fair or not",
    )
    losers = "the other seats" if is_favoured else name.lower()
    return opening, f"Give {losers} something to make up for it, or change seats between games."


def _answer(score: Estimate, fair: list[float]) -> tuple[Verdict, bool | None]:
    """The verdict, and if it is confirmed, whether the seat is favoured."""
    if score.low > fair[1] or score.high < fair[0]:
        return "confirmed", score.low > fair[1]
    return "ruled-out" if fair[0] <= score.low and score.high <= fair[1] else "inconclusive", None
