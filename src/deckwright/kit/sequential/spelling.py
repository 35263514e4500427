"""The last changes to an author's function: words become numbers, and twins are told apart."""

import ast
from collections.abc import Callable, Mapping
from typing import Any

from deckwright.compiler.hoisting import is_reference
from deckwright.compiler.routines import Routine
from deckwright.compiler.syntax import RefusedError, expression
from deckwright.kit.card_game import CardGame
from deckwright.kit.card_sources import CardNumber
from deckwright.kit.parts import CardCount, Row, Tally
from deckwright.kit.sequential import asking
from deckwright.kit.sequential.asks import Ask
from deckwright.kit.verbs import moving
from deckwright.kit.words import Words
from deckwright.support.errors import suggest


class Speller(ast.NodeTransformer):
    def __init__(
        self,
        routine: Routine,
        game: CardGame,
        words: Words,
        choices: list[str],
        names: Mapping[Callable[..., Any], str],
    ) -> None:
        """`names` has a name for each translated function, for use where a module's was written."""
        self._routine, self._game, self._words = routine, game, words
        self._choices, self._names = choices, names
        self._has_rows = any(isinstance(part, Row) for part in game.parts.values())
        self.recalls_answers = False

    def visit(self, node: ast.AST) -> Any:
        if isinstance(node, ast.Raise | ast.JoinedStr):
            return node
        fixed = self._routine.value_of(node)
        if isinstance(node, ast.Attribute) and callable(fixed) and fixed in self._names:
            return expression(self._names[fixed], node)
        if isinstance(fixed, str):
            return expression(str(self._word(fixed, node)), node)
        if isinstance(fixed, tuple | list) and fixed and all(isinstance(e, str) for e in fixed):
            return expression(str(tuple(self._word(each, node) for each in fixed)), node)
        return self._tally(node) or super().visit(node)

    def _tally(self, node: ast.AST) -> ast.expr | None:
        """A tally lies where the settings put it, so the rules reach it through a helper."""
        tallies = {name: each for name, each in self._game.parts.items() if isinstance(each, Tally)}
        if getattr(node, "attr", "") in tallies and "r" not in self._routine.parameters:
            raise RefusedError(
                "A function that uses a Tally should take the settings as `r`.", node
            )
        match node:
            case ast.Attribute(ast.Name("s"), name) if name in tallies:
                if tallies[name].each:
                    raise RefusedError(f"Each has its own {name}. Write s.{name}[me][card].", node)
                return expression(f"tally_of_(s, r, {[*tallies].index(name)}, 0)", node)
            case ast.Subscript(ast.Attribute(ast.Name("s"), name), owner) if name in tallies:
                if tallies[name].each:
                    template = f"tally_of_(s, r, {[*tallies].index(name)}, OWNER)"
                    return expression(template, node, OWNER=self.visit(owner))
        return None

    def _word(self, word: str, node: ast.AST) -> int:
        number = self._words.number(word) if word else 0
        if number is None:
            known = f" {suggest(word, self._words.all)}" if self._words.all else ""
            raise RefusedError(
                f"{word!r} is not a move, a suit or a word of a table or a Count.{known} "
                f"For a card, write NAME = game.card({word!r}) above the rules. "
                "A setting's choice is a flag, such as r.scoring.tricks.",
                node,
            )
        return number

    def visit_Assert(self, node: ast.Assert) -> Any:
        node.test = self.visit(node.test)
        return node

    def visit_Call(self, node: ast.Call) -> Any:
        called = self._routine.value_of(node.func)
        if called is print:
            node.args = [
                each if isinstance(each, ast.Constant) else self.visit(each) for each in node.args
            ]
            return node
        if called is any or called is all:  # Numba has neither.
            node.func = expression(f"{called.__name__}_of_", node)
        if any(called is each for each in (moving.move, moving.put_on_top, moving.put_at_bottom)):
            self._pick_the_source(node)
        if ask := Ask.of(self._routine, node):  # Only the opening of a sealed choice is left.
            choice = self._choice(ask.name, node)
            opened = expression(f"unseal_(s, SEAT, {choice})", node, SEAT=ask.given["seat"])
            return answer_to(ask, opened)
        if called is asking.chosen_use:
            return expression("s.use_", node)
        if called is asking.is_asked:
            given = [self._routine.value_of(each) for each in node.args[1:]]
            asked = sum({1 << self._choice(name, node) for name in given})
            return expression(f"s.choice_ >= 0 and {asked} >> s.choice_ & 1 == 1", node)
        if called is asking.last_choice:
            name = self._routine.value_of(self._routine.arguments(node, called)["name"])
            self.recalls_answers = True
            return expression(f"int(s.last_answers_[{self._choice(name, node)}]) - 1", node)
        return self.generic_visit(node)

    def _pick_the_source(self, call: ast.Call) -> None:
        """Of a tuple of places, the first that holds the card."""
        match call.args:
            case [card, ast.Tuple([*earlier, source]), *_]:
                if not is_reference(card):
                    raise RefusedError("Put the card in a variable on a line above.", call)
                for place in reversed(earlier):
                    template = "PLACE if holds_(PLACE, CARD) else OTHER"
                    source = expression(template, call, PLACE=place, CARD=card, OTHER=source)
                call.args[1] = source

    def visit_GeneratorExp(self, node: ast.GeneratorExp) -> Any:
        """Numba compiles only the form in square brackets."""
        return self.generic_visit(ast.copy_location(ast.ListComp(node.elt, node.generators), node))

    def _choice(self, name: Any, node: ast.AST) -> int:
        if name not in self._choices:
            hint = suggest(str(name), self._choices)
            raise RefusedError(f"No choice of this name is ever asked. {hint}", node)
        return self._choices.index(name)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        self.generic_visit(node)
        if not self._has_rows or isinstance(node.slice, ast.Slice):
            return node
        match node.value:
            case ast.Attribute(ast.Name("r"), stat) if stat in (
                *self._game.source.stat_names,
                "copies",
            ):
                node.slice = expression("kind_of_(CARD)", node, CARD=node.slice)
            case ast.Attribute(ast.Name("s"), name) if isinstance(
                self._game.parts.get(name), CardCount
            ):
                is_read = isinstance(node.ctx, ast.Load)
                template = "piece_of_(CARD)" if is_read else "piece_to_mark_(s, CARD)"
                node.slice = expression(template, node, CARD=node.slice)
        return node

    def visit_Compare(self, node: ast.Compare) -> Any:
        sides = [node.left, *node.comparators]
        are_named = [_names_cards(self._routine.value_of(each)) for each in sides]
        is_in = isinstance(node.ops[0], ast.In | ast.NotIn)
        self.generic_visit(node)
        if self._has_rows and len(sides) == 2 and are_named == [False, True]:
            node.left = expression("kind_of_(CARD)", node, CARD=node.left)
        elif self._has_rows and are_named == [True, False] and not is_in:
            node.comparators = [expression("kind_of_(CARD)", node, CARD=node.comparators[0])]
        return node


def answer_to(ask: Ask, answer: ast.expr) -> ast.expr:
    if ask.function is asking.choose_whether:
        return expression("ANSWER == 1", answer, ANSWER=answer)
    return answer


def _names_cards(fixed: Any) -> bool:
    listed = fixed if isinstance(fixed, tuple) else (fixed,)
    return any(isinstance(each, CardNumber) for each in listed)
