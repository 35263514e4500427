"""Following the rules without playing them, to learn what each variable holds at each choice.

It visits every path, through every helper, and marks what was worked out from hidden cards.
"""

import ast
import functools
import itertools
from collections.abc import Callable, Mapping
from dataclasses import dataclass, field, replace
from typing import Any

from deckwright.compiler.routines import UNKNOWN, Routine
from deckwright.compiler.syntax import RefusedError, calls_in
from deckwright.kit import seating
from deckwright.kit.card_sources import CardNumber
from deckwright.kit.effects import CARD
from deckwright.kit.parts import CardCount, Part, Place, Tally
from deckwright.kit.sequential import asking
from deckwright.kit.sequential.asks import OPENED, Ask, is_marked
from deckwright.kit.sequential.values import CONSTANT, Secret, Sort, Value
from deckwright.kit.verbs import is_verb, luck, moving, reading, showing
from deckwright.kit.words import Words

# By depth in the calls and name. It is None on a path that cannot be reached.
Variables = dict[tuple[int, str], Value]
Secrets = frozenset[Secret]

_CONTEXT = "<context>"  # It holds the secrets that decide whether the present line runs.
_MOVES = moving.move, moving.put_on_top, moving.put_at_bottom
_PUBLIC = moving.put, showing.show_count, showing.show_highest, showing.show_holder
_RESULTS: dict[Any, Value] = {
    **dict.fromkeys((*_MOVES, moving.put, moving.deal, showing.peek), Value(Sort.CARD)),
    **dict.fromkeys((reading.card_in, reading.top_card, asking.choose_card), Value(Sort.CARD)),
    **dict.fromkeys((seating.next_seat, seating.next_turn, asking.choose_seat), Value(Sort.SEAT)),
    **dict.fromkeys((seating.seats, seating.others), Value(Sort.LIST, Sort.SEAT)),
    **dict.fromkeys((luck.draw_seat, showing.show_holder), Value(Sort.SEAT)),
    **dict.fromkeys((reading.highest, showing.show_highest), Value(Sort.CARD)),
    **dict.fromkeys((reading.cards_in, reading.kinds_in), Value(Sort.LIST, Sort.CARD)),
    asking.choose_move: Value(may_be_word=True),
}


@dataclass
class Trace:
    # The variables at each statement that pauses, and the values of its call's arguments.
    variables: dict[ast.stmt, dict[str, Value]] = field(default_factory=dict)
    arguments: dict[ast.expr, Value] = field(default_factory=dict)
    asks: dict[ast.Call, tuple[Ask, int]] = field(default_factory=dict)  # Each with its depth.
    results: dict[Routine, Value] = field(default_factory=dict)


@dataclass
class _Frame:
    routine: Routine
    statement: ast.stmt | None = None
    result: Value = CONSTANT
    returned: Variables | None = None
    loops: list["_Loop"] = field(default_factory=list)


@dataclass
class _Loop:
    asks: bool
    left: Variables | None = None
    continued: Variables | None = None


def _joined(first: Variables | None, second: Variables | None) -> Variables | None:
    if first is None or second is None:
        either = first if second is None else second
        return None if either is None else dict(either)
    return first | {key: first.get(key, value).joined(value) for key, value in second.items()}


def _secrets_of(values: list[Value]) -> Secrets:
    return frozenset[Secret]().union(*(each.secrets for each in values))


class Tracer:
    def __init__(
        self,
        routines: Mapping[Any, Routine],
        parts: Mapping[str, Part],
        arrays: Mapping[str, Value],
        words: Words,
        is_solitaire: bool,
        pauses: Callable[[Routine, ast.Call], bool],
    ) -> None:
        """`arrays` has the fields of `r` that are not single numbers, such as `heroes.style`."""
        self._routines, self._parts, self._arrays, self._words = routines, parts, arrays, words
        self._is_solitaire, self._pauses = is_solitaire, pauses
        self._trace, self._frames = Trace(), list[_Frame]()
        self._now: Variables | None = {}
        self._asked: list[str] = []  # The names of the choices, each time that one is passed.

    def trace(self, rules: Routine) -> Trace:
        self._enter(rules, dict.fromkeys(rules.parameters, Value(Sort.OTHER)))
        return self._trace

    # Variables

    def _get(self, name: str) -> Value | None:
        return (self._now or {}).get((len(self._frames) - 1, name))

    def _set(self, name: str, value: Value) -> None:
        if self._now is not None:
            self._now[len(self._frames) - 1, name] = value

    @property
    def _context(self) -> Secrets:
        return (self._get(_CONTEXT) or CONSTANT).secrets

    def _set_context(self, secrets: Secrets) -> None:
        self._set(_CONTEXT, Value(secrets=secrets))

    def _change_all(self, change: Callable[[Value], Value]) -> None:
        if self._now is not None:
            self._now = {key: change(value) for key, value in self._now.items()}

    def _read_secret(self, node: ast.AST, value: Value) -> Value:
        secret, earlier = Secret(node), frozenset([Secret(node, is_latest=False)])

        def aged(old: Value) -> Value:
            if secret not in old.secrets:
                return old
            return replace(old.without(secret).depending_on(earlier), is_exactly=None)

        self._change_all(aged)
        return replace(aged(value).depending_on(frozenset([secret])), is_exactly=secret)

    def _reveal(self, node: ast.expr, value: Value) -> None:
        if secret := value.is_exactly:
            self._change_all(lambda each: each.without(secret))
        if isinstance(node, ast.Name) and (held := self._get(node.id)):
            self._set(node.id, replace(held, secrets=frozenset()))

    # Statements

    def _enter(self, routine: Routine, parameters: dict[str, Value]) -> Value:
        frame, depth = _Frame(routine), len(self._frames)
        self._frames.append(frame)
        for name, value in parameters.items():
            is_card = name == CARD and value.sort == Sort.NUMBER
            self._set(name, replace(value, sort=Sort.CARD) if is_card else value)
        with routine.explained():
            self._block(routine.tree.body)
        self._frames.pop()
        after = _joined(self._now, frame.returned)
        self._now = after and {key: value for key, value in after.items() if key[0] < depth}
        results = self._trace.results
        results[routine] = results.get(routine, CONSTANT).joined(frame.result)
        return frame.result

    def _block(self, block: list[ast.stmt]) -> None:
        for statement in block:
            if self._now is not None:
                self._frames[-1].statement = statement
                self._statement(statement)

    def _holds_a_pause(self, node: ast.AST) -> bool:
        return any(self._pauses(self._frames[-1].routine, call) for call in calls_in(node))

    def _statement(self, node: ast.stmt) -> None:
        frame = self._frames[-1]
        match node:
            case ast.Assign([ast.Tuple(targets)], ast.Tuple(items)) if len(targets) == len(items):
                for target, value in zip(targets, list(map(self._value, items)), strict=True):
                    self._assign(target, value)
            case ast.Assign(targets, source):
                value = self._value(source)
                for target in targets:
                    self._assign(target, value)
            case ast.AnnAssign(target, _, ast.expr() as source):
                self._assign(target, self._value(source))
            case ast.AugAssign(target, _, source):
                self._assign(
                    target, Value(secrets=_secrets_of([self._value(target), self._value(source)]))
                )
            case ast.If(test, body, orelse):
                self._branch(node, self._value(test).secrets, [body, orelse])
            case ast.Match(subject, cases):
                self._branch(
                    node, self._value(subject).secrets, [*(each.body for each in cases), []]
                )
            case ast.While() | ast.For():
                self._loop(node)
            case ast.Return(source):
                value = self._value(source) if source else CONSTANT
                frame.result = frame.result.joined(value.depending_on(self._context))
                frame.returned, self._now = _joined(frame.returned, self._now), None
            case ast.Break():
                frame.loops[-1].left, self._now = _joined(frame.loops[-1].left, self._now), None
            case ast.Continue():
                loop = frame.loops[-1]
                loop.continued, self._now = _joined(loop.continued, self._now), None
            case ast.Raise():
                self._now = None
            case ast.Expr(source):
                self._value(source)
            case ast.FunctionDef(name):
                self._set(name, self._inner_function(node))

    def _assign(self, target: ast.expr, value: Value) -> None:
        match target:
            case ast.Name(name):
                self._set(name, value.depending_on(self._context))
            case ast.Tuple(targets) | ast.List(targets):
                for each in targets:
                    self._assign(each, value.item)
            case ast.Subscript(ast.Name(name), index) if held := self._get(name):
                self._set(
                    name,
                    held.depending_on(value.secrets | self._value(index).secrets | self._context),
                )

    def _branch(self, node: ast.stmt, secrets: Secrets, blocks: list[list[ast.stmt]]) -> None:
        """Whether a choice is asked is seen by all, so a branch that asks keeps no secret."""
        outer, before, after, asked = self._context, self._now, None, list[str]()
        inner = outer if self._holds_a_pause(node) else outer | secrets
        for block in blocks:
            self._now, first = _joined(before, None), len(self._asked)
            self._set_context(inner)
            self._block(block)
            after, asked = _joined(after, self._now), asked + self._asked[first : first + 1]
        if secrets and len({*asked}) < len(asked):
            raise RefusedError(
                "Hidden cards decide where this asks the same choice, which a search could read. "
                "Ask first, and test the cards afterwards.",
                node,
            )
        self._now = after
        if not self._hides_a_jump(node):
            self._set_context(self._context & outer)

    def _hides_a_jump(self, node: ast.stmt) -> bool:
        """Whether it may skip later lines, with no choice there to show that it did."""
        frame, inside = self._frames[-1], list(ast.walk(node))
        if any(isinstance(each, ast.Return) for each in inside) and not self._holds_a_pause(
            frame.routine.tree
        ):
            return True
        is_in_a_quiet_loop = bool(frame.loops) and not frame.loops[-1].asks
        return is_in_a_quiet_loop and any(
            isinstance(each, ast.Break | ast.Continue) for each in inside
        )

    def _loop(self, node: ast.While | ast.For) -> None:
        frame, outer, loop = self._frames[-1], self._context, _Loop(self._holds_a_pause(node))
        items = self._value(node.iter) if isinstance(node, ast.For) else CONSTANT
        frame.loops.append(loop)
        head, ended = None, None
        while (wider := _joined(head, self._now)) != head:
            head, self._now = wider, _joined(wider, None)
            test = self._value(node.test) if isinstance(node, ast.While) else items
            if not isinstance(node, ast.While) or getattr(node.test, "value", None) is not True:
                ended = _joined(ended, self._now)
            if not loop.asks:
                self._set_context(self._context | test.secrets)
            if isinstance(node, ast.For):
                self._assign(node.target, items.item)
            self._block(node.body)
            self._now = _joined(self._now, loop.continued)
        frame.loops.pop()
        self._now = ended
        self._block(node.orelse)
        self._now = _joined(self._now, loop.left)
        if not any(isinstance(each, ast.Return) for each in ast.walk(node)) or loop.asks:
            self._set_context(self._context & outer)

    # Expressions

    def _value(self, node: ast.expr) -> Value:
        fixed = self._frames[-1].routine.value_of(node)
        if fixed is not UNKNOWN:
            return _fixed_value(fixed, self._words)
        match node:
            case ast.Name(name):
                return self._get(name) or CONSTANT
            case ast.Attribute(ast.Name("s"), name):
                return self._part(name)
            case ast.Attribute(ast.Name("r"), name) if name in self._arrays:
                return self._arrays[name]
            case ast.Attribute(ast.Attribute(ast.Name("r"), table), column) if (
                f"{table}.{column}" in self._arrays
            ):
                return self._arrays[f"{table}.{column}"]
            case ast.Subscript(ast.Attribute(ast.Name("s"), name), owner) if self._has_tallies(
                name
            ):
                return Value(Sort.OTHER, secrets=self._value(owner).secrets)
            case ast.Subscript(whole, index):
                return self._subscript(self._value(whole), index)
            case ast.Tuple(items) | ast.List(items):
                return _collection_of(list(map(self._value, items)))
            case ast.Compare(left, operators, others):
                sides = list(map(self._value, (left, *others)))
                _refuse_to_order_words(node, operators, sides)
                return Value(secrets=_secrets_of(sides))
            case ast.IfExp(test, body, orelse):
                secrets = self._value(test).secrets
                return self._value(body).joined(self._value(orelse)).depending_on(secrets)
            case ast.Call():
                return self._call(node)
            case ast.Lambda():
                return self._inner_function(node)
            case ast.ListComp(element, generators) | ast.GeneratorExp(element, generators):
                values = []
                for loop in generators:
                    values.append(self._value(loop.iter))
                    self._assign(loop.target, values[-1].item)
                    values += map(self._value, loop.ifs)
                return Value(Sort.OTHER, secrets=_secrets_of([*values, self._value(element)]))
        values = [
            self._value(each) for each in ast.iter_child_nodes(node) if isinstance(each, ast.expr)
        ]
        is_seat = (
            isinstance(node, ast.BinOp)
            and ast.unparse(node).startswith("1 - ")
            and values[1].sort == Sort.SEAT
        )
        return Value(Sort.SEAT if is_seat else Sort.NUMBER, secrets=_secrets_of(values))

    def _has_tallies(self, name: str) -> bool:
        part = self._parts.get(name)
        return isinstance(part, Tally) and bool(part.each)

    def _part(self, name: str) -> Value:
        part = self._parts.get(name)
        if isinstance(part, Place):
            place = Value(
                Sort.PLACE, places=frozenset([name]), is_hidden=part.seen_by != "everyone"
            )
            return replace(place, sort=Sort.OTHER, item_sort=Sort.PLACE) if part.each else place
        holds_words = bool(getattr(part, "one_of", ()))
        if isinstance(part, CardCount | Tally) or (part and part.each):
            return Value(Sort.OTHER, may_be_word=holds_words)
        is_seat = name == "mover" or getattr(part, "is_seat", False)
        return Value(Sort.SEAT if is_seat else Sort.NUMBER, may_be_word=holds_words)

    def _subscript(self, whole: Value, index: ast.expr) -> Value:
        at = self._value(index)
        value = whole if isinstance(index, ast.Slice) else whole.item
        is_first_seat = at.sort == Sort.SEAT or self._frames[-1].routine.value_of(index) == 0
        if self._is_solitaire and is_first_seat and whole.item_sort == Sort.PLACE:
            watchers = {getattr(self._parts[name], "seen_by", "") for name in whole.places}
            value = replace(value, is_hidden=not watchers <= {"owner", "everyone"})
        return value.depending_on(at.secrets)

    def _inner_function(self, node: ast.AST) -> Value:
        """Its body is not followed, so it counts as secret if it names anything that is."""
        values = [
            self._value(each)
            for each in ast.walk(node)
            if isinstance(each, ast.Name)
            or (isinstance(each, ast.Attribute) and each.attr in self._parts)
        ]
        value = Value(Sort.OTHER, secrets=_secrets_of(values))
        return self._read_secret(node, value) if any(each.is_hidden for each in values) else value

    def _call(self, node: ast.Call) -> Value:
        routine = self._frames[-1].routine
        if ask := Ask.of(routine, node):
            return self._ask(ask)
        function = routine.value_of(node.func)
        is_kits = is_verb(function) or getattr(function, "__module__", None) == seating.__name__
        if not is_kits and not any(function is each for each in self._routines):
            return self._other_call(node, function)
        nodes = routine.arguments(node, function)
        given = {name: self._value(each) for name, each in nodes.items()}
        if is_kits:
            return self._verb(node, function, nodes, given)
        for name, each in nodes.items():
            self._note_argument(each, given[name])
        callee = self._routines[function]
        return self._enter(callee, dict.fromkeys(callee.parameters, CONSTANT) | given)

    def _note_argument(self, node: ast.expr, value: Value) -> None:
        self._trace.arguments[node] = self._trace.arguments.get(node, value).joined(value)

    def _other_call(self, node: ast.Call, function: Any) -> Value:
        arguments = [*node.args, *(each.value for each in node.keywords)]
        values = [self._value(each) for each in (node.func, *arguments)]
        result = Value(secrets=_secrets_of(values))
        match node.func:
            case ast.Attribute(ast.Name(name)) if held := self._get(name):  # Such as `append`.
                self._set(name, held.depending_on(result.secrets | self._context))
        if function in (range, enumerate, zip, sorted, list) or getattr(
            function, "__name__", ""
        ) in ("zeros", "empty", "array"):
            result = replace(result, sort=Sort.OTHER)
        elif function is asking.last_choice:
            result = CONSTANT
        return self._read_secret(node, result) if any(each.is_hidden for each in values) else result

    def _verb(
        self, node: ast.Call, verb: Any, nodes: dict[str, ast.expr], given: dict[str, Value]
    ) -> Value:
        routine, result = self._frames[-1].routine, _RESULTS.get(verb, Value())
        places = [each for each in given.values() if each.places]
        is_face_up = "face_up" in nodes and routine.value_of(nodes["face_up"]) is True
        is_for_all = "to" not in nodes or routine.value_of(nodes["to"]) == showing.EVERYONE
        is_seen = is_face_up or not all(each.is_hidden for each in places)
        if verb in (showing.show_card, showing.peek):
            is_seen = is_for_all
        elif verb in _PUBLIC or (verb is reading.count and CARD not in given):
            is_seen = True
        if verb in (*_MOVES, moving.put, showing.show_card) and CARD in given:
            if not is_seen:
                return replace(given[CARD], sort=Sort.CARD)
            self._reveal(nodes[CARD], given[CARD])
            return result
        if verb is moving.deal and is_seen:
            return result
        result = result.depending_on(_secrets_of(list(given.values())))
        return result if is_seen or not places else self._read_secret(node, result)

    def _ask(self, ask: Ask) -> Value:
        self._reveal(ask.given["seat"], self._value(ask.given["seat"]))
        nodes = [node for each in (ask, *ask.uses) for node in each.places]
        places = [self._value(each) for each in nodes]
        for node, place in zip(nodes, places, strict=True):
            self._note_argument(node, place)
        if (duty := ask.duty) and self._value(duty).secrets:
            raise RefusedError(
                "`if_able` tells the others what a player lacks, so it may read only what everyone "
                "can see. For a test of hidden cards, use `where`.",
                ask.given["if_able"],
            )
        if not is_marked(ask.call, OPENED):
            self._note_pause(ask)
        result = _RESULTS.get(ask.function, Value())
        return (
            self._read_secret(ask.call, result)
            if any(each.is_hidden for each in places)
            else result
        )

    def _note_pause(self, ask: Ask) -> None:
        self._asked.append(ask.name)
        _, depth = self._trace.asks.get(ask.call, (ask, len(self._frames)))
        self._trace.asks[ask.call] = ask, min(depth, len(self._frames))
        for (level, name), value in (self._now or {}).items():
            statement = self._frames[level].statement
            assert statement is not None
            known = self._trace.variables.setdefault(statement, {})
            known[name] = known.get(name, value).joined(value)


def _refuse_to_order_words(node: ast.AST, operators: list[ast.cmpop], sides: list[Value]) -> None:
    """A word is a negative number inside, so `word < 0` would silently be true."""
    for operator, pair in zip(operators, itertools.pairwise(sides), strict=True):
        is_ordering = isinstance(operator, ast.Lt | ast.LtE | ast.Gt | ast.GtE)
        if is_ordering and any(each.may_be_word for each in pair):
            raise RefusedError(
                "This compares the size of something that may be a word, and words have no order. "
                'Use == or !=, and write "" for no word.',
                node,
            )


def _collection_of(items: list[Value]) -> Value:
    each = functools.reduce(Value.joined, items, CONSTANT)
    are_words = bool(items) and all(item.may_be_word for item in items)
    return replace(each, sort=Sort.OTHER, item_sort=each.sort, may_be_word=are_words)


def _fixed_value(fixed: Any, words: Words) -> Value:
    if isinstance(fixed, tuple | list):
        return _collection_of([_fixed_value(each, words) for each in fixed])
    if isinstance(fixed, str):
        return Value(Sort.CONSTANT, may_be_word=not words.is_suit(fixed))
    if isinstance(fixed, CardNumber):
        return Value(Sort.CARD)
    return CONSTANT if isinstance(fixed, int | float | None) else Value(Sort.OTHER)
