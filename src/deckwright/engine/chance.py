"""All chance in every game: a weighted choice, made at the moment that a card is drawn.

In play the answer comes from one of the deal's streams. A test can script the answers, and a solver
can list them by replaying a step: when the script runs out, the next question is left in it.
"""

import hashlib

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.intrinsics import array_at
from deckwright.engine.records import Record, record

GAME_STREAMS = 9  # The game has one for each deck, so that two strategies meet the same deals.
SEAT_STREAM = 9  # The first seat's player's: see `seat_stream`.
TABLE_STREAM = 11  # Who sits where.
STREAMS = 16

MOST_OUTCOMES = 512
LONGEST_SCRIPT = 512

# `script` is the address of a SCRIPT, or 0 in ordinary play.
CHANCE = record(key=np.uint64, script=int, used=(np.int32, STREAMS))

SCRIPT = record(
    length=int,
    asked=int,
    outcomes=int,  # The length of the question in `weights`.
    answers=(np.int16, LONGEST_SCRIPT),
    weights=(np.int32, MOST_OUTCOMES),
)

# SplitMix64 (Steele, Lea and Flood, 2014), used as a hash of the key, the stream and a counter.
_STEP = np.uint64(0x9E3779B97F4A7C15)
_MIX_1, _MIX_2 = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def derive_seed(*parts: object) -> int:
    """A 63-bit seed. Different parts give unrelated deals, even neighbouring seeds."""
    digest = hashlib.blake2b("/".join(map(str, parts)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


@inline
def _hash(key: np.uint64, counter: int | np.int64) -> np.uint64:
    # The functions wrap silently when uncompiled, where the operators would warn.
    bits = np.add(key, np.multiply(np.uint64(counter), _STEP))
    bits = np.multiply(bits ^ (bits >> np.uint64(30)), _MIX_1)
    bits = np.multiply(bits ^ (bits >> np.uint64(27)), _MIX_2)
    return np.uint64(bits ^ (bits >> np.uint64(31)))


@inline
def begin_deal(chance: Record, seed: int, deal: int) -> None:
    """Rewind every stream to the start of this seed's deal with this number."""
    chance.key = _hash(np.uint64(seed), deal)
    for stream in range(STREAMS):
        chance.used[stream] = 0


@inline
def seat_stream(seat: int) -> int:
    """Each seat's player has its own. Released seeds fix TABLE_STREAM, which lies among them."""
    return SEAT_STREAM + seat + int(seat > 1)


@inline
def roll(chance: Record, stream: int, sides: int) -> int:
    """A number from 0 to sides - 1, past any script. For players and the engine, not for rules."""
    bits = peek(chance, stream)
    chance.used[stream] += 1
    return bits * sides >> 32


@inline
def peek(chance: Record, stream: int) -> int:
    """The 32 bits that the stream's next roll will use."""
    bits = _hash(chance.key, (stream << 32) + int(chance.used[stream]) + 1)
    return int(np.int64(bits >> np.uint64(32)))


@inline
def mix(key: int, value: int) -> int:
    """A 63-bit hash of both. Chain it to make one key of many numbers."""
    return int(np.int64(_hash(np.uint64(key), np.int64(value)) >> np.uint64(1)))


@inline
def scripted_answer(chance: Record) -> int:
    """The script's next answer, or -1 if it has run out."""
    script = array_at(chance.script, 1, SCRIPT)[0]
    script.asked += 1
    return int(script.answers[script.asked - 1]) if script.asked <= script.length else -1


@inline
def check_answer(possible: bool) -> None:
    if not possible:
        raise ValueError("The script names an outcome that cannot happen here.")


@inline
def leave_question(chance: Record, outcomes: int) -> np.ndarray:
    """Where to write the weights of the first question that the script did not answer."""
    script = array_at(chance.script, 1, SCRIPT)[0]
    script.outcomes, chance.script = outcomes, 0
    weights: np.ndarray = script.weights
    if outcomes > len(weights):
        raise ValueError("A choice may have at most 512 outcomes.")
    return weights


@inline
def choose(chance: Record, stream: int, weights: np.ndarray) -> int:
    """An index, with odds in proportion to these whole weights. At least one must be positive."""
    if chance.script:
        answer = scripted_answer(chance)
        if answer >= 0:
            check_answer(answer < len(weights) and weights[answer] > 0)
            return answer
        question = leave_question(chance, len(weights))
        for outcome in range(len(weights)):
            question[outcome] = weights[outcome]
    ticket = roll(chance, stream, total(weights))
    passed = chosen = 0
    for outcome in range(len(weights)):  # No early exit: it would be a mispredicted branch.
        passed += int(weights[outcome])
        chosen += 1 if passed <= ticket else 0
    return chosen


@inline
def pick(chance: Record, stream: int, outcomes: int) -> int:
    """`choose` among this many outcomes of equal weight."""
    if chance.script:
        answer = scripted_answer(chance)
        if answer >= 0:
            check_answer(answer < outcomes)
            return answer
        question = leave_question(chance, outcomes)
        for outcome in range(outcomes):
            question[outcome] = 1
    return roll(chance, stream, outcomes)


@inline
def game_rolls(chance: Record) -> int:
    """How often the game has used any of its streams."""
    rolls = 0
    for stream in range(GAME_STREAMS):
        rolls += int(chance.used[stream])
    return rolls


@inline
def total(counts: np.ndarray) -> int:
    """The sum, in int64 whatever the array's type."""
    result = 0
    for index in range(len(counts)):
        result += int(counts[index])
    return result
