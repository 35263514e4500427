"""Loops over a place's cards that read the place itself, because to make a list is slow."""

import ast
from collections.abc import Collection
from types import FunctionType
from typing import Any

from deckwright.compiler.decorators import inline
from deckwright.compiler.routines import Routine
from deckwright.compiler.syntax import calls_in, statements
from deckwright.engine.records import Record
from deckwright.engine.tabletop import places
from deckwright.engine.tabletop.places import ORDERED_PILE, PIECE
from deckwright.kit.verbs.reading import cards_in, kinds_in

# A *cursor* is a position in a line, or else a kind plus PIECE for each earlier copy of it.
BEFORE_THE_FIRST = -1


@inline
def next_cursor(place: Record, cursor: int) -> int:
    """It is -1 after the last card."""
    if place.form >= ORDERED_PILE:
        return cursor + 1 if cursor + 1 < place.size else -1
    if cursor == BEFORE_THE_FIRST:
        return places.next_kind(place, 0)
    if places.copies_in(place, cursor % PIECE) > cursor // PIECE + 1:
        return cursor + PIECE
    return places.next_kind(place, cursor % PIECE + 1)


@inline
def card_under(place: Record, cursor: int) -> int:
    return places.card_at(place, cursor) if place.form >= ORDERED_PILE else cursor % PIECE


class CardLoopWriter(ast.NodeTransformer):
    """It rewrites each loop over `cards_in` or `kinds_in` whose body moves no card."""

    def __init__(self, routine: Routine, moving: Collection[Any]) -> None:
        self._routine, self._moving = routine, moving

    def visit_For(self, node: ast.For) -> Any:
        self.generic_visit(node)
        items, routine = node.iter, self._routine
        listing = routine.value_of(items.func) if isinstance(items, ast.Call) else None
        if not isinstance(items, ast.Call) or (listing is not cards_in and listing is not kinds_in):
            return node
        called = (routine.value_of(call.func) for call in calls_in(node))
        is_moving = any(isinstance(each, FunctionType) and each in self._moving for each in called)
        if is_moving or node.orelse or not isinstance(node.target, ast.Name):
            return node
        step, card = "next_cursor_(PLACE, AT)", "card_under_(PLACE, AT)"
        if listing is kinds_in:
            step, card = "next_kind_(PLACE, AT + 1)", "AT"
        template = f"""
            PLACE, AT = GIVEN, {BEFORE_THE_FIRST}
            while True:
                AT = {step}
                if AT < 0:
                    break
                CARD = {card}
                BODY
        """
        names = {"PLACE": routine.temporary(), "AT": routine.temporary(), "CARD": node.target.id}
        given = routine.arguments(items, listing)["place"]
        return statements(template, node, GIVEN=given, BODY=node.body, **names)
