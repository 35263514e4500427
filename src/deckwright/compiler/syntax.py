"""Building pieces of syntax tree that keep the line of the author's code that they stand for."""

import ast
import copy
import textwrap
from collections.abc import Iterator, Sequence

Piece = ast.expr | Sequence[ast.stmt] | int | str

_POSITIONS = "lineno", "col_offset", "end_lineno", "end_col_offset"


class RefusedError(Exception):
    """The pass cannot take this piece of a function. The message gives the remedy."""

    def __init__(self, message: str, node: ast.AST) -> None:
        super().__init__(message)
        self.line: int = getattr(node, "lineno", 1)


def statements(template: str, like: ast.AST, **pieces: Piece) -> list[ast.stmt]:
    """Each piece replaces a name of the template: a text by that name, a number by that number."""
    tree = ast.parse(textwrap.dedent(template))
    for node in ast.walk(tree):
        place_like(node, like)
    return list(_Filler(pieces, like).visit(tree).body)


def expression(template: str, like: ast.AST, **pieces: Piece) -> ast.expr:
    [statement] = statements(f"({template})", like, **pieces)
    assert isinstance(statement, ast.Expr)
    return statement.value


def place_like(node: ast.AST, like: ast.AST) -> None:
    """It takes only the first line, which is where a debugger should stop."""
    line = getattr(like, "lineno", 1)
    for name, value in zip(_POSITIONS, (line, 0, line, 0), strict=True):
        if name in node._attributes:
            setattr(node, name, value)


def names_read(node: ast.AST) -> set[str]:
    """Without those that a lambda or a comprehension binds for itself."""
    if isinstance(node, ast.Name):
        return {node.id} if isinstance(node.ctx, ast.Load) else set()
    read = {name for child in ast.iter_child_nodes(node) for name in names_read(child)}
    if isinstance(node, ast.AugAssign) and isinstance(node.target, ast.Name):
        return read | {node.target.id}
    if isinstance(node, ast.Lambda):
        return read - {each.arg for each in node.args.args}
    if isinstance(node, ast.ListComp | ast.GeneratorExp):
        return read - {name for each in node.generators for name in names_written(each.target)}
    return read


def names_written(node: ast.AST) -> set[str]:
    return {
        each.id
        for each in ast.walk(node)
        if isinstance(each, ast.Name) and isinstance(each.ctx, ast.Store)
    }


def calls_in(node: ast.AST) -> Iterator[ast.Call]:
    return (each for each in ast.walk(node) if isinstance(each, ast.Call))


def renamed(node: ast.expr, **pieces: Piece) -> ast.expr:
    """A copy, with these names replaced."""
    replaced: ast.expr = _Filler(pieces, node).visit(copy.deepcopy(node))
    return replaced


class _Filler(ast.NodeTransformer):
    def __init__(self, pieces: dict[str, Piece], like: ast.AST) -> None:
        self._pieces, self._like = pieces, like

    def visit_Expr(self, node: ast.Expr) -> ast.AST | list[ast.stmt]:
        piece = self._pieces.get(node.value.id) if isinstance(node.value, ast.Name) else None
        return list(piece) if isinstance(piece, list) else self.generic_visit(node)

    def visit_Name(self, node: ast.Name) -> ast.AST:
        piece = self._pieces.get(node.id)
        if isinstance(piece, ast.expr):
            return copy.deepcopy(piece)
        if isinstance(piece, str):
            return ast.copy_location(ast.Name(piece, node.ctx), node)
        if isinstance(piece, int):
            return ast.copy_location(ast.Constant(int(piece)), node)
        return node
