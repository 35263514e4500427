"""Leduc poker by OpenSpiel's rules. The reward is chips won.

Six cards, two of each rank. After an ante of 1 there are two betting rounds, with a shared card
turned up between them. A raise is 2 and then 4, at most twice a round. A pair wins, or else the
higher rank.
"""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.contract import NOBODY, state_record, win
from deckwright.engine.jit import rule
from deckwright.engine.records import Record

DECK_SIZE = 6
NO_CARD = -1
FOLD, CALL, RAISE = range(3)
MOVES_IN_A_ROUND = 4

STATE = state_record(
    shared=int,
    raises=int,  # In this round, as are the moves.
    moves=int,
    card=(int, 2),
    stake=(int, 2),
    deck=cards.card_set(DECK_SIZE),
    history=(np.int8, 2 * MOVES_IN_A_ROUND),  # By round and move: CALL, RAISE, or 0 for neither.
)


@rule
def rank_of(card: int) -> int:
    return card // 2 + 1


@rule
def betting_round(s: Record) -> int:
    return int(s.shared != NO_CARD)


@rule
def has_pair(s: Record, seat: int) -> bool:
    return rank_of(s.card[seat]) == rank_of(s.shared)


@rule
def show_down(s: Record) -> None:
    first = rank_of(s.card[0]) + (3 if has_pair(s, 0) else 0)
    second = rank_of(s.card[1]) + (3 if has_pair(s, 1) else 0)
    if first == second:
        s.mover = NOBODY
    else:
        win(s, 0 if first > second else 1, s.stake[0])


def start(s: Record, r: Record, chance: Record) -> None:
    cards.fill(s.deck, DECK_SIZE)
    s.shared = NO_CARD
    for seat in range(2):
        s.card[seat], s.stake[seat] = cards.draw(chance, 0, s.deck), 1


def legal(s: Record, r: Record, options: Record) -> None:
    cards.offer(options, FOLD, s.raises > 0)
    cards.offer(options, CALL)
    cards.offer(options, RAISE, s.raises < 2)


def play(s: Record, r: Record, chance: Record, action: int) -> None:
    seat, other = s.mover, 1 - s.mover
    s.turn += 1
    if action == FOLD:
        win(s, other, s.stake[seat])
        return
    s.history[MOVES_IN_A_ROUND * betting_round(s) + s.moves] = action
    s.moves += 1
    s.stake[seat], s.mover = s.stake[other], other
    if action == RAISE:
        s.stake[seat] += 2 + 2 * betting_round(s)
        s.raises += 1
    elif s.moves >= 2 and s.shared == NO_CARD:
        s.shared, s.raises, s.moves, s.mover = cards.draw(chance, 0, s.deck), 0, 0, 0
    elif s.moves >= 2:
        show_down(s)
