"""A game's settings: validated for people, and packed into a record for the rules."""

import functools
import re
import typing
from collections.abc import Iterable, Iterator, Mapping
from typing import Any, Literal, Self

import numpy as np
from annotated_types import Ge, Le
from pydantic import (
    BaseModel,
    ConfigDict,
    Field,
    ValidationError,
    ValidationInfo,
    create_model,
    field_validator,
)
from pydantic.fields import FieldInfo

from deckwright.engine.records import record
from deckwright.engine.table_settings import Cells, TableFile
from deckwright.support.errors import InputError, dotted, explain, suggest
from deckwright.support.names import folded
from deckwright.support.toml_files import key_named

MOST_CHANGES = 5_000  # Every cell of the largest table.
LARGEST_NUMBER = 2**63 - 1


def setting(default: Any, meaning: str, low: float | None = None, high: float | None = None) -> Any:
    return Field(default, description=meaning, ge=low, le=high)


def choices(field: FieldInfo) -> tuple[str, ...]:
    is_choice = typing.get_origin(field.annotation) is Literal
    return typing.get_args(field.annotation) if is_choice else ()


def bounds(field: FieldInfo) -> tuple[Any, Any] | None:
    lows = [limit.ge for limit in field.metadata if isinstance(limit, Ge)]
    highs = [limit.le for limit in field.metadata if isinstance(limit, Le)]
    return (lows[0], highs[0]) if lows and highs else None


def allowed_values(field: FieldInfo) -> str:
    """What a setting accepts, for people."""
    if limits := bounds(field):
        return f"{limits[0]:,} to {limits[1]:,}"
    if field.annotation is bool:
        return "true, false"
    if TableFile.of(field):
        return "a CSV or xlsx file"
    if typing.get_origin(field.annotation) is tuple:
        return f"any of {', '.join(typing.get_args(typing.get_args(field.annotation)[0]))}"
    return ", ".join(choices(field)) or "a name"


def _with_dots(values: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
    """TOML reads an unquoted cards.Jab.cost as nested tables."""
    for name, value in values.items():
        if (
            value
            and isinstance(value, dict)
            and all(isinstance(row, dict) for row in value.values())
        ):
            yield from (
                (f"{name}.{r}.{c}", cell) for r, row in value.items() for c, cell in row.items()
            )
        else:
            yield name, value


class Settings(BaseModel):
    """The base of each game's settings.

    The rules read a number or a switch as `r.name`, and a choice as a flag: `r.name.choice`.
    """

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )

    @classmethod
    def spelt(cls, values: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
        """Each value under its setting's own name, or a cell's under TABLE.ROW.COLUMN."""
        for typed, value in _with_dots(values):
            name, dot, cell = typed.partition(".")
            yield key_named(name, cls.model_fields) + dot + cell, value

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        """A name is a setting's, or a cell's as TABLE.ROW.COLUMN. The last for each stands."""
        pairs = list(cls.spelt(values))
        if len(pairs) > MOST_CHANGES:
            raise InputError(f"That is more than the limit of {MOST_CHANGES:,} settings and cells.")
        whole = {name: value for name, value in pairs if "." not in name}
        cells = [(address, value) for address, value in pairs if "." in address]
        if cells:
            whole |= cls._changed_tables(whole, cells)
        try:
            return cls.model_validate(whole)
        except ValidationError as error:
            raise InputError(explain(error, cls.model_fields)) from None

    @classmethod
    def _changed_tables(
        cls, whole: Mapping[str, Any], cells: list[tuple[str, Any]]
    ) -> dict[str, Any]:
        """Every table, in order, because a list is read against the table whose rows it names."""
        changes = [(cls._table_of(address), address, value) for address, value in cells]
        tables: dict[str, Any] = {}
        for name, field in cls.model_fields.items():
            if not TableFile.of(field):
                continue
            [tables[name]] = _validated(field, name, [whole.get(name, field.default)], tables)
            if own := [(address, value) for table, address, value in changes if table == name]:
                tables[name] = _with_cells(tables[name], own)
        return tables

    @classmethod
    def _table_of(cls, address: str) -> str:
        name = key_named(address.partition(".")[0], cls.model_fields)
        tables = [each for each, field in cls.model_fields.items() if TableFile.of(field)]
        if name not in tables:
            hint = suggest(name, tables or cls.model_fields)
            raise InputError(f"{address}: {name!r} is not a table. {hint}")
        return name

    def typed(self, address: str, values: Iterable[Any]) -> list[Any]:
        """The values as this setting or cell would hold them, whatever the other settings are."""
        return _validated(self.value_at(address)[1], address, values, dict(self))

    def address_of(self, typed: str) -> str:
        """A setting's or a cell's own name, however it was typed."""
        if "." in typed:
            table = self._table_of(typed)
            row, column = Cells(getattr(self, table)).locate(typed)
            return f"{table}.{row.name}.{column}"
        fields = type(self).model_fields
        if (name := key_named(typed, fields)) not in fields:
            raise InputError(f"{typed} is not known. {suggest(typed, fields)}")
        return name

    def value_at(self, address: str) -> tuple[Any, FieldInfo]:
        """A setting or a cell, and its description."""
        if "." in address:
            row, column = Cells(getattr(self, self._table_of(address))).locate(address)
            return row.cell(column)
        name = self.address_of(address)
        return getattr(self, name), type(self).model_fields[name]

    @field_validator("*")
    @classmethod
    def _fits_the_record(cls, value: Any) -> Any:
        if isinstance(value, int) and abs(value) > LARGEST_NUMBER:
            raise ValueError("it has too many digits.")
        return value

    @field_validator("*", mode="before")
    @classmethod
    def _as_people_type_it(cls, value: Any, info: ValidationInfo) -> Any:
        field = cls.model_fields[str(info.field_name)]
        if isinstance(value, bool) and field.annotation is not bool:
            raise ValueError(f"it takes {allowed_values(field)}, not {str(value).lower()}.")
        if isinstance(value, str) and choices(field):
            spelt = {re.sub(r"[\s_-]+", " ", folded(each)): each for each in choices(field)}
            typed = re.sub(r"[\s_-]+", " ", folded(value))
            if typed not in spelt:
                raise ValueError(f"it cannot be {value!r}. {suggest(value, choices(field))}")
            return spelt[typed]
        return value

    def derived(self) -> dict[str, Any]:
        """More values for the rules to read. An array must have one shape under all settings."""
        return {}

    def changes(self) -> dict[str, Any]:
        """The settings that are not at their defaults."""
        defaults = type(self)().model_dump(mode="json")
        mine = self.model_dump(mode="json")
        return {name: value for name, value in mine.items() if value != defaults[name]}

    def packed(self) -> np.ndarray:
        """The record that the rules read, in an array of one."""
        kinds: dict[str, Any] = {"unused_": int}  # A record cannot be empty.
        values: list[Any] = [0]
        for name, field in type(self).model_fields.items():
            value = getattr(self, name)
            if words := choices(field):
                kinds[name] = record(**{word.replace("-", "_"): bool for word in words})
                values.append(tuple(word == value for word in words))
            elif field.annotation in (int, float, bool):
                kinds[name] = field.annotation
                values.append(value)
        for name, value in self.derived().items():
            array = np.asarray(value)
            kinds[name] = (array.dtype, *array.shape) if array.ndim else array.dtype
            values.append(value)
        return np.array([tuple(values)], record(**kinds))


@functools.lru_cache
def _model_of_one(field: FieldInfo) -> Any:
    return create_model("Lone", __base__=Settings, value=(field.rebuild_annotation(), ...))


def _validated(
    field: FieldInfo, address: str, values: Iterable[Any], others: Mapping[str, Any]
) -> list[Any]:
    model = _model_of_one(field)
    try:
        return [model.model_validate({"value": each}, context=others).value for each in values]
    except ValidationError as error:
        problem = explain(error, place=lambda location: dotted([address, *location[1:]]))
        raise InputError(problem) from None


def _with_cells(rows: Any, changes: list[tuple[str, Any]]) -> list[Any]:
    cells = Cells(rows)
    for address, value in changes:
        cells.change(address, value)
    return cells.rows
