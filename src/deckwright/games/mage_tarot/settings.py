"""Mage tarot's settings."""

from deckwright.engine.settings import Settings, setting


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
