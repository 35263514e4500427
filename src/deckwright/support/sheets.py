"""A spreadsheet file as rows of text, whether it is CSV or an Excel workbook."""

import csv
import io
import re
import warnings
import zipfile
from collections.abc import Iterator
from pathlib import Path
from typing import Any, NamedTuple

from deckwright.support.errors import InputError, suggest
from deckwright.support.files import decode_file, read_bytes

DELIMITERS = ",;\t|"
OTHER_WORKBOOKS = ".xls", ".xlsb", ".ods", ".numbers"
LARGEST_WORKBOOK = 20_000_000  # Pictures count too.
LARGEST_SHEETS = 10_000_000  # Unpacked.
MOST_COLUMNS = 256
MOST_LINES = 70_000  # Of text. Old spreadsheets can save 65,536 empty rows.
MOST_SPANNED = 100_000  # Cells in merged or linked ranges, each of which the reader would make.
NO_RESULT = "(a formula with no saved result)"

_SHEET_NAMED = re.compile(r"(.*?\.xls[xm])(?:#(.*))?", re.IGNORECASE)
_RANGE = re.compile(
    rb"""<(?:\w{1,20}:)?(?:mergeCell|hyperlink)\s[^<>]{0,500}?\bref=["']([$\w]+:[$\w]+)"""
)


class Sheet(NamedTuple):
    place: str  # For messages.
    delimiter: str  # Empty for a workbook.
    rows: Iterator[tuple[int, list[str]]]  # Each with its number, as a spreadsheet shows it.
    not_unicode: str | None = None  # If the text was not, one of its words as that was read.


def sheets(path: Path) -> list[Sheet]:
    """Each way to read the file: a workbook's sheets, or a text under each delimiter.

    `book.xlsx#Cards` names one sheet.
    """
    if workbook := _SHEET_NAMED.fullmatch(path.name):
        return _workbook(path.with_name(workbook[1]), workbook[2] or "")
    if path.suffix.casefold() in OTHER_WORKBOOKS:
        raise InputError(f"{path} is in a format that cannot be read. Save it as xlsx or CSV.")
    text, is_unicode = decode_file(path)
    if text.count("\n") > MOST_LINES:
        raise InputError(f"{path} has more than the limit of {MOST_LINES:,} lines.")
    example = None if is_unicode else _foreign_word(text)
    return [Sheet(str(path), each, _csv_rows(path, text, each), example) for each in DELIMITERS]


def _foreign_word(text: str) -> str:
    words = re.split(f"[{DELIMITERS}\n]+", text)
    return next((word.strip()[:50] for word in words if not word.isascii()), "?")


def _csv_rows(path: Path, text: str, delimiter: str) -> Iterator[tuple[int, list[str]]]:
    try:
        reader = csv.reader(io.StringIO(text), delimiter=delimiter, skipinitialspace=True)
        yield from ((number, cells) for number, cells in enumerate(reader, 1) if any(cells))
    except csv.Error as error:
        raise InputError(f"{path} is not valid CSV: {error}. Check its quotes.") from None


def _workbook(path: Path, title: str) -> list[Sheet]:
    import openpyxl  # Slow, and most runs read no workbook.

    content = io.BytesIO(read_bytes(path, LARGEST_WORKBOOK))
    try:
        _check_size(path, zipfile.ZipFile(content))
        with warnings.catch_warnings(action="ignore"):  # About styles, which we do not read.
            values, formulas = (openpyxl.load_workbook(content, data_only=v) for v in (True, False))
    except InputError:
        raise
    except Exception:
        raise InputError(f"{path} is not a workbook that opens. Save it again as xlsx.") from None
    shown = [each.title for each in values.worksheets if each.sheet_state == "visible"]
    chosen = [each.title for each in values.worksheets if each.title.casefold() == title.casefold()]
    if title and not chosen:
        raise InputError(f"{path} has no sheet {title!r}. {suggest(title, shown)}")
    return [
        Sheet(f"{path}#{each}", "", _sheet_rows(values[each], formulas[each]))
        for each in chosen or shown
    ]


def _check_size(path: Path, archive: zipfile.ZipFile) -> None:
    from openpyxl.utils import range_boundaries

    parts = [part for part in archive.infolist() if part.filename.endswith(".xml")]
    if sum(part.file_size for part in parts) > LARGEST_SHEETS:
        raise InputError(f"{path} holds over 10 MB of cells. Copy the table to a new workbook.")
    spanned = 0
    for cells in (each.decode() for part in parts for each in _RANGE.findall(archive.read(part))):
        left, top, right, bottom = range_boundaries(cells)
        # A whole row or column leaves its other ends unsaid.
        spanned += (right - left + 1) * (bottom - top + 1) if left and top else MOST_SPANNED + 1
        if spanned > MOST_SPANNED:
            raise InputError(
                f"{path} has over {MOST_SPANNED:,} merged or linked cells, such as {cells}. "
                "Unmerge them, or copy the table to a new workbook."
            )


def _sheet_rows(values: Any, formulas: Any) -> Iterator[tuple[int, list[str]]]:
    # The public iterators fill in every gap, and one stray cell can span billions of them.
    cells = {at: _text(cell, formulas.cell(*at)) for at, cell in values._cells.items()}
    for merged in values.merged_cells.ranges:
        corner = merged.min_row, merged.min_col
        # A merged value stands for each of its cells, except that words across are only a title.
        if merged.min_col == merged.max_col or not any(map(str.isalpha, cells.get(corner, ""))):
            cells |= dict.fromkeys(merged.cells, cells.get(corner, ""))
    filled = {at: text for at, text in cells.items() if text and at[1] <= MOST_COLUMNS}
    columns = range(1, max((column for _, column in filled), default=0) + 1)
    for row in sorted({row for row, _ in filled}):
        yield row, [filled.get((row, column), "") for column in columns]


def _text(cell: Any, formula: Any) -> str:
    from openpyxl.utils.escape import unescape

    if cell.value is None and formula.data_type == "f" and cell.data_type != "str":
        return f"{formula.value} {NO_RESULT}"
    return "" if cell.value is None else str(unescape(str(cell.value)))
