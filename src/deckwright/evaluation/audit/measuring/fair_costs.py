"""The cost at which a card would meet the curve."""

import bisect
import math
from collections.abc import Callable

NEAR = 2  # A straight line is trusted for a change of cost up to this.


def by_a_straight_line(
    cost: int, excess: float, worth_of_a_cost: float | None, slope: float
) -> float | None:
    """For each point that is added to its cost, a strong card grows weaker.

    The curve also expects more of it, or less if dear cards are the weaker.
    """
    if worth_of_a_cost is None:
        return None
    rate = max(worth_of_a_cost + slope, worth_of_a_cost / 2)
    return max(cost + excess / rate, 0) if rate > 0 else None


def by_trying(cost: int, guess: float, is_fair_at: Callable[[int], bool]) -> float:
    """The least cost that makes a strong card fair, if that is well under the line's guess.

    A line overshoots, because a card that can seldom be paid for loses its strength quickly.
    """
    costs = range(cost + 1, math.floor(guess))
    if guess - cost <= NEAR:
        return guess
    found = bisect.bisect_left(costs, True, key=is_fair_at)
    return costs[found] if found < len(costs) else guess
