"""How an environment's `np_random` decides its deals.

Deals are numbered within a seed, so that a native batch can make them in compiled code. A single
environment moves its generator one step for each episode, and so the generator's seed and position
say which deal comes next.
"""

from typing import Any

import numpy as np

_MULTIPLIER, _MODULUS = 0x2360ED051FC65DA44385DF649FCCF645, 2**128  # Those of NumPy's PCG64.
MOST_DEALS = 2**62


def seed_of(generator: np.random.Generator) -> int:
    """The seed of a generator that has not been used, or else a number drawn from it."""
    position = _position(generator)
    return position[0] if position and position[1] == 0 else _drawn_from(generator)


class DealCounter:
    def __init__(self) -> None:
        self._left_at: Any = None

    def moved_to(self, generator: np.random.Generator) -> tuple[int, int] | None:
        """The seed and number of this episode's deal, or None if it follows the last."""
        bits = generator.bit_generator
        if isinstance(bits, np.random.PCG64) and bits.state == self._left_at:
            deal = None
        elif (deal := _position(generator)) is None:
            self._left_at = None
            return _drawn_from(generator), 0
        bits.random_raw()
        self._left_at = bits.state
        return deal


def _drawn_from(generator: np.random.Generator) -> int:
    return int(generator.integers(2**63))


def _position(generator: np.random.Generator) -> tuple[int, int] | None:
    """Its seed and the steps that it has taken, if it is what Gymnasium makes from a seed."""
    bits, seed = generator.bit_generator, getattr(generator.bit_generator.seed_seq, "entropy", None)
    if not isinstance(bits, np.random.PCG64) or not isinstance(seed, int):
        return None
    start, now = np.random.PCG64(seed).state["state"], bits.state["state"]
    if start["inc"] != now["inc"]:
        return None
    steps = _steps_between(start["state"], now["state"], start["inc"])
    return (seed, steps) if steps < MOST_DEALS else None


def _steps_between(start: int, end: int, increment: int) -> int:
    """A bit of the answer at a time, as in O'Neill's PCG library."""
    multiplier, bit, steps = _MULTIPLIER, 1, 0
    while start != end:
        if (start ^ end) & bit:
            start, steps = (start * multiplier + increment) % _MODULUS, steps | bit
        increment = (multiplier + 1) * increment % _MODULUS
        multiplier, bit = multiplier**2 % _MODULUS, bit << 1
    return steps
