"""Dice, lots and other chance that is no drawing of a card."""

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.faults import RulesError
from deckwright.engine import chance as chances
from deckwright.engine.chance import GAME_STREAMS, choose
from deckwright.engine.records import Record
from deckwright.engine.tabletop import events, places
from deckwright.engine.tabletop.places import (
    DIE_STREAM,
)


@inline
def checked_stream(stream: int) -> int:
    if not 0 <= stream < GAME_STREAMS:
        raise RulesError("A stream of luck is a number from 0 to 8.")
    return stream


@inline
def pick(chance: Record, outcomes: int, stream: int = DIE_STREAM) -> int:
    """A number from 0 to `outcomes - 1`, each as likely as any other."""
    if outcomes < 1:
        raise RulesError("A die needs at least one side, and a lot at least one outcome.")
    rolls = int(chance.used[checked_stream(stream)])
    outcome = chances.pick(chance, stream, outcomes)
    chance.used[stream] = rolls + 1  # A scripted answer counts too, so that it is known as luck.
    return outcome


@inline
def pick_weighted(chance: Record, weights: np.ndarray, stream: int = DIE_STREAM) -> int:
    """An index of an array of whole weights, with odds in proportion to them."""
    if chances.total(weights) < 1:
        raise RulesError("At least one of the weights must be over 0.")
    rolls = int(chance.used[checked_stream(stream)])
    outcome = choose(chance, stream, weights)
    chance.used[stream] = rolls + 1
    return outcome


@inline
def roll_die(chance: Record, sides: int, stream: int = DIE_STREAM) -> int:
    """A number from 1 to `sides`, which everyone sees."""
    number = pick(chance, sides, stream) + 1
    events.report(events.ROLLED, events.NOWHERE, events.NOWHERE, number, sides, places.EVERYONE)
    return number


@inline
def draw_seat(s: Record, chance: Record, stream: int = DIE_STREAM) -> int:
    """A seat by lot, such as a dealer or the first player."""
    return pick(chance, s.seats_, stream)


@inline
def happens(chance: Record, times: int, out_of: int, stream: int = DIE_STREAM) -> bool:
    """True so many times out of so many."""
    if not 0 < times < out_of:
        return times > 0
    odds = np.empty(2, np.int64)
    odds[0], odds[1] = times, out_of - times
    return pick_weighted(chance, odds, stream) == 0
