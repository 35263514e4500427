"""What the learner minimises, and its gradient.

loss = - PPO's clipped gain (Schulman and others, 2017)
       - entropy_bonus * the policy's entropy
       + magnet_pull * its KL divergence from the magnet
       + even_pull * its cross entropy with even odds
       + teacher_pull * its cross entropy with the teacher
       + value_weight * the value head's squared error
"""

import math
from typing import NamedTuple

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.jit import Kernel
from deckwright.engine.records import Record, record
from deckwright.training.ppo.network import (
    Backward,
    Inputs,
    Layers,
    backward,
    fold_centre,
    forward,
    gather,
    unfold_centre,
)
from deckwright.training.ppo.rollout import Rollout

FIGURES = record(entropy=float, value_loss=float, distance_from_magnet=float)


class Objective(NamedTuple):
    clip: float
    entropy_bonus: float
    magnet_pull: float
    even_pull: float
    teacher_pull: float
    value_weight: float  # With 0, the value head is left out.


@Kernel
def evaluate(
    weights: np.ndarray,
    first_rows: np.ndarray,
    rollout: Rollout,
    waiting: np.ndarray,
    inputs: Inputs,
    units: Layers,
    is_magnet: bool,
) -> None:
    """Note the log odds of these steps' options. The policy, unlike the magnet, notes values."""
    at = first_rows[0]
    fold_centre(weights, at, inputs)
    while len(waiting):
        chosen = waiting[: gather(rollout, waiting, inputs)]
        waiting = waiting[len(chosen) :]
        forward(weights, at, rollout, chosen, inputs, units, not is_magnet)
        for row in range(len(chosen)):
            step = rollout.steps[chosen[row]]
            if not is_magnet:
                step.value = units.values[row]
            for place in range(step.options):
                option = rollout.options[step.first_option + place]
                if is_magnet:
                    option.magnet = units.scores[inputs.first_options[row] + place]
                else:
                    option.log_odds = units.scores[inputs.first_options[row] + place]


@Kernel
def add_gradient(
    weights: np.ndarray,
    first_rows: np.ndarray,
    rollout: Rollout,
    waiting: np.ndarray,
    inputs: Inputs,
    units: Layers,
    back: Backward,
    objective: Objective,
    figures: np.ndarray,
) -> None:
    """`waiting` are the examples of `merge_alike`, and the gradient must start at 0."""
    at, with_values = first_rows[0], objective.value_weight > 0
    fold_centre(weights, at, inputs)
    while len(waiting):
        chosen = waiting[: gather(rollout, waiting, inputs)]
        waiting = waiting[len(chosen) :]
        forward(weights, at, rollout, chosen, inputs, units, with_values)
        for row in range(len(chosen)):
            step = rollout.steps[chosen[row]]
            first, end = inputs.first_options[row], inputs.first_options[row + 1]
            options = rollout.options[step.first_option :]
            log_odds, slopes = units.scores[first:end], back.slopes.scores[first:end]
            _policy_slopes(options, log_odds, step.share, objective, slopes, figures[0])
            if with_values:
                error = units.values[row] - step.mean_target
                back.slopes.values[row] = 2 * objective.value_weight * step.share * error
                figures[0].value_loss += step.share * error * error
        backward(weights, at, rollout, chosen, inputs, units, back, with_values)
    unfold_centre(back.gradient, at, inputs)


@inline
def _policy_slopes(
    options: np.ndarray,
    log_odds: np.ndarray,
    share: float,
    objective: Objective,
    slopes: np.ndarray,
    figures: Record,
) -> None:
    """Write the loss's slope by each option's score. It turns the log odds into odds."""
    total = 0.0
    for place in range(len(log_odds)):
        option, odds, slope = options[place], math.exp(log_odds[place]), 0.0
        if option.gains != 0 or option.losses != 0:
            ratio = math.exp(log_odds[place] - option.log_odds)
            slope -= ratio * option.gains if ratio < 1 + objective.clip else 0.0
            slope -= ratio * option.losses if ratio > 1 - objective.clip else 0.0
        slope += share * odds * objective.entropy_bonus * log_odds[place]
        figures.entropy -= share * odds * log_odds[place]
        if objective.magnet_pull:
            distance = share * odds * (log_odds[place] - option.magnet)
            slope += objective.magnet_pull * distance
            figures.distance_from_magnet += distance
        slope -= share * objective.even_pull / len(log_odds)
        slope -= share * objective.teacher_pull * option.taught
        slopes[place], log_odds[place], total = slope, odds, total + slope
    for place in range(len(log_odds)):  # Those were slopes by the log odds, which a softmax ties.
        slopes[place] -= log_odds[place] * total
