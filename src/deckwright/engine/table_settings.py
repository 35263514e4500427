"""Settings that are tables, such as a list of cards: their rows, and their cells by name."""

import os
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass
from pathlib import Path
from typing import Annotated, Any

from pydantic import AfterValidator, BaseModel, BeforeValidator, ConfigDict, Field
from pydantic.fields import FieldInfo

from deckwright.support.errors import InputError, suggest
from deckwright.support.tables import read_table, tidy, whole_number

MOST_ROWS = 500

Name = Annotated[str, AfterValidator(tidy), Field(min_length=1, max_length=100)]
Stat = Annotated[int, Field(ge=0, le=1000), BeforeValidator(whole_number)]


class Row(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Name


@dataclass(frozen=True)
class TableFile:
    """Marks a setting whose value may name a spreadsheet, relative to the rules file."""

    row: type[Row]

    @classmethod
    def of(cls, field: FieldInfo) -> "TableFile | None":
        return next((each for each in field.metadata if isinstance(each, cls)), None)

    def read(self, table: Any) -> Any:
        if isinstance(table, str | os.PathLike):
            return read_table(Path(table).expanduser(), self.row, MOST_ROWS)
        if isinstance(table, dict) and len(columns := list(self.row.model_fields)) == 2:
            return [dict(zip(columns, pair, strict=True)) for pair in table.items()]
        return table


def table(row: type[Row], unique: bool = True) -> tuple[Any, ...]:
    """What makes a tuple of these rows a setting: `Annotated[tuple[Card, ...], *table(Card)]`."""
    marker = TableFile(row)
    checks = [AfterValidator(_names_are_unique)] if unique else []
    return Field(max_length=MOST_ROWS), BeforeValidator(marker.read), *checks, marker


def _names_are_unique(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    uses = Counter(row.name.casefold() for row in rows)
    for row in rows:
        if uses[row.name.casefold()] > 1:
            raise ValueError(f"two rows are named {row.name!r}. Rename or remove one.")
    return rows


def row_named(rows: Sequence[Row], name: str) -> int | None:
    wanted = tidy(name).casefold()
    return next((at for at, row in enumerate(rows) if row.name.casefold() == wanted), None)


def locate_cell(rows: Sequence[Row], address: str) -> tuple[int, str]:
    """The row and column of TABLE.ROW.COLUMN. A row's name may hold dots."""
    name, _, column = address.partition(".")[2].rpartition(".")
    if not name or not rows:
        raise InputError(
            f"{address} is no cell. Write TABLE.ROW.COLUMN, for a table that has rows."
        )
    if (at := row_named(rows, name)) is None:
        hint = suggest(name, [row.name for row in rows])
        raise InputError(f"{address}: the table has no row {name!r}. {hint}")
    if column not in (columns := type(rows[at]).model_fields):
        raise InputError(f"{address}: there is no column {column!r}. {suggest(column, columns)}")
    return at, column
