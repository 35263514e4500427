"""Everything about a function that can change the code compiled from it.

The walk follows it through every helper and constant that it can reach, wherever they are defined.
Of a user's file it takes nothing else, so comments, paths and unused tables do not count.
"""

import dis
import enum
import functools
import hashlib
import sys
from collections.abc import Callable, Iterator
from inspect import CO_VARARGS
from pathlib import Path
from types import CodeType, FunctionType, ModuleType
from typing import Any

import numpy as np

from deckwright.support.user_code import is_users, source_of

LIBRARIES = {"numba", "numpy", "llvmlite", *sys.stdlib_module_names}

_PLAIN = int | float | complex | str | bytes | range | slice | np.dtype | None


def ingredients(function: Callable[..., Any]) -> list[Any]:
    return list(_Walk().value(function))


@functools.lru_cache(maxsize=4096)
def _disassembled(code: CodeType) -> tuple[dis.Instruction, ...]:
    return tuple(dis.get_instructions(code))


def instructions(code: CodeType) -> tuple[tuple[str, Any], ...]:
    """Each with the constant or name that it uses. No instruction uses a docstring."""
    return tuple(
        (each.opname, code.co_consts[each.arg or 0] if each.opcode in dis.hasconst else each.argval)
        for each in _disassembled(code)
    )


class _Walk:
    def __init__(self) -> None:
        self._seen: dict[FunctionType, int] = {}

    def value(self, value: Any) -> Iterator[Any]:
        value = getattr(value, "py_func", value)
        if isinstance(value, FunctionType) and not _in_library(value.__module__):
            is_new = value not in self._seen
            yield self._seen.setdefault(value, len(self._seen))
            yield from self._function(value) if is_new else ()
        elif isinstance(value, CodeType):
            yield from self._code(value)
        elif isinstance(value, enum.Enum):
            yield type(value).__name__, value.name, repr(value.value)
        elif isinstance(value, tuple):
            yield len(value), getattr(value, "_fields", None)
            for item in value:
                yield from self.value(item)
        elif isinstance(value, np.ndarray | np.generic):
            yield value.dtype.descr, value.shape, value.flags.f_contiguous, value.tobytes()
        elif isinstance(value, frozenset):
            yield sorted(map(repr, value))
        elif isinstance(value, _PLAIN):
            yield (value,)
        elif isinstance(value, type):
            yield from self._class(value)
        elif isinstance(value, ModuleType):
            yield value.__name__ if _in_library(value.__name__) else ModuleType
        elif _in_library(type(value).__module__) and callable(value):
            yield getattr(value, "__module__", None), getattr(value, "__name__", None)
            yield str(value) if type(value).__module__.startswith("numba.core.types") else None
        else:
            yield type(value).__name__

    def _class(self, value: type) -> Iterator[Any]:
        if issubclass(value, enum.Enum):
            yield from self.value(tuple(value))
        elif hasattr(value, "_fields"):
            yield value._fields, repr(getattr(value, "_field_defaults", None))
        else:  # Compiled code finds an exception's class by its module.
            yield value

    def _code(self, code: CodeType) -> Iterator[Any]:
        yield code.co_argcount, code.co_kwonlyargcount, code.co_exceptiontable
        yield code.co_varnames, code.co_freevars, code.co_cellvars, code.co_flags & CO_VARARGS
        if is_users(code.co_filename):
            yield from self.value(instructions(code))
        else:  # The same with its docstring, and quicker to read.
            yield code.co_code, code.co_names
            yield from self.value(code.co_consts)

    def _function(self, function: FunctionType) -> Iterator[Any]:
        code, scope = function.__code__, function.__globals__
        is_own = is_users(code.co_filename) is not None
        if not is_own or any(map(_is_from_numba, scope.values())):
            # The file covers what the walk cannot reach, such as an overload beside its twin.
            yield _file_digest(code.co_filename)
        closure = tuple(cell.cell_contents for cell in function.__closure__ or ())
        keywords = tuple((function.__kwdefaults__ or {}).items())
        yield from self.value((code, function.__defaults__, keywords, closure))

        names = sorted(_names(code))
        # An attribute, as in `r.cost`, may share its name with a table that is not compiled in.
        used = sorted(_globals(code)) if is_own else names
        reached = [(name, scope[name]) for name in used if name in scope]
        yield from self.value(tuple(reached))
        modules = _own_modules([*closure, *(value for _, value in reached)], [])
        for module in modules:  # It grows as `module.name` leads into other modules.
            reached = [(name, vars(module)[name]) for name in names if name in vars(module)]
            yield from self.value(tuple(reached))
            modules += _own_modules([value for _, value in reached], modules)


def _own_modules(values: list[Any], known: list[ModuleType]) -> list[ModuleType]:
    modules = dict.fromkeys(each for each in values if isinstance(each, ModuleType))
    return [each for each in modules if not _in_library(each.__name__) and each not in known]


def _inner(code: CodeType) -> list[CodeType]:
    return [each for each in code.co_consts if isinstance(each, CodeType)]


def _names(code: CodeType) -> set[str]:
    return set(code.co_names).union(*map(_names, _inner(code)))


def _globals(code: CodeType) -> set[str]:
    loads = {name for operation, name in instructions(code) if operation == "LOAD_GLOBAL"}
    return loads.union(*map(_globals, _inner(code)))


def _in_library(module: str | None) -> bool:
    return (module or "").partition(".")[0] in LIBRARIES


def _is_from_numba(value: Any) -> bool:
    name = value.__name__ if isinstance(value, ModuleType) else getattr(value, "__module__", "")
    return str(name).partition(".")[0] == "numba"


def _file_digest(filename: str) -> bytes:
    if is_users(filename) or Path(filename).is_file():
        return hashlib.sha256(source_of(filename)).digest()
    return b""
