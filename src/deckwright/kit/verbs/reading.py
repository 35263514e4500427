"""Reading the cards of a place, which changes nothing."""

from collections.abc import Iterable

import numpy as np

from deckwright.compiler.decorators import inline, inline_checked, noinline_checked
from deckwright.compiler.faults import RulesError
from deckwright.compiler.intrinsics import count_bits
from deckwright.engine.records import Record
from deckwright.engine.tabletop import cards, knowledge, places, sights
from deckwright.engine.tabletop.places import (
    PIECE,
    ROW,
    SHUFFLED,
    copies_in,
    kind_of,
    kinds_of,
    next_kind,
    tabletop_of,
)

NO_CARD = -1
ANY_CARD = -1000


@inline_checked
def count(place: Record, card: int = ANY_CARD) -> int:
    """Its cards, or its copies of one card."""
    return int(place.size) if card == ANY_CARD else copies_in(place, kind_of(card))


@inline_checked
def holds(place: Record, card: int) -> bool:
    if card >= PIECE:
        return places.position_of(place, card) != SHUFFLED
    return copies_in(place, card) > 0


@inline_checked
def count_of(place: Record, stat: np.ndarray, value: int | str) -> int:
    """Its cards whose stat has this value, as in `count_of(hand, r.suit, suit)`."""
    found, kind = 0, next_kind(place, 0)
    while kind >= 0:
        found += copies_in(place, kind) if stat[kind] == value else 0
        kind = next_kind(place, kind + 1)
    return found


@inline_checked
def total(place: Record, stat: np.ndarray) -> int:
    """The sum of a stat over its cards, as in `total(hand, r.points)`."""
    found, kind = 0, next_kind(place, 0)
    while kind >= 0:
        found += copies_in(place, kind) * int(stat[kind])
        kind = next_kind(place, kind + 1)
    return found


def card_set(numbers: Iterable[int]) -> np.ndarray:
    """A fixed set of cards, for `count_among`. Make it above the rules."""
    return cards.set_of(numbers, cards.MOST_WORDS * cards.WORD)


@inline
def count_among(place: Record, among: np.ndarray) -> int:
    """How many different cards of a `card_set` it holds. It is far quicker than a loop."""
    kinds, found = kinds_of(place), 0
    for word in range(min(len(kinds), len(among))):
        found += count_bits(kinds[word] & among[word])
    return found


@inline_checked
def highest(place: Record, stat: np.ndarray) -> int:
    """Its card with the highest stat, or NO_CARD. Of equal cards, it is the first in the game."""
    best = kind = next_kind(place, 0)
    while kind >= 0:
        best = kind if stat[kind] > stat[best] else best
        kind = next_kind(place, kind + 1)
    return best


@noinline_checked
def cards_in(place: Record) -> np.ndarray:
    """A list of its cards: in their order in a row or an ordered pile, or else lowest first."""
    listed = np.empty(int(place.size), np.int64)
    if place.form >= places.ORDERED_PILE:
        for position in range(len(listed)):
            listed[position] = places.card_at(place, position)
        return listed
    # These are looked up once, because the text and `check` call this as plain Python.
    kinds, bag, has_copies = kinds_of(place), places.bag_of(place), tabletop_of(place).bag_words > 0
    filled, kind = 0, cards.next_card(kinds, 0)
    while kind >= 0:
        for _ in range(int(bag[kind]) if has_copies else 1):
            listed[filled] = kind
            filled += 1
        kind = cards.next_card(kinds, kind + 1)
    return listed


@noinline_checked
def kinds_in(place: Record) -> np.ndarray:
    """A list of its different cards, lowest first."""
    listed, kind = np.empty(cards.count(kinds_of(place)), np.int64), -1
    for at in range(len(listed)):
        listed[at] = kind = next_kind(place, kind + 1)
    return listed


@inline_checked
def card_in(place: Record) -> int:
    """The only card of a place, or its first, or NO_CARD."""
    if place.form >= places.ORDERED_PILE and place.size:
        return places.card_at(place, 0)
    return next_kind(place, 0)


@inline
def card_at(place: Record, position: int) -> int:
    """Of a row, from the left; or of the cards that are in order in another place, from below."""
    if not 0 <= position < place.lined:
        raise RulesError("The place has no card in that position.")
    return places.card_at(place, position)


@inline_checked
def top_card(place: Record) -> int:
    """The top card of an ordered pile, or the last of a row, or NO_CARD."""
    if place.form < places.ORDERED_PILE:
        raise RulesError("Only a Pile(ordered=True) or a Row has a top card. For a deck, use peek.")
    return places.card_at(place, int(place.lined) - 1) if place.size else NO_CARD


@inline_checked
def _check_is_a_number(s: Record, place: Record) -> None:
    if not s.tracks_knowledge_ or tabletop_of(place).copies:
        raise RulesError("chance_in and odds_of are for named numbers. No rule can depend on them.")


@inline_checked
def chance_in(s: Record, place: Record, card: int) -> int:
    """For a named number: the mover's odds, out of 100, that one card of the place is this one."""
    _check_is_a_number(s, place)
    if place.size == 0:
        return 0
    copies = knowledge.expected_copies(place, max(int(s.mover), 0), kind_of(card))
    return int(100 * copies / int(place.size) + 0.5)


@inline_checked
def odds_of(s: Record, row: Record, card: int) -> np.ndarray:
    """For a named number: the mover's odds, from 0 to 1, that a card of a row is of each kind."""
    _check_is_a_number(s, row)
    for position in range(row.lined if row.form >= ROW else 0):
        if places.card_at(row, position) // PIECE == card // PIECE:
            return knowledge.odds_by_kind(row, position, max(int(s.mover), 0))
    raise RulesError("odds_of takes a Row, and a card that lies in it.")


@inline
def _check_fits(observation: np.ndarray, start: int, place: Record) -> None:
    if start >= 0 and start + tabletop_of(place).kinds <= len(observation):
        return
    kind = next_kind(place, 0)
    while kind >= 0:
        if not 0 <= start + kind < len(observation):
            raise RulesError("A card's number would put it outside the observation.")
        kind = next_kind(place, kind + 1)


@inline
def observe_cards(observation: np.ndarray, start: int, place: Record) -> None:
    """For your own observation: write each card's copies at `start` plus its number."""
    _check_fits(observation, int(start), place)
    sights.write_cards(observation, int(start), place)


@inline
def observe_tally(observation: np.ndarray, start: int, place: Record, tally: np.ndarray) -> None:
    """The same with each card's number in a Tally, in place of its copies."""
    _check_fits(observation, int(start), place)
    sights.write_marks(observation, int(start), place, tally)
