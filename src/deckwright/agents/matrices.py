"""The arithmetic of a small neural network, for compiled code.

Every matrix is float32. Those that are loaded or stored by lanes have a whole number of lanes in a
row: see `padded`.
"""

import numpy as np

from deckwright.compiler.decorators import inline, noinline
from deckwright.compiler.intrinsics import count_bits, lowest_bit
from deckwright.compiler.lanes import (
    LANES,
    add,
    add_times,
    add_up,
    load,
    nonzero_bits,
    repeated,
    store,
    where_positive,
)

CACHE_LINE = 64  # Bytes.


@inline
def padded(columns: int) -> int:
    return -(-columns // LANES) * LANES


def aligned_zeros(rows: int, columns: int) -> np.ndarray:
    """A matrix that starts on a cache line, so that no load straddles two."""
    memory = np.zeros(4 * rows * columns + CACHE_LINE, np.uint8)
    start = -memory.ctypes.data % CACHE_LINE
    return memory[start : start + 4 * rows * columns].view(np.float32).reshape(rows, columns)


@noinline
def add_product(total: np.ndarray, left: np.ndarray, right: np.ndarray) -> None:
    """total += left @ right, for as many rows as `left` has. `left` may be a transposed view."""
    rows, depth = left.shape
    for first in range(0, rows, 4):
        # Past the end the last row is repeated, which stores the same sums twice.
        a, b, c, d = (
            first,
            min(first + 1, rows - 1),
            min(first + 2, rows - 1),
            min(first + 3, rows - 1),
        )
        for column in range(0, right.shape[1], LANES):
            sum_a, sum_b = load(total, a, column), load(total, b, column)
            sum_c, sum_d = load(total, c, column), load(total, d, column)
            for inner in range(depth):
                weights = load(right, inner, column)
                sum_a = add_times(sum_a, repeated(left[a, inner]), weights)
                sum_b = add_times(sum_b, repeated(left[b, inner]), weights)
                sum_c = add_times(sum_c, repeated(left[c, inner]), weights)
                sum_d = add_times(sum_d, repeated(left[d, inner]), weights)
            store(total, a, column, sum_a)
            store(total, b, column, sum_b)
            store(total, c, column, sum_c)
            store(total, d, column, sum_d)


@inline
def add_row_product(total: np.ndarray, inputs: np.ndarray, row: int, weights: np.ndarray) -> None:
    """total[row] += inputs[row] @ weights. It is quickest where most of the inputs are 0."""
    for column in range(0, weights.shape[1], LANES):
        even, odd = load(total, row, column), repeated(0)  # Neither sum waits for the other.
        for first in range(0, inputs.shape[1], LANES):
            bits = nonzero_bits(load(inputs, row, first))
            for _ in range(count_bits(bits)):
                at = np.uint64(first + lowest_bit(bits))
                bits &= bits - 1
                even, odd = (
                    odd,
                    add_times(even, repeated(inputs[row, at]), load(weights, at, column)),
                )
        store(total, row, column, add(even, odd))


@noinline
def list_nonzero(inputs: np.ndarray, row: int, places: np.ndarray, values: np.ndarray) -> int:
    """Write where the row is not 0, and its values there. It gives how many there are."""
    listed = 0
    for column in range(0, inputs.shape[1], LANES):
        bits = nonzero_bits(load(inputs, row, column))
        for _ in range(count_bits(bits)):
            place = np.uint64(column + lowest_bit(bits))
            places[np.uint64(listed)], values[np.uint64(listed)] = place, inputs[row, place]
            listed += 1
            bits &= bits - 1
    return listed


@noinline
def add_sparse_product(
    total: np.ndarray, row: int, places: np.ndarray, values: np.ndarray, weights: np.ndarray
) -> None:
    """total[row] += x @ weights, where x has these values in these places and is otherwise 0."""
    for column in range(0, weights.shape[1], LANES):
        even, odd = load(total, row, column), repeated(0)  # Neither sum waits for the other.
        for at in range(len(places)):
            even, odd = (
                odd,
                add_times(even, repeated(values[at]), load(weights, places[at], column)),
            )
        store(total, row, column, add(even, odd))


@noinline
def add_sparse_outer(
    total: np.ndarray, places: np.ndarray, values: np.ndarray, source: np.ndarray, row: int
) -> None:
    """total += the outer product of such an x and source[row]."""
    for column in range(0, total.shape[1], LANES):
        lanes = load(source, row, column)
        for at in range(len(places)):
            before = load(total, places[at], column)
            store(total, places[at], column, add_times(before, repeated(values[at]), lanes))


@inline
def set_row(target: np.ndarray, to: int, source: np.ndarray, row: int, factor: float = 1.0) -> None:
    for column in range(0, target.shape[1], LANES):
        lanes = add_times(repeated(0), repeated(factor), load(source, row, column))
        store(target, to, column, lanes)


@inline
def add_row(target: np.ndarray, to: int, source: np.ndarray, row: int, factor: float = 1.0) -> None:
    for column in range(0, target.shape[1], LANES):
        lanes = add_times(load(target, to, column), repeated(factor), load(source, row, column))
        store(target, to, column, lanes)


@inline
def dot_rows(first: np.ndarray, row: int, second: np.ndarray, other_row: int) -> float:
    total = repeated(0)
    for column in range(0, first.shape[1], LANES):
        total = add_times(total, load(first, row, column), load(second, other_row, column))
    return add_up(total)


@inline
def keep_where_positive(values: np.ndarray, tests: np.ndarray, rows: int) -> None:
    """With the same matrix twice this is a ReLU, and otherwise it is a ReLU's gradient."""
    for row in range(rows):
        for column in range(0, values.shape[1], LANES):
            kept = where_positive(load(tests, row, column), load(values, row, column))
            store(values, row, column, kept)


@inline
def relu(units: np.ndarray, rows: int) -> None:
    keep_where_positive(units, units, rows)


@inline
def clear_row(target: np.ndarray, row: int) -> None:
    for column in range(0, target.shape[1], LANES):
        store(target, row, column, repeated(0))
