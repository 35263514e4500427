"""Reaching a part of the state by a number, so that one compiled text serves every game."""

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.faults import RulesError
from deckwright.compiler.intrinsics import address_of, array_at
from deckwright.engine.records import Record
from deckwright.engine.tabletop.places import PLACE

SHARED, OF_SEAT, OF_TEAM, OF_CHARACTER = range(4)  # Who has one of a part.
MOST_OWNERS = 8
PLACE_WORDS = PLACE.itemsize // 8
_EXTRA_SHIFT = 32


def reference(offset: int, owners: int = SHARED, side: int = 0, extra: int = 0) -> int:
    """A part, by its first word. `side` counts round the table from the seat that is looking.

    `extra` is any other whole number that goes with it, such as a card.
    """
    return extra << _EXTRA_SHIFT | offset << 6 | owners << 3 | side


@inline
def extra_of(part: int) -> int:
    return part >> _EXTRA_SHIFT


@inline
def _offset(r: Record, part: int, seat: int, words: int) -> int:
    owner = int(r.owner_of_[part >> 3 & 7, seat, part & 7])
    return ((part & ((1 << _EXTRA_SHIFT) - 1)) >> 6) + words * owner


@inline
def place_at(s: Record, offset: int) -> Record:
    return array_at(address_of(s) + 8 * offset, 1, PLACE)[0]


@inline
def place_of(s: Record, r: Record, part: int, seat: int) -> Record:
    return place_at(s, _offset(r, part, seat, PLACE_WORDS))


@inline
def words_at(s: Record, r: Record, part: int, seat: int, length: int) -> np.ndarray:
    words: np.ndarray = array_at(address_of(s) + 8 * _offset(r, part, seat, 1), length, np.int64)
    return words


@inline
def tally_of(s: Record, r: Record, tally: int, owner: int) -> np.ndarray:
    start = r.tally_offsets_[tally, np.uint64(owner)] if 0 <= owner < MOST_OWNERS else 0
    if start == 0:
        raise RulesError("That Tally has no such owner, or its only_if leaves it out.")
    numbers: np.ndarray = array_at(address_of(s) + 8 * start, r.cards, np.int16)
    return numbers


@inline
def count_at(s: Record, r: Record, part: int, seat: int) -> int:
    return int(array_at(address_of(s) + 8 * _offset(r, part, seat, 1), 1, np.int64)[0])
