"""Magicians' settings."""

from typing import Any, Literal

import numpy as np
from pydantic import field_validator

from deckwright.engine.settings import Settings, setting

SUITS = ("clubs", "spades", "diamonds", "hearts")
TRAITS = ("tough", "cool", "quick", "charm", "spells")  # The first four have the suits in order.


class MagiciansSettings(Settings):
    level: int = setting(2, "What the player's face cards are worth, up to the cap.", 1, 20)
    tough: int = setting(4, 'The Tough score (clubs); 11 may be written "ace".', 2, 11)
    cool: int = setting(5, "The Cool score (spades).", 2, 11)
    quick: int = setting(6, "The Quick score (diamonds).", 2, 11)
    charm: int = setting(3, "The Charm score (hearts).", 2, 11)
    spells: int = setting(7, "The Spells score.", 2, 11)
    spell_suit: Literal["clubs", "spades", "diamonds", "hearts"] = setting(
        "spades", "The suit of Spells checks."
    )
    hand_limit: int = setting(5, "The player's full hand; the MC holds twice as many.", 1, 52)
    difficulty: int = setting(6, "What the MC's face cards and jokers are worth.", 1, 20)
    mc: Literal["random"] = setting("random", "How the MC chooses its two cards.")
    suit_restriction: bool = setting(True, "Whether cards of other suits are capped by the trait.")
    life_force: bool = setting(True, "Whether losses come off the deck, until Taken Out.")
    fail_damage: int = setting(2, "Cards lost from the deck after a failure.", 0, 52)
    push_cost: int = setting(2, "Cards lost from the deck after an accepted Push.", 0, 52)
    spell_cost: int = setting(1, "More cards lost from the deck after a Spells check.", 0, 52)
    checks: int = setting(20, "Checks in a mission.", 1, 10_000)
    taken_out_penalty: float = setting(5.0, "The reward lost by being Taken Out.", 0, 10_000)

    @field_validator(*TRAITS, mode="before")
    @classmethod
    def _ace_is_eleven(cls, score: Any) -> Any:
        return 11 if isinstance(score, str) and score.strip().casefold() == "ace" else score

    def derived(self) -> dict[str, Any]:
        return {
            "trait_score": np.array([getattr(self, trait) for trait in TRAITS]),
            "trait_suit": np.array([*range(len(SUITS)), SUITS.index(self.spell_suit)]),
        }
