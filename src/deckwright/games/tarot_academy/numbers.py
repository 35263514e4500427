"""Tarot Academy's named numbers."""

import numpy as np

from deckwright.compiler.intrinsics import count_bits
from deckwright.engine import cards
from deckwright.engine.contract import Numbers
from deckwright.engine.jit import rule
from deckwright.engine.records import Record
from deckwright.games.tarot_academy.rules import defence_value, losses
from deckwright.games.tarot_academy.state import (
    DISCARDING,
    DRAW,
    MOST_CARDS,
    NO_CARD,
    PLAYING,
    POWER,
    RETURNING,
    SWAPPING,
    element_of,
    restrains,
    value_now,
    value_of,
)

NUMBERS = Numbers()
with_powers = NUMBERS.only_if(lambda settings: settings.has_powers)
with_choice = NUMBERS.only_if(lambda settings: settings.refill == "choice")

OF_ELEMENT = np.array([cards.set_of(range(first, MOST_CARDS, 4), MOST_CARDS) for first in range(4)])
ABOVE_VALUE = np.array(
    [cards.set_of(range(4 * value, MOST_CARDS), MOST_CARDS) for value in range(MOST_CARDS // 4 + 1)]
)


@rule
def count_unseen(s: Record, element: int, above: int) -> int:
    """Cards of this element and over this value, in the deck, their hand or face down."""
    unseen = 0
    for word in range(len(s.deck)):
        hidden = s.deck[word] | s.hand[1 - s.mover][word]
        unseen += count_bits(hidden & OF_ELEMENT[element % 4][word] & ABOVE_VALUE[above][word])
    if s.face_down and element_of(s.attack) == element % 4 and value_of(s.attack) > above:
        unseen += 1
    return unseen


@rule
def attack_is_seen(s: Record) -> bool:
    return bool(s.attack != NO_CARD and not s.face_down)


@rule
def answers_attack(s: Record, r: Record, action: int) -> bool:
    return bool(attack_is_seen(s) and action < r.deck_size and s.step == PLAYING)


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
    return int(s.attack_value) if attack_is_seen(s) else 0


@NUMBERS.situation
def my_health(s: Record, r: Record) -> int:
    """my health; under "elements", the points that they still need"""
    return int(s.health[s.mover])


@NUMBERS.situation
def their_health(s: Record, r: Record) -> int:
    """the opponent's health; under "elements", the points that I still need"""
    return int(s.health[1 - s.mover])


@NUMBERS.situation
def my_cards(s: Record, r: Record) -> int:
    """cards in my hand"""
    return cards.count(s.hand[s.mover])


@NUMBERS.situation
def their_cards(s: Record, r: Record) -> int:
    """cards in the opponent's hand"""
    return cards.count(s.hand[1 - s.mover])


@NUMBERS.needs_counting
@NUMBERS.situation
def cards_in_deck(s: Record, r: Record) -> int:
    """cards in the deck"""
    return cards.count(s.deck)


@with_powers
@NUMBERS.situation
def attack_hidden(s: Record, r: Record) -> int:
    """1 if the attack that I face is face down"""
    return int(s.face_down)


@with_powers
@NUMBERS.situation
def my_uses(s: Record, r: Record) -> int:
    """uses of my power left"""
    return int(s.uses[s.mover])


@with_powers
@NUMBERS.situation
def giving_up_a_card(s: Record, r: Record) -> int:
    """1 if a power has me choose a card to lose"""
    return int(s.step in (DISCARDING, SWAPPING, RETURNING))


@with_powers
@NUMBERS.option
def is_power(s: Record, r: Record, action: int) -> int:
    """1 for using my power"""
    return int(action == r.deck_size + POWER)


@with_choice
@NUMBERS.option
def is_draw(s: Record, r: Record, action: int) -> int:
    """1 for drawing in place of an attack"""
    return int(action == r.deck_size + DRAW)


@NUMBERS.option
def value(s: Record, r: Record, card: int) -> int:
    """the card's value, or 0"""
    if card >= r.deck_size:
        return 0
    return defence_value(s, r, card) if defending(s, r) else value_now(s, r, card)


@NUMBERS.option
def damage_dealt(s: Record, r: Record, card: int) -> int:
    """health that this defence takes from the attacker; 0 when attacking"""
    return losses(s, r, card)[0] if answers_attack(s, r, card) else 0


@NUMBERS.option
def damage_taken(s: Record, r: Record, card: int) -> int:
    """health that I lose with this defence; 0 when attacking"""
    return losses(s, r, card)[1] if answers_attack(s, r, card) else 0


@NUMBERS.option
def swing(s: Record, r: Record, card: int) -> int:
    """damage dealt minus damage taken"""
    return damage_dealt(s, r, card) - damage_taken(s, r, card)


@NUMBERS.option
def restrains_attack(s: Record, r: Record, card: int) -> int:
    """1 if this defence restrains the attack"""
    return int(answers_attack(s, r, card) and restrains(card, s.attack))


@NUMBERS.option
def same_element_in_hand(s: Record, r: Record, card: int) -> int:
    """other cards of this element in my hand"""
    if card >= r.deck_size:
        return 0
    hand = s.hand[s.mover]
    return cards.count_common(hand, OF_ELEMENT[element_of(card)]) - int(cards.holds(hand, card))


@NUMBERS.option
def opposite_element_in_hand(s: Record, r: Record, card: int) -> int:
    """cards of the opposite element in my hand"""
    opposite = OF_ELEMENT[element_of(card + 2)]
    return cards.count_common(s.hand[s.mover], opposite) if card < r.deck_size else 0


@NUMBERS.option
def higher_in_hand(s: Record, r: Record, card: int) -> int:
    """cards of a higher printed value in my hand"""
    if card >= r.deck_size:
        return 0
    return cards.count_common(s.hand[s.mover], ABOVE_VALUE[value_of(card)])


@NUMBERS.option
def best_other_value(s: Record, r: Record, card: int) -> int:
    """the highest printed value among my other cards, or 0"""
    hand = s.hand[s.mover]
    is_highest = cards.holds(hand, card) and cards.next_card(hand, card + 1) < 0
    place = cards.count(hand) - (2 if is_highest else 1)
    return value_of(cards.nth_card(hand, place)) if place >= 0 and card < r.deck_size else 0


@NUMBERS.needs_counting
@NUMBERS.option
def unseen_restrainers(s: Record, r: Record, card: int) -> int:
    """unseen cards that restrain this one"""
    return count_unseen(s, element_of(card) + 3, 0) if card < r.deck_size else 0


@NUMBERS.needs_counting
@NUMBERS.option
def unseen_restrained(s: Record, r: Record, card: int) -> int:
    """unseen cards that this one restrains"""
    return count_unseen(s, element_of(card) + 1, 0) if card < r.deck_size else 0


@NUMBERS.needs_counting
@NUMBERS.option
def unseen_beaters(s: Record, r: Record, card: int) -> int:
    """unseen cards of a higher value that this one does not restrain"""
    if card >= r.deck_size:
        return 0
    beaters = 0
    for step in (0, 2, 3):
        beaters += count_unseen(s, element_of(card) + step, value_of(card))
    return beaters
