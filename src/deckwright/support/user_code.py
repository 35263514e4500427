"""Running a user's own Python file, and pointing at its lines."""

import contextlib
import functools
import hashlib
import importlib.util
import os
import sys
import traceback
from collections.abc import Iterator
from pathlib import Path
from types import ModuleType

from deckwright.support.errors import InputError
from deckwright.support.files import LARGEST_TEXT_FILE, read_bytes

_sources: dict[str, bytes] = {}  # Of the files that have been run, by path.


def read_source(path: Path) -> bytes:
    return read_bytes(path, LARGEST_TEXT_FILE)


@functools.cache
def run_source(source: bytes, filename: str) -> ModuleType:
    """The file as a module. Python's own import could serve an edit's old bytecode."""
    module = ModuleType(f"user_{hashlib.sha256(source + filename.encode()).hexdigest()[:16]}")
    module.__file__, sys.modules[module.__name__], _sources[filename] = filename, module, source
    with importable(Path(filename).parent), explained():
        exec(compile(source, filename, "exec"), vars(module))
    return module


def adopt(filename: str) -> None:
    """Count a module that was imported in the usual way as the user's."""
    _sources[filename] = read_source(Path(filename))


@contextlib.contextmanager
def importable(folder: Path) -> Iterator[None]:
    sys.path.insert(0, str(folder))
    try:
        yield
    finally:
        sys.path.remove(str(folder))


@contextlib.contextmanager
def explained() -> Iterator[None]:
    """An exception becomes an InputError that quotes the innermost line of the user's."""
    try:
        yield
    except Exception as error:
        places = [
            (each.filename, each.lineno) for each in traceback.extract_tb(error.__traceback__)
        ]
        message = (
            str(error) if isinstance(error, InputError) else f"{type(error).__name__}: {error}"
        )
        if isinstance(error, SyntaxError):
            places.append((error.filename or "", error.lineno))
            message = f"This is not valid Python: {error.msg}."
        quotes = [quote_line(name, line or 1) for name, line in places if name in _sources]
        raise InputError("\n".join([message, *quotes[-1:]])) from error


def is_users(filename: str) -> str | None:
    """The user's file that this names, if any. Numba gives paths from the working folder."""
    names = filename, os.path.abspath(filename)  # noqa: PTH100
    return next((each for each in names if each in _sources), None)


def quote_line(filename: str, number: int) -> str:
    source = _sources.get(filename) or read_source(Path(filename))
    try:
        text = "".join(importlib.util.decode_source(source).splitlines()[number - 1 : number])
    except (SyntaxError, UnicodeDecodeError):
        text = "Save the file as UTF-8."
    return f"{filename}, line {number}:\n    {text.strip()}"
