"""Whole games between players, many at a time, on every core."""

from collections.abc import Callable, Generator
from typing import NamedTuple, TypeVar

import numpy as np

from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import CHANCE, begin_deal
from deckwright.engine.definition import NOBODY, OPTIONS, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, decide
from deckwright.engine.players.python_players import MoveLog, play_on
from deckwright.engine.records import record
from deckwright.engine.simulation.threads import in_order, stop_flag

COURSE = record(turns=np.int32, decisions=np.int32, stalemate=bool)

LARGEST_CHUNK = 8_192  # With more, each chunk's arrays would need fresh pages of memory.
LARGEST_PYTHON_CHUNK = 2_048
LARGEST_RECORDED_CHUNK = 128

Summary = TypeVar("Summary")
# It is given some deals' numbers, their games, and each game's moves.
Recorder = Callable[[range, "Played", np.ndarray], None]


class Played(NamedTuple):
    """Some deals, each played once in each seating."""

    rewards: np.ndarray  # By deal, seating and seat.
    courses: np.ndarray  # By deal and seating.
    seatings: np.ndarray  # By seating and seat: the place in the lineup.

    def first_players_total(self) -> float:
        """Its rewards, added up. A team counts once."""
        seats = (self.seatings == 0).argmax(1)
        return float(self.rewards[:, np.arange(len(seats)), seats].sum())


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
    rotates: bool,
    threads: int,
    summarise: Callable[[Played], Summary],
    recorder: Recorder | None = None,
) -> Generator[Summary, None, None]:
    """Play the seed's first deals, and yield a summary of each chunk of them, in order.

    The lineup is seated as `Scoring.seatings` says. Chunks do not depend on the threads, and only a
    few are in memory at a time.
    """
    seatings = game.scoring.seatings(len(lineup.players), rotates)
    # In the caller's thread, because a model may not bear sharing, and a record is in order.
    if lineup.is_python.any() or recorder:
        starts = range(0, deals, LARGEST_RECORDED_CHUNK if recorder else LARGEST_PYTHON_CHUNK)
        spans = (range(first, min(first + starts.step, deals)) for first in starts)
        return (
            summarise(_play_together(game, lineup, seed, span, seatings, recorder))
            for span in spans
        )
    chunk = min(max(deals // 16, 16), LARGEST_CHUNK)
    linked, stop = lineup.linked_for_results(), stop_flag()

    def play(first: int, count: int) -> Played:
        rewards = np.empty((count, *seatings.shape))
        courses = np.empty((count, len(seatings)), COURSE)
        played = Played(rewards, courses, seatings)
        _play(linked, lineup.records, *scratch_game(game), seed, first, played, stop)
        return played

    def play_chunk(first: int) -> Summary:
        return summarise(play(first, min(chunk, deals - first)))

    play(0, 0)  # Compile now, so that the caller can time play alone.
    return in_order(play_chunk, range(0, deals, chunk), threads, stop)


def _play_together(
    game: Game,
    lineup: Lineup,
    seed: int,
    deals: range,
    seatings: np.ndarray,
    recorder: Recorder | None,
) -> Played:
    numbers = np.repeat(deals, len(seatings))
    states, chances = np.zeros(len(numbers), game.state_type), np.zeros(len(numbers), CHANCE)
    _deal(lineup.linked_game, headers(states, STATE_HEADER), chances, seed, numbers)
    courses = np.zeros(len(numbers), COURSE)
    seating, log = np.tile(seatings, (len(deals), 1)), MoveLog(len(numbers)) if recorder else None
    courses["decisions"] = play_on(game, lineup, states, chances, seating, log)
    courses["turns"], courses["stalemate"] = states["turn"], states["stalemate"]
    rewards = np.array(states["reward"][:, : game.seats]).reshape(len(deals), *seatings.shape)
    played = Played(rewards, courses.reshape(len(deals), -1), seatings)
    if recorder and log:
        recorder(deals, played, log.moves.reshape(len(deals), len(seatings), -1))
    return played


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
    played: Played,
    stop: np.ndarray,
) -> None:
    game, state, chance, options = games[0], states[0], chances[0], scratch[0]
    for deal in range(len(played.courses)):
        for seating in range(len(played.seatings)):
            begin_deal(chance, seed, first_deal + deal)
            moves.start(game, state, chance)
            decisions = 0
            while state.mover != NOBODY:
                if stop[0]:
                    return
                player = players[np.uint64(played.seatings[seating, np.uint64(state.mover)])]
                action = decide(player, game, state, chance, options)
                moves.play(game, state, chance, action)
                decisions += 1
                moves.check_length(decisions)
            for seat in range(game.seats):
                played.rewards[deal, seating, seat] = state.reward[seat]
            course = played.courses[deal, seating]
            course.turns, course.decisions, course.stalemate = (
                state.turn,
                decisions,
                state.stalemate,
            )
