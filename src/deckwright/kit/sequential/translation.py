"""From an author's `rules` and its helpers to a `Program`. docs/architecture.md has the stages."""

import ast
import functools
from collections.abc import Callable
from types import FunctionType
from typing import Any

from deckwright.compiler.decorators import inline_checked, noinline_checked
from deckwright.compiler.hoisting import Hoister, is_reference
from deckwright.compiler.routines import UNKNOWN, Routine
from deckwright.compiler.syntax import RefusedError, calls_in, names_read, statements
from deckwright.engine.tabletop import places
from deckwright.engine.tabletop.cards import sort_options
from deckwright.engine.tabletop.places import kind_of
from deckwright.kit import seating
from deckwright.kit.addresses import tally_of
from deckwright.kit.card_game import CardGame
from deckwright.kit.parts import Place
from deckwright.kit.sequential import asking, card_loops, choosing, families, keeping
from deckwright.kit.sequential.asks import OPENED, SEALED, Ask, is_marked
from deckwright.kit.sequential.card_loops import CardLoopWriter
from deckwright.kit.sequential.families import FamilyWriter
from deckwright.kit.sequential.frames import Frame, gives_a_value, leaving
from deckwright.kit.sequential.heroes import seat_heroes
from deckwright.kit.sequential.inlining import worth_inlining
from deckwright.kit.sequential.offers import OfferWriter
from deckwright.kit.sequential.program import MOST_CHOICES, Choice, Kept, Program
from deckwright.kit.sequential.shorthand import LoopWriter, SeveralCardsWriter, effect_routine
from deckwright.kit.sequential.spelling import Speller
from deckwright.kit.sequential.tracing import Trace, Tracer
from deckwright.kit.sequential.values import Sort, Value
from deckwright.kit.steps import check_numbered
from deckwright.kit.tabled_cards import HEROES
from deckwright.kit.verbs import moving, reading
from deckwright.kit.words import Words
from deckwright.support.errors import InputError, check_range

RULES = "rules"

# What the generated code may call, each by its name and an underscore.
_HELPERS: dict[str, Any] = {
    f"{name}_": function
    for module in (card_loops, choosing, families, keeping)
    for name, function in vars(module).items()
    if isinstance(function, FunctionType)
} | {
    f"{each.__name__}_": each
    for each in (
        *(
            seating.begin_turns,
            seating.next_turn,
            seating.seats,
            moving.move,
            reading.holds,
            sort_options,
            check_numbered,
            tally_of,
            places.next_kind,
            kind_of,
        ),
        *(asking.choose_card, seat_heroes),
    )
}


def translate(
    game: CardGame, rules: FunctionType, authors: list[FunctionType], words: Words
) -> Program:
    return _Translator(game, rules, authors, words).program()


class _Translator:
    def __init__(
        self, game: CardGame, rules: FunctionType, authors: list[FunctionType], words: Words
    ) -> None:
        self._game, self._rules, self._words = game, rules, words
        self._routines: dict[Any, Routine] = {each: Routine(each) for each in authors}
        self._routines[asking.resolve] = effect_routine(game.verbs)
        if getattr(game.source, HEROES, None):
            self._routines[seat_heroes] = Routine(seat_heroes)  # type: ignore[arg-type]
            tree = self._routines[rules].tree
            tree.body = [*statements("seat_heroes_(s, r, chance)", tree), *tree.body]
        for routine in self._routines.values():
            routine.scope |= _HELPERS
        self._check_for_recursion()
        self._asking = self._callers_of((*asking.ASKS, asking.choose_cards))
        self._ending = self._callers_of((*seating.ENDINGS, seating.turns))
        self._moving = self._callers_of((*moving.MOVING, asking.choose_cards))
        self._has_turn_limit = False

    def _called_by(self, routine: Routine) -> list[tuple[Any, ast.Call]]:
        calls = [(routine.value_of(call.func), call) for call in calls_in(routine.tree)]
        return [(function, call) for function, call in calls if isinstance(function, FunctionType)]

    def _callers_of(self, functions: tuple[Any, ...]) -> set[Any]:
        """With the functions themselves, and through any number of helpers."""
        found, size = {*functions}, 0
        while len(found) > size:
            size = len(found)
            for function, routine in self._routines.items():
                if any(called in found for called, _ in self._called_by(routine)):
                    found.add(function)
        return found

    def _check_for_recursion(self) -> None:
        cleared: set[Any] = set()

        def visit(function: Any, path: list[tuple[Any, ast.Call]]) -> None:
            callers = [caller for caller, _ in path]
            if function in callers:
                circle = path[callers.index(function) :]
                caller, call = next(
                    each for each in reversed(circle) if each[0] is not asking.resolve
                )
                with self._routines[caller].explained():
                    raise RefusedError(
                        f"{caller.__name__} comes to call itself here, and rules cannot be "
                        "recursive. Use a loop, or let it set a Count that its caller acts on.",
                        call,
                    )
            if function in self._routines and function not in cleared:
                for called, call in self._called_by(self._routines[function]):
                    visit(called, [*path, (function, call)])
                cleared.add(function)

        for function in self._routines:
            visit(function, [])

    def _pauses(self, routine: Routine, call: ast.Call) -> bool:
        called = routine.value_of(call.func)
        return (
            isinstance(called, FunctionType)
            and called in self._asking
            and not is_marked(call, OPENED)
        )

    def _check_uses(self, function: Any, routine: Routine) -> None:
        numbers = [each.function for each in self._game.own_numbers_by_name.values()]
        if function in self._asking and function in numbers:
            raise RefusedError("A named number cannot ask for a choice.", routine.tree)
        if function in self._asking and "s" not in routine.parameters:
            raise RefusedError("A function that asks should take the state as `s`.", routine.tree)
        called = {id(call.func) for call in calls_in(routine.tree)}
        for node in ast.walk(routine.tree):
            value = routine.value_of(node)
            if isinstance(value, FunctionType) and value in self._asking and id(node) not in called:
                message = f"{value.__name__} asks for a choice, so it can only be called by name."
                raise RefusedError(message, node)

    def _simplify(self, function: Any, routine: Routine) -> None:
        """Afterwards every call that can pause stands alone, inside only `if` and `while`."""

        def pauses(call: ast.Call) -> bool:
            return self._pauses(routine, call)

        def can_wait(call: ast.Call, argument: ast.expr) -> bool:
            if routine.value_of(call.func) in self._routines:
                items = argument.elts if isinstance(argument, ast.Tuple) else [argument]
                return routine.value_of(argument) is not UNKNOWN or all(map(is_reference, items))
            return "chance" not in names_read(argument)

        def is_steady(node: ast.expr) -> bool:
            fields = {each.attr for each in ast.walk(node) if isinstance(each, ast.Attribute)}
            return is_reference(node) and fields.isdisjoint(changing)

        parts = self._game.parts
        changing = [
            "turn",
            "reward",
            *(name for name in parts if not isinstance(parts[name], Place)),
        ]
        self._check_uses(function, routine)
        FamilyWriter(self._game.families).visit(routine.tree)
        loops = LoopWriter(routine, pauses)
        loops.visit(routine.tree)
        self._has_turn_limit |= loops.has_turn_limit
        routine.tree.body = Hoister(routine, pauses, can_wait, is_steady).block(routine.tree.body)
        SeveralCardsWriter(routine).visit(routine.tree)

    def _stop_at_endings(self, function: Any, routine: Routine) -> None:
        """No line of the rules runs once the game has ended."""
        if "s" not in routine.parameters or (
            gives_a_value(routine) and function not in self._asking
        ):
            return

        def can_end(statement: ast.stmt) -> bool:
            is_simple = isinstance(statement, ast.Expr | ast.Assign | ast.AugAssign)
            calls = calls_in(statement) if is_simple else ()
            called = [
                routine.value_of(each.func) for each in calls if not self._pauses(routine, each)
            ]
            return any(isinstance(each, FunctionType) and each in self._ending for each in called)

        stop = f"if s.ended_ != 0:\n    {leaving(routine)}"
        for node in list(ast.walk(routine.tree)):
            for field in ("body", "orelse"):
                block = getattr(node, field, None)
                if isinstance(block, list):
                    block[:] = [
                        line
                        for each in block
                        for line in (each, *(statements(stop, each) if can_end(each) else ()))
                    ]

    def _choices(self, trace: Trace) -> list[Choice]:
        found: dict[str, Choice] = {}
        for ask, depth in trace.asks.values():
            with ask.routine.explained():
                choice = found.setdefault(ask.name, Choice(ask.name, ask.question, depth))
                choice.depth = min(choice.depth, depth)
                self._add_to_choice(choice, ask, trace)
                for use in ask.uses:
                    other = found.setdefault(use.name, Choice(use.name, use.question, depth))
                    self._add_use(other, use, trace)
        if not found:
            raise InputError("The rules never ask for a choice, so there is nothing to play.")
        check_range("The number of differently named choices", len(found), 1, MOST_CHOICES)
        return list(found.values())

    def _add_use(self, choice: Choice, use: Ask, trace: Trace) -> None:
        self._add_places(choice, use, trace)
        if len(use.places) != 1 or choice.rows(self._game.parts):
            raise RefusedError("A `use` takes its cards from one place that is no Row.", use.call)
        choice.is_a_use = True
        self._words.add([use.name])

    def _add_places(self, choice: Choice, ask: Ask, trace: Trace) -> None:
        for place in ask.places:
            if trace.arguments[place].sort != Sort.PLACE:
                raise RefusedError(
                    "A card is chosen from a place, such as s.hand[me], or from a tuple of places "
                    "that is written out here. To narrow it down, use `where`.",
                    place,
                )
            choice.places |= trace.arguments[place].places

    def _add_to_choice(self, choice: Choice, ask: Ask, trace: Trace) -> None:
        self._add_places(choice, ask, trace)
        choice.words += [word for word in ask.moves if word not in choice.words]
        self._words.add(ask.moves)
        if ask.function is asking.choose_number:
            choice.ranges.append(ask.number_range(list(self._game.settings.model_fields)))
        choice.has_any_card |= ask.function is asking.choose_card and not ask.places
        choice.has_seats |= ask.function is asking.choose_seat
        choice.has_heroes |= ask.function is asking.choose_hero
        choice.is_yes_or_no |= ask.function is asking.choose_whether
        choice.is_optional |= ask.is_optional
        choice.may_lack_options |= ask.may_lack_options
        choice.reads_cost |= ask.test is not None and self._reads_cost(ask.routine, ask.test)

    def _reads_cost(self, routine: Routine, node: ast.AST) -> bool:
        if any(isinstance(each, ast.Attribute) and each.attr == "cost" for each in ast.walk(node)):
            return True
        called = (routine.value_of(call.func) for call in calls_in(node))
        helpers = [
            self._routines[each]
            for each in called
            if isinstance(each, FunctionType) and each in self._routines
        ]
        return any(self._reads_cost(each, each.tree) for each in helpers)

    def _dispatcher(self, sites: list[Routine]) -> Callable[..., Any]:
        routine = Routine(_offer_options)  # type: ignore[arg-type]
        routine.tree.body = []
        for number, site in enumerate(sites, start=1):
            routine.scope[site.name] = inline_checked(site.build())
            template = f"if s.site_ == {number}:\n    {site.name}(s, r, options)"
            routine.tree.body += statements(template, routine.tree)
        return noinline_checked(routine.build())

    def program(self) -> Program:
        game, routines = self._game, self._routines
        for function, routine in routines.items():
            with routine.explained():
                self._simplify(function, routine)
        arrays = {
            name: Value(Sort.OTHER, may_be_word=name in game.source.word_stats)
            for name in (*game.source.stat_names, "copies", HEROES)
        }
        for name in game.source.hero_word_stats:
            arrays[f"{HEROES}.{name}"] = Value(Sort.OTHER, may_be_word=True)
        is_solitaire = game.seat_counts[-1] == 1
        tracer = Tracer(routines, game.parts, arrays, self._words, is_solitaire, self._pauses)
        trace = tracer.trace(routines[self._rules])
        choices = self._choices(trace)
        begins_turns = self._rules in self._callers_of((seating.next_turn, seating.new_turn))
        ends_turns = self._rules in self._callers_of((seating.end_turn,))
        sites, kept, slots = list[Routine](), list[Kept](), 0
        for function, routine in routines.items():
            with routine.explained():
                self._stop_at_endings(function, routine)
                if function in self._asking:
                    frame = Frame(routine, trace, slots, functools.partial(self._pauses, routine))
                    frame.rewrite(OfferWriter(game, choices), sites)
                    kept, slots = kept + frame.kept, frame.end
        recalls_answers = self._spell([*routines.values(), *sites], choices)
        functions = self._build()
        return Program(
            choices=choices,
            kept=kept,
            slots=slots,
            functions=functions,
            rules=functions[self._rules],
            offer_options=self._dispatcher(sites),
            counts_turns=begins_turns or ends_turns,
            counts_finished_turns=ends_turns,
            has_plain_options=not any(each.has_seats or each.rows(game.parts) for each in choices),
            has_heroes=seat_heroes in routines,
            has_turn_limit=self._has_turn_limit,
            has_sealed_choices=any(is_marked(call, SEALED) for call in trace.asks),
            recalls_answers=recalls_answers,
        )

    @property
    def _names(self) -> dict[Any, str]:
        return {
            each: f"{each.__name__.strip('<>')}_{at}_" for at, each in enumerate(self._routines)
        }

    def _spell(self, routines: list[Routine], choices: list[Choice]) -> bool:
        """It gives whether any of them reads `last_choice`."""
        names, recalls_answers = [each.name for each in choices], False
        for routine in routines:
            speller = Speller(routine, self._game, self._words, names, self._names)
            with routine.explained():
                CardLoopWriter(routine, self._moving).visit(routine.tree)
                speller.visit(routine.tree)
            recalls_answers |= speller.recalls_answers
        return recalls_answers

    def _build(self) -> dict[Callable[..., Any], Callable[..., Any]]:
        inlined = worth_inlining(self._routines)
        built = {
            function: (inline_checked if function in inlined else noinline_checked)(each.build())
            for function, each in self._routines.items()
        }
        for routine in self._routines.values():
            named = routine.scope | {name: function for function, name in self._names.items()}
            for name, value in named.items():
                if isinstance(value, FunctionType) and value in built:
                    routine.scope[name] = built[value]
        return dict(built)


def _offer_options(s: Any, r: Any, options: Any) -> None:
    """Its body is generated: a call for each place in the rules that asks."""
