"""A place for each of several words, such as a discard pile for each colour."""

import ast
from collections.abc import Mapping
from typing import Any

from deckwright.compiler.decorators import inline
from deckwright.compiler.faults import RulesError
from deckwright.compiler.syntax import expression

Key = str | int


@inline
def key_index(key: int, keys: tuple[int, ...]) -> int:
    for at in range(len(keys)):
        if keys[at] == key:
            return at
    raise RulesError(
        "There is no place for that word or number. Look one up by a key of its dictionary "
        "in `state`, not by its position there."
    )


class FamilyWriter(ast.NodeTransformer):
    """`s.piles[colour]` becomes one of a tuple of the plain parts, and `s.piles` all of them."""

    def __init__(self, families: Mapping[str, Mapping[Key, str]]) -> None:
        self._families = families

    def _members(self, node: ast.AST) -> Mapping[Key, str] | None:
        match node:
            case ast.Attribute(ast.Name("s"), name):
                return self._families.get(name)
        return None

    def visit_Attribute(self, node: ast.Attribute) -> Any:
        if members := self._members(node):
            return expression("".join(f"s.{name}, " for name in members.values()), node)
        return self.generic_visit(node)

    def visit_Subscript(self, node: ast.Subscript) -> Any:
        match node:
            case ast.Subscript(family, key) if members := self._members(family):
                return self._one_of(members, "", node, KEY=self.visit(key))
            case ast.Subscript(ast.Subscript(family, key), seat) if members := self._members(
                family
            ):
                return self._one_of(
                    members, "[SEAT]", node, KEY=self.visit(key), SEAT=self.visit(seat)
                )
        return self.generic_visit(node)

    def _one_of(
        self, members: Mapping[Key, str], owner: str, like: ast.AST, **pieces: ast.expr
    ) -> ast.expr:
        places = "".join(f"s.{name}{owner}, " for name in members.values())
        return expression(f"({places})[key_index_(KEY, {tuple(members)!r})]", like, **pieces)
