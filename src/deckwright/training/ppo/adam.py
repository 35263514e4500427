"""The optimizer: Adam (Kingma and Ba, 2015), with the gradient's length limited."""

import math

import numpy as np

from deckwright.agents.matrices import dot_rows
from deckwright.compiler.jit import Kernel
from deckwright.training.ppo.layout import Layout
from deckwright.training.tensors import Tensors

LARGEST_GRADIENT = 0.5
SQUARES_MOMENTUM = 0.999
WARMING_STEPS = 100  # Its first steps are blind, and at the full rate would undo a good start.
_EPSILON = np.float32(1e-5)
_NEGLIGIBLE = np.float32(1e-20)  # Moments that fade further would be denormal, and very slow.


class Adam:
    def __init__(self, layout: Layout, momentum: float) -> None:
        self._layout, self._momentum, self._steps = layout, momentum, 0
        self._means, self._squares = layout.zeros(), layout.zeros()

    def step(self, weights: np.ndarray, gradient: np.ndarray, rate: float) -> None:
        """It leaves the gradient at 0."""
        self._steps += 1
        rate *= min(self._steps / WARMING_STEPS, 1) / (1 - self._momentum**self._steps)
        correction = 1 / (1 - SQUARES_MOMENTUM**self._steps)
        _step(
            weights, gradient, self._means, self._squares, rate, float(self._momentum), correction
        )

    def state(self) -> Tensors:
        """By each parameter's number, as torch has it."""
        means, squares = self._layout.unpack(self._means), self._layout.unpack(self._squares)
        state = {}
        for number, name in enumerate(self._layout.names):
            state[f"{number}.step"] = np.array(self._steps, np.float32)
            state[f"{number}.exp_avg"], state[f"{number}.exp_avg_sq"] = means[name], squares[name]
        return state

    def restore(self, state: Tensors) -> None:
        numbered = list(enumerate(self._layout.names))
        self._means, self._squares = (
            self._layout.pack({name: state[f"{number}.{moment}"] for number, name in numbered})
            for moment in ("exp_avg", "exp_avg_sq")
        )
        self._steps = int(state["0.step"])


@Kernel
def _step(
    weights: np.ndarray,
    gradient: np.ndarray,
    means: np.ndarray,
    squares: np.ndarray,
    rate: float,
    momentum: float,
    correction: float,
) -> None:
    total = 0.0
    for row in range(len(gradient)):
        total += dot_rows(gradient, row, gradient, row)
    shortening = np.float32(min(LARGEST_GRADIENT / (math.sqrt(total) + 1e-6), 1.0))
    pace, squares_pace = np.float32(1 - momentum), np.float32(1 - SQUARES_MOMENTUM)
    size, growth, zero = np.float32(rate), np.float32(correction), np.float32(0)
    for row in range(len(gradient)):
        for column in range(gradient.shape[1]):
            slope = gradient[row, column] * shortening
            mean = means[row, column] + pace * (slope - means[row, column])
            square = squares[row, column] + squares_pace * (slope * slope - squares[row, column])
            weights[row, column] -= size * np.divide(mean, np.sqrt(square * growth) + _EPSILON)
            means[row, column] = mean if abs(mean) > _NEGLIGIBLE else zero
            squares[row, column] = square if square > _NEGLIGIBLE else zero
            gradient[row, column] = zero
