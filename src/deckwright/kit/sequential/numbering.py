"""One action for each option of each choice, such as "buy Province"."""

from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from deckwright.engine.definition import MOST_ACTIONS
from deckwright.engine.scoring import Scoring
from deckwright.kit import actions
from deckwright.kit.actions import Action
from deckwright.kit.additions import Options
from deckwright.kit.layout import Layout
from deckwright.kit.parts import Row
from deckwright.kit.sequential.program import Bound, Choice, Program
from deckwright.kit.text import spoken
from deckwright.support.errors import InputError, suggest
from deckwright.support.files import one_or_more

UNNUMBERED = -10 * MOST_ACTIONS  # For an option that the author's own actions leave out.

Numbered = tuple[Action, list[int]]  # An action, and the choices in which it is an option.


def number_actions(
    program: Program, layout: Layout, own: Sequence[str | Options] | None
) -> tuple[list[Action], dict[str, Any]]:
    """The actions, and the tables by which the rules find an option's action."""
    options = [
        action._replace(choice=number)
        for number, choice in enumerate(program.choices)
        for action in _options(choice, layout)
    ]
    if own is None:
        numbered = [(action, [action.choice]) for action in options]
    else:
        numbered = [each for entry in own for each in _own_actions(entry, options, program)]
    return [action for action, _ in numbered], _tables(numbered, program, layout)


def _own_actions(entry: str | Options, options: list[Action], program: Program) -> list[Numbered]:
    if isinstance(entry, str):
        alike = [each for each in options if each.name == entry]
        if not alike:
            hint = suggest(entry, [each.name for each in options])
            raise InputError(f"The actions list {entry!r}, which is no option. {hint}")
        return [(alike[0], [each.choice for each in alike])]
    choices = [program.number_of(name) for name in one_or_more(entry.choices)]
    types = actions.CARD, actions.NUMBER, actions.HERO
    run = [each for each in options if each.choice == choices[0] and each.type in types]
    start = entry.first - (run[0].value if run and run[0].type == actions.NUMBER else 0)
    if start < 0 or start + len(entry.names) > len(run):
        raise InputError(f"The actions list more options than {entry.choices!r} has.")
    named = zip(run[start:], entry.names, strict=False)
    return [(action._replace(name=name), choices) for action, name in named]


def _tables(numbered: list[Numbered], program: Program, layout: Layout) -> dict[str, Any]:
    shape = len(program.choices), actions.NOTHING + 1
    first, counts = np.full(shape, UNNUMBERED), np.zeros(shape, np.int64)
    first_card = np.full(len(program.choices), UNNUMBERED)  # Where card 0 is, or would be.
    words = layout.blueprint.words
    moves = np.full((shape[0], 1 + max(len(each.words) for each in program.choices)), UNNUMBERED)
    for number, (action, choices) in enumerate(numbered):
        for choice in choices:
            if counts[choice, action.type] == 0:
                first[choice, action.type] = number
            is_next = number == first[choice, action.type] + counts[choice, action.type]
            counts[choice, action.type] += 1
            if action.type == actions.WORD:
                own = [words[each] for each in program.choices[choice].words]
                moves[choice, own.index(action.value)] = number
            elif not is_next:
                raise InputError(f"The actions should list {action.name!r} beside its like.")
            elif action.type == actions.CARD:
                first_card[choice] = number - layout.listed_at[action.value]
    return {
        "first_action_": first,
        "action_counts_": counts,
        "first_card_": first_card,
        "move_actions_": moves,
    }


def _options(choice: Choice, layout: Layout) -> Iterator[Action]:
    blueprint, verb = layout.blueprint, choice.name
    use = blueprint.words[verb] if choice.is_a_use else 0
    for card in layout.kinds.order if choice.has_kinds(blueprint.parts) else ():
        name = layout.kinds.names[card]
        yield Action(f"{verb} {name}", actions.CARD, value=card, row=use, card=layout.names[card])
    for name in choice.rows(blueprint.parts):
        yield from _positions(verb, name, layout)
    for side in range(layout.seats if choice.has_seats else 0):
        yield Action(f"{verb} {_player(side, layout.scoring)}", actions.SEAT, value=side)
    for number in _numbers(choice, layout):
        yield Action(f"{verb} {number}", actions.NUMBER, value=number)
    for word in choice.words:
        yield Action(word, actions.WORD, value=blueprint.words[word])
    for row, hero in enumerate(
        blueprint.cards.hero_rows(layout.settings) if choice.has_heroes else ()
    ):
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
    row, owners = blueprint.parts[name], layout.owner_count(name)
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
