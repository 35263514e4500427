"""Everything that a game of your own imports. docs/your-game.md is the guide."""

from deckwright.engine.contract import end_in_stalemate, win
from deckwright.engine.settings import Settings, setting
from deckwright.kit.card_game import CardGame
from deckwright.kit.parts import Card, Count, Deck, Hand, Pile, deck_of
from deckwright.kit.verbs import (
    NO_CARD,
    card_in,
    cards_in,
    count,
    deal,
    fill,
    finish,
    higher_wins,
    holds,
    move,
    move_all,
    offer,
    offer_cards,
    roll_die,
)

__all__ = [
    "NO_CARD",
    "Card",
    "CardGame",
    "Count",
    "Deck",
    "Hand",
    "Pile",
    "Settings",
    "card_in",
    "cards_in",
    "count",
    "deal",
    "deck_of",
    "end_in_stalemate",
    "fill",
    "finish",
    "higher_wins",
    "holds",
    "move",
    "move_all",
    "offer",
    "offer_cards",
    "roll_die",
    "setting",
    "win",
]
