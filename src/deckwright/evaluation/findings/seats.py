"""Does a seat decide games between equal players?"""

import functools
from collections.abc import Sequence

from deckwright.engine.player import Player
from deckwright.evaluation.findings.evidence import (
    Finding,
    Verdict,
    by_verdict,
    guarded,
    judged,
    untested,
)
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.statistics import Estimate

SUBJECT = "seat 0"


def seat_advantage(lab: Lab, others: Sequence[Player]) -> Finding:
    if not lab.duel:
        return untested("seat-advantage", SUBJECT, "The game has one seat.")
    if not lab.game.definition.equal_seats(lab.game.settings):
        return untested("seat-advantage", SUBJECT, "The seats have different roles.")
    player, fair = lab.pool.strongest, [0.5 - lab.margins.seat / 100, 0.5 + lab.margins.seat / 100]
    score = lab.arena.settled(functools.partial(lab.seat_score, player), *fair)
    verdict, favoured = _answer(score, fair)
    verdict, notes = guarded(verdict, lab.is_sound)
    answers = {each: _answer(lab.seat_score(each), fair) for each in others}
    differing = [
        f"{lab.seat_score(each).mean:.1%} with `{each.name}`"
        for each, answer in answers.items()
        if answer[0] != "inconclusive" and answer != _answer(score, fair)
    ]
    if differing:
        notes.append(f"Other play gives another answer: seat 0 scores {', '.join(differing)}.")
    if sides := lab.game.side_names:
        notes.append(f"{sides[0]} and {sides[1]} each sat in seat 0 for half of the games.")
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
        summary=f"{opening}: with `{player.name}` in both, seat 0 scores {score.mean:.1%}, "
        f"where {100 * fair[0]:g} to {100 * fair[1]:g}% is fair.",
        notes=notes,
        advice=f"Give seat {int(not favoured)} something to make up for it, or swap seats "
        "between games.",
    )


def _answer(score: Estimate, fair: list[float]) -> tuple[Verdict, int | None]:
    if score.low > fair[1] or score.high < fair[0]:
        return "confirmed", int(score.mean < 0.5)
    return "ruled-out" if fair[0] <= score.low and score.high <= fair[1] else "inconclusive", None
