"""What a game may tell an audit, so that causes can be measured by intervening."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass
from typing import Any

from deckwright.engine.records import Record

DRAFT, BY_LOT = "draft", "random"


@dataclass(frozen=True)
class Sides:
    """What each seat plays as, such as a hero.

    Each setting takes a side's name, DRAFT or BY_LOT. An observation must describe the side, not
    name the seat, so that an agent still plays well when they are swapped.
    """

    noun: str
    settings: tuple[str, ...]  # One for each seat of the largest table.
    # (settings): the sides to choose among; none if the settings leave them out of the game.
    names: Callable[[Any], Sequence[str]]
    field: str  # The array of the packed settings that has each seat's place among those names.
    table: str = ""  # The setting that has a row for each.


@dataclass(frozen=True)
class Lead:
    meaning: str
    # Between two teams. (s, r): how far seat 0 is ahead.
    size: Callable[[Record, Record], int]
    # (s, r): give that lead to the other team.
    reverse: Callable[[Record, Record], None]
    # At any other table. (s, r, seat): how well the seat is doing, where more is better.
    standing: Callable[[Record, Record, int], int] | None = None
    # (s, r, seat, other): give each of them the other's standing.
    exchange: Callable[[Record, Record, int, int], None] | None = None


@dataclass(frozen=True)
class Costs:
    """Cards that have a price, and so should be as good as that price suggests."""

    # (settings): by the name of each card's action.
    of_cards: Callable[[Any], Mapping[str, int]]
    # (s, r, seat, out, into): swap a card in hand for one in its deck, by their actions. It is 0,
    # and changes nothing, unless both are there.
    exchange: Callable[[Record, Record, int, int, int], int] | None
    table: str = ""  # The setting that has a row for each card, with a column `cost`.
    # (r, action, cost): write another cost for this card into the packed settings. Not compiled.
    reprice: Callable[[Record, int, int], None] | None = None
    # (settings): the copies in a deck, of each card whose action stands for several.
    copies: Callable[[Any], Mapping[str, int]] = lambda settings: {}
    # (settings): the actions that play each card, where those do not bear the card's own name.
    actions: Callable[[Any], Mapping[str, Sequence[int]]] | None = None


@dataclass(frozen=True)
class Reading:
    """Another way to read an unclear rule."""

    setting: str
    value: Any
    question: str


def by_rank(names: Iterable[str]) -> dict[str, list[str]]:
    """Options to ban together. One card of 52 never matters, so "7 of cups" joins the other 7s."""
    groups: dict[str, list[str]] = {}
    for name in names:
        rank, has_suit, _ = name.partition(" of ")
        groups.setdefault(f"{rank} of any suit" if has_suit else name, []).append(name)
    return {group if len(each) > 1 else each[0]: each for group, each in groups.items()}
