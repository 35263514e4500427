"""Running means, their intervals, and the Nash mixture of a payoff table."""

import math
from dataclasses import dataclass
from statistics import NormalDist
from typing import Self

import numpy as np

from deckwright.engine.provenance import Result

ERROR_RATE = 0.05


class Estimate(Result):
    mean: float
    low: float
    high: float

    def __add__(self, other: "Estimate") -> "Estimate":
        """It holds whenever both intervals do, however the two are correlated."""
        return Estimate(
            mean=self.mean + other.mean, low=self.low + other.low, high=self.high + other.high
        )

    def __sub__(self, other: "Estimate") -> "Estimate":
        return self + other * -1

    def __mul__(self, factor: float) -> "Estimate":
        low, high = sorted((self.low * factor, self.high * factor))
        return Estimate(mean=self.mean * factor, low=low, high=high)

    def __truediv__(self, positive: "Estimate") -> "Estimate":
        ends = [top / end for top in (self.low, self.high) for end in (positive.low, positive.high)]
        return Estimate(mean=self.mean / positive.mean, low=min(ends), high=max(ends))

    def complement(self) -> "Estimate":
        return exactly(1) - self


def critical_value(family: int) -> float:
    """The standard errors to either side, for intervals that hold together at 95%."""
    return NormalDist().inv_cdf(1 - ERROR_RATE / (2 * family))


def exactly(value: float) -> Estimate:
    return Estimate(mean=value, low=value, high=value)


def largest(estimates: list[Estimate]) -> Estimate:
    return Estimate(
        mean=max(each.mean for each in estimates),
        low=max(each.low for each in estimates),
        high=max(each.high for each in estimates),
    )


def smallest(estimates: list[Estimate]) -> Estimate:
    return largest([each * -1 for each in estimates]) * -1


def independent_average(estimates: list[Estimate]) -> Estimate:
    """Narrower than `average`, for estimates that share no deals."""
    mean, count = sum(each.mean for each in estimates) / len(estimates), len(estimates)
    below = math.hypot(*(each.mean - each.low for each in estimates)) / count
    above = math.hypot(*(each.high - each.mean for each in estimates)) / count
    return Estimate(mean=mean, low=mean - below, high=mean + above)


def average(estimates: list[Estimate]) -> Estimate:
    return sum(estimates, exactly(0)) * (1 / len(estimates))


@dataclass(frozen=True)
class Tally:
    """Independent measurements, in constant memory."""

    count: float = 0
    mean: float = 0.0
    squares: float = 0.0  # Of the distances from the mean.

    @classmethod
    def of(cls, values: np.ndarray) -> Self:
        mean = float(values.mean()) if len(values) else 0.0
        return cls(len(values), mean, float(np.square(values - mean).sum()))

    def __add__(self, other: "Tally") -> "Tally":
        if not other.count:
            return self
        count, gap = self.count + other.count, other.mean - self.mean
        squares = self.squares + other.squares + gap * gap * self.count * other.count / count
        return Tally(count, self.mean + gap * (other.count / count), squares)

    def estimate(self, limits: tuple[float, float], family: int = 1) -> Estimate:
        """A 95% interval that holds together with the others of a family of this size.

        As in Agresti and Coull's interval, a few imagined results at each limit are added, so that
        a short or one-sided run does not look certain.
        """
        z = critical_value(family)
        padded = self + Tally(z * z / 2, limits[0]) + Tally(z * z / 2, limits[1])
        reach = z * math.sqrt(padded.squares) / padded.count
        return Estimate(
            mean=self.mean,
            low=min(self.mean, max(padded.mean - reach, limits[0])),
            high=max(self.mean, min(padded.mean + reach, limits[1])),
        )


def nash_mixture(payoffs: np.ndarray) -> np.ndarray:
    """The mixture of rows whose worst result against any column is the highest."""
    from scipy.optimize import LinearConstraint, linprog, minimize  # Slow, and no match needs it.

    rows, columns = payoffs.shape
    # The last variable is the result that the mixture guarantees.
    solution = linprog(
        c=np.append(np.zeros(rows), -1.0),
        A_ub=np.hstack([-payoffs.T, np.ones((columns, 1))]),
        b_ub=np.zeros(columns),
        A_eq=np.append(np.ones(rows), 0.0)[None],
        b_eq=np.ones(1),
        bounds=[(0, None)] * rows + [(None, None)],
    )
    assert solution.x is not None  # Every matrix game has a solution.
    value, corner = solution.x[-1], solution.x[:rows]
    # Where several mixtures are as good, give the most even one, not an arbitrary corner.
    evenest = minimize(  # type: ignore[call-overload]
        lambda weights: weights @ weights,
        corner,
        method="SLSQP",
        bounds=[(0, 1)] * rows,
        constraints=[
            LinearConstraint(payoffs.T, value - 1e-9),
            LinearConstraint(np.ones((1, rows)), 1, 1),
        ],
    )
    weights = np.abs(evenest.x if evenest.success else corner).round(6)
    return np.asarray(weights / weights.sum())
