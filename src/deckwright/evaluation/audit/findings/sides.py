"""Is one hero or warrior too strong?"""

from deckwright.evaluation.audit.figures import least
from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    beside_fair_share,
    by_verdict,
    if_over,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import Sides, SidesNotCompared
from deckwright.evaluation.audit.players.roster import MOST_SIDES


def overpowered_sides(sides: Sides | SidesNotCompared, margins: Margins) -> list[Finding]:
    if isinstance(sides, SidesNotCompared):
        return [untested("overpowered", f"each {sides.noun}", why_not_compared(sides))]
    margin = sides.scoring.rebased(margins.side / 100)
    return [_judge(sides, side, margin) for side in sides.scores]


def why_not_compared(sides: SidesNotCompared) -> str:
    if not sides.has_opponents:
        return f"No {sides.noun} plays against another. To compare them, sweep the setting."
    return f"To be compared, each {sides.noun} needs a deck, and there may be {MOST_SIDES} at most."


def _judge(sides: Sides, side: str, margin: float) -> Finding:
    scores, average, noun = sides.scores[side], sides.against_the_rest[side], sides.noun
    # The best mix against one known side is a single other. No average can be lower than that.
    worst = least(list(scores.values()))
    score = worst.model_copy(update={"high": min(worst.high, average.high)})
    answer = min(scores, key=lambda other: scores[other].mean)
    verdict = if_over(score, margin)
    opening = by_verdict(verdict, "is too strong", "is not too strong", "may be too strong")
    return judged(
        "overpowered",
        side,
        verdict,
        score,
        measure="its score against the best answer",
        margins=[margin],
        summary=f"The {noun} {side} {opening}: it scores {score.mean:.1%} against {answer}, "
        f"its best answer, and {average.mean:.1%} against the others on average"
        f"{beside_fair_share(sides.scoring)}.",
        advice=f"Weaken {side}, or give another {noun} an answer to it. `deckwright tune` can "
        "find by how much.",
        topic=f"overpowered {noun} {side}",
        weight=1 - (1 - 1 / len(sides.scores)) ** sides.scoring.seats,  # Its share of games.
    )
