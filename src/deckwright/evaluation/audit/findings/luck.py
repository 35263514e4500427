"""Does skill matter at all?"""

from deckwright.evaluation.audit.findings.evidence import (
    Finding,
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
    else:
        margin = margins.luck_gain / 100
        measure = "the gain over random play, in standard deviations"
    return judged(
        "luck-dominated",
        skill.player,
        if_under(figure, margin),
        figure,
        measure=measure,
        margins=[margin],
        case="luck",
    )
