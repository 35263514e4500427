"""One compiled function that counts all of a game's named numbers, as a neural network needs.

The compiler then shares the work that the numbers have in common, which makes it two to four times
as quick as calling each by its address. Only a game that meets a network pays to compile it.
"""

import functools
import itertools
from collections.abc import Callable
from typing import Any

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.engine.chance import derive_seed
from deckwright.engine.definition import OPTIONS, Member
from deckwright.engine.game import Game
from deckwright.engine.records import Record

Functions = tuple[Callable[..., Any], ...]


def counter_address(game: Game) -> int:
    """The address of a function of `(s, r, options, situation, by_option)`.

    It fills both float32 arrays. The second has each option's numbers, end to end.
    """
    numbers = game.numbers
    counter = _counter(tuple(numbers.of_situation.values()), tuple(numbers.of_option.values()))
    return game.callback(counter, OPTIONS, np.ndarray, np.ndarray).address


@functools.cache
def _counter(of_situation: Functions, of_option: Functions) -> Callable[..., None]:
    write_situation, write_option = _writer(_runs(of_situation)), _writer(_runs(of_option))
    per_option = len(of_option)

    def count(
        s: Record, r: Record, options: Record, situation: np.ndarray, by_option: np.ndarray
    ) -> None:
        write_situation((s, r), situation, 0)
        for place in range(options.count):
            write_option((s, r, options.actions[place]), by_option, place * per_option)

    # The cache keeps one build of each name, and a game's variants differ in their numbers.
    count.__name__ += f"_{derive_seed(*(each.__name__ for each in of_situation + of_option)):x}"
    return count


def _runs(numbers: Functions) -> list[Functions]:
    """The members of a family that stand side by side are written by one loop."""
    runs = itertools.groupby(numbers, lambda each: getattr(each, "family", None) or object())
    return [tuple(run) for _, run in runs]


def _run_writer(run: Functions) -> Callable[..., None]:
    number = run[0]

    def write_one(arguments: tuple[Any, ...], values: np.ndarray, at: int) -> None:
        values[np.uint64(at)] = number(*arguments)

    if not isinstance(number, Member):
        return inline(write_one)
    family = number.family
    parameters = np.array([each.parameter for each in run if isinstance(each, Member)], np.int64)

    def write_family(arguments: tuple[Any, ...], values: np.ndarray, at: int) -> None:
        s, r, action = (*arguments, 0)[:3]  # A situation's number is given no action.
        for place in range(len(parameters)):
            values[np.uint64(at + place)] = family(s, r, action, parameters[place])

    return inline(write_family)


def _writer(runs: list[Functions]) -> Callable[..., None]:
    """Numba cannot loop over functions, so each writer calls one for each half of its numbers.

    A chain would need fewer, but Numba compiles by recursion, and would run out of stack.
    """
    if not runs:
        return _write_nothing
    if len(runs) == 1:
        return _run_writer(runs[0])

    first, second = runs[: len(runs) // 2], runs[len(runs) // 2 :]
    write_first, write_second, half = _writer(first), _writer(second), sum(map(len, first))

    def write_halves(arguments: tuple[Any, ...], values: np.ndarray, at: int) -> None:
        write_first(arguments, values, at)
        write_second(arguments, values, at + half)

    return inline(write_halves)


@inline
def _write_nothing(arguments: tuple[Any, ...], values: np.ndarray, at: int) -> None:
    pass
