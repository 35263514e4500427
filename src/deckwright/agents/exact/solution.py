"""A solved game as a player: a table of odds, looked up in compiled code."""

from collections.abc import Mapping
from typing import Any

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.intrinsics import array_at
from deckwright.compiler.jit import Kernel
from deckwright.engine import keys
from deckwright.engine.chance import mix
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player, Policy
from deckwright.engine.records import Record
from deckwright.support.errors import InputError


class Solution(Player):
    """`table` has sorted `keys`, each of a situation and an option, and their `odds` (never 0)."""

    def __init__(
        self,
        name: str,
        description: str,
        settings: Mapping[str, Any],
        needs_recall: bool,
        table: Mapping[str, np.ndarray],
    ) -> None:
        super().__init__(name, description)
        self.settings, self.needs_recall, self.table = dict(settings), needs_recall, dict(table)
        header = np.array([len(table["keys"]), needs_recall], np.int64)
        self._memory = np.concatenate([header, table["keys"], table["odds"].view(np.int64)])

    def work(self, decisions_in_a_game: float) -> float:
        return 5

    def prepare(self, game: Game) -> tuple[Policy, np.ndarray]:
        # Settings that a later release adds take their defaults, which leave the game as it was.
        solved = game.definition.settings.parse(self.settings)
        if changed := [name for name, value in solved if getattr(game.settings, name) != value]:
            raise InputError(
                f"{self.name} solves {game.id} with another {', '.join(changed)}. "
                "Use the settings that it was solved with, or solve the game again."
            )
        return _look_up, self._memory


def make_table(
    situations: np.ndarray, kinds: np.ndarray, odds: np.ndarray
) -> dict[str, np.ndarray]:
    """From each option's situation key, kind and odds."""
    taken = odds > 0
    mixed = situations[taken].copy()
    _mix_all(mixed, kinds[taken].copy())
    order = np.argsort(mixed)
    return {"keys": mixed[order], "odds": odds[taken][order]}


@Kernel
def _mix_all(situations: np.ndarray, kinds: np.ndarray) -> None:
    for index in range(len(kinds)):
        situations[index] = mix(situations[index], kinds[index])


@inline
def _odds_of(memory: int, key: int) -> float:
    size = array_at(memory, 1, np.int64)[0]
    stored, low, high = array_at(memory + 16, size, np.int64), 0, size
    while low < high:
        middle = (low + high) // 2
        low, high = (middle + 1, high) if stored[middle] < key else (low, middle)
    if low == size or stored[low] != key:
        return 0.0
    return float(array_at(memory + 16 + 8 * size, size, np.float64)[low])


def _look_up(memory: int, game: Record, state: Record, chance: Record, options: Record) -> None:
    by_recall = array_at(memory, 2, np.int64)[1]
    situation = state.recall[state.mover] if by_recall else keys.position_key(game, state)
    total = 0.0
    for place in range(options.count):
        action = options.actions[place]
        kind = action if by_recall else keys.option_kind(game, state, action)
        options.odds[place] = _odds_of(memory, mix(situation, kind))
        total += options.odds[place]
    if total == 0 and game.banned:  # All that it would do is banned, so anything else will do.
        return
    if total == 0:
        raise InputError("The solution does not know this position. Solve the game again.")
    for place in range(options.count):
        options.odds[place] /= total
    options.weighted = True
