"""Settings that are tables, such as a list of cards: their rows, and their cells by name."""

import os
from collections import Counter
from collections.abc import Mapping, Sequence
from dataclasses import dataclass
from typing import Annotated, Any, Self

from pydantic import (
    AfterValidator,
    AliasChoices,
    BaseModel,
    BeforeValidator,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
)
from pydantic.fields import FieldInfo

from deckwright.support.counted_lists import Line
from deckwright.support.errors import InputError, explain, suggest
from deckwright.support.headers import field_named
from deckwright.support.names import Names, tidy
from deckwright.support.paths import home_expanded
from deckwright.support.tables import COPIES, read_list, read_table, whole_number

MOST_ROWS = 500
CARD_NAME = AliasChoices("name", "card", "card name", "title", "card title")
COPIES_HEADINGS = AliasChoices("copies", "count", "quantity", "qty", "amount")

Name = Annotated[str, AfterValidator(tidy), Field(min_length=1, max_length=100)]
Stat = Annotated[int, Field(ge=0, le=1000), BeforeValidator(whole_number)]


class Row(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Name

    def figures(self) -> dict[str, int]:
        """The numbers inside its texts, which can be set as if each had a column."""
        return {}

    def with_figure(self, name: str, value: int) -> dict[str, Any]:
        """The cells that change when that figure does."""
        raise KeyError(name)

    def cell(self, column: str) -> tuple[Any, FieldInfo]:
        """The value in a column or of a figure, and its description."""
        if column in type(self).model_fields:
            return getattr(self, column), type(self).model_fields[column]
        return self.figures()[column], _Figure.model_fields["value"]

    def with_cell(self, column: str, value: Any) -> Self:
        if column in type(self).model_fields:
            return self.model_validate(dict(self) | {column: value})
        return self.model_validate(
            dict(self) | self.with_figure(column, _Figure(value=value).value)
        )


class _Figure(BaseModel):
    value: Stat


@dataclass(frozen=True)
class TableFile:
    """Marks a setting whose value may name a spreadsheet, relative to the rules file."""

    row: type[Row]
    lists: str | None = None  # For a list of copies: the earlier table whose rows it names.

    @classmethod
    def of(cls, field: FieldInfo) -> "TableFile | None":
        return next((each for each in field.metadata if isinstance(each, cls)), None)

    def read(self, table: Any, info: ValidationInfo) -> Any:
        """Rows to validate. Where it is validated alone, the other settings are the context."""
        known = None
        if self.lists:
            others: Mapping[str, Any] = {**(info.context or {}), **(info.data or {})}
            if self.lists not in others:
                return ()  # That table has a fault of its own to report.
            known = Names(row.name for row in others[self.lists])
        if isinstance(table, str | os.PathLike):
            return read_table(home_expanded(table), self.row, MOST_ROWS, known=known)
        if isinstance(table, list | dict) and len(table) > MOST_ROWS:
            raise ValueError(f"it has more than the limit of {MOST_ROWS} rows.")
        if known and isinstance(table, list) and all(isinstance(line, str) for line in table):
            lines = [Line(f"entry {n}", [tidy(line)]) for n, line in enumerate(table, start=1)]
            return read_list(lines, self.row, MOST_ROWS, known)
        if isinstance(table, dict) and len(columns := list(self.row.model_fields)) == 2:
            return [dict(zip(columns, pair, strict=True)) for pair in table.items()]
        return table


def table(row: type[Row], lists: str | None = None) -> tuple[Any, ...]:
    """What makes a tuple of these rows a setting: `Annotated[tuple[Card, ...], *table(Card)]`.

    A table that `lists` another has a name from that one and `copies`. Its repeated rows add up.
    """
    marker = TableFile(row, lists)
    checks = [] if lists else [AfterValidator(_names_are_unique)]
    return Field(max_length=MOST_ROWS), BeforeValidator(marker.read), *checks, marker


def _names_are_unique(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    uses = Counter(row.name.casefold() for row in rows)
    for row in rows:
        if uses[row.name.casefold()] > 1:
            raise ValueError(f"two rows are named {row.name!r}. Rename or remove one.")
    return rows


def row_named(rows: Sequence[Row], name: str) -> int | None:
    names = [row.name for row in rows]
    found = Names(names).find(name)
    return None if found is None else names.index(found)


class Cells:
    """A table's cells, by TABLE.ROW.COLUMN. A row's name may hold dots."""

    def __init__(self, rows: Sequence[Row]) -> None:
        self._rows: dict[str, Row] = {}
        self._names = Names({row.name.casefold(): row.name for row in rows[::-1]}.values())
        for row in rows:
            name = self._names.find(row.name) or row.name
            if earlier := self._rows.get(name):  # A list may name a card on several lines.
                row = earlier.model_copy(update={COPIES: dict(earlier)[COPIES] + dict(row)[COPIES]})
            self._rows[name] = row

    @property
    def rows(self) -> list[Row]:
        return list(self._rows.values())

    def locate(self, address: str) -> tuple[Row, str]:
        """The row, and the name of the column."""
        name, column = self._key_and_column(address)
        return self._rows[name], column

    def change(self, address: str, value: Any) -> None:
        name, column = self._key_and_column(address)
        try:
            row = self._rows[name].with_cell(column, value)
        except ValidationError as error:
            raise InputError(explain(error, place=lambda location: address)) from None
        if column != "name" or row.name == name:
            self._rows[name] = row
        elif row.name in self._rows:
            raise InputError(f"{address}: two rows would be named {row.name!r}.")
        else:
            self._rows = {
                row.name if key == name else key: row if key == name else each
                for key, each in self._rows.items()
            }
            self._names = Names(self._rows)

    def _key_and_column(self, address: str) -> tuple[str, str]:
        typed, _, heading = address.partition(".")[2].rpartition(".")
        if not typed or not self._rows:
            raise InputError(
                f"{address} is no cell. Write TABLE.ROW.COLUMN, for a table that has rows."
            )
        if (name := self._names.find(typed)) is None:
            hint = suggest(typed, self._rows)
            raise InputError(f"{address}: the table has no row {typed!r}. {hint}")
        model = type(self._rows[name])
        figures = self._rows[name].figures()
        if (column := field_named(model, heading) or Names(figures).find(heading)) is None:
            hint = suggest(heading, [*model.model_fields, *figures])
            raise InputError(f"{address}: there is no column {heading!r}. {hint}")
        return name, column
