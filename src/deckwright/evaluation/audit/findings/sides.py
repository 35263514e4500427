"""Is one hero or warrior too strong?"""

from deckwright.evaluation.audit.figures import least
from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    if_over,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import Sides, SidesNotCompared


def overpowered_sides(sides: Sides | SidesNotCompared, margins: Margins) -> list[Finding]:
    if isinstance(sides, SidesNotCompared):
        return [untested("overpowered", f"each {sides.noun}", why_not_compared(sides))]
    margin = sides.scoring.rebased(margins.side / 100)
    return [_judge(sides, side, margin) for side in sides.scores]


def why_not_compared(sides: SidesNotCompared) -> str:
    return "sides-cannot-be-drawn" if sides.has_opponents else "sides-never-meet"


def _judge(sides: Sides, side: str, margin: float) -> Finding:
    scores, average, noun = sides.scores[side], sides.against_the_rest[side], sides.noun
    # The best mix against one known side is a single other. No average can be lower than that.
    worst = least(list(scores.values()))
    score = worst.model_copy(update={"high": min(worst.high, average.high)})
    answer = min(scores, key=lambda other: scores[other].mean)
    return judged(
        "overpowered",
        side,
        if_over(score, margin),
        score,
        measure="its score against the best answer",
        margins=[margin],
        case="side",
        facts={"noun": noun, "answer": answer, "average": average.mean},
        topic=f"overpowered {noun} {side}",
        weight=1 - (1 - 1 / len(sides.scores)) ** sides.scoring.seats,  # Its share of games.
    )
