"""Turning plain Python functions into compiled ones, or leaving them be under NUMBA_DISABLE_JIT."""

import functools
import threading
from collections.abc import Callable
from typing import Any, TypeVar

import numba
import numpy as np
from numba import types
from numba.extending import register_jitable

from deckwright.engine.cache import SourceCache
from deckwright.engine.faults import UNCOMPILABLE, RulesError, compile_fault
from deckwright.engine.linking import HelperCompiler
from deckwright.engine.native import python_address

Function = TypeVar("Function", bound=Callable[..., Any])

COMPILING = not numba.config.DISABLE_JIT

_registered: set[Callable[..., Any]] = set()


def rule(function: Function) -> Function:
    """Let compiled code call this function. From Python it stays the plain function that it is."""
    return _register(function, inlined=True)


def rare_rule(function: Function) -> Function:
    """A rule that is called, not copied into its callers, which keeps them small and quick."""
    return _register(function, inlined=False)


def _register(function: Function, inlined: bool) -> Function:
    if function not in _registered:
        _registered.add(function)
        options = {"forceinline": inlined, "pipeline_class": HelperCompiler}
        register_jitable(**options, **_guards(function))(function)
    return function


def _guards(function: Callable[..., Any], allocates: bool = False) -> dict[str, bool]:
    """A user's own rules have their indices checked, so that a slip cannot corrupt memory.

    Ours count references only if they make or return an array, because counting is slow.
    """
    package, _, rest = function.__module__.partition(".")
    is_ours = package == "deckwright" and not rest.startswith("kit.")
    if not is_ours:
        return {"_nrt": True, "boundscheck": True}
    return {"_nrt": allocates or function.__annotations__.get("return") is np.ndarray}


def headers(records: np.ndarray, header: np.dtype[Any]) -> np.ndarray:
    """The records as the compiled engine sees them, which is by their common header alone."""
    if not COMPILING:
        return records
    return np.ndarray(records.shape, header, records, strides=records.strides)


@functools.cache
def _numba_type(kind: Any) -> Any:
    if kind is np.ndarray:
        return types.float32[::1]
    return types.none if kind is None else numba.from_dtype(np.dtype(kind))


def _dispatcher(function: Callable[..., Any], signature: Any, **options: Any) -> Any:
    dispatcher = numba.njit(function, no_cfunc_wrapper=True, **options)
    dispatcher._cache = SourceCache(function, repr((signature, options)))
    return dispatcher


class Callback:
    """A function that compiled code calls by address: one of a game's, or a player's.

    Each argument is given as a record type, `int`, or `np.ndarray` for a row of float32.
    """

    def __init__(
        self,
        function: Callable[..., Any],
        *arguments: Any,
        returns: Any = None,
        allocates: bool = False,
    ) -> None:
        self._function, self._arguments, self._returns = function, arguments, returns
        self._guards = _guards(function, allocates)

    @functools.cached_property
    def _signature(self) -> Any:
        return _numba_type(self._returns)(*map(_numba_type, self._arguments))

    @functools.cached_property
    def _dispatcher(self) -> Any:
        return _dispatcher(self._function, self._signature, no_cpython_wrapper=True, **self._guards)

    @property
    def needs_compiling(self) -> bool:
        return COMPILING and not self._dispatcher._cache.is_filled

    @functools.cached_property
    def address(self) -> int:
        if not COMPILING:
            return python_address(self._function)
        try:
            self._dispatcher.compile(self._signature)
        except UNCOMPILABLE as error:
            raise compile_fault(self._function, error) from None
        [result] = self._dispatcher.overloads.values()
        return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


callback = functools.cache(Callback)


class Kernel:
    """An engine loop that Python calls. It frees the GIL, and has the types of its first call."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._lock = threading.Lock()
        self._run = self._compile_and_run if COMPILING else function

    def __call__(self, *arguments: Any) -> Any:
        try:
            return self._run(*arguments)
        except (IndexError, ArithmeticError) as error:
            raise RulesError(f"A rule failed: {error}.") from error

    def _compile_and_run(self, *arguments: Any) -> Any:
        with self._lock:
            if self._run == self._compile_and_run:
                signature = tuple(map(_argument_type, arguments))
                dispatcher = _dispatcher(self._function, signature, nogil=True, _nrt=False)
                dispatcher.compile(signature)
                dispatcher.disable_compile()
                self._run = dispatcher
        return self._run(*arguments)


def _argument_type(argument: Any) -> Any:
    kind = numba.typeof(argument)
    if isinstance(kind, types.Array) and isinstance(kind.dtype, types.Record):
        return kind.copy(layout="A")  # Each game's records lie at a stride of their own.
    return kind
