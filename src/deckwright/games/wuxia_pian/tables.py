"""The rows of Wuxia Pian's card and warrior tables."""

import os
from collections import Counter
from pathlib import Path
from typing import Annotated, Any
from unicodedata import normalize

from pydantic import AfterValidator, AliasChoices, BaseModel, BeforeValidator, ConfigDict, Field

from deckwright.engine.settings import TableFile
from deckwright.support.tables import read_table, tidy, whole_number

MOST_KINDS = 500
ANY_STYLE = "any"

Name = Annotated[str, AfterValidator(tidy), Field(min_length=1, max_length=100)]
Style = Annotated[Name, AfterValidator(lambda style: normalize("NFKC", style).casefold())]
Stat = Annotated[int, Field(ge=0, le=1000), BeforeValidator(whole_number)]


class Row(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True)

    name: Name
    style: Style


class Card(Row):
    copies: Stat = 0
    cost: Stat = 0
    attack: Stat = 0
    defence: Stat = Field(0, validation_alias=AliasChoices("defence", "defense"))
    damage: Stat = 0
    actions: Stat = 0
    draw: Stat = 0
    refresh: Stat = 0


class Warrior(Row):
    life: Stat = Field(ge=1)
    chi: Stat = 0
    speed: Stat = 0
    damage: Stat = 0


def _reader(model: type[Row]) -> BeforeValidator:
    def read(table: Any) -> Any:
        if isinstance(table, str | os.PathLike):
            return read_table(Path(table).expanduser(), model, MOST_KINDS)
        return table

    return BeforeValidator(read)


def _names_are_unique(rows: tuple[Row, ...]) -> tuple[Row, ...]:
    uses = Counter(row.name.casefold() for row in rows)
    for row in rows:
        if uses[row.name.casefold()] > 1:
            raise ValueError(f"two rows are named {row.name!r}. Rename or remove one.")
    return rows


_SIZE, _UNIQUE = Field(min_length=1, max_length=MOST_KINDS), AfterValidator(_names_are_unique)
Cards = Annotated[tuple[Card, ...], _SIZE, _reader(Card), _UNIQUE, TableFile()]
Warriors = Annotated[tuple[Warrior, ...], _SIZE, _reader(Warrior), _UNIQUE, TableFile()]
