"""How compiled code plays any game: the contract's functions, called through `Game.linked`."""

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.faults import RulesError
from deckwright.compiler.intrinsics import address_of, array_at, call, call_with_spares, copy_words
from deckwright.engine.definition import MOST_ACTIONS, NOBODY
from deckwright.engine.records import Record
from deckwright.engine.scoring import share_of_the_win

MOST_DECISIONS = 10_000_000
# Ways to pay for stalling. The second also pays a little for length, which gives a learner a path.
STALEMATE_ONLY, STALEMATE_OR_LENGTH = 1, 2
OPENING = -1  # In place of an action: the first deal.
ROWS_AT_ONCE = 8  # Short loops are slow, so a batch clears and scales several observations as one.

_ZERO, _ONE = np.float32(0).view(np.int32), np.float32(1).view(np.int32)


@inline
def state_words(game: Record, state: Record) -> np.ndarray:
    """The whole state as plain memory, to clear or copy."""
    words: np.ndarray = array_at(address_of(state), game.state_words, np.int64)
    return words


@inline
def start(game: Record, state: Record, chance: Record) -> None:
    start_for(game, state, chance, game.tracks_knowledge)


@inline
def start_for(game: Record, state: Record, chance: Record, observers: int) -> None:
    """Begin a game in which only these observers' knowledge is kept."""
    words = game.state_words if observers else game.knowledge_start
    clear(array_at(address_of(state), words, np.int64))
    state.tracks_knowledge_ = observers
    if game.start:
        call(game.start, (state, game.rules, chance))
    else:
        call(game.play, (state, game.rules, chance, OPENING))
    if game.remember:
        call(game.remember, (game, state, NOBODY, 0))


@inline
def copy_state(game: Record, source: Record, target: Record) -> None:
    if address_of(source) != address_of(target):
        copy_words(state_words(game, source), state_words(game, target))


@inline
def list_options(game: Record, state: Record, options: Record) -> None:
    options.count, options.weighted = 0, False
    if state.mover != NOBODY:
        call(game.legal, (state, game.rules, options))
        if options.count == 0:
            raise RulesError("The game is not over, yet the mover has no legal option.")
        if game.banned:
            _drop_banned(
                array_at(game.banned + state.mover * MOST_ACTIONS, MOST_ACTIONS, np.int8), options
            )


@inline
def _drop_banned(banned: np.ndarray, options: Record) -> None:
    kept = 0
    for index in range(options.count):
        if not banned[options.actions[index]]:
            options.actions[kept] = options.actions[index]
            kept += 1
    if kept:
        options.count = kept


@inline
def is_offered(options: Record, action: int) -> bool:
    offered = False
    for index in range(options.count):
        offered |= options.actions[index] == action
    return offered


@inline
def play(game: Record, state: Record, chance: Record, action: int) -> None:
    mover = state.mover
    simulate(game, state, chance, action)
    if game.remember:
        call(game.remember, (game, state, mover, action))


@inline
def simulate(game: Record, state: Record, chance: Record, action: int) -> None:
    """Play a move that no player will have to recall."""
    call(game.play, (state, game.rules, chance, action))
    if game.stalling:
        length = state.turn / (state.turn + 20) if game.stalling == STALEMATE_OR_LENGTH else 0.0
        reward = 0.0 if state.mover != NOBODY else 1.0 if state.stalemate else length - 1
        for seat in range(game.seats):
            state.reward[seat] = reward


@inline
def score(game: Record, state: Record, seat: int) -> float:
    """The seat's share of the win, in a game that is over."""
    return share_of_the_win(state.reward, seat, game.teams, game.best_reward)


@inline
def advance(game: Record, state: Record, chance: Record, action: int) -> None:
    if action == OPENING:
        start(game, state, chance)
    else:
        play(game, state, chance, action)


@inline
def redeal(game: Record, state: Record, chance: Record, seat: int) -> None:
    address = array_at(game.redeal, 1, np.int64)[0]
    if address == 0:
        raise AssertionError("A redeal needs `Game.compile_redeal` first.")
    call(address, (state, game.rules, chance, seat))


@inline
def observe(game: Record, state: Record, seat: int, observation: np.ndarray) -> None:
    """Fill the row with what the seat knows, scaled into the observation space."""
    clear(observation)
    write_sight(game, state, seat, observation)
    scale(game, observation)


@inline
def clear(values: np.ndarray) -> None:
    for index in range(len(values)):
        values[index] = 0


@inline
def write_sight(game: Record, state: Record, seat: int, blank: np.ndarray) -> None:
    # A game's own code counts references, which is slow, and a bare view has none to count.
    view = array_at(blank.ctypes.data, len(blank), np.float32)
    call(game.observe, (state, game.rules, seat, view, game.at))


@inline
def scale(game: Record, rows: np.ndarray) -> None:
    """Up to ROWS_AT_ONCE observations, end to end."""
    factors = array_at(game.scaling, len(rows), np.float32)
    for index in range(len(rows)):
        # Floats are in the order of their bits, which are quicker to hold between 0 and 1.
        bits = np.float32(rows[index] * factors[index]).view(np.int32)
        rows[index] = np.int32(min(max(bits, _ZERO), _ONE)).view(np.float32)


@inline
def named_number(game: Record, state: Record, index: int, action: int) -> int:
    """The number at this place in `Numbers.names`. A situation's number ignores the action."""
    at = np.uint64(index)
    return call_with_spares(game.numbers[at], (state, game.rules, action, game.parameters[at]))


@inline
def count_situation(game: Record, state: Record, values: np.ndarray) -> None:
    for index in range(game.situation_numbers):
        values[index] = named_number(game, state, index, 0)


@inline
def count_option(game: Record, state: Record, action: int, values: np.ndarray) -> None:
    for index in range(game.option_numbers):
        values[index] = named_number(game, state, game.situation_numbers + index, action)


@inline
def check_length(decisions: int) -> None:
    if decisions > MOST_DECISIONS:
        raise RulesError("A game went past the limit of ten million decisions. Make it shorter.")


@inline
def check_room(options: Record, places: int) -> None:
    if options.count > places:
        raise RulesError("The game offered more options than its `most_options`.")
