"""Tables and results as CSV, in which a user's text stays text."""

import csv
import io
from collections.abc import Iterable, Sequence

from deckwright.engine.table_settings import Row
from deckwright.evaluation.studies.sweep import SweepResult
from deckwright.support.tables import as_cell


def _csv(rows: Iterable[Iterable[object]]) -> bytes:
    """With a byte-order mark, without which Excel garbles accents."""
    text = io.StringIO()
    csv.writer(text, lineterminator="\n").writerows(map(as_cell, row) for row in rows)
    return text.getvalue().encode("utf-8-sig")


def table_csv(rows: Sequence[Row]) -> bytes:
    return _csv([type(rows[0]).model_fields, *(dict(row).values() for row in rows)])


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
