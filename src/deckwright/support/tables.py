"""A designer's table, read into validated rows."""

import contextlib
import itertools
import re
import unicodedata
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple, TypeVar

from pydantic import AliasChoices, BaseModel, ValidationError

from deckwright.support.counted_lists import read_entry
from deckwright.support.errors import InputError, explain, nearest
from deckwright.support.files import warn_of_encoding
from deckwright.support.notices import NOTICES
from deckwright.support.sheets import NO_RESULT, Sheet, sheets

Row = TypeVar("Row", bound=BaseModel)

HEADER_WITHIN_ROWS = 20
COPIES = "copies"

# Terminal colour codes, control characters other than white space, and zero-width marks.
_INVISIBLE = re.compile(r"\x1b\[[\d;]*m|[\x00-\x08\x0e-\x1f\x7f-\x9f\xad\u200b\u200e\u200f\ufeff]")
_ERROR_VALUE = re.compile(r"#([A-Z][A-Z/0_]{2,15}!|NAME\?|N/A|GETTING_DATA)|Err:5\d\d")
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
        # A formula's saved result can be off in its last digit.
        if (
            isinstance(cell, str)
            and (number := round(float(re.sub(",00?$", "", cell)), 9)).is_integer()
        ):
            return int(number)
    return cell


class _Header(NamedTuple):
    sheet: Sheet
    number: int
    cells: list[str]
    fields: set[str]  # Those that it names.

    @property
    def place(self) -> str:
        return f"{self.sheet.place}, row {self.number}"


def read_table(path: Path, model: type[Row], most_rows: int, announced: bool = True) -> list[Row]:
    """One `model` for each row under the header. An empty cell takes its field's default.

    A model's first field is its name. A table of names and copies alone may also be a plain list.
    """
    header, fields = _find_header(path, model), list(model.model_fields)
    sheet, rows = header.sheet, list[Row]()
    is_counted = fields[1:] == [COPIES]
    is_list = is_counted and (not header.fields or len([*filter(None, header.cells)]) == 1)
    for place, cells in _listed(header, fields) if is_list else _tabulated(header, model):
        if len(rows) == most_rows:
            raise InputError(f"{sheet.place} has more than the limit of {most_rows} rows.")
        for name, cell in cells.items():
            if _ERROR_VALUE.fullmatch(cell) or cell.endswith(NO_RESULT):
                raise InputError(f"{place}, column {name!r} is {cell}. Mend its formula.")
        rows.append(_validate(place, cells, model))
    if not rows:
        raise InputError(f"{sheet.place} has no rows under its header.")
    names = [str(getattr(row, fields[0])) for row in rows]
    if not sheet.is_unicode:
        warn_of_encoding(path, next((name for name in names if not name.isascii()), names[0]))
    if announced:
        count = sum(getattr(row, COPIES) for row in rows) if is_counted else len(rows)
        noun = model.model_config.get("title") or "row"
        NOTICES.info(f"Read {count:,} {noun}{'' if count == 1 else 's'} from {sheet.place}.")
    return rows


def _listed(header: _Header, fields: list[str]) -> Iterator[tuple[str, dict[str, str]]]:
    for number, cells in header.sheet.rows:
        entry = read_entry([_from_cell(cell) for cell in cells])
        if entry and not (header.fields and number <= header.number):
            yield f"{header.sheet.place}, row {number}", dict(zip(fields, entry, strict=True))


def _tabulated(header: _Header, model: type[BaseModel]) -> Iterator[tuple[str, dict[str, str]]]:
    columns = _columns(header, model)
    for number, untidy in header.sheet.rows:
        place, cells = f"{header.sheet.place}, row {number}", [_from_cell(cell) for cell in untidy]
        named = _by_column(cells, columns)
        if number > header.number and named and cells != header.cells:
            if header.sheet.delimiter:
                _check_quotes(place, untidy, header, columns, model)
                _check_width(place, untidy, header, columns)
            yield place, named


def _by_column(cells: list[str], columns: dict[str, int]) -> dict[str, str]:
    return {name: cells[at] for name, at in columns.items() if any(cells[at : at + 1])}


def _check_quotes(
    place: str, cells: list[str], header: _Header, columns: dict[str, int], model: type[BaseModel]
) -> None:
    """Quoted text may run over several lines, but none of them should be a whole row."""
    for line in (line for cell in cells for line in cell.split("\n")[1:]):
        swallowed = [tidy(each) for each in line.split(header.sheet.delimiter)]
        if len(swallowed) > max(columns.values()):
            with contextlib.suppress(ValidationError):
                model.model_validate(_by_column(swallowed, columns))
                raise InputError(f"{place} has a quote that is not closed. Close it.")


def _check_width(place: str, cells: list[str], header: _Header, columns: dict[str, int]) -> None:
    """In typed text, a slip can shift numbers into the wrong columns."""
    # A row may leave out its notes. One that ends in a delimiter meant to have them, but is short.
    headed = max(at for at, heading in enumerate(header.cells) if heading) + 1
    if len(cells) <= max(columns.values()) or (
        len(cells) == max(columns.values()) + 1 < headed and not tidy(cells[-1])
    ):
        raise InputError(
            f"{place} has fewer cells than the header, so its numbers may be "
            "in the wrong columns. Fill in the rest, or remove the row."
        )
    if any(map(tidy, cells[len(header.cells) :])):
        raise InputError(
            f"{place} has more cells than the header. "
            f"Put quotes around any text that holds {header.sheet.delimiter!r}."
        )


def _spellings(model: type[BaseModel]) -> dict[str, str]:
    """Each accepted heading, and the field that it names."""
    spellings = {}
    for name, field in model.model_fields.items():
        alias = field.validation_alias
        for spelling in alias.choices if isinstance(alias, AliasChoices) else [name]:
            spellings[_folded(str(spelling))] = name
    return spellings


def _folded(heading: str) -> str:
    return re.sub("[_-]", " ", heading.casefold()).strip(" .:")


def _find_header(path: Path, model: type[BaseModel]) -> _Header:
    """The early row that names the most columns, under any delimiter or on any sheet."""
    spellings, wanted = _spellings(model), len(model.model_fields)
    headers = [_best_header(sheet, spellings) for sheet in sheets(path)]
    if headers[0].sheet.delimiter:
        return max(headers, key=lambda each: (len(each.fields), len(each.cells)))

    def is_another_table(header: _Header) -> bool:
        """A list of two columns fits into most tables."""
        return 0 < len(header.fields) <= 2 < len([*filter(None, header.cells)]) - 3

    headers = [each for each in headers if each.cells and not is_another_table(each)] or headers
    best = max(headers, key=lambda each: len(each.fields))
    rivals = [each.sheet.place for each in headers if len(each.fields) == len(best.fields)]
    if len(rivals) > 1 and (len(best.fields) == wanted or (wanted == 2 and not best.fields)):
        raise InputError(f"Several sheets fit. Name one: {' or '.join(sorted(rivals))}")
    # A sheet that all but fits is more likely the current one, with a slip, than another table.
    for other in (each for each in headers if each is not best and _nearly_fits(each, model)):
        try:
            _columns(other, model)
        except InputError as error:
            raise InputError(
                f"{error} To read another sheet, name it: {best.sheet.place}"
            ) from None
    return best


def _best_header(sheet: Sheet, spellings: dict[str, str]) -> _Header:
    early = list(itertools.islice(sheet.rows, HEADER_WITHIN_ROWS))
    whole, headers = sheet._replace(rows=itertools.chain(early, sheet.rows)), []
    for number, untidy in early:
        cells = [tidy(cell) for cell in untidy]
        fields = {spellings[_folded(cell)] for cell in cells if _folded(cell) in spellings}
        headers.append(_Header(whole, number, cells, fields))
    return max(
        headers,
        key=lambda each: (len(each.fields), 0 if each.fields else len(each.cells)),
        default=_Header(whole, 1, [], set()),
    )


def _nearly_fits(header: _Header, model: type[BaseModel]) -> bool:
    missing = model.model_fields.keys() - header.fields
    if len(model.model_fields) == 2:
        return len(missing) == 1 and nearest(min(missing), header.cells) is not None
    return len(missing) <= max(len(model.model_fields) // 4, 1)


def _columns(header: _Header, model: type[BaseModel]) -> dict[str, int]:
    spellings, columns = _spellings(model), {}
    headings = [_folded(each) for each in header.cells]
    for name in model.model_fields:
        # A column that has the field's own name wins over one that has another name for it.
        found = [at for at, heading in enumerate(headings) if spellings.get(heading) == name]
        found = [at for at in found if headings[at] == _folded(name)] or found
        if len(found) > 1:
            raise InputError(f"{header.place} has two columns for {name!r}. Remove one.")
        if not found:
            hint = nearest(name, [each for each in header.cells if _folded(each) not in spellings])
            wanted = f"The header needs: {', '.join(model.model_fields)}."
            fix = f"Is {hint!r} meant?" if hint else wanted
            raise InputError(f"{header.place} has no column {name!r}. {fix}")
        columns[name] = found[0]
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
