"""Ordinary Python that compiles but means something else here, found by reading the source."""

import ast
from collections.abc import Iterator, Mapping

from deckwright.kit.parts import Count, Hand, Part

TAKES_PLACES = {
    "fill",
    "put",
    "deal",
    "move",
    "move_all",
    "count",
    "holds",
    "cards_in",
    "card_in",
    "offer_cards",
}


def slips(source: bytes, parts: Mapping[str, Part]) -> Iterator[tuple[int, str]]:
    """Each with its line. Only functions of the state `s` are read."""
    for function in ast.walk(ast.parse(source)):
        if isinstance(function, ast.FunctionDef) and any(
            a.arg in ("s", "r") for a in function.args.args
        ):
            reader = _Reader(parts, function)
            for node in ast.walk(function):
                if advice := reader.advice(node):
                    yield getattr(node, "lineno", None) or function.lineno, advice


class _Reader:
    def __init__(self, parts: Mapping[str, Part], function: ast.FunctionDef) -> None:
        self._parts = parts
        self._aliases: dict[str, tuple[str, bool]] = {}
        for node in ast.walk(function):
            match node:
                case ast.Assign([ast.Name(alias)], value) if place := self._place(value):
                    self._aliases[alias] = place

    def _place(self, node: ast.AST) -> tuple[str, bool] | None:
        """The name of the place of cards that this is, and whether a seat has still to be given."""
        match node:
            case ast.Attribute(ast.Name("s"), name) if name in self._parts:
                return (
                    None if isinstance(self._parts[name], Count) else (name, self._parts[name].each)
                )
            case ast.Subscript(whole) if (place := self._place(whole)) and place[1]:
                return place[0], False
            case ast.Name(alias):
                return self._aliases.get(alias)
        return None

    def _is_cards(self, node: ast.AST) -> bool:
        return (place := self._place(node)) is not None and not place[1]

    def advice(self, node: ast.AST) -> str:
        match node:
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
            case ast.Compare(left, _, rights) if any(_is_text(each) for each in (left, *rights)):
                return (
                    "Rules compare numbers, not text. A suit is its place in the list of suits, "
                    "a move is game.action(name), and a choice is a flag such as r.scoring.tricks."
                )
            case ast.Assign([target], value) | ast.AugAssign(target, _, value) if self._is_count(
                target
            ):
                return "A Count holds whole numbers." * _is_fraction(value)
            case ast.Call(ast.Name(verb), arguments) if verb in TAKES_PLACES:
                return self._advice_on_places(verb, [self._place(each) for each in arguments])
        return ""

    def _is_count(self, node: ast.AST) -> bool:
        node = node.value if isinstance(node, ast.Subscript) else node
        return isinstance(node, ast.Attribute) and isinstance(self._parts.get(node.attr), Count)

    def _advice_on_places(self, verb: str, places: list[tuple[str, bool] | None]) -> str:
        for name, lacks_seat in filter(None, places):
            if lacks_seat:
                return f"Each seat has its own {name}. Write s.{name}[seat]."
        if verb == "deal" and len(places) > 2 and places[2]:
            name, target = places[2][0], self._parts[places[2][0]]
            if isinstance(target, Hand) and target.drawn_from is None:
                return f"Cards are dealt into {name}, so its `drawn_from` must name where from."
        return ""


def _is_text(node: ast.AST) -> bool:
    return isinstance(node, ast.Constant) and isinstance(node.value, str)


def _is_fraction(node: ast.AST) -> bool:
    is_division = isinstance(node, ast.BinOp) and isinstance(node.op, ast.Div)
    return is_division or (isinstance(node, ast.Constant) and isinstance(node.value, float))
