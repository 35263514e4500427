"""What it costs to be banned from an option, and what it gains to be made to use it.

A cost is counted over the games in which the option comes up, so a rare one is not dead for that.
"""

import functools
from collections.abc import Callable, Sequence
from dataclasses import replace

import numpy as np

from deckwright.agents.exact.solver import Solver
from deckwright.engine.chance import derive_seed
from deckwright.engine.interventions import (
    FORCED,
    NO_ACTION,
    OFFERED,
    TAKEN,
    Intervention,
    Watched,
    play_watched,
)
from deckwright.engine.player import Lineup, Player
from deckwright.evaluation.audit.arena import Question
from deckwright.evaluation.audit.contestants import Contestant, Sample
from deckwright.evaluation.audit.figures import Figure, greatest
from deckwright.evaluation.audit.measurements import NeverLegal, Options, OptionUse
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.players.finding import EXPLOITABILITY
from deckwright.evaluation.audit.subjects import Option
from deckwright.evaluation.statistics import Estimate, Tally

# As shares of the tournament's work: for the games that every ban shares, for the first replays of
# all the bans, and for the first games of one option that a player is made to use.
WORK_FOR_WATCHING, WORK_FOR_BANS, WORK_FOR_OBLIGING = 0.4, 0.3, 0.03
RANDOM_GAMES = 2_000
MOMENTS = 0, 1 / 3, 2 / 3  # Of a game's usual length.
FEWEST_DISPLACED = 0.1  # The share of games in which an option must give way, to be tried alone.
UNKNOWN_WIDTH = 0.3

Actions = tuple[int, ...]


def measure_options(bench: Bench) -> Options:
    options, margin = bench.subjects.options, bench.brief.margins.dead_option / 100
    offered = [each for each in options if came_up(bench, each.actions)]
    # Games go first to the options that could be flaws.
    for group in ([each for each in offered if each.should_be_useful], offered):
        costs = [functools.partial(ban_cost, bench, each.actions) for each in group]
        bench.arena.settle([Question(each, [margin]) for each in costs])
        _settle_suspects(bench, [each for each in group if _is_suspect(bench, each)], margin)
    reasons = {each: _why_not_tested(bench, each) for each in options if each not in offered}
    return Options(
        used=[_use(bench, each) for each in offered],
        never_legal=[_never_legal(bench, each) for each, reason in reasons.items() if not reason],
        not_tested={each.name: reason for each, reason in reasons.items() if reason},
        is_solved=bench.roster.solver is not None,
        is_duel=bench.roster.is_duel,
    )


def _settle_suspects(bench: Bench, suspects: Sequence[Option], margin: float) -> None:
    def open_measures(option: Option) -> list[Callable[[], Figure]]:
        measures = [
            functools.partial(_gain_if_obliged, bench, option.actions, each) for each in MOMENTS
        ]
        if _buys_a_playable_card(bench, option):
            measures.append(functools.partial(_gain_from_playing, bench, option))
        # One use that is likely keeps it alive, whatever the other measures show.
        if any(each().mean > margin and each().low > -margin for each in measures):
            return []
        return [each for each in measures if each().needs_games([margin])]

    while bench.arena.sharpen(each for option in suspects for each in open_measures(option)):
        pass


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
        games = max(sum(int((_uses(each, actions) >= OFFERED).sum()) for each in watched), 1)
        return Tally(games, share, games * share * (1 - share)).estimate((0, 1), bench.arena.family)

    def measure(sample: Sample) -> Estimate:
        size = functools.partial(_size, bench, sample, WORK_FOR_WATCHING)
        key = "chosen", actions, sample.name
        return bench.arena.trial(key, functools.partial(count, sample), size)

    return bench.matches.figure(measure, player).within(0, 1)


def came_up(bench: Bench, actions: Actions) -> float:
    """The share of games in which it is one of several options."""
    watched = _watched_at_first(bench)
    if _solves_again(bench):  # Under a ban, a solution may go where it did not.
        watched.append(_at_random(bench))
    return max(float((_uses(each, actions) >= OFFERED).mean()) for each in watched)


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
        size = functools.partial(_size, bench, sample, work)
        return bench.arena.trial(("ban", actions, sample.name), run, size)

    return bench.matches.figure(measure, player)


def _solves_again(bench: Bench) -> bool:
    return bench.roster.solver is not None and not bench.game.merging


def _size(bench: Bench, sample: Sample, share_of_work: float) -> tuple[int, float]:
    work = share_of_work * bench.brief.effort.work
    games, work_in_a_game = bench.matches.size(bench.game, [bench.roster.yardstick.first], work)
    return round(games * sample.share), work_in_a_game


def _play(
    bench: Bench, pair: Sequence[Player], seed: int, deals: np.ndarray, intervention: Intervention
) -> Watched:
    lineup = Lineup(bench.game, pair)
    return play_watched(bench.game, lineup, seed, deals, bench.brief.threads, intervention)


def _ban(bench: Bench, actions: Actions) -> Intervention:
    return Intervention(banned=np.isin(np.arange(len(bench.game.action_names)), actions)[None])


def _deals_seed(bench: Bench, pair: Sequence[Player], sample: Sample) -> int:
    player = bench.roster.yardstick
    everyone = [*player.members, *player.halfway]
    number = everyone.index(pair[0]) if pair[0] in everyone else -1
    return derive_seed(bench.brief.seed, "bans", sample.name, number)


def _block(bench: Bench, pair: Sequence[Player], sample: Sample, number: int) -> Watched:
    """Some games with no ban, which every ban shares."""

    def play(_: int) -> Watched:
        size = max(_size(bench, sample, WORK_FOR_WATCHING)[0] // len(sample.seatings), 2)
        deals = np.arange(number * size, (number + 1) * size)
        return _play(bench, pair, _deals_seed(bench, pair, sample), deals, Intervention())

    return bench.arena.once(("watched", sample.name, number, *pair), play)


def _blocks(bench: Bench, pair: Sequence[Player], sample: Sample, games: int) -> list[Watched]:
    blocks = [_block(bench, pair, sample, 0)]
    while len(blocks) * len(blocks[0].rewards) < games:
        blocks.append(_block(bench, pair, sample, len(blocks)))
    return blocks


def _watched_at_first(bench: Bench) -> list[Watched]:
    player = bench.roster.yardstick
    return [
        _block(bench, pair, sample, 0)
        for sample in bench.matches.samples(player)
        for pair in sample.against_the_next(player, player)
    ]


def _at_random(bench: Bench) -> Watched:
    random, deals = [bench.roster.random.first], np.arange(RANDOM_GAMES)
    return bench.arena.once(
        "at random", lambda seed: _play(bench, random, seed, deals, Intervention())
    )


def _uses(watched: Watched, actions: Actions) -> np.ndarray:
    return np.asarray(watched.uses[:, list(actions)].max(1))


def _replayed_losses(
    bench: Bench, pair: Sequence[Player], sample: Sample, actions: Actions, games: int
) -> np.ndarray:
    """Only games in which it was taken can change, so only those are played again."""
    blocks = _blocks(bench, pair, sample, games)
    uses = np.concatenate([_uses(each, actions) for each in blocks])
    rewards, taken = (
        np.concatenate([each.rewards for each in blocks]),
        np.flatnonzero(uses == TAKEN),
    )
    counted = taken[games] if len(taken) > games else len(uses)
    taken, losses = taken[:games], np.zeros(counted)
    banned = _play(bench, pair, _deals_seed(bench, pair, sample), taken, _ban(bench, actions))
    losses[taken] = rewards[taken] - banned.rewards
    return np.asarray(losses[uses[:counted] >= OFFERED])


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


def _solved_cost(bench: Bench, actions: Actions) -> Figure:
    cost = solved_loss(bench, actions)
    # How often it comes up was sampled, unless it always does.
    share = came_up(bench, actions) or 1
    if share < 1:
        counted = Tally(RANDOM_GAMES, share, RANDOM_GAMES * share * (1 - share))
        sampled = counted.estimate((0, 1), bench.arena.family)
        cost /= Estimate(mean=share, low=max(sampled.low, share / 4), high=sampled.high)
    return Figure(**dict(cost))


def _is_suspect(bench: Bench, option: Option) -> bool:
    """Whether a ban is so cheap that the agents' word is no longer enough."""
    cost = ban_cost(bench, option.actions)
    is_cheap = cost.high < bench.brief.margins.dead_option / 100
    return is_cheap and cost.is_sound and bench.roster.solver is None


def _gain_if_obliged(bench: Bench, actions: Actions, moment: float) -> Figure:
    """What a player gains by taking it at its first chance from this moment on, over never.

    Half of the games show what it best takes the place of, and the rest measure it there.
    """
    player, opponent = _obliged_player(bench), bench.roster.yardstick
    obliged = Intervention(obliged=actions, first_turn=round(moment * bench.median_length))

    def measure(sample: Sample) -> Estimate:
        [pair] = sample.against_the_next(player, opponent)

        def run(games: int, seed: int) -> Estimate:
            forced = _play(bench, pair, seed, np.arange(games), obliged)
            deals = np.flatnonzero(forced.displaced != NO_ACTION)
            gains = (
                forced.rewards[deals]
                - _play(bench, pair, seed, deals, _ban(bench, actions)).rewards
            )
            names = np.array(bench.game.option_names)[forced.displaced[deals]]
            return bench.in_points(_at_its_best(gains, names))

        size = functools.partial(_size, bench, sample, WORK_FOR_OBLIGING)
        return bench.arena.trial(("obliged", actions, moment, sample.name), run, size)

    return bench.matches.figure(measure, player)


def _at_its_best(gains: np.ndarray, displaced: np.ndarray) -> np.ndarray:
    half = len(gains) // 2
    names, counts = np.unique(displaced[:half], return_counts=True)
    common = names[counts >= FEWEST_DISPLACED * half]
    if len(common) < 2:
        return gains
    best = max(common, key=lambda name: gains[:half][displaced[:half] == name].mean())
    return np.asarray(gains[half:][displaced[half:] == best])


def _gain_from_playing(bench: Bench, option: Option) -> Figure:
    """What a player who was made to buy a card gains from being allowed to play it."""
    assert option.card is not None
    player, bought = _obliged_player(bench), Intervention(obliged=option.actions)
    idle = replace(_ban(bench, option.card.actions), obliged=option.actions)

    def measure(sample: Sample) -> Estimate:
        [pair] = sample.against_the_next(player, bench.roster.yardstick)

        def run(games: int, seed: int) -> Estimate:
            played, kept = (
                _play(bench, pair, seed, np.arange(games), each) for each in (bought, idle)
            )
            return bench.in_points((played.rewards - kept.rewards)[played.displaced != NO_ACTION])

        size = functools.partial(_size, bench, sample, WORK_FOR_OBLIGING)
        return bench.arena.trial(("played", option.actions, sample.name), run, size)

    return bench.matches.figure(measure, player)


def _buys_a_playable_card(bench: Bench, option: Option) -> bool:
    card = option.card
    return bool(card and card.is_bought and _uses(_at_random(bench), card.actions).max() >= OFFERED)


def _obliged_player(bench: Bench) -> Contestant:
    """An agent that neglects no option needed no more training."""
    return bench.roster.obliged or replace(bench.roster.yardstick, halfway=())


def _use(bench: Bench, option: Option) -> OptionUse:
    actions = option.actions
    use = OptionUse(option, chosen(bench, actions).mean, ban_cost(bench, actions))
    if not _is_suspect(bench, option):
        return use
    early, *later = (_gain_if_obliged(bench, actions, moment) for moment in MOMENTS)
    # A moment at which it is hardly ever offered says nothing about it.
    gains = [early, *(each for each in later if each.high - each.low < UNKNOWN_WIDTH)]
    playing = _gain_from_playing(bench, option) if _buys_a_playable_card(bench, option) else None
    return replace(use, gain_if_obliged=greatest(gains), gain_from_playing=playing)


def _why_not_tested(bench: Bench, option: Option) -> str:
    """For an option that good play never meets as a choice. It is empty if it is never legal."""
    watched = *_watched_at_first(bench), _at_random(bench)
    reached = max(_uses(each, option.actions).max() for each in watched)
    if reached == FORCED:
        return "It is only ever the one legal option."
    if reached > FORCED:
        return "It is offered only after poor play."
    if option.is_card and option.card is None:
        return "The card is never itself an option."
    return ""


def _never_legal(bench: Bench, option: Option) -> NeverLegal:
    games = sum(len(each.rewards) for each in (*_watched_at_first(bench), _at_random(bench)))
    share = Tally(games).estimate((0, 1), bench.arena.family)
    return NeverLegal(option, games, Figure(**dict(share), is_sound=bench.roster.is_sound))
