"""Tarot Academy's cards, and where they lie.

Cards are numbered by value, then element, so that the lowest action among equals is the earlier
element. An action is a card, or one of the options that follow the last card.
"""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.cards import card_set
from deckwright.engine.contract import state_record
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record
from deckwright.games.tarot_academy.settings import HIGHEST_TOP_VALUE

ELEMENTS = ("cups", "torches", "swords", "pentacles")
MOST_CARDS = 4 * HIGHEST_TOP_VALUE
NO_CARD = -1
DIVINED = 3  # Cards that the diviner sees.

DRAW, POWER, FIRST_HERO = range(3)  # Actions, counted from the end of the deck.
DECK_STREAM, POWER_STREAM, HERO_STREAM = range(3)
# What the mover is choosing. The last five belong to powers.
PLAYING, DRAFTING, DISCARDING, SWAPPING, TAKING, RETURNING, ORDERING = range(7)

STATE = state_record(
    attack=int,  # The card that waits for a defence.
    attack_value=int,
    health=(int, 2),
    last_played=(int, 2),
    last_value=(int, 2),
    hand=card_set(MOST_CARDS, 2),
    deck=card_set(MOST_CARDS),
    discards=card_set(MOST_CARDS),
    exposed=card_set(MOST_CARDS),  # Cards in hand, or face down, that the opponent can work out.
    arrived=card_set(MOST_CARDS),  # In the attacker's hand, since the face-down attack was laid.
    uses=(np.int16, 2),
    hero=(np.int8, 2),
    hanged=(np.int8, 2),
    step=np.int8,
    powered=bool,  # The mover has used a power, and must now play a card.
    face_down=bool,
    top=(np.int8, DIVINED),  # The first cards of `deck`, in an order that only `diviner` knows.
    top_size=np.int8,
    top_place=np.int8,  # The place in `top` that the diviner is filling.
    diviner=np.int8,
    values=(np.int8, MOST_CARDS),  # Changed ones, or 0. It has no room unless there are powers.
)


@rule
def value_of(card: int) -> int:
    return card // 4 + 1


@rule
def element_of(card: int) -> int:
    return card % 4


@rule
def value_now(s: Record, r: Record, card: int) -> int:
    return int(s.values[card]) if r.has_powers and s.values[card] else value_of(card)


@rule
def restrains(card: int, other: int) -> bool:
    return element_of(other) == (element_of(card) + 1) % 4


@rule
def attacker(s: Record) -> int:
    return int(s.turn % 2)


@rule
def discard(s: Record, r: Record, card: int) -> None:
    cards.add(s.discards, card)
    cards.remove(s.exposed, card)
    if r.has_powers:
        s.values[card] = 0


@rule
def cards_to_draw(s: Record, r: Record) -> int:
    return cards.count(s.deck) + (cards.count(s.discards) if r.empty_deck.reshuffle else 0)


@rare_rule
def _take_divined(s: Record, seat: int) -> int:
    card = int(s.top[0])
    s.top[0], s.top[1], s.top[2] = s.top[1], s.top[2], 0
    s.top_size -= 1
    cards.remove(s.deck, card)
    if seat != s.diviner:
        cards.add(s.exposed, card)
    return card


@rule
def draw(s: Record, r: Record, chance: Record, seat: int, wanted: int) -> None:
    for _ in range(wanted):
        if cards.count(s.deck) == 0:
            if cards_to_draw(s, r) == 0:
                return
            cards.pour(s.discards, s.deck)
        card = _take_divined(s, seat) if s.top_size else cards.draw(chance, DECK_STREAM, s.deck)
        cards.add(s.hand[seat], card)
        # With the deck empty, every unseen card must be in the other hand.
        if r.open_hands or cards.count(s.deck) == 0:
            cards.add_all(s.exposed, s.hand[0])
            cards.add_all(s.exposed, s.hand[1])
            if s.face_down and s.attack != NO_CARD:
                cards.add(s.exposed, s.attack)
