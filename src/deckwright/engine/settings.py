"""A game's settings: validated for people, and packed into a record for the rules."""

import re
import typing
from collections.abc import Iterator, Mapping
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
from deckwright.engine.table_settings import TableFile, locate_cell
from deckwright.support.errors import InputError, explain, suggest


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


def with_dots(values: Mapping[str, Any]) -> Iterator[tuple[str, Any]]:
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
    def parse(cls, values: Mapping[str, Any]) -> Self:
        """A name is a setting's, or a cell's as TABLE.ROW.COLUMN."""
        values = dict(with_dots(values))
        whole = {name: value for name, value in values.items() if "." not in name}
        cells = {name: value for name, value in values.items() if "." in name}
        try:
            for address, value in cells.items():
                rows = cls._table(address, whole)
                at, column = locate_cell(rows, address)
                edited = [
                    dict(row) | {column: value} if n == at else row for n, row in enumerate(rows)
                ]
                whole[address.partition(".")[0]] = edited
            return cls.model_validate(whole)
        except ValidationError as error:
            raise InputError(explain(error, cls.model_fields)) from None

    @classmethod
    def _table(cls, address: str, values: Mapping[str, Any]) -> list[Any]:
        tables = {name: TableFile.of(field) for name, field in cls.model_fields.items()}
        name = address.partition(".")[0]
        if not (marker := tables.get(name)):
            known = [name for name, marker in tables.items() if marker] or list(tables)
            raise InputError(f"{address}: {name!r} is not a table. {suggest(name, known)}")
        rows = marker.read(values.get(name, cls.model_fields[name].default))
        return [marker.row.model_validate(row) for row in rows]

    def typed(self, address: str, value: Any) -> Any:
        """The value as this setting or cell would hold it, whatever the other settings are."""
        field = self.value_at(address)[1]
        lone: Any = create_model("Lone", __base__=Settings, value=(field.rebuild_annotation(), ...))
        try:
            return lone(value=value).value
        except ValidationError as error:
            raise InputError(explain(error, place=lambda location: address)) from None

    def value_at(self, address: str) -> tuple[Any, FieldInfo]:
        """A setting or a cell, and its description."""
        fields = type(self).model_fields
        if "." in address:
            rows = self._table(address, dict(self))
            at, column = locate_cell(rows, address)
            return getattr(rows[at], column), type(rows[at]).model_fields[column]
        if address not in fields:
            raise InputError(f"{address} is not known. {suggest(address, fields)}")
        return getattr(self, address), fields[address]

    @field_validator("*", mode="before")
    @classmethod
    def _as_people_type_it(cls, value: Any, info: ValidationInfo) -> Any:
        field = cls.model_fields[str(info.field_name)]
        if isinstance(value, bool) and field.annotation is not bool:
            raise ValueError(f"it takes {allowed_values(field)}, not {str(value).lower()}.")
        if isinstance(value, str) and choices(field):
            spelt = {re.sub(r"[\s_-]+", " ", each.casefold()): each for each in choices(field)}
            typed = re.sub(r"[\s_-]+", " ", value.strip().casefold())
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
