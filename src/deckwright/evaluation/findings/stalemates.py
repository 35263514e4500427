"""Do games run into the limit on their length, or can a player make them?"""

import itertools
from collections.abc import Sequence

from deckwright.engine.player import Player
from deckwright.evaluation.findings.evidence import (
    Finding,
    by_verdict,
    guarded,
    if_over,
    judged,
    untested,
)
from deckwright.evaluation.lab import Lab

ADVICE = "Add something that runs down every turn, or let the score settle a long game."


def stalemates(lab: Lab, others: Sequence[Player]) -> list[Finding]:
    if not lab.duel or not lab.game.definition.can_stall:
        reason = (
            "The rules have no limit on length to reach."
            if lab.duel
            else "A stalemate needs two players."
        )
        return [untested("stalemate", lab.pool.strongest.name, reason)]
    return [_between_equals(lab, others), _forced(lab)]


def _between_equals(lab: Lab, others: Sequence[Player]) -> Finding:
    player, margin = lab.pool.strongest, lab.margins.stalemate / 100
    rate = lab.arena.settled(lambda: lab.mirror(player).stalemates, margin)
    verdict, notes = guarded(if_over(rate, margin), lab.is_sound)
    differing = [
        meeting
        for pair in itertools.combinations_with_replacement(others, 2)
        if if_over((meeting := lab.meeting(*pair)).stalemates, margin)
        not in ("inconclusive", if_over(rate, margin))
    ]
    if differing:
        furthest = max(differing, key=lambda meeting: abs(meeting.stalemates.mean - rate.mean))
        notes.append(
            f"Other play gives another answer: {furthest.stalemates.mean:.1%} of games between "
            f"`{furthest.players[0]}` and `{furthest.players[1]}` reach the limit."
        )
    opening = by_verdict(verdict, "Games stall", "Games finish", "Games may stall or not")
    return judged(
        "stalemate",
        player.name,
        verdict,
        rate,
        measure="games that reach the limit",
        margins=[margin],
        summary=f"{opening}: with `{player.name}` in both seats, {rate.mean:.1%} reach the limit, "
        f"where over {100 * margin:g}% is a flaw.",
        notes=notes,
        advice=ADVICE,
    )


def _forced(lab: Lab) -> Finding:
    staller, player, margin = (
        lab.pool.staller,
        lab.pool.strongest,
        lab.margins.forced_stalemate / 100,
    )
    rate = lab.arena.settled(lambda: lab.meeting(staller, player).stalemates, margin)
    verdict = if_over(rate, margin)
    opening = by_verdict(
        verdict, "A player can force a stalemate", "Stalling did not work", "Stalling may work"
    )
    return judged(
        "stalemate",
        staller.name,
        verdict,
        rate,
        measure="games that a staller takes to the limit",
        margins=[margin],
        summary=f"{opening}: a player who aims for nothing else reaches the limit in "
        f"{rate.mean:.1%} of games against `{player.name}`.",
        advice=ADVICE,
        topic="stalemate by force",
    )
