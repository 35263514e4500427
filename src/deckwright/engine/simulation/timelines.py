"""What happens in the course of whole games: who leads halfway, and who is knocked out when."""

from typing import NamedTuple

import numpy as np

from deckwright.compiler.intrinsics import call
from deckwright.compiler.jit import Kernel
from deckwright.engine import moves
from deckwright.engine.chance import begin_deal
from deckwright.engine.definition import NOBODY
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, Player, decide
from deckwright.engine.simulation.leads import sole_leader
from deckwright.engine.simulation.playouts import scratch_game
from deckwright.engine.simulation.threads import in_order

NEVER = -1
CHUNK = 256


class Timelines(NamedTuple):
    lengths: np.ndarray  # By game, in turns.
    knocked_out: np.ndarray  # By game and seat: the turn in which it went out, or NEVER.
    leaders_scores: np.ndarray  # By game: the score of the sole leader at that turn, or NEVER.


def play_timelines(
    game: Game, player: Player, games: int, seed: int, leaders_turn: int, threads: int
) -> Timelines:
    """The player has every seat. The leader is noted once `leaders_turn` turns are over."""
    lineup, hook = Lineup(game, [player]), game.definition.knocked_out
    out = game.callback(hook, returns=int).address if hook else 0
    linked, lead = lineup.linked_for_results(), game.lead_address
    found = Timelines(
        np.zeros(games, np.int64), np.full((games, game.seats), NEVER), np.full(games, float(NEVER))
    )

    def play(first: int) -> None:
        part = Timelines(*(each[first : first + CHUNK] for each in found))
        playing = linked, lineup.records, *scratch_game(game)
        _play(*playing, out, lead, leaders_turn, seed, first, part)

    list(in_order(play, range(0, games, CHUNK), threads))
    return found


@Kernel
def _play(
    games: np.ndarray,
    players: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    scratch: np.ndarray,
    out: int,
    lead: int,
    leaders_turn: int,
    seed: int,
    first_deal: int,
    found: Timelines,
) -> None:
    game, state, chance = games[0], states[0], chances[0]
    for index in range(len(found.lengths)):
        begin_deal(chance, seed, first_deal + index)
        moves.start(game, state, chance)
        leader, awaits_leader, decisions = NOBODY, lead != 0, 0
        while state.mover != NOBODY:
            if awaits_leader and state.turn > leaders_turn:
                leader, awaits_leader = sole_leader(game, state, lead)[0], False
            turn = state.turn
            moves.play(game, state, chance, decide(players[0], game, state, chance, scratch[0]))
            seats_out = call(out, (state, game.rules)) if out else 0
            for seat in range(game.seats):
                if seats_out >> seat & 1 and found.knocked_out[index, seat] == NEVER:
                    found.knocked_out[index, seat] = turn
            decisions += 1
            moves.check_length(decisions)
        found.lengths[index] = state.turn
        if leader != NOBODY:
            found.leaders_scores[index] = moves.score(game, state, leader)
