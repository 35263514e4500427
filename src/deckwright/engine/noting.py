"""Games in which one seat's options are noted: those that it had, and those that it took."""

from typing import NamedTuple

import numpy as np

from deckwright.engine import moves
from deckwright.engine.chance import SEAT_STREAM, begin_deal
from deckwright.engine.contract import NOBODY
from deckwright.engine.game import Game
from deckwright.engine.jit import Kernel
from deckwright.engine.player import Lineup, sample, weigh
from deckwright.engine.playouts import scratch_game
from deckwright.engine.threads import in_order, stop_flag

NEVER_OFFERED, FORCED, OFFERED, TAKEN = range(4)  # What a seat has had of an option, in a game.
CHUNK = 256


class Noted(NamedTuple):
    rewards: np.ndarray  # The watched seat's, by deal. Seats are watched in turn.
    uses: np.ndarray  # By deal and action.
    offers: np.ndarray  # By action: decisions in which it was one of several options,
    takes: np.ndarray  # and was taken.


def play_noting(game: Game, lineup: Lineup, seed: int, deals: np.ndarray, threads: int) -> Noted:
    """The lineup's first player has the watched seat, and its last sits opposite."""
    size, stop = len(game.action_names), stop_flag()
    rewards, uses = np.zeros(len(deals)), np.zeros((len(deals), size), np.int8)

    def play(first: int) -> np.ndarray:
        part, counts = slice(first, first + CHUNK), np.zeros((2, size), np.int64)
        playing = lineup.linked_game, lineup.records, *scratch_game(game)
        _play_noting(*playing, seed, deals[part], rewards[part], uses[part], counts, stop)
        return counts

    counts = sum(in_order(play, range(0, len(deals), CHUNK), threads, stop), np.zeros((2, size)))
    return Noted(rewards, uses, *counts)


@Kernel
def _play_noting(
    games: np.ndarray,
    players: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    scratch: np.ndarray,
    seed: int,
    deals: np.ndarray,
    rewards: np.ndarray,
    uses: np.ndarray,
    counts: np.ndarray,
    stop: np.ndarray,
) -> None:
    game, state, chance, options, legal = games[0], states[0], chances[0], scratch[0], scratch[1]
    for index in range(len(deals)):
        watched, decisions = deals[index] % game.seats, 0
        begin_deal(chance, seed, deals[index])
        moves.start(game, state, chance)
        while state.mover != NOBODY and not stop[0]:
            player = players[0 if state.mover == watched else len(players) - 1]
            weigh(player, game, state, chance, options)
            action = options.actions[sample(options, chance, SEAT_STREAM + state.mover)]
            if state.mover == watched:
                moves.list_options(game, state, legal)
                for place in range(legal.count):
                    each = legal.actions[place]
                    use = FORCED if legal.count == 1 else TAKEN if each == action else OFFERED
                    uses[index, each] = max(uses[index, each], use)
                    counts[0, each] += use != FORCED
                    counts[1, each] += use == TAKEN
            moves.play(game, state, chance, action)
            decisions += 1
            moves.check_length(decisions)
        rewards[index] = state.reward[watched]
