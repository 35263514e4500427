"""Discounted counterfactual regret minimisation (Brown and Sandholm, 2019), in sequence form."""

import math
from typing import NamedTuple

import numpy as np

from deckwright.agents.exact.sequences import Payoffs, Seat, SequenceForm, fill_gains, fill_plan
from deckwright.compiler.jit import Kernel
from deckwright.engine.jit import rule
from deckwright.support.progress import Report

MOST_WORK = 4e10  # Sequences and payoffs visited: a few minutes.
WORK_IN_A_CALL = 1e8  # So that Ctrl-C is heard.
MOST_ITERATIONS = 2_000_000


class _Learner(NamedTuple):
    regrets: np.ndarray
    odds: np.ndarray
    plan: np.ndarray
    gains: np.ndarray
    average: np.ndarray  # Of the plans, unscaled.


def find_equilibrium(form: SequenceForm, target: float, report: Report) -> list[np.ndarray]:
    """Each seat's odds, once they are this exploitable or less, or the work allowed is spent."""
    learners = [_Learner(*(form.blank(seat) for _ in _Learner._fields)) for seat in (0, 1)]
    size = len(form.payoffs.values) + sum(len(each.plan) for each in learners)
    most, done = min(int(MOST_WORK / size), MOST_ITERATIONS), 0
    while True:
        iterations = max(min(10 + done // 10, int(WORK_IN_A_CALL / size)), 1)
        _iterate(*form.seats, *learners, form.payoffs, done, iterations)
        done += iterations
        exploitability = form.exploitability([each.average / each.average[0] for each in learners])
        if exploitability <= target or done >= most:
            break
        report(max(done / most, min(target / exploitability, 1.0)))
    odds = [form.blank(seat) for seat in (0, 1)]
    for seat in (0, 1):
        _normalise(form.seats[seat], learners[seat].average, odds[seat])
    return odds


@rule
def _in_proportion(seat: Seat, amounts: np.ndarray, odds: np.ndarray) -> None:
    """Odds in proportion to the positive amounts, or even odds in a situation that has none."""
    for situation in range(len(seat.parent)):
        first, last, total = seat.first[situation], seat.first[situation + 1], 0.0
        for sequence in range(first, last):
            total += max(amounts[sequence], 0.0)
        for sequence in range(first, last):
            odds[sequence] = (
                max(amounts[sequence], 0.0) / total if total > 0 else 1 / (last - first)
            )


@rule
def _follow_regrets(seat: Seat, learner: _Learner) -> None:
    _in_proportion(seat, learner.regrets, learner.odds)
    fill_plan(seat, learner.odds, learner.plan)


@rule
def _update(seat: Seat, learner: _Learner, iteration: int) -> None:
    growth = iteration * math.sqrt(iteration)
    kept, gains = growth / (growth + 1), learner.gains
    for situation in range(len(seat.parent) - 1, -1, -1):
        first, last, mean = seat.first[situation], seat.first[situation + 1], 0.0
        for sequence in range(first, last):
            mean += learner.odds[sequence] * gains[sequence]
        for sequence in range(first, last):
            regret = learner.regrets[sequence] + gains[sequence] - mean
            # The floor keeps a regret that only ever halves from becoming a slow subnormal number.
            learner.regrets[sequence] = regret * kept if regret > 0 else min(regret / 2, -1e-200)
        gains[seat.parent[situation]] += mean
    _follow_regrets(seat, learner)
    for sequence in range(len(gains)):
        learner.average[sequence] += float(iteration) ** 2 * learner.plan[sequence]


@Kernel
def _iterate(
    seat_0: Seat,
    seat_1: Seat,
    first: _Learner,
    second: _Learner,
    payoffs: Payoffs,
    done: int,
    iterations: int,
) -> None:
    _follow_regrets(seat_0, first)
    _follow_regrets(seat_1, second)
    for iteration in range(done + 1, done + iterations + 1):
        fill_gains(payoffs, 0, second.plan, first.gains)
        _update(seat_0, first, iteration)
        fill_gains(payoffs, 1, first.plan, second.gains)
        _update(seat_1, second, iteration)


@Kernel
def _normalise(seat: Seat, amounts: np.ndarray, odds: np.ndarray) -> None:
    _in_proportion(seat, amounts, odds)
