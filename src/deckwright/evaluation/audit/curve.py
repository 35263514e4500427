"""The line of strength against cost, and how far each card lies from it.

The line is a repeated median (Siegel, 1982), so a few broken cards or a run of weak ones do not
move it, however extreme their costs.
"""

import numpy as np

FEWEST_FOR_A_SLOPE, FEWEST_AT_OTHER_COSTS = 5, 3
SIMULATIONS = 200


def has_slope(costs: np.ndarray) -> bool:
    """Whether enough cards differ in cost. Otherwise the line would run through a broken one."""
    commonest = np.unique(costs, return_counts=True)[1].max(initial=0)
    return len(costs) >= FEWEST_FOR_A_SLOPE and len(costs) - commonest >= FEWEST_AT_OTHER_COSTS


def fit_curve(costs: np.ndarray, strengths: np.ndarray) -> tuple[float, float]:
    """The strength at cost 0, and the slope."""
    slope = 0.0
    if has_slope(costs):
        runs, rises = costs - costs[:, None], strengths - strengths[:, None]
        slopes = np.divide(rises, runs, out=np.full(runs.shape, np.nan), where=runs != 0)
        slopes.sort(axis=1)  # The pairs of equal cost, which have no slope, go last.
        counts, rows = (runs != 0).sum(1), np.arange(len(costs))
        slope = float(np.median(slopes[rows, (counts - 1) // 2] + slopes[rows, counts // 2]) / 2)
    return float(np.median(strengths - slope * costs)), slope


def excesses(costs: np.ndarray, strengths: np.ndarray, on_curve: np.ndarray) -> np.ndarray:
    """Each card's strength less that of the line through the cards that are flagged."""
    level, slope = fit_curve(costs[on_curve], strengths[on_curve])
    return np.asarray(strengths - level - slope * costs)


def errors_of_excesses(
    costs: np.ndarray, strengths: np.ndarray, errors: np.ndarray, on_curve: np.ndarray
) -> np.ndarray:
    """Their standard errors: each card's own, and that of the line at its cost."""
    generator = np.random.default_rng(0)
    tries = strengths + errors * generator.standard_normal((SIMULATIONS, len(costs)))
    lines = [each - excesses(costs, each, on_curve) for each in tries]
    return np.asarray(np.hypot(errors, np.std(lines, axis=0)))
