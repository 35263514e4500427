"""What a study may change: `health=10..30`, `boon=0..1:0.25`, `refill`, `cards.*.cost`."""

import functools
import re
from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckwright.engine.game import Game
from deckwright.engine.settings import bounds, choices
from deckwright.engine.table_settings import Cells, TableFile
from deckwright.support.errors import InputError
from deckwright.support.files import one_or_more
from deckwright.support.names import Names

MOST_VALUES = 1_000
MOST_VARIED = 100
_TOO_MANY = f"That varies more than the limit of {MOST_VARIED} settings and cells."
_NUMBER = r"(-?\d{0,12}\.?\d{1,12})"


@dataclass(frozen=True)
class Variation:
    address: str
    now: Any
    values: tuple[Any, ...]

    @functools.cached_property
    def is_ordered(self) -> bool:
        return all(
            isinstance(each, int | float) and not isinstance(each, bool)
            for each in (*self.values, self.now)
        )

    def distance(self, value: Any) -> float:
        """From its present value, as a share of its range."""
        if not self.is_ordered:
            return float(value != self.now)
        return float(abs(value - self.now) / self._span)

    @functools.cached_property
    def _span(self) -> float:
        return float(np.ptp([*self.values, self.now]) or 1)

    def beside(self, value: Any) -> tuple[Any, ...]:
        """The values that are listed next to this one."""
        at = self.values.index(value)
        return (*self.values[max(at - 1, 0) : at], *self.values[at + 1 : at + 2])


def read_variations(
    game: Game, texts: Sequence[str] | Mapping[str, Any], points: int
) -> list[Variation]:
    """A range with no step has about this many points."""
    if isinstance(texts, Mapping):
        pairs = list(texts.items())
    else:
        pairs = [text.partition("=")[::2] for text in one_or_more(texts)]
    if len(pairs) > MOST_VARIED:
        raise InputError(_TOO_MANY)
    found = {}
    for pattern, given in pairs:
        for address in _addresses(game, pattern.strip()):
            found[address] = given
            if len(found) > MOST_VARIED:
                raise InputError(_TOO_MANY)
    return [_variation(game, address, given, points) for address, given in found.items()]


def _addresses(game: Game, pattern: str) -> list[str]:
    table, is_wild, column = pattern.partition(".*.")
    rows, field = game.settings.value_at(table) if is_wild else ((), None)
    if not (field and TableFile.of(field) and rows):
        return [game.settings.address_of(pattern)]
    rows = Cells(rows).rows
    # Only some rows have an effect with this figure.
    rows = [row for row in rows if Names(row.figures()).find(column)] or rows
    first = game.settings.address_of(f"{table}.{rows[0].name}.{column}").split(".")
    return [f"{first[0]}.{row.name}.{first[-1]}" for row in rows]


def _variation(game: Game, address: str, given: Any, points: int) -> Variation:
    now, field = game.settings.value_at(address)
    given = given.strip() if isinstance(given, str) else given
    if not isinstance(given, str):
        values = list(given) if isinstance(given, Iterable) else [given]
    elif re.search(r"\d *(\.\.\.|\N{HORIZONTAL ELLIPSIS})", given):
        raise InputError(f"{address}={given}: write a range with two dots, as in 4..8 or 0..0.5.")
    elif found := re.fullmatch(rf"{_NUMBER} *\.\. *{_NUMBER}(?: *: *{_NUMBER})?", given):
        low, high = sorted(map(float, found.groups()[:2]))
        values = _steps(
            address,
            low,
            high,
            float(found[3]) if found[3] else None,
            field.annotation is float,
            points,
        )
    elif given:
        values = list(dict.fromkeys(filter(None, map(str.strip, given.split(",")))))
    elif field.annotation is bool or choices(field):
        values = list(choices(field) or (False, True))
    elif isinstance(now, int | float):
        reach = max(abs(now) / 2, 2 if isinstance(now, int) else 0.5)
        lowest, highest = bounds(field) or (min(now, 0), max(now, 1000))
        values = _steps(
            address,
            max(now - reach, lowest),
            min(now + reach, highest),
            None,
            field.annotation is float,
            points,
        )
    else:
        raise InputError(f"Give the values of {address}, as in {address}=1..5 or {address}=a,b.")
    if not 0 < len(values) <= MOST_VALUES:
        raise InputError(f"{address} should have 1 to {MOST_VALUES:,} values.")
    return Variation(address, now, tuple(dict.fromkeys(game.settings.typed(address, values))))


def _steps(
    address: str, low: float, high: float, step: float | None, fractions: bool, points: int
) -> list[float]:
    if step is None:
        step = (high - low) / (points - 1) or 1
        step = step if fractions else max(round(step), 1)
        low, high = (low, high) if fractions else (np.ceil(low), np.floor(high))
    if low > high:
        raise InputError(f"{address} takes whole numbers, and that range has none.")
    if step <= 0 or (high - low) / step > MOST_VALUES:
        raise InputError(f"{address} needs a step over 0, and at most {MOST_VALUES:,} values.")
    values = [*np.arange(low, high - step / 1e6, step), high]
    return [int(each) if each == int(each) else round(float(each), 9) for each in values]
