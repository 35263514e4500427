"""Mage tarot's settings."""

from typing import Any, Literal, Self

from pydantic import model_validator

from deckwright.kit import Settings, setting

MINOR_ARCANA, DECK_SIZE = 56, 78


class MageTarotSettings(Settings):
    attribute: int = setting(3, "Cards drawn, and the number kept.", 1, 20)
    ability: int = setting(2, "More cards drawn.", 0, 20)
    difficulty: int = setting(6, "The lowest number that succeeds, before any shift.", 1, 20)
    opposition_draw: int = setting(0, "Cards that the storyteller draws against the check.", 0, 30)
    opposition_keep: int = setting(2, "The most cards that the storyteller keeps.", 0, 30)
    extra_success: float = setting(0.25, "The reward for each success beyond the first.", 0, 100)
    boon: float = setting(0.25, 'The reward for each "and".', 0, 100)
    complication: float = setting(0.25, 'The price of each "but".', 0, 100)
    extra_failure: float = setting(0.25, "The price of each extra failure.", 0, 100)
    arete: int = setting(0, "Over 0, a magic check: draw this many and keep them all.", 0, 40)
    replace_majors: bool = setting(False, "Whether each major arcanum brings one more card.")
    arcana: Literal["choose", "orientation"] = setting(
        "choose", 'Whether the player or a coin makes each major arcanum "and" or "but".'
    )
    opposition_first: bool = setting(True, "Whether the storyteller draws before the player.")
    checks: int = setting(1, "Checks in a scene. Cards drawn stay out.", 1, 1000)
    pool: Literal["draw-keep", "keep-all", "attribute", "spread"] = setting(
        "draw-keep", "The scheme by which the player gets cards."
    )

    @model_validator(mode="after")
    def _can_combine(self) -> Self:
        if self.arete and self.pool != "draw-keep":
            raise ValueError(f'arete cannot combine with pool = "{self.pool}". Unset one.')
        for name in ("opposition_draw", "replace_majors"):
            if self.pool == "spread" and getattr(self, name):
                raise ValueError(f'pool = "spread" cannot combine with {name}. Unset one.')
        if self.replace_majors and self.drawn + self.opposition_draw > MINOR_ARCANA:
            raise ValueError(
                f"With replace_majors, the pool ({self.drawn}) and opposition_draw "
                f"({self.opposition_draw}) could empty the deck. Keep their sum to {MINOR_ARCANA}."
            )
        return self

    @property
    def drawn(self) -> int:
        """The player's cards in a check, before any replacement."""
        schemes = {"attribute": self.attribute, "spread": 2}
        return self.arete or schemes.get(self.pool, self.attribute + self.ability)

    @property
    def kept(self) -> int:
        return self.attribute if self.pool == "draw-keep" and not self.arete else self.drawn

    @property
    def most_majors(self) -> int:
        return DECK_SIZE - MINOR_ARCANA if self.replace_majors else self.drawn

    @property
    def own_difficulty(self) -> int:
        """To add the ability to each number is to take it off the difficulty."""
        return self.difficulty - (self.ability if self.pool == "attribute" else 0)

    @property
    def counts_cards(self) -> bool:
        """Whether what is left in the deck can matter to a decision."""
        opposed_later = self.opposition_draw > 0 and not self.opposition_first
        return self.checks > 1 or self.pool == "spread" or opposed_later

    def derived(self) -> dict[str, Any]:
        names = "drawn", "kept", "own_difficulty", "counts_cards"
        return {name: getattr(self, name) for name in names}
