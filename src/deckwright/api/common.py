"""What the commands' functions share."""

import os
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from deckwright.engine.game import Game
from deckwright.engine.player import Player
from deckwright.engine.threads import available_threads
from deckwright.evaluation.checks.diagnosis import rehearse
from deckwright.evaluation.pictures import chart_policy
from deckwright.games.loading import GameLike
from deckwright.report.wording import as_typed
from deckwright.support.errors import check_range
from deckwright.support.files import write_atomically

MOST_THREADS = 256
POLICY_FILE = "policy.svg"

Changes = Mapping[str, Any] | None
PathLike = str | os.PathLike[str]


def ready(game: Game, threads: int | None) -> int:
    """The threads to use. It also compiles the game, before another progress bar starts."""
    threads = min(available_threads(), MOST_THREADS) if threads is None else threads
    check_range("threads", threads, 1, MOST_THREADS)
    if game.definition.source:  # A plain game first, because it can name the line of a fault.
        rehearse(game, deal=0, habit=0)
    _ = game.linked
    return threads


def reference_from(folder: Path, game: Game) -> str:
    """What a rules file in this folder calls the game."""
    if game.definition.source is None:
        return game.id
    return Path(os.path.relpath(game.definition.source[1], folder.resolve())).as_posix()


def save_pictures(folder: Path, game: Game, player: Player) -> None:
    from deckwright.report import charts  # It imports matplotlib, which is slow.

    if game.definition.pictures:
        drawn = chart_policy(game, player, game.definition.pictures, seed=0)
        write_atomically(folder / POLICY_FILE, charts.policy(drawn.charts))


def command_line(command: str, game: GameLike, settings: Changes, *options: str) -> str:
    """The command line that does what a call of this function did."""
    name, changes = (
        (game.reference, game.settings.changes()) if isinstance(game, Game) else (game, {})
    )
    words = ["deckwright", command, os.fspath(name)]
    for setting, value in {**changes, **(settings or {})}.items():
        is_table = isinstance(value, list | tuple | dict) and not all(
            isinstance(v, str) for v in value
        )
        words += ["--set", f"{setting}={'TABLE.csv' if is_table else as_typed(value)}"]
    return shlex.join([*words, *options])
