"""A list of names with counts and no header, such as a deck list: `4 Jab`, `4x Jab` or `Jab`.

A name may itself hold figures, as "100 Fists" does, so each line is read against the known names.
"""

import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deckwright.support.errors import InputError, nearest, suggest
from deckwright.support.names import Names
from deckwright.support.notices import NOTICES

LONGEST_LINE = 200  # Twice the longest name. What follows can only be a comment or a note.

TIMES = "[xX*\N{MULTIPLICATION SIGN}]"
_COUNT = r"(?P<count>-?\d{1,9}(?:[.,]\d{1,20})?)"
_GAP = "(?: ?[,;:=|] ?| [-\N{EN DASH}\N{EM DASH}] | )"
_FORMS = [
    re.compile(each)
    for each in (
        rf"{_COUNT} ?{TIMES}{_GAP}?(?P<name>.+)",
        rf"{_COUNT}(?: cop(?:y|ies) of)?{_GAP}(?P<name>.+)",
        rf"{TIMES}{_COUNT}{_GAP}(?P<name>.+)",
        rf"(?P<name>.+?){_GAP}[(\[]?(?:{TIMES} ?)?{_COUNT}(?:{TIMES}| cop(?:y|ies))?[)\]]?",
    )
]
_COUNT_ALONE = re.compile(rf"{TIMES}?{_COUNT}{TIMES}?")
_BULLET = re.compile("^[-*+\N{BULLET}\N{EN DASH}] ")
_COMMENT = re.compile("(?:^| )(?:#|//)")
_SIZE = r"(?:[ :,-]{0,3}\(?(?P<size>\d{1,9})(?: cards)?\)?)?"
_HEADING = re.compile(
    rf"(?i)\[?(?:(?:main ?)?deck ?(?:list)?|main ?(?:board)?)\]?{_SIZE}:?|\D.*:|\[\D+\]|[-=_*]+"
)
_TOTAL = re.compile(
    r"(?i)total(?: cards)?[ :,=]{1,3}(\d{1,9})(?: cards)?|(\d{1,9}) cards(?: total)?"
)
_SIDEBOARD = re.compile(rf"(?i)[#/\[ ]*(?:side|maybe) ?(?:board|deck)\]?{_SIZE}:?")


class Line(NamedTuple):
    place: str
    cells: Sequence[str]  # Tidy, and none is empty.


class Entry(NamedTuple):
    place: str
    name: str
    copies: str | None  # None if the line has only a name.


def read_entries(lines: Iterable[Line], known: Names, noun: str, most: int) -> list[Entry]:
    """Each name, as it is known. The list may have a title, headings, comments and a total."""
    entries: list[tuple[Line, list[Entry]]] = []
    sideboard = total = None
    for line in lines:
        text = _text(line, known)
        readings = list(_readings(line, text, known))
        if not readings and _SIDEBOARD.fullmatch(", ".join(line.cells)):
            sideboard = line
        elif not readings and (found := _TOTAL.fullmatch(text)):
            total = line.place, int(found[1] or found[2])
        elif readings or (text and not _HEADING.fullmatch(text)):
            if sideboard:
                raise InputError(f"{sideboard.place} begins a sideboard. List only the deck.")
            if len(entries) == most:
                raise InputError(f"{line.place} is past the limit of {most} rows.")
            if not readings and entries:  # Only the first line may be a title.
                raise _unknown(line, known, noun)
            entries.append((line, readings))
    if entries and not entries[0][1]:
        _check_title(entries[0][0], [readings for _, readings in entries[1:]], known, noun)
        del entries[0]
    are_counted = any(readings[0].copies for _, readings in entries)
    chosen = [_one_of(readings, are_counted) for _, readings in entries]
    if total:
        _check_total(*total, chosen)
    return chosen


def is_entry(cells: Sequence[str], known: Names) -> bool:
    """Whether these cells give a known name and its count."""
    line = Line("", cells)
    return any(each.copies for each in _readings(line, _text(line, known), known))


def _text(line: Line, known: Names) -> str:
    """The line without its comment. A name may hold a comma, or the mark of a comment."""
    text = ", ".join(line.cells)[:LONGEST_LINE]
    if text.startswith(("# ", "//")):
        return ""
    ends = [mark.start() for mark in _COMMENT.finditer(text)][:2]
    if not ends:
        return text
    cuts = [text[:end].rstrip(",") for end in ends]
    return next((cut for cut in (text, *cuts[::-1]) if any(_readings(line, cut, known))), cuts[0])


def _readings(line: Line, text: str, known: Names) -> Iterator[Entry]:
    """Each way to read the line that gives a known name, beginning with the name alone."""
    if not text:
        return
    found = set()
    for typed, count in _splits(line, text, known):
        if (name := known.find(typed)) and (name, count) not in found:
            found.add((name, count))
            yield Entry(line.place, name, count)


def _splits(line: Line, text: str, known: Names) -> Iterator[tuple[str, str | None]]:
    """Each way to take the line as a name and a count."""
    for each in dict.fromkeys([text, _BULLET.sub("", text)]):
        yield each, None
        for form in _FORMS:
            if found := form.fullmatch(each):
                yield found["name"], found["count"]
    pair, notes = line.cells[:2], line.cells[2:]
    if notes and not any(_COUNT_ALONE.fullmatch(note) or known.find(note) for note in notes):
        for name, count in (pair, pair[::-1]):
            if found := _COUNT_ALONE.fullmatch(count):
                yield name, found["count"]


def _one_of(readings: list[Entry], others_are_counted: bool) -> Entry:
    """Where both "Jab" and "Jab 2" are names, the line `Jab 2` has two meanings."""
    if len(readings) == 1 or not (others_are_counted or readings[0].copies):
        return readings[0]
    ways = " or ".join(f"'{each.copies or 1}x {each.name}'" for each in readings)
    raise InputError(f"{readings[0].place} can be read in two ways. Write {ways}.")


def _check_title(line: Line, rest: list[list[Entry]], known: Names, noun: str) -> None:
    """A title stands out from a wrong name only where every name has a count, and it has none."""
    text = _text(line, known)
    looks_counted = any(form.fullmatch(_BULLET.sub("", text)) for form in _FORMS)
    stands_out = rest and all(readings[0].copies for readings in rest)
    is_titled = re.search(r"(?i)\b(deck|list)", text) and not text[0].isdigit() and rest
    if nearest(text, known.all) or not (is_titled or (stands_out and not looks_counted)):
        raise _unknown(line, known, noun)
    NOTICES.warning(f"{line.place} has {text!r}, which is no {noun}, so it was taken as a title.")


def _check_total(place: str, total: int, entries: list[Entry]) -> None:
    listed = sum(float((each.copies or "1").replace(",", ".")) for each in entries)
    if listed != total:
        raise InputError(f"{place} gives a total of {total}, but the list has {listed:g}.")


def _unknown(line: Line, known: Names, noun: str) -> InputError:
    names = [name for name, _ in _splits(line, _text(line, known), known)]
    near = [name for name in names[::-1] if nearest(name, known.all)]
    typed = (near or names[::-1])[0]
    return InputError(
        f"{line.place} has {typed!r}, which is no {noun}. {suggest(typed, known.all)}"
    )
