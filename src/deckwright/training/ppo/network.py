"""The network's forward and backward passes, over a few steps of a rollout at a time.

agents/neural.py has the policy's formulas. The value head adds:

judged = relu(context @ value_context + mean(option) @ value_options + value_context_bias + both)
both   = relu(both seats' observations @ both + both_bias) @ both_out + both_out_bias
value  = judged @ value + value_bias

sb3/scorer.py is the same network in torch, and the tests hold the two to the same gradients.
"""

import math
from typing import NamedTuple, Self

import numpy as np

from deckwright.agents.matrices import (
    add_product,
    add_row,
    add_sparse_outer,
    add_sparse_product,
    aligned_zeros,
    clear_row,
    dot_rows,
    keep_where_positive,
    relu,
    set_row,
)
from deckwright.compiler.decorators import inline, noinline
from deckwright.engine.game import Game
from deckwright.engine.records import Record
from deckwright.training.ppo.rollout import Rollout

# So few that every layer stays in the processor's nearest caches.
STEPS_AT_ONCE, OPTIONS_AT_ONCE = 32, 128
LEAST_LOG_ODDS = -40.0


class Layers(NamedTuple):
    """Each layer's units, or the gradient of the loss by them."""

    context: np.ndarray  # These are by step,
    shared: np.ndarray
    pooled: np.ndarray
    both: np.ndarray
    judged: np.ndarray
    values: np.ndarray
    option: np.ndarray  # and these by option.
    hidden: np.ndarray
    scores: np.ndarray  # The forward pass turns them into log odds.

    @classmethod
    def empty(cls, game: Game, width: int) -> Self:
        options = max(OPTIONS_AT_ONCE, game.most_options)
        by_step = [aligned_zeros(STEPS_AT_ONCE, width) for _ in range(5)]
        by_option = [aligned_zeros(options, width) for _ in range(2)]
        return cls(*by_step, np.zeros(STEPS_AT_ONCE), *by_option, np.zeros(options))  # type: ignore[call-arg]


class Inputs(NamedTuple):
    """The named numbers of the steps in hand, side by side."""

    situations: np.ndarray
    numbers: np.ndarray
    first_options: np.ndarray  # By step, and one more for the end.
    centre: np.ndarray  # Of the observation, as one row.
    context_bias: np.ndarray  # With that centre folded in, so that observations stay sparse.

    @classmethod
    def empty(cls, game: Game, width: int, centre: np.ndarray) -> Self:
        options = max(OPTIONS_AT_ONCE, game.most_options)
        return cls(
            np.zeros((STEPS_AT_ONCE, len(game.numbers.of_situation)), np.float32),
            np.zeros((options, len(game.numbers.of_option)), np.float32),
            np.zeros(STEPS_AT_ONCE + 1, np.int64),
            np.array([centre[: game.observation_size]], np.float32),
            aligned_zeros(1, width),
        )


@inline
def fold_centre(weights: np.ndarray, at: Record, inputs: Inputs) -> None:
    """Call it before `forward`, whenever the weights have changed."""
    set_row(inputs.context_bias, 0, weights, at.context_bias)
    for place in range(inputs.centre.shape[1]):
        add_row(inputs.context_bias, 0, weights, at.context + place, -inputs.centre[0, place])


@inline
def unfold_centre(gradient: np.ndarray, at: Record, inputs: Inputs) -> None:
    """Call it once, after every `backward` into this gradient."""
    for place in range(inputs.centre.shape[1]):
        add_row(gradient, at.context + place, gradient, at.context_bias, -inputs.centre[0, place])


@noinline
def gather(rollout: Rollout, waiting: np.ndarray, inputs: Inputs) -> int:
    """Take as many of these steps as there is room for, and give their count."""
    taken = options = 0
    while taken < min(len(waiting), STEPS_AT_ONCE):
        index = waiting[taken]
        step = rollout.steps[index]
        if options + step.options > len(inputs.numbers):
            break
        _copy_rows(rollout.situations, index, inputs.situations, taken, 1)
        _copy_rows(rollout.numbers, step.first_option, inputs.numbers, options, step.options)
        taken, options = taken + 1, options + step.options
        inputs.first_options[taken] = options
    return taken


@inline
def _copy_rows(source: np.ndarray, first: int, target: np.ndarray, to: int, rows: int) -> None:
    for row in range(rows):
        for column in range(source.shape[1]):
            target[np.uint64(to + row), column] = source[np.uint64(first + row), column]


@noinline
def forward(
    weights: np.ndarray,
    at: Record,
    rollout: Rollout,
    chosen: np.ndarray,
    inputs: Inputs,
    units: Layers,
    with_values: bool,
) -> None:
    """Leave the log odds of the gathered steps' options in `units.scores`, and their values."""
    steps, firsts = len(chosen), inputs.first_options
    options, situations = firsts[steps], inputs.situations[:steps]

    for row in range(steps):
        step = rollout.steps[chosen[row]]
        places = rollout.places[step.first_entry : step.own_end]
        values = rollout.values[step.first_entry : step.own_end]
        set_row(units.context, row, inputs.context_bias, 0)
        add_sparse_product(units.context, row, places, values, weights[at.context :])
        set_row(units.shared, row, weights, at.context_out_bias)
    add_product(units.context, situations, weights[at.context_situation :])
    relu(units.context, steps)
    add_product(units.shared, units.context[:steps], weights[at.context_out :])
    add_product(units.shared, situations, weights[at.situation_out :])

    for row in range(steps):
        offset = rollout.steps[chosen[row]].first_option - firsts[row]
        for option in range(firsts[row], firsts[row + 1]):
            set_row(units.option, option, units.shared, row)
            add_row(
                units.option,
                option,
                weights,
                at.action_in + rollout.options[offset + option].action,
            )
            set_row(units.hidden, option, weights, at.hidden_bias)
    add_product(units.option, inputs.numbers[:options], weights[at.numbers_in :])
    relu(units.option, options)
    add_product(units.hidden, units.option[:options], weights[at.hidden :])
    relu(units.hidden, options)
    for option in range(options):
        units.scores[option] = dot_rows(units.hidden, option, weights, at.score)
    for row in range(steps):
        _log_softmax(units.scores[firsts[row] : firsts[row + 1]])
    if with_values:
        _forward_values(weights, at, rollout, chosen, firsts, units)


@inline
def _log_softmax(scores: np.ndarray) -> None:
    highest, total = -math.inf, 0.0
    for score in scores:
        highest = max(highest, score)
    for score in scores:
        total += math.exp(score - highest)
    shift = highest + math.log(max(total, 1.0))
    for place in range(len(scores)):
        scores[place] = max(scores[place] - shift, LEAST_LOG_ODDS)


@inline
def _forward_values(
    weights: np.ndarray,
    at: Record,
    rollout: Rollout,
    chosen: np.ndarray,
    firsts: np.ndarray,
    units: Layers,
) -> None:
    steps = len(chosen)
    for row in range(steps):
        set_row(units.judged, row, weights, at.value_context_bias)
        clear_row(units.pooled, row)
        share = 1 / max(firsts[row + 1] - firsts[row], 1)
        for option in range(firsts[row], firsts[row + 1]):
            add_row(units.pooled, row, units.option, option, share)
    add_product(units.judged, units.context[:steps], weights[at.value_context :])
    add_product(units.judged, units.pooled[:steps], weights[at.value_options :])
    if at.both:
        for row in range(steps):
            step = rollout.steps[chosen[row]]
            places = rollout.places[step.first_entry : step.end_entry]
            values = rollout.values[step.first_entry : step.end_entry]
            set_row(units.both, row, weights, at.both_bias)
            add_sparse_product(units.both, row, places, values, weights[at.both :])
            add_row(units.judged, row, weights, at.both_out_bias)
        relu(units.both, steps)
        add_product(units.judged, units.both[:steps], weights[at.both_out :])
    relu(units.judged, steps)
    for row in range(steps):
        units.values[row] = (
            dot_rows(units.judged, row, weights, at.value) + weights[at.value_bias, 0]
        )


class Backward(NamedTuple):
    transposed: np.ndarray  # From `Layout.transpose`.
    slopes: Layers  # Of the loss. The caller fills `scores` and `values`.
    gradient: np.ndarray  # It is added to.


@noinline
def backward(
    weights: np.ndarray,
    at: Record,
    rollout: Rollout,
    chosen: np.ndarray,
    inputs: Inputs,
    units: Layers,
    back: Backward,
    with_values: bool,
) -> None:
    transposed, slopes, gradient = back
    steps, firsts = len(chosen), inputs.first_options
    options, situations = firsts[steps], inputs.situations[:steps]
    for row in range(steps):
        clear_row(slopes.context, row)
        clear_row(slopes.shared, row)
        clear_row(slopes.pooled, row)
    if with_values:
        _backward_values(weights, at, rollout, chosen, units, back)

    for row in range(steps):
        share = 1 / (firsts[row + 1] - firsts[row])
        for option in range(firsts[row], firsts[row + 1]):
            add_row(gradient, at.score, units.hidden, option, slopes.scores[option])
            set_row(slopes.hidden, option, weights, at.score, slopes.scores[option])
            set_row(slopes.option, option, slopes.pooled, row, share)
    keep_where_positive(slopes.hidden, units.hidden, options)
    _add_up_rows(gradient, at.hidden_bias, slopes.hidden, options)
    add_product(gradient[at.hidden :], units.option[:options].T, slopes.hidden)
    add_product(slopes.option, slopes.hidden[:options], transposed[at.hidden :])
    keep_where_positive(slopes.option, units.option, options)

    add_product(gradient[at.numbers_in :], inputs.numbers[:options].T, slopes.option)
    for row in range(steps):
        offset = rollout.steps[chosen[row]].first_option - firsts[row]
        for option in range(firsts[row], firsts[row + 1]):
            add_row(
                gradient,
                at.action_in + rollout.options[offset + option].action,
                slopes.option,
                option,
            )
            add_row(slopes.shared, row, slopes.option, option)
    _add_up_rows(gradient, at.context_out_bias, slopes.shared, steps)
    add_product(gradient[at.context_out :], units.context[:steps].T, slopes.shared)
    add_product(gradient[at.situation_out :], situations.T, slopes.shared)
    add_product(slopes.context, slopes.shared[:steps], transposed[at.context_out :])
    keep_where_positive(slopes.context, units.context, steps)

    _add_up_rows(gradient, at.context_bias, slopes.context, steps)
    add_product(gradient[at.context_situation :], situations.T, slopes.context)
    for row in range(steps):
        step = rollout.steps[chosen[row]]
        places = rollout.places[step.first_entry : step.own_end]
        values = rollout.values[step.first_entry : step.own_end]
        add_sparse_outer(gradient[at.context :], places, values, slopes.context, row)


@inline
def _backward_values(
    weights: np.ndarray,
    at: Record,
    rollout: Rollout,
    chosen: np.ndarray,
    units: Layers,
    back: Backward,
) -> None:
    transposed, slopes, gradient = back
    steps = len(chosen)
    for row in range(steps):
        gradient[at.value_bias, 0] += slopes.values[row]
        add_row(gradient, at.value, units.judged, row, slopes.values[row])
        set_row(slopes.judged, row, weights, at.value, slopes.values[row])
        clear_row(slopes.both, row)
    keep_where_positive(slopes.judged, units.judged, steps)
    _add_up_rows(gradient, at.value_context_bias, slopes.judged, steps)
    add_product(gradient[at.value_context :], units.context[:steps].T, slopes.judged)
    add_product(gradient[at.value_options :], units.pooled[:steps].T, slopes.judged)
    add_product(slopes.context, slopes.judged[:steps], transposed[at.value_context :])
    add_product(slopes.pooled, slopes.judged[:steps], transposed[at.value_options :])
    if at.both:
        _add_up_rows(gradient, at.both_out_bias, slopes.judged, steps)
        add_product(gradient[at.both_out :], units.both[:steps].T, slopes.judged)
        add_product(slopes.both, slopes.judged[:steps], transposed[at.both_out :])
        keep_where_positive(slopes.both, units.both, steps)
        _add_up_rows(gradient, at.both_bias, slopes.both, steps)
        for row in range(steps):
            step = rollout.steps[chosen[row]]
            places = rollout.places[step.first_entry : step.end_entry]
            values = rollout.values[step.first_entry : step.end_entry]
            add_sparse_outer(gradient[at.both :], places, values, slopes.both, row)


@inline
def _add_up_rows(target: np.ndarray, to: int, source: np.ndarray, rows: int) -> None:
    for row in range(rows):
        add_row(target, to, source, row)
