"""What it is like at a full table: runaway leaders, sitting out, and partners who never met."""

import functools
from collections.abc import Callable

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.simulation.timelines import NEVER, Timelines, play_timelines
from deckwright.evaluation.audit import contestants
from deckwright.evaluation.audit.contestants import Sample
from deckwright.evaluation.audit.figures import Figure, across_trainings
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.matches.statistics import Estimate, Tally

WORK_FOR_TIMELINES = 0.02
FEWEST_LEADERS = 0.1  # The share of games that must have a sole leader halfway.


def has_halfway_leaders(bench: Bench) -> bool:
    if not bench.scoring.is_competitive or not bench.game.lead_address:
        return False
    share = _figure(bench, lambda games: games.leaders_scores != NEVER, highest=1)
    return share.mean >= FEWEST_LEADERS


def halfway_leaders_score(bench: Bench) -> Figure:
    """It is watched, not brought about, so it includes the luck that made the leader."""
    return _figure(bench, lambda games: games.leaders_scores[games.leaders_scores != NEVER], 1)


def share_sitting_out(bench: Bench) -> Figure:
    """Of the players, those who are eliminated with at least one turn still to come."""
    return _figure(bench, lambda games: (_waits(games) > 0).mean(1), highest=1)


def turns_sat_out(bench: Bench) -> Figure:
    """The mean wait of such players, over the games that have any."""

    def mean_waits(games: Timelines) -> np.ndarray:
        waits = _waits(games)
        waits = waits[waits.any(1)]
        return np.asarray(waits.sum(1) / (waits > 0).sum(1))

    return _figure(bench, mean_waits, bench.matches.pooled(bench.roster.strongest).length.longest)


def reward_among_strangers(bench: Bench) -> Figure:
    """A cooperative table's, when its players come from different trainings."""
    agent = bench.roster.yardstick
    meetings = [
        bench.matches.mirror(each, agent) for each in contestants.each_crossing(agent.trainings)
    ]
    figure = across_trainings([each.reward for each in meetings], bench.arena.family)
    return figure.model_copy(update={"is_sound": agent.is_sound})


def _waits(games: Timelines) -> np.ndarray:
    return np.where(games.knocked_out == NEVER, 0, games.lengths[:, None] - games.knocked_out)


def _figure(bench: Bench, read: Callable[[Timelines], np.ndarray], highest: float) -> Figure:
    """`read` gives one value for each game that counts."""
    experts = bench.roster.experts

    def measure(sample: Sample) -> Estimate:
        values = np.concatenate([read(each) for each in _timelines(bench, sample)])
        return Tally.of(values.astype(float)).estimate((0, highest), bench.arena.family)

    return bench.matches.figure(measure, experts).within(0, highest)


def _timelines(bench: Bench, sample: Sample) -> list[Timelines]:
    game, experts, threads = bench.game, bench.roster.experts, bench.brief.threads
    players = [first for first, _ in sample.players(experts, experts)]

    def run(games: int, seed: int) -> list[Timelines]:
        each, halfway = -(-games // len(players)), max(bench.median_length // 2, 1)
        return [
            play_timelines(game, player, each, derive_seed(seed, number), halfway, threads)
            for number, player in enumerate(players)
        ]

    work = sample.share * WORK_FOR_TIMELINES * bench.brief.effort.work
    size = functools.partial(bench.matches.size, game, players[:1], work)
    return bench.arena.trial(("timelines", sample.name), run, size)
