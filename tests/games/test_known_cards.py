"""Cards shown as known must follow from a deck having run out.

A redeal leaves them in place, so the conformance suite could not see a leak through them.
"""

import numpy as np
import pytest
from helpers import card

from deckwright import kit, load_game
from deckwright.evaluation.conformance.conformance import random_game

SHORT_DECKS = [card(f"Card {row}", copies=2, attack=1, draw=row % 3) for row in range(6)]


def tarot_places(table):
    """Seat 1's hand and deck as counts, and the cards in all hands that draw from that deck."""
    state = table.state
    hand, deck = (
        np.bincount(kit.cards_in(place), minlength=40) for place in (state.hand[1], state.deck)
    )
    return hand, deck, kit.count(state.hand[0]) + hand.sum()


def wuxia_places(table):
    places = table.state.hand[1], table.state.deck[1]
    hand, deck = (np.bincount(kit.cards_in(each), minlength=len(SHORT_DECKS)) for each in places)
    return hand, deck, hand.sum()


@pytest.mark.parametrize(
    ("game_id", "settings", "places"),
    [
        ("tarot-academy", {"health": 1000, "max_turns": 50}, tarot_places),
        ("wuxia-pian", {"cards": SHORT_DECKS, "victory_points": 4}, wuxia_places),
    ],
)
def test_known_cards_were_all_in_hand_when_the_deck_ran_out(game_id, settings, places):
    game, times_known = load_game(game_id, settings), 0
    known_slice = next(part for part in game.slices if part.name == "their_known")
    for seed in range(10):
        before, deducible = None, 0
        for table in random_game(game, seed):
            hand, deck, held = places(table)
            if before:
                old_hand, old_deck, old_held = before
                reshuffled = (deck > old_deck).any() or (hand > old_hand + old_deck).any()
                if reshuffled or held - old_held >= old_deck.sum():
                    deducible = old_hand + old_deck
            if deck.sum() == 0:
                deducible = hand
            deducible, before = np.minimum(deducible, hand), (hand, deck, held)
            known = np.rint(table.observe(0)[game.layout["their_known"]] * known_slice.high)
            assert (known <= deducible).all()
            times_known += known.any()
    assert times_known > 10
