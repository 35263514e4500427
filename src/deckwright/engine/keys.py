"""Keys that tell situations apart, derived from the contract. Stored solutions depend on them."""

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.intrinsics import array_at, call
from deckwright.engine import moves
from deckwright.engine.chance import mix
from deckwright.engine.records import Record


@inline
def sight_key(game: Record, state: Record, seat: int, scratch: np.ndarray) -> int:
    """What the seat sees now. `scratch` has room for an observation."""
    moves.observe(game, state, seat, scratch)
    key = mix(seat, state.mover)
    for index in range(len(scratch)):
        if scratch[index] != 0:
            key ^= mix(index, int(scratch[index] * np.float32(1 << 24)))
    return key


def remember(game: Record, state: Record, mover: int, action: int) -> None:
    """Add the latest step to each seat's `recall`: what it now sees, and its own action."""
    scratch = np.empty(game.observation_size, np.float32)
    for seat in range(game.seats):
        past = mix(state.recall[seat], action if seat == mover else -1)
        if game.witnessed:
            past = mix(past, moves.state_words(game, state)[game.witnessed + seat])
        state.recall[seat] = mix(past, sight_key(game, state, seat, scratch))


@inline
def state_key(game: Record, state: Record) -> int:
    """The whole state, hidden cards too, but for the rewards so far and the recall."""
    key, words = mix(state.turn, state.mover), moves.state_words(game, state)
    if game.state_key:
        return call(game.state_key, (state, game.rules))
    keyed = array_at(game.keyed_words, game.keyed_count, np.int64)
    for index in range(len(keyed)):
        key = mix(key, words[keyed[index]])
    return key


@inline
def position_key(game: Record, state: Record) -> int:
    """Equal for positions that the game says are alike."""
    return call(game.position, (state, game.rules)) if game.position else state_key(game, state)


@inline
def option_kind(game: Record, state: Record, action: int) -> int:
    """Equal for options that the game says are alike."""
    return call(game.option, (state, game.rules, action)) if game.option else action
