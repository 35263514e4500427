"""The rows of Wuxia Pian's card, warrior and deck tables."""

from typing import Annotated
from unicodedata import normalize

from pydantic import AfterValidator, AliasChoices, Field

from deckwright.engine.table_settings import MOST_ROWS, Name, Row, Stat, table

MOST_KINDS = MOST_ROWS
ANY_STYLE = "any"

Style = Annotated[Name, AfterValidator(lambda style: normalize("NFKC", style).casefold())]


class Card(Row):
    style: Style
    copies: Stat = 0
    cost: Stat = 0
    attack: Stat = 0
    defence: Stat = Field(0, validation_alias=AliasChoices("defence", "defense"))
    damage: Stat = 0
    actions: Stat = 0
    draw: Stat = 0
    refresh: Stat = 0


class Warrior(Row):
    style: Style
    life: Stat = Field(ge=1)
    chi: Stat = 0
    speed: Stat = 0
    damage: Stat = 0


class Listed(Row):
    name: Name = Field(validation_alias=AliasChoices("name", "card", "card name"))
    copies: Stat = Field(0, validation_alias=AliasChoices("copies", "count", "quantity", "qty"))


Cards = Annotated[tuple[Card, ...], Field(min_length=1), *table(Card)]
Warriors = Annotated[tuple[Warrior, ...], Field(min_length=1), *table(Warrior)]
DeckList = Annotated[tuple[Listed, ...], *table(Listed, unique=False)]  # Repeated rows add up.
