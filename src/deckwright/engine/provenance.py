"""What every result and stored file says about where it came from."""

from typing import Any

from pydantic import BaseModel, ConfigDict

from deckwright.engine.game import Game


class Result(BaseModel):
    model_config = ConfigDict(frozen=True)


class Provenance(Result):
    game: str
    rules_version: int
    settings: dict[str, Any]
    seed: int


def provenance(game: Game, seed: int) -> dict[str, Any]:
    return {
        "game": game.id,
        "rules_version": game.definition.rules_version,
        "settings": game.settings.model_dump(mode="json"),
        "seed": seed,
    }
