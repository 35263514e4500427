"""The rows of Wuxia Pian's card, warrior and deck tables."""

from typing import Annotated
from unicodedata import normalize

from pydantic import AfterValidator, AliasChoices, ConfigDict, Field

from deckwright.engine.table_settings import (
    CARD_NAME,
    COPIES_HEADINGS,
    MOST_ROWS,
    Name,
    Row,
    Stat,
    table,
)

MOST_KINDS = MOST_ROWS
ANY_STYLE = "any"

Style = Annotated[Name, AfterValidator(lambda style: normalize("NFKC", style).casefold())]


class Card(Row):
    model_config = ConfigDict(title="card")

    name: Name = Field(validation_alias=CARD_NAME)
    style: Style
    copies: Stat = Field(0, validation_alias=COPIES_HEADINGS)
    cost: Stat = 0
    attack: Stat = 0
    defence: Stat = Field(0, validation_alias=AliasChoices("defence", "defense"))
    damage: Stat = 0
    actions: Stat = 0
    draw: Stat = 0
    refresh: Stat = 0


class Warrior(Row):
    model_config = ConfigDict(title="warrior")

    name: Name = Field(validation_alias=AliasChoices("name", "warrior", "warrior name"))
    style: Style
    life: Stat = Field(ge=1)
    chi: Stat = 0
    speed: Stat = 0
    damage: Stat = 0


class Listed(Row):
    model_config = ConfigDict(title="card")

    name: Name = Field(validation_alias=CARD_NAME)
    copies: Stat = Field(0, validation_alias=COPIES_HEADINGS)


Cards = Annotated[tuple[Card, ...], Field(min_length=1), *table(Card)]
Warriors = Annotated[tuple[Warrior, ...], Field(min_length=1), *table(Warrior)]
DeckList = Annotated[tuple[Listed, ...], *table(Listed, lists="cards")]
