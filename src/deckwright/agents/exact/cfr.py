"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), in sequence form.

It is sure to converge only in a duel. With more seats it often does, but that must be measured.
"""

import math
from typing import NamedTuple

import numpy as np

from deckwright.agents.exact.sequences import (
    Payoffs,
    SequenceForm,
    Situations,
    fill_gains,
    fill_plan,
    sequences_of,
)
from deckwright.compiler.decorators import inline
from deckwright.compiler.jit import Kernel
from deckwright.support.progress import OnProgress

MOST_WORK = 4e10  # Sequences and payoffs visited: a few minutes.
WORK_IN_A_CALL = 1e8  # So that Ctrl-C is heard.
MOST_ITERATIONS = 2_000_000


class _Learner(NamedTuple):
    regrets: np.ndarray
    odds: np.ndarray
    plan: np.ndarray
    gains: np.ndarray
    average: np.ndarray  # Of the plans, unscaled.


def find_equilibrium(form: SequenceForm, target: float, on_progress: OnProgress) -> np.ndarray:
    """Each sequence's odds, once they are no more exploitable than this, or the work is spent."""
    learner = _Learner(*(form.blank() for _ in _Learner._fields))
    size = form.payoffs.values.shape[1] * (form.seats - 1) ** 2 + len(learner.plan)
    most, done = min(int(MOST_WORK / size), MOST_ITERATIONS), 0
    while True:
        iterations = max(min(10 + done // 10, int(WORK_IN_A_CALL / size)), 1)
        _iterate(form.situations, learner, form.payoffs, done, iterations)
        done += iterations
        exploitability = form.nash_conv(learner.average / learner.average[0]) / form.seats
        if exploitability <= target or done >= most:
            break
        on_progress(max(done / most, min(target / exploitability, 1.0)))
    odds = form.blank()
    _normalise(form.situations, learner.average, odds)
    return odds


@inline
def _in_proportion(
    situations: Situations, seat: int, amounts: np.ndarray, odds: np.ndarray
) -> None:
    """Odds in proportion to the positive amounts, or even odds in a situation that has none."""
    for situation in range(situations.starts[seat], situations.starts[seat + 1]):
        first, last, total = situations.first[situation], situations.first[situation + 1], 0.0
        for sequence in range(first, last):
            total += max(amounts[sequence], 0.0)
        for sequence in range(first, last):
            odds[sequence] = (
                max(amounts[sequence], 0.0) / total if total > 0 else 1 / (last - first)
            )


@inline
def _follow_regrets(situations: Situations, seat: int, learner: _Learner) -> None:
    _in_proportion(situations, seat, learner.regrets, learner.odds)
    fill_plan(situations, seat, learner.odds, learner.plan)


@inline
def _update(situations: Situations, seat: int, learner: _Learner, iteration: int) -> None:
    growth = iteration * math.sqrt(iteration)
    kept, gains = growth / (growth + 1), learner.gains
    for situation in range(situations.starts[seat + 1] - 1, situations.starts[seat] - 1, -1):
        first, last, mean = situations.first[situation], situations.first[situation + 1], 0.0
        for sequence in range(first, last):
            mean += learner.odds[sequence] * gains[sequence]
        for sequence in range(first, last):
            regret = learner.regrets[sequence] + gains[sequence] - mean
            # The floor keeps a regret that only ever halves from becoming a slow subnormal number.
            learner.regrets[sequence] = regret * kept if regret > 0 else min(regret / 2, -1e-200)
        gains[situations.parent[situation]] += mean
    _follow_regrets(situations, seat, learner)
    weight, (first, end) = float(iteration) ** 2, sequences_of(situations, seat)
    learner.average[seat] += weight
    for sequence in range(first, end):
        learner.average[sequence] += weight * learner.plan[sequence]


@Kernel
def _iterate(
    situations: Situations, learner: _Learner, payoffs: Payoffs, done: int, iterations: int
) -> None:
    for seat in range(len(payoffs.values)):
        _follow_regrets(situations, seat, learner)
    for iteration in range(done + 1, done + iterations + 1):
        for seat in range(len(payoffs.values)):
            fill_gains(situations, payoffs, seat, learner.plan, learner.gains)
            _update(situations, seat, learner, iteration)


@Kernel
def _normalise(situations: Situations, amounts: np.ndarray, odds: np.ndarray) -> None:
    for seat in range(len(situations.starts) - 1):
        _in_proportion(situations, seat, amounts, odds)
