"""Faults in a game's own rules, put in terms of its author's file."""

import re
from collections.abc import Callable
from typing import Any

from numba.core import errors

from deckwright.support.errors import InputError
from deckwright.support.user_code import is_users, quote_line

UNCOMPILABLE = errors.NumbaError, errors.UnsupportedBytecodeError

_PLACE = re.compile(r'File "(.+?)", line (\d+)|(?:at|from) (.+?\.py) \((\d+)\)')
_COLOURS = re.compile(r"\x1b\[[\d;]*m")
# Numba's complaints, the most telling first, and each in an author's words.
_COMPLAINTS = {
    r"Field '(\w+)' was not found": "there is no field or setting named {}",
    r"Unknown attribute '(\w+)' of type Record": "there is no field or setting named {}",
    r"NameError: name '(\w+)' is not defined": "the name {} is not defined",
    r"Untyped global name '(\w+)'": "it cannot use {}, only numbers, tuples, arrays and functions",
    r"Cannot unify .* for '([^.']+)": "{} holds different kinds of value at different times",
    r"Unknown attribute '(\w+)'": "this value has no {} in compiled code",
    r"No conversion from|Can't unify return": "a named number returns a whole number on every "
    "path, `start`, `legal` and `play` return nothing, and a helper always the same kind of value",
    r"(missing a required argument: '\w+'|too many positional arguments)": "this call is wrong: {}",
    r"No implementation of function .*?function (\w+)": "{} cannot be used on these kinds of value",
}


class RulesError(InputError):
    """The rules broke the contract while a game was being played."""

    ADVICE = " To find the line, run: deckwright check GAME"

    def __str__(self) -> str:
        return super().__str__() + self.ADVICE


def compile_fault(function: Callable[..., Any], error: Exception) -> Exception:
    """Numba's report of a fault, which can run to pages, as one sentence and the user's line."""
    report = _COLOURS.sub("", str(error))
    places = [(a or c, int(b or d)) for a, b, c, d in _PLACE.findall(report)]
    places.append((function.__code__.co_filename, function.__code__.co_firstlineno))
    theirs = [(path, line) for name, line in places if (path := is_users(name))]
    if not theirs:
        return error
    lines = [each for each in report.splitlines() if each and not each.startswith("Failed in")]
    reason = lines[0].rstrip(".")
    for pattern, wording in _COMPLAINTS.items():
        if matches := list(re.finditer(pattern, report)):
            found = matches[-1]  # The report goes from the outermost call to the innermost.
            reason = wording.format(repr(found[found.lastindex or 0]))
            break
    return InputError(f"Numba cannot compile this: {reason}.\n{quote_line(*theirs[0])}")
