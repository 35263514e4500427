"""Whole games between players, many at a time, on every core."""

from collections.abc import Callable, Generator
from typing import TypeVar

import numpy as np

from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import CHANCE, begin_deal
from deckwright.engine.contract import NOBODY, OPTIONS, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.outside import play_on
from deckwright.engine.player import Lineup, decide
from deckwright.engine.records import record
from deckwright.engine.threads import in_order, stop_flag

RESULT = record(reward=float, turns=int, decisions=int, stalemate=bool)  # Seat 0's reward.

LARGEST_CHUNK = 16_384
LARGEST_OUTSIDE_CHUNK = 2_048

Summary = TypeVar("Summary")


def scratch_game(game: Game) -> tuple[np.ndarray, np.ndarray, np.ndarray]:
    """Room for a loop to play in: a state, its chance, and two lists of options."""
    states = headers(np.zeros(1, game.state_type), STATE_HEADER)
    return states, np.zeros(1, CHANCE), np.zeros(2, OPTIONS)


def play_deals(
    game: Game,
    lineup: Lineup,
    *,
    seed: int,
    deals: int,
    swap_seats: bool,
    threads: int,
    summarise: Callable[[np.ndarray], Summary],
) -> Generator[Summary, None, None]:
    """Play the seed's first deals, and yield a summary of each chunk of them, in order.

    A chunk's results have a row for each deal, with a second column if it is replayed with the
    seats swapped. Chunks do not depend on the threads, and only a few are in memory at a time.
    """
    if lineup.outside.any():  # In the caller's thread, because a model may not bear sharing.
        starts = range(0, deals, LARGEST_OUTSIDE_CHUNK)
        spans = (range(first, min(first + starts.step, deals)) for first in starts)
        return (summarise(_play_together(game, lineup, seed, span, swap_seats)) for span in spans)
    chunk = min(max(deals // 16, 16), LARGEST_CHUNK)
    linked, stop = lineup.linked_for_results(), stop_flag()

    def play(first: int, count: int) -> np.ndarray:
        results = np.zeros((count, 1 + swap_seats), RESULT)
        _play(linked, lineup.records, *scratch_game(game), seed, first, results, stop)
        return results

    def play_chunk(first: int) -> Summary:
        return summarise(play(first, min(chunk, deals - first)))

    play(0, 0)  # Compile now, so that the caller can time play alone.
    return in_order(play_chunk, range(0, deals, chunk), threads, stop)


def _play_together(
    game: Game, lineup: Lineup, seed: int, deals: range, swap_seats: bool
) -> np.ndarray:
    numbers = np.repeat(deals, 1 + swap_seats)
    states, chances = np.zeros(len(numbers), game.state_type), np.zeros(len(numbers), CHANCE)
    _deal(lineup.linked_game, headers(states, STATE_HEADER), chances, seed, numbers)
    seating = np.tile([[0, 1], [1, 0]][: 1 + swap_seats], (len(deals), 1))
    results = np.zeros(len(numbers), RESULT)
    results["decisions"] = play_on(game, lineup, states, chances, seating)
    results["reward"], results["turns"] = states["reward"][:, 0], states["turn"]
    results["stalemate"] = states["stalemate"]
    return results.reshape(len(deals), -1)


@Kernel
def _deal(
    games: np.ndarray, states: np.ndarray, chances: np.ndarray, seed: int, numbers: np.ndarray
) -> None:
    for index in range(len(states)):
        begin_deal(chances[index], seed, numbers[index])
        moves.start(games[0], states[index], chances[index])


@Kernel
def _play(
    games: np.ndarray,
    players: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    scratch: np.ndarray,
    seed: int,
    first_deal: int,
    results: np.ndarray,
    stop: np.ndarray,
) -> None:
    game, state, chance, options = games[0], states[0], chances[0], scratch[0]
    for deal in range(results.shape[0]):
        for swapped in range(results.shape[1]):
            begin_deal(chance, seed, first_deal + deal)
            moves.start(game, state, chance)
            decisions = 0
            while state.mover != NOBODY:
                if stop[0]:
                    return
                action = decide(players[state.mover ^ swapped], game, state, chance, options)
                moves.play(game, state, chance, action)
                decisions += 1
                moves.check_length(decisions)
            result = results[deal, swapped]
            result.reward, result.stalemate = state.reward[0], state.stalemate
            result.turns, result.decisions = state.turn, decisions
