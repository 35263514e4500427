"""Tarot Academy's settings."""

from typing import Literal, Self

from pydantic import model_validator

from deckwright.engine.settings import Settings, setting

HIGHEST_TOP_VALUE = 30


class TarotAcademySettings(Settings):
    top_value: int = setting(
        10, "Each element has the values from 1 to this.", 1, HIGHEST_TOP_VALUE
    )
    health: int = setting(20, "Each player's health at the start.", 1, 10_000)
    hand_size: int = setting(5, "A full hand; at most 2 x top_value.", 1, 2 * HIGHEST_TOP_VALUE)
    refill_at: int = setting(
        3, "A hand this small or smaller refills; under hand_size.", 0, 2 * HIGHEST_TOP_VALUE - 1
    )
    empty_deck: Literal["reshuffle", "end"] = setting(
        "reshuffle", "Whether the discards become a new deck, or nothing more is drawn."
    )
    max_turns: int = setting(200, "After this many turns the game is a stalemate.", 1, 100_000)
    restraining_defence: Literal["counter", "soak"] = setting(
        "counter",
        "Whether a restraining defence hits back, or only takes its value off the attack.",
    )
    neutral_defence: Literal["reduces", "ignored", "cancels"] = setting(
        "reduces", "What a defence does when neither card restrains the other."
    )

    @model_validator(mode="after")
    def _hands_fit(self) -> Self:
        if self.hand_size > 2 * self.top_value:
            raise ValueError(
                f"hand_size ({self.hand_size}) must be at most twice top_value ({self.top_value}), "
                "or two hands cannot be dealt. Lower hand_size or raise top_value."
            )
        if self.refill_at >= self.hand_size:
            raise ValueError(
                f"refill_at ({self.refill_at}) must be under hand_size ({self.hand_size}). "
                "Lower refill_at or raise hand_size."
            )
        return self
