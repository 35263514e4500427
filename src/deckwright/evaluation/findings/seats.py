"""Does a seat decide games between equal players?"""

from deckwright.evaluation.findings.evidence import (
    TOO_WEAK_TO_CLEAR,
    Evidence,
    Finding,
    Verdict,
    figures,
)
from deckwright.evaluation.statistics import Estimate, average

FAIR_LOW, FAIR_HIGH = 0.48, 0.52


def seat_score(evidence: Evidence, player: str) -> Estimate:
    """Seat 0's score with this player in both seats, and each side in it equally often."""
    score = _as_dealt(evidence, player)
    return average([score, evidence.swapped_sides[player]]) if evidence.sides else score


def seat_advantage(evidence: Evidence) -> Finding:
    if evidence.seats == 1:
        reason = "The game has one seat."
        return Finding(
            kind="seat-advantage", subject="seat 0", verdict="not-tested", summary=reason
        )
    player = evidence.strongest
    score = seat_score(evidence, player)
    verdict, favoured = _verdict(score), _favoured(score)
    notes = []
    if verdict == "ruled-out" and not evidence.can_clear_the_game:
        verdict, notes = "inconclusive", [TOO_WEAK_TO_CLEAR]
    opening = {
        "confirmed": f"Seat {favoured} has the advantage",
        "ruled-out": "The seats are fair",
        "inconclusive": "The seats may be fair or not",
    }[verdict]
    return Finding(
        kind="seat-advantage",
        subject="seat 0",
        verdict=verdict,
        **figures(score),
        measure="seat 0's score",
        summary=f"{opening}: with `{player}` in both, seat 0 scores {score.mean:.1%}, "
        f"where {FAIR_LOW:.0%} to {FAIR_HIGH:.0%} is fair{_sides(evidence)}.",
        notes=notes + _other_answers(evidence, score),
        advice=f"Give seat {1 - favoured} something to make up for it, or swap seats between games."
        if verdict == "confirmed"
        else "",
    )


def _as_dealt(evidence: Evidence, player: str) -> Estimate:
    score = evidence.standings.meeting(player).score
    assert score is not None
    return score


def _verdict(score: Estimate) -> Verdict:
    if score.low > FAIR_HIGH or score.high < FAIR_LOW:
        return "confirmed"
    return "ruled-out" if score.low >= FAIR_LOW and score.high <= FAIR_HIGH else "inconclusive"


def _favoured(score: Estimate) -> int:
    return 0 if score.mean > 0.5 else 1


def _sides(evidence: Evidence) -> str:
    if not evidence.sides:
        return ""
    player, (first, second) = evidence.strongest, evidence.sides
    side = average([_as_dealt(evidence, player), evidence.swapped_sides[player].complement()])
    return (
        f"; the sides are another matter, and {first} scores {side.mean:.1%} "
        f"({side.low:.1%} to {side.high:.1%}) against {second} over both seats"
    )


def _other_answers(evidence: Evidence, strongest: Estimate) -> list[str]:
    def answer(score: Estimate) -> tuple[Verdict, int | None]:
        return _verdict(score), _favoured(score) if _verdict(score) == "confirmed" else None

    scores = {player: seat_score(evidence, player) for player in evidence.standings.players}
    others = [
        f"{score.mean:.1%} with `{player}`"
        for player, score in scores.items()
        if _verdict(score) != "inconclusive" and answer(score) != answer(strongest)
    ]
    return (
        [f"Other play gives another answer: seat 0 scores {', '.join(others)}."] if others else []
    )
