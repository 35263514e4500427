"""Writing out the kit's loops and effects as the plain statements that they stand for."""

import ast
import copy
from collections.abc import Callable
from typing import Any

from deckwright.compiler.hoisting import with_test_inside
from deckwright.compiler.routines import Routine
from deckwright.compiler.syntax import RefusedError, calls_in, expression, statements
from deckwright.kit import seating
from deckwright.kit.effects import SOURCE, Verb
from deckwright.kit.sequential import asking
from deckwright.kit.sequential.asks import OPENED, SEALED

Block = list[ast.stmt]


def effect_routine(verbs: list[Verb]) -> Routine:
    """The body of `resolve` for a game with these verbs."""
    routine = Routine(asking.resolve)  # type: ignore[arg-type]
    branches, like = list[ast.stmt](), routine.tree
    for number, verb in reversed(list(enumerate(verbs, start=1))):
        routine.scope[f"verb_{number}_"] = verb.function
        given = [
            f"{figure.name}=effect_entry_(r, effect, {column})"
            for column, figure in enumerate(verb.figures, start=1)
        ]
        if SOURCE in verb.function.__code__.co_varnames[: verb.function.__code__.co_argcount]:
            given.append(f"{SOURCE}={SOURCE}")
        call = statements(f"verb_{number}_(s, r, chance, me, {', '.join(given)})", like)
        test = expression(f"verb_ == {number}", like)
        branches = [ast.copy_location(ast.If(test, call, branches), like)]
    template = """
        while (verb_ := effect_entry_(r, effect, 0)) != 0:
            BRANCHES
            effect += 1
    """
    routine.tree.body = statements(template, like, BRANCHES=branches)
    return routine


class LoopWriter(ast.NodeTransformer):
    """It replaces the loops over `turns` and `at_once`."""

    def __init__(self, routine: Routine, pauses: Callable[[ast.Call], bool]) -> None:
        self._routine, self._pauses = routine, pauses
        self.has_turn_limit = False

    def visit_For(self, node: ast.For) -> Any:
        items = node.iter
        called = self._routine.value_of(items.func) if isinstance(items, ast.Call) else None
        if not isinstance(items, ast.Call) or called not in (seating.turns, asking.at_once):
            return self.generic_visit(node)
        node.iter = expression("0", node)
        self.generic_visit(node)
        arguments = self._routine.arguments(items, called)
        return self._turns(node, arguments) if called is seating.turns else self._at_once(node)

    def visit_Call(self, node: ast.Call) -> Any:
        called = self._routine.value_of(node.func)
        if called in (seating.turns, asking.at_once):
            raise RefusedError(f"Use it in a loop, as in: for me in {called.__name__}(s):", node)
        return self.generic_visit(node)

    def _turns(self, node: ast.For, arguments: dict[str, ast.expr]) -> Block:
        self.has_turn_limit |= "limit" in arguments
        first, limit = arguments.get("first", 0), arguments.get("limit", seating.NO_LIMIT)
        seat = self._routine.temporary()
        next_turn = statements("SEAT = next_turn_(s, LIMIT)", node, SEAT=seat, LIMIT=limit)
        test = expression("SEAT >= 0", node, SEAT=seat)
        taking = ast.copy_location(ast.Assign([node.target], expression(seat, node)), node)
        loop = ast.copy_location(ast.While(test, [taking, *node.body], node.orelse), node)
        beginning = statements("begin_turns_(s, FIRST)", node, FIRST=first)
        return [*beginning, *with_test_inside(loop, self._routine, next_turn)]

    def _at_once(self, node: ast.For) -> Block:
        asked = [call for each in node.body for call in calls_in(each) if self._pauses(call)]
        first = node.body[0].test if isinstance(node.body[0], ast.If) else node.body[0]
        is_plain = isinstance(first, ast.expr | ast.Assign | ast.AugAssign | ast.Expr)
        called = self._routine.value_of(asked[0].func) if asked else None
        if (
            len(asked) != 1
            or not is_plain
            or asked[0] not in calls_in(first)
            or called not in asking.ASKS
        ):
            raise RefusedError(
                "A loop over at_once asks one choice, on its first line. For more, let each seat "
                "in turn move cards face down into a Hand().",
                node,
            )
        seat = self._routine.arguments(asked[0], called)["seat"]
        if not isinstance(node.target, ast.Name) or ast.unparse(seat) != node.target.id:
            raise RefusedError("The seat that chooses should be the loop's variable.", asked[0])
        if any(isinstance(each, ast.Break) for each in _own_statements(node.body)):
            raise RefusedError("Every seat's sealed choice is opened, so this cannot break.", node)
        sealed = copy.deepcopy(asked[0])
        sealed.keywords.append(_mark(SEALED, node))
        asked[0].keywords.append(_mark(OPENED, node))
        template = """
            SEATS = seats_(s)
            for SEAT in SEATS:
                CHOICE
            for SEAT in SEATS:
                BODY
        """
        names = {"SEATS": self._routine.temporary(), "SEAT": node.target.id}
        return statements(template, node, CHOICE=sealed, BODY=node.body, **names) + node.orelse


def _own_statements(block: Block) -> Block:
    """With those under its conditions, but not those of inner loops."""
    found = list(block)
    for statement in found:  # It grows as it goes.
        if isinstance(statement, ast.If):
            found += [*statement.body, *statement.orelse]
    return found


def _mark(name: str, like: ast.AST) -> ast.keyword:
    return ast.copy_location(ast.keyword(name, expression("True", like)), like)


class SeveralCardsWriter(ast.NodeTransformer):
    """It replaces `choose_cards`, once each such call stands alone."""

    def __init__(self, routine: Routine) -> None:
        self._routine = routine

    def visit_Assign(self, node: ast.Assign) -> Any:
        routine, call = self._routine, node.value
        if not isinstance(call, ast.Call) or routine.value_of(call.func) is not asking.choose_cards:
            return node
        given = routine.arguments(call, asking.choose_cards)
        if "exactly" in given and "up_to" in given:
            raise RefusedError("Give `exactly` or `up_to`, not both.", node)
        limit = given.get("exactly") or given.get("up_to")
        template = f"""
            LEFT, MOVED = LIMIT, 0
            while {"LEFT > 0" if limit else "True"}:
                CARD = choose_card_(s, SEAT, NAME, PLACE, where=WHERE, optional=OPTIONAL)
                if CARD < 0:
                    break
                move_(CARD, PLACE, TO)
                MOVED += 1
                {"LEFT -= 1" if limit else "pass"}
            RESULT = MOVED
        """
        pieces = {name: routine.temporary() for name in ("LEFT", "MOVED", "CARD")}
        assert isinstance(node.targets[0], ast.Name)
        return statements(
            template,
            node,
            RESULT=node.targets[0].id,
            LIMIT=limit or 0,
            OPTIONAL=expression(str("exactly" not in given), node),
            WHERE=given.get("where") or expression("None", node),
            **{name.upper(): given[name] for name in ("seat", "name", "place", "to")},
            **pieces,
        )
