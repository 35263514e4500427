"""Mage tarot's core rules. docs/games/mage-tarot.md has them in words, with our readings.

The player declares every major arcanum first, then keeps cards one at a time. The designer prices
nothing, so the reward's prices are settings. Cards are numbered by rank, then suit; the major
arcana come last.
"""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.cards import Cards, card_set
from deckwright.engine.contract import NOBODY, state_record
from deckwright.engine.jit import rule
from deckwright.engine.records import Record

NUMBER_CARDS, MINOR_ARCANA, DECK_SIZE = 40, 56, 78
COURTS = cards.set_of(range(NUMBER_CARDS, MINOR_ARCANA), MINOR_ARCANA)
# The number cards at or above each difficulty from 1 to 11.
AT_LEAST = np.array([cards.set_of(range(4 * n, NUMBER_CARDS), MINOR_ARCANA) for n in range(11)])

AND, BUT, FIRST_CARD = range(3)
DECK_STREAM = 0

STATE = state_record(
    undeclared=int,
    ands=int,
    buts=int,
    opposing_successes=int,
    hand=card_set(MINOR_ARCANA),
    kept=card_set(MINOR_ARCANA),
    majors=card_set(DECK_SIZE),
    opposition=card_set(DECK_SIZE),
    deck=card_set(DECK_SIZE),
)


@rule
def is_major(card: int) -> bool:
    return card >= MINOR_ARCANA


@rule
def is_court(card: int) -> bool:
    return NUMBER_CARDS <= card < MINOR_ARCANA


@rule
def number_of(card: int) -> int:
    """The card's number, or 0 if it has none."""
    return card // 4 + 1 if card < NUMBER_CARDS else 0


@rule
def difficulty_now(s: Record, r: Record) -> int:
    return int(r.difficulty + s.ands - s.buts)


@rule
def high_numbers(held: Cards, difficulty: int) -> int:
    return cards.count_common(AT_LEAST[min(max(difficulty, 1), 11) - 1], held)


@rule
def courts(held: Cards) -> int:
    return cards.count_common(COURTS, held)


@rule
def successes_from(high: int, court_cards: int, keep: int) -> int:
    return min(high + court_cards, keep) if high > 0 else 0


@rule
def most_successes(held: Cards, difficulty: int, keep: int) -> int:
    """The most successes that `keep` of these cards can give."""
    return successes_from(high_numbers(held, difficulty), courts(held), keep)


@rule
def kept_successes(s: Record, r: Record) -> int:
    return most_successes(s.kept, difficulty_now(s, r), r.attribute)


@rule
def extra_failures(s: Record, r: Record) -> int:
    return courts(s.kept) if kept_successes(s, r) == 0 else 0


@rule
def reward_for(s: Record, r: Record, successes: int, failures: int, ands: int, buts: int) -> float:
    net = successes - s.opposing_successes
    earned = 1 + r.extra_success * (net - 1) if net >= 1 else 0.0
    return float(earned + r.boon * ands - r.complication * buts - r.extra_failure * failures)


@rule
def finish_if_decided(s: Record, r: Record) -> None:
    if s.undeclared > 0:
        return
    if cards.count(s.kept) + cards.count(s.hand) <= r.attribute:
        cards.pour(s.hand, s.kept)
    elif cards.count(s.kept) < r.attribute:
        return
    s.reward[0] = reward_for(s, r, kept_successes(s, r), extra_failures(s, r), s.ands, s.buts)
    s.turn = 1
    s.mover = NOBODY


@rule
def storyteller_draws(s: Record, r: Record, chance: Record) -> None:
    difficulty = r.difficulty
    for _ in range(r.opposition_draw):
        card = cards.draw(chance, DECK_STREAM, s.deck)
        cards.add(s.opposition, card)
        difficulty -= 1 if is_major(card) else 0
    s.opposing_successes = most_successes(s.opposition, difficulty, r.opposition_keep)


def start(s: Record, r: Record, chance: Record) -> None:
    cards.fill(s.deck, DECK_SIZE)
    storyteller_draws(s, r, chance)
    for _ in range(r.attribute + r.ability):
        card = cards.draw(chance, DECK_STREAM, s.deck)
        if is_major(card):
            cards.add(s.majors, card)
            s.undeclared += 1
        else:
            cards.add(s.hand, card)
    finish_if_decided(s, r)


def legal(s: Record, r: Record, options: Record) -> None:
    if s.undeclared > 0:
        cards.offer(options, AND)
        cards.offer(options, BUT)
    else:
        cards.offer_each(options, FIRST_CARD, s.hand)


def play(s: Record, r: Record, chance: Record, action: int) -> None:
    if action >= FIRST_CARD:
        cards.remove(s.hand, action - FIRST_CARD)
        cards.add(s.kept, action - FIRST_CARD)
    else:
        s.undeclared -= 1
        s.ands += 1 if action == AND else 0
        s.buts += 1 if action == BUT else 0
    finish_if_decided(s, r)
