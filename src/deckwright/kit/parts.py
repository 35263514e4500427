"""What an author declares: the cards, and the places and counts on the table."""

import dataclasses
from collections.abc import Iterable, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Literal, Self

from deckwright.support.errors import InputError, check_range, suggest

MOST_COPIES = 1_000
LONGEST_ROW = 30
TEAM = "team"
SUITS = "clubs", "diamonds", "hearts", "spades"
_FACES = {11: "jack", 12: "queen", 13: "king", 14: "ace"}

Each = bool | Literal["team"]
Watchers = Literal["everyone", "owner", "others", "nobody"]


class Card:
    """A name and whole numbers, as in `Card("Jab", cost=1)`. The rules read `r.cost[card]`.

    All of its `copies` are one kind of card, and one option.
    """

    def __init__(self, name: str, *, copies: int = 1, **stats: int) -> None:
        check_range(f"The number of copies of {name!r}", copies, 0, MOST_COPIES)
        self.name, self.copies, self.stats = str(name), copies, stats
        self.suit_name = ""


def deck_of(ranks: Iterable[int], suits: Sequence[str] = (), copies: int = 1) -> list[Card]:
    """Each rank in each suit, lowest rank first. A card has a `rank`, and a `suit` from 0."""
    if not suits:
        return [Card(f"card {rank}", copies=copies, rank=rank) for rank in ranks]
    deck = []
    for rank in ranks:
        for suit, name in enumerate(suits):
            deck.append(Card(f"{rank} of {name}", copies=copies, rank=rank, suit=suit))
            deck[-1].suit_name = name
    return deck


def playing_cards(lowest: int = 2, copies: int = 1) -> list[Card]:
    """The usual deck, from this rank up to the ace, which is 14."""
    check_range("The lowest rank", lowest, 2, 14)
    deck = deck_of(range(lowest, 15), SUITS, copies)
    for card in deck:
        if face := _FACES.get(card.stats["rank"]):
            card.name = f"{face} of {card.suit_name}"
    return deck


class Part:
    each: Each  # Whether each seat, or each team, has its own.
    _REMEDY: ClassVar[str] = ""

    def __new__(cls, *arguments: Any, **options: Any) -> Self:
        known = [each.name for each in dataclasses.fields(cls)]  # type: ignore[arg-type]
        if unknown := [name for name in options if name not in known]:
            raise InputError(
                f"{cls.__name__} has no {unknown[0]!r}. It takes {', '.join(known)}. {cls._REMEDY}"
            )
        return super().__new__(cls)

    def __post_init__(self) -> None:
        if self.each not in (False, True, TEAM):
            raise InputError(f'each is {self.each!r}: it should be True, False or "team".')


@dataclass(frozen=True)
class Count(Part):
    """A whole number that everyone can see. With `one_of`, it holds one of those words."""

    meaning: str = ""
    _: KW_ONLY
    each: Each = False
    one_of: Sequence[str] = ()
    _REMEDY = "A Count is one number, which starts at 0. For one on each card, use a CardCount."

    def __post_init__(self) -> None:
        super().__post_init__()
        if not isinstance(self.meaning, str):
            raise InputError(f"A Count takes its meaning in words. {self._REMEDY}")


@dataclass(frozen=True)
class CardCount(Part):
    """A whole number on each card in a Row, such as its damage. Everyone can see it."""

    meaning: str = ""
    each: ClassVar[Each] = False  # type: ignore[misc]


class Place(Part):
    seen_by: Watchers
    ordered: bool

    def __post_init__(self) -> None:
        super().__post_init__()
        watchers = ["everyone", "nobody", *(["owner", "others"] if self.each else [])]
        if self.seen_by not in watchers:
            hint = suggest(str(self.seen_by), watchers)
            raise InputError(f"seen_by cannot be {self.seen_by!r} for this place. {hint}")


@dataclass(frozen=True, kw_only=True)
class Pile(Place):
    """Cards that everyone can see. If it is `ordered`, it has a top card."""

    each: Each = False
    ordered: bool = False
    seen_by: ClassVar[Watchers] = "everyone"  # type: ignore[misc]


@dataclass(frozen=True, kw_only=True)
class Deck(Place):
    """Cards that nobody can see. They are shuffled, but for those at an `ordered` deck's ends."""

    each: Each = False
    ordered: bool = False
    seen_by: ClassVar[Watchers] = "nobody"  # type: ignore[misc]


@dataclass(frozen=True, kw_only=True)
class Hand(Place):
    """Each seat's cards that only it can see, such as a face-down bid.

    `drawn_from` names the Deck that an opening hand comes from, where there are several.
    """

    drawn_from: str | None = None
    each: Each = True
    seen_by: Watchers = "owner"
    ordered: ClassVar[bool] = False  # type: ignore[misc]
    _REMEDY = "A Hand holds any number of cards."


@dataclass(frozen=True)
class Row(Place):
    """Up to `size` cards side by side. Each is chosen by its position, and can carry CardCounts."""

    size: int
    _: KW_ONLY
    each: Each = False
    seen_by: Watchers = "everyone"
    ordered: ClassVar[bool] = True  # type: ignore[misc]

    def __post_init__(self) -> None:
        super().__post_init__()
        check_range("The size of a Row", self.size, 1, LONGEST_ROW)
