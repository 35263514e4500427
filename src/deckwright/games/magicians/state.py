"""What lies on a Magicians table.

Cards are numbered by suit, then rank, which is the order in which the bots break ties, and the
jokers come last. The MC's suits never matter, so its cards are numbered by rank.
"""

import numpy as np

from deckwright.engine.cards import card_set
from deckwright.engine.contract import state_record
from deckwright.engine.jit import rule
from deckwright.engine.records import Record, record
from deckwright.games.magicians.settings import MOST_ALLIES, PLAIN_CARDS, TRAITS

MOST_CARDS, MC_DECK_SIZE = PLAIN_CARDS + 2, 108
JACK, ACE, JOKER = 9, 12, 13  # Ranks. The numbers 2 to 10 come first.
NO_CARD = -1
SPELLS = TRAITS.index("spells")
OMENS = 3

STAND, ACCEPT_PUSH, DECLINE_PUSH = range(3)
DECK_STREAM, MC_DECK_STREAM, MC_PLAY_STREAM, TRAIT_STREAM = range(4)
OPPOSED_STREAM, OMEN_STREAM, ALLY_STREAM = range(4, 7)  # And one more for each further ally.

# The steps that wait for a decision, and then those that need none.
HITTING, PUSHED, SHOWING, COVERING, DISCARDING, PREPARING, ARRANGING, NAMING = range(8)
DEALING, TIDYING, BEGINNING = range(8, 11)

RING = 128
# The bottom of a deck, whose order is known. The cards in play wait just behind it.
LINE = record(start=int, size=int, in_play=int, cards=(np.int8, RING))

CHARACTER = record(
    hand=card_set(MOST_CARDS),
    discards=card_set(MOST_CARDS),
    shuffled=card_set(MOST_CARDS),  # The deck between `top` and `under`, in no order.
    known=card_set(MOST_CARDS),  # Cards that the other side saw on their way to the hand.
    pile=card_set(MOST_CARDS),
    prepared=card_set(MOST_CARDS),
    cast=card_set(MOST_CARDS),  # Prepared cards in play.
    total=int,  # With aces and face cards at their most.
    soft_aces=int,
    slack=int,  # How far the face cards in play could come down.
    successes=int,
    under=LINE,
    top=(np.int8, OMENS),  # After an augury.
    top_size=np.int8,
    pile_top=np.int8,
    pile_run=np.int8,  # Cards of the top's suit, unbroken from the top.
    stream=np.int8,
    taken_out=bool,
)

STATE = state_record(
    step=int,
    trait=int,
    suit=int,
    checker=int,  # The character who makes this check,
    actor=int,  # and the one who decides now.
    check=int,  # Checks finished in this mission.
    mission=int,
    shown=int,  # What the MC's cards in sight add up to.
    face_down=int,
    last_shown=int,  # The face-down card that was last turned up,
    last_hidden=int,  # and its worth.
    last_result=(np.int16, 4),  # Whether it succeeded, both totals, and the last card shown.
    opposed=bool,
    tied=bool,
    has_hit=bool,
    used_skill=bool,
    used_class=bool,
    helper=np.int8,  # 0, or how many places after the checker the ally who helped sits.
    arranged=np.int8,
    mc_deck=card_set(MC_DECK_SIZE),
    mc_hand=card_set(MC_DECK_SIZE),
    mc_discards=card_set(MC_DECK_SIZE),
    mc_known=card_set(MC_DECK_SIZE),
    mc_under=LINE,
    party=(CHARACTER, 1 + MOST_ALLIES),  # In a duel, the two players.
)


@rule
def suit_of(card: int) -> int:
    return card // 13


@rule
def rank_of(card: int) -> int:
    return card % 13 if card < PLAIN_CARDS else JOKER


@rule
def card_at(line: Record, place: int) -> int:
    return int(line.cards[(line.start + place) & (RING - 1)])


@rule
def card_in_play(line: Record, place: int) -> int:
    return card_at(line, line.size + place)


@rule
def put_in_play(line: Record, card: int) -> None:
    line.cards[(line.start + line.size + line.in_play) & (RING - 1)] = card
    line.in_play += 1


@rule
def put_under(line: Record, card: int) -> None:
    line.cards[(line.start + line.size) & (RING - 1)] = card
    line.size += 1


@rule
def take_first(line: Record) -> int:
    card = card_at(line, 0)
    line.start, line.size = (line.start + 1) & (RING - 1), line.size - 1
    return card
