"""Where a table lies in a file: its sheet or delimiter, its header, and its columns."""

import itertools
import re
from pathlib import Path
from typing import NamedTuple

from pydantic import AliasChoices, BaseModel

from deckwright.support.counted_lists import is_entry
from deckwright.support.errors import InputError, nearest
from deckwright.support.names import Names, tidy
from deckwright.support.sheets import MOST_COLUMNS, Sheet

HEADER_WITHIN_ROWS = 20
LONGEST_HEADING = 200
MOST_HEADINGS_NAMED = 8


class Header(NamedTuple):
    sheet: Sheet
    number: int
    cells: list[str]
    fields: set[str]  # Those that it names.
    has_entries: bool = False  # Whether one of the sheet's early rows is an entry of a list.

    @property
    def place(self) -> str:
        return f"{self.sheet.place}, row {self.number}"

    @property
    def headings(self) -> int:
        return sum(map(bool, self.cells))


def field_named(model: type[BaseModel], heading: str) -> str | None:
    return _spellings(model).get(_folded(heading))


def _spellings(model: type[BaseModel]) -> dict[str, str]:
    """Each accepted heading, and the field that it names."""
    spellings = {}
    for name, field in model.model_fields.items():
        alias = field.validation_alias
        for spelling in alias.choices if isinstance(alias, AliasChoices) else [name]:
            spellings[_folded(str(spelling))] = name
    return spellings


def _folded(heading: str) -> str:
    return re.sub("[_-]", " ", heading.casefold()).strip(" .:*")


def find_header(
    path: Path, sheets: list[Sheet], model: type[BaseModel], known: Names | None
) -> Header:
    """The early row that names the most columns, under any delimiter or on any sheet."""
    if not sheets:
        raise InputError(f"{path} has no visible sheet of cells.")
    headers = [_best_header(sheet, _spellings(model), known) for sheet in sheets]
    if sheets[0].delimiter:
        return max(headers, key=lambda each: (len(each.fields), len(each.cells)))

    headers = [each for each in headers if each.cells and not _is_a_wider_table(each)] or headers
    best = max(headers, key=lambda each: (each.has_entries, len(each.fields)))
    # A sheet that all but fits is more likely the current one, with a slip, than another table.
    for other in (each for each in headers if each is not best and _nearly_fits(each, model)):
        try:
            find_columns(other, model)
        except InputError as error:
            raise InputError(
                f"{error} To read another sheet, name it: {best.sheet.place}"
            ) from None
    rivals = [
        each.sheet.place
        for each in headers
        if each.has_entries or len(each.fields) == len(model.model_fields)
    ]
    if len(rivals) > 1:
        raise InputError(f"Several sheets fit. Name one: {' or '.join(sorted(rivals))}")
    return best


def _is_a_wider_table(header: Header) -> bool:
    """A list of two columns fits into most tables."""
    return 0 < len(header.fields) <= 2 < header.headings - 3


def _best_header(sheet: Sheet, spellings: dict[str, str], known: Names | None) -> Header:
    early = list(itertools.islice(sheet.rows, HEADER_WITHIN_ROWS))
    whole, headers = sheet._replace(rows=itertools.chain(early, sheet.rows)), []
    has_entries = False
    for number, untidy in early:
        cells = [tidy(cell[:LONGEST_HEADING]) for cell in untidy[:MOST_COLUMNS]]
        fields = {spellings[_folded(cell)] for cell in cells if _folded(cell) in spellings}
        if known and is_entry([cell for cell in cells if cell], known):
            has_entries, fields = True, set()  # A card may be called Title or Count.
        headers.append(Header(whole, number, cells, fields))
    best = max(
        headers,
        key=lambda each: (len(each.fields), 0 if each.fields else len(each.cells)),
        default=Header(whole, 1, [], set()),
    )
    return best._replace(has_entries=has_entries)


def _nearly_fits(header: Header, model: type[BaseModel]) -> bool:
    missing = model.model_fields.keys() - header.fields
    absent = [name for name in missing if not nearest(name, header.cells)]  # The rest are misspelt.
    if len(model.model_fields) == 2:
        return len(missing) == 1 and header.headings > 1 and (header.has_entries or not absent)
    return len(absent) <= max(len(model.model_fields) // 4, 1)


def find_columns(header: Header, model: type[BaseModel]) -> dict[str, int]:
    spellings, columns = _spellings(model), {}
    headings = [_folded(each) for each in header.cells]
    for name in model.model_fields:
        # A column that has the field's own name wins over one that has another name for it.
        found = [at for at, heading in enumerate(headings) if spellings.get(heading) == name]
        found = [at for at in found if headings[at] == _folded(name)] or found
        if len(found) > 1:
            raise InputError(f"{header.place} has two columns for {name!r}. Remove one.")
        if not found:
            raise InputError(f"{header.place} has no column {name!r}. {_hint(header, model, name)}")
        columns[name] = found[0]
    return columns


def _hint(header: Header, model: type[BaseModel], missing: str) -> str:
    """Name the headings that were not understood, because one of them is probably the slip."""
    others = [each for each in header.cells if each and not field_named(model, each)]
    if near := nearest(missing, others):
        return f"Is {near!r} meant?"
    wanted = f"The header needs: {', '.join(model.model_fields)}."
    if not (others and header.fields):
        return wanted
    return f"Is {' or '.join(map(repr, others[:MOST_HEADINGS_NAMED]))} meant? {wanted}"
