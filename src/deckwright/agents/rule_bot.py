"""The one compiled interpreter that plays every readable strategy."""

import dataclasses
from collections.abc import Sequence

import numpy as np

from deckwright.agents import strategy
from deckwright.agents.strategy import Rule, Sum
from deckwright.compiler.decorators import inline
from deckwright.compiler.intrinsics import array_at
from deckwright.engine.definition import MOST_ACTIONS
from deckwright.engine.game import Game
from deckwright.engine.moves import named_number
from deckwright.engine.players.player import Player, Policy, at_random
from deckwright.engine.records import Record, record
from deckwright.engine.table import Table
from deckwright.support.errors import InputError, suggest
from deckwright.support.names import Names

# A strategy is a list of steps, each of which narrows the options or jumps to the next rule.
REQUIRE, FILTER, PREFER, TAKE_FIRST, TAKE_ANY = range(5)

STEP = record(
    kind=int,
    next_rule=int,
    allowed_signs=int,  # A bit each for negative, zero and positive.
    constant=int,
    terms=int,
    has_name=bool,  # If so it is a filter, which only the actions with a bit in `named` pass.
    named=(np.uint8, MOST_ACTIONS // 8),
    number=(int, strategy.MOST_TERMS),
    weight=(int, strategy.MOST_TERMS),
)
_SIGNS = {"<": 0b001, "<=": 0b011, "==": 0b010, "!=": 0b101, ">=": 0b110, ">": 0b100}
_MOST_STEPS = (strategy.MOST_RULES + 1) * (strategy.MOST_CONDITIONS + strategy.MOST_PREFERENCES + 2)


class RuleBot(Player):
    """The first rule that applies decides. If none does, it plays at random."""

    readable = True

    def __init__(self, name: str, description: str, rules: Sequence[Rule]) -> None:
        super().__init__(name, description)
        self.rules = tuple(rules)

    def rules_in(self, game: Game) -> list[Rule]:
        """Its rules without what the game's settings leave out, and with the game's spellings."""
        rules = [live for each in self.rules if (live := each.without(game.numbers.dormant))]
        if all(each.option in game.option_names for each in rules if each.option):
            return rules
        options = Names(game.option_names)
        return [
            dataclasses.replace(each, option=options.find(each.option) or each.option)
            for each in rules
        ]

    def numbers_used(self, game: Game) -> list[str]:
        sums = [each for live in self.rules_in(game) for _, each, _ in _plan(live)]
        return list(dict.fromkeys(name for each in sums for name in each.weights))

    def reads_knowledge(self, game: Game) -> bool:
        return not game.numbers.from_knowledge.isdisjoint(self.numbers_used(game))

    def deciding_rule(self, table: Table) -> int | None:
        """Its place among `rules_in`, if any applies."""
        names = table.game.option_names
        options = [(names[action], table.numbers(action)) for action in table.legal()]
        applying = (
            place
            for place, each in enumerate(self.rules_in(table.game))
            if any(each.applies(*option) for option in options)
        )
        return next(applying, None)

    def english(self, game: Game) -> list[str]:
        return [each.english() for each in self.rules_in(game)]

    def prepare(self, game: Game) -> tuple[Policy, np.ndarray]:
        rules = *self.rules_in(game), Rule(random_ties=True)
        plans = [_plan(each) for each in rules]
        steps, used = np.zeros(sum(map(len, plans)), STEP), 0
        for each, plan in zip(rules, plans, strict=True):
            if each.option:
                step = steps[used + len(each.situation)]
                step.has_name, step.named = True, self._actions_named(game, each.option)
            named = {name for _, measure, _ in plan for name in measure.weights}
            if unknown := named.difference(game.numbers.names):
                raise InputError(
                    f"{self.name} uses {min(unknown)!r}, which {game.id} does not have."
                )
            for step, (kind, measure, signs) in zip(steps[used:], plan, strict=False):
                step.kind, step.next_rule, step.allowed_signs = kind, used + len(plan), signs
                step.constant, step.terms = measure.constant, len(measure.weights)
                step.number[: step.terms] = [game.numbers.names.index(n) for n in measure.weights]
                step.weight[: step.terms] = list(measure.weights.values())
            used += len(plan)
        return at_random if steps[0].kind == TAKE_ANY else _follow_rules, steps

    def _actions_named(self, game: Game, option: str) -> np.ndarray:
        if option not in game.option_names:
            raise InputError(
                f"{self.name} names the option {option!r}, which {game.id} does not have. "
                + suggest(option, dict.fromkeys(game.option_names))
            )
        named = np.zeros(MOST_ACTIONS, np.bool_)
        named[: len(game.option_names)] = [name == option for name in game.option_names]
        return np.packbits(named, bitorder="little")


def _plan(each: Rule) -> list[tuple[int, Sum, int]]:
    return [
        *((REQUIRE, test.difference, _SIGNS[test.comparison]) for test in each.situation),
        *([(FILTER, Sum({}), 0)] if each.option else []),
        *((FILTER, test.difference, _SIGNS[test.comparison]) for test in each.filters),
        *((PREFER, key.measure * (1 if key.highest else -1), 0) for key in each.preferences),
        (TAKE_ANY if each.random_ties else TAKE_FIRST, Sum({}), 0),
    ]


@inline
def _measure(step: Record, game: Record, state: Record, action: int) -> int:
    result = int(step.constant)
    for term in range(step.terms):
        result += step.weight[term] * named_number(game, state, step.number[term], action)
    return result


@inline
def _holds(step: Record, game: Record, state: Record, action: int) -> bool:
    if step.has_name:
        return bool(step.named[action >> 3] >> (action & 7) & 1)
    sign = min(max(_measure(step, game, state, action), -1), 1)
    return bool(step.allowed_signs >> (sign + 1) & 1)


@inline
def _filter(steps: np.ndarray, first: int, game: Record, state: Record, options: Record) -> int:
    """Apply a run of filters, and give the step to go to. If no option passes, none is lost."""
    after = first
    while steps[after].kind == FILTER:
        after += 1
    kept = 0
    for index in range(options.count):
        action, at = options.actions[index], first
        while at < after and _holds(steps[at], game, state, action):
            at += 1
        if at == after:
            options.actions[kept] = action
            kept += 1
    if kept == 0:
        return int(steps[first].next_rule)
    options.count = kept
    return after


@inline
def _prefer(step: Record, game: Record, state: Record, options: Record) -> None:
    best, kept = _measure(step, game, state, options.actions[0]), 1
    for index in range(1, options.count):
        action = options.actions[index]
        measure = _measure(step, game, state, action)
        kept = 0 if measure > best else kept
        best = max(best, measure)
        options.actions[kept] = action
        kept += 1 if measure == best else 0
    options.count = kept


def _follow_rules(
    memory: int, game: Record, state: Record, chance: Record, options: Record
) -> None:
    steps, at = array_at(memory, _MOST_STEPS, STEP), 0
    while options.count > 1 and steps[at].kind != TAKE_ANY:
        step = steps[at]
        if step.kind == TAKE_FIRST:
            options.count = 1
        elif step.kind == REQUIRE:
            at = at + 1 if _holds(step, game, state, 0) else step.next_rule
        elif step.kind == FILTER:
            at = _filter(steps, at, game, state, options)
        else:
            _prefer(step, game, state, options)
            at += 1
