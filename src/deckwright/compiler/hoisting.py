"""Rewriting a function so that each call that can pause stands alone, as `name = call(...)`.

Afterwards such a call lies only inside `if` and `while` statements, which can be entered again.
Each `:=` becomes a statement too, because Numba cannot compile one.
"""

import ast
from collections.abc import Callable

from deckwright.compiler.routines import UNKNOWN, Routine
from deckwright.compiler.syntax import (
    RefusedError,
    calls_in,
    expression,
    names_read,
    names_written,
    statements,
)

Block = list[ast.stmt]


class Hoister:
    """`pauses` tells the calls that can pause. `can_wait` tells those of their arguments that may
    be worked out again later, and so need not be kept in a variable. `is_steady` tells the
    expressions whose value no pause can change.
    """

    def __init__(
        self,
        routine: Routine,
        pauses: Callable[[ast.Call], bool],
        can_wait: Callable[[ast.Call, ast.expr], bool],
        is_steady: Callable[[ast.expr], bool],
    ) -> None:
        self._is_steady = is_steady
        self._routine, self._pauses, self._can_wait = routine, pauses, can_wait

    def block(self, block: Block) -> Block:
        return [each for statement in block for each in self._statement(statement)]

    def _holds_a_pause(self, node: ast.AST) -> bool:
        return any(map(self._pauses, calls_in(node)))

    def _has_work(self, node: ast.AST) -> bool:
        return self._holds_a_pause(node) or _holds_an_assignment(node)

    def _statement(self, node: ast.stmt) -> Block:
        if not self._has_work(node):
            return [node]
        before: Block = []
        match node:
            case ast.If():
                node.test = self._expression(node.test, before)
                node.body, node.orelse = self.block(node.body), self.block(node.orelse)
            case ast.While() if self._has_work(node.test):
                return self.block(with_test_inside(node, self._routine))
            case ast.While():
                node.body, node.orelse = self.block(node.body), self.block(node.orelse)
            case ast.For() if self._holds_a_pause(node):
                return self.block(self._as_while(node))
            case ast.For():
                node.iter = self._expression(node.iter, before)
                node.body, node.orelse = self.block(node.body), self.block(node.orelse)
            case ast.Match():
                return self.block(self._as_ifs(node))
            case ast.Assign([ast.Name()], ast.Call() as call) if self._pauses(call):
                self._arguments(call, before)
            case ast.AugAssign(target, operator, value) if self._is_read_first(target):
                read = expression(ast.unparse(target), node)
                total = ast.copy_location(ast.BinOp(read, operator, value), node)
                return self._statement(ast.copy_location(ast.Assign([target], total), node))
            case ast.Assign() | ast.AugAssign() | ast.AnnAssign() | ast.Expr() | ast.Return():
                self._simple_statement(node, before)
            case _ if self._holds_a_pause(node):
                raise RefusedError("A choice cannot be asked here. Ask it on a line above.", node)
        return [*before, node]

    def _is_read_first(self, target: ast.expr) -> bool:
        """Python reads the target of `+=` before it works out what to add."""
        return is_reference(target) and not self._is_steady(target)

    def _simple_statement(
        self,
        node: ast.Assign | ast.AugAssign | ast.AnnAssign | ast.Expr | ast.Return,
        before: Block,
    ) -> None:
        targets = [each for each in ast.iter_child_nodes(node) if each is not node.value]
        if node.value is not None:
            node.value = self._expression(node.value, before)
            if any(map(self._has_work, targets)):
                node.value = self._kept(node.value, before)
        for target in filter(self._has_work, targets):
            self._children(target, before)

    def _as_while(self, node: ast.For) -> Block:
        """Python's own iterators could not be kept in a state."""
        at, before, items = self._routine.temporary(), list[ast.stmt](), node.iter
        called = self._routine.value_of(items.func) if isinstance(items, ast.Call) else None
        if isinstance(items, ast.Call) and called is range and 1 <= len(items.args) <= 3:
            zero, one = (expression(text, node) for text in ("0", "1"))
            first, *rest = items.args if len(items.args) > 1 else (zero, *items.args)
            before += statements("AT = FIRST", node, AT=at, FIRST=first)
            stop, step = (self._kept(each, before) for each in (*rest, one)[:2])
            test = expression("(STOP - AT) * STEP > 0", node, AT=at, STOP=stop, STEP=step)
            item = expression("AT", node, AT=at)
        elif called in (enumerate, zip, reversed):
            raise RefusedError("A loop that asks should go over a range, a tuple or a list.", node)
        else:
            if isinstance(items, ast.Tuple | ast.List):
                items = ast.copy_location(ast.Tuple(items.elts, ast.Load()), items)
                items.elts = [
                    each if self._is_steady(each) else self._kept(each, before)
                    for each in items.elts
                ]
            elif not is_reference(items) or names_read(items) & names_written(node):
                items = self._kept(items, before)
            before += statements("AT = 0", node, AT=at)
            test = expression("AT < len(ITEMS)", node, AT=at, ITEMS=items)
            item, step = expression("ITEMS[AT]", node, AT=at, ITEMS=items), expression("1", node)
        taking = ast.copy_location(ast.Assign([node.target], item), node)
        body = [taking, *statements("AT += STEP", node, AT=at, STEP=step), *node.body]
        return [*before, ast.copy_location(ast.While(test, body, node.orelse), node)]

    def _as_ifs(self, node: ast.Match) -> Block:
        before, rest = list[ast.stmt](), list[ast.stmt]()
        subject = self._kept(node.subject, before)
        for case in reversed(node.cases):
            test = _pattern_test(subject, case.pattern)
            if case.guard:
                test = expression("TEST and GUARD", case.pattern, TEST=test, GUARD=case.guard)
            rest = [ast.copy_location(ast.If(test, case.body, rest), case.pattern)]
        return [*before, *rest]

    def _kept(self, node: ast.expr, before: Block) -> ast.expr:
        """A variable that holds its value from now on, unless that can never change."""
        if self._routine.value_of(node) is not UNKNOWN:
            return node
        name = self._routine.temporary()
        before += statements("NAME = VALUE", node, NAME=name, VALUE=node)
        return expression("NAME", node, NAME=name)

    def _expression(self, node: ast.expr, before: Block) -> ast.expr:
        """What is left of it once its pauses have been put before it."""
        if not self._has_work(node):
            return node
        result = self._routine.temporary()
        match node:
            case ast.NamedExpr(ast.Name(result), value):
                steps = statements("RESULT = VALUE", node, RESULT=result, VALUE=value)
            case ast.BoolOp(operator, [first, *rest]):
                others = (
                    rest[0]
                    if len(rest) == 1
                    else ast.copy_location(ast.BoolOp(operator, rest), node)
                )
                test = "RESULT" if isinstance(operator, ast.And) else "not RESULT"
                template = f"RESULT = FIRST\nif {test}:\n    RESULT = OTHERS"
                steps = statements(template, node, RESULT=result, FIRST=first, OTHERS=others)
            case ast.IfExp(test_node, body, orelse):
                template = "if TEST:\n    RESULT = A\nelse:\n    RESULT = B"
                steps = statements(template, node, RESULT=result, TEST=test_node, A=body, B=orelse)
            case ast.Call() if self._pauses(node):
                steps = statements("RESULT = CALL", node, RESULT=result, CALL=node)
            case (
                ast.Lambda() | ast.ListComp() | ast.GeneratorExp() | ast.SetComp() | ast.DictComp()
            ):
                raise RefusedError("A choice cannot be asked here. Write a `for` loop.", node)
            case _:
                self._children(node, before)
                return node
        before += self.block(steps)
        return expression("RESULT", node, RESULT=result)

    def _children(self, node: ast.AST, before: Block) -> None:
        """Those that come before a pause keep the values that they had then."""
        slots = _expression_slots(node)
        last = max(at for at, (child, _) in enumerate(slots) if self._has_work(child))
        for at, (child, replace) in enumerate(slots[: last + 1]):
            child = self._expression(child, before)
            is_base = isinstance(node, ast.Subscript | ast.Call) and at == 0
            if at < last and not is_base and not self._is_steady(child):
                child = self._kept(child, before)
            replace(child)

    def _arguments(self, call: ast.Call, before: Block) -> None:
        for argument, replace in _expression_slots(call)[1:]:
            if self._has_work(argument) or not self._can_wait(call, argument):
                argument = self._expression(argument, before)
                replace(
                    argument if isinstance(argument, ast.Name) else self._kept(argument, before)
                )


def with_test_inside(loop: ast.While, routine: Routine, before_test: Block | None = None) -> Block:
    """The same loop as `while True`, so that statements can go before its test."""
    pieces = {"BEFORE": before_test or [], "TEST": loop.test, "BODY": loop.body}
    if not loop.orelse:
        template = "while True:\n    BEFORE\n    if not TEST:\n        break\n    BODY"
        return statements(template, loop, **pieces)  # type: ignore[arg-type]
    template = """
        while True:
            BEFORE
            RAN_OUT = not TEST
            if RAN_OUT:
                break
            BODY
        if RAN_OUT:
            OTHERWISE
    """
    flag = routine.temporary()
    return statements(template, loop, RAN_OUT=flag, OTHERWISE=loop.orelse, **pieces)  # type: ignore[arg-type]


def _holds_an_assignment(node: ast.AST) -> bool:
    if isinstance(node, ast.Lambda | ast.comprehension | ast.ListComp | ast.GeneratorExp):
        return False
    children = ast.iter_child_nodes(node)
    return isinstance(node, ast.NamedExpr) or any(map(_holds_an_assignment, children))


def is_reference(node: ast.expr) -> bool:
    """A name, or a part of something that has a name."""
    match node:
        case ast.Name() | ast.Constant():
            return True
        case ast.Attribute(owner):
            return is_reference(owner)
        case ast.Subscript(owner, index):
            return is_reference(owner) and isinstance(index, ast.Name | ast.Constant)
    return False


def _expression_slots(node: ast.AST) -> list[tuple[ast.expr, Callable[[ast.expr], None]]]:
    """Its child expressions in the order of evaluation, each with a way to replace it."""
    slots: list[tuple[ast.expr, Callable[[ast.expr], None]]] = []
    for name, value in ast.iter_fields(node):
        if isinstance(value, ast.expr):
            slots.append((value, lambda new, name=name: setattr(node, name, new)))  # type: ignore[misc]
        for at, item in enumerate(value if isinstance(value, list) else ()):
            if isinstance(item, ast.keyword):
                slots += _expression_slots(item)
            elif isinstance(item, ast.expr):
                slots.append((item, lambda new, items=value, at=at: items.__setitem__(at, new)))  # type: ignore[misc]
    return slots


def _pattern_test(subject: ast.expr, pattern: ast.pattern) -> ast.expr:
    match pattern:
        case ast.MatchValue(value):
            return expression("SUBJECT == VALUE", pattern, SUBJECT=subject, VALUE=value)
        case ast.MatchOr(patterns):
            tests = [_pattern_test(subject, each) for each in patterns]
            return ast.copy_location(ast.BoolOp(ast.Or(), tests), pattern)
        case ast.MatchAs(None, None):
            return expression("True", pattern)
    raise RefusedError("A `match` that asks may test only plain values. Use `if` instead.", pattern)
