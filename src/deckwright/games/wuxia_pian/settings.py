"""Wuxia Pian's settings."""

from typing import Any, Literal

from deckwright.kit import Settings, setting


class WuxiaPianSettings(Settings):
    cards: Any = None  # The kit makes the tables into settings. These two lines put them first.
    warriors: Any = None
    warrior_0: str = setting("Monk", 'Seat 0\'s warrior: a name, "draft" or "random".')
    warrior_1: str = setting("Samurai", 'Seat 1\'s warrior: a name, "draft" or "random".')
    hand_size: int = setting(5, "Cards that each player draws at the start.", 0, 100)
    victory_points: int = setting(2, "Falls needed to win.", 1, 100)
    max_rounds: int = setting(100, "After this many rounds the match is a stalemate.", 1, 10_000)
    min_attack: int = setting(1, "The attack that a strike needs.", 0, 1000)
    extra_actions: bool = setting(True, "Whether cards give their actions.")
    winner_stays: bool = setting(True, "Whether a combat's winner keeps the life and chi left.")
    convert: Literal["round", "combat", "off"] = setting(
        "round", "When 1 chi can buy a card: each round, a combat's first round, or never."
    )
    rest: bool = setting(True, "Whether an action can be spent to gain 1 chi.")
    rest_after_play: bool = setting(True, "Whether a player may rest after playing a card.")
    winner_keeps_cards: bool = setting(False, "Whether a combat's winner keeps their table.")
    blocks_wear_out: bool = setting(
        False, "Whether the best defence card turns face down when a strike is stopped."
    )

    def derived(self) -> dict[str, Any]:
        return {"warriors_vary": self.decks.heroes_vary, "warrior_count": len(self.warriors)}

    @property
    def decks(self) -> Any:
        return self.seat_decks()  # type: ignore[attr-defined]
