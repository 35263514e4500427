"""Tables and results as CSV, in which a user's text stays text."""

import csv
import io
import re
from collections.abc import Iterable, Sequence
from decimal import Decimal

from deckwright.engine.table_settings import Row
from deckwright.evaluation.studies.sweep import SweepResult
from deckwright.support.inputs import OtherColumns
from deckwright.support.names import folded
from deckwright.support.tables import as_cell


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(as_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def table_csv(rows: Sequence[Row], others: OtherColumns | None = None) -> bytes:
    """With the other columns of the file that the rows were read from."""
    headings, read = others or ([], [])
    if len(read) == len(rows):  # A row may have been renamed, but has not moved.
        cells = [each for _, each in read]
    else:  # The rows of one card in a deck list have been added up.
        cells = [_joined(row.name, read) for row in rows]
    lines = [
        [*dict(row).values(), *map(_number_or_text, more), *[""] * (len(headings) - len(more))]
        for row, more in zip(rows, cells, strict=True)
    ]
    return _csv([[*type(rows[0]).model_fields, *headings], *lines])


def _joined(name: str, rows: list[tuple[str, list[str]]]) -> list[str]:
    own = [cells for each, cells in rows if folded(each) == folded(name)]
    return ["; ".join(dict.fromkeys(filter(None, column))) for column in zip(*own, strict=True)]


def _number_or_text(cell: str) -> object:
    """A negative number is no formula, so it needs no apostrophe."""
    return Decimal(cell) if re.fullmatch(r"-(0|[1-9]\d*)(\.\d{1,6})?", cell) else cell


def sweep_csv(result: SweepResult) -> bytes:
    rows = [
        [
            *point.values.values(),
            phrase,
            part,
            figure.mean,
            figure.low,
            figure.high,
            each.parts[part],
        ]
        for point in result.points
        for phrase, each in point.results.items()
        for part, figure in each.figures.items()
    ]
    return _csv([[*result.varied, "measure", "of", "mean", "low", "high", "verdict"], *rows])
