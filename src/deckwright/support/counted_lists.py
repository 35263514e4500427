"""A list of names with counts and no header, such as a deck list: `4 Jab`, `4x Jab` or `Jab`.

A name may itself hold figures, as "100 Fists" does, so each line is read against the known names.
"""

import itertools
import re
from collections.abc import Iterable, Iterator, Sequence
from typing import NamedTuple

from deckwright.support.errors import InputError, nearest, suggest
from deckwright.support.names import Names
from deckwright.support.notices import NOTICES

MOST_HEADINGS = 20
LONGEST_LINE = 200  # Twice the longest name. What follows can only be a comment or a note.

COMMENT_MARKS = "# ", "//"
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
_SIZED_HEADING = re.compile(r"\D.* \((\d{1,9})(?: cards)?\):?")
_TITLE = re.compile(r"(?i)(?:\D.*)?\b(?:deck|list)\b(?:\D*|\W*v?[\d.]+\W*)")
_SIDEBOARD = re.compile(rf"(?i)[#/\[ ]*(?:side|maybe) ?(?:board|deck)\]?{_SIZE}:?")


class Line(NamedTuple):
    place: str
    cells: Sequence[str]  # Tidy, and none is empty.
    follows_a_gap: bool = False


class Entry(NamedTuple):
    place: str
    name: str
    copies: str | None  # None if the line has only a name.


class _Readings(NamedTuple):
    line: Line
    ways: list[Entry]  # Empty if it gives no known name.


def read_entries(lines: Iterable[Line], known: Names, noun: str, most: int) -> list[Entry]:
    """Each name, as it is known. The list may have a title, headings, comments and a total."""
    entries: list[_Readings] = []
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
            entries.append(_Readings(line, readings))
    _check_headings(entries, known, noun)
    are_counted = any(ways[0].copies for _, ways in entries if ways)
    chosen = [_one_of(ways, are_counted) for _, ways in entries if ways]
    if total:
        _check_total(*total, chosen)
    return chosen


def is_entry(cells: Sequence[str], known: Names) -> bool:
    """Whether these cells give a known name, with or without a count."""
    line = Line("", cells)
    return any(_readings(line, _text(line, known), known))


def _text(line: Line, known: Names) -> str:
    """The line without its comment. A name may hold a comma, or the mark of a comment."""
    text = ", ".join(line.cells)[:LONGEST_LINE]
    if text.startswith(COMMENT_MARKS):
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


def _check_headings(lines: list[_Readings], known: Names, noun: str) -> None:
    """A line with no known name is refused, unless its place and form show it to be a heading."""
    unknown = [at for at, each in enumerate(lines) if not each.ways]
    for position, at in enumerate(unknown):
        line = lines[at].line
        text = _text(line, known)
        is_misspelt = any(nearest(name, known.all) for name, _ in _splits(line, text, known))
        if is_misspelt or position == MOST_HEADINGS or not _is_heading(text, lines, at):
            raise _unknown(line, known, noun)
        NOTICES.warning(
            f"{line.place} has {text!r}, which is no {noun}, so it was taken as a heading."
        )


def _is_heading(text: str, lines: list[_Readings], at: int) -> bool:
    entries = [each for each in lines if each.ways]
    section = list(itertools.takewhile(lambda each: each.ways, lines[at + 1 :]))
    if not (section or (at == 0 and entries)):
        return False
    if at == 0 and _TITLE.fullmatch(text):
        return True
    if sized := _SIZED_HEADING.fullmatch(text):  # Such as "Attacks (12)", above twelve of them.
        is_set_apart = not any(each.line.cells[-1].endswith(")") for each in entries)
        sizes = itertools.accumulate(_size(each.ways[:1]) for each in section)
        return is_set_apart and int(sized[1]) in sizes
    looks_counted = any(form.fullmatch(_BULLET.sub("", text)) for form in _FORMS)
    is_set_apart = not looks_counted and all(each.ways[0].copies for each in entries)
    return is_set_apart and (at == 0 or lines[at].line.follows_a_gap)


def _size(entries: Iterable[Entry]) -> float:
    return sum(float((each.copies or "1").replace(",", ".")) for each in entries)


def _check_total(place: str, total: int, entries: list[Entry]) -> None:
    if (listed := _size(entries)) != total:
        raise InputError(f"{place} gives a total of {total}, but the list has {listed:g}.")


def _unknown(line: Line, known: Names, noun: str) -> InputError:
    names = [name for name, _ in _splits(line, _text(line, known), known)]
    near = [name for name in names[::-1] if nearest(name, known.all)]
    typed = (near or names[::-1])[0]
    return InputError(
        f"{line.place} has {typed!r}, which is no {noun}. {suggest(typed, known.all)}"
    )
