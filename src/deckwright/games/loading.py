"""From what a user calls a game, to a `Game`."""

import functools
import importlib
import os
import pkgutil
import re
from collections.abc import Mapping
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError

from deckwright.engine.definition import Definition
from deckwright.engine.game import Game
from deckwright.engine.table_settings import TableFile
from deckwright.games import builtin_ids, environment_id, gallery_ids
from deckwright.games.own import own_game
from deckwright.games.sources import Sources, remember_sources, sources_of
from deckwright.kit.definition import define
from deckwright.support.errors import InputError, explain, suggest
from deckwright.support.files import one_or_more, read_toml
from deckwright.support.inputs import OtherColumns, note_inputs, noting_inputs
from deckwright.support.paths import home_expanded, is_file, path_from
from deckwright.support.toml_files import TomlTable, key_named

GameLike = Game | str | os.PathLike[str]

DEEPEST_VARIANT = 8
_LISTS = "claims", "meant_to_be_bad", "players"
_PACKAGE = Path(__file__).parent.parent
# A wheel carries configs/ inside the package; a checkout has it at the top.
CONFIGS = (
    _PACKAGE / "configs" if (_PACKAGE / "configs").is_dir() else _PACKAGE.parents[1] / "configs"
)


class RulesFile(TomlTable):
    format: Literal[1] = 1
    game: str
    description: str = ""
    rules: dict[str, Any] = Field(default={})
    claims: Annotated[list[str], BeforeValidator(one_or_more)] = Field(default=[])
    margins: dict[str, Any] = Field(default={})
    players: Annotated[list[str], BeforeValidator(one_or_more)] = Field(default=[])
    meant_to_be_bad: Annotated[list[str], BeforeValidator(one_or_more)] = Field(default=[])


def configs() -> dict[str, Path]:
    return {path.stem: path for path in sorted(CONFIGS.glob("*.toml"))}


@functools.cache
def builtin(game_id: str) -> Definition:
    if game_id not in builtin_ids():
        raise InputError(f"There is no game {game_id!r}. {suggest(game_id, builtin_ids())}")
    name = game_id.replace("-", "_")
    if game_id in gallery_ids():
        return define(importlib.import_module(f"deckwright.games.gallery.{name}"), game_id)
    package = importlib.import_module(f"deckwright.games.{name}")
    for module in pkgutil.iter_modules(package.__path__):  # Each adds its part to the game.
        importlib.import_module(f"{package.__name__}.{module.name}")
    return define(importlib.import_module(f"{package.__name__}.rules"), game_id)


def load_game(
    game: GameLike, settings: Mapping[str, Any] | None = None, relative_to: Path | None = None
) -> Game:
    """A built-in id, a variant, a rules file or a Python file, with these settings changed.

    Tables that the settings name lie in the working folder, or beside the file `relative_to`.
    """
    if not isinstance(game, Game | str | os.PathLike):
        raise InputError(f"A game is a name or a path, not a {type(game).__name__}.")
    with noting_inputs() as read:
        if isinstance(game, Game):
            note_inputs(*sources_of(game).files)
            if not settings:
                return game
            loaded, values = game.with_settings(settings), dict(game.settings.spelt(settings))
            others = sources_of(game).other_columns
        else:
            loaded, values = _load_named(os.fspath(game), settings or {}, relative_to)
            others = {}
    others = {name: each for name, each in others.items() if name not in values}
    for name, field in loaded.definition.settings.model_fields.items():
        if (table := TableFile.of(field)) and isinstance(values.get(name), str | os.PathLike):
            key = home_expanded(values[name]), table.row
            others[name] = read.other_columns.get(key, OtherColumns([], []))
    remember_sources(loaded, Sources(frozenset(read.files), others))
    return loaded


def _load_named(
    name: str, settings: Mapping[str, Any], relative_to: Path | None
) -> tuple[Game, dict[str, Any]]:
    """The game, and its settings as they were given."""
    definition, inherited, path = _resolve(name, depth=0)
    changes = _with_paths(definition, settings, relative_to)
    values = _overlaid(inherited, changes)
    try:
        return Game(definition, definition.read_settings(values)), values
    except InputError as error:
        changed = f" (with {', '.join(changes)} changed)" if changes else ""
        raise InputError(f"{path}{changed}: {error}" if path else str(error)) from None


def _overlaid(earlier: Mapping[str, Any], later: Mapping[str, Any]) -> dict[str, Any]:
    """A table that is replaced takes the earlier changes to its cells with it.

    The later values come last, because one cell can be spelt in several ways.
    """
    kept = {
        name: value
        for name, value in earlier.items()
        if name not in later and name.partition(".")[0] not in later
    }
    return {**kept, **later}


def _resolve(name: str, depth: int) -> tuple[Definition, dict[str, Any], Path | None]:
    """The game, the settings that its rules files give, and the last of those files."""
    name = {environment_id(each): each for each in builtin_ids()}.get(name, name)
    if name in builtin_ids():
        return builtin(name), {}, None
    path = configs().get(name, home_expanded(name))
    if not is_file(path):
        hint = suggest(path.name if depth else name, [*builtin_ids(), *configs()])
        raise InputError(f"{name!r} is not a game, a rules file or a Python file. {hint}")
    if _is_python(path):
        return own_game(path), {}, None
    if depth > DEEPEST_VARIANT:
        raise InputError("These rules files name each other in a circle.")
    file = read_rules_file(path)
    try:
        definition, inherited, _ = _resolve(beside(path, file.game), depth + 1)
        own = _with_paths(definition, file.rules, path)
    except InputError as error:
        raise InputError(str(error) if depth else f"{path}: {error}") from None
    return definition, _overlaid(inherited, own), path


def beside(file: Path, game: str) -> str:
    """What a file means by a game's name: a built-in one, a variant, or a file near it."""
    name = game.strip()
    if Path(name).suffix.casefold() in (".py", ".toml"):
        return os.fspath(_beside(file, "game", name))
    as_an_id = re.sub(r"[\s_]+", "-", name.casefold())
    return as_an_id if as_an_id in (*builtin_ids(), *configs()) else name


def _with_paths(
    definition: Definition, values: Mapping[str, Any], file: Path | None
) -> dict[str, Any]:
    tables = [
        name for name, field in definition.settings.model_fields.items() if TableFile.of(field)
    ]
    found: dict[str, Any] = {}
    for name, value in definition.settings.spelt(values):
        if file and name in found:
            raise InputError(f"{name} is set twice. Remove one.")
        is_path = name in tables and isinstance(value, str)
        found[name] = _beside(file, name, value) if file and is_path else value
    return found


def rules_file_of(game: GameLike) -> RulesFile | None:
    """The rules file that this names, for what it says besides the rules.

    It inherits the claims, margins, players and bad cards of any rules file that it builds on.
    """
    if isinstance(game, Game) or os.fspath(game) in builtin_ids():
        return None
    path = configs().get(os.fspath(game), home_expanded(game))
    if not is_file(path) or _is_python(path):
        return None
    file = read_rules_file(path)
    base = rules_file_of(beside(path, file.game)) or RulesFile(game="")
    own_players = [_player_beside(path, each) for each in file.players]
    return RulesFile(
        game=file.game,
        description=file.description,
        rules=file.rules,
        claims=list(dict.fromkeys([*base.claims, *file.claims])),
        margins=base.margins | file.margins,
        players=[*base.players, *own_players],
        meant_to_be_bad=[*base.meant_to_be_bad, *file.meant_to_be_bad],
    )


def _player_beside(rules_file: Path, player: str) -> str:
    """A player's file or folder lies beside the rules file. Any other name is left as it is."""
    path, function = _path_and_function(player.strip())
    found = _beside(rules_file, "A player", path)
    is_path = found.suffix.casefold() in (".toml", ".py") or os.path.exists(found)  # noqa: PTH110
    return f"{found.absolute()}{function}" if is_path else player.strip()


def player_from(folder: Path, player: str) -> str:
    """What a rules file in this folder calls a player that another rules file named."""
    path, function = _path_and_function(player)
    return path_from(folder, Path(path)) + function if Path(path).is_absolute() else player


def _path_and_function(player: str) -> tuple[str, str]:
    found = re.fullmatch(r"(.+\.py)(:[\w.]+)", player)
    return (found[1], found[2]) if found else (player, "")


def _is_python(path: Path) -> bool:
    return path.suffix.casefold() == ".py"


def _beside(rules_file: Path, name: str, value: str) -> Path:
    if not value.isprintable():
        raise InputError(f"{name} is {value!r}. Write a path with /, not \\.")
    return rules_file.parent / home_expanded(value.replace("\\", "/"))


def _lift_lists(content: dict[str, Any]) -> None:
    """A line that is added at the end of a file falls into its last table."""
    keys = {RulesFile.key_for(typed): typed for typed in content}
    for table in ("rules", "margins"):
        lines = content.get(keys.get(table, table))
        if not isinstance(lines, dict):
            continue
        for typed in list(lines):
            name, added = key_named(typed, _LISTS), one_or_more(lines[typed])
            is_setting = name == "players" and not isinstance(lines[typed], list)  # How many play.
            if name in _LISTS and not is_setting:
                above = one_or_more(content.get(keys.setdefault(name, name), []))
                if isinstance(above, list) and isinstance(added, list):
                    content[keys[name]] = [*above, *added]
                    del lines[typed]


def read_rules_file(path: Path) -> RulesFile:
    content = read_toml(path)
    _lift_lists(content)
    try:
        return RulesFile.model_validate(content)
    except ValidationError as error:
        raise InputError(
            f"{path}: {explain(error, RulesFile.model_fields)}\n"
            'A rules file has a line game = "NAME", then its settings under a line [rules].'
        ) from None
