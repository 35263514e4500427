"""A translated program as the engine's steps."""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from deckwright.compiler.decorators import inline, noinline
from deckwright.compiler.intrinsics import keep_alive
from deckwright.engine.chance import roll
from deckwright.engine.definition import OPTIONS
from deckwright.engine.moves import OPENING
from deckwright.engine.records import Record
from deckwright.engine.tabletop.places import CARD_STREAM
from deckwright.kit import actions
from deckwright.kit.actions import TYPE, VALUE, option_use, option_value
from deckwright.kit.additions import EVERY_CHOICE
from deckwright.kit.seating import survivors_win
from deckwright.kit.sequential.choosing import SEALED_ACTION, seal, take_answer, take_plain_answer
from deckwright.kit.sequential.keeping import forget
from deckwright.kit.sequential.program import Program
from deckwright.kit.steps import Steps, begin_step, end_step, lay_out


def sequential_steps(program: Program, redeal_cards: Callable[..., None]) -> Steps:
    rules, legal = program.rules, program.offer_options
    keeps_answers = program.has_sealed_choices or program.recalls_answers
    take = take_plain_answer if program.has_plain_options and not keeps_answers else take_answer
    turns_for_a_move = 0 if program.counts_turns else 1

    def play(s: Record, r: Record, chance: Record, action: int) -> None:
        if action == OPENING:
            lay_out(s, r, chance)
        begin_step(s, r)
        if action != OPENING:
            s.turn += turns_for_a_move
            take(s, r, action)
        rules(s, r, chance)
        s.answer_ = s.use_ = 0
        if s.site_ == 0 or s.ended_:
            survivors_win(s)
            forget(s, 0, len(s.locals_))
            s.site_ = s.market_ = s.is_private_ = s.is_sealed_ = 0
            s.choice_ = -1
        end_step(s)

    def start(s: Record, r: Record, chance: Record) -> None:
        play(s, r, chance, OPENING)

    shuffle_unseen = noinline(redeal_cards)

    def redeal_with_sealed_choices(s: Record, r: Record, chance: Record, seat: int) -> None:
        shuffle_unseen(s, r, chance, seat)
        mover, room = s.mover, np.empty(1, OPTIONS)
        for other in range(s.seats_):
            if other != seat and s.sealed_[other, SEALED_ACTION]:
                options = room[0]
                s.mover, options.count = other, 0
                legal(s, r, options)
                seal(s, r, options.actions[roll(chance, CARD_STREAM, options.count)])
        s.mover = mover
        keep_alive((room,))

    redeal = redeal_with_sealed_choices if program.has_sealed_choices else redeal_cards
    return Steps(start, legal, play, redeal)


def option_number(
    program: Program, function: Callable[..., Any], choices: Sequence[str]
) -> Callable[..., Any]:
    """The author's function is given the option as the choice would give it, never the action."""
    is_for_all = EVERY_CHOICE in choices
    asked = 0 if is_for_all else sum({1 << program.number_of(name) for name in choices})
    of_option = given_an_action(program, function)

    def number(s: Record, r: Record, action: int) -> Any:
        kind = r.actions_[np.uint64(action), TYPE]
        if is_for_all:
            applies = True
        elif asked:
            applies = asked >> s.choice_ & 1 != 0 and kind != actions.NOTHING
        else:
            applies = kind in (actions.CARD, actions.POSITION)
        return of_option(s, r, action) if applies else 0

    number.__name__, number.__doc__ = function.__name__, function.__doc__
    return number


def given_an_action(program: Program, function: Callable[..., Any]) -> Callable[..., Any]:
    """The author's function of an option, and perhaps of its use, as one of `(s, r, action)`."""
    translated = program.functions[function]
    is_plain = program.has_plain_options

    @inline
    def option_of(s: Record, r: Record, action: int) -> int:
        return int(r.actions_[np.uint64(action), VALUE]) if is_plain else option_value(s, r, action)

    def of_option(s: Record, r: Record, action: int) -> Any:
        return translated(s, r, option_of(s, r, action))

    def of_option_and_use(s: Record, r: Record, action: int) -> Any:
        return translated(s, r, option_of(s, r, action), option_use(r, action))

    return inline(of_option_and_use if function.__code__.co_argcount == 4 else of_option)


def scoring_bot(
    program: Program, function: Callable[..., Any]
) -> Callable[[Record, Record, Record], int]:
    score_of = given_an_action(program, function)

    def choose(s: Record, r: Record, options: Record) -> int:
        best, highest = options.actions[0], -np.inf
        for at in range(options.count):
            score = float(score_of(s, r, options.actions[at]))
            if score > highest:
                best, highest = options.actions[at], score
        return int(best)

    choose.__doc__ = function.__doc__
    return choose
