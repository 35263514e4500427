"""Places that hold cards, in no order: a deck's order is decided only as it is drawn.

A *set* holds distinct cards, numbered from 0, as bits. A *bag* holds a count for each kind of card,
and `chance.choose` draws from it.
"""

from collections.abc import Iterable
from typing import Any

import numpy as np

from deckwright.compiler.intrinsics import array_at, count_bits, lowest_bit, nth_bit
from deckwright.engine.chance import check_answer, leave_question, roll, scripted_answer
from deckwright.engine.jit import rare_rule, rule
from deckwright.engine.records import Record

Cards = np.ndarray

# An unsigned index, here and in the games, spares Numba its check for a negative one.

WORD = 63  # The sign bit stays clear, so compiled and Python integers agree.
MOST_WORDS = 8  # In a set of the most cards that a game may have.


def card_set(capacity: int, *shape: int) -> tuple[Any, ...]:
    """The record field for a set of cards, or for several: `card_set(52, 2)` is two hands."""
    return (np.int64, *shape, -(-capacity // WORD))


def set_of(cards: Iterable[int], capacity: int) -> Cards:
    """A constant set, such as a suit."""
    words = np.zeros(card_set(capacity)[1:], np.int64)
    for card in cards:
        add(words, card)
    return words


def listed(cards: Cards) -> list[int]:
    return [card for card in range(len(cards) * WORD) if holds(cards, card)]


@rule
def _bit(card: int, word: int) -> int:
    """The card's bit in this word, if it has one. Touching every word beats picking one."""
    place = card - word * WORD
    return (1 if 0 <= place < WORD else 0) << (place & 63)


@rule
def holds(cards: Cards, card: int) -> bool:
    found = 0
    for word in range(len(cards)):
        found |= cards[word] & _bit(card, word)
    return bool(found != 0)


@rule
def add(cards: Cards, card: int) -> None:
    for word in range(len(cards)):
        cards[word] |= _bit(card, word)


@rule
def remove(cards: Cards, card: int) -> None:
    for word in range(len(cards)):
        cards[word] &= ~_bit(card, word)


@rule
def move(card: int, source: Cards, target: Cards) -> None:
    remove(source, card)
    add(target, card)


@rule
def fill(cards: Cards, size: int) -> None:
    """Make it the cards from 0 to size - 1."""
    for word in range(len(cards)):
        cards[word] = ((1 << WORD) - 1) >> (WORD - min(max(size - word * WORD, 0), WORD))


@rule
def add_all(cards: Cards, more: Cards) -> None:
    for word in range(len(cards)):
        cards[word] |= more[word]


@rule
def pour(source: Cards, target: Cards) -> None:
    """Move every card from one set to another."""
    for word in range(len(source)):
        target[word] |= source[word]
        source[word] = 0


@rule
def pour_bag(source: Cards, target: Cards) -> None:
    for kind in range(len(source)):
        target[kind] += source[kind]
        source[kind] = 0


@rule
def count(cards: Cards) -> int:
    return count_common(cards, cards)


@rule
def count_common(cards: Cards, others: Cards) -> int:
    result = 0
    for word in range(len(cards)):
        result += count_bits(cards[word] & others[word])
    return result


@rule
def next_card(cards: Cards, start: int) -> int:
    """The lowest card that is `start` or higher, or -1."""
    for word in range(len(cards)):
        skipped = min(max(start - word * WORD, 0), WORD)
        if cards[word] >> skipped:
            return word * WORD + skipped + lowest_bit(cards[word] >> skipped)
    return -1


@rule
def nth_card(cards: Cards, rank: int) -> int:
    """The card that has `rank` lower cards in the set."""
    card = 0
    for word in range(len(cards)):
        bit = nth_bit(cards[word], rank)
        card, rank = _card_of(bit, word, card), rank - count_bits(cards[word])
    return card


@rule
def _card_of(bit: int, word: int, otherwise: int) -> int:
    return word * WORD + lowest_bit(bit) if bit else otherwise


@rule
def draw_outside(chance: Record, stream: int, cards: Cards, barred: Cards) -> int:
    """For a redeal: take a card at random from those that are not barred. There must be one."""
    rank, card = roll(chance, stream, count(cards) - count_common(cards, barred)), -1
    while rank >= 0:
        card = next_card(cards, card + 1)
        rank -= 0 if holds(barred, card) else 1
    remove(cards, card)
    return card


@rule
def draw(chance: Record, stream: int, cards: Cards) -> int:
    """Take a card at random from a set: `choose`, with weight 1 for each card in it."""
    card = _draw_by_script(chance, cards) if chance.script else -1
    if card >= 0:
        return card
    card, rank = 0, roll(chance, stream, count(cards))
    for word in range(len(cards)):  # By its bit, so the next draw need not wait for its number.
        held = cards[word]
        bit = nth_bit(held, rank)
        cards[word], card, rank = held ^ bit, _card_of(bit, word, card), rank - count_bits(held)
    return card


@rare_rule
def _draw_by_script(chance: Record, cards: Cards) -> int:
    card = scripted_answer(chance)
    if card >= 0:
        check_answer(holds(cards, card))
        remove(cards, card)
    else:
        question = leave_question(chance, len(cards) * WORD)
        for outcome in range(len(cards) * WORD):
            question[outcome] = holds(cards, outcome)
    return card


@rule
def packed_bag(storage: np.ndarray, index: int, kinds: int) -> Cards:
    """One of the bags that lie end to end in a field, so that a small table stays compact."""
    bag: Cards = array_at(
        storage.ctypes.data + index * kinds * storage.itemsize, kinds, storage.dtype
    )
    return bag


@rule
def offer(options: Record, action: int, legal: bool = True) -> None:
    """Put an action among the mover's options. Offer them in rising order."""
    options.actions[options.count] = action
    options.count += 1 if legal else 0


@rule
def sort_options(options: Record) -> None:
    """Put what was offered in any order into rising order, once each."""
    kept = min(options.count, 1)
    while (
        kept < options.count
        and options.actions[np.uint64(kept - 1)] < options.actions[np.uint64(kept)]
    ):
        kept += 1
    for index in range(kept, options.count):
        action, place = options.actions[index], kept
        while place > 0 and options.actions[place - 1] > action:
            place -= 1
        if place == 0 or options.actions[place - 1] != action:
            for later in range(kept, place, -1):
                options.actions[later] = options.actions[later - 1]
            options.actions[place] = action
            kept += 1
    options.count = kept


@rule
def offer_each(options: Record, first_action: int, cards: Cards) -> None:
    """Offer each card of the set, where card 0 is `first_action`."""
    offer_common(options, first_action, cards, cards)


@rule
def offer_common(options: Record, first_action: int, cards: Cards, allowed: Cards) -> None:
    """Offer each card that is in both sets."""
    offered = options.count
    for word in range(len(cards)):
        bits = cards[word] & allowed[word]
        while bits:
            options.actions[np.uint64(offered)] = first_action + word * WORD + lowest_bit(bits)
            offered, bits = offered + 1, bits & (bits - 1)
    options.count = offered


@rule
def offer_affordable(
    options: Record, first_action: int, bag: Cards, costs: np.ndarray, budget: int
) -> None:
    """Offer each kind in the bag that costs no more than the budget."""
    offered = options.count
    for kind in range(len(bag)):
        options.actions[np.uint64(offered)] = first_action + kind
        offered += 1 if (bag[kind] > 0) & (costs[kind] <= budget) else 0
    options.count = offered


@rule
def show_set(observation: np.ndarray, start: int, cards: Cards) -> None:
    """Write a 1 for each card of the set into the slice that begins at `start`."""
    for word in range(len(cards)):
        bits = cards[word]
        while bits:
            observation[np.uint64(start + word * WORD + lowest_bit(bits))] = 1
            bits &= bits - 1


@rule
def show_bag(observation: np.ndarray, start: int, bag: Cards) -> None:
    """Write each kind's count into the slice that begins at `start`."""
    for kind in range(len(bag)):
        observation[np.uint64(start) + np.uint64(kind)] = bag[kind]
