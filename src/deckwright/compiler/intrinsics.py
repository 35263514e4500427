"""Machine operations that Numba lacks, each with a Python twin for uncompiled play."""

import ctypes
import math
from collections.abc import Callable
from typing import Any

import numpy as np
from llvmlite import ir
from numba import types
from numba.core import cgutils
from numba.np.arrayobj import np_cfarray

from deckwright.compiler.linking import register_intrinsic

# Uncompiled, a function's "address" is its place in this list.
_python_functions: list[Callable[..., Any] | None] = [None]
_FIRST_BYTE = np.dtype((np.uint8, (1,)))


def python_address(function: Callable[..., Any]) -> int:
    _python_functions.append(function)
    return len(_python_functions) - 1


def call(address: int, arguments: tuple[Any, ...]) -> int:
    """Call a compiled function that returns an integer or nothing. Its exceptions pass through.

    Records travel as pointers, so the caller may hold just the header of a record that the callee
    knows in full. That is how one compiled engine serves every game.
    """
    function = _python_functions[address]
    assert function is not None
    return int(function(*arguments) or 0)


def call_with_spares(address: int, arguments: tuple[Any, ...]) -> int:
    """The same for a function that may take only the first few. It never looks at the rest."""
    function = _python_functions[address]
    assert function is not None
    return call(address, arguments[: function.__code__.co_argcount])


def array_at(address: int, shape: int | tuple[int, int], dtype: Any) -> Any:
    """The array that starts at this address. Its owner must keep it alive."""
    size = math.prod(map(int, shape)) if isinstance(shape, tuple) else int(shape)
    memory = (ctypes.c_char * (size * np.dtype(dtype).itemsize)).from_address(int(address))
    return np.ndarray(shape, dtype, memory)


def address_of(record: Any) -> int:
    """Where a record that is an element of an array starts."""
    return int(record.getfield(_FIRST_BYTE).ctypes.data)


def record_at(address: int, like: Any) -> Any:
    """The record at this address, of the same type as another."""
    return array_at(address, 1, like.dtype)[0]


def keep_alive(arrays: tuple[Any, ...]) -> None:
    """Numba frees an array at its last use by name, even while a record still points into it."""


def copy_words(source: np.ndarray, target: np.ndarray) -> None:
    """Between arrays that do not overlap. A loop would have to allow for that, and be slower."""
    target[:] = source


def count_bits(word: int) -> int:
    return (int(word) % (1 << 64)).bit_count()


def lowest_bit(word: int) -> int:
    """The place of the lowest set bit. The word must not be 0."""
    return (int(word) & -int(word)).bit_length() - 1


def nth_bit(word: int, rank: int) -> int:
    """The word with only the bit that has `rank` set bits below it, or 0 if there is none."""
    place, exists = 0, 0 <= rank < count_bits(word)
    for level in range(6):  # A binary search with no branches.
        half = 32 >> level
        below = count_bits((word >> place) & ((1 << half) - 1))
        beyond = 1 if rank >= below else 0
        place, rank = place + beyond * half, rank - beyond * below
    return 1 << place if exists else 0


def _copy_words(typing_context: Any, source: Any, target: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        read, written = (
            context.make_array(kind)(context, builder, value)
            for kind, value in zip(signature.args, values, strict=True)
        )
        cgutils.raw_memcpy(builder, written.data, read.data, read.nitems, 8)
        return context.get_dummy_value()

    return types.none(source, target), generate


def _nth_bit(typing_context: Any, word: Any, rank: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        _, processor, features = context.codegen().magic_tuple()
        if "+bmi2" not in features or processor in ("znver1", "znver2"):  # These emulate it slowly.
            return context.compile_internal(builder, nth_bit, signature, values)
        wide, (bits, place) = ir.IntType(64), values
        deposit = cgutils.get_or_insert_function(
            builder.module, ir.FunctionType(wide, [wide, wide]), "llvm.x86.bmi.pdep.64"
        )
        fits = builder.zext(builder.icmp_unsigned("<", place, wide(64)), wide)
        return builder.call(deposit, [builder.shl(fits, builder.and_(place, wide(63))), bits])

    return types.int64(types.int64, types.int64), generate


def _call(typing_context: Any, address: Any, arguments: Any) -> Any:
    kinds = [types.unliteral(kind) for kind in arguments]

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        convention = context.call_conv
        pointer_type = convention.get_function_type(types.int64, kinds).as_pointer()
        function = builder.inttoptr(values[0], pointer_type)
        unpacked = cgutils.unpack_tuple(builder, values[1])
        status, result = convention.call_function(builder, function, types.int64, kinds, unpacked)
        with cgutils.if_unlikely(builder, status.is_error):
            convention.return_status_propagate(builder, status)
        return result

    return types.int64(types.int64, types.Tuple(kinds)), generate


def _array_at(typing_context: Any, address: Any, shape: Any, dtype: Any) -> Any:
    axes = len(shape) if isinstance(shape, types.BaseTuple) else 1
    array = types.Array(dtype.dtype, axes, "C")

    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        pointer = builder.inttoptr(values[0], cgutils.voidptr_t)
        return np_cfarray(context, builder, signature, [pointer, values[1]])

    return array(types.int64, types.unliteral(shape), dtype), generate


def _keep_alive(typing_context: Any, arrays: Any) -> Any:
    return types.none(arrays), lambda context, *unused: context.get_dummy_value()


def _address_of(typing_context: Any, record: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ptrtoint(values[0], ir.IntType(64))

    return types.int64(record), generate


def _record_at(typing_context: Any, address: Any, like: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.inttoptr(values[0], values[1].type)

    return like(types.int64, like), generate


def _count_bits(typing_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.ctpop(values[0])

    return types.int64(types.int64), generate


def _lowest_bit(typing_context: Any, word: Any) -> Any:
    def generate(context: Any, builder: Any, signature: Any, values: Any) -> Any:
        return builder.cttz(values[0], ir.Constant(ir.IntType(1), 0))

    return types.int64(types.int64), generate


register_intrinsic(call, _call)
register_intrinsic(call_with_spares, _call)
register_intrinsic(array_at, _array_at)
register_intrinsic(count_bits, _count_bits)
register_intrinsic(lowest_bit, _lowest_bit)
register_intrinsic(nth_bit, _nth_bit)
register_intrinsic(record_at, _record_at)
register_intrinsic(keep_alive, _keep_alive)
register_intrinsic(address_of, _address_of)
register_intrinsic(copy_words, _copy_words)
