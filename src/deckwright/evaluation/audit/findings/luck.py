"""Does skill matter at all?"""

from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    beside_fair_share,
    by_verdict,
    if_under,
    judged,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import Skill


def luck(skill: Skill, margins: Margins) -> Finding:
    figure = skill.figure
    if skill.scoring.is_competitive:
        margin = skill.scoring.rebased(margins.luck_score / 100)
        measure = "the best score against random play"
        size = f"the best play scores {figure.mean:.1%} against random moves"
        size += beside_fair_share(skill.scoring)
    else:
        margin = margins.luck_gain / 100
        measure = "the gain over random play, in standard deviations"
        size = f"the best play gains {figure.mean:.2f} standard deviations on random moves"
    verdict = if_under(figure, margin)
    opening = by_verdict(
        verdict, "Luck decides the game", "Skill matters", "Skill may matter or not"
    )
    rests_on_training = verdict == "confirmed" and figure.trainings
    return judged(
        "luck-dominated",
        skill.player,
        verdict,
        figure,
        measure=measure,
        margins=[margin],
        summary=f"{opening}: {size}.",
        notes=["A stronger player might find more."] if rests_on_training else [],
        advice="Give players something to know or to plan: more cards to choose from, or "
        "fewer swings of chance.",
    )
