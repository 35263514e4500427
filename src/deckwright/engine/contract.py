"""What a game must say about itself. docs/architecture.md walks through it.

By convention `s` is a game's state and `r` is its packed settings.
"""

import inspect
import pickle
import pkgutil
import sys
from collections.abc import Callable, Iterable, Mapping, Sequence
from dataclasses import dataclass, field
from pathlib import Path
from typing import Any

import numpy as np

from deckwright.engine.jit import Function, rule
from deckwright.engine.records import Record, extend, record
from deckwright.engine.settings import Settings

NOBODY = -1  # The mover once the game is over.

MOST_ACTIONS = 1024
MOST_NUMBERS = 128
MOST_SLICES = 64

STATE_HEADER = record(
    mover=int,
    turn=int,  # The game's length so far, in its own unit.
    reward=(float, 2),  # Each seat's total so far.
    stalemate=bool,
    recall=(int, 2),  # The engine's: see keys.py.
)

OPTIONS = record(
    count=int,
    weighted=bool,  # Whether a player has set `odds`; if not, its options are equally likely.
    actions=(int, MOST_ACTIONS + 1),  # One spare, because `offer` writes before it decides.
    odds=(float, MOST_ACTIONS),
)


def state_record(**fields: Any) -> np.dtype[Any]:
    """A game's state: `mover`, `turn`, `reward` and `stalemate`, then its own fields."""
    return extend(STATE_HEADER, **fields)


@rule
def win(s: Record, seat: int, amount: float = 1.0) -> None:
    s.reward[seat], s.reward[1 - seat] = amount, -amount
    s.mover = NOBODY


@rule
def end_in_stalemate(s: Record) -> None:
    s.stalemate = True
    s.mover = NOBODY


def win_or_lose(settings: Settings) -> tuple[float, float]:
    """The `reward_range` of a game that ends with `win` or in a draw."""
    return -1.0, 1.0


@dataclass(frozen=True)
class Slice:
    """A named run of the observation. Its values are divided by `high`, and held within 0 to 1."""

    name: str
    meaning: str
    size: int = 1
    high: float = 1


class Numbers:
    """A game's named numbers: whole numbers that the mover could count at the table.

    A function's name is the number's name, and its docstring is what the number means.
    """

    def __init__(self) -> None:
        self.of_situation: dict[str, Callable[..., Any]] = {}
        self.of_option: dict[str, Callable[..., Any]] = {}

    def situation(self, function: Function) -> Function:
        """Register `function(s, r)`."""
        self.of_situation[function.__name__] = rule(function)
        return function

    def option(self, function: Function) -> Function:
        """Register `function(s, r, action)`, which is asked only about legal actions."""
        self.of_option[function.__name__] = rule(function)
        return function

    @property
    def names(self) -> list[str]:
        """The situation's, then the option's. The engine knows a number by its place here."""
        return [*self.of_situation, *self.of_option]

    def meaning(self, name: str) -> str:
        return inspect.getdoc((self.of_situation | self.of_option)[name]) or ""


@dataclass(frozen=True)
class Picture:
    """A chart of how often a player takes an option, by two of its named numbers."""

    title: str
    rows: str
    columns: str
    when: Mapping[str, int]  # The options to chart: those whose numbers have these values.


@dataclass(frozen=True)
class Merging:
    """How a lone player's positions are alike, so that the solver need visit only one of each."""

    # (s, r): equal for positions whose futures are the same. Build it with `chance.mix`.
    position: Callable[[Record, Record], int]
    # (s, r, action): equal for options that lead to equal positions.
    option: Callable[[Record, Record, int], int]
    # (settings): a script for each opening position, with the odds of all the deals that give it.
    openings: Callable[[Any], Iterable[tuple[float, Sequence[int]]]]


@dataclass(frozen=True)
class OddsTable:
    """Settings under which a game's value is a probability, and others to tabulate it by."""

    meaning: str
    fixed: Mapping[str, Any]
    axes: Mapping[str, Sequence[int]]


@dataclass(frozen=True, eq=False)
class Definition:
    """One game. The functions that take `s` and `r` are compiled, except `describe` and `cards`."""

    id: str
    title: str
    summary: str
    rules_version: int  # Raised when the same settings come to mean another game.
    seats: int  # 1, or 2 with opposite rewards.
    turn_name: str  # What `s.turn` counts.
    settings: type[Settings]
    state: np.dtype[Any]

    # (s, r, chance): set up a zeroed state, as far as the first decision.
    start: Callable[[Record, Record, Record], None]
    # (s, r, options): offer each legal action.
    legal: Callable[[Record, Record, Record], None]
    # (s, r, chance, action): play it, as far as the next decision or the end.
    play: Callable[[Record, Record, Record, int], None]
    # (s, r, seat, observation, at): write what the seat knows; `at.name` is where a slice starts.
    observe: Callable[[Record, Record, int, np.ndarray, Record], None]
    # (s, r, chance, seat): deal afresh what the seat cannot see. None if nothing is hidden.
    redeal: Callable[[Record, Record, Record, int], None] | None
    numbers: Numbers

    # From the settings:
    slices: Callable[[Any], Sequence[Slice]]
    action_names: Callable[[Any], Sequence[str]]
    most_options: Callable[[Any], int]
    reward_range: Callable[[Any], tuple[float, float]]

    # (s, r, settings, seat): what the seat knows, as text.
    describe: Callable[[Record, Record, Any, int], str]
    # (s, r): every card in every place, to check that none is lost or copied.
    cards: Callable[[Record, Record], list[Any]]

    bot_folder: Path
    # Bots that no bot file can express: (s, r, options) gives an action.
    code_bots: Mapping[str, Callable[[Record, Record, Record], int]] = field(default_factory=dict)
    # Settings that price a lone player's reward, where the designer's text does not.
    prices: Sequence[str] = ()
    pictures: Sequence[Picture] = ()
    merging: Merging | None = None
    odds_table: OddsTable | None = None
    # How much of the state's last field, an array, the settings use. Only that much is stored.
    last_field_length: Callable[[Any], int] | None = None
    # Pairs of settings that give each seat its side, such as its hero. The observation must then
    # describe the side, not name the seat, so that an agent still plays well when they are swapped.
    sides: Sequence[tuple[str, str]] = ()

    def __reduce__(self) -> tuple[Any, ...]:
        """It is pickled as a reference to its module, as a function would be."""
        return pkgutil.resolve_name, (f"{self._home()}:DEFINITION",)

    def _home(self) -> str:
        for name, module in list(sys.modules.items()):
            if getattr(module, "__dict__", {}).get("DEFINITION") is self:
                return name
        raise pickle.PicklingError(f"No module has {self.id} as its DEFINITION.")
