"""From what a user calls a game, to a `Game`."""

import importlib
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from pydantic import BaseModel, ConfigDict, ValidationError

from deckwright.engine.contract import Definition
from deckwright.engine.game import Game
from deckwright.engine.table_settings import TableFile
from deckwright.games import builtin_ids, environment_id
from deckwright.games.own import own_game
from deckwright.support.errors import InputError, explain, suggest
from deckwright.support.files import read_toml

GameLike = Game | str | os.PathLike[str]

_PACKAGE = Path(__file__).parent.parent
# A wheel carries configs/ inside the package; a checkout has it at the top.
CONFIGS = (
    _PACKAGE / "configs" if (_PACKAGE / "configs").is_dir() else _PACKAGE.parents[1] / "configs"
)


class RulesFile(BaseModel):
    model_config = ConfigDict(extra="forbid")

    game: str
    description: str = ""
    rules: dict[str, Any] = {}
    claims: list[str] = []
    margins: dict[str, Any] = {}


def configs() -> dict[str, Path]:
    return {path.stem: path for path in sorted(CONFIGS.glob("*.toml"))}


def builtin(game_id: str) -> Definition:
    if game_id not in builtin_ids():
        raise InputError(f"There is no game {game_id!r}. {suggest(game_id, builtin_ids())}")
    module = importlib.import_module(f"deckwright.games.{game_id.replace('-', '_')}.definition")
    definition: Definition = module.DEFINITION
    return definition


def load_game(game: GameLike, settings: Mapping[str, Any] | None = None) -> Game:
    """A built-in id, a variant, a rules file or a Python file, with these settings changed."""
    if isinstance(game, Game):
        return game.with_settings(settings) if settings else game
    if not isinstance(game, str | os.PathLike):
        raise InputError(f"A game is a name or a path, not a {type(game).__name__}.")
    name = {environment_id(each): each for each in builtin_ids()}.get(str(game), os.fspath(game))
    if name in builtin_ids():
        definition = builtin(name)
        return Game(definition, definition.settings.parse(settings or {}))
    path = configs().get(name, Path(name).expanduser())
    if not path.is_file():
        hint = suggest(name, [*builtin_ids(), *configs()])
        raise InputError(f"{name!r} is not a game, a rules file or a Python file. {hint}")
    if _is_python(path):
        definition = own_game(path)
        return Game(definition, definition.settings.parse(settings or {}))
    return _from_file(path, settings or {})


def brief_of(game: GameLike) -> RulesFile | None:
    """The rules file that this names, for what it says besides the rules."""
    if isinstance(game, Game) or os.fspath(game) in builtin_ids():
        return None
    path = configs().get(os.fspath(game), Path(game).expanduser())
    return read_rules_file(path) if path.is_file() and not _is_python(path) else None


def _is_python(path: Path) -> bool:
    return path.suffix.casefold() == ".py"


def _beside(rules_file: Path, name: str, value: str) -> Path:
    if not value.isprintable():
        raise InputError(f"{name} is {value!r}. Write a path with /, not \\.")
    return rules_file.parent / Path(value.replace("\\", "/")).expanduser()


def read_rules_file(path: Path) -> RulesFile:
    content = read_toml(path)
    for table in ("rules", "margins"):  # A line at the end of a file falls into its last table.
        if isinstance(content.get(table), dict) and "claims" in content[table]:
            content.setdefault("claims", content[table].pop("claims"))
    try:
        return RulesFile.model_validate(content)
    except ValidationError as error:
        raise InputError(
            f"{path}: {explain(error, RulesFile.model_fields)}\n"
            'A rules file has a line game = "NAME", then its settings under a line [rules].'
        ) from None


def _from_file(path: Path, changes: Mapping[str, Any]) -> Game:
    file = read_rules_file(path)
    try:
        name, values = file.game.strip().casefold(), dict(file.rules)
        if name in configs():  # A variant of a variant.
            variant = read_rules_file(configs()[name])
            name, values = variant.game, variant.rules | values
        is_own = _is_python(Path(name))
        definition = own_game(_beside(path, "game", file.game.strip())) if is_own else builtin(name)
        for name, field in definition.settings.model_fields.items():
            if TableFile.of(field) and isinstance(values.get(name), str):
                values[name] = _beside(path, name, values[name])
        return Game(definition, definition.settings.parse(values | dict(changes)))
    except InputError as error:
        changed = f" (with {', '.join(changes)} changed)" if changes else ""
        raise InputError(f"{path}{changed}: {error}") from None
