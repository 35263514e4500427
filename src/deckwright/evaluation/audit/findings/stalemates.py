"""Do games run into the limit on their length, or can a player make them?"""

from deckwright.evaluation.audit.figures import greatest
from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    by_verdict,
    every_seat,
    if_over,
    judged,
    untested,
)
from deckwright.evaluation.audit.findings.sides import why_not_compared
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import NotTested, Sides, SidesNotCompared, Stalemates
from deckwright.evaluation.audit.players.roster import STALLER

ADVICE = "Add something that runs down every turn, or let the score settle a long game."


def stalemates(measured: Stalemates | NotTested, margins: Margins) -> list[Finding]:
    if isinstance(measured, NotTested):
        return [untested("stalemate", "the limit on length", measured.reason)]
    return [_between_equals(measured, margins), _forced(measured, margins)]


def _between_equals(measured: Stalemates, margins: Margins) -> Finding:
    rate, margin, others = measured.rate, margins.stalemate / 100, measured.between_others
    verdict, notes = if_over(rate, margin), []
    differing = [
        pair
        for pair, each in others.items()
        if (each.low > margin and rate.low <= margin) or (each.high <= margin < rate.low)
    ]
    if differing:
        pair = max(differing, key=lambda each: abs(others[each].mean - rate.mean))
        notes.append(
            f"Other play gives another answer: {others[pair].mean:.1%} of games between "
            f"`{pair[0]}` and `{pair[1]}` reach the limit."
        )
    opening = by_verdict(verdict, "Games stall", "Games finish", "Games may stall or not")
    return judged(
        "stalemate",
        measured.player,
        verdict,
        rate,
        measure="games that reach the limit",
        margins=[margin],
        summary=f"{opening}: with `{measured.player}` in {every_seat(measured.scoring)}, "
        f"{rate.mean:.1%} reach the limit, where over {100 * margin:g}% is a flaw.",
        notes=notes,
        advice=ADVICE,
    )


def _forced(measured: Stalemates, margins: Margins) -> Finding:
    rate, margin = measured.forced, margins.forced_stalemate / 100
    verdict = if_over(rate, margin)
    opening = by_verdict(
        verdict, "A player can force a stalemate", "Stalling did not work", "Stalling may work"
    )
    return judged(
        "stalemate",
        STALLER,
        verdict,
        rate,
        measure="games that a staller takes to the limit",
        margins=[margin],
        summary=f"{opening}: a player who aims for nothing else reaches the limit in "
        f"{rate.mean:.1%} of games against `{measured.player}`.",
        advice=ADVICE,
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
    verdict, notes = if_over(rate, margin), []
    if others := [pair for pair in rates if pair != subject and rates[pair].low > margin]:
        listed = ", ".join(f"{pair} ({rates[pair].mean:.1%})" for pair in others)
        notes.append(f"These stall too: {listed}.")
    opening = by_verdict(
        verdict, "One pairing stalls", "Every pairing finishes", "A pairing may stall"
    )
    size = f"{rate.mean:.1%} of games of {subject} reach" if rate.mean else "no game reached"
    finding = judged(
        "stalemate",
        subject,
        verdict,
        rate,
        measure="games of the worst pairing that reach the limit",
        margins=[margin],
        summary=f"{opening}: {size} the limit, where over {100 * margin:g}% is a flaw.",
        notes=notes,
        advice=ADVICE,
        topic=topic,
        weight=len({*worst}) / len(sides.scores) ** 2,  # Its share of games with sides by lot.
    )
    return [finding]
