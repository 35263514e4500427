"""From what a user calls a player, to a `Player`."""

import os
import re
from collections import Counter
from collections.abc import Sequence
from pathlib import Path
from typing import cast

from deckwright.agents.bot_file import parse_bot, read_bot
from deckwright.agents.code_bot import CodeBot
from deckwright.agents.python_bot import CALLABLE, Policy, PythonBot, load_outside_bot
from deckwright.agents.sb3_models import Sb3Model, is_sb3_model, player_from_model
from deckwright.agents.search import DEFAULT_SIMULATIONS, MOST_SIMULATIONS, Search
from deckwright.agents.stored import load_stored
from deckwright.engine.definition import Definition
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.games.loading import GameLike, load_game
from deckwright.support.errors import InputError, check_range, suggest
from deckwright.support.tables import whole_number

PlayerLike = Player | str | os.PathLike[str] | Policy | Sb3Model
Opponents = PlayerLike | Sequence[PlayerLike] | None

RANDOM, SEARCH = "random", "search"
_PICKLES = ".zip", ".pt", ".pth", ".pkl", ".pickle", ".ckpt"


_RANDOM_BOT = {"description": "Picks uniformly among its options.", "rule": [{"ties": "random"}]}


def bot_names(definition: Definition) -> list[str]:
    """The game's own bots, with `random` first."""
    return [RANDOM, *definition.bots, *definition.code_bots]


def load_player(game: GameLike, player: PlayerLike) -> Player:
    """One of the game's bots, `search[:SIMULATIONS]`, a bot file, a folder or `module:callable`.

    In Python it may also be a function, or a Stable-Baselines3 model.
    """
    if isinstance(player, Player):
        return player
    if is_sb3_model(player):
        return player_from_model(load_game(game), player)
    if callable(player):
        return PythonBot(getattr(player, "__name__", type(player).__name__), player)
    if not isinstance(player, str | os.PathLike):
        raise InputError(f"A player is a name or a path, not a {type(player).__name__}.")
    game = load_game(game)
    name, definition = os.fspath(player), game.definition
    if name in definition.code_bots:
        return CodeBot(name, definition.code_bots[name])
    searching = re.fullmatch(f"{SEARCH}(?::(.*))?", name)
    if searching and name not in bot_names(definition):
        simulations = whole_number(searching[1] or DEFAULT_SIMULATIONS)
        check_range(f"The number of simulations in {name!r}", simulations, 1, MOST_SIMULATIONS)
        return Search(name, simulations)
    if content := {RANDOM: _RANDOM_BOT, **definition.bots}.get(name):
        return parse_bot(name, content, definition.numbers, place=f"The bot {name!r} of {game.id}")
    path = Path(name).expanduser()
    if not path.exists() and CALLABLE.fullmatch(name):
        return load_outside_bot(name)
    for saved in (path, Path(f"{path}.zip")):  # Stable-Baselines3 adds that ending itself.
        if saved.is_file() and saved.suffix.casefold() in _PICKLES and not path.is_dir():
            raise _refusal_of_a_pickle(game, saved)
    if path.is_file() and path.suffix == ".py":
        raise InputError(f"Name the function too, as in {name}:policy")
    if path.is_file() and path.suffix in (".json", ".safetensors"):
        return load_stored(path.parent, game)
    if path.is_file():
        return read_bot(path, definition.numbers)
    if name and path.is_dir():
        return load_stored(path, game)
    raise InputError(
        f"{name!r} is not a bot of {game.id}, a bot file or a stored player. "
        + suggest(name, [*bot_names(definition), SEARCH])
    )


def _refusal_of_a_pickle(game: Game, path: Path) -> InputError:
    folder = str(path.with_name(f"{path.stem}-agent"))
    changes = f", settings={game.settings.changes()!r}" if game.settings.changes() else ""
    return InputError(
        f"{path} is a pickle, which could run code, so it is not opened. If it is a MaskablePPO "
        "model that you trust, convert it once, and then name the new folder:\n\n"
        "    import deckwright\n"
        "    from sb3_contrib import MaskablePPO\n"
        f"    model = MaskablePPO.load({str(path)!r})\n"
        f"    deckwright.save_agent({game.reference!r}, model, {folder!r}{changes})"
    )


def load_opponents(game: Game, opponent: Opponents) -> list[Player]:
    """One player or several, by default `random`. A game for one has none."""
    if game.scoring.is_solo:
        if opponent is not None and listed_players(opponent):
            raise InputError(f"{game.id} is for one player, so it takes no opponent.")
        return []
    named = listed_players(RANDOM if opponent is None else opponent)
    if not named:
        raise InputError("The list of opponents is empty.")
    return load_players(game, named)


def load_others(game: Game, others: PlayerLike | Sequence[PlayerLike]) -> list[Player]:
    """A player for each seat but one. A single player takes all of those seats."""
    players, seats = load_opponents(game, others), game.seats - 1
    if len(players) not in (1, seats):
        raise InputError(
            f"{game.id} has {seats} other {'seat' if seats == 1 else 'seats'}, so give one player "
            f"for all of them or one for each, not {len(players)}."
        )
    return players if len(players) == seats else players * seats


def listed_players(players: PlayerLike | Sequence[PlayerLike]) -> list[PlayerLike]:
    several = isinstance(players, Sequence) and not isinstance(players, str)
    return list(cast(Sequence[PlayerLike], players if several else [players]))


def load_players(game: Game, players: PlayerLike | Sequence[PlayerLike]) -> list[Player]:
    """Players that would share a name are called by their paths."""
    players = listed_players(players)
    loaded = [load_player(game, each) for each in players]
    uses = Counter(each.name for each in loaded)
    for given, player in zip(players, loaded, strict=True):
        if uses[player.name] > 1 and isinstance(given, str | os.PathLike):
            player.name = os.fspath(given)
    return loaded
