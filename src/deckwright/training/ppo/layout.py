"""All of a network's weights as the rows of one matrix, which is how the compiled learner has them.

Its gradient, the optimizer's moments and the magnet are then matrices of the same shape.
"""

import numpy as np

from deckwright.agents.matrices import aligned_zeros, padded
from deckwright.agents.neural import Network
from deckwright.engine.records import record
from deckwright.training.tensors import Tensors, parameter_shapes

_FIELDS = {
    "action_in": "action_in",
    "context.weight": "context",
    "context.bias": "context_bias",
    "context_out.weight": "context_out",
    "context_out.bias": "context_out_bias",
    "situation_out.weight": "situation_out",
    "numbers_in.weight": "numbers_in",
    "hidden.weight": "hidden",
    "hidden.bias": "hidden_bias",
    "score.weight": "score",
    "value_context.weight": "value_context",
    "value_context.bias": "value_context_bias",
    "value_options.weight": "value_options",
    "value.weight": "value",
    "value.bias": "value_bias",
    "value_both.0.weight": "both",
    "value_both.0.bias": "both_bias",
    "value_both.2.weight": "both_out",
    "value_both.2.bias": "both_out_bias",
}
_BETWEEN_LAYERS = "context_out", "hidden", "value_context", "value_options", "both_out"
_STORED_AS_ROWS = "action_in", "score", "value"

# The first row of each parameter. `both` is 0 if the value head reads only the mover's seat.
FIRST_ROWS = record(**dict.fromkeys(_FIELDS.values(), int), context_situation=int)


class Layout:
    """Each row is padded to whole lanes, with units whose weights are 0 and so stay 0."""

    def __init__(self, network: Network, judges_both_seats: bool) -> None:
        self._shapes = parameter_shapes(network, judges_both_seats)
        self.names, self.width, self.rows = list(self._shapes), padded(network.width), 0
        self.first_rows = np.zeros(1, FIRST_ROWS)
        for name in self.names:
            self.first_rows[_FIELDS[name]] = self.rows
            is_square = _FIELDS[name] in _BETWEEN_LAYERS
            self.rows += self.width if is_square else self._block_shape(name)[0]
        seen = sum(network.observation.values())
        self.first_rows["context_situation"] = self.first_rows["context"] + seen

    def zeros(self) -> np.ndarray:
        return aligned_zeros(self.rows, self.width)

    def pack(self, tensors: Tensors) -> np.ndarray:
        matrix = self.zeros()
        for name, shape in self._shapes.items():
            if tensors[name].shape != shape:
                raise ValueError(f"{name} has the shape {tensors[name].shape}, not {shape}.")
            self._view(matrix, name)[...] = tensors[name]
        return matrix

    def unpack(self, matrix: np.ndarray) -> Tensors:
        return {name: self._view(matrix, name).copy() for name in self.names}

    def transpose(self, weights: np.ndarray, transposed: np.ndarray) -> None:
        """Write the transpose of each matrix between two layers, for passing gradients back."""
        for name in self.names:
            if _FIELDS[name] in _BETWEEN_LAYERS:
                first = self.first_rows[_FIELDS[name]][0]
                transposed[first : first + self.width] = weights[first : first + self.width].T

    def _block_shape(self, name: str) -> tuple[int, ...]:
        shape = self._shapes[name]
        if len(shape) == 1:
            return 1, *shape
        return shape if _FIELDS[name] in _STORED_AS_ROWS else shape[::-1]

    def _view(self, matrix: np.ndarray, name: str) -> np.ndarray:
        first, (rows, columns) = self.first_rows[_FIELDS[name]][0], self._block_shape(name)
        block = matrix[first : first + rows, :columns]
        if len(self._shapes[name]) == 1:
            return np.asarray(block[0])
        return block if _FIELDS[name] in _STORED_AS_ROWS else block.T
