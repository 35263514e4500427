"""A game's settings: validated for people, and packed into a record for the rules."""

import typing
from collections.abc import Mapping
from dataclasses import dataclass
from typing import Any, Literal, Self

import numpy as np
from annotated_types import Ge, Le
from pydantic import BaseModel, ConfigDict, Field, ValidationError, ValidationInfo, field_validator
from pydantic.fields import FieldInfo

from deckwright.engine.records import record
from deckwright.support.errors import InputError, explain


@dataclass(frozen=True)
class TableFile:
    """Marks a setting whose value names a CSV file, relative to the rules file that sets it."""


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
    if TableFile() in field.metadata:
        return "a CSV file"
    return ", ".join(choices(field)) or "a name"


class Settings(BaseModel):
    """The base of each game's settings.

    The rules read a number or a switch as `r.name`, and a choice as a flag: `r.name.choice`.
    """

    model_config = ConfigDict(
        extra="forbid", frozen=True, allow_inf_nan=False, coerce_numbers_to_str=True
    )

    @classmethod
    def parse(cls, values: Mapping[str, Any]) -> Self:
        try:
            return cls.model_validate(dict(values))
        except ValidationError as error:
            raise InputError(explain(error, cls.model_fields)) from None

    @field_validator("*", mode="before")
    @classmethod
    def _as_people_type_it(cls, value: Any, info: ValidationInfo) -> Any:
        field = cls.model_fields[str(info.field_name)]
        if isinstance(value, bool) and field.annotation is not bool:
            raise ValueError(f"it takes {allowed_values(field)}, not {str(value).lower()}.")
        return value.strip().casefold() if isinstance(value, str) and choices(field) else value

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
