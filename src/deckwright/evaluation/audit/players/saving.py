"""Which of an audit's networks is saved as its agent."""

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.players.player import Player
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.players.challenges import CLEAR_WIN
from deckwright.evaluation.audit.players.roster import AGENT, Roster, Trained
from deckwright.evaluation.matches.match import play_match

GAMES = 600


def training_to_save(brief: Brief, roster: Roster) -> Trained:
    """The one that does best against the bots and lists, of those that hold their own.

    A brief self-play can forget how to punish weak styles, so the agents that it began from are
    candidates too, unless the finished agents clearly beat them.
    """
    if not roster.is_competitive:
        return roster.trainings[0]
    seed = derive_seed(brief.seed, "saving")

    def score(training: Trained, opponents: list[Player]) -> float:
        agent = training.end.agent(AGENT, "")
        matches = [
            play_match(
                roster.game,
                [agent, each],
                games=min(GAMES, brief.effort.most_games),
                seed=seed,
                threads=brief.threads,
                stakes=roster.stakes,
            )
            for each in opponents
        ]
        return float(np.mean([each.score_of(AGENT).mean for each in matches]))

    finished = list(roster.yardstick.members)
    floor = roster.game.scoring.fair_share - CLEAR_WIN
    early = [each for each in roster.before_self_play if score(each, finished) > floor]
    if not early:
        return roster.trainings[0]
    others = [*(each.first for each in roster.bots if each.first.readable), *roster.lists]
    return max([*roster.trainings, *early], key=lambda each: score(each, others))
