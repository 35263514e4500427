"""A designer's table, read into validated rows."""

import contextlib
import re
from collections.abc import Iterator
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from deckwright.support.counted_lists import COMMENT_MARKS, LONGEST_LINE, TIMES, Line, read_entries
from deckwright.support.errors import MOST_NAMES_LISTED, InputError, explain, nearest, suggest
from deckwright.support.files import warn_of_encoding
from deckwright.support.headers import Header, find_columns, find_header
from deckwright.support.inputs import OtherColumns, note_other_columns
from deckwright.support.names import Names, tidy
from deckwright.support.notices import NOTICES
from deckwright.support.sheets import DELIMITERS, NO_RESULT, sheets

Row = TypeVar("Row", bound=BaseModel)
Cells = dict[str, str]  # A row's filled cells, by the fields of its model.

COPIES = "copies"
MOST_CELLS_IN_A_LINE = 32  # Of a plain list. Any more can only be notes.

_ERROR_VALUE = re.compile(r"#([A-Z][A-Z/0_]{2,15}!|NAME\?|N/A|GETTING_DATA)|Err:5\d\d")
_LIKE_A_FORMULA = re.compile(r"'*[=+\-@]")
_KEPT_AS_TEXT = re.compile(r"""="([^"]*)"|'(\d+)""")  # How exports stop a cell being converted.
_NOTHING = re.compile(r"0|:?-+:?")  # Formulas filled down past the end, or a ruled line.
_TOTAL = re.compile(r"(?i)(?:grand |sub-?)?totals?(?: cards| copies)?:?|(?:sum|average):?")


def as_cell(value: object) -> object:
    """A value to write. An apostrophe keeps a spreadsheet from running text as a formula."""
    return f"'{value}" if isinstance(value, str) and _LIKE_A_FORMULA.match(value) else value


def _from_cell(cell: str) -> str:
    text = tidy(cell)
    if kept := _KEPT_AS_TEXT.fullmatch(text):
        return kept[1] or kept[2] or ""
    return _without_apostrophe(text)


def _without_apostrophe(text: str) -> str:
    return text[1:] if text.startswith("'") and _LIKE_A_FORMULA.match(text) else text


def whole_number(cell: Any) -> Any:
    """A cell such as 2.0 or 1E+03 as an integer. Anything else is left for validation to refuse."""
    with contextlib.suppress(ValueError):
        # 4,00 has a decimal comma, but 4,000 might not, and 4.000 may be thousands.
        if isinstance(cell, str) and re.fullmatch(r"[1-9]\d?\d?\.\d{3}", cell):
            return f"{cell} (thousands?)"
        if isinstance(cell, str) and re.fullmatch("[-\N{EN DASH}\N{EM DASH}]", cell):
            return 0
        if isinstance(cell, str):
            with_point = re.sub(r",(?=(\d\d?|\d{4,})$)", ".", cell)
            # A formula's saved result can be off in its last digit.
            if (number := round(float(with_point), 9)).is_integer():
                return int(number)
    return cell


def read_table(
    path: Path, model: type[Row], most_rows: int, announced: bool = True, known: Names | None = None
) -> list[Row]:
    """One `model` for each row under the header. An empty cell takes its field's default.

    A model's first field is its name. A table of `known` names and their copies may also be a
    plain list.
    """
    readings = sheets(path)
    example = readings[0].not_unicode if readings else None
    try:
        header = find_header(path, readings, model, known)
        rows, others = _read_rows(header, model, most_rows, known)
        names = [str(getattr(row, _name_field(model))) for row in rows]
        example = example and next((name for name in names if not name.isascii()), example)
    finally:  # A wrong encoding may be why the file is refused.
        if example:
            warn_of_encoding(path, example)
    note_other_columns(path, model, _other_columns(header, model, names, others))
    if announced:
        count = sum(getattr(row, COPIES) for row in rows) if _is_counted(model) else len(rows)
        ending = "es" if _noun(model).endswith("o") else "s"
        plural = "" if count == 1 else ending
        NOTICES.info(f"Read {count:,} {_noun(model)}{plural} from {header.sheet.place}.")
    return rows


def read_list(lines: list[Line], model: type[Row], most_rows: int, known: Names) -> list[Row]:
    """The same from the lines of a plain list."""
    return [
        _validate(place, {_name_field(model): name, COPIES: count or "1"}, model)
        for place, name, count in read_entries(lines, known, _noun(model), most_rows)
    ]


def _name_field(model: type[BaseModel]) -> str:
    return next(iter(model.model_fields))


def _noun(model: type[BaseModel]) -> str:
    return model.model_config.get("title") or "row"


def _is_counted(model: type[BaseModel]) -> bool:
    return list(model.model_fields)[1:] == [COPIES]


def _other_columns(
    header: Header, model: type[BaseModel], names: list[str], rows: list[list[str]]
) -> OtherColumns:
    if not rows:
        return OtherColumns([], [])
    filled = {at for row in (header.cells, *rows) for at, cell in enumerate(row) if cell.strip()}
    places = sorted(filled - {*find_columns(header, model).values()})

    def picked(row: list[str]) -> list[str]:
        cells = [row[at] if at < len(row) else "" for at in places]
        return [_without_apostrophe(cell) for cell in cells]

    return OtherColumns(picked(header.cells), list(zip(names, map(picked, rows), strict=True)))


def _read_rows(
    header: Header, model: type[Row], most: int, known: Names | None
) -> tuple[list[Row], list[list[str]]]:
    """The rows, and all the cells of each, unless it is a plain list."""
    if known and (not header.fields or header.headings == 1):
        rows = read_list(list(_lines(header, most)), model, most, known)
        if not rows:
            raise InputError(f"{header.sheet.place} lists no {_noun(model)}s.")
        return rows, []
    rows, whole_rows, left_out, uncounted = [], [], [], []
    for position, (place, cells, untidy) in enumerate(_tabulated(header, model, known)):
        if len(rows) == most or position == 2 * most:
            raise InputError(f"{header.sheet.place} has more than the limit of {most} rows.")
        row = place.rpartition(", ")[2]
        if _is_heading_or_total(cells, model, known):
            left_out.append(f"{row} ({next(iter(cells.values()))!r})")
        else:
            rows.append(_validate(place, _with_known_name(place, cells, model, known), model))
            whole_rows.append(untidy)
            if COPIES in model.model_fields and COPIES not in cells:
                uncounted.append(f"{row} ({cells[_name_field(model)]!r})")
    if not rows:
        raise InputError(f"{header.sheet.place} has no rows under its header.")
    if left_out:
        NOTICES.warning(
            f"{header.sheet.place}: left out, as headings, notes or totals: {', '.join(left_out)}."
        )
    if uncounted:
        more = ", ..." if len(uncounted) > MOST_NAMES_LISTED else "."
        NOTICES.warning(
            f"{header.sheet.place}: the number of copies is empty, and so is 0, in "
            f"{', '.join(uncounted[:MOST_NAMES_LISTED])}{more}"
        )
    return rows, whole_rows


def _lines(header: Header, most_rows: int) -> Iterator[Line]:
    previous = 0
    for position, (number, untidy) in enumerate(header.sheet.rows):
        place = f"{header.sheet.place}, row {number}"
        if position == 4 * most_rows:  # The others are comments and headings.
            raise InputError(f"{header.sheet.place} has more than the limit of {most_rows} rows.")
        if header.sheet.delimiter and any("\n" in cell.strip() for cell in untidy):
            raise InputError(f"{place} has a quote that is not closed on its line. Close it.")
        filled = [cell for cell in untidy if cell][:MOST_CELLS_IN_A_LINE]
        cells = [text for cell in filled if (text := _from_cell(cell[: 2 * LONGEST_LINE]))]
        for cell in cells[:2]:
            _check_formula(place, cell)
        is_header = header.fields and number == header.number
        if cells and not is_header:
            yield Line(place, cells, follows_a_gap=number > previous + 1)
            previous = number


def _tabulated(
    header: Header, model: type[BaseModel], known: Names | None
) -> Iterator[tuple[str, Cells, list[str]]]:
    columns = find_columns(header, model)
    headings = _by_column(header.cells, columns)
    rows = list(header.sheet.rows)
    widths = _Widths(header, columns, [cells for number, cells in rows if number > header.number])
    for number, untidy in rows:
        place, cells = f"{header.sheet.place}, row {number}", _by_column(untidy, columns)
        if number < header.number and _is_whole_row(cells, model, known):
            raise InputError(f"{place} is above the header. Move it under row {header.number}.")
        is_named = cells.get(_name_field(model), "").strip(":-")
        is_empty = not is_named and all(map(_NOTHING.fullmatch, cells.values()))
        if number <= header.number or is_empty or cells == headings:
            continue
        for name, cell in cells.items():
            _check_formula(f"{place}, column {name!r}", cell)
        if header.sheet.delimiter:
            _check_quotes(place, untidy, header, columns, model)
            if not _is_heading_or_total(cells, model, known):
                widths.check(place, untidy)
        yield place, cells, untidy


def _by_column(cells: list[str], columns: dict[str, int]) -> Cells:
    found = {name: _from_cell(cells[at]) for name, at in columns.items() if any(cells[at : at + 1])}
    if COPIES in found:
        found[COPIES] = re.sub(rf"^{TIMES} ?(?=\d)|(?<=\d) ?{TIMES}$", "", found[COPIES])
    return {name: cell for name, cell in found.items() if cell}


def _fits(cells: Cells, model: type[BaseModel]) -> bool:
    try:
        model.model_validate(cells)
    except ValidationError:
        return False
    return True


def _is_whole_row(cells: Cells, model: type[BaseModel], known: Names | None) -> bool:
    """Sorting a sheet with its header leaves some of the rows above that."""
    name, numbers = cells.get(_name_field(model), ""), sum(map(str.isdigit, cells.values()))
    is_filled = numbers and known.find(name) if known else numbers > 1
    is_remark = _TOTAL.fullmatch(name) or name.startswith(COMMENT_MARKS)
    return bool(is_filled) and not is_remark and _fits(cells, model)


def _is_heading_or_total(cells: Cells, model: type[BaseModel], known: Names | None) -> bool:
    """Whether it is a comment, or cannot be a row of the table and is plainly not meant as one."""
    name, first = cells.get(_name_field(model), ""), next(iter(cells.values()))
    if first.startswith(COMMENT_MARKS):
        return True
    if known.find(name) if known else _fits(cells, model):
        return False
    if _TOTAL.fullmatch(first):
        return not any(map(str.isalpha, "".join(list(cells.values())[1:])))
    # A row that was typed with another delimiter is one cell too.
    is_a_row = sum(map(first.count, DELIMITERS)) > 2 or len(re.findall(r"\b\d+\b", first)) > 3
    if known:
        is_a_row = bool(re.search(r"\d", first) or nearest(first, known.all))
    return len(cells) == 1 and first == name and not is_a_row


def _with_known_name(
    place: str, cells: Cells, model: type[BaseModel], known: Names | None
) -> Cells:
    if known and (typed := cells.get(_name_field(model))) and not known.find(typed):
        hint = suggest(typed, known.all)
        raise InputError(
            f"{place} has {typed[:LONGEST_LINE]!r}, which is no {_noun(model)}. {hint}"
        )
    return cells


def _check_formula(place: str, cell: str) -> None:
    if _ERROR_VALUE.fullmatch(cell) or cell.endswith(NO_RESULT):
        raise InputError(f"{place} is {cell}. Mend its formula.")


def _check_quotes(
    place: str, cells: list[str], header: Header, columns: dict[str, int], model: type[BaseModel]
) -> None:
    """Quoted text may run over several lines, but none of them should be a whole row."""
    for line in (line for cell in filter(None, cells) for line in cell.split("\n")[1:]):
        swallowed = line.split(header.sheet.delimiter)
        if len(swallowed) > max(columns.values()) and _fits(_by_column(swallowed, columns), model):
            raise InputError(f"{place} has a quote that is not closed. Close it.")


class _Widths:
    """In typed text, a missing or an extra cell shifts numbers into the wrong columns."""

    def __init__(self, header: Header, columns: dict[str, int], rows: list[list[str]]) -> None:
        self._header, self._last = header, max(columns.values())
        headed = max(at for at, heading in enumerate(header.cells) if heading) + 1
        self._whole = max(headed, min(max(map(len, rows), default=0), len(header.cells)))
        following = [row[self._last + 1].strip() for row in rows if len(row) > self._last + 1]
        self._notes_are_numbers = headed > self._last + 1 and any(map(str.isdigit, following))

    def check(self, place: str, cells: list[str]) -> None:
        # A row may leave out its notes, unless one of them could be taken for its last number.
        if len(cells) <= self._last or (
            len(cells) < self._whole and (self._notes_are_numbers or not tidy(cells[self._last]))
        ):
            raise InputError(
                f"{place} has fewer cells than the header, so its numbers may be "
                "in the wrong columns. Fill in the rest, or remove the row."
            )
        if tidy("".join(cells[len(self._header.cells) :])):
            raise InputError(
                f"{place} has more cells than the header. "
                f"Put quotes around any text that holds {self._header.sheet.delimiter!r}."
            )


def _validate(place: str, cells: Cells, model: type[Row]) -> Row:
    try:
        return model.model_validate(cells)
    except ValidationError as error:
        problem = explain(error, place=lambda location: f"column {location[0]!r}").replace(
            " is missing.",
            " is empty. Fill it in, or remove the row if it is a heading or a total.",
        )
        raise InputError(f"{place}, {problem}") from None
