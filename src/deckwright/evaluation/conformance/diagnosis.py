"""From a fault in a game to the line that causes it, by running the rules as plain Python."""

import re
import sys
from collections.abc import Callable, Mapping
from pathlib import Path
from types import FrameType
from typing import Any

import numpy as np

from deckwright import games
from deckwright.compiler.decorators import inline
from deckwright.compiler.faults import RulesError
from deckwright.engine.chance import CHANCE, SEAT_STREAM, begin_deal, roll
from deckwright.engine.definition import NOBODY, OPTIONS, Member
from deckwright.engine.game import Game
from deckwright.engine.records import Record
from deckwright.engine.table import Table
from deckwright.support.errors import InputError
from deckwright.support.user_code import explained, is_users, quote_line

HABITS = ("play at random", "always take the first option", "always take the last option")
LONGEST_CALL = 300_000  # Lines.
LONGEST_REHEARSAL = 2_000  # Decisions.

Line = tuple[str, int]

_GAMES = Path(games.__file__).parent
_ENDING = re.compile(r"\b(win|lose|finish|higher_wins|survivors_win|end_in_stalemate)\(|= NOBODY")


class Trace:
    """Runs a game's function, and notes each of the game's own lines with the values after it."""

    def __init__(self, keeps_values: bool = False) -> None:
        self.steps: list[tuple[Line, object]] = []
        self.seen: set[Line] = set()
        self._keeps_values = keeps_values
        self._last: dict[FrameType, Line] = {}

    def run(self, function: Callable[..., Any], *arguments: Any) -> Any:
        self.steps, before = [], sys.gettrace()
        sys.settrace(self._enter)
        try:
            with explained():
                return function(*arguments)
        finally:
            sys.settrace(before)

    def last_line(self) -> str:
        return quote_line(*self.steps[-1][0]) if self.steps else ""

    def _enter(self, frame: FrameType, event: str, result: Any) -> Any:
        name = frame.f_code.co_filename
        return self._note if is_users(name) or name.startswith(str(_GAMES)) else None

    def _note(self, frame: FrameType, event: str, result: Any) -> Any:
        if finished := self._last.pop(frame, None):
            values = {**frame.f_locals, "": result} if self._keeps_values else {}
            self.steps.append((finished, [_plain(v) for name, v in values.items() if name != "s"]))
            self.seen.add(finished)
        if event == "line":
            self._last[frame] = frame.f_code.co_filename, frame.f_lineno
        if len(self.steps) > LONGEST_CALL:
            self.steps = []
            raise InputError("This loop never ends.")
        return self._note


def _plain(value: Any) -> object:
    if isinstance(value, np.ndarray | np.void):
        return value.tobytes()
    return value if isinstance(value, int | float | str | np.generic) else None


@inline
def by_habit(habit: int, options: Record, chance: Record) -> int:
    places = roll(chance, SEAT_STREAM, options.count), 0, options.count - 1
    return int(options.actions[places[habit]])


def rehearse(game: Game, deal: int, habit: int, endless: bool = False) -> Record:
    """Play a deal uncompiled, and give the last state. A fault is raised with its line."""
    definition, rules, trace = game.definition, game.rules, Trace()
    state, chance, options = (np.zeros(1, kind)[0] for kind in (game.state_type, CHANCE, OPTIONS))
    begin_deal(chance, 0, deal)
    state.tracks_knowledge_ = game.tracked_observers

    def run(function: Callable[..., Any], *more: Any) -> Any:
        try:
            return trace.run(function, state, rules, *more)
        except InputError as error:
            message = str(error).replace(RulesError.ADVICE, "")
            raise InputError(
                message if "\n" in message else f"{message}\n{trace.last_line()}"
            ) from None

    def position() -> str:
        return definition.describe(state, rules, game.settings, int(state.mover))

    run(definition.start, chance)
    for _ in range(LONGEST_REHEARSAL):
        if state.mover == NOBODY:
            return state
        options.count = 0
        run(definition.legal, options)
        if options.count == 0:
            raise InputError(
                "A dead end: the game is not over, yet the mover has no option. Offer a move such "
                f"as a pass, or end the game.\n{trace.last_line()}\n"
                f"The position:\n{position()}"
            )
        for function in _authors(game.numbers.of_situation):
            _check_whole(run(function), trace)
        for action in options.actions[: options.count].tolist():
            for function in _authors(game.numbers.of_option):
                _check_whole(run(function, action), trace)
        run(definition.play, chance, by_habit(habit, options, chance))
    if not endless:
        return state
    raise InputError(
        f"An endless game: it goes on for ever if the players {HABITS[habit]}. Make sure that "
        "every game ends, if need be with `end_in_stalemate(s)` once `s.turn` reaches a limit.\n"
        f"{_unreached_ending(trace) or trace.last_line()}\n"
        f"After {LONGEST_REHEARSAL:,} moves:\n{position()}"
    )


def _authors(numbers: Mapping[str, Callable[..., Any]]) -> list[Callable[..., Any]]:
    return [each for each in numbers.values() if not isinstance(each, Member)]


def _check_whole(value: Any, trace: Trace) -> None:
    if not isinstance(value, int | np.integer | np.bool_):
        raise InputError(
            f"A named number must be whole, and this gave {value}.\n{trace.last_line()}"
        )


def _unreached_ending(trace: Trace) -> str:
    for filename in sorted({name for name, _ in trace.seen}):
        for number, text in enumerate(Path(filename).read_bytes().splitlines(), start=1):
            code = text.partition(b"#")[0].decode(errors="replace")
            if _ENDING.search(code) and (filename, number) not in trace.seen:
                return f"This ending was never reached, in {quote_line(filename, number)}"
    return ""


def leaking_line(real: Table, redealt: Table, function: Callable[..., Any], seat: int) -> str:
    """The first line of the function that gives another value once the hidden cards are redealt."""
    game, definition = real.game, real.game.definition

    def arguments() -> list[tuple[Any, ...]]:
        if function is definition.legal:
            return [(np.zeros(1, OPTIONS)[0],)]
        if function is definition.observe:
            return [(seat, np.zeros(game.observation_size, np.float32), game.slice_starts)]
        if function is definition.describe:
            return [(game.settings, seat)]
        if function in game.numbers.of_option.values():
            return [(action,) for action in real.legal()]
        return [()] if function in game.numbers.of_situation.values() else []

    for mine, theirs in zip(arguments(), arguments(), strict=True):
        first, second = Trace(keeps_values=True), Trace(keeps_values=True)
        first.run(function, real.state, game.rules, *mine)
        second.run(function, redealt.state, game.rules, *theirs)
        previous = None
        for (line, values), (other_line, others) in zip(first.steps, second.steps, strict=False):
            if line != other_line and previous:  # The line before chose another branch.
                return quote_line(*previous)
            if values != others:
                return quote_line(*line)
            previous = line
    code = getattr(function, "family", function).__code__
    return quote_line(code.co_filename, code.co_firstlineno)
