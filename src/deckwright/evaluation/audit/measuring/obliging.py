"""What players gain when they are made to use an option that they would leave alone."""

import functools
from dataclasses import replace

import numpy as np

from deckwright.engine.simulation.interventions import (
    NO_ACTION,
    OFFERED,
    Intervention,
)
from deckwright.evaluation.audit.contestants import Contestant, Sample
from deckwright.evaluation.audit.figures import Figure
from deckwright.evaluation.audit.measuring.bans import (
    Actions,
    ban_of,
    games_for,
    random_games,
    uses_of,
    watch,
)
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.subjects import Option
from deckwright.evaluation.matches.statistics import Estimate

WORK_FOR_OBLIGING = 0.03  # Of the tournament's, for the first games of one option at one moment.
MOMENTS = 0, 1 / 3, 2 / 3  # Of a game's usual length.
FEWEST_DISPLACED = 0.1  # The share of games in which an option must give way, to be tried alone.


def gain_if_obliged(bench: Bench, actions: Actions, moment: float) -> Figure:
    """What a player gains by taking it at its first chance from this moment on, over never.

    Half of the games show what it best takes the place of, and the rest measure it there.
    """
    player, opponent = _obliged_player(bench), bench.roster.yardstick
    obliged = Intervention(obliged=actions, first_turn=round(moment * bench.median_length))

    def measure(sample: Sample) -> Estimate:
        [pair] = sample.against_the_next(player, opponent)

        def run(games: int, seed: int) -> Estimate:
            forced = watch(bench, pair, seed, np.arange(games), obliged)
            deals = np.flatnonzero(forced.displaced != NO_ACTION)
            gains = (
                forced.rewards[deals]
                - watch(bench, pair, seed, deals, ban_of(bench, actions)).rewards
            )
            names = np.array(bench.game.option_names)[forced.displaced[deals]]
            return bench.in_points(_at_its_best(gains, names))

        size = functools.partial(games_for, bench, sample, WORK_FOR_OBLIGING)
        return bench.arena.trial(("obliged", actions, moment, sample.name), run, size)

    return bench.matches.figure(measure, player)


def gain_from_playing(bench: Bench, option: Option) -> Figure:
    """What a player who was made to buy a card gains from being allowed to play it."""
    assert option.card is not None
    player, bought = _obliged_player(bench), Intervention(obliged=option.actions)
    idle = replace(ban_of(bench, option.card.actions), obliged=option.actions)

    def measure(sample: Sample) -> Estimate:
        [pair] = sample.against_the_next(player, bench.roster.yardstick)

        def run(games: int, seed: int) -> Estimate:
            played, kept = (
                watch(bench, pair, seed, np.arange(games), each) for each in (bought, idle)
            )
            return bench.in_points((played.rewards - kept.rewards)[played.displaced != NO_ACTION])

        size = functools.partial(games_for, bench, sample, WORK_FOR_OBLIGING)
        return bench.arena.trial(("played", option.actions, sample.name), run, size)

    return bench.matches.figure(measure, player)


def buys_a_playable_card(bench: Bench, option: Option) -> bool:
    card = option.card
    return bool(
        card and card.is_bought and uses_of(random_games(bench), card.actions).max() >= OFFERED
    )


def _at_its_best(gains: np.ndarray, displaced: np.ndarray) -> np.ndarray:
    half = len(gains) // 2
    names, counts = np.unique(displaced[:half], return_counts=True)
    common = names[counts >= FEWEST_DISPLACED * half]
    if len(common) < 2:
        return gains
    best = max(common, key=lambda name: gains[:half][displaced[:half] == name].mean())
    return np.asarray(gains[half:][displaced[half:] == best])


def _obliged_player(bench: Bench) -> Contestant:
    """An agent that neglects no option needed no more training."""
    return bench.roster.obliged or replace(bench.roster.yardstick, halfway=())
