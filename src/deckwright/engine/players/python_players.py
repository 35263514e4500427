"""Games with a player in Python: all run to its next decision, and it answers them together."""

import numpy as np

from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import seat_stream
from deckwright.engine.definition import NOBODY, OPTIONS, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, PythonPlayer, decide, sample

NO_PLAYER = -1  # A seat that the caller plays.


def ask(game: Game, player: PythonPlayer, states: np.ndarray) -> np.ndarray:
    """The player's odds by state and action. It is shown only real choices."""
    observations = np.zeros((len(states), game.observation_size), np.float32)
    masks = np.zeros((len(states), len(game.action_names)), np.bool_)
    _show(game.linked, headers(states, STATE_HEADER), np.zeros(1, OPTIONS), observations, masks)
    odds = masks.astype(float)
    if (choices := masks.sum(1) > 1).any():
        odds[choices] = player.odds(observations[choices], masks[choices])
    return odds


def play_on(
    game: Game, lineup: Lineup, states: np.ndarray, chances: np.ndarray, seating: np.ndarray
) -> np.ndarray:
    """Play until each game ends or waits for NO_PLAYER, and count its decisions.

    `seating` is the place in the lineup, by game and seat.
    """
    decisions, asked = np.zeros(len(states), np.int64), np.full(len(states), NO_PLAYER)
    odds = np.zeros((len(states), len(game.action_names)))
    players = lineup.linked_game, lineup.records, lineup.is_python
    games = headers(states, STATE_HEADER), chances, seating
    while True:
        _play_until_asked(*players, *games, np.zeros(1, OPTIONS), odds, asked, decisions)
        if (asked == NO_PLAYER).all():
            return decisions
        for place, player in enumerate(lineup.players):
            if isinstance(player, PythonPlayer):
                odds[asked == place] = ask(game, player, states[asked == place])


@Kernel
def _show(
    games: np.ndarray,
    states: np.ndarray,
    scratch: np.ndarray,
    observations: np.ndarray,
    masks: np.ndarray,
) -> None:
    game, options = games[0], scratch[0]
    for index in range(len(states)):
        moves.observe(game, states[index], max(states[index].mover, 0), observations[index])
        moves.list_options(game, states[index], options)
        for place in range(options.count):
            masks[index, options.actions[place]] = True


@Kernel
def _play_until_asked(
    games: np.ndarray,
    players: np.ndarray,
    is_python: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    seating: np.ndarray,
    scratch: np.ndarray,
    odds: np.ndarray,
    asked: np.ndarray,
    decisions: np.ndarray,
) -> None:
    game, options = games[0], scratch[0]
    for index in range(len(states)):
        state, chance = states[index], chances[index]
        answered, asked[index] = asked[index] != NO_PLAYER, NO_PLAYER
        while state.mover != NOBODY and seating[index, state.mover] != NO_PLAYER:
            player = seating[index, state.mover]
            if answered:
                moves.list_options(game, state, options)
                options.weighted, answered = True, False
                for place in range(options.count):
                    options.odds[place] = odds[index, options.actions[place]]
                action = options.actions[sample(options, chance, seat_stream(state.mover))]
            elif is_python[player]:
                asked[index] = player
                break
            else:
                action = decide(players[player], game, state, chance, options)
            moves.play(game, state, chance, action)
            decisions[index] += 1
            moves.check_length(decisions[index])
