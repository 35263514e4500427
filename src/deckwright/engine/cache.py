"""Compiled code on disk, keyed on everything that went into it.

Numba's own cache watches one file, so it runs old code after an edit to a helper. This key follows
a function through every helper and constant that it can reach, wherever they are defined.
"""

import contextlib
import enum
import functools
import hashlib
import importlib
import itertools
import os
import pickle
import secrets
import sys
from collections.abc import Callable, Iterator
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import llvmlite.binding
import numba
import numpy as np
import platformdirs
from numba.core import bytecode, compiler, serialize
from numba.core.runtime import rtsys

from deckwright.support.files import write_atomically
from deckwright.support.user_code import is_users

LIBRARIES = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}

# Numba numbers its symbols from 1 in each process, so functions that two processes compiled could
# share a symbol, and a third that loads both would link the wrong one.
bytecode.FunctionIdentity._unique_ids = itertools.count(secrets.randbits(48))


def cache_folder() -> Path:
    return Path(os.environ.get("DECKWRIGHT_CACHE") or platformdirs.user_cache_dir("deckwright"))


class SourceCache:
    """Stands in for a dispatcher's cache, for one function with one signature."""

    def __init__(self, function: Callable[..., Any], variant: str) -> None:
        # Builds that differ in the stem live side by side; a new key replaces the older ones.
        stem = _digest([variant, function.__code__.co_filename, _toolchain()])
        self._stem = f"{function.__name__.strip('<>')}-{stem}"
        key = _digest(_ingredients(function, set()))
        self.cache_path = cache_folder() / f"{self._stem}-{key}.bin"

    def load_overload(self, signature: Any, context: Any) -> Any:
        try:
            payload = pickle.loads(self.cache_path.read_bytes())
        except (OSError, EOFError, pickle.UnpicklingError):
            return None
        # Numba's own cache loads its whole compiler here, which takes longer than a short match.
        # Compiled code needs only the runtime, and the symbols that this module registers.
        rtsys.initialize(context)
        importlib.import_module("numba.cpython.hashing")
        return compiler.CompileResult._rebuild(context, *payload)

    def save_overload(self, signature: Any, result: Any) -> None:
        if result.library.has_dynamic_globals:  # It holds addresses from this process.
            return
        with contextlib.suppress(OSError):  # Without a cache we are slower to start, but right.
            for outdated in self.cache_path.parent.glob(f"{self._stem}-*.bin"):
                outdated.unlink(missing_ok=True)
            write_atomically(self.cache_path, serialize.dumps(result._reduce()))


def _digest(parts: Any) -> str:
    return hashlib.sha256(repr(list(parts)).encode()).hexdigest()[:20]


@functools.cache
def _toolchain() -> str:
    processor = llvmlite.binding.get_host_cpu_name(), llvmlite.binding.get_host_cpu_features()
    switches = numba.config.BOUNDSCHECK, numba.config.CPU_NAME, numba.config.CPU_FEATURES
    versions = sys.version, numba.__version__, np.__version__, llvmlite.__version__
    return repr((processor, switches, versions))


def _ingredients(value: Any, seen: set[Any]) -> Iterator[Any]:
    """Everything about a value that can change the code compiled from it."""
    value = getattr(value, "py_func", value)
    if isinstance(value, FunctionType):
        if value not in seen and not _in_library(value.__module__):
            seen.add(value)
            yield from _function_ingredients(value, seen)
    elif isinstance(value, CodeType):
        yield value.co_code, value.co_names
        yield from _ingredients(value.co_consts, seen)
    elif isinstance(value, tuple):
        yield len(value), getattr(value, "_fields", None)
        for item in value:
            yield from _ingredients(item, seen)
    elif isinstance(value, np.ndarray):
        yield value.dtype.descr, value.shape, value.tobytes()
    elif isinstance(value, frozenset):
        yield sorted(map(repr, value))
    elif isinstance(value, type) and issubclass(value, enum.Enum):
        yield list(value)
    elif isinstance(value, int | float | str | bytes | type | enum.Enum | np.generic | np.dtype):
        yield value


def _function_ingredients(function: FunctionType, seen: set[Any]) -> Iterator[Any]:
    # The file covers what the walk cannot reach, such as an overload beside its Python twin.
    yield _file_digest(function.__code__.co_filename)
    if is_users(function.__code__.co_filename):
        # It stands for the source as it was run, and compiled code imports it when it is loaded.
        yield function.__module__
    closure = tuple(cell.cell_contents for cell in function.__closure__ or ())
    yield from _ingredients((function.__code__, function.__defaults__, closure), seen)
    names = sorted(_names(function.__code__))
    scopes = [function.__globals__]
    for scope in scopes:  # It grows as `module.name` leads into other modules.
        for value in (scope[name] for name in names if name in scope):
            if not isinstance(value, ModuleType):
                yield from _ingredients(value, seen)
            elif not _in_library(value.__name__) and all(vars(value) is not s for s in scopes):
                scopes.append(vars(value))


def _names(code: CodeType) -> set[str]:
    inner = (_names(each) for each in code.co_consts if isinstance(each, CodeType))
    return set(code.co_names).union(*inner)


def _in_library(module: str | None) -> bool:
    return (module or "").partition(".")[0] in LIBRARIES


def _file_digest(filename: str) -> bytes:
    path = Path(filename)
    return hashlib.sha256(path.read_bytes()).digest() if path.is_file() else b""
