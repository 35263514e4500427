"""Games in which one seat is watched, and may be banned from an option or made to take it.

Seats are watched in turn, by the number of the deal.
"""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.jit import Kernel
from deckwright.engine import moves
from deckwright.engine.chance import begin_deal, seat_stream
from deckwright.engine.definition import MOST_ACTIONS, NOBODY
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, sample, weigh
from deckwright.engine.records import Record
from deckwright.engine.simulation.playouts import scratch_game
from deckwright.engine.simulation.threads import in_order, stop_flag

NEVER_OFFERED, FORCED, OFFERED, TAKEN = range(4)  # What a seat has had of an option, in a game.
NO_ACTION = -1
CHUNK = 256


@dataclass(frozen=True)
class Intervention:
    """What is done to the watched seat, and to it alone."""

    # Flags by deal and action. One row stands for every deal.
    banned: np.ndarray | None = None
    # It takes one of these actions at its first chance from `first_turn` on, and is then free.
    obliged: Sequence[int] = ()
    first_turn: int = 0
    # The game with other prices. They hold for the obliged action if there is one, or else for
    # all of the seat's moves.
    priced: Game | None = None


NO_INTERVENTION = Intervention()


class Watched(NamedTuple):
    rewards: np.ndarray  # The watched seat's reward, by deal.
    displaced: np.ndarray  # By deal: what it would have taken when it was obliged, or NO_ACTION.
    uses: np.ndarray  # By deal and action.
    offers: np.ndarray  # By action: the decisions in which it was one of several options.
    takes: np.ndarray  # By action: those of them in which it was taken.


class _Orders(NamedTuple):
    bans: np.ndarray  # By deal and action.
    flags: np.ndarray  # By seat and action: the bans that the engine reads.
    obliged: np.ndarray
    first_turn: int


def play_watched(
    game: Game,
    lineup: Lineup,
    seed: int,
    deals: np.ndarray,
    threads: int,
    intervention: Intervention = NO_INTERVENTION,
) -> Watched:
    """The lineup's first player has the watched seat and its partners, and its last the rest."""
    size, stop = len(game.action_names), stop_flag()
    rewards, displaced = np.zeros(len(deals)), np.full(len(deals), NO_ACTION)
    uses, obliged = np.zeros((len(deals), size), np.int8), np.array(intervention.obliged, np.int64)
    banned = np.zeros((1, size)) if intervention.banned is None else intervention.banned
    banned, linked = np.broadcast_to(banned, uses.shape), lineup.linked_for_results()

    def play(first: int) -> np.ndarray:
        part, flags = slice(first, first + CHUNK), np.zeros((game.seats, MOST_ACTIONS), np.int8)
        usual, priced = (
            each.linked_to_bans(flags, linked) for each in (game, intervention.priced or game)
        )
        orders = _Orders(
            np.array(banned[part], np.int8, order="C"), flags, obliged, intervention.first_turn
        )
        watched = Watched(rewards[part], displaced[part], uses[part], *np.zeros((2, size)))
        playing = usual, priced, lineup.records, *scratch_game(game)
        _play_watched(*playing, seed, deals[part], orders, watched, stop)
        return np.array([watched.offers, watched.takes])

    counts = sum(in_order(play, range(0, len(deals), CHUNK), threads, stop), np.zeros((2, size)))
    return Watched(rewards, displaced, uses, *counts)


@inline
def _first_offered(options: Record, actions: np.ndarray) -> int:
    for index in range(len(actions)):
        if moves.is_offered(options, actions[index]):
            return int(actions[index])
    return NO_ACTION


@inline
def _note(legal: Record, action: int, watched: Watched, index: int) -> None:
    for place in range(legal.count):
        each = legal.actions[place]
        use = FORCED if legal.count == 1 else TAKEN if each == action else OFFERED
        watched.uses[index, each] = max(watched.uses[index, each], use)
        watched.offers[each] += use != FORCED
        watched.takes[each] += use == TAKEN


@Kernel
def _play_watched(
    usual: np.ndarray,
    priced: np.ndarray,
    players: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    scratch: np.ndarray,
    seed: int,
    deals: np.ndarray,
    orders: _Orders,
    watched: Watched,
    stop: np.ndarray,
) -> None:
    state, chance, options, legal = states[0], chances[0], scratch[0], scratch[1]
    own = usual[0] if len(orders.obliged) else priced[0]
    for index in range(len(deals)):
        seat, decisions = deals[index] % own.seats, 0
        for each in range(orders.bans.shape[1]):
            orders.flags[seat, each] = orders.bans[index, each]
        begin_deal(chance, seed, deals[index])
        moves.start(usual[0], state, chance)
        while state.mover != NOBODY and not stop[0]:
            is_watched = state.mover == seat
            game = own if is_watched else usual[0]
            is_own_team = state.mover % own.teams == seat % own.teams
            weigh(players[0 if is_own_team else len(players) - 1], game, state, chance, options)
            action = int(options.actions[sample(options, chance, seat_stream(state.mover))])
            if is_watched:
                moves.list_options(game, state, legal)
                _note(legal, action, watched, index)
                is_owing = len(orders.obliged) > 0 and watched.displaced[index] == NO_ACTION
                if is_owing and state.turn >= orders.first_turn:
                    moves.list_options(priced[0], state, legal)
                    owed = _first_offered(legal, orders.obliged)
                    if owed != NO_ACTION and legal.count > 1:
                        watched.displaced[index] = action
                        game, action = priced[0], owed
            moves.play(game, state, chance, action)
            decisions += 1
            moves.check_length(decisions)
        watched.rewards[index] = state.reward[seat]
        moves.clear(orders.flags[seat, : orders.bans.shape[1]])
