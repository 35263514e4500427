"""A strategy that a person can follow from its words alone: a few lines, grouped by choice.

The first line that applies decides, and whatever it leaves tied is picked at random.
"""

import itertools
from collections.abc import Iterable
from typing import NamedTuple

from deckwright.agents.strategy import Condition, Preference, Rule, Sum
from deckwright.engine.definition import Numbers

MOST_LINES = 8
MOST_TESTS = 2


class Test(NamedTuple):
    """A condition, which compares a named number with a figure or with another named number."""

    number: str
    comparison: str
    other: int | str

    @property
    def numbers(self) -> tuple[str, ...]:
        return (self.number, self.other) if isinstance(self.other, str) else (self.number,)

    def condition(self) -> Condition:
        right = Sum({self.other: 1}) if isinstance(self.other, str) else Sum({}, self.other)
        return Condition(Sum({self.number: 1}), self.comparison, right)


def is_so(flag: str, holds: bool = True) -> Test:
    """The test of a yes-or-no number."""
    return Test(flag, "!=" if holds else "==", 0)


class Ranking(NamedTuple):
    number: str
    highest: bool


class Line(NamedTuple):
    """It names what to take, by a `flag` or as an `option`, or else it has `rankings`."""

    heading: Test | None = None  # A yes-or-no number of the situation, which says what is chosen.
    flag: str = ""  # A yes-or-no number of an option.
    option: str = ""
    rankings: tuple[Ranking, ...] = ()
    tests: tuple[Test, ...] = ()

    @property
    def numbers(self) -> list[str]:
        """The named numbers that it tests or ranks by."""
        tested = [name for test in self.tests for name in test.numbers]
        return [*(each.number for each in self.rankings), *tested]

    def rule(self, numbers: Numbers) -> Rule:
        tests = [
            *filter(None, [self.heading]),
            *([is_so(self.flag)] if self.flag else []),
            *self.tests,
        ]
        filters = [each for each in tests if numbers.of_option.keys() & each.numbers]
        return Rule(
            situation=tuple(each.condition() for each in tests if each not in filters),
            filters=tuple(each.condition() for each in filters),
            preferences=tuple(
                Preference(Sum({each.number: 1}), each.highest) for each in self.rankings
            ),
            random_ties=True,
            option=self.option,
        )


Lines = tuple[Line, ...]


class Group(NamedTuple):
    heading: Test | None
    lines: Lines
    otherwise: Line | None  # It names an option with no condition, and is not counted.


def grouped(lines: Iterable[Line]) -> Lines:
    """Each heading's lines together, and those with no heading last."""
    groups: dict[Test | None, list[Line]] = {}
    for line in dict.fromkeys(lines):
        groups.setdefault(line.heading, []).append(line)
    unheaded = groups.pop(None, [])
    return (*itertools.chain(*groups.values()), *unheaded)


def groups_of(lines: Lines) -> list[Group]:
    groups: list[Group] = []
    for heading, members in itertools.groupby(lines, lambda line: line.heading):
        *earlier, last = members
        follows_a_line = bool(earlier) or (heading is None and bool(groups))
        if follows_a_line and not last.tests and not last.rankings:
            groups.append(Group(heading, tuple(earlier), last))
        else:
            groups.append(Group(heading, (*earlier, last), None))
    return groups


def length(lines: Lines) -> int:
    return sum(len(group.lines) for group in groups_of(lines))


def numbers_in(lines: Lines) -> set[str]:
    used = {name for line in lines for name in (*line.numbers, line.flag) if name}
    return used | {line.heading.number for line in lines if line.heading}
