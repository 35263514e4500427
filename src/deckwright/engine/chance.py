"""All chance in every game: a weighted choice, made at the moment that a card is drawn.

In play the answer comes from one of the deal's streams. A test can script the answers, and a solver
can list them by replaying a step: when the script runs out, the next question is left in it.
"""

import hashlib

import numpy as np

from deckwright.engine.jit import rule
from deckwright.engine.native import array_at
from deckwright.engine.records import Record, record

# Streams 0 to 8 are the game's, one for each deck, so that two strategies meet the same deals.
SEAT_STREAM = 9  # And the next: each seat's player has its own.
TABLE_STREAM = 11  # Who sits where.
STREAMS = 12

MOST_OUTCOMES = 512
LONGEST_SCRIPT = 512

# One cache line. `script` is the address of a SCRIPT, or 0 in ordinary play.
CHANCE = record(key=np.uint64, script=int, used=(np.int32, STREAMS))

SCRIPT = record(
    length=int, asked=int, answers=(np.int16, LONGEST_SCRIPT), weights=(np.int32, MOST_OUTCOMES)
)

# SplitMix64 (Steele, Lea and Flood, 2014), used as a hash of the key, the stream and a counter.
_STEP = np.uint64(0x9E3779B97F4A7C15)
_MIX_1, _MIX_2 = np.uint64(0xBF58476D1CE4E5B9), np.uint64(0x94D049BB133111EB)


def derive_seed(*parts: object) -> int:
    """A 63-bit seed. Different parts give unrelated deals, even neighbouring seeds."""
    digest = hashlib.blake2b("/".join(map(str, parts)).encode(), digest_size=8).digest()
    return int.from_bytes(digest) >> 1


@rule
def _hash(key: np.uint64, counter: int) -> np.uint64:
    # The functions wrap silently when uncompiled, where the operators would warn.
    bits = np.add(key, np.multiply(np.uint64(counter), _STEP))
    bits = np.multiply(bits ^ (bits >> np.uint64(30)), _MIX_1)
    bits = np.multiply(bits ^ (bits >> np.uint64(27)), _MIX_2)
    return np.uint64(bits ^ (bits >> np.uint64(31)))


@rule
def begin_deal(chance: Record, seed: int, deal: int) -> None:
    """Rewind every stream to the start of this seed's deal with this number."""
    chance.key = _hash(np.uint64(seed), deal)
    for stream in range(STREAMS):
        chance.used[stream] = 0


@rule
def roll(chance: Record, stream: int, sides: int) -> int:
    """A number from 0 to sides - 1, past any script. For players and the engine, not for rules."""
    chance.used[stream] += 1
    bits = _hash(chance.key, (stream << 32) + int(chance.used[stream]))
    return int(np.int64(bits >> np.uint64(32))) * sides >> 32


@rule
def script_of(chance: Record) -> Record:
    return array_at(chance.script, 1, SCRIPT)[0]


@rule
def scripted_answer(chance: Record) -> int:
    """The script's answer to the question in its `weights`, or -1 if it has run out."""
    script = script_of(chance)
    script.asked += 1
    if script.asked > script.length:
        chance.script = 0  # Later questions must not overwrite this one.
        return -1
    answer = int(script.answers[script.asked - 1])
    if script.weights[answer] <= 0:
        raise ValueError("The script names an outcome that cannot happen here.")
    return answer


@rule
def choose(chance: Record, stream: int, weights: np.ndarray) -> int:
    """An index, with odds in proportion to these whole weights. At least one must be positive."""
    if chance.script:
        question = script_of(chance).weights
        for outcome in range(MOST_OUTCOMES):
            question[outcome] = weights[outcome] if outcome < len(weights) else 0
        answer = scripted_answer(chance)
        if answer >= 0:
            return answer
    ticket = roll(chance, stream, total(weights))
    passed = chosen = 0
    for outcome in range(len(weights)):  # No early exit: it would be a mispredicted branch.
        passed += int(weights[outcome])
        chosen += 1 if passed <= ticket else 0
    return chosen


@rule
def pick(chance: Record, stream: int, outcomes: int) -> int:
    """`choose` among this many outcomes of equal weight."""
    if chance.script:
        question = script_of(chance).weights
        for outcome in range(MOST_OUTCOMES):
            question[outcome] = outcome < outcomes
        answer = scripted_answer(chance)
        if answer >= 0:
            return answer
    return roll(chance, stream, outcomes)


@rule
def total(counts: np.ndarray) -> int:
    """The sum, in int64 whatever the array's type."""
    result = 0
    for index in range(len(counts)):
        result += int(counts[index])
    return result
