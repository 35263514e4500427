"""How many of a game's decisions matter."""

import numpy as np

from deckwright.engine.branches import play_out
from deckwright.engine.chance import derive_seed
from deckwright.engine.player import Lineup, Player
from deckwright.engine.sampling import wander
from deckwright.engine.threads import in_order
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.statistics import Estimate, Tally

MATTERS = 0.05
TRIALS = 200
SHARE_OF_WORK = 0.1
FEWEST, MOST = 60, 2_000


def decisions_that_matter(lab: Lab, player_on: Player) -> Estimate:
    """The share of the strongest's decisions whose best option is 5 points ahead of its worst.

    `player_on` plays each option out. Half of the trials pick the two, and the rest measure them.
    """
    game, pool, seed = lab.game, lab.pool, derive_seed(lab.pool.seed, "pacing")
    wanted = SHARE_OF_WORK * lab.effort.work / (TRIALS * 3 * (pool.length / 2 + 5) * game.slowness)
    moments = list(wander(game, pool.strongest, 4_000, 0, seed))
    states = np.concatenate([each.states for each in moments], dtype=game.state_type)
    actions = np.concatenate([each.counted.actions for each in moments])
    live = np.flatnonzero(actions[:, 0] >= 0)
    if not len(live):
        return Estimate(mean=0, low=0, high=0)
    chosen = np.random.default_rng(seed).choice(live, int(np.clip(wanted, FEWEST, MOST)))
    lineup = Lineup(game, [player_on])
    worth = MATTERS * (2 * (pool.stakes or 1) if lab.duel else lab.span().mean)

    def matters(index: int) -> bool:
        at = chosen[index]
        options = actions[at][actions[at] >= 0]
        if len(options) == 1:
            return False
        copies = np.repeat(states[at : at + 1], len(options))
        rewards = play_out(
            game, lineup, copies, options, TRIALS, derive_seed(seed, index), redeal=True
        )
        picking, measuring = rewards[:, ::2].mean(1), rewards[:, 1::2].mean(1)
        return bool(measuring[picking.argmax()] - measuring[picking.argmin()] >= worth)

    counted = list(in_order(matters, range(len(chosen)), lab.threads))
    return Tally.of(np.array(counted, float)).estimate((0, 1), lab.arena.family)
