"""Games with a player in Python: all run to its next decision, and it answers them together."""

from typing import Any

import numpy as np

from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import seat_stream
from deckwright.engine.definition import NOBODY, OPTIONS, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.players.inputs import OBSERVATION, numbers_by_action
from deckwright.engine.players.player import Lineup, PythonPlayer, decide, sample
from deckwright.engine.records import record

NO_PLAYER = -1  # A seat that the caller plays.
MOVE = record(seat=np.int16, action=np.int16)
FIRST_ROOM = 64


def ask(game: Game, player: PythonPlayer, states: np.ndarray) -> np.ndarray:
    """The player's odds by state and action. It is shown only real choices."""
    observations = np.zeros((len(states), game.observation_size), np.float32)
    masks = np.zeros((len(states), len(game.action_names)), np.bool_)
    _show(game.linked, headers(states, STATE_HEADER), np.zeros(1, OPTIONS), observations, masks)
    odds = masks.astype(float)
    if (choices := masks.sum(1) > 1).any():
        seen: Any = observations[choices]
        if player.reads_numbers:
            seen = {OBSERVATION: seen, **numbers_by_action(game, states[choices])}
        odds[choices] = player.odds(seen, masks[choices])
    return odds


class MoveLog:
    """By game and decision: who moved, and the action. Its room grows as the games need."""

    def __init__(self, games: int) -> None:
        self.moves = np.zeros((games, FIRST_ROOM), MOVE)

    def grow(self) -> None:
        self.moves = np.concatenate([self.moves, np.zeros_like(self.moves)], axis=1)


def play_on(
    game: Game,
    lineup: Lineup,
    states: np.ndarray,
    chances: np.ndarray,
    seating: np.ndarray,
    log: MoveLog | None = None,
) -> np.ndarray:
    """Play until each game ends or waits for NO_PLAYER, and count its decisions.

    `seating` is the place in the lineup, by game and seat.
    """
    decisions, asked = np.zeros(len(states), np.int64), np.full(len(states), NO_PLAYER)
    odds, options = np.zeros((len(states), len(game.action_names))), np.zeros(1, OPTIONS)
    players = lineup.linked_game, lineup.records, lineup.is_python
    games = headers(states, STATE_HEADER), chances, seating
    while True:
        logged = log.moves if log else np.zeros((1, 0), MOVE)
        _play_until_asked(*players, *games, options, odds, asked, decisions, logged)
        if log and (decisions == logged.shape[1]).any():
            log.grow()
        elif (asked == NO_PLAYER).all():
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
    log: np.ndarray,
) -> None:
    """A game also pauses when its row of the log is full. A log with no room keeps nothing."""
    game, options, room = games[0], scratch[0], log.shape[1]
    for index in range(len(states)):
        state, chance = states[index], chances[index]
        answered, asked[index] = asked[index] != NO_PLAYER, NO_PLAYER
        while state.mover != NOBODY and seating[index, state.mover] != NO_PLAYER:
            if room and decisions[index] == room:
                break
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
            if room:
                move = log[index, decisions[index]]
                move.seat, move.action = state.mover, action
            moves.play(game, state, chance, action)
            decisions[index] += 1
            moves.check_length(decisions[index])
