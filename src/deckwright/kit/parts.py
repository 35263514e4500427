"""What an author declares: the cards, and the places and counts on the table."""

from collections.abc import Iterable, Sequence
from dataclasses import dataclass, field


class Card:
    """A name and whole numbers, as in `Card("Jab", cost=1)`. The rules read `r.cost[card]`."""

    def __init__(self, name: str, **stats: int) -> None:
        self.name, self.stats = str(name), stats


def deck_of(ranks: Iterable[int], suits: Sequence[str] = ()) -> list[Card]:
    """Each rank in each suit, lowest rank first. A card has a `rank`, and a `suit` from 0."""
    if not suits:
        return [Card(f"card {rank}", rank=rank) for rank in ranks]
    return [
        Card(f"{rank} of {name}", rank=rank, suit=suit)
        for rank in ranks
        for suit, name in enumerate(suits)
    ]


@dataclass(frozen=True, kw_only=True)
class Part:
    each: bool = False  # Whether each seat has its own.


class Count(Part):
    """A whole number that everyone can see."""


class Pile(Part):
    """Cards that everyone can see."""


class Deck(Part):
    """Cards that nobody can see. They are always shuffled."""


@dataclass(frozen=True, kw_only=True)
class Hand(Part):
    """Each seat's cards that only it can see, such as a face-down bid.

    `drawn_from` names the Deck or Hand that they come from, which is where the opponent must
    suppose that they could otherwise be. It is None if the opponent knows what the hand began with.
    """

    drawn_from: str | None
    each: bool = field(default=True, init=False)
