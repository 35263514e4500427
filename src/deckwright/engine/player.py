"""The one interface of every player: a compiled `decide` function and the memory that it reads."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from deckwright.engine import moves
from deckwright.engine.chance import CHANCE, SEAT_STREAM, roll
from deckwright.engine.contract import OPTIONS, STATE_HEADER
from deckwright.engine.game import GAME_HEADER, Game
from deckwright.engine.jit import callback, rule
from deckwright.engine.native import call
from deckwright.engine.records import Record, record

PLAYER = record(decide=int, memory=int)

# (memory's address, game, state, chance, options) gives one of the options. It may overwrite them.
Decide = Callable[[int, Record, Record, Record, Record], int]


class Player(ABC):
    """A player of one game. It holds no state between decisions, so threads can share it."""

    readable = False  # Whether a person could follow it at the table.

    def __init__(self, name: str, description: str) -> None:
        self.name, self.description = name, description

    @abstractmethod
    def prepare(self, game: Game) -> tuple[Decide, np.ndarray]:
        """The function that decides, and the memory whose address it is given."""


class Lineup:
    """Players made ready for a game. `records` is valid while this object lives."""

    def __init__(self, game: Game, players: Sequence[Player]) -> None:
        self._game, self.players = game, list(players)
        self._prepared = [player.prepare(game) for player in players]
        self.records = np.zeros(len(players), PLAYER)
        for index, (function, memory) in enumerate(self._prepared):
            compiled = callback(
                function, int, GAME_HEADER, STATE_HEADER, CHANCE, OPTIONS, returns=int
            )
            self.records[index] = compiled.address, memory.ctypes.data

    def __reduce__(self) -> tuple[Any, ...]:
        return Lineup, (self._game, self.players)  # Addresses mean nothing in another process.

    def __deepcopy__(self, memo: dict[int, Any]) -> "Lineup":
        return self


@rule
def decide(player: Record, game: Record, state: Record, chance: Record, options: Record) -> int:
    moves.list_options(game, state, options)
    if options.count == 1:
        return int(options.actions[0])
    return call(player.decide, (player.memory, game, state, chance, options))


@rule
def any_option(state: Record, chance: Record, options: Record) -> int:
    """One of the options, uniformly, from the mover's own stream."""
    return int(options.actions[roll(chance, SEAT_STREAM + state.mover, options.count)])
