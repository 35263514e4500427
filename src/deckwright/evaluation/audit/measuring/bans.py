"""What it costs to be banned from an option, and how often it is chosen.

A cost is counted over the games in which the option comes up, so a rare one is not dead for that.
"""

import functools
from collections.abc import Sequence

import numpy as np

from deckwright.agents.exact.solver import Solver
from deckwright.engine.chance import derive_seed
from deckwright.engine.players.player import Lineup, Player
from deckwright.engine.simulation.interventions import (
    OFFERED,
    TAKEN,
    Intervention,
    Watched,
    play_watched,
)
from deckwright.evaluation.audit.contestants import Sample
from deckwright.evaluation.audit.figures import Figure
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.players.recruiting import EXPLOITABILITY
from deckwright.evaluation.matches.statistics import Estimate, Tally

# As shares of the tournament's work: for the games that every ban shares, and for the first replays
# of all the bans.
WORK_FOR_WATCHING, WORK_FOR_BANS = 0.4, 0.3
RANDOM_GAMES = 2_000

Actions = tuple[int, ...]


def chosen(bench: Bench, actions: Actions) -> Figure:
    """How often the strongest takes it when it is one of several options."""
    player = bench.roster.experts

    def count(sample: Sample, games: int, seed: int) -> Estimate:
        pairs = sample.against_the_next(player, player)
        watched = [
            each for pair in pairs for each in _blocks(bench, pair, sample, games // len(pairs))
        ]
        offers = sum(each.offers[list(actions)].sum() for each in watched)
        share = sum(each.takes[list(actions)].sum() for each in watched) / max(offers, 1)
        # Decisions in one game are alike, so the interval counts games.
        games = max(sum(int((uses_of(each, actions) >= OFFERED).sum()) for each in watched), 1)
        return Tally(games, share, games * share * (1 - share)).estimate((0, 1), bench.arena.family)

    def measure(sample: Sample) -> Estimate:
        size = functools.partial(games_for, bench, sample, WORK_FOR_WATCHING)
        key = "chosen", actions, sample.name
        return bench.arena.trial(key, functools.partial(count, sample), size)

    return bench.matches.figure(measure, player).within(0, 1)


def came_up(bench: Bench, actions: Actions) -> float:
    """The share of games in which it is one of several options."""
    watched = usual_games(bench)
    if _solves_again(bench):  # Under a ban, a solution may go where it did not.
        watched.append(random_games(bench))
    return max(float((uses_of(each, actions) >= OFFERED).mean()) for each in watched)


def ban_cost(bench: Bench, actions: Actions) -> Figure:
    if _solves_again(bench):
        return _solved_cost(bench, actions)
    player = bench.roster.yardstick

    def measure(sample: Sample) -> Estimate:
        pairs = sample.against_the_next(player, player)

        def run(games: int, seed: int) -> Estimate:
            each = -(-games // len(pairs))
            losses = [_replayed_losses(bench, pair, sample, actions, each) for pair in pairs]
            return bench.in_points(np.concatenate(losses))

        work = WORK_FOR_BANS / max(len(bench.subjects.options), 1)
        size = functools.partial(games_for, bench, sample, work)
        return bench.arena.trial(("ban", actions, sample.name), run, size)

    return bench.matches.figure(measure, player)


def solved_loss(bench: Bench, actions: Actions) -> Estimate:
    """What a ban costs over all games, when both players adapt to it perfectly."""

    def solve(seed: int) -> Estimate:
        solved, losses, errors = bench.roster.solved, [], []
        assert solved is not None
        target = EXPLOITABILITY * (bench.roster.stakes or 1)
        for seat in range(bench.game.seats):
            banned = Solver(bench.game.banning(*[()] * seat, actions)).solve(target)[1]
            losses.append((solved.value - banned.value) * (1 - 2 * seat))
            errors.append(2 * (solved.exploitability + banned.exploitability))
        loss, error = max(float(np.mean(losses)), 0), float(np.mean(errors))
        return Estimate(mean=loss, low=max(loss - error, 0), high=loss + error) * bench.point_scale

    return bench.arena.once(("solved ban", actions), solve)


def games_for(bench: Bench, sample: Sample, share_of_work: float) -> tuple[int, float]:
    work = share_of_work * bench.brief.effort.work
    games, work_in_a_game = bench.matches.size(bench.game, [bench.roster.yardstick.first], work)
    return round(games * sample.share), work_in_a_game


def watch(
    bench: Bench, pair: Sequence[Player], seed: int, deals: np.ndarray, intervention: Intervention
) -> Watched:
    lineup = Lineup(bench.game, pair)
    return play_watched(bench.game, lineup, seed, deals, bench.brief.threads, intervention)


def ban_of(bench: Bench, actions: Actions) -> Intervention:
    return Intervention(banned=np.isin(np.arange(len(bench.game.action_names)), actions)[None])


def uses_of(watched: Watched, actions: Actions) -> np.ndarray:
    return np.asarray(watched.uses[:, list(actions)].max(1))


def usual_games(bench: Bench) -> list[Watched]:
    player = bench.roster.yardstick
    return [
        _block(bench, pair, sample, 0)
        for sample in bench.matches.samples(player)
        for pair in sample.against_the_next(player, player)
    ]


def random_games(bench: Bench) -> Watched:
    random, deals = [bench.roster.random.first], np.arange(RANDOM_GAMES)
    return bench.arena.once(
        "at random", lambda seed: watch(bench, random, seed, deals, Intervention())
    )


def _solves_again(bench: Bench) -> bool:
    return bench.roster.solver is not None and not bench.game.merging


def _deals_seed(bench: Bench, pair: Sequence[Player], sample: Sample) -> int:
    player = bench.roster.yardstick
    everyone = [*player.members, *player.halfway]
    number = everyone.index(pair[0]) if pair[0] in everyone else -1
    return derive_seed(bench.brief.seed, "bans", sample.name, number)


def _block(bench: Bench, pair: Sequence[Player], sample: Sample, number: int) -> Watched:
    """Some games with no ban, which every ban shares."""

    def play(_: int) -> Watched:
        size = max(games_for(bench, sample, WORK_FOR_WATCHING)[0] // len(sample.seatings), 2)
        deals = np.arange(number * size, (number + 1) * size)
        return watch(bench, pair, _deals_seed(bench, pair, sample), deals, Intervention())

    return bench.arena.once(("watched", sample.name, number, *pair), play)


def _blocks(bench: Bench, pair: Sequence[Player], sample: Sample, games: int) -> list[Watched]:
    blocks = [_block(bench, pair, sample, 0)]
    while len(blocks) * len(blocks[0].rewards) < games:
        blocks.append(_block(bench, pair, sample, len(blocks)))
    return blocks


def _replayed_losses(
    bench: Bench, pair: Sequence[Player], sample: Sample, actions: Actions, games: int
) -> np.ndarray:
    """Only games in which it was taken can change, so only those are played again."""
    blocks = _blocks(bench, pair, sample, games)
    uses = np.concatenate([uses_of(each, actions) for each in blocks])
    rewards, taken = (
        np.concatenate([each.rewards for each in blocks]),
        np.flatnonzero(uses == TAKEN),
    )
    counted = taken[games] if len(taken) > games else len(uses)
    taken, losses = taken[:games], np.zeros(counted)
    banned = watch(bench, pair, _deals_seed(bench, pair, sample), taken, ban_of(bench, actions))
    losses[taken] = rewards[taken] - banned.rewards
    return np.asarray(losses[uses[:counted] >= OFFERED])


def _solved_cost(bench: Bench, actions: Actions) -> Figure:
    cost = solved_loss(bench, actions)
    # How often it comes up was sampled, unless it always does.
    share = came_up(bench, actions) or 1
    if share < 1:
        counted = Tally(RANDOM_GAMES, share, RANDOM_GAMES * share * (1 - share))
        sampled = counted.estimate((0, 1), bench.arena.family)
        cost /= Estimate(mean=share, low=max(sampled.low, share / 4), high=sampled.high)
    return Figure(**dict(cost))
