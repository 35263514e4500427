"""Magicians' named numbers."""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.contract import Numbers
from deckwright.engine.records import Record
from deckwright.games.magicians.rules import (
    ACCEPT_PUSH,
    ACE,
    DECK_SIZE,
    FIRST_CARD,
    JACK,
    SPELLS,
    STAND,
    deck_size,
    mc_worth,
    rank_of,
    suit_of,
    worth_of,
)

NUMBERS = Numbers()

OF_SUIT = np.array([cards.set_of(range(13 * suit, 13 * suit + 13), DECK_SIZE) for suit in range(4)])


@NUMBERS.situation
def total(s: Record, r: Record) -> int:
    """my total so far"""
    return int(s.total)


@NUMBERS.situation
def mc_shown(s: Record, r: Record) -> int:
    """the worth of the MC's face-up card"""
    return mc_worth(r, s.face_up)


@NUMBERS.situation
def lead(s: Record, r: Record) -> int:
    """my total minus the MC's face-up card"""
    return total(s, r) - mc_shown(s, r)


@NUMBERS.situation
def trait_score(s: Record, r: Record) -> int:
    """my score in this check's trait"""
    return int(r.trait_score[s.trait])


@NUMBERS.situation
def spells_check(s: Record, r: Record) -> int:
    """1 in a Spells check"""
    return int(s.trait == SPELLS)


@NUMBERS.situation
def pushed(s: Record, r: Record) -> int:
    """1 if I must answer a Push"""
    return int(s.pushed)


@NUMBERS.situation
def cards_played(s: Record, r: Record) -> int:
    """cards played in this check"""
    return int(s.played_size)


@NUMBERS.situation
def cards_in_deck(s: Record, r: Record) -> int:
    """cards in my deck"""
    return deck_size(s)


@NUMBERS.situation
def checks_left(s: Record, r: Record) -> int:
    """checks left, with this one"""
    return int(r.checks - s.turn)


@NUMBERS.situation
def hand_worth(s: Record, r: Record) -> int:
    """the worth of all my playable cards"""
    together = 0
    card = cards.next_card(s.hand, 0)
    while card >= 0:
        together += worth_of(s, r, card)
        card = cards.next_card(s.hand, card + 1)
    return together


@NUMBERS.option
def is_hit(s: Record, r: Record, action: int) -> int:
    """1 if it plays a card"""
    return int(action >= FIRST_CARD)


@NUMBERS.option
def is_stand(s: Record, r: Record, action: int) -> int:
    """1 for Stand"""
    return int(action == STAND)


@NUMBERS.option
def is_accept(s: Record, r: Record, action: int) -> int:
    """1 for accepting a Push"""
    return int(action == ACCEPT_PUSH)


@NUMBERS.option
def worth(s: Record, r: Record, action: int) -> int:
    """what the card adds to my total, or 0"""
    return worth_of(s, r, action - FIRST_CARD) if is_hit(s, r, action) else 0


@NUMBERS.option
def lead_after(s: Record, r: Record, action: int) -> int:
    """my lead once the card is played"""
    return lead(s, r) + worth(s, r, action)


@NUMBERS.option
def on_suit(s: Record, r: Record, action: int) -> int:
    """1 if the card has the trait's suit"""
    return int(action >= FIRST_CARD and suit_of(action - FIRST_CARD) == r.trait_suit[s.trait])


@NUMBERS.option
def full_worth(s: Record, r: Record, action: int) -> int:
    """what the card is worth in a check of its own suit, or 0"""
    if not is_hit(s, r, action):
        return 0
    rank = rank_of(action - FIRST_CARD)
    if rank == ACE:
        return 11
    return min(int(r.level), 11) if rank >= JACK else rank + 2


@NUMBERS.option
def same_suit_in_hand(s: Record, r: Record, action: int) -> int:
    """other cards of this suit in my hand"""
    if not is_hit(s, r, action):
        return 0
    return cards.count_common(s.hand, OF_SUIT[suit_of(action - FIRST_CARD)]) - 1
