"""How a measured figure is written."""

from typing import Literal

from deckwright.evaluation.matches.statistics import Estimate

Unit = Literal["%", "points", "reward", "length"]


def spoken(estimate: Estimate, unit: Unit) -> str:
    """A figure with its interval, or "exact" if it has none."""
    mean, low, high = (_digits(each, unit) for each in (estimate.mean, estimate.low, estimate.high))
    # A length is always sampled, even if every game of the sample had the same.
    is_exact = estimate.high - estimate.low < 1e-9 and unit != "length"
    interval = "exact" if is_exact else f"{low} to {high}"
    sign = {"%": "%", "points": " points"}.get(unit, "")
    return f"{mean}{sign} ({interval})"


def points(share: float) -> str:
    size = round(100 * share, 1) + 0
    return "1 point" if size == 1 else f"{size:g} points"


def _digits(value: float, unit: Unit) -> str:
    # Adding 0 turns -0 into 0.
    if unit == "reward":
        return f"{round(value, 3) + 0:+.3f}"
    return f"{round(value if unit == 'length' else 100 * value, 1) + 0:.1f}"
