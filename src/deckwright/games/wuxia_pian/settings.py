"""Wuxia Pian's settings."""

import re
from pathlib import Path
from typing import Any, Literal, Self

import numpy as np
from pydantic import model_validator

from deckwright.engine.records import record
from deckwright.engine.settings import Settings, setting
from deckwright.games.wuxia_pian.tables import (
    ANY_STYLE,
    MOST_KINDS,
    Card,
    Cards,
    Warrior,
    Warriors,
)
from deckwright.support.errors import nearest, suggest
from deckwright.support.tables import read_table, tidy

LARGEST_DECK = 5_000
MEANT_FOR_ALL = {"all", "both", "common", "general", "generic", "neutral", "shared", "universal"}
CARD_STATS = ("cost", "attack", "defence", "damage", "actions", "draw", "refresh")
WARRIOR_STATS = ("life", "chi", "speed", "damage")

_STARTER_CARDS = tuple(read_table(Path(__file__).parent / "cards.csv", Card, MOST_KINDS))
_STARTER_WARRIORS = tuple(read_table(Path(__file__).parent / "warriors.csv", Warrior, MOST_KINDS))


class WuxiaPianSettings(Settings):
    cards: Cards = setting(_STARTER_CARDS, "The card table.")
    warriors: Warriors = setting(_STARTER_WARRIORS, "The warrior table.")
    warrior_0: str = setting("Monk", "Seat 0's warrior, from the warrior table.")
    warrior_1: str = setting("Samurai", "Seat 1's warrior, from the warrior table.")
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

    @model_validator(mode="after")
    def _decks_can_be_built(self) -> Self:
        self._check_styles()
        for seat in range(2):
            size, warrior = sum(self.deck(seat)), self.warrior(seat)
            if not 1 <= size <= LARGEST_DECK:
                raise ValueError(
                    f"{warrior.name}'s deck has {size:,} cards, not 1 to {LARGEST_DECK:,}. "
                    f"Check the copies of the styles {warrior.style!r} and {ANY_STYLE!r}."
                )
        return self

    def _check_styles(self) -> None:
        """A card whose style no warrior has is in no deck. Refuse it if it looks like a slip."""
        styles = sorted({ANY_STYLE} | {warrior.style for warrior in self.warriors})
        made = {ANY_STYLE} | {card.style for card in self.cards}
        unarmed = [each for each in (self.warrior(0), self.warrior(1)) if each.style not in made]
        for card in self.cards:
            if card.style in styles or not card.copies:
                continue
            problem = f"The card {card.name!r} has the style {card.style!r}, which no warrior has"
            words = {*re.findall(r"\w+", card.style)}
            misspelt = not card.style[-1].isdigit() and nearest(card.style, styles, cutoff=0.75)
            if misspelt or card.style in MEANT_FOR_ALL or words & {*styles}:
                raise ValueError(f"{problem}. A card has one style. {suggest(card.style, styles)}")
            if unarmed:
                raise ValueError(
                    f"{problem}, and {unarmed[0].name} has the style {unarmed[0].style!r}, "
                    f"which no card has. Make them agree, or use the style {ANY_STYLE!r}."
                )

    def warrior(self, seat: int) -> Warrior:
        name = tidy((self.warrior_0, self.warrior_1)[seat])
        for warrior in self.warriors:
            if warrior.name.casefold() == name.casefold():
                return warrior
        hint = suggest(name, [warrior.name for warrior in self.warriors])
        raise ValueError(f"warrior_{seat} is {name!r}, who is not in the warrior table. {hint}")

    def deck(self, seat: int) -> list[int]:
        """The copies of each row of the card table in this seat's deck."""
        styles = ANY_STYLE, self.warrior(seat).style
        return [card.copies if card.style in styles else 0 for card in self.cards]

    def derived(self) -> dict[str, Any]:
        kinds = len(self.cards)
        decks = np.zeros((2, MOST_KINDS), np.int16)
        decks[:, :kinds] = self.deck(0), self.deck(1)
        return {
            "kinds": kinds,
            "deck": decks,
            "warrior": _columns([self.warrior(0), self.warrior(1)], WARRIOR_STATS, 2),
            "card": _columns(self.cards, CARD_STATS, MOST_KINDS),
        }


def _columns(rows: Any, stats: tuple[str, ...], capacity: int) -> np.ndarray:
    """A record with an array for each column, read as `r.card.cost[kind]`."""
    columns = np.zeros((), record(**dict.fromkeys(stats, (int, capacity))))
    for stat in stats:
        columns[stat][: len(rows)] = [getattr(row, stat) for row in rows]
    return columns
