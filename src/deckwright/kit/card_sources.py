"""A game's kinds of card under some settings, from a list in its file or from a spreadsheet."""

from abc import ABC, abstractmethod
from collections import Counter
from collections.abc import Callable, Iterable, Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np

from deckwright.engine.definition import flag_for
from deckwright.engine.settings import Settings
from deckwright.kit.parts import Card
from deckwright.kit.words import Words
from deckwright.support.errors import InputError, check_range, suggest

MOST_CARDS = 500
LARGEST_STAT = 10**9


class CardNumber(int):
    """What `game.card` gives. In a game with rows, comparing with one ignores which twin it is."""


@dataclass(frozen=True)
class Kinds:
    """Each list is by the card's number."""

    names: list[str]
    order: list[int]  # The numbers in the order of the author's list or table.
    copies: list[int]
    stats: dict[str, list[int]]  # What the rules read.
    numbers: dict[str, list[int]]  # What bots and agents read.
    notes: list[str]
    families: list[str]  # Such as its suit.
    priced: list[int]  # The cards that have a cost, in the author's order.
    more_rules: dict[str, Any] = field(default_factory=dict)
    copies_in_a_deck: list[int] | None = None  # Where deck lists or heroes decide that.
    decks: Any = None  # The `SeatDecks` of a game whose cards come from a table.

    @property
    def distinct_names(self) -> list[str]:
        return told_apart(self.names)


class CardSource(ABC):
    stat_names: list[str]
    plain_stats: list[str]  # Those that are quantities. They come first among `meanings`.
    family_stats: list[str]  # Those by which cards go together, such as a suit.
    word_stats: Sequence[str] = ()  # Those that hold a word, such as a table's `type`.
    hero_word_stats: Sequence[str] = ()
    meanings: dict[str, str]  # Of the named numbers that the cards give their options.
    named: list[str]  # The cards that the rules name.
    hero_noun = "hero"

    def hero_rows(self, settings: Settings) -> Sequence[Any]:
        return ()

    @abstractmethod
    def number_of(self, name: str) -> CardNumber: ...

    @abstractmethod
    def under(self, settings: Settings, words: Words, keeps_numbers: bool) -> Kinds:
        """With `keeps_numbers`, the rules rely on every card's number being what it usually is."""

    @abstractmethod
    def new_words(self) -> Words: ...


class ListedCards(CardSource):
    def __init__(
        self, cards: Iterable[Card] | Callable[[Any], Iterable[Card]], defaults: Settings
    ) -> None:
        fixed = [] if callable(cards) else list(cards)
        self._cards = cards if callable(cards) else lambda settings: fixed
        self.usual = deck = list(self._cards(defaults))
        if not all(isinstance(card, Card) for card in deck):
            raise InputError('Each of the cards should be a Card, as in Card("Jab", cost=1).')
        check_range("The number of cards", len(deck), 1, MOST_CARDS)
        self.names, self.named = told_apart([card.name for card in deck]), []
        self.stat_names = list(dict.fromkeys(stat for card in deck for stat in card.stats))
        self.plain_stats = self.stat_names
        self.family_stats = [name for name in ("suit", "rank") if name in self.stat_names]
        self.meanings = {name: f"the card's {name}, or 0" for name in self.stat_names}

    def number_of(self, name: str) -> CardNumber:
        if name not in self.names:
            raise InputError(f"There is no card {name!r}. {suggest(name, self.names)}")
        self.named += [name] if name not in self.named else []
        return CardNumber(self.names.index(name))

    def new_words(self) -> Words:
        return Words({card.suit_name: card.stats["suit"] for card in self.usual if card.suit_name})

    def under(self, settings: Settings, words: Words, keeps_numbers: bool) -> Kinds:
        deck = list(self._cards(settings))
        check_range("The number of cards", len(deck), 0 if keeps_numbers else 1, MOST_CARDS)
        names = self._names_of(deck, keeps_numbers)
        deck += [Card(name) for name in names[len(deck) :]]
        for card in deck:
            for stat, value in card.stats.items():
                check_range(f"The {stat} of {card.name!r}", value, -LARGEST_STAT, LARGEST_STAT)
        stats = {name: [card.stats.get(name, 0) for card in deck] for name in self.stat_names}
        return Kinds(
            names=names,
            order=list(range(len(deck))),
            copies=[card.copies for card in deck],
            stats=stats,
            numbers=stats,
            priced=[number for number, card in enumerate(deck) if "cost" in card.stats],
            notes=[_note(card) for card in deck],
            families=[card.suit_name or card.name.partition(" of ")[2] for card in deck],
        )

    def _names_of(self, deck: list[Card], keeps_numbers: bool) -> list[str]:
        has_more_stats = not {stat for card in deck for stat in card.stats} <= {*self.stat_names}
        if has_more_stats or (keeps_numbers and len(deck) > len(self.usual)):
            raise InputError(
                "Under these settings `cards` gives more cards or stats than by default. Give the "
                "same cards always, with copies=0 for those that are left out."
            )
        names = [card.name for card in (self.usual if keeps_numbers else deck)]
        for name in self.named:
            if told_apart(names)[self.names.index(name) :][:1] != [name]:
                raise InputError(
                    f"The rules name {name!r}, so it must keep its place among the cards. Give the "
                    "same cards always, with copies=0 for those that are left out."
                )
        return names


def _note(card: Card) -> str:
    stats = {name: value for name, value in card.stats.items() if name not in ("rank", "suit")}
    return ", ".join(f"{name.replace('_', ' ')} {value}" for name, value in stats.items())


def word_flag(column: str, word: str, taken: Iterable[str]) -> str:
    name = flag_for(word)
    return f"{column}_{name}" if name in taken else name


def told_apart(names: Sequence[str]) -> list[str]:
    """Later cards of the same name are numbered."""
    uses, numbered = Counter[str](), []
    for name in names:
        uses[name] += 1
        numbered.append(name if uses[name] == 1 else f"{name} ({uses[name]})")
    return numbered


def padded(values: Sequence[Any] | np.ndarray, length: int, kind: Any = np.int64) -> np.ndarray:
    """An array with zeros after these rows, so that its shape is the same under any settings."""
    given = np.asarray(values, kind)
    array = np.zeros((length, *given.shape[1:]), kind)
    array[: len(given)] = given
    return array
