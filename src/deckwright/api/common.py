"""What the commands' functions share."""

import json
import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from deckwright.engine.definition import Definition
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.provenance import game_identity
from deckwright.engine.simulation.threads import available_threads
from deckwright.evaluation.conformance.diagnosis import rehearse
from deckwright.evaluation.players.pictures import chart_policy
from deckwright.games.loading import GameLike
from deckwright.report.figures import as_typed
from deckwright.support.errors import check_range
from deckwright.support.paths import path_from
from deckwright.support.shell import pasteable

MOST_THREADS = 256
POLICY_FILE = "policy.svg"

Changes = Mapping[str, Any] | None
PathLike = str | os.PathLike[str]

_rehearsed: set[tuple[Definition, str]] = set()


def ready(game: Game, threads: int | None) -> int:
    """The threads to use. It also compiles the game, before another progress bar starts."""
    threads = min(available_threads(), MOST_THREADS) if threads is None else threads
    check_range("threads", threads, 1, MOST_THREADS)
    if game.definition.source:
        _rehearse_once(game)
    game.compile()
    return threads


def _rehearse_once(game: Game) -> None:
    """A plain game first, because it can name the line of a fault."""
    key = game.definition, json.dumps(game_identity(game))
    if key not in _rehearsed:
        rehearse(game, deal=0, habit=0)
        _rehearsed.add(key)


def reference_from(folder: Path, game: Game) -> str:
    """What a rules file in this folder calls the game."""
    if game.definition.source is None:
        return game.id
    return path_from(folder, Path(game.reference))


def picture_files(game: Game, player: Player) -> dict[str, str | bytes]:
    from deckwright.report import charts  # It imports matplotlib, which is slow.

    if not game.definition.pictures:
        return {}
    drawn = chart_policy(game, player, game.definition.pictures, seed=0)
    return {POLICY_FILE: charts.policy(drawn.charts)}


def command_line(command: str, game: GameLike, settings: Changes, *options: str) -> str:
    """The command line that does what a call of this function did."""
    return pasteable("deckwright", command, *game_words(game, settings), *options)


def game_words(game: GameLike, settings: Changes) -> list[str]:
    """The game and its settings, as any command line gives them."""
    name, changes = (
        (game.reference, game.settings.changes()) if isinstance(game, Game) else (game, {})
    )
    words = [os.fspath(name)]
    for setting, value in {**changes, **(settings or {})}.items():
        is_table = isinstance(value, list | tuple | dict) and not all(
            isinstance(v, str) for v in value
        )
        words += ["--set", f"{setting}={'TABLE.csv' if is_table else as_typed(value)}"]
    return words
