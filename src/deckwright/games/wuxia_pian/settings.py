"""Wuxia Pian's settings."""

import re
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from pydantic import model_validator

from deckwright.engine.levers import BY_LOT, DRAFT
from deckwright.engine.records import record
from deckwright.engine.settings import Settings, setting
from deckwright.engine.table_settings import row_named
from deckwright.games.wuxia_pian.tables import (
    ANY_STYLE,
    MOST_KINDS,
    Card,
    Cards,
    DeckList,
    Warrior,
    Warriors,
)
from deckwright.support.errors import nearest, suggest
from deckwright.support.names import Names
from deckwright.support.notices import NOTICES
from deckwright.support.tables import read_table

LARGEST_DECK = 5_000
TO_DRAFT, TO_DRAW = -1, -2  # In place of a warrior's row.
FOR_ANY_STYLE, FOR_NO_STYLE = -1, -2
MEANT_FOR_ALL = {"*", "anyone", "every", "everybody", "everyone"}
MEANT_FOR_ALL |= {"all", "both", "common", "general", "generic", "neutral", "shared", "universal"}
CARD_STATS = ("cost", "attack", "defence", "damage", "actions", "draw", "refresh")
WARRIOR_STATS = ("life", "chi", "speed", "damage")

_STARTER_CARDS = tuple(
    read_table(Path(__file__).parent / "cards.csv", Card, MOST_KINDS, announced=False)
)
_STARTER_WARRIORS = tuple(
    read_table(Path(__file__).parent / "warriors.csv", Warrior, MOST_KINDS, announced=False)
)


class WuxiaPianSettings(Settings):
    cards: Cards = setting(_STARTER_CARDS, "The card table.")
    warriors: Warriors = setting(_STARTER_WARRIORS, "The warrior table.")
    warrior_0: str = setting("Monk", 'Seat 0\'s warrior: a name, "draft" or "random".')
    warrior_1: str = setting("Samurai", 'Seat 1\'s warrior: a name, "draft" or "random".')
    hand_size: int = setting(5, "Cards that each player draws at the start.", 0, 100)
    victory_points: int = setting(2, "Falls needed to win.", 1, 100)
    max_rounds: int = setting(100, "After this many rounds the match is a stalemate.", 1, 10_000)
    min_attack: int = setting(1, "The attack that a strike needs.", 0, 1000)
    extra_actions: bool = setting(True, "Whether cards give their actions.")
    winner_stays: bool = setting(True, "Whether a combat's winner keeps the life and chi left.")
    convert: Literal["round", "combat", "off"] = setting(
        "round", "When 1 chi can buy a card: each round, a combat's first round, or never."
    )
    rest: bool = setting(True, "Whether an action can be spent to gain 1 chi.")
    rest_after_play: bool = setting(True, "Whether a player may rest after playing a card.")
    winner_keeps_cards: bool = setting(False, "Whether a combat's winner keeps their table.")
    blocks_wear_out: bool = setting(
        False, "Whether the best defence card turns face down when a strike is stopped."
    )
    deck_0: DeckList = setting((), "Seat 0's own deck list, in place of its style's.")
    deck_1: DeckList = setting((), "Seat 1's own deck list, in place of its style's.")

    @model_validator(mode="after")
    def _decks_can_be_built(self) -> Self:
        self._check_styles()
        for seat in range(2):
            listed = bool(self.deck_list(seat))
            for warrior, size in zip(self.candidates(seat), self.decks(seat).sum(1), strict=False):
                if 1 <= size <= LARGEST_DECK:
                    continue
                problem = f"has {size:,} cards, not 1 to {LARGEST_DECK:,}"
                if listed:
                    raise ValueError(f"deck_{seat} {problem}. Check its copies.")
                raise ValueError(
                    f"{warrior.name}'s deck {problem}. "
                    f"Check the copies of the styles {warrior.style!r} and {ANY_STYLE!r}."
                )
        return self

    def _check_styles(self) -> None:
        """A card whose style no warrior has is in no deck. Refuse a slip, and name the rest."""
        styles = sorted({ANY_STYLE} | {warrior.style for warrior in self.warriors})
        made = {ANY_STYLE} | {card.style for card in self.cards}
        by_style = [seat for seat in range(2) if not self.deck_list(seat)]
        unarmed = [w for seat in by_style for w in self.candidates(seat) if w.style not in made]
        for card in self.cards:
            if card.style in styles or not card.copies:
                continue
            problem = f"The card {card.name!r} has the style {card.style!r}, which no warrior has"
            words = {*re.findall(r"\w+", card.style)}
            misspelt = not card.style[-1].isdigit() and nearest(card.style, styles, cutoff=0.75)
            jumbled = sorted(card.style) in map(sorted, styles)
            if misspelt or jumbled or card.style in MEANT_FOR_ALL or words & {*styles}:
                raise ValueError(f"{problem}. A card has one style. {suggest(card.style, styles)}")
            if unarmed:
                raise ValueError(
                    f"{problem}, and {unarmed[0].name} has the style {unarmed[0].style!r}, "
                    f"which no card has. Make them agree, or use the style {ANY_STYLE!r}."
                )
            if by_style and card not in _STARTER_CARDS:
                NOTICES.warning(f"{problem}, so it is in no deck.")

    def warrior_row(self, seat: int) -> int:
        name = (self.warrior_0, self.warrior_1)[seat]
        if (row := row_named(self.warriors, name)) is not None:
            return row
        if chosen := {DRAFT: TO_DRAFT, BY_LOT: TO_DRAW}.get(name.strip().casefold()):
            return chosen
        hint = suggest(name, [*(warrior.name for warrior in self.warriors), DRAFT, BY_LOT])
        raise ValueError(f"warrior_{seat} is {name!r}, who is not in the warrior table. {hint}")

    @property
    def warriors_vary(self) -> bool:
        return min(self.warrior_row(0), self.warrior_row(1)) < 0

    def candidates(self, seat: int) -> tuple[Warrior, ...]:
        """The warriors that this seat might play."""
        row = self.warrior_row(seat)
        return self.warriors if row < 0 else (self.warriors[row],)

    def deck_list(self, seat: int) -> list[int]:
        """The seat's own list, as copies of each row of the card table; empty if it has none."""
        listed = (self.deck_0, self.deck_1)[seat]
        if not listed:
            return []
        copies = {card.name: 0 for card in self.cards}
        names = Names(copies)
        for entry in listed:
            if (name := names.find(entry.name)) is None:
                hint = suggest(entry.name, copies)
                raise ValueError(f"deck_{seat} has {entry.name!r}, which is no card. {hint}")
            copies[name] += entry.copies
        return list(copies.values())

    def decks(self, seat: int) -> np.ndarray:
        """Each deck that this seat might have: the copies of each row of the card table."""
        if listed := self.deck_list(seat):
            return np.array([listed])
        styles = np.array([card.style for card in self.cards])
        own = np.array([warrior.style for warrior in self.candidates(seat)])[:, None]
        copies = np.array([card.copies for card in self.cards])
        return np.asarray(copies * ((styles == ANY_STYLE) | (styles == own)))

    def derived(self) -> dict[str, Any]:
        styles = {warrior.style: row for row, warrior in enumerate(self.warriors)}
        styles[ANY_STYLE] = FOR_ANY_STYLE
        lists = np.zeros((2, MOST_KINDS), np.int16)
        for seat in range(2):
            lists[seat, : len(self.deck_list(seat))] = self.deck_list(seat)
        return {
            "kinds": len(self.cards),
            "warrior_count": len(self.warriors),
            "warriors_vary": self.warriors_vary,
            "warrior_row": np.array([self.warrior_row(0), self.warrior_row(1)]),
            "list_size": lists.sum(1, dtype=np.int64),
            "deck_list": lists,
            "warrior": _columns(self.warriors, WARRIOR_STATS, styles),
            "card": _columns(self.cards, (*CARD_STATS, "copies"), styles),
        }


def _columns(rows: Any, stats: tuple[str, ...], styles: dict[str, int]) -> np.ndarray:
    """A record with an array for each column, read as `r.card.cost[kind]`."""
    columns = np.zeros((), record(**dict.fromkeys((*stats, "style"), (int, MOST_KINDS))))
    for stat in stats:
        columns[stat][: len(rows)] = [getattr(row, stat) for row in rows]
    columns["style"][: len(rows)] = [styles.get(row.style, FOR_NO_STYLE) for row in rows]
    return columns
