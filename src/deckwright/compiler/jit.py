"""Turning plain Python functions into compiled ones, or leaving them be under NUMBA_DISABLE_JIT."""

import contextlib
import functools
import gc
import threading
from collections.abc import Callable, Iterator
from typing import Any

import llvmlite.binding
import numba
import numpy as np
from numba import types

from deckwright.compiler.cache import SourceCache
from deckwright.compiler.faults import UNCOMPILABLE, RulesError, compile_fault
from deckwright.compiler.intrinsics import python_address
from deckwright.compiler.linking import register_helper, register_shared

COMPILING = not numba.config.DISABLE_JIT

_registered: set[Callable[..., Any]] = set()
_checked: set[Callable[..., Any]] = set()


def register(function: Callable[..., Any], is_inlined: bool, is_checked: bool = False) -> None:
    """Let compiled code call this function."""
    if function not in _registered:
        _registered.add(function)
        if is_checked:
            _checked.add(function)
        register_helper(function, function, forceinline=is_inlined, **_guards(function))


def register_for_all_games(function: Callable[..., Any]) -> None:
    """It is compiled and cached by itself, so no game has to compile it again."""
    _registered.add(function)
    register_shared(function, _link_shared)


@functools.cache
def _link_shared(function: Callable[..., Any], kinds: tuple[Any, ...]) -> tuple[str, Any]:
    dispatcher = _dispatcher(function, kinds, no_cpython_wrapper=True, **_guards(function))
    dispatcher.compile(kinds)
    [result] = dispatcher.overloads.values()
    symbol = f"deckwright_{dispatcher._cache.cache_path.stem}"
    llvmlite.binding.add_symbol(symbol, _address(result))
    return symbol, result.signature


def _address(result: Any) -> int:
    return int(result.library.get_pointer_to_function(result.fndesc.llvm_func_name))


def _guards(function: Callable[..., Any], allocates: bool = False) -> dict[str, bool]:
    """A user's own rules have their indices checked, so that a slip cannot corrupt memory.

    Outside the kit, ours count references only if they make or return an array: counting is slow.
    """
    package, _, rest = function.__module__.partition(".")
    if package != "deckwright" or function in _checked:
        return {"_nrt": True, "boundscheck": True}
    if rest.startswith("kit."):
        return {"_nrt": True}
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


@contextlib.contextmanager
def _without_collecting() -> Iterator[None]:
    """Numba makes millions of objects that live on, and the collector would walk them often."""
    was_enabled = gc.isenabled()
    gc.disable()
    try:
        yield
    finally:
        if was_enabled:
            gc.enable()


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
        # For a function that is seldom needed: a word that is 0 until `address` has been asked for.
        self.slot = np.zeros(1, np.int64)

    @functools.cached_property
    def _signature(self) -> Any:
        return _numba_type(self._returns)(*map(_numba_type, self._arguments))

    @functools.cached_property
    def _dispatcher(self) -> Any:
        return _dispatcher(self._function, self._signature, no_cpython_wrapper=True, **self._guards)

    @property
    def needs_compiling(self) -> bool:
        return COMPILING and not self.slot[0] and not self._dispatcher._cache.is_filled

    @functools.cached_property
    def address(self) -> int:
        self.slot[0] = self._compile() if COMPILING else python_address(self._function)
        return int(self.slot[0])

    def _compile(self) -> int:
        try:
            with _without_collecting():
                self._dispatcher.compile(self._signature)
        except UNCOMPILABLE as error:
            raise compile_fault(self._function, error) from None
        [result] = self._dispatcher.overloads.values()
        return _address(result)


def callback(function: Callable[..., Any], *arguments: Any, **options: Any) -> Callback:
    return _shared_callback(COMPILING, function, *arguments, **options)


@functools.cache
def _shared_callback(is_compiled: bool, *arguments: Any, **options: Any) -> Callback:
    """Tests turn compiling off for a while, and an address means nothing in the other mode."""
    return Callback(*arguments, **options)


class Kernel:
    """An engine loop that Python calls. It frees the GIL, and has the types of its first call."""

    def __init__(self, function: Callable[..., Any]) -> None:
        self._function = function
        self._lock = threading.Lock()
        self._run: Callable[..., Any] = self._compile_and_run

    def __call__(self, *arguments: Any) -> Any:
        try:
            return self._run(*arguments) if COMPILING else self._function(*arguments)
        except (IndexError, ArithmeticError) as error:
            raise RulesError(f"A rule failed: {error}.") from error

    def _compile_and_run(self, *arguments: Any) -> Any:
        with self._lock:
            if self._run == self._compile_and_run:
                signature = tuple(map(_argument_type, arguments))
                dispatcher = _dispatcher(self._function, signature, nogil=True, _nrt=False)
                with _without_collecting():
                    dispatcher.compile(signature)
                dispatcher.disable_compile()
                self._run = dispatcher
        return self._run(*arguments)


def _argument_type(argument: Any) -> Any:
    kind = numba.typeof(argument)
    if isinstance(kind, types.Array) and isinstance(kind.dtype, types.Record):
        return kind.copy(layout="A")  # Each game's records lie at a stride of their own.
    return kind
