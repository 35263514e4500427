"""One action for each option of each choice, such as "buy Province"."""

from collections.abc import Iterator
from typing import Any

import numpy as np

from deckwright.engine.contract import MOST_ACTIONS
from deckwright.engine.scoring import Scoring
from deckwright.kit import actions
from deckwright.kit.actions import Action
from deckwright.kit.layout import Layout
from deckwright.kit.parts import Row
from deckwright.kit.sequential.program import Bound, Choice, Program
from deckwright.kit.tabled_cards import HEROES
from deckwright.kit.text import spoken
from deckwright.support.errors import InputError


def number_actions(program: Program, layout: Layout) -> tuple[list[Action], dict[str, Any]]:
    """The actions, and for the rules the first and the count of each choice's, by their type."""
    numbered: list[Action] = []
    first = np.zeros((len(program.choices), actions.NOTHING + 1), np.int64)
    counts = np.zeros_like(first)
    for number, choice in enumerate(program.choices):
        for action in _options(choice, layout):
            if counts[number, action.type] == 0:
                first[number, action.type] = len(numbered)
            counts[number, action.type] += 1
            numbered.append(action._replace(choice=number))
    return numbered, {"first_action_": first, "action_counts_": counts}


def _options(choice: Choice, layout: Layout) -> Iterator[Action]:
    blueprint, verb = layout.blueprint, choice.name
    for card in layout.kinds.order if choice.has_kinds(blueprint.parts) else ():
        name = layout.kinds.names[card]
        yield Action(f"{verb} {name}", actions.CARD, value=card, card=layout.names[card])
    for name in choice.rows(blueprint.parts):
        yield from _positions(verb, name, layout)
    for side in range(layout.seats if choice.has_seats else 0):
        yield Action(f"{verb} {_player(side, layout.scoring)}", actions.SEAT, value=side)
    for number in _numbers(choice, layout):
        yield Action(f"{verb} {number}", actions.NUMBER, value=number)
    for word in choice.words:
        yield Action(word, actions.WORD, value=blueprint.words[word])
    for row, hero in enumerate(getattr(layout.settings, HEROES) if choice.has_heroes else ()):
        yield Action(f"{verb} {hero.name}", actions.HERO, value=row)
    if choice.is_yes_or_no:
        yield Action(verb, actions.YES, value=1)
        yield Action(f"do not {verb}", actions.NOTHING)
    elif choice.is_optional or choice.may_lack_options:
        yield Action(f"{verb} {'nobody' if choice.has_seats else 'nothing'}", actions.NOTHING)


def _player(side: int, scoring: Scoring) -> str:
    if side == 0:
        return "myself"
    if scoring.seats == 2 * scoring.teams and side == scoring.teams:
        return "my partner"
    return "the opponent" if scoring.is_duel else f"the player {side} after me"


def _positions(verb: str, name: str, layout: Layout) -> Iterator[Action]:
    blueprint = layout.blueprint
    row, owners = blueprint.parts[name], blueprint.owner_count(name, layout.seats)
    assert isinstance(row, Row)
    for side in range(owners):
        if not row.each:
            whose = "the"
        elif side == 0:
            whose = "my"
        else:
            whose = "their" if owners == 2 else f"{_player(side, layout.scoring)}'s"
        for position in range(row.size):
            words = f"{verb} card {position + 1} of {whose} {spoken(name)}"
            yield Action(
                words, actions.POSITION, value=position, row=blueprint.reference(name, side)
            )


def _numbers(choice: Choice, layout: Layout) -> range:
    def value(bound: Bound) -> int:
        if isinstance(bound, int):
            return bound
        return layout.size if bound == "cards" else int(getattr(layout.settings, bound))

    low = min((value(low) for low, _ in choice.ranges), default=0)
    high = max((value(high) for _, high in choice.ranges), default=-1)
    if high - low >= MOST_ACTIONS:
        raise InputError(
            f"The choice {choice.name!r} has over {MOST_ACTIONS:,} numbers. Use fewer."
        )
    return range(low, high + 1)
