"""Sets of cards, as bits. They have no order: a deck's is decided only as it is drawn."""

from collections.abc import Iterable

import numpy as np

from deckwright.compiler.decorators import inline, noinline
from deckwright.compiler.intrinsics import count_bits, lowest_bit, nth_bit
from deckwright.engine.chance import check_answer, leave_question, roll, scripted_answer
from deckwright.engine.records import Record

Cards = np.ndarray

# An unsigned index spares Numba its check for a negative one.

WORD = 63  # The sign bit stays clear, so compiled and Python integers agree.
MOST_WORDS = 8  # In a set of the most cards that a game may have.


def set_of(cards: Iterable[int], capacity: int) -> Cards:
    """A constant set, such as a suit."""
    words = np.zeros(-(-capacity // WORD), np.int64)
    for card in cards:
        add(words, card)
    return words


@inline
def _bit(card: int, word: int) -> int:
    """The card's bit in this word, if it has one. Touching every word beats picking one."""
    place = card - word * WORD
    return (1 if 0 <= place < WORD else 0) << (place & 63)


@inline
def holds(cards: Cards, card: int) -> bool:
    found = 0
    for word in range(len(cards)):
        found |= cards[word] & _bit(card, word)
    return bool(found != 0)


@inline
def add(cards: Cards, card: int) -> None:
    for word in range(len(cards)):
        cards[word] |= _bit(card, word)


@inline
def remove(cards: Cards, card: int) -> None:
    for word in range(len(cards)):
        cards[word] &= ~_bit(card, word)


@inline
def fill(cards: Cards, size: int) -> None:
    """Make it the cards from 0 to size - 1."""
    for word in range(len(cards)):
        cards[word] = ((1 << WORD) - 1) >> (WORD - min(max(size - word * WORD, 0), WORD))


@inline
def count(cards: Cards) -> int:
    result = 0
    for word in range(len(cards)):
        result += count_bits(cards[word])
    return result


@inline
def next_card(cards: Cards, start: int) -> int:
    """The lowest card that is `start` or higher, or -1."""
    for word in range(len(cards)):
        skipped = min(max(start - word * WORD, 0), WORD)
        if cards[word] >> skipped:
            return word * WORD + skipped + lowest_bit(cards[word] >> skipped)
    return -1


@inline
def nth_card(cards: Cards, rank: int) -> int:
    """The card that has `rank` lower cards in the set."""
    card = 0
    for word in range(len(cards)):
        bit = nth_bit(cards[word], rank)
        card, rank = _card_of(bit, word, card), rank - count_bits(cards[word])
    return card


@inline
def _card_of(bit: int, word: int, otherwise: int) -> int:
    return word * WORD + lowest_bit(bit) if bit else otherwise


@inline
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


@noinline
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


@inline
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


@inline
def offer_each(options: Record, first_action: int, cards: Cards) -> None:
    """Offer each card of the set, where card 0 is `first_action`."""
    offered = options.count
    for word in range(len(cards)):
        bits = cards[word]
        while bits:
            options.actions[np.uint64(offered)] = first_action + word * WORD + lowest_bit(bits)
            offered, bits = offered + 1, bits & (bits - 1)
    options.count = offered
