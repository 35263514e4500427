"""Each seat's own deck, in a game whose cards come from a table."""

import re
from collections.abc import Collection, Mapping
from dataclasses import dataclass
from typing import Any

import numpy as np

from deckwright.compiler.decorators import noinline_checked
from deckwright.compiler.faults import RulesError
from deckwright.engine.records import Record
from deckwright.engine.settings import Settings
from deckwright.engine.table_settings import MOST_ROWS
from deckwright.kit.card_sources import MOST_CARDS
from deckwright.kit.verbs.moving import put
from deckwright.support.errors import InputError, nearest, suggest
from deckwright.support.names import Names
from deckwright.support.notices import NOTICES

LARGEST_DECK = 5_000
TO_DRAFT, TO_DRAW = -1, -2  # In place of a hero's row.
ANY_STYLE = "any"
_MEANT_FOR_ALL = {"*", "all", "anyone", "both", "common", "every", "everybody", "everyone"}
_MEANT_FOR_ALL |= {"general", "generic", "neutral", "shared", "universal"}


@noinline_checked
def build_deck(s: Record, r: Record, seat: int, deck: Record) -> None:
    """The seat's deck list, or else the table's copies of every card that its hero may have."""
    hero = s.hero_[seat] if len(s.hero_) > 1 else 0
    copies = r.deck_lists_[seat] if r.has_list_[seat] else r.hero_decks_[hero]
    for card in range(r.cards):
        put(card, deck, int(copies[card]))
    if deck.size == 0:
        raise RulesError("A seat's deck has no cards. Check the copies of its hero's cards.")


@dataclass(frozen=True)
class SeatDecks:
    """A deck is the copies of each card, by the card's number."""

    by_hero: np.ndarray
    heroes: list[int]  # Each seat's row of `by_hero`, TO_DRAFT or TO_DRAW.
    lists: list[list[int]]  # Each seat's own deck, which is all 0 if it has none.

    @property
    def heroes_vary(self) -> bool:
        return min(self.heroes) < 0

    def possible_heroes(self, seat: int) -> list[int]:
        return [self.heroes[seat]] if self.heroes[seat] >= 0 else list(range(len(self.by_hero)))

    def heroes_without_a_list(self) -> list[int]:
        seats = [seat for seat, own in enumerate(self.lists) if not any(own)]
        return sorted({hero for seat in seats for hero in self.possible_heroes(seat)})

    def possible(self) -> np.ndarray:
        """Every deck that a seat may have."""
        lists = [each for each in self.lists if any(each)]
        return np.array([*lists, *self.by_hero[self.heroes_without_a_list()]])

    def most_copies(self) -> list[int]:
        return list(self.possible().max(axis=0).tolist())

    def check_sizes(self, names: list[str]) -> None:
        for hero in self.heroes_without_a_list() if names else ():
            if not 1 <= (size := self.by_hero[hero].sum()) <= LARGEST_DECK:
                raise InputError(
                    f"{names[hero]}'s deck has {size:,} cards, not 1 to {LARGEST_DECK:,}. "
                    "Check the copies of its own cards, and of those that are for everyone."
                )

    def rules(self) -> dict[str, Any]:
        def padded(decks: Any, rows: int) -> np.ndarray:
            array = np.zeros((rows, MOST_CARDS), np.int16)
            array[: len(decks), : len(decks[0])] = decks
            return array

        return {
            "hero_decks_": padded(self.by_hero, MOST_ROWS),
            "deck_lists_": padded(self.lists, len(self.lists)),
            "has_list_": np.array([any(each) for each in self.lists], np.int64),
        }


def deck_list(settings: Settings, seat: int, names: list[str]) -> list[int]:
    """The copies of each card, which are all 0 if the seat has no list of its own."""
    copies, known = dict.fromkeys(names, 0), Names(names)
    listed = getattr(settings, f"deck_{seat}", ())
    for entry in listed:
        if (name := known.find(entry.name)) is None:
            hint = suggest(entry.name, names)
            raise InputError(f"deck_{seat} has {entry.name!r}, which is no card. {hint}")
        copies[name] += entry.copies
    if listed and not 1 <= (size := sum(copies.values())) <= LARGEST_DECK:
        raise InputError(
            f"deck_{seat} has {size:,} cards, not 1 to {LARGEST_DECK:,}. Check its copies."
        )
    return list(copies.values())


def check_styles(
    cards: Mapping[Any, str],
    heroes: Mapping[Any, str],
    decks: SeatDecks,
    noun: str,
    usual_cards: Collection[Any],
) -> None:
    """A card whose style no hero has is in no deck. Refuse a slip, and name the rest."""
    styles, made = sorted({ANY_STYLE, *heroes.values()}), {ANY_STYLE, *cards.values()}
    playing = [[*heroes][row] for row in decks.heroes_without_a_list()]
    unarmed = [hero for hero in playing if heroes[hero] not in made]
    for card, style in cards.items():
        if style in styles or not getattr(card, "copies", 1):
            continue
        problem = f"The card {card.name!r} has the style {style!r}, which no {noun} has"
        if _is_a_slip(style, styles):
            raise InputError(f"{problem}. A card has one style. {suggest(style, styles)}")
        if unarmed:
            raise InputError(
                f"{problem}, and {unarmed[0].name} has the style {heroes[unarmed[0]]!r}, "
                f"which no card has. Make them agree, or use the style {ANY_STYLE!r}."
            )
        if playing and card not in usual_cards:
            NOTICES.warning(f"{problem}, so it is in no deck.")


def _is_a_slip(style: str, styles: list[str]) -> bool:
    is_misspelt = not style[-1].isdigit() and nearest(style, styles, cutoff=0.75)
    is_jumbled = sorted(style) in map(sorted, styles)
    names_several = {*re.findall(r"\w+", style)} & {*styles}
    return bool(is_misspelt or is_jumbled or names_several or style in _MEANT_FOR_ALL)
