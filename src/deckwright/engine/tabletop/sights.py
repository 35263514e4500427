"""Writing a place's cards into an observation, as they are or as an observer expects them.

Each function fills a blank run of the observation that has an entry for each kind. `listed_at`
gives each kind's entry, and is empty if they are in the order of the kinds.
"""

import numpy as np

from deckwright.compiler.decorators import inline, precompiled
from deckwright.compiler.intrinsics import lowest_bit
from deckwright.compiler.masked import add_at_bits, copy_at_bits
from deckwright.engine.records import Record
from deckwright.engine.tabletop import beliefs, knowledge, places
from deckwright.engine.tabletop.cards import WORD

_ONE_OF_EACH = np.ones(WORD, np.int16)


@inline
def write_cards(observation: np.ndarray, start: int, place: Record) -> None:
    """The copies of each kind, in the order of the kinds."""
    kinds, bag = places.kinds_of(place), places.bag_of(place)
    for word in range(len(kinds)):
        first, bits = word * WORD, int(kinds[np.uint64(word)])
        if places.tabletop_of(place).bag_words:
            copy_at_bits(observation, start + first, bag, first, bits)
        else:
            copy_at_bits(observation, start + first, _ONE_OF_EACH, 0, bits)


@inline
def write_marks(observation: np.ndarray, start: int, place: Record, marks: np.ndarray) -> None:
    """The mark of each kind that the place holds, in the order of the kinds."""
    kinds = places.kinds_of(place)
    for word in range(len(kinds)):
        first = word * WORD
        copy_at_bits(observation, start + first, marks, first, int(kinds[np.uint64(word)]))


@inline
def _squashed(copies: float) -> float:
    """Any number of copies becomes a number under 1. A plain "/" would test for 0."""
    return float(np.divide(copies, copies + 2))


@precompiled
def write_seen_cards(
    observation: np.ndarray, start: int, place: Record, listed_at: np.ndarray, squashes: bool
) -> None:
    if len(listed_at) == 0 and not squashes:
        write_cards(observation, start, place)
        return
    kinds = places.kinds_of(place)
    for word in range(len(kinds)):
        bits = int(kinds[np.uint64(word)])
        while bits:
            kind, bits = word * WORD + lowest_bit(bits), bits & (bits - 1)
            value = _squashed(float(places.copies_in(place, kind))) if squashes else 1.0
            observation[np.uint64(start + _entry(listed_at, kind))] = value


@inline
def _entry(listed_at: np.ndarray, kind: int) -> int:
    return int(listed_at[np.uint64(kind)]) if len(listed_at) else kind


@inline
def _add_share(
    observation: np.ndarray,
    start: int,
    pool: np.ndarray,
    first: int,
    bits: int,
    share: float,
    listed_at: np.ndarray,
) -> None:
    """A share of the pool's copies of some kinds, which are bits from the kind `first` on."""
    if len(listed_at) == 0:
        add_at_bits(observation, start + first, pool, first, bits, share)
        return
    while bits:
        kind, bits = np.uint64(first + lowest_bit(bits)), bits & (bits - 1)
        # It is rounded first, so that compiled code and plain Python add the same numbers.
        observation[np.uint64(start + listed_at[kind])] += np.float32(share * int(pool[kind]))


@precompiled
def write_expected_cards(
    observation: np.ndarray,
    start: int,
    place: Record,
    listed_at: np.ndarray,
    squashes: bool,
    observer: int,
) -> None:
    """The copies of each kind that the observer expects a hidden place to hold."""
    tabletop, index = places.tabletop_of(place), int(place.index)
    groups, pools = knowledge.groups_of(tabletop, observer), knowledge.pools_of(tabletop, observer)
    sources = beliefs.pools_in(groups, index)
    while sources:
        pool, sources = lowest_bit(sources), sources & (sources - 1)
        for first in range(0, int(tabletop.kinds), WORD):
            left = ((1 << WORD) - 1) >> (WORD - min(int(tabletop.kinds) - first, WORD))
            while left:
                kind = first + lowest_bit(left)
                alike = left & beliefs.barred_alike(groups, pool, kind)
                share = beliefs.share_in(groups, index, pool, kind)
                _add_share(observation, start, pools[pool], first, alike, share, listed_at)
                left &= ~alike
    for position in range(place.lined):
        if knowledge.sees(places.knowers_at(place, position), observer):
            kind = places.kind_of(places.card_at(place, position))
            observation[start + _entry(listed_at, kind)] += 1
    for entry in range(np.uint64(start), np.uint64(start + (tabletop.kinds if squashes else 0))):
        observation[entry] = _squashed(np.float64(observation[entry]))
