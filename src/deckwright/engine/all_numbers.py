"""One compiled function that counts all of a game's named numbers, as a neural network needs.

The compiler then shares the work that the numbers have in common, which makes it two to four times
as quick as calling each by its address. Only a game that meets a network pays to compile it.
"""

import functools
from collections.abc import Callable
from typing import Any

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.contract import OPTIONS
from deckwright.engine.game import Game
from deckwright.engine.jit import rule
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
    write_situation, write_option = _writer(of_situation), _writer(of_option)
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


def _writer(numbers: Functions) -> Callable[..., None]:
    """Numba cannot loop over functions, so each writer calls one for each half of its numbers.

    A chain would need fewer, but Numba compiles by recursion, and would run out of stack.
    """
    if not numbers:
        return _write_nothing
    if len(numbers) == 1:
        [number] = numbers

        def write_one(arguments: tuple[Any, ...], values: np.ndarray, at: int) -> None:
            values[np.uint64(at)] = number(*arguments)

        return rule(write_one)

    half = len(numbers) // 2
    write_first, write_second = _writer(numbers[:half]), _writer(numbers[half:])

    def write_halves(arguments: tuple[Any, ...], values: np.ndarray, at: int) -> None:
        write_first(arguments, values, at)
        write_second(arguments, values, at + half)

    return rule(write_halves)


@rule
def _write_nothing(arguments: tuple[Any, ...], values: np.ndarray, at: int) -> None:
    pass
