"""Pointing at the lines of a user's own Python files."""

import contextlib
import importlib.util
import os
import traceback
from collections.abc import Iterator
from pathlib import Path

from deckwright.support.errors import InputError
from deckwright.support.files import LARGEST_TEXT_FILE, read_bytes

_sources: dict[str, bytes] = {}  # Of the files that have been run, by path.


def adopt(filename: str) -> bytes:
    """Read a Python file, and count it as the user's from now on."""
    _sources[filename] = read_bytes(Path(filename), LARGEST_TEXT_FILE)
    return _sources[filename]


def source_of(filename: str) -> bytes:
    """The file as it was when it was last run."""
    return _sources.get(filename) or read_bytes(Path(filename), LARGEST_TEXT_FILE)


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
    source = source_of(filename)
    try:
        text = "".join(importlib.util.decode_source(source).splitlines()[number - 1 : number])
    except (SyntaxError, UnicodeDecodeError):
        text = "Save the file as UTF-8."
    return f"{filename}, line {number}:\n    {text.strip()}"
