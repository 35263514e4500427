"""A translated program as the engine's steps."""

from collections.abc import Callable
from typing import Any

import numpy as np

from deckwright.compiler.intrinsics import keep_alive
from deckwright.engine.chance import roll
from deckwright.engine.contract import OPTIONS
from deckwright.engine.jit import rare_rule
from deckwright.engine.moves import OPENING
from deckwright.engine.places import CARD_STREAM
from deckwright.engine.records import Record
from deckwright.kit import actions
from deckwright.kit.actions import TYPE, option_value
from deckwright.kit.redeal import redeal_cards
from deckwright.kit.seating import survivors_win
from deckwright.kit.sequential.choosing import SEALED_ACTION, seal, take_answer
from deckwright.kit.sequential.keeping import forget
from deckwright.kit.sequential.program import Program
from deckwright.kit.steps import Steps, begin_step, end_step, lay_out
from deckwright.support.errors import InputError, suggest


def sequential_steps(program: Program) -> Steps:
    rules, legal = program.rules, program.offer_options
    turns_for_a_move = 0 if program.counts_turns else 1

    def play(s: Record, r: Record, chance: Record, action: int) -> None:
        if action == OPENING:
            lay_out(s, r, chance)
        begin_step(s, r)
        if action != OPENING:
            s.turn += turns_for_a_move
            take_answer(s, r, action)
        rules(s, r, chance)
        s.answer_ = 0
        if s.site_ == 0 or s.ended_:
            survivors_win(s)
            forget(s, 0, len(s.locals_))
            s.site_ = s.market_ = s.is_private_ = s.is_sealed_ = 0
            s.choice_ = -1
        end_step(s)

    def start(s: Record, r: Record, chance: Record) -> None:
        play(s, r, chance, OPENING)

    shuffle_unseen = rare_rule(redeal_cards)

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
    program: Program, function: Callable[..., Any], choices: list[str]
) -> Callable[..., Any]:
    """The author's function is given the option as the choice would give it, never the action."""
    translated, names = program.functions[function], [each.name for each in program.choices]
    for name in choices:
        if name not in names:
            raise InputError(
                f"{function.__name__} is a number of the choice {name!r}, which is never asked. "
                + suggest(name, names)
            )
    asked = sum(1 << names.index(name) for name in {*choices})

    def number(s: Record, r: Record, action: int) -> Any:
        kind = r.actions_[action, TYPE]
        if asked:
            applies = asked >> s.choice_ & 1 != 0 and kind != actions.NOTHING
        else:
            applies = kind in (actions.CARD, actions.POSITION)
        return translated(s, r, option_value(s, r, action)) if applies else 0

    number.__name__, number.__doc__ = function.__name__, function.__doc__
    return number
