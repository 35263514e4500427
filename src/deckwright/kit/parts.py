"""What an author declares: the cards, and the places and counts on the table."""

import dataclasses
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import KW_ONLY, dataclass
from typing import Any, ClassVar, Literal, NamedTuple, Self

from deckwright.support.errors import InputError, check_range, suggest

MOST_COPIES = 1_000
LONGEST_ROW = 30
TEAM, CHARACTER = "team", "character"
SUITS = "clubs", "diamonds", "hearts", "spades"
_FACES = {11: "jack", 12: "queen", 13: "king", 14: "ace"}

Each = bool | Literal["team", "character"]
Condition = Callable[[Any], object] | None  # It is given the settings.
Capacity = int | Callable[[Any], int] | None
Watchers = Literal["everyone", "owner", "others", "nobody"]


class Card:
    """A name and whole numbers, as in `Card("Jab", cost=1)`. The rules read `r.cost[card]`.

    All of its `copies` are one kind of card, and one option.
    """

    def __init__(self, name: str, *, copies: int = 1, **stats: int) -> None:
        check_range(f"The number of copies of {name!r}", copies, 0, MOST_COPIES)
        self.name, self.copies, self.stats = str(name), copies, stats
        self.suit_name = ""


def deck_of(
    ranks: Iterable[int],
    suits: Sequence[str] = (),
    copies: int = 1,
    faces: Mapping[int, str] | None = None,
) -> list[Card]:
    """Each rank in each suit, lowest rank first. A card has a `rank`, and a `suit` from 0.

    `faces` names some of the ranks, as in `{11: "jack"}`.
    """
    if not suits:
        return [Card(f"card {rank}", copies=copies, rank=rank) for rank in ranks]
    deck = []
    for rank in ranks:
        for suit, name in enumerate(suits):
            face = (faces or {}).get(rank, rank)
            deck.append(Card(f"{face} of {name}", copies=copies, rank=rank, suit=suit))
            deck[-1].suit_name = name
    return deck


def playing_cards(lowest: int = 2, copies: int = 1, suits: Sequence[str] = SUITS) -> list[Card]:
    """The usual deck, from this rank up to the ace, which is 14."""
    check_range("The lowest rank", lowest, 2, 14)
    return deck_of(range(lowest, 15), suits, copies, _FACES)


class Characters(NamedTuple):
    """For a game in which one seat may play several characters, or the rules play one."""

    most: int
    # From the settings: each character's name, and the seat that plays it or NOBODY.
    seats: Callable[[Any], Mapping[str, int]]


class Part:
    each: Each  # Whether each seat, each team or each character has its own.
    only_if: Condition  # Under other settings it is not on the table.
    _REMEDY: ClassVar[str] = ""

    def __new__(cls, *arguments: Any, **options: Any) -> Self:
        known = [each.name for each in dataclasses.fields(cls) if each.init]  # type: ignore[arg-type]
        if unknown := [name for name in options if name not in known]:
            raise InputError(
                f"{cls.__name__} has no {unknown[0]!r}. It takes {', '.join(known)}. {cls._REMEDY}"
            )
        return super().__new__(cls)

    def __post_init__(self) -> None:
        if self.each not in (False, True, TEAM, CHARACTER):
            raise InputError(
                f'each is {self.each!r}: it should be True, False, "{TEAM}" or "{CHARACTER}".'
            )

    def is_used(self, settings: Any) -> bool:
        return self.only_if is None or bool(self.only_if(settings))


@dataclass(frozen=True)
class Count(Part):
    """A whole number that everyone can see. With `one_of`, it holds one of those words.

    `names` and `is_seat` say what the number stands for. One that is not `shown` is left out of
    what people read.
    """

    meaning: str = ""
    _: KW_ONLY
    each: Each = False
    one_of: Sequence[str] = ()
    names: Sequence[str] = ()
    is_seat: bool = False
    shown: bool = True
    only_if: Condition = None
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
    only_if: Condition = dataclasses.field(default=None, init=False)


@dataclass(frozen=True, kw_only=True)
class Tally(Part):
    """A small whole number for each kind of card, as in `s.seen[card] += 1`.

    It must follow from what everyone has seen, unless it is `on_cards`. Then each number is a mark
    on the face of a card that has no twins, and a redeal moves the marks of hidden cards with them.
    Whoever knows where a card lies knows its mark too, unless the marks are `secret`.
    """

    each: Each = False
    on_cards: bool = False
    secret: bool = False
    shown: bool = True
    only_if: Condition = None


class Place(Part):
    seen_by: Watchers
    ordered: bool
    most: Capacity = None  # The cards that can be in order. Fewer make a state smaller.

    def __post_init__(self) -> None:
        super().__post_init__()
        watchers = ["everyone", "nobody", *(["owner"] if self.each else [])]
        if self.each and self.each != CHARACTER:
            watchers.append("others")
        if self.seen_by not in watchers:
            hint = suggest(str(self.seen_by), watchers)
            raise InputError(f"seen_by cannot be {self.seen_by!r} for this place. {hint}")


@dataclass(frozen=True, kw_only=True)
class Pile(Place):
    """Cards that everyone can see. If it is `ordered`, it has a top card."""

    each: Each = False
    ordered: bool = False
    most: Capacity = None
    only_if: Condition = None
    seen_by: ClassVar[Watchers] = "everyone"  # type: ignore[misc]


@dataclass(frozen=True, kw_only=True)
class Deck(Place):
    """Cards that nobody can see. They are shuffled, but for those at an `ordered` deck's ends."""

    each: Each = False
    ordered: bool = False
    most: Capacity = None
    only_if: Condition = None
    seen_by: ClassVar[Watchers] = "nobody"  # type: ignore[misc]


@dataclass(frozen=True, kw_only=True)
class Hand(Place):
    """Each seat's cards that only it can see, such as a face-down bid.

    `drawn_from` names the Deck that an opening hand comes from, where there are several.
    """

    drawn_from: str | None = None
    each: Each = True
    seen_by: Watchers = "owner"
    only_if: Condition = None
    ordered: ClassVar[bool] = False  # type: ignore[misc]
    _REMEDY = "A Hand holds any number of cards."


@dataclass(frozen=True)
class Row(Place):
    """Up to `size` cards side by side. Each is chosen by its position, and can carry CardCounts."""

    size: int
    _: KW_ONLY
    each: Each = False
    seen_by: Watchers = "everyone"
    only_if: Condition = None
    ordered: ClassVar[bool] = True  # type: ignore[misc]

    def __post_init__(self) -> None:
        super().__post_init__()
        check_range("The size of a Row", self.size, 1, LONGEST_ROW)
