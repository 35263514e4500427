"""What an author's rules do with cards. A card is its place in the game's list of cards."""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.cards import Cards
from deckwright.engine.chance import choose, pick
from deckwright.engine.contract import NOBODY
from deckwright.engine.faults import RulesError
from deckwright.engine.jit import rule
from deckwright.engine.records import Record

NO_CARD = -1
CARD_STREAM, DIE_STREAM = range(2)


@rule
def _one_place(place: Cards) -> None:
    if place.ndim != 1:
        raise RulesError("Each seat has one of these places. Say whose, as in s.hand[seat].")


@rule
def count(place: Cards) -> int:
    _one_place(place)
    return cards.count(place)


@rule
def holds(place: Cards, card: int) -> bool:
    _one_place(place)
    return cards.holds(place, card)


@rule
def fill(place: Cards, size: int) -> None:
    """Make it the game's first cards."""
    _one_place(place)
    cards.fill(place, size)


@rule
def put(card: int, place: Cards) -> None:
    """Bring one card into the game."""
    _one_place(place)
    cards.add(place, card)


@rule
def move_all(source: Cards, target: Cards) -> None:
    _one_place(source)
    _one_place(target)
    cards.pour(source, target)


@rule
def cards_in(place: Cards) -> np.ndarray:
    """The cards of a place, lowest first."""
    listed, card = np.empty(count(place), np.int64), NO_CARD
    for index in range(len(listed)):
        listed[index] = card = cards.next_card(place, card + 1)
    return listed


@rule
def card_in(place: Cards) -> int:
    """The only card of a place, or its lowest, or NO_CARD."""
    return cards.next_card(place, 0)


@rule
def move(card: int, source: Cards, target: Cards) -> None:
    _one_place(target)
    if not holds(source, card):
        raise RulesError("A card was moved from a place that does not hold it.")
    cards.move(card, source, target)


@rule
def deal(chance: Record, source: Cards, target: Cards, wanted: int = 1) -> int:
    """Move this many cards at random, or all that there are. It gives the last, or NO_CARD."""
    _one_place(target)
    card = NO_CARD
    for _ in range(min(wanted, count(source))):
        card = cards.draw(chance, CARD_STREAM, source)
        cards.add(target, card)
    return card


@rule
def roll_die(chance: Record, sides: int) -> int:
    """A number from 1 to `sides`."""
    if sides < 1:
        raise RulesError("A die needs at least one side.")
    return pick(chance, DIE_STREAM, sides) + 1


@rule
def happens(chance: Record, times: int, out_of: int) -> bool:
    """True so many times out of so many."""
    if not 0 < times < out_of:
        return times > 0
    odds = np.empty(2, np.int64)
    odds[0], odds[1] = times, out_of - times
    return choose(chance, DIE_STREAM, odds) == 0


@rule
def offer(options: Record, action: int, legal: bool = True) -> None:
    """Put a card or a move among the mover's options."""
    if legal:
        options.actions[options.count] = action
        options.count += 1


@rule
def offer_cards(options: Record, place: Cards) -> None:
    card = card_in(place)
    while card != NO_CARD:
        offer(options, card)
        card = cards.next_card(place, card + 1)


@rule
def finish(s: Record) -> None:
    """End the game with the rewards as they stand. The first ending stands, whatever follows it."""
    s.mover, s.ended_ = NOBODY, 1


@rule
def win(s: Record, seat: int, amount: float = 1.0) -> None:
    if not s.ended_:
        s.reward[seat], s.reward[1 - seat] = amount, -amount
    finish(s)


@rule
def higher_wins(s: Record, scores: np.ndarray) -> None:
    """Equal scores draw."""
    if scores[0] != scores[1]:
        win(s, 0 if scores[0] > scores[1] else 1)
    finish(s)


@rule
def end_in_stalemate(s: Record) -> None:
    s.stalemate |= s.ended_ == 0
    finish(s)
