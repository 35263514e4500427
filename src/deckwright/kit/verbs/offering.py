"""Listing the mover's options, in a game that gives `start`, `legal` and `play`."""

from deckwright.compiler.decorators import inline, inline_checked
from deckwright.compiler.faults import RulesError
from deckwright.engine.definition import MOST_ACTIONS
from deckwright.engine.records import Record
from deckwright.engine.tabletop import cards
from deckwright.engine.tabletop.places import (
    kinds_of,
    tabletop_of,
)


@inline_checked
def offer(options: Record, action: int, legal: bool = True) -> None:
    """Put a card or a move among the mover's options."""
    if legal:
        options.actions[options.count] = action
        options.count += 1


@inline
def offer_cards(options: Record, place: Record) -> None:
    if options.count + min(place.size, tabletop_of(place).kinds) > MOST_ACTIONS:
        raise RulesError("More than 1,024 options were offered at once.")
    cards.offer_each(options, 0, kinds_of(place))
