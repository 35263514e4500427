"""Tarot Academy's named numbers."""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.contract import Numbers
from deckwright.engine.jit import rule
from deckwright.engine.native import count_bits
from deckwright.engine.records import Record
from deckwright.games.tarot_academy.rules import (
    MOST_CARDS,
    NO_CARD,
    element_of,
    losses,
    restrains,
    value_of,
)

NUMBERS = Numbers()

OF_ELEMENT = np.array([cards.set_of(range(first, MOST_CARDS, 4), MOST_CARDS) for first in range(4)])
ABOVE_VALUE = np.array(
    [cards.set_of(range(4 * value, MOST_CARDS), MOST_CARDS) for value in range(MOST_CARDS // 4 + 1)]
)


@rule
def count_unseen(s: Record, element: int, above: int) -> int:
    """Cards of this element and over this value, in the deck and the opponent's hand together."""
    unseen = 0
    for word in range(len(s.deck)):
        hidden = s.deck[word] | s.hand[1 - s.mover][word]
        unseen += count_bits(hidden & OF_ELEMENT[element % 4][word] & ABOVE_VALUE[above][word])
    return unseen


@NUMBERS.situation
def attacking(s: Record, r: Record) -> int:
    """1 if I am attacking"""
    return int(s.attack == NO_CARD)


@NUMBERS.situation
def defending(s: Record, r: Record) -> int:
    """1 if I am defending"""
    return int(s.attack != NO_CARD)


@NUMBERS.situation
def attack_value(s: Record, r: Record) -> int:
    """the value of the attack that I face, or 0"""
    return value_of(s.attack) if defending(s, r) else 0


@NUMBERS.situation
def my_health(s: Record, r: Record) -> int:
    """my health"""
    return int(s.health[s.mover])


@NUMBERS.situation
def their_health(s: Record, r: Record) -> int:
    """the opponent's health"""
    return int(s.health[1 - s.mover])


@NUMBERS.situation
def my_cards(s: Record, r: Record) -> int:
    """cards in my hand"""
    return cards.count(s.hand[s.mover])


@NUMBERS.situation
def their_cards(s: Record, r: Record) -> int:
    """cards in the opponent's hand"""
    return cards.count(s.hand[1 - s.mover])


@NUMBERS.situation
def cards_in_deck(s: Record, r: Record) -> int:
    """cards in the deck"""
    return cards.count(s.deck)


@NUMBERS.option
def value(s: Record, r: Record, card: int) -> int:
    """the card's value"""
    return value_of(card)


@NUMBERS.option
def damage_dealt(s: Record, r: Record, card: int) -> int:
    """health that this defence takes from the attacker; 0 when attacking"""
    return losses(r, s.attack, card)[0] if defending(s, r) else 0


@NUMBERS.option
def damage_taken(s: Record, r: Record, card: int) -> int:
    """health that I lose with this defence; 0 when attacking"""
    return losses(r, s.attack, card)[1] if defending(s, r) else 0


@NUMBERS.option
def swing(s: Record, r: Record, card: int) -> int:
    """damage dealt minus damage taken"""
    return damage_dealt(s, r, card) - damage_taken(s, r, card)


@NUMBERS.option
def restrains_attack(s: Record, r: Record, card: int) -> int:
    """1 if this defence restrains the attack"""
    return int(s.attack != NO_CARD and restrains(card, s.attack))


@NUMBERS.option
def same_element_in_hand(s: Record, r: Record, card: int) -> int:
    """other cards of this element in my hand"""
    return cards.count_common(s.hand[s.mover], OF_ELEMENT[element_of(card)]) - 1


@NUMBERS.option
def opposite_element_in_hand(s: Record, r: Record, card: int) -> int:
    """cards of the opposite element in my hand"""
    return cards.count_common(s.hand[s.mover], OF_ELEMENT[element_of(card + 2)])


@NUMBERS.option
def higher_in_hand(s: Record, r: Record, card: int) -> int:
    """cards of a higher value in my hand"""
    return cards.count_common(s.hand[s.mover], ABOVE_VALUE[value_of(card)])


@NUMBERS.option
def best_other_value(s: Record, r: Record, card: int) -> int:
    """the highest value among my other cards, or 0"""
    hand = s.hand[s.mover]
    place = cards.count(hand) - (1 if cards.next_card(hand, card + 1) >= 0 else 2)
    return value_of(cards.nth_card(hand, place)) if place >= 0 else 0


@NUMBERS.option
def unseen_restrainers(s: Record, r: Record, card: int) -> int:
    """unseen cards that restrain this one"""
    return count_unseen(s, element_of(card) + 3, 0)


@NUMBERS.option
def unseen_restrained(s: Record, r: Record, card: int) -> int:
    """unseen cards that this one restrains"""
    return count_unseen(s, element_of(card) + 1, 0)


@NUMBERS.option
def unseen_beaters(s: Record, r: Record, card: int) -> int:
    """unseen cards of a higher value that this one does not restrain"""
    beaters = 0
    for step in (0, 2, 3):
        beaters += count_unseen(s, element_of(card) + step, value_of(card))
    return beaters
