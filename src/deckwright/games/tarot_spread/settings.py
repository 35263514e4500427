"""Tarot spread's settings."""

import itertools
import re
from typing import Annotated, Any, Literal, Self

import numpy as np
from pydantic import AfterValidator, Field, field_validator, model_validator

from deckwright.kit import BY_LOT, DRAFT, Settings, Stat, TableRow, setting, suggest, table_of

POWERS = "none", "fool", "magician", "high-priestess", "empress", "emperor", "hierophant"
TEAM_SIZE, MOST_HEROES, MOST_TEAMS, WIDEST_SPREAD = 3, 22, 1_540, 10
TO_DRAFT, TO_DRAW = -1, -2  # In place of a team.


def _plain(name: str) -> str:
    return re.sub(r"[\s_-]+", "-", name.strip().casefold()).removeprefix("the-")


def _known_power(name: str) -> str:
    if name and _plain(name) not in POWERS:
        raise ValueError(f"there is no power {name!r}. {suggest(name, POWERS)}")
    return _plain(name)


class Hero(TableRow):
    number: Stat
    health: Annotated[Stat, Field(ge=1)]
    power: Annotated[str, AfterValidator(_known_power)] = ""

    @property
    def power_number(self) -> int:
        """An empty cell means the power of the hero's own name, if there is one."""
        power = self.power or _plain(self.name)
        return POWERS.index(power) if power in POWERS else 0


_HEROES = tuple(
    Hero(name=name, number=number, health=health, power=name)
    for number, (name, health) in enumerate(zip(POWERS[1:], (20, 15, 18, 25, 25, 10), strict=True))
)
_TEAM = 'team: three heroes, as in "fool + empress + emperor"; or "draft" or "random".'


class TarotSpreadSettings(Settings):
    heroes: Annotated[
        tuple[Hero, ...], *table_of(Hero), Field(min_length=TEAM_SIZE, max_length=MOST_HEROES)
    ] = setting(_HEROES, "Each hero's number and health, and whose power it has.")
    team_0: str = setting(DRAFT, f"Seat 0's {_TEAM}")
    team_1: str = setting(DRAFT, f"Seat 1's {_TEAM}")
    spread: int = setting(3, "Cards that each player is dealt in a round.", 1, WIDEST_SPREAD)
    max_rounds: int = setting(50, "After this many rounds the game is a stalemate.", 1, 10_000)
    fool_targets: Literal["own", "any"] = setting("own", "Whose cards the fool may replace.")
    leader: Literal["smaller-sum", "larger-sum", "first-player"] = setting(
        "smaller-sum", "Which team leads: a patch to try."
    )

    @field_validator("team_0", "team_1", mode="before")
    @classmethod
    def _as_one_text(cls, team: Any) -> Any:
        return " + ".join(map(str, team)) if isinstance(team, list | tuple) else team

    @model_validator(mode="after")
    def _teams_are_known(self) -> Self:
        self.team_number("team_0"), self.team_number("team_1")
        return self

    def teams(self) -> list[tuple[int, ...]]:
        """Every team, as rows of the table."""
        return list(itertools.combinations(range(len(self.heroes)), TEAM_SIZE))

    def team_names(self) -> list[str]:
        return [" + ".join(self.heroes[row].name for row in team) for team in self.teams()]

    def team_number(self, name: str) -> int:
        team, known = getattr(self, name), [_plain(hero.name) for hero in self.heroes]
        if chosen := {DRAFT: TO_DRAFT, BY_LOT: TO_DRAW}.get(_plain(team)):
            return chosen
        members = [_plain(each) for each in re.split("[+,;/]", team)]
        if unknown := [each for each in members if each not in known]:
            hint = suggest(unknown[0], [*known, DRAFT, BY_LOT])
            raise ValueError(f"{name} has {unknown[0]!r}, who is not among the heroes. {hint}")
        if not len(members) == len({*members}) == TEAM_SIZE:
            raise ValueError(f"{name} should name three different heroes.")
        return self.teams().index(tuple(sorted(map(known.index, members))))

    def derived(self) -> dict[str, Any]:
        teams = np.zeros((MOST_TEAMS, TEAM_SIZE), np.int8)
        teams[: len(self.teams())] = self.teams()
        chosen = [self.team_number("team_0"), self.team_number("team_1")]
        return {"teams": teams, "chosen_team": np.array(chosen)}
