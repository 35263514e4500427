"""Writing the entries that a word's bits pick out, in a few vector instructions and no branch.

A loop over the bits ends at a moment that the processor cannot foresee, which costs more than the
work itself. A target is float32, counts are int16, and no index is checked.
"""

from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils

from deckwright.compiler.intrinsics import lowest_bit
from deckwright.compiler.linking import register_intrinsic

BITS = 64
_COUNTS, _SINGLES, _DOUBLES, _FLAGS, _PLACES = (
    ir.VectorType(each, BITS)
    for each in (ir.IntType(16), ir.FloatType(), ir.DoubleType(), ir.IntType(1), ir.IntType(32))
)
_SUFFIXES = {_COUNTS: f"v{BITS}i16.p0", _SINGLES: f"v{BITS}f32.p0"}
_ANY_ALIGNMENT = ir.IntType(32)(1)


def copy_at_bits(target: np.ndarray, start: int, counts: np.ndarray, first: int, bits: int) -> None:
    """For each bit n, set `target[start + n]` to `counts[first + n]`."""
    while bits:
        place, bits = lowest_bit(bits), bits & (bits - 1)
        target[start + place] = counts[first + place]


def add_at_bits(
    target: np.ndarray, start: int, counts: np.ndarray, first: int, bits: int, share: float
) -> None:
    """For each bit n, add that share of `counts[first + n]` to `target[start + n]`."""
    while bits:
        place, bits = lowest_bit(bits), bits & (bits - 1)
        target[start + place] += np.float32(share * int(counts[first + place]))


class _Masked:
    """The instructions for one call, whose first five arguments are those of `copy_at_bits`."""

    def __init__(self, context: Any, builder: Any, signature: Any, values: Any) -> None:
        def entry(array: int, kind: Any) -> Any:
            data = context.make_array(signature.args[array])(context, builder, values[array]).data
            return builder.bitcast(builder.gep(data, [values[array + 1]]), kind.as_pointer())

        self._builder, self._mask = builder, builder.bitcast(values[4], _FLAGS)
        self._pointers = {_SINGLES: entry(0, _SINGLES), _COUNTS: entry(2, _COUNTS)}

    def load(self, kind: Any) -> Any:
        arguments = self._pointers[kind], _ANY_ALIGNMENT, self._mask, ir.Constant(kind, None)
        return self._call(f"load.{_SUFFIXES[kind]}", kind, arguments)

    def store(self, values: Any) -> None:
        arguments = values, self._pointers[_SINGLES], _ANY_ALIGNMENT, self._mask
        self._call(f"store.{_SUFFIXES[_SINGLES]}", ir.VoidType(), arguments)

    def _call(self, name: str, result: Any, arguments: Any) -> Any:
        kind = ir.FunctionType(result, [each.type for each in arguments])
        function = cgutils.get_or_insert_function(self._builder.module, kind, f"llvm.masked.{name}")
        return self._builder.call(function, arguments)


def _generator(twin: Callable[..., None], vectorised: Callable[..., None]) -> Callable[..., Any]:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        # Other processors cannot mask a load of 16-bit values, and would branch on every bit.
        if "+avx512bw" not in context.codegen().magic_tuple()[2]:
            return context.compile_internal(builder, twin, signature, values)
        vectorised(builder, _Masked(context, builder, signature, values), *values[5:])
        return context.get_dummy_value()

    return generate


def _copy(builder: Any, masked: _Masked) -> None:
    masked.store(builder.sitofp(masked.load(_COUNTS), _SINGLES))


def _add(builder: Any, masked: _Masked, share: Any) -> None:
    shares = builder.insert_element(ir.Constant(_DOUBLES, None), share, ir.IntType(32)(0))
    shares = builder.shuffle_vector(shares, shares, ir.Constant(_PLACES, None))
    added = builder.fmul(builder.sitofp(masked.load(_COUNTS), _DOUBLES), shares)
    masked.store(builder.fadd(masked.load(_SINGLES), builder.fptrunc(added, _SINGLES)))


def _copy_at_bits(context: Any, target: Any, start: Any, counts: Any, first: Any, bits: Any) -> Any:
    if (target.dtype, counts.dtype) != (types.float32, types.int16):
        return None
    signature = types.none(target, types.int64, counts, types.int64, types.int64)
    return signature, _generator(copy_at_bits, _copy)


def _add_at_bits(
    context: Any, target: Any, start: Any, counts: Any, first: Any, bits: Any, share: Any
) -> Any:
    if (target.dtype, counts.dtype) != (types.float32, types.int16):
        return None
    signature = types.none(target, types.int64, counts, types.int64, types.int64, types.float64)
    return signature, _generator(add_at_bits, _add)


register_intrinsic(copy_at_bits, _copy_at_bits)
register_intrinsic(add_at_bits, _add_at_bits)
