"""Questions about many states at once: their named numbers, and what a player would do in them."""

from typing import NamedTuple

import numpy as np

from deckwright.compiler.intrinsics import call
from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import CHANCE, begin_deal
from deckwright.engine.definition import NOBODY, OPTIONS, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, PythonPlayer, weigh
from deckwright.engine.players.python_players import ask
from deckwright.engine.simulation.leads import lead_of


class Counted(NamedTuple):
    """Each state's options fill its first places, in order."""

    situations: np.ndarray  # By state and number.
    options: np.ndarray  # By state, place and number.
    actions: np.ndarray  # By state and place; -1 where empty.


def count_numbers(game: Game, states: np.ndarray) -> Counted:
    numbers, places = game.numbers, (len(states), game.most_options)
    counted = Counted(
        np.zeros((len(states), len(numbers.of_situation)), np.float32),
        np.zeros((*places, len(numbers.of_option)), np.float32),
        np.full(places, -1),
    )
    _count(game.linked, headers(states, STATE_HEADER), np.zeros(1, OPTIONS), *counted)
    return counted


def leads(game: Game, states: np.ndarray) -> np.ndarray:
    """How far seat 0 is ahead in each state, or 0 if the game does not say."""
    sizes = np.zeros(len(states))
    if game.lead_address:
        _measure_leads(game.linked, headers(states, STATE_HEADER), game.lead_address, sizes)
    return sizes


def count_offers(game: Game, states: np.ndarray) -> np.ndarray:
    """By action, the number of these states in which it is legal. A state may have no option."""
    counts = np.zeros(len(game.action_names), np.int64)
    _count_offers(game.linked, headers(states, STATE_HEADER), np.zeros(1, OPTIONS), counts)
    return counts


def player_odds(game: Game, lineup: Lineup, states: np.ndarray, seed: int = 0) -> np.ndarray:
    """The chance that the lineup's first player takes each option, by state and place."""
    if isinstance(player := lineup.players[0], PythonPlayer):
        actions = count_numbers(game, states).actions
        return np.asarray(
            np.take_along_axis(ask(game, player, states), actions, 1) * (actions >= 0)
        )
    odds = np.zeros((len(states), game.most_options))
    scratch = np.zeros(1, CHANCE), np.zeros(2, OPTIONS)
    _weigh(lineup.linked_game, lineup.records, headers(states, STATE_HEADER), *scratch, seed, odds)
    return odds


@Kernel
def _count(
    games: np.ndarray,
    states: np.ndarray,
    scratch: np.ndarray,
    situations: np.ndarray,
    numbers: np.ndarray,
    actions: np.ndarray,
) -> None:
    game, options = games[0], scratch[0]
    for index in range(len(states)):
        state = states[index]
        moves.list_options(game, state, options)
        moves.check_room(options, actions.shape[1])
        if options.count > 0:
            moves.count_situation(game, state, situations[index])
        for place in range(options.count):
            actions[index, place] = options.actions[place]
            moves.count_option(game, state, options.actions[place], numbers[index, place])


@Kernel
def _count_offers(
    games: np.ndarray, states: np.ndarray, scratch: np.ndarray, counts: np.ndarray
) -> None:
    options = scratch[0]
    for index in range(len(states)):
        if states[index].mover != NOBODY:
            options.count = 0
            call(games[0].legal, (states[index], games[0].rules, options))
            for place in range(options.count):
                counts[options.actions[place]] += 1


@Kernel
def _measure_leads(games: np.ndarray, states: np.ndarray, lead: int, sizes: np.ndarray) -> None:
    for index in range(len(states)):
        sizes[index] = lead_of(games[0], states[index], lead, 0)


@Kernel
def _weigh(
    games: np.ndarray,
    players: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    scratch: np.ndarray,
    seed: int,
    odds: np.ndarray,
) -> None:
    game, legal, taken = games[0], scratch[0], scratch[1]
    for index in range(len(states)):
        begin_deal(chances[0], seed, index)
        moves.list_options(game, states[index], legal)
        moves.check_room(legal, odds.shape[1])
        weigh(players[0], game, states[index], chances[0], taken)
        for place in range(legal.count):
            for at in range(taken.count):
                if taken.actions[at] == legal.actions[place]:
                    odds[index, place] = taken.odds[at] if taken.weighted else 1 / taken.count
