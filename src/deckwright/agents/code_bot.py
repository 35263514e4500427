"""A bot that a game supplies as a function."""

import inspect
from collections.abc import Callable

import numpy as np

from deckwright.compiler.intrinsics import array_at, call
from deckwright.engine import moves
from deckwright.engine.definition import OPTIONS
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player, Policy, settle_on
from deckwright.engine.records import Record


class CodeBot(Player):
    def __init__(self, name: str, function: Callable[[Record, Record, Record], int]) -> None:
        super().__init__(name, inspect.getdoc(function) or "")
        self._function = function

    def prepare(self, game: Game) -> tuple[Policy, np.ndarray]:
        return _ask, np.array([game.callback(self._function, OPTIONS, returns=int).address])


def _ask(memory: int, game: Record, state: Record, chance: Record, options: Record) -> None:
    action = call(array_at(memory, 1, np.int64)[0], (state, game.rules, options))
    if not moves.is_offered(options, action):
        raise RuntimeError("A code bot chose an action that is not legal.")
    settle_on(options, action)
