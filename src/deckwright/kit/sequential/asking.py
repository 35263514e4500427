"""How sequential rules ask for a choice. These functions are never called: they are translated.

A choice's name is a verb, such as "play", so that its options read as "play Village".
`where` is a `lambda option: ...`, or a function `(s, r, me, option)`.
"""

from collections.abc import Callable, Iterator, Mapping, Sequence
from typing import Any, NoReturn

from deckwright.engine.records import Record
from deckwright.kit.verbs.reading import NO_CARD
from deckwright.support.errors import InputError

Filter = Callable[..., Any] | None
Moves = Sequence[str] | Mapping[str, Any]  # Each move's name, perhaps with whether it is legal.


def _only_in_rules(name: str) -> NoReturn:
    raise InputError(f"{name} works only in a game's rules(s, r, chance), and in what that calls.")


def choose_card(
    s: Record,
    seat: int,
    name: str,
    place: Record = None,
    where: Filter = None,
    optional: bool = False,
    moves: Moves = (),
    if_able: Filter = None,
    also: Any = (),
) -> Any:
    """A card of the place, of a tuple of places, or of the game. It gives NO_CARD for none.

    Only the cards for which `if_able` gives the most are legal, as when a suit must be followed.
    `also` lists other things that may be done with a card, each as a `use`.
    """
    _only_in_rules("choose_card")


def use(name: str, place: Record, where: Filter = None, when: object = True) -> Any:
    """For `also`: another thing that may be done with a card, in place of the choice's own."""
    _only_in_rules("use")


def chosen_use(s: Record) -> Any:
    """The name of the `use` that was just chosen, or "" if the answer was none of them."""
    _only_in_rules("chosen_use")


def is_asked(s: Record, *names: str) -> bool:
    """For a named number or an observation: whether the game is waiting at one of these choices."""
    _only_in_rules("is_asked")


def choose_cards(
    s: Record,
    seat: int,
    name: str,
    place: Record,
    to: Record,
    exactly: int | None = None,
    up_to: int | None = None,
    where: Filter = None,
) -> int:
    """Cards that are chosen and moved one at a time. It gives how many."""
    _only_in_rules("choose_cards")


def choose_seat(
    s: Record, seat: int, name: str, where: Filter = None, optional: bool = False, moves: Moves = ()
) -> Any:
    """A seat that is still in, which may be the chooser's own. It gives NOBODY for none."""
    _only_in_rules("choose_seat")


def choose_move(
    s: Record, seat: int, name: str, moves: Moves, where: Filter = None, optional: bool = False
) -> Any:
    """One of some named moves. Compare the answer with their names."""
    _only_in_rules("choose_move")


def choose_whether(s: Record, seat: int, name: str) -> bool:
    _only_in_rules("choose_whether")


def choose_number(
    s: Record,
    seat: int,
    name: str,
    low: int,
    high: int,
    where: Filter = None,
    most: int | None = None,
    moves: Moves = (),
) -> Any:
    """A number from `low` to `high`. If `high` changes in play, `most` is the most it can be."""
    _only_in_rules("choose_number")


def choose_hero(s: Record, seat: int, name: str) -> Any:
    _only_in_rules("choose_hero")


def at_once(s: Record) -> Iterator[int]:
    """For a `for` loop: every seat makes the body's choice in secret, and then the body runs."""
    _only_in_rules("at_once")


def resolve(
    s: Record, r: Record, chance: Record, me: int, effect: int, source: int = NO_CARD
) -> None:
    """Carry out an effect from a table. Verbs with a parameter `source` are given that card."""
    _only_in_rules("resolve")


def last_choice(s: Record, name: str) -> Any:
    """The latest answer to the choice of this name, or NO_CARD if not everyone saw it."""
    _only_in_rules("last_choice")


ASKS = choose_card, choose_seat, choose_move, choose_whether, choose_number, choose_hero
