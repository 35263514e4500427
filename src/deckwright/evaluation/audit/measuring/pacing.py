"""How many of a game's decisions matter."""

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.players.player import Lineup, Player
from deckwright.engine.simulation.branches import play_out
from deckwright.engine.simulation.sampling import game_length, wander
from deckwright.engine.simulation.threads import in_order
from deckwright.evaluation.audit.contestants import Sample
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.matches.statistics import Estimate, Tally, exactly

MATTERS = 0.05
TRIALS = 200
SHARE_OF_WORK = 0.1
FEWEST, MOST = 60, 2_000


def decisions_that_matter(bench: Bench, player_on: Player) -> Estimate:
    """The share of the strongest's decisions whose best option is 5 points ahead of its worst.

    `player_on` plays each option out. Half of the trials pick the two, and the rest measure them.
    """
    strongest = bench.roster.strongest
    samples = bench.matches.samples(strongest)
    tallies = [_count(bench, sample, player_on) for sample in samples]
    if not any(each.count for each in tallies):
        return exactly(0)
    return sum(tallies[1:], tallies[0]).estimate((0, 1), bench.arena.family)


def _count(bench: Bench, sample: Sample, player_on: Player) -> Tally:
    game, seed = bench.game, derive_seed(bench.brief.seed, "pacing", sample.name)
    player = bench.roster.strongest.member(sample.seatings[0][0])
    length = game_length(game, [player], 32)
    wanted = (
        SHARE_OF_WORK
        * bench.brief.effort.work
        / (TRIALS * 3 * (length / 2 + 5) * game.slowness_with_knowledge)
    )
    moments = list(wander(game, player, 4_000, 0, seed, for_redeals=True))
    states = np.concatenate([each.states for each in moments], dtype=game.state_type)
    actions = np.concatenate([each.counted.actions for each in moments])
    live = np.flatnonzero(actions[:, 0] >= 0)
    if not len(live):
        return Tally()
    chosen = np.random.default_rng(seed).choice(
        live, int(sample.share * np.clip(wanted, FEWEST, MOST))
    )
    lineup, worth = Lineup(game, [player_on]), MATTERS / bench.point_scale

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

    return Tally.of(
        np.array(list(in_order(matters, range(len(chosen)), bench.brief.threads)), float)
    )
