"""Which variables may still be read after each statement of a function."""

import ast
from typing import NamedTuple

from deckwright.compiler.syntax import names_read, names_written

Names = frozenset[str]


class _Loop(NamedTuple):
    after: Names  # What is live where `break` leads.
    again: Names  # And where `continue` does.


def live_after(function: ast.FunctionDef) -> dict[ast.stmt, Names]:
    found: dict[ast.stmt, Names] = {}
    _before_block(function.body, frozenset(), _Loop(frozenset(), frozenset()), found)
    return found


def _before_block(
    block: list[ast.stmt], live: Names, loop: _Loop, found: dict[ast.stmt, Names]
) -> Names:
    for statement in reversed(block):
        found[statement] = live
        live = _before(statement, live, loop, found)
    return live


def _before(node: ast.stmt, live: Names, loop: _Loop, found: dict[ast.stmt, Names]) -> Names:
    match node:
        case ast.Break():
            return loop.after
        case ast.Continue():
            return loop.again
        case ast.Return() | ast.Raise():
            return frozenset(names_read(node))
        case ast.If(test, body, orelse):
            branches = [_before_block(each, live, loop, found) for each in (body, orelse)]
            return branches[0] | branches[1] | names_read(test)
        case ast.While() | ast.For():
            return _before_loop(node, live, loop, found)
        case ast.Assign() | ast.AnnAssign(value=ast.expr()):
            return live - names_written(node) | names_read(node)
    return live | names_read(node)


def _before_loop(
    node: ast.While | ast.For, live: Names, outer: _Loop, found: dict[ast.stmt, Names]
) -> Names:
    is_endless = isinstance(node, ast.While) and getattr(node.test, "value", None) is True
    leaving = frozenset() if is_endless else _before_block(node.orelse, live, outer, found)
    head: Names = frozenset()
    while True:
        body = _before_block(node.body, head, _Loop(live, head), found)
        if isinstance(node, ast.While):
            wider = body | leaving | names_read(node.test)
        else:
            wider = body - names_written(node.target) | leaving
        if wider == head:
            return head | names_read(node.iter) if isinstance(node, ast.For) else head
        head = wider
