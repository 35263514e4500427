"""What an author's rules do with cards. A card is its place in the game's list of cards."""

import numpy as np

from deckwright.engine import cards
from deckwright.engine.cards import Cards
from deckwright.engine.chance import pick
from deckwright.engine.contract import NOBODY, win
from deckwright.engine.faults import RulesError
from deckwright.engine.jit import rule
from deckwright.engine.records import Record

NO_CARD = -1
CARD_STREAM, DIE_STREAM = range(2)

count, fill, holds, move_all = cards.count, cards.fill, cards.holds, cards.pour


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
    if not holds(source, card):
        raise RulesError("A card was moved from a place that does not hold it.")
    cards.move(card, source, target)


@rule
def deal(chance: Record, source: Cards, target: Cards, wanted: int = 1) -> int:
    """Move this many cards at random, or all that there are. It gives the last, or NO_CARD."""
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
    """End the game with the rewards as they stand, which for two players is usually a draw."""
    s.mover = NOBODY


@rule
def higher_wins(s: Record, scores: np.ndarray) -> None:
    """End the game: the seat with the higher score wins, and equal scores draw."""
    finish(s)
    if scores[0] != scores[1]:
        win(s, 0 if scores[0] > scores[1] else 1)
