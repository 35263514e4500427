"""The named numbers that a list may use, sorted by what they are good for, and a list's size."""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from deckwright.agents.bot_file import is_writable
from deckwright.agents.priority_list import Line, Lines, Test
from deckwright.agents.strategy import LARGEST_WEIGHT
from deckwright.engine.definition import Numbers, flag_for
from deckwright.engine.game import Game
from deckwright.training.strategies.trials import Branches

LARGEST_COUNTED = 10  # A person can see that a pile is this small, but would not count a large one.
# The further terms that each of these counts as.
HARD_NUMBER, DERIVED_NUMBER, COMPARING_NUMBERS, RANKING = 2.0, 0.5, 1.0, 0.1
NO_HEADING, NEGATIVE_HEADING = 0.2, 0.3  # A line reads best under the choice that it answers.


@dataclass(frozen=True)
class Vocabulary:
    numbers: Numbers
    headings: list[str]  # The situation's yes-or-no numbers.
    flags: list[str]  # An option's.
    testable: list[str]  # The other numbers that vary.
    flag_of_option: dict[str, str]  # For an option whose flag has its name, as "is_hit" has "hit".

    @classmethod
    def from_samples(
        cls, game: Game, samples: Sequence[Branches], allowed: Collection[str]
    ) -> "Vocabulary":
        numbers = game.numbers
        situations = np.concatenate([each.situations for each in samples])
        options = np.concatenate([each.numbers for each in samples])
        actions = np.concatenate([each.actions for each in samples])
        columns = dict(zip(numbers.names, [*situations.T, *options.T], strict=True))
        ranges = {
            name: (each.min(), each.max())
            for name, each in columns.items()
            if name in allowed and is_writable(name)
        }
        yes_or_no = [name for name in ranges if ranges[name] == (0, 1)]

        def has_own_flag(option: str) -> bool:
            if flag_for(option) not in yes_or_no or flag_for(option) not in numbers.of_option:
                return False
            is_option = np.array([name == option for name in game.option_names])[actions]
            return bool((is_option == columns[flag_for(option)]).all())

        return cls(
            numbers,
            headings=[name for name in yes_or_no if name in numbers.of_situation],
            flags=[name for name in yes_or_no if name in numbers.of_option],
            testable=[
                name for name, (low, high) in ranges.items() if low < high and name not in yes_or_no
            ],
            flag_of_option={
                name: flag_for(name) for name in game.option_names if has_own_flag(name)
            },
        )

    @property
    def names(self) -> set[str]:
        return {*self.headings, *self.flags, *self.testable}

    def is_trackable(self, test: Test) -> bool:
        if isinstance(test.other, int) and abs(test.other) > LARGEST_WEIGHT:
            return False  # A bot file could not hold it.
        if self.numbers.hard_to_track.isdisjoint(test.numbers):
            return True
        return isinstance(test.other, int) and test.other <= LARGEST_COUNTED


def terms_in(lines: Lines, numbers: Numbers) -> float:
    """About how many things a person has to keep in mind."""
    return sum(_terms_in(line, numbers) for line in lines)


def burden(name: str, numbers: Numbers) -> float:
    if name in numbers.hard_to_track:
        return HARD_NUMBER
    return DERIVED_NUMBER if name in numbers.derived else 0.0


def _terms_in(line: Line, numbers: Numbers) -> float:
    terms = sum(1 + burden(name, numbers) for name in line.numbers)
    terms += RANKING if line.rankings else 1  # Other things being equal, a name is plainer.
    terms += COMPARING_NUMBERS * sum(isinstance(test.other, str) for test in line.tests)
    if line.heading is None:
        return terms + NO_HEADING
    return terms + (NEGATIVE_HEADING if line.heading.comparison == "==" else 0)
