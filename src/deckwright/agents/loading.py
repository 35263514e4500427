"""From what a user calls a player, to a `Player`."""

import os
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from deckwright.agents.bot_file import read_bot
from deckwright.agents.code_bot import CodeBot
from deckwright.agents.stored import load_agent
from deckwright.engine.contract import Definition
from deckwright.engine.game import Game
from deckwright.engine.player import Player
from deckwright.support.errors import InputError, suggest

PlayerLike = Player | str | os.PathLike[str]
Opponents = PlayerLike | Sequence[PlayerLike] | None

RANDOM = "random"


def _bot_files(definition: Definition) -> dict[str, Path]:
    paths = (
        Path(__file__).with_name(f"{RANDOM}.toml"),
        *sorted(definition.bot_folder.glob("*.toml")),
    )
    return {path.stem: path for path in paths}


def bot_names(definition: Definition) -> list[str]:
    """The game's own bots, with `random` first."""
    return [*_bot_files(definition), *definition.code_bots]


def load_player(game: Game, player: PlayerLike) -> Player:
    """One of the game's bots, a bot file, or a folder that `train` wrote."""
    if isinstance(player, Player):
        return player
    name, definition = os.fspath(player), game.definition
    if name in definition.code_bots:
        return CodeBot(name, definition.code_bots[name])
    path = _bot_files(definition).get(name, Path(name).expanduser())
    if path.is_file():
        return read_bot(path, game.numbers)
    if name and path.is_dir():
        return load_agent(path, game)
    raise InputError(
        f"{name!r} is not a bot of {game.id}, a bot file or an agent's folder. "
        + suggest(name, bot_names(definition))
    )


def load_opponents(game: Game, opponent: Opponents) -> list[Player]:
    """One player or several, by default `random`. A game for one has none."""
    if opponent is None:
        opponent = [RANDOM] if game.seats == 2 else []
    several = isinstance(opponent, Sequence) and not isinstance(opponent, str)
    named = list(cast(Sequence[PlayerLike], opponent if several else [opponent]))
    if game.seats == 1 and named:
        raise InputError(f"{game.id} is for one player, so it takes no opponent.")
    if game.seats == 2 and not named:
        raise InputError("The list of opponents is empty.")
    return [load_player(game, each) for each in named]
