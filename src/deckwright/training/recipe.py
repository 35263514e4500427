"""The settings of a training run, from configs/training/ and the user's own file."""

import os
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, Field, ValidationError

from deckwright.agents.neural import WIDEST
from deckwright.games.loading import CONFIGS
from deckwright.support.errors import InputError, explain, suggest
from deckwright.support.files import read_toml

FOLDER = CONFIGS / "training"
BEST_RESPONSE, SELF_PLAY = SECTIONS = "best_response", "self_play"
# In default.toml, `[audit.NAME]` changes a section for one of an audit's trainings. A user's file
# may have an `[audit]` too, which changes nothing.
AUDIT = "audit"
MOST_STEPS = 10**12

Config = str | os.PathLike[str] | None


class Recipe(BaseModel):
    model_config = ConfigDict(extra="forbid", frozen=True, allow_inf_nan=False, strict=True)

    steps: int = Field(ge=1, le=MOST_STEPS)
    games_at_once: int = Field(ge=4, le=16_384)
    steps_between_updates: int = Field(ge=2, le=1024)
    epochs: int = Field(ge=1, le=100)
    batches: int = Field(ge=1, le=1024)
    width: int = Field(ge=1, le=WIDEST)
    learning_rate: float = Field(gt=0, le=1)
    momentum: float = Field(ge=0, lt=1)
    gae_lambda: float = Field(ge=0, le=1)
    value_weight: float = Field(gt=0, le=100)
    first_entropy_bonus: float = Field(ge=0, le=100)
    last_entropy_bonus: float = Field(ge=0, le=100)
    clip: float = Field(0.2, gt=0, lt=1)
    magnet_pull: float = Field(0, ge=0, le=100)
    magnet_rate: float = Field(1, gt=0, le=1)
    averaged_share: float = Field(0, ge=0, le=1)
    even_pull: float = Field(0, ge=0, le=100)
    lead_share: float = Field(0, ge=0, le=1)
    lead_until: float = Field(0.5, gt=0, le=1)
    teacher_pull: float = Field(0, ge=0, le=100)
    sparring_share: float = Field(0, ge=0, lt=1)

    @property
    def rollout(self) -> int:
        """The decisions between two updates."""
        return self.games_at_once * self.steps_between_updates

    @property
    def batch_size(self) -> int:
        """About a rollout over `batches`. It divides the rollout, so that no batch is a remnant."""
        sizes = range(max(self.rollout // self.batches, 2), self.rollout + 1)
        return next(size for size in sizes if self.rollout % size == 0)

    def rates(self, share_used: float) -> tuple[float, float]:
        """The learning rate, which falls to 0, and the entropy bonus."""
        left = 1 - share_used
        entropy_bonus = self.first_entropy_bonus * left + self.last_entropy_bonus * share_used
        return self.learning_rate * left, entropy_bonus

    def lead_share_at(self, share_used: float) -> float:
        return self.lead_share * max(1 - share_used / self.lead_until, 0)


def _named() -> dict[str, Path]:
    return {path.stem: path for path in FOLDER.glob("*.toml")}


def load_recipe(game_id: str, section: str, config: Config = None) -> Recipe:
    named = _named()
    values: dict[str, Any] = {}
    for name in ("default", game_id):
        if name in named:
            values |= read_toml(named[name]).get(section, {})
    try:
        return Recipe.model_validate(values | configured_settings(section, config))
    except ValidationError as error:
        raise InputError(f"{config}: {explain(error, Recipe.model_fields)}") from None


def load_audit_recipe(section: str, purpose: str) -> Recipe:
    """A section as an audit changes it. An audit fits that to each game, so no game has its own."""
    usual = read_toml(_named()["default"])
    return Recipe.model_validate(usual[section] | usual[AUDIT].get(purpose, {}))


def configured_settings(section: str, config: Config) -> dict[str, Any]:
    """`config` is a file, or the name of one in configs/training/."""
    if config is None:
        return {}
    path = _named().get(os.fspath(config), Path(config).expanduser())
    content = read_toml(path)
    for name, table in content.items():
        if name not in (*SECTIONS, AUDIT) or not isinstance(table, dict):
            raise InputError(f"{path}: {name!r} is not a [section]. {suggest(name, SECTIONS)}")
    if section not in content:
        raise InputError(f"{path} has no [{section}] section, so it would change nothing here.")
    return dict(content[section])
