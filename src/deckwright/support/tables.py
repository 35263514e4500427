"""A designer's CSV table, read into validated rows."""

import contextlib
import csv
import io
import itertools
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import AliasChoices, BaseModel, ValidationError

from deckwright.support.errors import InputError, explain, nearest
from deckwright.support.files import read_text

Row = TypeVar("Row", bound=BaseModel)

DELIMITERS = ",;\t|"
HEADER_WITHIN_ROWS = 20

# Terminal colour codes, control characters other than white space, and zero-width marks.
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\ufeff]")


def tidy(text: str) -> str:
    """Text without the differences that a reader cannot see."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())


def whole_number(cell: Any) -> Any:
    """A cell such as 2.0 or 1E+03 as an integer. Anything else is left for validation to refuse."""
    with contextlib.suppress(ValueError):
        # 4,00 has a decimal comma, but 4,000 might not.
        if isinstance(cell, str) and (number := float(re.sub(",00?$", "", cell))).is_integer():
            return int(number)
    return cell


def read_table(path: Path, model: type[Row], most_rows: int) -> list[Row]:
    """One `model` for each row under the header. An empty cell takes its field's default."""
    text = read_text(path)
    spellings = _spellings(model)
    try:
        delimiter, header_number, header = _find_header(text, spellings)
        columns = _columns(f"{path}, row {header_number}", header, spellings)
        rows: list[Row] = []
        for number, cells in itertools.islice(_rows(text, delimiter), header_number, None):
            named = {name: cells[at] for name, at in columns.items() if any(cells[at : at + 1])}
            if not named or cells == header:
                continue
            if len(rows) == most_rows:
                raise InputError(f"{path} has more than the limit of {most_rows} rows.")
            if any(cell.count(delimiter) >= len(columns) - 1 for cell in cells):
                raise InputError(f"{path}, row {number} has a quote that is not closed. Close it.")
            if len(cells) <= max(columns.values()):
                raise InputError(
                    f"{path}, row {number} has fewer cells than the header, so its numbers may be "
                    "in the wrong columns. Fill in the rest, or remove the row."
                )
            if any(cells[len(header) :]):
                raise InputError(
                    f"{path}, row {number} has more cells than the header. "
                    f"Put quotes around any text that holds {delimiter!r}."
                )
            rows.append(_validate(f"{path}, row {number}", named, model))
    except csv.Error as error:
        raise InputError(f"{path} is not valid CSV: {error}. Check its quotes.") from None
    if not rows:
        raise InputError(f"{path} has no rows under its header.")
    return rows


def _spellings(model: type[BaseModel]) -> dict[str, str]:
    """Each accepted heading, and the field that it names."""
    spellings = {}
    for name, field in model.model_fields.items():
        alias = field.validation_alias
        for spelling in alias.choices if isinstance(alias, AliasChoices) else [name]:
            spellings[str(spelling)] = name
    return spellings


def _rows(text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
    for number, cells in enumerate(reader, start=1):
        yield number, [tidy(cell) for cell in cells]


def _find_header(text: str, spellings: dict[str, str]) -> tuple[str, int, list[str]]:
    """The delimiter, number and cells of the early row that names the most columns."""
    candidates = [
        (delimiter, number, cells)
        for delimiter in DELIMITERS
        for number, cells in itertools.islice(_rows(text, delimiter), HEADER_WITHIN_ROWS)
    ]
    return max(
        candidates,
        key=lambda candidate: sum(cell.casefold() in spellings for cell in candidate[2]),
        default=(",", 1, []),
    )


def _columns(place: str, header: list[str], spellings: dict[str, str]) -> dict[str, int]:
    columns: dict[str, int] = {}
    for at, heading in enumerate(header):
        if name := spellings.get(heading.casefold()):
            if name in columns:
                raise InputError(f"{place} has two columns for {name!r}. Remove one.")
            columns[name] = at
    wanted = list(dict.fromkeys(spellings.values()))
    for name in wanted:
        if name not in columns:
            hint = nearest(name, [each for each in header if each.casefold() not in spellings])
            fix = f"Is {hint!r} meant?" if hint else f"The header needs: {', '.join(wanted)}."
            raise InputError(f"{place} has no column {name!r}. {fix}")
    return columns


def _validate(place: str, cells: dict[str, str], model: type[Row]) -> Row:
    try:
        return model.model_validate(cells)
    except ValidationError as error:
        problem = explain(error, place=lambda location: f"column {location[0]!r}").replace(
            " is missing", " is empty"
        )
        raise InputError(f"{place}, {problem}") from None
