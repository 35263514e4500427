"""Reading one call that asks for a choice."""

import ast
import inspect
from collections.abc import Callable
from dataclasses import dataclass
from typing import Any, Self

from deckwright.compiler.routines import UNKNOWN, Routine
from deckwright.compiler.syntax import RefusedError, expression, renamed
from deckwright.kit.sequential import asking
from deckwright.kit.sequential.program import Bound
from deckwright.support.names import tidy

# Keywords that mark the two halves of a choice that is made at once.
SEALED, OPENED = "sealed_", "opened_"
OPTION = "option_"  # The variable that holds an option while `where` tests it.
_QUESTIONS: dict[Any, str] = {
    asking.choose_card: "what to {}",
    asking.choose_seat: "whom to {}",
    asking.choose_move: "how to {}",
    asking.choose_whether: "whether to {}",
    asking.choose_number: "how much to {}",
    asking.choose_hero: "whom to {}",
}


def has_a_word(name: str) -> bool:
    return any(map(str.isalnum, name))


def is_marked(call: ast.Call, mark: str) -> bool:
    return any(each.arg == mark for each in call.keywords)


@dataclass(frozen=True)
class Ask:
    routine: Routine
    call: ast.Call
    function: Callable[..., Any]
    given: dict[str, ast.expr]

    @classmethod
    def of(cls, routine: Routine, call: ast.AST) -> Self | None:
        if not isinstance(call, ast.Call):
            return None
        function = routine.value_of(call.func)
        if not any(function is each for each in asking.ASKS):
            return None
        keywords = [each for each in call.keywords if each.arg not in (SEALED, OPENED)]
        plain = ast.copy_location(ast.Call(call.func, call.args, keywords), call)
        given = routine.arguments(plain, function)
        return cls(
            routine,
            call,
            function,
            {k: v for k, v in given.items() if routine.value_of(v) is not None},
        )

    @property
    def name(self) -> str:
        name = self.routine.value_of(self.given["name"]) if "name" in self.given else None
        if not isinstance(name, str) or not has_a_word(name):
            raise RefusedError('A choice needs its name written out, such as "play".', self.call)
        return tidy(name)

    @property
    def question(self) -> str:
        return _QUESTIONS[self.function].format(self.name)

    @property
    def places(self) -> list[ast.expr]:
        place = self.given.get("place")
        if isinstance(place, ast.Tuple | ast.List):
            return place.elts
        return [place] if place else []

    @property
    def uses(self) -> list["Ask"]:
        """Each `use` in its `also`, as a choice of a card."""
        given = self.given.get("also")
        calls = given.elts if isinstance(given, ast.Tuple | ast.List) else [given] if given else []
        found = []
        for call in calls:
            if not isinstance(call, ast.Call) or self.routine.value_of(call.func) is not asking.use:
                raise RefusedError('Write each out here, as use("discard", s.hand[me]).', call)
            arguments = self.routine.arguments(call, asking.use)
            found.append(Ask(self.routine, call, asking.choose_card, arguments))
        return found

    @property
    def moves(self) -> dict[str, ast.expr]:
        """Each with the test of whether it is legal."""
        given, always = self.given.get("moves"), expression("True", self.call)
        if isinstance(given, ast.Dict):
            names = [self.routine.value_of(key or given) for key in given.keys]
            tests = given.values
        else:
            listed = self.routine.value_of(given) if given else ()
            names = list(listed) if isinstance(listed, tuple | list) else [listed]
            tests = [always] * len(names)
        if not all(isinstance(name, str) and has_a_word(name) for name in names):
            raise RefusedError(
                'Write the moves out, as ("hit", "stand") or as {"hit": n < 21, "stand": True}.',
                self.call,
            )
        for test in tests:
            if isinstance(test, ast.Lambda) or callable(self.routine.value_of(test)):
                raise RefusedError(
                    "A move takes a truth value, not a function. Write the test out or call it, "
                    'as in {"pass": s.chips[me] > 0}.',
                    test,
                )
        return dict(zip(map(tidy, names), tests, strict=True))

    @property
    def is_optional(self) -> bool:
        optional = self.given.get("optional")
        is_given = optional is not None and self.routine.value_of(optional) is not False
        return is_given or self.function is asking.choose_whether

    @property
    def may_lack_options(self) -> bool:
        if any(self.routine.value_of(test) is True for test in self.moves.values()):
            return self.function is asking.choose_move and "where" in self.given
        if self.function is asking.choose_card:
            return "where" in self.given or bool(self.moves) or is_marked(self.call, SEALED)
        return self.function is not asking.choose_hero and not self._has_plain_range

    @property
    def _has_plain_range(self) -> bool:
        ends = [self.routine.value_of(self.given[n]) for n in ("low", "high") if n in self.given]
        return bool(ends) and UNKNOWN not in ends and "where" not in self.given

    @property
    def test(self) -> ast.expr | None:
        """Its `where`, as an expression of OPTION."""
        return self._of_option("where")

    @property
    def duty(self) -> ast.expr | None:
        """The same for its `if_able`."""
        return self._of_option("if_able")

    def _of_option(self, argument: str) -> ast.expr | None:
        given = self.given.get(argument)
        if given is None:
            return None
        if isinstance(given, ast.Lambda) and len(given.args.args) == 1:
            return renamed(given.body, **{given.args.args[0].arg: OPTION})
        function = self.routine.value_of(given)
        if not inspect.isfunction(function) or function.__code__.co_argcount != 4:
            raise RefusedError(
                f"`{argument}` should be `lambda option: ...`, or a function (s, r, me, option).",
                given,
            )
        return expression("GIVEN(s, r, s.mover, OPTION)", given, GIVEN=given, OPTION=OPTION)

    @property
    def option_expressions(self) -> list[ast.expr]:
        """All that is worked out whenever the options are listed."""
        named = [
            self.given[name] for name in ("optional", "low", "high", "when") if name in self.given
        ]
        own = [*self.places, *self.moves.values(), *named, *filter(None, [self.test, self.duty])]
        return [*own, *(each for use in self.uses for each in use.option_expressions)]

    def number_range(self, settings: list[str]) -> tuple[Bound, Bound]:
        """The widest that it can be, as far as is known before play."""

        def bound(name: str) -> Bound | None:
            match self.given.get(name):
                case ast.Attribute(ast.Name("r"), setting) if setting in (*settings, "cards"):
                    return setting
                case ast.expr() as node if isinstance(self.routine.value_of(node), int):
                    return int(self.routine.value_of(node))
            return None

        high = bound("most" if "most" in self.given else "high")
        if high is None:
            raise RefusedError(
                "Each number is an option, so the highest must be known before play. "
                "Add most=, with a number or a setting.",
                self.call,
            )
        return bound("low") or 0, high
