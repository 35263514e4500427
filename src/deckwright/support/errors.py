"""The error for bad input, and the wording that its messages share."""

import difflib
import numbers
import reprlib
from collections.abc import Callable, Iterable, Sequence
from typing import TYPE_CHECKING

if TYPE_CHECKING:  # `--help` imports this file, and should not wait for pydantic.
    from pydantic import ValidationError

MOST_NAMES_LISTED = 30


class InputError(ValueError):
    """Something that the user gave us is wrong. The message names the place and the fix."""


def nearest(name: str, known: Iterable[str], cutoff: float = 0.7) -> str | None:
    """The known name that this one probably misspells."""
    by_folded = {each.casefold(): each for each in known}
    near = difflib.get_close_matches(name.casefold(), by_folded, n=1, cutoff=cutoff)
    return by_folded[near[0]] if near else None


def suggest(name: str, known: Iterable[str]) -> str:
    """A sentence that offers the nearest known name, or failing that the whole list."""
    names = list(known)
    if near := nearest(name, names):
        return f"Did you mean {near!r}?"
    more = ", ..." if len(names) > MOST_NAMES_LISTED else "."
    return f"Choose from: {', '.join(names[:MOST_NAMES_LISTED])}{more}"


def one_of(values: Iterable[object]) -> str:
    """Such as "2, 3 or 4"."""
    *earlier, last = map(str, values)
    return f"{', '.join(earlier)} or {last}" if earlier else last


def dotted(location: Sequence[int | str]) -> str:
    """A place in nested data, with positions counted from 1 as people do."""
    return " ".join(str(part + 1) if isinstance(part, int) else part for part in location)


def explain(
    error: "ValidationError",
    known: Iterable[str] = (),
    place: Callable[[Sequence[int | str]], str] = dotted,
) -> str:
    """Pydantic's complaints in plain sentences, one a line."""
    known = list(known)
    lines = []
    for fault in error.errors()[:5]:
        where, message = place(fault["loc"]), fault["msg"].removeprefix("Value error, ")
        if fault["type"] == "extra_forbidden":
            key = str(fault["loc"][-1])
            hint = "It belongs under another heading." if key in known else suggest(key, known)
            lines.append(f"{where} is not known. {hint}")
        elif fault["type"] == "missing":
            lines.append(f"{where} is missing.")
        elif fault["type"] == "value_error":
            lines.append(f"{where}: {message}" if where else message)
        else:
            advice = message.replace("Input should", "it should").partition(", unable to parse")[0]
            advice = advice.replace("a valid integer", "a whole number, in plain digits")
            lines.append(f"{where or 'The content'} is {reprlib.repr(fault['input'])}: {advice}.")
    return "\n".join(lines)


def check_range(name: str, value: object, low: int, high: int) -> None:
    if not isinstance(value, numbers.Integral) or not low <= int(value) <= high:
        raise InputError(f"{name} is {value!r}: it should be a whole number, {low:,} to {high:,}.")
