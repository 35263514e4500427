"""The games that the search plays: whole ones to compare lists, and branches to compare options."""

from collections.abc import Sequence
from typing import NamedTuple

import numpy as np

from deckwright.compiler.decorators import inline, noinline
from deckwright.compiler.intrinsics import array_at, call
from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import TABLE_STREAM, begin_deal, mix, roll, seat_stream
from deckwright.engine.definition import NOBODY, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.players.all_numbers import counter_address
from deckwright.engine.players.player import Lineup, Player, decide, weigh
from deckwright.engine.records import Record, record
from deckwright.engine.simulation.leads import lead_of
from deckwright.engine.simulation.playouts import scratch_game
from deckwright.engine.simulation.threads import in_order, stop_flag

PARTS = 8  # Work is split alike at any number of threads, so that a seed gives one result.
SAMPLED_IN_A_GAME = 4
_TICKETS = 1 << 20
_ORIGIN = record(deal=int, options=int)


class Payoff(NamedTuple):
    """What a game is worth to a seat: its reward and its final lead, each times its weight."""

    reward: float
    lead: float = 0.0


class Branches(NamedTuple):
    """Sampled choices, each with all of its options played out."""

    situations: np.ndarray  # By choice and named number.
    counts: np.ndarray  # Of each choice's options, which lie end to end in the rest.
    actions: np.ndarray
    numbers: np.ndarray  # By option and named number.
    payoffs: np.ndarray
    might_take: np.ndarray  # Whether the player itself might take the option.
    choices_in_a_game: float
    decisions: int  # That were played to find all this.


class _Table(NamedTuple):
    """The player is the first of `players`. The deal's number gives its team and its opponent."""

    games: np.ndarray
    players: np.ndarray
    state: np.ndarray
    chance: np.ndarray
    options: np.ndarray
    lead: int
    payoff: Payoff
    stop: np.ndarray


class Trials:
    def __init__(self, game: Game, threads: int) -> None:
        self._game, self._threads = game, threads

    def play(
        self,
        players: Sequence[Player],
        opponents: Sequence[Player],
        payoff: Payoff,
        seed: int,
        deals: range,
    ) -> tuple[np.ndarray, int]:
        """Each player's payoff on each deal, and the decisions that were played."""
        lineup, stop = Lineup(self._game, [*players, *opponents]), stop_flag()
        payoffs = np.zeros((len(players), len(deals)))
        rivals = range(len(players), len(lineup.players))
        linked = [lineup.linked_for_results([player, *rivals]) for player in range(len(players))]
        parts = -(-PARTS // len(players))
        ends = np.linspace(0, len(deals), parts + 1).astype(int).tolist()

        def play_part(index: int) -> int:
            player, part = divmod(index, parts)
            table = self._table(lineup, linked[player], [player, *rivals], payoff, stop)
            results = payoffs[player, ends[part] : ends[part + 1]]
            return int(_play_deals(table, seed, deals.start + ends[part], results))

        return payoffs, sum(in_order(play_part, range(len(players) * parts), self._threads, stop))

    def branch(
        self,
        player: Player,
        opponents: Sequence[Player],
        payoff: Payoff,
        seed: int,
        *,
        choices: int,
        repeats: int,
        choices_in_a_game: float,
    ) -> Branches:
        """Sample up to this many of the player's choices, and play each option `repeats` times.

        `choices_in_a_game` is a guess. About every other game the player makes one move at random,
        so that the sample has positions that a slightly different strategy would reach.
        """
        game, lineup, stop = self._game, Lineup(self._game, [player, *opponents]), stop_flag()
        linked = lineup.linked_for_results()
        counter, usual = counter_address(game), max(choices_in_a_game, 1.0)
        rates = min(SAMPLED_IN_A_GAME / usual, 1.0), min(0.5 / usual, 0.2)

        def branch_part(part: int) -> Branches:
            table = self._table(
                lineup, lineup.linked_game, range(len(lineup.players)), payoff, stop
            )
            room, deals = -(-choices // PARTS), mix(seed, part)
            states, origins = np.zeros(room, game.state_type), np.zeros(room, _ORIGIN)
            positions = headers(states, STATE_HEADER)
            found, per_game, decisions = _sample(table, deals, *rates, positions, origins)
            counts = origins["options"][:found].copy()
            situations = np.zeros((found, len(game.numbers.of_situation)), np.float32)
            numbers = np.zeros((counts.sum(), len(game.numbers.of_option)), np.float32)
            actions, payoffs = np.zeros(len(numbers), np.int64), np.zeros(len(numbers))
            might_take = np.zeros(len(numbers), np.bool_)
            results = situations, numbers, actions, payoffs, might_take
            # The positions have their knowledge, but few players need it kept from there on.
            table = table._replace(games=linked)
            decisions += _branch(
                table, counter, deals, repeats, positions[:found], origins, *results
            )
            return Branches(
                situations, counts, actions, numbers, payoffs, might_take, per_game, decisions
            )

        *arrays, per_game, decisions = zip(
            *in_order(branch_part, range(PARTS), self._threads, stop), strict=True
        )
        return Branches._make(
            [*map(np.concatenate, arrays), float(np.mean(per_game)), sum(decisions)]
        )

    def _table(
        self,
        lineup: Lineup,
        linked: np.ndarray,
        seated: Sequence[int],
        payoff: Payoff,
        stop: np.ndarray,
    ) -> _Table:
        return _Table(
            linked,
            lineup.records[list(seated)],
            *scratch_game(self._game),
            self._game.lead_address if payoff.lead else 0,
            Payoff(float(payoff.reward), float(payoff.lead)),
            stop,
        )


@inline
def _team(table: _Table, deal: int) -> int:
    return int(deal % table.games[0].teams)


@inline
def _opponent(table: _Table, deal: int) -> int:
    return 1 + int(deal // table.games[0].teams) % max(len(table.players) - 1, 1)


@noinline
def _finish(table: _Table, deal: int) -> tuple[float, int]:
    """Play the game to its end, and give the player's payoff and the decisions."""
    game, state, chance, options = table.games[0], table.state[0], table.chance[0], table.options[0]
    team, opponent, decisions = _team(table, deal), _opponent(table, deal), 0
    while state.mover != NOBODY and not table.stop[0]:
        mover = table.players[0 if state.mover % game.teams == team else opponent]
        moves.play(game, state, chance, decide(mover, game, state, chance, options))
        decisions += 1
        moves.check_length(decisions)
    lead = lead_of(game, state, table.lead, team)
    return table.payoff.reward * state.reward[team] + table.payoff.lead * lead, decisions


@Kernel
def _play_deals(table: _Table, seed: int, first: int, payoffs: np.ndarray) -> int:
    played = 0
    for index in range(len(payoffs)):
        begin_deal(table.chance[0], seed, first + index)
        moves.start(table.games[0], table.state[0], table.chance[0])
        payoffs[index], decisions = _finish(table, first + index)
        played += decisions + 1
    return played


@inline
def _happens(chance: Record, rate: float) -> bool:
    return roll(chance, TABLE_STREAM, _TICKETS) < rate * _TICKETS


@Kernel
def _sample(
    table: _Table,
    seed: int,
    sampling: float,
    straying: float,
    states: np.ndarray,
    origins: np.ndarray,
) -> tuple[int, float, int]:
    """It gives the choices that it found, the player's choices in a game, and the decisions."""
    game, state, chance, options = table.games[0], table.state[0], table.chance[0], table.options[0]
    found = choices = played = deal = 0
    while found < len(states) and deal < 4 * len(states) + 100:  # A game may offer no choices.
        begin_deal(chance, seed, deal)
        moves.start(game, state, chance)
        decisions = 0
        while state.mover != NOBODY and not table.stop[0]:
            mover, strays = table.players[_opponent(table, deal) % len(table.players)], False
            if state.mover % game.teams == _team(table, deal):
                mover = table.players[0]
                moves.list_options(game, state, options)
                if options.count > 1:
                    choices, strays = choices + 1, _happens(chance, straying)
                    if found < len(states) and _happens(chance, sampling):
                        moves.copy_state(game, state, states[found])
                        origins[found].deal, origins[found].options = deal, options.count
                        found += 1
            if strays:
                action = options.actions[roll(chance, seat_stream(state.mover), options.count)]
            else:
                action = decide(mover, game, state, chance, options)
            moves.play(game, state, chance, action)
            decisions += 1
            moves.check_length(decisions)
        played, deal = played + decisions + 1, deal + 1
    return found, choices / max(deal, 1), played


@Kernel
def _branch(
    table: _Table,
    counter: int,
    seed: int,
    repeats: int,
    states: np.ndarray,
    origins: np.ndarray,
    situations: np.ndarray,
    numbers: np.ndarray,
    actions: np.ndarray,
    payoffs: np.ndarray,
    might_take: np.ndarray,
) -> int:
    """A choice's options meet the same chance, so that their differences are sharp."""
    game, state, chance, legal = table.games[0], table.state[0], table.chance[0], table.options[1]
    first = played = 0
    for index in range(len(states)):
        moves.list_options(game, states[index], legal)
        rows = numbers[first : first + legal.count]
        flat_numbers = array_at(rows.ctypes.data, rows.size, np.float32)
        call(counter, (states[index], game.rules, legal, situations[index], flat_numbers))
        weigh(table.players[0], game, states[index], chance, table.options[0])
        for place in range(legal.count):
            actions[first + place] = legal.actions[place]
            might_take[first + place] = moves.is_offered(table.options[0], legal.actions[place])
        for place in range(legal.count):
            for repeat in range(repeats):
                begin_deal(chance, mix(seed, index), repeat)
                moves.copy_state(game, states[index], state)
                state.tracks_knowledge_ &= game.tracks_knowledge
                moves.play(game, state, chance, legal.actions[place])
                payoff, decisions = _finish(table, origins[index].deal)
                payoffs[first + place] += payoff / repeats
                played += decisions + 1
        first += legal.count
    return played
