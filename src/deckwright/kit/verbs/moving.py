"""Moving cards, and bringing them into the game."""

import numpy as np

from deckwright.compiler.decorators import (
    inline,
    inline_checked,
    noinline,
    noinline_checked,
    precompiled,
)
from deckwright.compiler.faults import RulesError
from deckwright.compiler.intrinsics import array_at
from deckwright.engine import chance as chances
from deckwright.engine.chance import CHANCE
from deckwright.engine.records import Record
from deckwright.engine.tabletop import events, knowledge, places
from deckwright.engine.tabletop.knowledge import AS_USUAL, AT_BOTTOM, ON_TOP
from deckwright.engine.tabletop.places import (
    USUAL_STREAM,
    copies_in,
    kind_of,
    next_kind,
    tabletop_of,
)
from deckwright.kit.verbs.luck import checked_stream
from deckwright.kit.verbs.reading import NO_CARD, holds


@inline_checked
def _check_card(card: int, place: Record) -> None:
    if not 0 <= card < tabletop_of(place).kinds:
        raise RulesError("That is not one of the game's cards, which go from 0 to r.cards - 1.")


@inline_checked
def put(card: int, place: Record, copies: int = 1) -> int:
    """Bring a card into the game, in sight of everyone. It gives the card as it lies there."""
    _check_card(kind_of(card), place)
    return knowledge.bring_in(kind_of(card), copies, place) if copies > 0 else NO_CARD


@inline
def fill(place: Record, size: int) -> None:
    """Make it the game's first cards, with all of their copies. `r.cards` is all of them."""
    tabletop = tabletop_of(place)
    if size > tabletop.kinds:
        raise RulesError("The game has fewer cards than that. Use r.cards for all of them.")
    knowledge.fill(place, array_at(tabletop.copies, max(size, 0), np.int64))


@inline
def _who_can_tell(card: int, source: Record) -> int:
    """Those who know the source's cards, and that it is this one which the rules now move."""
    tabletop = tabletop_of(source)
    if tabletop.untouched_chance and _has_had_no_luck(tabletop):
        return int(source.known_by)
    return int(source.known_by) & int(tabletop.chooser) if card == tabletop.chosen else 0


@noinline
def _has_had_no_luck(tabletop: Record) -> bool:
    chance = array_at(tabletop.untouched_chance, 1, CHANCE)[0]
    return bool(chances.game_rolls(chance) == tabletop.rolls_before)


@precompiled
def _move(card: int, source: Record, target: Record, face_up: bool, end: int) -> int:
    if card < 0:
        raise RulesError("There is no card to move. Test the choice or the deal for NO_CARD first.")
    if not holds(source, card):
        raise RulesError("A card was moved from a place that does not hold it.")
    shown_to = places.EVERYONE if face_up else _who_can_tell(card, source)
    return knowledge.move_card(card, source, target, shown_to, end)


@inline
def move(card: int, source: Record, target: Record, face_up: bool = False) -> int:
    """It gives the card as it lies in the target, which in a row tells it from its twins."""
    if knowledge.moves_barely(card, source, target):
        return int(card)
    return _move(card, source, target, bool(face_up), AS_USUAL)


@inline_checked
def put_on_top(card: int, source: Record, target: Record, face_up: bool = False) -> int:
    return _move(card, source, target, bool(face_up), ON_TOP)


@inline_checked
def put_at_bottom(card: int, source: Record, target: Record, face_up: bool = False) -> int:
    return _move(card, source, target, bool(face_up), AT_BOTTOM)


@inline
def move_all(source: Record, target: Record) -> None:
    knowledge.move_every_card(source, target)


@noinline_checked
def move_matching(source: Record, target: Record, stat: np.ndarray, value: int | str) -> None:
    """Move each card whose stat has this value."""
    kind = next_kind(source, 0)
    while kind >= 0:
        for _ in range(copies_in(source, kind) if stat[kind] == value else 0):
            knowledge.move_card(kind, source, target, 0, AS_USUAL)
        kind = next_kind(source, kind + 1)


@inline_checked
def swap(first: Record, second: Record) -> None:
    knowledge.swap(first, second)


@inline_checked
def shuffle(deck: Record) -> None:
    """An ordered deck's top and bottom cards are mixed in with the rest."""
    if deck.form > places.ORDERED_DECK:
        raise RulesError("Only a Deck can be shuffled. Move the cards into one with move_all.")
    knowledge.shuffle(deck)
    events.report(events.SHUFFLED_UP, deck.index, deck.index, NO_CARD, deck.size, 0)


@inline
def deal(
    chance: Record,
    source: Record,
    target: Record,
    wanted: int = 1,
    face_up: bool = False,
    stream: int = USUAL_STREAM,
) -> int:
    """Move this many cards, or all that there are: from the top, or else at random.

    It gives the last, or NO_CARD.
    """
    tabletop_of(source).untouched_chance = 0
    count, shown_to = min(int(wanted), int(source.size)), places.EVERYONE if face_up else 0
    if count <= 0:
        return NO_CARD
    used = checked_stream(places.stream_of(source, stream))
    return knowledge.deal_cards(chance, used, source, target, count, shown_to)


MOVING = put, fill, move, put_on_top, put_at_bottom, move_all, move_matching, swap, shuffle, deal
