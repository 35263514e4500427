"""Listing the mover's options, in a game that gives `start`, `legal` and `play`."""

from deckwright.compiler.faults import RulesError
from deckwright.engine import cards
from deckwright.engine.contract import MOST_ACTIONS
from deckwright.engine.jit import checked_rule, rule
from deckwright.engine.places import (
    kinds_of,
    tabletop_of,
)
from deckwright.engine.records import Record


@checked_rule
def offer(options: Record, action: int, legal: bool = True) -> None:
    """Put a card or a move among the mover's options."""
    if legal:
        options.actions[options.count] = action
        options.count += 1


@rule
def offer_cards(options: Record, place: Record) -> None:
    if options.count + min(place.size, tabletop_of(place).kinds) > MOST_ACTIONS:
        raise RulesError("More than 1,024 options were offered at once.")
    cards.offer_each(options, 0, kinds_of(place))
