"""Tarot Academy's settings."""

import typing
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import AfterValidator, Field, model_validator

from deckwright.kit import BY_LOT, DRAFT, Name, Settings, Stat, TableRow, setting, suggest, table_of

HIGHEST_TOP_VALUE = 30

HeroChoice = Literal[
    "sun", "moon", "fool", "magician", "high-priestess", "empress", "emperor", "hierophant",
    "hanged-man", "death", "diviner", "thief", "draft", "random",
]  # fmt: skip
HEROES = typing.get_args(HeroChoice)[:-2]


def _known_hero(name: str) -> str:
    if (hero := name.casefold().replace(" ", "-")) not in HEROES:
        raise ValueError(f"there is no hero {name!r}. {suggest(name, HEROES)}")
    return hero


class Hero(TableRow):
    name: Annotated[Name, AfterValidator(_known_hero)]
    health: Annotated[Stat, Field(ge=1)] | None = None


_PRINTED = {"fool": 20, "magician": 15, "high-priestess": 18, "empress": 25, "emperor": 25}
_PRINTED |= {"hierophant": 10}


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
    open_hands: bool = setting(False, "Whether both hands are visible.")
    refill: Literal["auto", "choice"] = setting(
        "auto", "Whether hands refill after each turn, or only in place of an attack."
    )
    scoring: Literal["health", "elements"] = setting(
        "health", "Whether values take health, or a card that restrains the other scores a point."
    )
    points_to_win: int = setting(5, 'The points that win, under "elements".', 1, 10_000)
    hero_0: HeroChoice = setting("sun", "Seat 0's hero.")
    hero_1: HeroChoice = setting("moon", "Seat 1's hero.")
    hero_health: Literal["flat", "printed"] = setting(
        "flat", "Whether every hero has `health`, or the figure in `heroes`."
    )
    heroes: Annotated[tuple[Hero, ...], *table_of(Hero)] = setting(
        tuple(Hero(name=name, health=_PRINTED.get(name)) for name in HEROES),
        "Each hero's printed health; an empty cell or no row means `health`.",
    )
    power_uses: int = setting(1, "Times that a hero's power can be used in a game.", 0, 1000)
    hanged_man: Literal["attack", "refill"] = setting(
        "attack", "Whether the hanged man takes the next attack or the next refill."
    )
    extra_health_0: int = setting(0, "More health for seat 0: a patch to try.", 0, 10_000)
    extra_health_1: int = setting(0, "More health for seat 1: a patch to try.", 0, 10_000)

    @model_validator(mode="after")
    def _hands_fit(self) -> Self:
        if self.hand_size > 2 * self.top_value:
            raise ValueError(
                f"hand_size ({self.hand_size}) must be at most twice top_value ({self.top_value}), "
                "or two hands cannot be dealt. Lower hand_size or raise top_value."
            )
        if self.refill_at >= self.hand_size and self.refill == "auto":
            raise ValueError(
                f"refill_at ({self.refill_at}) must be under hand_size ({self.hand_size}). "
                "Lower refill_at or raise hand_size."
            )
        return self

    @property
    def heroes_vary(self) -> bool:
        return bool({self.hero_0, self.hero_1} & {DRAFT, BY_LOT})

    @property
    def has_powers(self) -> bool:
        return bool({self.hero_0, self.hero_1} - {"sun", "moon"})

    def starting_health(self, seat: int) -> list[int]:
        """By hero. Under "elements", health stands for the points that the opponent still needs."""
        if self.scoring == "elements":
            return [self.points_to_win] * len(HEROES)
        printed = {row.name: row.health for row in self.heroes if self.hero_health == "printed"}
        extra = (self.extra_health_0, self.extra_health_1)[seat]
        return [(printed.get(name) or self.health) + extra for name in HEROES]

    def derived(self) -> dict[str, Any]:
        choices = typing.get_args(HeroChoice)
        return {
            "has_powers": self.has_powers,
            "chosen_hero": np.array([choices.index(self.hero_0), choices.index(self.hero_1)]),
            "starting_health": np.array([self.starting_health(seat) for seat in range(2)]),
        }
