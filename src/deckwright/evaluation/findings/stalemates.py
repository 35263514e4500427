"""Do games run into the limit on their length, or can a player make them?"""

import functools
import itertools
from collections.abc import Sequence

from deckwright.engine.player import Player
from deckwright.evaluation.arena import Question
from deckwright.evaluation.findings.evidence import (
    Finding,
    by_verdict,
    guarded,
    if_over,
    judged,
    untested,
)
from deckwright.evaluation.findings.sides import why_not_compared
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.statistics import largest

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
    staller = lab.pool.staller
    player = lab.pool.strongest
    margin = lab.margins.forced_stalemate / 100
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


def stalling_sides(lab: Lab) -> list[Finding]:
    """The pair that the settings name may finish, where another pair does not."""
    everyone, sides = lab.with_all_sides, lab.game.definition.sides
    if sides is None or len(lab.sides) < 2 or not lab.game.definition.can_stall:
        return []
    topic = f"stalemate by {sides.noun}"
    if not everyone.draws_sides:
        return [untested("stalemate", f"each {sides.noun}", why_not_compared(sides.noun), topic)]
    margin = lab.margins.stalemate / 100
    measures = {
        " against ".join(pair): functools.partial(lab.side_stalemates, *pair)
        for pair in itertools.combinations_with_replacement(lab.sides, 2)
    }
    if all(each().low <= margin for each in measures.values()):
        everyone.arena.settle([Question(each, [margin]) for each in measures.values()])
    rates = {pair: measure() for pair, measure in measures.items()}
    worst, rate = max(rates, key=lambda pair: rates[pair].mean), largest(list(rates.values()))
    verdict, notes = guarded(if_over(rate, margin), everyone.is_sound)
    if others := [pair for pair in rates if pair != worst and rates[pair].low > margin]:
        listed = ", ".join(f"{pair} ({rates[pair].mean:.1%})" for pair in others)
        notes.append(f"These stall too: {listed}.")
    opening = by_verdict(
        verdict, "One pairing stalls", "Every pairing finishes", "A pairing may stall"
    )
    size = f"{rate.mean:.1%} of games of {worst} reach" if rate.mean else "no game reached"
    finding = judged(
        "stalemate",
        worst,
        verdict,
        rate,
        measure="games of the worst pairing that reach the limit",
        margins=[margin],
        summary=f"{opening}: {size} the limit, where over {100 * margin:g}% is a flaw.",
        notes=notes,
        advice=ADVICE,
        topic=topic,
    )
    return [finding]
