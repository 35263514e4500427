"""Do games run into the limit on their length, or can a player make them?"""

from deckwright.evaluation.audit.figures import greatest
from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    if_over,
    judged,
    untested,
)
from deckwright.evaluation.audit.findings.sides import why_not_compared
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import NotTested, Sides, SidesNotCompared, Stalemates
from deckwright.evaluation.audit.players.roster import STALLER


def stalemates(measured: Stalemates | NotTested, margins: Margins) -> list[Finding]:
    if isinstance(measured, NotTested):
        return [untested("stalemate", "the limit on length", measured.reason)]
    return [_between_equals(measured, margins), _forced(measured, margins)]


def _between_equals(measured: Stalemates, margins: Margins) -> Finding:
    rate, margin, others = measured.rate, margins.stalemate / 100, measured.between_others
    differing = [
        pair
        for pair, each in others.items()
        if (each.low > margin and rate.low <= margin) or (each.high <= margin < rate.low)
    ]
    pair = max(differing, key=lambda each: abs(others[each].mean - rate.mean), default=None)
    return judged(
        "stalemate",
        measured.player,
        if_over(rate, margin),
        rate,
        measure="games that reach the limit",
        margins=[margin],
        case="stalemate",
        facts={"differing": [*pair, others[pair].mean] if pair else None},
    )


def _forced(measured: Stalemates, margins: Margins) -> Finding:
    rate, margin = measured.forced, margins.forced_stalemate / 100
    return judged(
        "stalemate",
        STALLER,
        if_over(rate, margin),
        rate,
        measure="games that a staller takes to the limit",
        margins=[margin],
        case="forced_stalemate",
        topic="stalemate by force",
    )


def stalling_sides(sides: Sides | SidesNotCompared, margins: Margins) -> list[Finding]:
    """The pair that the settings name may finish, where another pair does not."""
    topic, margin = f"stalemate by {sides.noun}", margins.stalemate / 100
    if isinstance(sides, SidesNotCompared):
        reason = why_not_compared(sides)
        return (
            [untested("stalemate", f"each {sides.noun}", reason, topic)] if sides.can_stall else []
        )
    if not sides.stalemates:
        return []
    rates = {" against ".join(pair): rate for pair, rate in sides.stalemates.items()}
    worst = max(sides.stalemates, key=lambda pair: sides.stalemates[pair].mean)
    subject, rate = " against ".join(worst), greatest(list(rates.values()))
    others = {
        pair: each.mean for pair, each in rates.items() if pair != subject and each.low > margin
    }
    finding = judged(
        "stalemate",
        subject,
        if_over(rate, margin),
        rate,
        measure="games of the worst pairing that reach the limit",
        margins=[margin],
        case="stalling_pair",
        facts={"noun": sides.noun, "pair": list(worst), "others": others},
        topic=topic,
        weight=len({*worst}) / len(sides.scores) ** 2,  # Its share of games with sides by lot.
    )
    return [finding]
