"""Pairs of games that differ in what a seat has not seen, for a leak test that trusts no redeal.

A random game is played again with one card, die or choice changed. A seat cannot tell the two
apart for as long as all that it has been shown is the same.
"""

import random
from collections.abc import Callable, Iterator, Mapping
from typing import Any, NamedTuple

import numpy as np

from deckwright.engine.chance import LONGEST_SCRIPT
from deckwright.engine.game import Game
from deckwright.engine.moves import OPENING
from deckwright.engine.table import Table

STEPS_RECORDED, STEPS_FOLLOWED, TWINS = 80, 12, 6
REDEALS = 200
CLEAR_DIFFERENCE = 6.0  # Standard errors. Thousands of bits are compared.

# From the answers so far and the odds of the next: that answer, or None to give up.
Answering = Callable[[list[int], dict[int, float]], int | None]


class _Step(NamedTuple):
    action: int
    answers: list[int]
    after: Table


class Twins(NamedTuple):
    real: Table
    other: Table
    seat: int


def twin_positions(game: Game, seed: int) -> Iterator[Twins]:
    draw = random.Random(seed)
    steps = _random_steps(game, draw)
    for twin in range(TWINS):
        first = (
            0 if twin < 2 else draw.randrange(len(steps))
        )  # Most secrets are dealt at the start.
        seats = [*range(game.seats)]
        for real, other in _diverging(game, steps, first, draw):
            seats = [each for each in seats if _seen(real, each) == _seen(other, each)]
            if not seats or real.over or other.over:
                break
            yield from (Twins(real, other, seat) for seat in seats)


def _seen(table: Table, seat: int) -> tuple[object, ...]:
    latest = table.states.view(np.int64)[table.game.knowledge_start + seat]
    return table.recall(seat), table.rewards[seat], latest


def _take_step(game: Game, before: Table | None, action: int, answering: Answering) -> _Step | None:
    answers: list[int] = []
    while len(answers) < LONGEST_SCRIPT:
        if before is None:
            table = Table(game, script=answers)
        else:
            table = before.copy()
            table.play(action, answers)
        if not table.first_unscripted:
            return _Step(action, answers, table)
        if (answer := answering(answers, table.first_unscripted)) is None:
            break
        answers.append(answer)
    return None


def _random_steps(game: Game, draw: random.Random) -> list[_Step]:
    def at_random(answers: list[int], odds: dict[int, float]) -> int:
        return draw.choices(list(odds), list(odds.values()))[0]

    opening = _take_step(game, None, OPENING, at_random)
    steps = [opening or _Step(OPENING, [], Table(game))]
    while len(steps) < STEPS_RECORDED and not (table := steps[-1].after).over:
        if (step := _take_step(game, table, draw.choice(table.legal()), at_random)) is None:
            break
        steps.append(step)
    return steps


def _diverging(
    game: Game, steps: list[_Step], first: int, draw: random.Random
) -> Iterator[tuple[Table, Table]]:
    """Both games after each step from the one that is changed, while the same moves are legal."""
    table, action = steps[first - 1].after if first else None, steps[first].action
    changed = draw.randrange(len(steps[first].answers)) if steps[first].answers else -1
    if table and (changed < 0 or draw.random() < 0.3):
        action, changed = draw.choice(table.legal()), -1
    exchanged: dict[int, int] = {}
    for number, step in enumerate(steps[first : first + STEPS_FOLLOWED]):

        def as_before(answers: list[int], odds: dict[int, float], step: _Step = step) -> int | None:
            if len(answers) >= len(step.answers):
                return draw.choice(list(odds))
            wanted = step.answers[len(answers)]
            if step is steps[first] and len(answers) == changed:
                other = draw.choice([each for each in odds if each != wanted] or [wanted])
                exchanged[other] = wanted
                return other
            return next((each for each in (wanted, exchanged.get(wanted)) if each in odds), None)

        action = step.action if number else action
        if table and action not in table.legal():
            return
        if (taken := _take_step(game, table, action, as_before)) is None:
            return
        yield step.after, (table := taken.after)


def part_redealt_differently(twins: Twins) -> str | None:
    """The field of the state whose odds in a redeal differ between the two games, if any does."""
    real, other, seat = twins
    if all(np.array_equal(_bits(real, seat, seed), _bits(other, seat, seed)) for seed in range(2)):
        return None
    if not (differing := _differing_bits(twins)):
        return None
    fields: Mapping[str, Any] = real.game.state_type.fields or {}
    return [name for name, field in fields.items() if field[1] <= differing[0] // 8][-1]


def _bits(table: Table, seat: int, seed: int) -> np.ndarray:
    states = table.redealt(seat, seed).states.copy()
    states["recall"] = 0
    return np.unpackbits(states.view(np.uint8))


def _differing_bits(twins: Twins) -> list[int]:
    """The bits of a redealt state whose means clearly differ between the two games."""
    real, other = (
        np.array([_bits(table, twins.seat, first + seed) for seed in range(REDEALS)], np.float32)
        for table, first in ((twins.real, 0), (twins.other, REDEALS))
    )
    error = np.sqrt(2 * np.concatenate([real, other]).var(axis=0) / REDEALS)
    gap = np.abs(real.mean(axis=0) - other.mean(axis=0))
    return np.flatnonzero(gap > CLEAR_DIFFERENCE * error + 1e-6).tolist()
