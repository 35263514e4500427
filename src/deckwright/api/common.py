"""What the commands' functions share."""

import os
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from deckwright.engine.game import Game
from deckwright.engine.player import Player
from deckwright.engine.playouts import available_threads
from deckwright.evaluation.diagnosis import rehearse
from deckwright.evaluation.pictures import chart_policy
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
