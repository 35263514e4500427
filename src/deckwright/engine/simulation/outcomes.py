"""Every way that chance can answer a step, found in compiled code by replaying it with scripts."""

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.intrinsics import address_of
from deckwright.engine import moves
from deckwright.engine.chance import CHANCE, LONGEST_SCRIPT, MOST_OUTCOMES, SCRIPT
from deckwright.engine.records import Record, record

# For each answer in the script: its question, and the odds of the script up to it.
WALK = record(
    replays=int,
    chance=CHANCE,
    script=SCRIPT,
    odds=(float, LONGEST_SCRIPT + 1),
    outcomes=(int, LONGEST_SCRIPT),
    shares=(float, LONGEST_SCRIPT, MOST_OUTCOMES),
)


@inline
def replay(walk: Record, game: Record, before: Record, after: Record, action: int) -> bool:
    """Play the step into `after`, by the script. It is true if the script answered everything."""
    walk.replays += 1
    walk.script.asked, walk.chance.script = 0, address_of(walk.script)
    moves.copy_state(game, before, after)
    moves.advance(game, after, walk.chance, action)
    if walk.script.asked > LONGEST_SCRIPT:
        raise ValueError("A step that draws over 512 times cannot be listed.")
    return bool(walk.script.asked <= walk.script.length)


@inline
def _answer_from(walk: Record, depth: int, lowest: int) -> bool:
    """End the script at this depth with its next possible answer, if there is one."""
    for answer in range(lowest, walk.outcomes[depth]):
        if walk.shares[depth, answer] > 0:
            walk.script.answers[depth], walk.script.length = answer, depth + 1
            walk.odds[depth + 1] = walk.odds[depth] * walk.shares[depth, answer]
            return True
    return False


@inline
def _descend(walk: Record, game: Record, before: Record, after: Record, action: int) -> float:
    script = walk.script
    while not replay(walk, game, before, after, action):
        depth, total = script.length, 0
        for outcome in range(script.outcomes):
            total += int(script.weights[outcome])
        for outcome in range(script.outcomes):
            walk.shares[depth, outcome] = script.weights[outcome] / total
        walk.outcomes[depth] = script.outcomes
        _answer_from(walk, depth, 0)
    return float(walk.odds[script.length])


@inline
def first_outcome(walk: Record, game: Record, before: Record, after: Record, action: int) -> float:
    """Leave the first outcome in `after`, and give its odds."""
    walk.script.length, walk.odds[0] = 0, 1.0
    return _descend(walk, game, before, after, action)


@inline
def next_outcome(walk: Record, game: Record, before: Record, after: Record, action: int) -> float:
    """The same for the next outcome. The odds are -1 when there are no more."""
    for depth in range(walk.script.length - 1, -1, -1):
        if _answer_from(walk, depth, int(walk.script.answers[depth]) + 1):
            return _descend(walk, game, before, after, action)
    return -1.0


def new_walk() -> np.ndarray:
    return np.zeros(1, WALK)
