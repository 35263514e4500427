"""The one interface of every player: a compiled policy and the memory that it reads."""

from abc import ABC, abstractmethod
from collections.abc import Callable, Iterable, Sequence
from typing import Any

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.intrinsics import call
from deckwright.compiler.jit import callback
from deckwright.engine import moves
from deckwright.engine.chance import CHANCE, peek, roll, seat_stream
from deckwright.engine.definition import OPTIONS, STATE_HEADER
from deckwright.engine.game import GAME_HEADER, Game
from deckwright.engine.records import Record, record
from deckwright.support.errors import InputError

PLAYER = record(policy=int, memory=int, weight=int)  # Its odds of being drawn as an opponent.

_TICKETS = 1 << 30

# (memory's address, game, state, chance, options) narrows the legal options down to those that the
# player might take, and may give them odds. So exact methods can read any player's mixed strategy.
Policy = Callable[[int, Record, Record, Record, Record], None]


def at_random(memory: int, game: Record, state: Record, chance: Record, options: Record) -> None:
    """The policy that leaves every option. The engine does not even call it."""


class Player(ABC):
    """A player of one game. It holds no state between decisions, so threads can share it."""

    readable = False  # Whether a person could follow it at the table.
    needs_recall = False  # Whether it reads the state's `recall`.
    redeals = False  # Whether it redeals what it cannot see.
    samples = False  # Whether its policy shows one random choice, and not its odds.

    def __init__(self, name: str, description: str) -> None:
        self.name, self.description = name, description

    def work(self, decisions_in_a_game: float) -> float:
        """About how long one of its decisions takes, where a bot file's takes 1."""
        return 1

    def reads_knowledge(self, game: Game) -> bool:
        """Whether it can be affected by the game's record of what its seat has seen."""
        return True

    @abstractmethod
    def prepare(self, game: Game) -> tuple[Policy, np.ndarray]:
        """The policy, and the memory whose address it is given."""


class PythonPlayer(Player):
    """A player in Python. Compiled play pauses for it, and asks about many games at once."""

    reads_numbers = False  # If so, its observations are a dictionary with the named numbers.

    def prepare(self, game: Game) -> tuple[Policy, np.ndarray]:
        return _never_asked, np.zeros(1)

    @abstractmethod
    def odds(self, observations: Any, masks: np.ndarray) -> np.ndarray:
        """The chance of each action, by game. Each row adds up to 1 over its legal actions."""


def _never_asked(memory: int, game: Record, state: Record, chance: Record, options: Record) -> None:
    raise RuntimeError("Compiled code cannot ask a player in Python.")


def check_fixed_odds(player: Player) -> None:
    if player.samples:
        raise InputError(f"{player.name} has no fixed odds to read. Measure it with match instead.")


class Lineup:
    """Players made ready for a game. `records` is valid while this object lives.

    With `for_redeals`, the states that its games pass through can be redealt.
    """

    def __init__(self, game: Game, players: Sequence[Player], for_redeals: bool = False) -> None:
        self._game, self.players = game, list(players)
        self._recalls = for_redeals or any(each.needs_recall or each.redeals for each in players)
        self.linked_game = game.linked_with_recall if self._recalls else game.linked
        self.is_python = np.array(
            [isinstance(player, PythonPlayer) for player in players], np.bool_
        )
        # A player who has several seats is prepared once, so that they share its memory.
        self._prepared = {player: player.prepare(game) for player in dict.fromkeys(players)}
        self.records = np.zeros(len(players), PLAYER)
        for index, player in enumerate(players):
            function, memory = self._prepared[player]
            kinds = int, GAME_HEADER, STATE_HEADER, CHANCE, OPTIONS
            address = (
                0 if function is at_random else callback(function, *kinds, allocates=True).address
            )
            self.records[index] = address, memory.ctypes.data, 1

    def linked_for_results(self, seated: Iterable[int] | None = None) -> np.ndarray:
        """For whole games, whose states nobody reads but these of its players, or else all."""
        players = self.players if seated is None else [self.players[each] for each in seated]
        if self._recalls or any(each.reads_knowledge(self._game) for each in players):
            return self.linked_game
        return self._game.linked_without_knowledge

    @property
    def needs_knowledge(self) -> bool:
        return self._recalls or any(each.reads_knowledge(self._game) for each in self.players)

    def __reduce__(self) -> tuple[Any, ...]:
        # Addresses mean nothing in another process.
        return Lineup, (self._game, self.players, self._recalls)

    def __deepcopy__(self, memo: dict[int, Any]) -> "Lineup":
        return self


@inline
def weigh(player: Record, game: Record, state: Record, chance: Record, options: Record) -> None:
    """Leave in `options` what the player might do."""
    moves.list_options(game, state, options)
    if player.policy and options.count > 1:
        call(player.policy, (player.memory, game, state, chance, options))


@inline
def sample(options: Record, chance: Record, stream: int) -> int:
    """The place of one of the options, by their odds."""
    if options.count == 1:
        return 0
    if not options.weighted:
        return roll(chance, stream, options.count)
    ticket, place = (roll(chance, stream, _TICKETS) + 0.5) / _TICKETS, 0
    while place < options.count - 1 and ticket >= options.odds[place]:
        ticket -= options.odds[place]
        place += 1
    return place


@inline
def decide(player: Record, game: Record, state: Record, chance: Record, options: Record) -> int:
    stream = seat_stream(state.mover)
    if player.policy:
        weigh(player, game, state, chance, options)
        return int(options.actions[sample(options, chance, stream)])
    # The same for a random player, with no branch, and with the roll ready before its options.
    bits = peek(chance, stream)
    moves.list_options(game, state, options)
    chance.used[stream] += options.count > 1
    return int(options.actions[np.uint64(bits * options.count >> 32)])


@inline
def settle_on(options: Record, action: int) -> None:
    options.count, options.weighted, options.actions[0] = 1, False, action
