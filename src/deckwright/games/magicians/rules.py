"""Magicians' core rules. docs/games/magicians.md has them in words, with our readings.

Cards are numbered by suit, then rank, which is the order in which the bots break ties. The MC's
suits never matter, so its cards are numbered by rank. The designer gives no score: the reward is
1 for each success, less a penalty for being Taken Out, so that spending the deck has a price.
"""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.cards import card_set
from deckwright.engine.chance import pick
from deckwright.engine.contract import NOBODY, state_record
from deckwright.engine.jit import rule
from deckwright.engine.records import Record
from deckwright.games.magicians.settings import TRAITS

DECK_SIZE, MC_DECK_SIZE = 52, 108
JACK, ACE = 9, 12  # Ranks. The numbers 2 to 10 come first, and the MC's joker last.
NO_CARD = -1
SPELLS = TRAITS.index("spells")

STAND, ACCEPT_PUSH, DECLINE_PUSH, FIRST_CARD = range(4)
DECK_STREAM, MC_DECK_STREAM, MC_PLAY_STREAM, TRAIT_STREAM = range(4)

RING = 64

STATE = state_record(
    trait=int,
    total=int,
    face_up=int,
    face_down=int,
    last_face_down=int,
    pushed=bool,  # The totals tied, so the face-down card is showing.
    taken_out=bool,
    successes=int,
    hand=card_set(DECK_SIZE),
    discards=card_set(DECK_SIZE),
    shuffled=card_set(DECK_SIZE),  # The top of the deck, whose order nobody knows.
    under_start=int,
    under_size=int,
    played_size=int,
    under=(np.int8, RING),  # The rest of the deck, in known order, as a ring.
    played=(np.int8, DECK_SIZE),
    mc_deck=card_set(MC_DECK_SIZE),
    mc_hand=card_set(MC_DECK_SIZE),
    mc_discards=card_set(MC_DECK_SIZE),
)


@rule
def suit_of(card: int) -> int:
    return card // 13


@rule
def rank_of(card: int) -> int:
    return card % 13


@rule
def off_suit_cap(s: Record, r: Record) -> int:
    return max(int(r.trait_score[s.trait]) - 1, 2) if r.suit_restriction else 11


def _playable(suit: int, cap: int) -> cards.Cards:
    over_the_cap = range(max(cap - 1, 0), JACK)  # Ranks: the number n has rank n - 2.
    allowed = (c for c in range(DECK_SIZE) if suit_of(c) == suit or rank_of(c) not in over_the_cap)
    return cards.set_of(allowed, DECK_SIZE)


# By the trait's suit and the cap on the other suits.
PLAYABLE = np.array([[_playable(suit, cap) for cap in range(12)] for suit in range(4)])


@rule
def worth_of(s: Record, r: Record, card: int) -> int:
    """What the card adds in this check, or 0 if it cannot be played."""
    cap = 11 if suit_of(card) == r.trait_suit[s.trait] else off_suit_cap(s, r)
    rank = rank_of(card)
    if rank == ACE:
        return 11 if cap == 11 else 1
    if rank >= JACK:
        return min(int(r.level), cap)
    return rank + 2 if rank + 2 <= cap else 0


@rule
def mc_rank(card: int) -> int:
    """There are eight of each rank, and then four jokers."""
    return card // 8


@rule
def mc_worth(r: Record, card: int) -> int:
    rank = mc_rank(card)
    if rank == ACE:
        return 11
    return int(r.difficulty) if rank >= JACK else rank + 2


@rule
def deck_size(s: Record) -> int:
    return cards.count(s.shuffled) + int(s.under_size)


@rule
def under_card(s: Record, place: int) -> int:
    return int(s.under[(s.under_start + place) % RING])


@rule
def take_top_card(s: Record, chance: Record) -> int:
    if cards.count(s.shuffled) > 0:
        return cards.draw(chance, DECK_STREAM, s.shuffled)
    card = under_card(s, 0)
    s.under_start = (s.under_start + 1) % RING
    s.under_size -= 1
    return card


@rule
def draw_up(s: Record, r: Record, chance: Record) -> None:
    for _ in range(r.hand_limit - cards.count(s.hand)):
        if deck_size(s) == 0 and not r.life_force:
            cards.pour(s.discards, s.shuffled)
        if deck_size(s) == 0:
            return
        cards.add(s.hand, take_top_card(s, chance))


@rule
def mc_draws(s: Record, chance: Record, wanted: int) -> None:
    for _ in range(wanted):
        if cards.count(s.mc_deck) == 0:
            cards.pour(s.mc_discards, s.mc_deck)
        cards.add(s.mc_hand, cards.draw(chance, MC_DECK_STREAM, s.mc_deck))


@rule
def begin_check(s: Record, r: Record, chance: Record) -> None:
    s.trait = pick(chance, TRAIT_STREAM, len(TRAITS))
    s.face_up = cards.draw(chance, MC_PLAY_STREAM, s.mc_hand)
    s.face_down = cards.draw(chance, MC_PLAY_STREAM, s.mc_hand)
    s.total = r.trait_score[s.trait]


@rule
def clear_table(s: Record, succeeded: bool) -> None:
    for place in range(s.played_size):
        if succeeded:
            s.under[(s.under_start + s.under_size) % RING] = s.played[place]
            s.under_size += 1
        else:
            cards.add(s.discards, int(s.played[place]))
    cards.add(s.mc_discards, s.face_up)
    cards.add(s.mc_discards, s.face_down)
    s.last_face_down = s.face_down
    s.played_size, s.pushed, s.face_up, s.face_down = 0, False, NO_CARD, NO_CARD


@rule
def finish_check(s: Record, r: Record, chance: Record, succeeded: bool) -> None:
    loss = r.spell_cost if s.trait == SPELLS else 0
    if succeeded:
        s.successes += 1
        s.reward[0] += 1
        loss += r.push_cost if s.pushed else 0
    else:
        loss += r.fail_damage
    clear_table(s, succeeded)
    if r.life_force:
        for _ in range(min(loss, deck_size(s))):
            cards.add(s.discards, take_top_card(s, chance))
    draw_up(s, r, chance)
    s.turn += 1
    if r.life_force and cards.count(s.hand) < r.hand_limit:
        s.taken_out = True
        s.reward[0] -= r.taken_out_penalty
    if s.taken_out or s.turn == r.checks:
        s.mover = NOBODY
    else:
        mc_draws(s, chance, 2)
        begin_check(s, r, chance)


def start(s: Record, r: Record, chance: Record) -> None:
    cards.fill(s.shuffled, DECK_SIZE)
    cards.fill(s.mc_deck, MC_DECK_SIZE)
    s.last_face_down = NO_CARD
    draw_up(s, r, chance)
    mc_draws(s, chance, 2 * r.hand_limit)
    begin_check(s, r, chance)


def legal(s: Record, r: Record, options: Record) -> None:
    if s.pushed:
        cards.offer(options, ACCEPT_PUSH)
        cards.offer(options, DECLINE_PUSH)
        return
    cards.offer(options, STAND)
    playable = PLAYABLE[r.trait_suit[s.trait], off_suit_cap(s, r)]
    cards.offer_common(options, FIRST_CARD, s.hand, playable)


def play(s: Record, r: Record, chance: Record, action: int) -> None:
    if action >= FIRST_CARD:
        card = action - FIRST_CARD
        cards.remove(s.hand, card)
        s.played[s.played_size] = card
        s.played_size += 1
        s.total += worth_of(s, r, card)
        return
    margin = s.total - mc_worth(r, s.face_up) - mc_worth(r, s.face_down)
    if action == STAND and margin == 0:
        s.pushed = True
    else:
        finish_check(s, r, chance, margin > 0 or action == ACCEPT_PUSH)
