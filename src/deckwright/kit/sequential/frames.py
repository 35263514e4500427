"""Rewriting one function that can ask, so that it pauses at a choice and later plays on from it."""

import ast
from collections.abc import Callable

from deckwright.compiler.liveness import live_after
from deckwright.compiler.resuming import RESUME, pauses_in_order, resumable
from deckwright.compiler.routines import Routine
from deckwright.compiler.syntax import (
    RefusedError,
    expression,
    names_read,
    names_written,
    statements,
)
from deckwright.kit.sequential.asks import OPTION, SEALED, Ask, is_marked
from deckwright.kit.sequential.keeping import CARD_LIST_WORDS, SEAT_LIST_WORDS
from deckwright.kit.sequential.offers import OfferWriter
from deckwright.kit.sequential.program import Kept
from deckwright.kit.sequential.spelling import answer_to
from deckwright.kit.sequential.tracing import Trace
from deckwright.kit.sequential.values import Sort, Value

Block = list[ast.stmt]
_GIVEN = "s", "r"  # A function that lists options has these of its own.


def gives_a_value(routine: Routine) -> bool:
    return any(isinstance(each, ast.Return) and each.value for each in ast.walk(routine.tree))


def leaving(routine: Routine) -> str:
    return "return 0" if gives_a_value(routine) else "return"


class Frame:
    """A function's words in `s.locals_`: the pause that it is at, and then its variables."""

    def __init__(
        self, routine: Routine, trace: Trace, first_slot: int, pauses: Callable[[ast.Call], bool]
    ) -> None:
        self._routine, self._trace, self._first = routine, trace, first_slot
        assigned = [each for each in ast.walk(routine.tree) if isinstance(each, ast.Assign)]
        pausing: set[ast.stmt] = {
            each for each in assigned if isinstance(each.value, ast.Call) and pauses(each.value)
        }
        self._pauses = [
            each
            for each in pauses_in_order(routine.tree.body, pausing)
            if isinstance(each, ast.Assign)
        ]
        self._unchanged = {*routine.parameters} - names_written(routine.tree)
        self._values: dict[str, Value] = {}  # Of every variable that a resumed call needs.
        live = live_after(routine.tree)
        self._kept_at = {each: self._find_kept(each, live[each]) for each in self._pauses}
        self._slots, self.end = dict[str, int](), first_slot + 1
        for name, value in self._values.items():
            self._slots[name] = self.end
            self.end += _words_for(value)
        if not trace.results.get(routine, Value()).sort.is_whole:
            raise RefusedError("A function that asks can return only a whole number.", routine.tree)

    @property
    def kept(self) -> list[Kept]:
        names = {name for each in self._kept_at.values() for name in each}
        return [
            Kept(
                f"{'a count or a loop' if name.endswith('_') else name} in {self._routine.name}",
                slot,
                Sort.NUMBER
                if self._values[name].sort == Sort.CONSTANT
                else self._values[name].sort,
            )
            for name, slot in self._slots.items()
            if name in names
        ]

    def _find_kept(self, pause: ast.Assign, live: frozenset[str]) -> list[str]:
        assert isinstance(pause.value, ast.Call)
        variables, call = self._trace.variables.get(pause, {}), pause.value
        needed, passed = {*live} - names_written(pause.targets[0]), set[str]()
        if ask := Ask.of(self._routine, call):
            for_options = {name for each in ask.option_expressions for name in names_read(each)}
            needed |= for_options
        else:
            for_options = set()
            for argument in (*call.args, *(each.value for each in call.keywords)):
                # The callee keeps what it can for itself. Anything else is passed to it again.
                is_passed_again = self._trace.arguments.get(argument, Value()).sort == Sort.OTHER
                (needed if is_passed_again else passed).update(names_read(argument))
        kept = []
        for name in sorted((needed | passed) & {*variables} - {*_GIVEN}):
            value = variables[name]
            if value.sort == Sort.OTHER and name in self._unchanged and name not in for_options:
                continue
            self._values[name] = self._values.get(name, value).joined(value)
            _check_can_keep(name, self._values[name], name in needed and bool(value.secrets), pause)
            kept += [name] if name in needed else []
        return kept

    def _load(self, name: str, like: ast.AST) -> Block:
        value, slot = self._values[name], self._slots[name]
        if value.sort == Sort.LIST:
            return statements(f"{name} = kept_list_(s, {slot}, {_words_for(value)})", like)
        loader = "kept_place_" if value.sort == Sort.PLACE else "kept_number_"
        return statements(f"{name} = {loader}(s, {slot})", like)

    def _saving(self, pause: ast.Assign) -> Block:
        lines = [f"s.locals_[{self._first}] = {self._pauses.index(pause) + 1}"]
        for name in self._kept_at[pause]:
            value, slot = self._values[name], self._slots[name]
            if value.sort == Sort.LIST:
                lines.append(f"keep_list_(s, {slot}, {name}, {_words_for(value)})")
            else:
                saver = "keep_place_" if value.sort == Sort.PLACE else "keep_number_"
                lines.append(f"{saver}(s, {slot}, {name})")
        return statements("\n".join([*lines, leaving(self._routine)]), pause)

    def rewrite(self, offers: OfferWriter, sites: list[Routine]) -> None:
        """It adds to `sites` a function that lists the options of each of its asks."""
        tree, replacements = self._routine.tree, dict[ast.stmt, Block]()
        for pause in self._pauses:
            ask = Ask.of(self._routine, pause.value)
            if pause not in self._trace.variables:  # No path reaches it, or none asks within it.
                replacements[pause] = (
                    self._calling(pause) if ask is None else statements("pass", pause)
                )
            elif ask is None:
                replacements[pause] = self._calling(pause)
            else:
                number = offers.number_of(ask)
                sites.append(self._options_routine(pause, ask, offers, len(sites) + 1))
                replacements[pause] = self._asking(pause, ask, number, len(sites))
        parameters = self._routine.parameters
        template = f"""
            {RESUME} = int(s.locals_[{self._first}])
            VARIABLES
            if {RESUME} != 0:
                PARAMETERS
                forget_(s, {self._first}, {self.end})
        """
        loads = {name: self._load(name, tree) for name in self._values}
        opening = statements(
            template,
            tree,
            VARIABLES=[
                line for name, load in loads.items() if name not in parameters for line in load
            ],
            PARAMETERS=[
                line for name, load in loads.items() if name in parameters for line in load
            ],
        )
        ending = statements(leaving(self._routine), tree.body[-1])
        tree.body = [*opening, *resumable(tree.body, replacements), *ending]

    def _calling(self, pause: ast.Assign) -> Block:
        template = f"""
            {RESUME} = 0
            CALL
            if s.site_ != 0 or s.ended_ != 0:
                SAVING
        """
        return statements(template, pause, CALL=[pause], SAVING=self._saving(pause))

    def _asking(self, pause: ast.Assign, ask: Ask, choice: int, site: int) -> Block:
        cards = expression("1" if ask.moves or not ask.places else "0", pause)
        for place in ask.places:
            cards = expression("CARDS + look_at_(s, PLACE)", pause, CARDS=cards, PLACE=place)
        for use in ask.uses:
            when = use.given.get("when") or expression("True", pause)
            template = "CARDS + (look_at_(s, PLACE) if WHEN else 0)"
            cards = expression(template, pause, CARDS=cards, PLACE=use.places[0], WHEN=when)
        template = f"""
            if {RESUME} == 0:
                begin_choice_(s, SEAT, {choice})
                if pause_(s, {site}, CARDS, {int(is_marked(ask.call, SEALED))}):
                    SAVING
            {RESUME} = 0
            ANSWER
        """
        answer = answer_to(ask, expression("int(s.answer_)", pause))
        taking = ast.copy_location(ast.Assign(pause.targets, answer), pause)
        pieces = {"SEAT": ask.given["seat"], "CARDS": cards}
        answering = [*_deductions(ask), taking]
        return statements(template, pause, SAVING=self._saving(pause), ANSWER=answering, **pieces)

    def _options_routine(
        self, pause: ast.Assign, ask: Ask, offers: OfferWriter, site: int
    ) -> Routine:
        read = {name for each in ask.option_expressions for name in names_read(each)}
        body = [
            line
            for name in self._kept_at[pause]
            if name in read
            for line in self._load(name, pause)
        ]
        if is_marked(ask.call, SEALED):  # A redeal lists the options of those who chose earlier.
            body += statements(f"{ast.unparse(ask.given['seat'])} = int(s.mover)", pause)
        template = f"def options_{site}_(s, r, options_):\n    BODY"
        [tree] = statements(template, pause, BODY=[*body, *offers.statements(ask)])
        assert isinstance(tree, ast.FunctionDef)
        return self._routine.beside(tree)


def _deductions(ask: Ask) -> Block:
    """To play one card under `if_able` tells everyone that the place has none with more duty."""
    if not ask.duty or ask.test or len(ask.places) != 1 or is_marked(ask.call, SEALED):
        return []
    template = f"""
        if is_telling_(s, PLACE):
            {OPTION} = int(s.answer_)
            done_, lacking_ = int(DUTY), no_kinds_(s)
            for {OPTION} in range(r.cards):
                include_if_(lacking_, {OPTION}, int(DUTY) > done_)
            show_lacking_(PLACE, lacking_)
    """
    return statements(template, ask.call, PLACE=ask.places[0], DUTY=ask.duty)


def _words_for(value: Value) -> int:
    if value.sort != Sort.LIST:
        return 1
    return SEAT_LIST_WORDS if value.item_sort == Sort.SEAT else CARD_LIST_WORDS


def _check_can_keep(name: str, value: Value, is_secret: bool, pause: ast.stmt) -> None:
    named = (
        "A value from an earlier step of this line or loop" if name.endswith("_") else f"`{name}`"
    )
    if value.sort == Sort.OTHER:
        raise RefusedError(
            f"{named} is needed during or after this choice, but only whole numbers, cards, seats, "
            "places and the kit's lists can be kept. Work it out again after the choice.",
            pause,
        )
    if is_secret:
        line = min(getattr(each.origin, "lineno", 1) for each in value.secrets)
        raise RefusedError(
            f"{named} depends on hidden cards (see line {line}), and is kept across this choice, "
            "where a search could read it. Keep a hidden card in a place, such as a Hand(), and "
            "read it again after the choice. If everyone knows it, move it to a face-up place "
            "first, or keep it in a Count.",
            pause,
        )
