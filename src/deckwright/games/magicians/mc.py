"""The MC's cards, and its styles of play."""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record
from deckwright.games.magicians.settings import MC_RANKS
from deckwright.games.magicians.state import (
    ACE,
    JACK,
    MC_DECK_SIZE,
    MC_DECK_STREAM,
    MC_PLAY_STREAM,
    card_in_play,
    put_in_play,
    take_first,
)

COPIES = 8  # Of each rank; there are only four jokers.
OF_RANK = np.array(
    [
        cards.set_of(range(COPIES * rank, min(COPIES * rank + COPIES, MC_DECK_SIZE)), MC_DECK_SIZE)
        for rank in range(MC_RANKS)
    ]
)


@rule
def rank_of(card: int) -> int:
    return card // COPIES


@rule
def worth_of_rank(s: Record, r: Record, rank: int) -> int:
    if rank == ACE:
        return 11
    return rank + 2 if rank < JACK else int(r.npc_level if s.opposed else r.difficulty)


@rule
def draw_up(s: Record, r: Record, chance: Record) -> None:
    for _ in range(2 * r.hand_limit - cards.count(s.mc_hand)):
        if cards.count(s.mc_deck) == 0 and s.mc_under.size:
            card = take_first(s.mc_under)
            cards.add(s.mc_known, card)
        else:
            if cards.count(s.mc_deck) == 0:
                cards.pour(s.mc_discards, s.mc_deck)
            card = cards.draw(chance, MC_DECK_STREAM, s.mc_deck)
        cards.add(s.mc_hand, card)


@rule
def take_rank(s: Record, rank: int) -> int:
    """Copies are alike, so one that the player knows of goes first."""
    card = cards.next_card(s.mc_hand, COPIES * rank)
    for copy in range(card, min(COPIES * rank + COPIES, MC_DECK_SIZE)):
        if cards.holds(s.mc_hand, copy) and cards.holds(s.mc_known, copy):
            card = copy
    cards.remove(s.mc_hand, card)
    return card


@rare_rule
def _take_extreme(s: Record, r: Record, sign: int) -> int:
    best, best_worth = 0, -100
    for rank in range(MC_RANKS):
        worth = sign * worth_of_rank(s, r, rank)
        if worth > best_worth and cards.count_common(s.mc_hand, OF_RANK[rank]):
            best, best_worth = rank, worth
    return take_rank(s, best)


@rule
def take_by_style(s: Record, r: Record, chance: Record, face_up: bool) -> int:
    if r.mc.random or r.mc.player:  # A player's choice is only ever guessed at, in a redeal.
        return cards.draw(chance, MC_PLAY_STREAM, s.mc_hand)
    return _take_extreme(s, r, -1 if face_up and r.mc.bluff else 1)


@rule
def show(s: Record, r: Record, card: int) -> int:
    """Put the card in play, face up, and give its worth."""
    worth = worth_of_rank(s, r, rank_of(card))
    put_in_play(s.mc_under, card)
    s.shown += worth
    if r.opposed:
        _forget(s, card)
    return worth


@rare_rule
def _forget(s: Record, card: int) -> None:
    """The player cannot tell copies apart, so knows of one fewer of this rank."""
    known = cards.next_card(s.mc_known, COPIES * rank_of(card))
    if cards.holds(s.mc_known, card):
        cards.remove(s.mc_known, card)
    elif known >= 0 and rank_of(known) == rank_of(card):
        cards.remove(s.mc_known, known)


@rule
def clear_table(s: Record, won: bool) -> None:
    line = s.mc_under
    if won and s.opposed:
        line.size += line.in_play
    else:
        for place in range(line.in_play):
            cards.add(s.mc_discards, card_in_play(line, place))
    line.in_play = 0
