"""`check`: the conformance suite for a game's author, with each fault traced to its line."""

import numpy as np

from deckwright.agents.loading import RANDOM, bot_names, load_player
from deckwright.compiler.jit import Kernel, headers
from deckwright.engine import moves
from deckwright.engine.chance import CHANCE, begin_deal
from deckwright.engine.definition import NOBODY, OPTIONS, STATE_HEADER
from deckwright.engine.game import Game
from deckwright.engine.provenance import Provenance, provenance
from deckwright.evaluation.conformance.conformance import Conformance, ConformanceError, check_game
from deckwright.evaluation.conformance.diagnosis import HABITS, by_habit, rehearse
from deckwright.evaluation.matches.match import play_match
from deckwright.support.errors import InputError

LONGEST_GAME = 2_000_000
DECISIONS_FOR_A_HABIT = 1_000_000
DECISIONS_IN_DEPTH = 1_500
MOST_DEALS = 20_000


class CheckResult(Provenance):
    passed: bool
    fault: str | None
    stalemates: float  # Their share of random games.
    games: int  # Played quickly, for dead ends, endless games and failing rules.
    decisions: int  # Looked at closely, for leaks and lost cards.
    redeals: int
    redeals_that_changed_cards: int
    twins: int  # Pairs of positions that differ, though a seat cannot tell them apart.


def run_checks(game: Game, seed: int) -> CheckResult:
    games, stalemates, seen, fault = 0, 0.0, Conformance(), None
    try:
        for name in bot_names(game.definition):
            load_player(game, name)
        # Uncompiled first: a loop that never ends could not be stopped in compiled code.
        plain = rehearse(game, deal=0, habit=0)
        for habit in range(len(HABITS)):
            games += _play_many(game, habit)
        if plain.mover == NOBODY and plain.tobytes() != _play(game, 0, range(1))[0].tobytes():
            raise InputError(
                "The same deal goes another way once compiled. Take all chance from `chance`, "
                "keep nothing outside `s`, and give every variable a value before it is read."
            )
        random = [load_player(game, RANDOM)] * min(game.seats, 2)
        stalemates = play_match(
            game, random, games=min(games, 400), seed=seed, threads=1
        ).stalemates.mean
        for first in range(seed, seed + MOST_DEALS):
            check_game(game, range(first, first + 1), seen)
            if seen.redeals >= DECISIONS_IN_DEPTH * min(game.seats, 2):
                break
    except (InputError, ConformanceError) as error:
        fault = str(error)
    return CheckResult(
        **provenance(game, seed),
        passed=fault is None,
        fault=fault,
        games=games,
        stalemates=stalemates,
        **vars(seen),
    )


def _play(game: Game, habit: int, deals: range, progress: np.ndarray | None = None) -> np.ndarray:
    states = np.zeros(1, game.state_type)
    scratch = np.zeros(1, CHANCE), np.zeros(1, OPTIONS)
    progress = np.zeros(2, np.int64) if progress is None else progress
    limits = np.array(game.reward_range, float)
    _play_deals(
        game.linked, headers(states, STATE_HEADER), *scratch, habit, deals.stop, limits, progress
    )
    return states


def _play_many(game: Game, habit: int) -> int:
    game.compile()
    progress = np.zeros(2, np.int64)  # The deal, and its decisions.
    try:
        [state] = _play(game, habit, range(MOST_DEALS), progress)
    except Exception as error:
        rehearse(game, int(progress[0]), habit)
        raise InputError(f"{error} It happened late in a long game.") from None
    if state.mover != NOBODY:
        rehearse(game, int(progress[0]), habit, endless=True)
    low, high = game.reward_range
    if wrong := [
        each for each in state.reward[: game.seats] if not low - 1e-6 <= each <= high + 1e-6
    ]:
        raise InputError(
            f"A game ended with a reward of {wrong[0]:g}, outside its `rewards` "
            f"of {low:g} to {high:g}. Declare the range that the rules can give."
        )
    return int(progress[0]) + 1


@Kernel
def _play_deals(
    games: np.ndarray,
    states: np.ndarray,
    chances: np.ndarray,
    scratch: np.ndarray,
    habit: int,
    deals: int,
    limits: np.ndarray,
    progress: np.ndarray,
) -> None:
    """It stops at a game that is endless or has a wrong reward, and leaves it in `states`."""
    game, state, chance, options, played = games[0], states[0], chances[0], scratch[0], 0
    for deal in range(deals):
        progress[0], progress[1] = deal, 0
        begin_deal(chance, 0, deal)
        moves.start(game, state, chance)
        while state.mover != NOBODY and progress[1] < LONGEST_GAME:
            moves.list_options(game, state, options)
            for place in range(options.count if played < DECISIONS_FOR_A_HABIT // 10 else 0):
                for number in range(game.situation_numbers + game.option_numbers):
                    moves.named_number(game, state, number, options.actions[place])
            moves.play(game, state, chance, by_habit(habit, options, chance))
            progress[1] += 1
            played += 1
        in_range = True
        for seat in range(game.seats):
            in_range &= limits[0] - 1e-6 <= state.reward[seat] <= limits[1] + 1e-6
        if state.mover != NOBODY or not in_range or played > DECISIONS_FOR_A_HABIT:
            return
