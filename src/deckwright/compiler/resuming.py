"""Rewriting a function so that it can be entered again at the statement where it paused.

The function keeps its shape. A variable, RESUME, holds the number of that statement until it is
reached, and is 0 afterwards. While it is set, statements are skipped, and each `if` and `while`
takes the way that leads there. So `break`, `continue` and a debugger all work as they did.
"""

import ast
from collections.abc import Mapping

from deckwright.compiler.syntax import expression, statements

RESUME = "resume_"

Block = list[ast.stmt]


def pauses_in_order(block: Block, pauses: set[ast.stmt]) -> list[ast.stmt]:
    """They must be numbered in this order, from 1."""
    found = []
    for statement in block:
        if statement in pauses:
            found.append(statement)
        elif isinstance(statement, ast.If | ast.While):
            found += pauses_in_order([*statement.body, *statement.orelse], pauses)
    return found


def resumable(block: Block, replacements: Mapping[ast.stmt, Block]) -> Block:
    """`replacements` has the code for each pause, in order. That code must reset RESUME."""
    return _Resumer(replacements).block(block)


class _Resumer:
    def __init__(self, replacements: Mapping[ast.stmt, Block]) -> None:
        self._replacements = replacements
        self._numbers = {pause: number for number, pause in enumerate(replacements, start=1)}

    def _last_pause(self, block: Block) -> int:
        """Its number, or 0 if there is none."""
        found = pauses_in_order(block, {*self._numbers})
        return self._numbers[found[-1]] if found else 0

    def block(self, block: Block) -> Block:
        rewritten, skipped, last = list[ast.stmt](), list[ast.stmt](), self._last_pause(block)
        for statement in block:
            number = self._last_pause([statement])
            if number == 0:
                skipped.append(statement)
                continue
            if skipped:
                rewritten += statements(f"if {RESUME} == 0:\n    BODY", skipped[0], BODY=skipped)
            entered, skipped = self._entered(statement), []
            if number < last:
                entered = statements(f"if {RESUME} <= {number}:\n    BODY", statement, BODY=entered)
            rewritten += entered
        return [*rewritten, *skipped]

    def _entered(self, node: ast.stmt) -> Block:
        if node in self._replacements:
            return self._replacements[node]
        assert isinstance(node, ast.If | ast.While)
        in_body, in_else = self._last_pause(node.body), self._last_pause(node.orelse)
        if not in_else:
            template = f"{RESUME} != 0 or TEST"
        elif not in_body:
            template = f"{RESUME} == 0 and TEST"
        else:
            template = f"TEST if {RESUME} == 0 else {RESUME} <= {in_body}"
        test, body, orelse = expression(template, node, TEST=node.test), node.body, node.orelse
        return [ast.copy_location(type(node)(test, self.block(body), self.block(orelse)), node)]
