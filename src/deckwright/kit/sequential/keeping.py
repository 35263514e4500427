"""What translated rules call to keep their variables across a choice, and other small needs."""

import numpy as np

from deckwright.compiler.decorators import inline, noinline
from deckwright.compiler.faults import RulesError
from deckwright.compiler.intrinsics import address_of, array_at
from deckwright.engine.records import Record
from deckwright.engine.tabletop.places import PIECE
from deckwright.kit.addresses import place_at

SEAT_LIST_WORDS, CARD_LIST_WORDS = 2, 16  # Each word holds four entries. The first is the length.


@inline
def keep_number(s: Record, slot: int, value: int) -> None:
    """It is stored as twice its value plus 1, so that 0 means that it is not in use."""
    if value != int(value):
        raise RulesError("Only whole numbers can be kept across a choice.")
    s.locals_[slot] = 2 * int(value) + 1


@inline
def kept_number(s: Record, slot: int) -> int:
    return int(s.locals_[slot]) >> 1


@inline
def keep_place(s: Record, slot: int, place: Record) -> None:
    s.locals_[slot] = 2 * ((address_of(place) - address_of(s)) // 8) + 1


@inline
def kept_place(s: Record, slot: int) -> Record:
    return place_at(s, kept_number(s, slot))


@inline
def _entries(s: Record, slot: int, words: int) -> np.ndarray:
    entries: np.ndarray = array_at(s.locals_.ctypes.data + 8 * slot, 4 * words, np.uint16)
    return entries


@noinline
def keep_list(s: Record, slot: int, items: np.ndarray, words: int) -> None:
    entries = _entries(s, slot, words)
    if len(items) >= len(entries):
        raise RulesError("A list of over 63 cards cannot be kept across a choice.")
    entries[0] = len(items)
    for at in range(len(items)):
        entries[1 + at] = items[at]


@noinline
def kept_list(s: Record, slot: int, words: int) -> np.ndarray:
    entries = _entries(s, slot, words)
    items = np.empty(np.int64(entries[0]), np.int64)
    for at in range(len(items)):
        items[at] = np.int64(entries[1 + at])
    return items


@inline
def forget(s: Record, first: int, end: int) -> None:
    for slot in range(first, end):
        s.locals_[slot] = 0


@inline
def piece_of(card: int) -> int:
    """Where its CardCounts lie. A card that is in no row has 0 of each."""
    return max(card, 0) // PIECE


@inline
def piece_to_mark(s: Record, card: int) -> int:
    if not int(s.tabletop_.pieces) >> piece_of(card) & 1:
        raise RulesError(
            "Only a card in a Row can carry a CardCount. Use the card as `move` or `put` gave it."
        )
    return piece_of(card)


@inline
def effect_entry(r: Record, step: int, column: int) -> int:
    return int(np.int64(r.effects_[step, column]))


@inline
def any_of(items: list[bool]) -> bool:
    for item in items:  # noqa: SIM110
        if item:
            return True
    return False


@inline
def all_of(items: list[bool]) -> bool:
    for item in items:  # noqa: SIM110
        if not item:
            return False
    return True
