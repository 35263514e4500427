"""Mage tarot's rules. docs/games/mage-tarot.md has them in words, with our readings.

The player declares every major arcanum first, then keeps cards one at a time. The designer prices
nothing, so the reward's prices are settings. Cards are numbered by rank, then suit; the major
arcana come last.
"""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.cards import Cards, card_set
from deckwright.engine.chance import pick
from deckwright.engine.contract import NOBODY, state_record
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record
from deckwright.games.mage_tarot.settings import DECK_SIZE, MINOR_ARCANA

NUMBER_CARDS = 40
COURTS = cards.set_of(range(NUMBER_CARDS, MINOR_ARCANA), MINOR_ARCANA)
# The number cards at or above each difficulty from 1 to 11.
AT_LEAST = np.array([cards.set_of(range(4 * n, NUMBER_CARDS), MINOR_ARCANA) for n in range(11)])

AND, BUT, FIRST_CARD = range(3)
ATTEMPT, HOLD_BACK = FIRST_CARD + MINOR_ARCANA, FIRST_CARD + MINOR_ARCANA + 1
DECK_STREAM, ORIENTATION_STREAM = range(2)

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
    spent=card_set(DECK_SIZE),  # In earlier checks.
    last_reward=float,
    # The spread's. Its face-down cards stay in `deck` until they are turned up.
    weighing=bool,  # Whether to attempt the check.
    past=np.int8,
    present=np.int8,
    next_deck=card_set(DECK_SIZE),  # Shuffled back while face-down cards of the old deck remain.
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
    return int(r.own_difficulty + s.ands - s.buts)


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
    return most_successes(s.kept, difficulty_now(s, r), r.kept)


@rule
def extra_failures(s: Record, r: Record) -> int:
    return courts(s.kept) if kept_successes(s, r) == 0 else 0


@rule
def reward_for(r: Record, net: int, failures: int, ands: int, buts: int) -> float:
    earned = 1 + r.extra_success * (net - 1) if net >= 1 else 0.0
    return float(earned + r.boon * ands - r.complication * buts - r.extra_failure * failures)


@rule
def draw(s: Record, chance: Record) -> int:
    if cards.count(s.deck) == 0:
        cards.pour(s.next_deck if cards.count(s.next_deck) else s.spent, s.deck)
    return cards.draw(chance, DECK_STREAM, s.deck)


@rule
def take(s: Record, r: Record, chance: Record, card: int) -> None:
    if not is_major(card):
        cards.add(s.hand, card)
        return
    cards.add(s.majors, card)
    if r.arcana.choose:
        s.undeclared += 1
    elif pick(chance, ORIENTATION_STREAM, 2) == AND:
        s.ands += 1
    else:
        s.buts += 1


@rare_rule
def storyteller_draws(s: Record, r: Record, chance: Record) -> None:
    difficulty = r.difficulty
    for _ in range(r.opposition_draw):
        card = draw(s, chance)
        cards.add(s.opposition, card)
        difficulty -= 1 if is_major(card) else 0
    s.opposing_successes = most_successes(s.opposition, difficulty, r.opposition_keep)


@rare_rule
def shift_spread(s: Record, r: Record, chance: Record) -> None:
    if s.turn == 0:
        s.past = draw(s, chance)
    else:
        s.past = s.present
        cards.remove(s.spent, int(s.past))
        if cards.count(s.deck) == 1:  # That card is Present, so the new Future finds no deck.
            cards.pour(s.spent, s.next_deck)
    s.weighing = True


@rare_rule
def clear_check(s: Record) -> None:
    cards.pour(s.hand, s.spent)
    cards.pour(s.kept, s.spent)
    cards.pour(s.majors, s.spent)
    cards.pour(s.opposition, s.spent)
    s.ands = s.buts = s.opposing_successes = 0


@rule
def begin_check(s: Record, r: Record, chance: Record) -> None:
    if s.turn:
        clear_check(s)
    if r.pool.spread:
        shift_spread(s, r, chance)
        return
    if r.opposition_draw and r.opposition_first:
        storyteller_draws(s, r, chance)
    wanted = r.drawn
    while wanted:
        card = draw(s, chance)
        take(s, r, chance, card)
        wanted -= 0 if r.replace_majors and is_major(card) else 1


@rule
def has_decision(s: Record, r: Record) -> bool:
    kept = cards.count(s.kept)
    return bool(s.weighing or s.undeclared > 0 or kept < r.kept < kept + cards.count(s.hand))


@rule
def finish_check(s: Record, r: Record, chance: Record) -> None:
    if cards.count(s.kept) < r.kept:
        cards.pour(s.hand, s.kept)
    if r.opposition_draw and not r.opposition_first:
        storyteller_draws(s, r, chance)
    net = kept_successes(s, r) - s.opposing_successes
    s.last_reward = reward_for(r, net, extra_failures(s, r), s.ands, s.buts)
    s.reward[0] += s.last_reward
    s.turn += 1


@rule
def go_on(s: Record, r: Record, chance: Record, begun: bool) -> None:
    """As far as the next decision. A check can have none."""
    while True:
        if not begun:
            begin_check(s, r, chance)
        if has_decision(s, r):
            return
        finish_check(s, r, chance)
        begun = False
        if s.turn == r.checks:
            s.mover = NOBODY
            return


@rare_rule
def turn_up_present(s: Record, r: Record, chance: Record, attempted: bool) -> None:
    s.weighing, s.present = False, draw(s, chance)
    for card in (int(s.past), int(s.present)):
        if attempted:
            take(s, r, chance, card)
        else:
            cards.add(s.spent, card)


def start(s: Record, r: Record, chance: Record) -> None:
    cards.fill(s.deck, DECK_SIZE)
    go_on(s, r, chance, False)


def legal(s: Record, r: Record, options: Record) -> None:
    if s.weighing:
        cards.offer(options, ATTEMPT)
        cards.offer(options, HOLD_BACK)
    elif s.undeclared > 0:
        cards.offer(options, AND)
        cards.offer(options, BUT)
    else:
        cards.offer_each(options, FIRST_CARD, s.hand)


def play(s: Record, r: Record, chance: Record, action: int) -> None:
    if s.weighing:
        turn_up_present(s, r, chance, action == ATTEMPT)
    elif action >= FIRST_CARD:
        cards.move(action - FIRST_CARD, s.hand, s.kept)
    else:
        s.undeclared -= 1
        s.ands += 1 if action == AND else 0
        s.buts += 1 if action == BUT else 0
    go_on(s, r, chance, True)
