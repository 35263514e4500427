"""Does a small early lead decide the game?"""

from deckwright.evaluation.audit.findings.evidence import (
    Finding,
    beside_fair_share,
    by_verdict,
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
    verdict = if_over(lead.score, margin)
    opening = by_verdict(
        verdict,
        "The game snowballs",
        "A player who falls behind can come back",
        "The game may snowball",
    )
    return judged(
        "snowball",
        lead.meaning,
        verdict,
        lead.score,
        measure="the score of whoever is given the lead",
        margins=[margin],
        summary=f"{opening}: replayed both ways from {lead.meaning}, early and close, the side "
        f"that has it scores {lead.score.mean:.1%}{beside_fair_share(lead.scoring)}.",
        advice="Give the player who is behind something, such as a card or the next move, or "
        "make the game longer.",
    )
