"""Games changed at one point, each to be played beside its unchanged twin."""

from typing import NamedTuple

import numpy as np

from deckwright.compiler.intrinsics import call
from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import CHANCE, TABLE_STREAM, begin_deal, roll
from deckwright.engine.definition import NOBODY, OPTIONS, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, decide
from deckwright.engine.players.python_players import play_on
from deckwright.engine.simulation.leads import sole_leader
from deckwright.engine.simulation.threads import in_order

CHUNK = 256


class Counterfactuals(NamedTuple):
    states: np.ndarray  # Each game as it was, and then changed.
    chances: np.ndarray
    seats: np.ndarray  # By pair: the seat that the change concerns, in each of its games.
    sizes: np.ndarray  # And how large it is.

    def rewards(self, game: Game, lineup: Lineup, threads: int) -> np.ndarray:
        """Play them out. Those seats' rewards, by pair, unchanged and then changed."""

        def play(first: int) -> None:
            states = self.states[first : first + CHUNK]
            chances = self.chances[first : first + CHUNK]
            play_on(game, lineup, states, chances, np.zeros((len(states), game.seats), np.int64))

        list(in_order(play, range(0, len(self.states), CHUNK), threads))
        paid = self.states["reward"][np.arange(len(self.states)), self.seats.ravel()]
        return np.asarray(paid.reshape(-1, 2))

    def scores(self, game: Game, lineup: Lineup, threads: int) -> np.ndarray:
        """The same for their shares of the win."""
        scores = self.rewards(game, lineup, threads)
        _score(game.linked, headers(self.states, STATE_HEADER), self.seats.ravel(), scores.ravel())
        return scores

    def only(self, kept: np.ndarray) -> "Counterfactuals":
        both = np.repeat(kept, 2)
        return Counterfactuals(
            self.states[both], self.chances[both], self.seats[kept], self.sizes[kept]
        )


@Kernel
def _score(games: np.ndarray, states: np.ndarray, seats: np.ndarray, scores: np.ndarray) -> None:
    for index in range(len(states)):
        scores[index] = moves.score(games[0], states[index], seats[index])


def _blank(game: Game, pairs: int) -> tuple[Counterfactuals, tuple[np.ndarray, ...]]:
    states, chances = np.zeros(2 * pairs, game.state_type), np.zeros(2 * pairs, CHANCE)
    twins = Counterfactuals(
        states, chances, np.zeros((pairs, 2), np.int64), np.zeros(pairs, np.int64)
    )
    return twins, (headers(states, STATE_HEADER), *twins[1:])


def swapped_openings(
    game: Game, lineup: Lineup, card: int, peers: list[int], pairs: int, seed: int
) -> Counterfactuals:
    """Openings in which one seat holds the card in place of one of its peers."""
    assert game.definition.costs and game.definition.costs.exchange
    exchange = game.callback(game.definition.costs.exchange, int, int, int, returns=int).address
    twins, arrays = _blank(game, pairs)
    _swap_openings(lineup.linked_game, *arrays, exchange, card, np.array(peers), seed)
    return twins.only(twins.sizes > 0)


@Kernel
def _swap_openings(
    games: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    seats: np.ndarray,
    sizes: np.ndarray,
    exchange: int,
    card: int,
    peers: np.ndarray,
    seed: int,
) -> None:
    game, pair = games[0], 0
    for deal in range(20 * len(seats)):
        state, twin, chance = states[2 * pair], states[2 * pair + 1], chances[2 * pair]
        begin_deal(chance, seed, deal)
        moves.start(game, state, chance)
        moves.copy_state(game, state, twin)
        out, seat = peers[roll(chance, TABLE_STREAM, len(peers))], deal % game.seats
        if state.mover == NOBODY or not call(exchange, (twin, game.rules, seat, out, card)):
            continue
        if game.remember:  # As if it had been dealt so.
            moves.clear(twin.recall)
            call(game.remember, (game, twin, NOBODY, 0))
        chances[2 * pair + 1], sizes[pair] = chance, 1
        seats[pair, 0] = seats[pair, 1] = seat
        pair += 1
        if pair == len(seats):
            return


def reversed_leads(
    game: Game, lineup: Lineup, latest_turn: int, pairs: int, seed: int
) -> Counterfactuals:
    """Games at their first lead, if it comes by this turn, and with that lead given to another."""
    lead = game.definition.lead
    assert lead is not None
    if game.scoring.is_two_sided:
        reverse = game.callback(lead.reverse).address
    else:
        reverse = game.callback(lead.exchange, int, int).address
    twins, arrays = _blank(game, pairs)
    _reverse_leads(
        lineup.linked_game,
        lineup.records,
        *arrays,
        np.zeros(1, OPTIONS),
        game.lead_address,
        reverse,
        latest_turn,
        seed,
    )
    return twins.only(twins.sizes > 0)


@Kernel
def _reverse_leads(
    games: np.ndarray,
    players: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    seats: np.ndarray,
    sizes: np.ndarray,
    scratch: np.ndarray,
    lead: int,
    reverse: int,
    latest_turn: int,
    seed: int,
) -> None:
    game = games[0]
    for pair in range(len(seats)):
        state, twin, chance = states[2 * pair], states[2 * pair + 1], chances[2 * pair]
        begin_deal(chance, seed, pair)
        moves.start(game, state, chance)
        leader, size = NOBODY, 0
        while state.mover != NOBODY and state.turn <= latest_turn and leader == NOBODY:
            moves.play(game, state, chance, decide(players[0], game, state, chance, scratch[0]))
            leader, size = sole_leader(game, state, lead)
        if leader == NOBODY or state.mover == NOBODY or state.turn > latest_turn:
            continue
        heir = (leader + 1 + pair % (game.teams - 1)) % game.teams
        moves.copy_state(game, state, twin)
        if game.teams == 2:
            call(reverse, (twin, game.rules))
        else:
            call(reverse, (twin, game.rules, leader, heir))
        chances[2 * pair + 1], sizes[pair] = chance, size
        seats[pair, 0], seats[pair, 1] = leader, heir
