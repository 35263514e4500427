"""Is one hero or warrior too strong?"""

import functools

from deckwright.evaluation.findings.evidence import (
    Finding,
    by_verdict,
    guarded,
    if_over,
    judged,
    untested,
)
from deckwright.evaluation.lab import MOST_SIDES, Lab
from deckwright.evaluation.statistics import Estimate, smallest


def overpowered_sides(lab: Lab) -> list[Finding]:
    sides = lab.game.definition.sides
    if sides is None or len(lab.sides) < 2:
        return []
    if not lab.with_all_sides.draws_sides:
        return [untested("overpowered", f"each {sides.noun}", why_not_compared(sides.noun))]
    margin = lab.margins.side / 100
    while lab.with_all_sides.arena.sharpen(
        functools.partial(lab.side_score, side, _hardest(lab, side))
        for side in lab.sides
        if if_over(_against_the_best(lab, side), margin) == "inconclusive"
    ):
        pass
    return [_judge(lab, side, sides.noun, margin) for side in lab.sides]


def why_not_compared(noun: str) -> str:
    return f"To be compared, each {noun} needs a deck, and there may be {MOST_SIDES} at most."


def _hardest(lab: Lab, side: str) -> str:
    others = (each for each in lab.sides if each != side)
    return min(others, key=lambda other: lab.side_score(side, other).low)


def _against_the_best(lab: Lab, side: str) -> Estimate:
    """The best mix against one known side is a single other. No average can be lower than that."""
    worst = smallest([lab.side_score(side, each) for each in lab.sides if each != side])
    return worst.model_copy(update={"high": min(worst.high, lab.field_score(side).high)})


def _judge(lab: Lab, side: str, noun: str, margin: float) -> Finding:
    score = _against_the_best(lab, side)
    answer = min(
        (each for each in lab.sides if each != side),
        key=lambda each: lab.side_score(side, each).mean,
    )
    verdict, notes = guarded(if_over(score, margin), lab.with_all_sides.is_sound)
    opening = by_verdict(verdict, "is too strong", "is not too strong", "may be too strong")
    return judged(
        "overpowered",
        side,
        verdict,
        score,
        measure="its score against the best answer",
        margins=[margin],
        summary=f"The {noun} {side} {opening}: it scores {score.mean:.1%} against {answer}, "
        f"its best answer, and {lab.field_score(side).mean:.1%} against the others on average.",
        notes=notes,
        advice=f"Weaken {side}, or give another {noun} an answer to it. `deckwright tune` can "
        "find by how much.",
        topic=f"overpowered {noun} {side}",
    )
