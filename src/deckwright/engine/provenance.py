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


class Origin(Provenance):
    """The game that a stored file was made for.

    A built-in game is known by its rules version, and its settings with their tables. A user's own
    is also known by its files. Version 0.2.0 did not record those.
    """

    files: dict[str, str] | None = None

    def edited_files(self, game: Game) -> list[str]:
        if self.files is None:
            return []
        names = sorted(self.files | game.files)
        return [name for name in names if self.files.get(name) != game.files.get(name)]

    def other_settings(self, game: Game) -> dict[str, tuple[Any, Any]]:
        """Each that differs, as it was and as it is. One that is new counts from its default."""
        now = game.settings.model_dump(mode="json")
        then = type(game.settings)().model_dump(mode="json") | self.settings
        return {name: (then[name], value) for name, value in now.items() if then[name] != value}


def origin(game: Game, seed: int) -> dict[str, Any]:
    return provenance(game, seed) | {"files": game.files}


def game_identity(game: Game) -> dict[str, Any]:
    """All that decides the game, as a key that a later release will give it too."""
    others = dict(game.files)
    source = game.definition.source
    identity = {
        "game": game.id,
        "rules_version": game.definition.rules_version,
        "source": source and others.pop(source.path.name),
        "settings": game.settings.changes(),
    }
    return identity | {"files": others} if others else identity
