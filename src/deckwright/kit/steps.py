"""What the kit does around each step of any game, and the checks on a game of three functions."""

import inspect
from collections.abc import Callable, Mapping
from typing import Any, NamedTuple

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.faults import RulesError
from deckwright.compiler.intrinsics import address_of, array_at, copy_words
from deckwright.engine.chance import game_rolls
from deckwright.engine.records import Record
from deckwright.engine.scoring import rewards_agree
from deckwright.engine.tabletop import cards, knowledge
from deckwright.engine.tabletop.places import EVERYONE, WATCHED
from deckwright.kit.layout import HEADER_WORDS
from deckwright.kit.seating import finish
from deckwright.support.errors import InputError

STEP_FUNCTIONS = {"start": "s, r, chance", "legal": "s, r, options", "play": "s, r, chance, action"}


class Steps(NamedTuple):
    start: Callable[..., None]
    legal: Callable[..., None]
    play: Callable[..., None]
    redeal: Callable[..., None]


@inline
def lay_out(s: Record, r: Record, chance: Record) -> None:
    """Give a zeroed state its empty places."""
    words = array_at(address_of(s) + 8 * HEADER_WORDS, len(r.blank_), np.int64)
    copy_words(r.blank_, words)
    s.tabletop_.untouched_chance = address_of(chance)
    s.tabletop_.rolls_before = game_rolls(chance)


@inline
def begin_step(s: Record, r: Record) -> None:
    tabletop = s.tabletop_
    tabletop.copies, tabletop.tracks = r.copies_.ctypes.data, s.tracks_knowledge_
    tabletop.route = WATCHED if tabletop.tracks else tabletop.usual_route
    for observer in range(tabletop.observers if tabletop.tracks == EVERYONE else 0):
        knowledge.witnessed(tabletop)[observer] = 0


@inline
def note_choice(s: Record, card: int) -> None:
    s.tabletop_.chooser, s.tabletop_.chosen = 1 << s.mover, card


@inline
def end_step(s: Record) -> None:
    """No address is left in the state, so that it means the same wherever it is copied."""
    tabletop = s.tabletop_
    tabletop.copies = tabletop.untouched_chance = 0
    tabletop.rolls_before = tabletop.chosen = tabletop.chooser = 0
    tabletop.tracks, tabletop.route = 0, WATCHED
    for seat in range(1, s.seats_ if s.teams_ == 1 else 0):
        s.reward[seat] = s.reward[0]
    if s.ended_:
        finish(s)
        if s.seats_ > 2 and not rewards_agree(s.reward, s.seats_, s.teams_):
            raise RulesError(
                "The rewards should add up to 0, and be the same for partners. To let points "
                "decide, keep them in a Count and end with higher_wins."
            )
    if not -1 <= s.mover < s.seats_:
        raise RulesError("`s.mover` is not one of the seats.")


@inline
def check_numbered(options: Record, r: Record) -> None:
    """The options must be in rising order."""
    if options.count == 0:
        return
    if options.actions[0] < 0 or options.actions[options.count - 1] >= r.action_count_:
        raise RulesError("An option was offered that is neither a card nor a move of the game.")


def authors_function(functions: Mapping[str, Any], name: str, arguments: str) -> Any:
    function = functions.get(name)
    if (
        not inspect.isfunction(function)
        or function.__code__.co_argcount != arguments.count(",") + 1
    ):
        raise InputError(f"The game needs a function {name}({arguments}).")
    return function


def checked_steps(functions: Mapping[str, Any], redeal: Callable[..., None]) -> Steps:
    start, legal, play = (
        inline(authors_function(functions, name, arguments))
        for name, arguments in STEP_FUNCTIONS.items()
    )

    def checked_start(s: Record, r: Record, chance: Record) -> None:
        lay_out(s, r, chance)
        begin_step(s, r)
        start(s, r, chance)
        end_step(s)

    def checked_legal(s: Record, r: Record, options: Record) -> None:
        legal(s, r, options)
        cards.sort_options(options)
        check_numbered(options, r)

    def counted_play(s: Record, r: Record, chance: Record, action: int) -> None:
        s.turn += 1
        begin_step(s, r)
        note_choice(s, action)
        play(s, r, chance, action)
        end_step(s)

    return Steps(checked_start, checked_legal, counted_play, redeal)
