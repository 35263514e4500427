"""A designer's table, read into validated rows."""

import contextlib
import itertools
import re
import unicodedata
from pathlib import Path
from typing import Any, TypeVar

from pydantic import AliasChoices, BaseModel, ValidationError

from deckwright.support.errors import InputError, explain, nearest
from deckwright.support.sheets import Sheet, sheets

Row = TypeVar("Row", bound=BaseModel)

HEADER_WITHIN_ROWS = 20

# Terminal colour codes, control characters other than white space, and zero-width marks.
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\ufeff]")
_ERROR_VALUE = re.compile(r"#(REF!|NAME\?|VALUE!|N/A|DIV/0!|NUM!)")
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")


def tidy(text: str) -> str:
    """Text without the differences that a reader cannot see."""
    return " ".join(_INVISIBLE.sub("", unicodedata.normalize("NFC", text)).split())


def as_cell(value: object) -> object:
    """A value to write. An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{value}" if isinstance(value, str) and _LIKE_A_FORMULA.match(value) else value


def _from_cell(cell: str) -> str:
    text = tidy(cell)
    return text[1:] if text.startswith("'") and _LIKE_A_FORMULA.match(text) else text


def whole_number(cell: Any) -> Any:
    """A cell such as 2.0 or 1E+03 as an integer. Anything else is left for validation to refuse."""
    with contextlib.suppress(ValueError):
        # 4,00 has a decimal comma, but 4,000 might not, and 4.000 may be thousands.
        if isinstance(cell, str) and re.fullmatch(r"[1-9]\d?\d?\.\d{3}", cell):
            return f"{cell} (thousands?)"
        if isinstance(cell, str) and re.fullmatch("[-\N{EN DASH}\N{EM DASH}]", cell):
            return 0
        if isinstance(cell, str) and (number := float(re.sub(",00?$", "", cell))).is_integer():
            return int(number)
    return cell


def read_table(path: Path, model: type[Row], most_rows: int) -> list[Row]:
    """One `model` for each row under the header. An empty cell takes its field's default."""
    spellings = _spellings(model)
    sheet, header_number, header = _find_header(path, spellings)
    columns = _columns(f"{sheet.place}, row {header_number}", header, spellings)
    rows: list[Row] = []
    for number, untidy in sheet.rows:
        place, cells = f"{sheet.place}, row {number}", [_from_cell(cell) for cell in untidy]
        named = {name: cells[at] for name, at in columns.items() if any(cells[at : at + 1])}
        if number <= header_number or not named or cells == header:
            continue
        if len(rows) == most_rows:
            raise InputError(f"{sheet.place} has more than the limit of {most_rows} rows.")
        if sheet.delimiter:
            _check_cells(place, untidy, sheet.delimiter, header, list(columns.values()))
        if broken := [name for name, cell in named.items() if _ERROR_VALUE.fullmatch(cell)]:
            raise InputError(
                f"{place}, column {broken[0]!r} is {named[broken[0]]}. Mend its formula."
            )
        rows.append(_validate(place, named, model))
    if not rows:
        raise InputError(f"{sheet.place} has no rows under its header.")
    return rows


def _check_cells(
    place: str, cells: list[str], delimiter: str, header: list[str], used: list[int]
) -> None:
    """In typed text, a slip can shift numbers into the wrong columns."""
    later_lines = (line for cell in cells for line in cell.splitlines()[1:])
    if any(line.count(delimiter) >= max(used) for line in later_lines):
        raise InputError(f"{place} has a quote that is not closed. Close it.")
    if len(cells) <= max(used):
        raise InputError(
            f"{place} has fewer cells than the header, so its numbers may be "
            "in the wrong columns. Fill in the rest, or remove the row."
        )
    if any(map(tidy, cells[len(header) :])):
        raise InputError(
            f"{place} has more cells than the header. "
            f"Put quotes around any text that holds {delimiter!r}."
        )


def _spellings(model: type[BaseModel]) -> dict[str, str]:
    """Each accepted heading, and the field that it names."""
    spellings = {}
    for name, field in model.model_fields.items():
        alias = field.validation_alias
        for spelling in alias.choices if isinstance(alias, AliasChoices) else [name]:
            spellings[str(spelling)] = name
    return spellings


def _find_header(path: Path, spellings: dict[str, str]) -> tuple[Sheet, int, list[str]]:
    """The sheet, number and cells of the early row that names the most columns."""

    def named(candidate: tuple[Sheet, int, list[str]]) -> int:
        return sum(cell.casefold() in spellings for cell in candidate[2])

    def is_another_table(candidate: tuple[Sheet, int, list[str]]) -> bool:
        """A list of two columns fits into most tables."""
        return 0 < named(candidate) <= 2 < len([*filter(None, candidate[2])]) - 3

    candidates = []
    for sheet in sheets(path):
        early = list(itertools.islice(sheet.rows, HEADER_WITHIN_ROWS))
        whole = sheet._replace(rows=itertools.chain(early, sheet.rows))
        rows = [(whole, number, [tidy(cell) for cell in cells]) for number, cells in early]
        candidates.append(max(rows, key=named, default=(whole, 1, [])))
    if len({each[0].place for each in candidates if each[2]}) > 1:
        candidates = [
            each for each in candidates if each[2] and not is_another_table(each)
        ] or candidates
    best = max(candidates, key=named)
    rivals = {each[0].place for each in candidates if named(each) == named(best)}
    if len(rivals) > 1 and named(best) >= len({*spellings.values()}):
        raise InputError(f"Several sheets fit. Name one: {' or '.join(sorted(rivals))}")
    return best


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
            " is missing.",
            " is empty. Fill it in, or remove the row if it is a heading or a total.",
        )
        raise InputError(f"{place}, {problem}") from None
