"""Ordinary Python that compiles but means something else here, found by reading the source."""

import ast
from types import FunctionType

import numpy as np

from deckwright.compiler.routines import UNKNOWN, Routine
from deckwright.compiler.syntax import RefusedError
from deckwright.kit.card_game import CardGame
from deckwright.kit.parts import CardCount, Count, Place
from deckwright.kit.verbs import is_verb, moving, showing
from deckwright.support.errors import suggest


def check_for_slips(functions: list[FunctionType], game: CardGame, is_sequential: bool) -> None:
    for routine in map(Routine, functions):
        reader = _Reader(game, routine, is_sequential)
        for node in ast.walk(routine.tree):
            if advice := reader.advice(node):
                with routine.explained():
                    raise RefusedError(
                        advice, node.iter if isinstance(node, ast.comprehension) else node
                    )


class _Reader:
    def __init__(self, game: CardGame, routine: Routine, is_sequential: bool) -> None:
        self._parts, self._stats, self._routine = game.parts, game.source.stat_names, routine
        self._fields = [*game.parts, *game.families, "mover", "turn", "reward", "stalemate"]
        self._is_sequential = is_sequential
        self._aliases: dict[str, tuple[str, bool]] = {}
        for node in ast.walk(routine.tree):
            match node:
                case ast.Assign([ast.Name(alias)], value) if place := self._place(value):
                    self._aliases[alias] = place

    def _place(self, node: ast.AST) -> tuple[str, bool] | None:
        """The name of the place of cards that this is, and whether a seat has still to be given."""
        match node:
            case ast.Attribute(ast.Name("s"), name) if isinstance(self._parts.get(name), Place):
                return name, bool(self._parts[name].each)
            case ast.Subscript(whole) if (place := self._place(whole)) and place[1]:
                return place[0], False
            case ast.Name(alias):
                return self._aliases.get(alias)
        return None

    def _is_cards(self, node: ast.AST) -> bool:
        return (place := self._place(node)) is not None and not place[1]

    def advice(self, node: ast.AST) -> str:
        match node:
            case ast.Attribute(ast.Name("s"), name) if self._is_sequential:
                hint = suggest(name, self._fields)
                return "" if name in self._fields else f"The state has no part {name!r}. {hint}"
            case ast.Attribute(ast.Name(card), stat) if self._is_sequential and self._is_card(node):
                return f"A card is a number. For its {stat}, write r.{stat}[{card}]."
            case ast.Return(ast.expr() as value) if (
                self._is_sequential and self._routine.name == "rules"
            ):
                if self._routine.value_of(value) is not None and not isinstance(value, ast.Call):
                    return "What `rules` returns is not read. End the game with win(s, seat)."
            case ast.Import() | ast.ImportFrom():
                return "A rule cannot import. Move this to the top of the file."
            case ast.Call(ast.Attribute(ast.Name("random") | ast.Attribute(_, "random"))):
                return (
                    "Take all chance from `deal` or `roll_die`, so that seeds and solvers see it."
                )
            case ast.Call(ast.Name("len"), [place]) if self._is_cards(place):
                return "A place is not a list. Use count(place)."
            case ast.If(test) | ast.While(test) | ast.UnaryOp(ast.Not(), test) if self._is_cards(
                test
            ):
                return "A place is not a list. Use count(place) > 0."
            case ast.For(_, place) | ast.comprehension(_, place) | ast.Subscript(place) if (
                self._is_cards(place)
            ):
                return "A place is not a list. Use cards_in(place)."
            case ast.Compare(_, [ast.In() | ast.NotIn()], [place]) if self._is_cards(place):
                return "A place is not a list. Use holds(place, card)."
            case ast.Call(ast.Attribute(place, "append" | "remove" | "pop" | "add")) if (
                self._is_cards(place)
            ):
                return "A place is not a list. Use move(card, source, target) or deal(...)."
            case ast.Compare(left, _, rights) if not self._is_sequential and any(
                map(_is_text, (left, *rights))
            ):
                return (
                    "Rules compare numbers, not text. A suit is its place in the list of suits, "
                    "a move is game.action(name), and a choice is a flag such as r.scoring.tricks."
                )
            case ast.Assign([target], value) | ast.AugAssign(target, _, value) if self._is_count(
                target
            ):
                return "A Count holds whole numbers." if _is_fraction(value) else ""
            case ast.Call(function, arguments) if self._is_verb(function):
                return self._advice_on_verb(self._routine.value_of(function), arguments)
        return ""

    def _is_card(self, node: ast.Attribute) -> bool:
        is_variable = self._routine.value_of(node.value) is UNKNOWN and ast.unparse(
            node.value
        ) not in ("r", "at")
        return is_variable and node.attr in self._stats and not hasattr(np.ndarray, node.attr)

    def _is_count(self, node: ast.AST) -> bool:
        node = node.value if isinstance(node, ast.Subscript) else node
        return isinstance(node, ast.Attribute) and isinstance(
            self._parts.get(node.attr), Count | CardCount
        )

    def _is_verb(self, node: ast.AST) -> bool:
        return is_verb(self._routine.value_of(node))

    def _advice_on_verb(self, verb: FunctionType, arguments: list[ast.expr]) -> str:
        for name, lacks_seat in filter(None, map(self._place, arguments)):
            if lacks_seat and verb is not showing.show_holder:
                return f"Each seat has its own {name}. Write s.{name}[seat]."
        match arguments:
            case [_, ast.Call(ast.Name("len"), [ast.Attribute(ast.Name("r"))])] if (
                verb is moving.fill
            ):
                return "A stat is longer than the list of cards. Use r.cards for their number."
        return ""


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _is_fraction(node: ast.AST) -> bool:
    is_division = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
    return is_division or (isinstance(node, ast.Constant) and isinstance(node.value, float))
