"""Does a small early lead decide the game?"""

import numpy as np

from deckwright.agents.search import Search
from deckwright.engine.player import Lineup
from deckwright.engine.twins import reversed_leads
from deckwright.evaluation.findings.evidence import Finding, by_verdict, if_over, judged, untested
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.statistics import Estimate, Tally

SHARE_OF_WORK = 0.05
FEWEST_LEADS = 10
SIMULATIONS = 50
UNKNOWN = Estimate(mean=0.5, low=0, high=1)


def lead_score(lab: Lab) -> Estimate:
    """The score of whoever is given a game's first lead, if it comes early and is small."""
    game, pool = lab.game, lab.pool
    # A solution knows only the histories that can happen, and a reversed lead is none of them.
    player = Search("search", SIMULATIONS) if pool.strongest.needs_recall else pool.strongest
    latest = max(lab.mirror(pool.strongest).length.median * 2 // 3, 1)

    def run(games: int, seed: int) -> Estimate:
        lineup = Lineup(game, [player])
        twins = reversed_leads(game, lineup, latest, games, seed)
        if len(twins.sizes) < FEWEST_LEADS:
            return UNKNOWN
        results = np.sign(
            twins.only(twins.sizes <= np.median(twins.sizes)).rewards(game, lineup, lab.threads)
        )
        return Tally.of(0.5 + (results[:, 0] - results[:, 1]) / 4).estimate(
            (0, 1), lab.arena.family
        )

    return lab.arena.trial(
        "lead", run, lambda: lab.size(game, [player], SHARE_OF_WORK * lab.effort.work)
    )


def snowball(lab: Lab) -> Finding:
    lead, margin = lab.game.definition.lead, lab.margins.snowball / 100
    if not lab.duel or lead is None:
        reason = "The game does not say who leads." if lab.duel else "A lead needs two players."
        return untested("snowball", "the lead", reason)
    if lead_score(lab) is UNKNOWN:
        return untested("snowball", lead.meaning, f"Almost no game had {lead.meaning} early on.")
    score = lab.arena.settled(lambda: lead_score(lab), margin)
    verdict = if_over(score, margin)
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
        score,
        measure="the score of whoever is given the lead",
        margins=[margin],
        summary=f"{opening}: replayed both ways from {lead.meaning}, early and close, the side "
        f"that has it scores {score.mean:.1%}.",
        advice="Give the player who is behind something, such as a card or the next move, or "
        "make the game longer.",
    )
