"""Does a small early lead decide the game?"""

from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    if_over,
    judged,
    untested,
)
from deckwright.evaluation.audit.margins import Margins
from deckwright.evaluation.audit.measurements import Lead, NotTested


def snowball(lead: Lead | NotTested, margins: Margins) -> Finding:
    if isinstance(lead, NotTested):
        return untested("snowball", "the lead", lead.reason)
    margin = margins.snowball_at(lead.scoring)
    return judged(
        "snowball",
        lead.meaning,
        if_over(lead.score, margin),
        lead.score,
        measure="the score of whoever is given the lead",
        margins=[margin],
        case="snowball",
        weight=lead.share_of_games,
    )
