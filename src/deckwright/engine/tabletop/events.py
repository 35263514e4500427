"""What happens during a step, for telling it in words.

Compiled code reports nothing. A step is told by playing it again as plain Python, with a listener.
"""

import contextlib
from collections.abc import Callable, Iterator
from contextvars import ContextVar
from typing import NamedTuple

import numpy as np

from deckwright.compiler.linking import register_helper

MOVED, BROUGHT_IN, SHOWN, SHUFFLED_UP, COUNTED, CHOSE, ROLLED, KNOCKED_OUT, TURN = range(9)
NOWHERE = -1


class Event(NamedTuple):
    """For a choice, a knock-out or a turn, `source` is the seat."""

    kind: int
    source: int  # A place's index.
    target: int  # Or those to whom cards were shown, or the address of the stat that was counted.
    card: int  # Or the action, the die's number, or an example of the cards that were counted.
    copies: int
    seen_by: int  # The observers who know the card.


_listener: ContextVar[Callable[[Event], None] | None] = ContextVar("listener", default=None)


def report(kind: int, source: int, target: int, card: int, copies: int, seen_by: int) -> None:
    if listener := _listener.get():
        listener(Event(*map(int, (kind, source, target, card, copies, seen_by))))


def report_count(place: int, stat: np.ndarray, example: int, copies: int) -> None:
    report(COUNTED, place, stat.ctypes.data, example, copies, 0)


def is_heard() -> bool:
    return _listener.get() is not None


@contextlib.contextmanager
def listening(listener: Callable[[Event], None]) -> Iterator[None]:
    token = _listener.set(listener)
    try:
        yield
    finally:
        _listener.reset(token)


register_helper(report, lambda kind, source, target, card, copies, seen_by: None, forceinline=True)
register_helper(report_count, lambda place, stat, example, copies: None, forceinline=True)
register_helper(is_heard, lambda: False, forceinline=True)
