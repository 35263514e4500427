"""Showing cards, or something about them. They stay where they are."""

import numpy as np

from deckwright.compiler.decorators import inline_checked, noinline_checked
from deckwright.compiler.faults import RulesError
from deckwright.engine.definition import NOBODY
from deckwright.engine.records import Record
from deckwright.engine.tabletop import cards, events, knowledge, places
from deckwright.engine.tabletop.places import (
    ROW,
    card_at,
    tabletop_of,
)
from deckwright.kit.verbs.reading import NO_CARD, count_of, highest, holds

EVERYONE = -1  # In place of a seat.


@inline_checked
def _observers(place: Record, seat: int) -> int:
    if seat == EVERYONE:
        return places.EVERYONE
    if not 0 <= seat < max(int(tabletop_of(place).observers) - 1, 1):
        raise RulesError("Cards were shown to a seat that the game does not have.")
    return 1 << seat


@inline_checked
def show(place: Record, to: int = EVERYONE) -> None:
    """All of its cards. They stay where they are."""
    knowledge.show_all(place, _observers(place, to))


@inline_checked
def show_card(card: int, place: Record, to: int = EVERYONE) -> None:
    if not holds(place, card):
        raise RulesError("A card was shown from a place that does not hold it.")
    knowledge.show_card(card, place, _observers(place, to))


@noinline_checked
def show_holder(hands: np.ndarray, card: int) -> int:
    """The first seat whose place holds the card, which it shows to everyone; or NOBODY."""
    for seat in range(len(hands)):
        if holds(hands[seat], card):
            show_card(card, hands[seat])
            return seat
    return NOBODY


@noinline_checked
def show_count(place: Record, stat: np.ndarray, value: int | str) -> int:
    """`count_of`, told to everyone: "I have no hearts". In a row they learn which cards, too."""
    tabletop = tabletop_of(place)
    if place.form < ROW and not (tabletop.tracks or events.is_heard()):
        return count_of(place, stat, value)
    matching = np.zeros(int(tabletop.set_words), np.int64)
    for kind in range(tabletop.kinds):
        if stat[kind] == value:
            cards.add(matching, kind)
    found, example = knowledge.show_count(place, matching), cards.next_card(matching, 0)
    events.report_count(place.index, stat, example, found)
    return found


@noinline_checked
def show_highest(place: Record, stat: np.ndarray) -> int:
    """Show its `highest` card, and give it. Everyone learns that it has none higher."""
    card, tabletop = highest(place, stat), tabletop_of(place)
    if card != NO_CARD and tabletop.tracks and place.form < ROW:
        higher = np.zeros(int(tabletop.set_words), np.int64)
        for kind in range(tabletop.kinds):
            if stat[kind] > stat[card]:
                cards.add(higher, kind)
        knowledge.show_count(place, higher)
    if card != NO_CARD:
        show_card(card, place)
    return card


@noinline_checked
def peek(chance: Record, deck: Record, to: int = EVERYONE, cards: int = 1) -> int:
    """Show the top cards of an ordered deck, which stay there. It gives the top one."""
    if deck.form != places.ORDERED_DECK:
        raise RulesError("Only a Deck(ordered=True) can be peeked at. For other places, use show.")
    tabletop_of(deck).untouched_chance, shown_to = 0, _observers(deck, to)
    for depth in range(knowledge.fix_top(chance, deck, cards)):
        position = int(deck.lined) - 1 - depth
        knowledge.show_position(deck, position, shown_to)
        events.report(events.SHOWN, deck.index, shown_to, card_at(deck, position), 1, shown_to)
    return card_at(deck, int(deck.lined) - 1) if deck.size and cards > 0 else NO_CARD
