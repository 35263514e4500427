"""Several float32 values that the processor works on as one, for the neural network's arithmetic.

Numba vectorises a loop over memory, but cannot keep a running sum of many columns in registers,
which is what makes a product of matrices quick. Each function here is a few vector instructions
when compiled, and its Python body is its twin for uncompiled play. No index is checked.
"""

from collections.abc import Callable
from typing import Any

import llvmlite.binding
import numba
import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.extending import lower_builtin, models, register_model, type_callable

Lanes = Any

_FEATURES = numba.config.CPU_FEATURES or llvmlite.binding.get_host_cpu_features().flatten()
# Four running sums of this many values must fit in the processor's vector registers.
LANES = 64 if "+avx512f" in _FEATURES else 16


def load(matrix: np.ndarray, row: int | np.uint64, column: int) -> Lanes:
    """The row's values from this column on. The matrix is float32, and its rows are contiguous."""
    return matrix[row, column : column + LANES].copy()


def store(matrix: np.ndarray, row: int, column: int, values: Lanes) -> None:
    matrix[row, column : column + LANES] = values


def repeated(value: float) -> Lanes:
    return np.full(LANES, value, np.float32)


def add(first: Lanes, second: Lanes) -> Lanes:
    return first + second


def add_times(total: Lanes, first: Lanes, second: Lanes) -> Lanes:
    return total + first * second


def where_positive(test: Lanes, values: Lanes) -> Lanes:
    """Each value, or 0 where the test is not over 0."""
    return np.where(test > 0, values, np.float32(0))


def add_up(values: Lanes) -> float:
    return float(values.sum())


def nonzero_bits(values: Lanes) -> int:
    """A bit for each value that is not 0, in an int64."""
    bits = sum(1 << int(lane) for lane in np.flatnonzero(values))
    return bits - (1 << 64) if bits >> 63 else bits


class _LanesType(types.Type):  # type: ignore[misc]
    pass


_TYPE = _LanesType("Lanes")
_VECTOR = ir.VectorType(ir.FloatType(), LANES)
_ZEROS = ir.Constant(_VECTOR, None)


@register_model(_LanesType)
class _LanesModel(models.PrimitiveModel):  # type: ignore[misc]
    def __init__(self, manager: Any, kind: Any) -> None:
        super().__init__(manager, kind, _VECTOR)


def _compiles(twin: Callable[..., Any], result: Any, *arguments: Any) -> Callable[[Any], Any]:
    """Make the decorated function generate the twin's code."""

    def typer(*kinds: Any) -> Any:
        return result

    typer.__signature__ = numba.core.utils.pysignature(twin)  # type: ignore[attr-defined]
    type_callable(twin)(lambda context: typer)
    decorator: Callable[[Any], Any] = lower_builtin(twin, *arguments)
    return decorator


def _pointer(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    kind = signature.args[0]
    assert kind.dtype == types.float32 and kind.layout == "C"
    matrix = context.make_array(kind)(context, builder, values[0])
    place = [context.cast(builder, values[at], signature.args[at], types.intp) for at in (1, 2)]
    first = cgutils.get_item_pointer(context, builder, kind, matrix, place)
    return builder.bitcast(first, _VECTOR.as_pointer())


def _instruction(builder: Any, name: str, result: Any, values: Any, **options: Any) -> Any:
    kind = ir.FunctionType(result, [each.type for each in values])
    function = cgutils.get_or_insert_function(builder.module, kind, f"llvm.{name}.v{LANES}f32")
    return builder.call(function, values, **options)


@_compiles(load, _TYPE, types.Array, types.Integer, types.Integer)
def _load(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.load(_pointer(context, builder, signature, values), align=4)


@_compiles(store, types.none, types.Array, types.Integer, types.Integer, _LanesType)
def _store(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    builder.store(values[3], _pointer(context, builder, signature, values), align=4)
    return context.get_dummy_value()


@_compiles(repeated, _TYPE, types.Number)
def _repeated(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    value = context.cast(builder, values[0], signature.args[0], types.float32)
    first = builder.insert_element(_ZEROS, value, ir.IntType(32)(0))
    every_lane_from_first = ir.Constant(ir.VectorType(ir.IntType(32), LANES), None)
    return builder.shuffle_vector(first, first, every_lane_from_first)


@_compiles(add, _TYPE, _LanesType, _LanesType)
def _add(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.fadd(*values)


@_compiles(add_times, _TYPE, _LanesType, _LanesType, _LanesType)
def _add_times(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return _instruction(builder, "fmuladd", _VECTOR, [values[1], values[2], values[0]])


@_compiles(where_positive, _TYPE, _LanesType, _LanesType)
def _where_positive(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    return builder.select(builder.fcmp_unordered(">", values[0], _ZEROS), values[1], _ZEROS)


@_compiles(add_up, types.float32, _LanesType)
def _add_up(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    start = ir.FloatType()(0)
    return _instruction(
        builder, "vector.reduce.fadd", start.type, [start, values[0]], fastmath=("reassoc",)
    )


@_compiles(nonzero_bits, types.int64, _LanesType)
def _nonzero_bits(context: Any, builder: Any, signature: Any, values: Any) -> Any:
    bits = builder.bitcast(builder.fcmp_ordered("!=", values[0], _ZEROS), ir.IntType(LANES))
    return builder.zext(bits, ir.IntType(64))
