"""The named numbers that follow from a game's parts, cards and moves."""

from collections.abc import Callable, Iterable, Mapping, Sequence
from typing import Any

from deckwright.engine import cards
from deckwright.engine.contract import Numbers, flag_for
from deckwright.engine.records import Record
from deckwright.kit.parts import Count, Hand, Part
from deckwright.kit.view import content


def add_derived(
    numbers: Numbers,
    parts: Mapping[str, Part],
    stats: Iterable[str],
    moves: Sequence[str],
    seats: int,
) -> None:
    """The author's own numbers keep their names."""

    def add(register: Callable[..., Any], function: Any, name: str, meaning: str) -> None:
        if name not in numbers.names:
            function.__name__, function.__doc__ = name, meaning
            register(function)

    authors = {*numbers.names}
    for index, (name, part) in enumerate(parts.items()):
        for side, whose in enumerate(("my_", "their_")[:seats] if part.each else ("",)):
            spoken = (whose or "the ") + name
            if isinstance(part, Count):
                add(numbers.situation, _count(index, side), whose + name, spoken.replace("_", " "))
            else:
                meaning = f"cards in {spoken.replace('_', ' ')}"
                size = _size(index, side)
                add(numbers.situation, size, f"{whose}{name}_size", meaning)
                if not isinstance(part, Hand):
                    numbers.needs_counting(size)
    numbers.derived = frozenset(numbers.of_situation) - authors
    for index, name in enumerate(stats):
        add(numbers.option, _stat(index), name, f"the card's {name}, or 0")
    for index, name in enumerate(moves):
        add(numbers.option, _is_move(index), flag_for(name), f"1 for {name}")


def _count(part: int, side: int) -> Callable[..., int]:
    return lambda s, r: content(s, r, part, s.mover ^ side)[0]


def _size(part: int, side: int) -> Callable[..., int]:
    return lambda s, r: cards.count(content(s, r, part, s.mover ^ side))


def _stat(index: int) -> Callable[[Record, Record, int], int]:
    return lambda s, r, action: r.stats_[index, action]


def _is_move(index: int) -> Callable[[Record, Record, int], int]:
    return lambda s, r, action: int(action == r.cards + index)
