"""Small random changes to a priority list. Each new part is drawn to fit a sampled choice."""

import random
from collections.abc import Sequence

from deckwright.agents.priority_list import (
    MOST_TESTS,
    Line,
    Lines,
    Ranking,
    Test,
    grouped,
    is_so,
    length,
)
from deckwright.training.strategies.advantages import Example
from deckwright.training.strategies.vocabulary import Vocabulary, burden


class Editor:
    def __init__(
        self, words: Vocabulary, examples: Sequence[Example], most_lines: int, seed: int
    ) -> None:
        self._words, self._examples, self._most_lines = words, examples, most_lines
        self._random = random.Random(seed)
        self._rankable = [name for name in words.testable if name in words.numbers.of_option]
        easy = [name for name in words.testable if not burden(name, words.numbers)]
        self._testable = words.testable + 2 * easy
        edits = {
            self._insert: 30,
            self._append_otherwise: 3,
            self._delete: 3,
            self._move: 6,
            self._specialise: 8,
        }
        line_edits = {
            self._new_test: 20,
            self._drop_test: 3,
            self._shift_figure: 10,
            self._new_tie_break: 6,
            self._new_target: 6,
            self._new_heading: 4,
        }
        self._edits = [each for each, odds in edits.items() for _ in range(odds)]
        self._line_edits = [each for each, odds in line_edits.items() for _ in range(odds)]

    def edited(self, lines: Lines) -> Lines:
        changed, draw = list(lines), self._random
        if not changed:
            self._insert(changed)
        elif draw.randrange(len(self._edits) + len(self._line_edits)) < len(self._edits):
            draw.choice(self._edits)(changed)
        else:
            at = draw.randrange(len(changed))
            changed[at] = draw.choice(self._line_edits)(changed[at])
        return self.shortened(grouped(changed))

    def shortened(self, lines: Lines) -> Lines:
        while len(lines) > self._most_lines and length(lines) > self._most_lines:
            at = self._random.randrange(len(lines))
            lines = lines[:at] + lines[at + 1 :]
        return lines

    def _insert(self, lines: list[Line]) -> None:
        example = self._random.choice(self._examples)
        line = self._target(Line(self._heading(example)), example)
        for _ in range(self._random.choice((0, 0, 1, 1, 1, 2))):
            line = self._with_test(line, example, example.best)
        lines.insert(self._random.randint(0, len(lines)), line)

    def _append_otherwise(self, lines: list[Line]) -> None:
        line = Line(self._random.choice(lines).heading)
        example = self._example_for(line)[0]
        lines.append(self._naming(line, self._random.choice(example.names)))

    def _delete(self, lines: list[Line]) -> None:
        del lines[self._random.randrange(len(lines))]

    def _move(self, lines: list[Line]) -> None:
        line = lines.pop(self._random.randrange(len(lines)))
        lines.insert(self._random.randint(0, len(lines)), line)

    def _specialise(self, lines: list[Line]) -> None:
        """Put a copy of a line, with another condition, somewhere above it."""
        at = self._random.randrange(len(lines))
        line = self._new_test(lines[at])
        if line.rankings and self._random.random() < 0.7:
            line = self._random.choice((self._new_target, self._new_tie_break))(line)
        lines.insert(self._random.randint(0, at), line)

    def _new_test(self, line: Line) -> Line:
        if line.tests and (len(line.tests) == MOST_TESTS or self._random.random() < 0.5):
            line = self._drop_test(line)
        return self._with_test(line, *self._example_for(line))

    def _drop_test(self, line: Line) -> Line:
        kept = self._random.sample(line.tests, max(len(line.tests) - 1, 0))
        return line._replace(tests=tuple(kept))

    def _shift_figure(self, line: Line) -> Line:
        words = self._words
        figures = [t for t in line.tests if t.number in words.testable and isinstance(t.other, int)]
        if not figures:
            return self._new_test(line)
        old = self._random.choice(figures)
        new = old._replace(other=int(old.other) + self._random.choice((-2, -1, -1, 1, 1, 2)))
        if not words.is_trackable(new):
            return line
        return line._replace(tests=tuple(new if each == old else each for each in line.tests))

    def _new_tie_break(self, line: Line) -> Line:
        if not line.rankings:
            return self._new_test(line)
        first, second = line.rankings[0], self._ranking(self._example_for(line)[0])
        if second is None:
            return line
        if second.number == first.number:
            return line._replace(rankings=(second,))
        choices = (first, second), (first, second), (second, first), (second, *line.rankings[1:])
        rankings = self._random.choice(choices)
        return line._replace(rankings=rankings[: len({each.number for each in rankings})])

    def _new_target(self, line: Line) -> Line:
        blank = Line(line.heading, tests=line.tests)
        return self._target(blank, self._example_for(blank)[0])

    def _new_heading(self, line: Line) -> Line:
        example = self._example_for(line._replace(heading=None))[0]
        return line._replace(heading=self._heading(example))

    def _heading(self, example: Example) -> Test | None:
        flags, draw = self._words.headings, self._random
        holding = [name for name in flags if example.values[name][0]]
        if holding and draw.random() < 0.8:
            return is_so(draw.choice(holding))
        if flags and draw.random() < 0.5:
            name = draw.choice(flags)
            return is_so(name, name in holding)
        return None

    def _target(self, line: Line, example: Example) -> Line:
        """The line with something to take, which is likely to be the example's best option."""
        words, draw, best = self._words, self._random, example.best
        flags = [name for name in words.flags if example.values[name][best]]
        if draw.random() < 0.5 and (first := self._ranking(example)):
            second = self._ranking(example) if draw.random() < 0.3 else None
            if second and second.number != first.number:
                return line._replace(rankings=(first, second))
            return line._replace(rankings=(first,))
        if flags and draw.random() < 0.6:
            return line._replace(flag=draw.choice(flags))
        return self._naming(line, example.names[best])

    def _naming(self, line: Line, option: str) -> Line:
        if flag := self._words.flag_of_option.get(option):
            return line._replace(flag=flag)
        return line._replace(option=option)

    def _ranking(self, example: Example) -> Ranking | None:
        """By a number that tells the example's options apart."""
        words, draw = self._words, self._random
        names = words.flags if draw.random() < 0.15 else self._rankable
        names = [name for name in names if len({*example.values[name]}) > 1]
        return Ranking(draw.choice(names), draw.random() < 0.5) if names else None

    def _with_test(self, line: Line, example: Example, option: int) -> Line:
        """The line with one more condition, which this option of the example meets."""
        test = self._test(line, example, option)
        if test is None or test in line.tests:
            return line
        return line._replace(tests=tuple(sorted((*line.tests, test), key=repr)))

    def _test(self, line: Line, example: Example, option: int) -> Test | None:
        words, draw = self._words, self._random
        flags = words.headings + (words.flags if line.rankings or line.flag else [])
        if flags and (not words.testable or draw.random() < 0.15):
            name = draw.choice(flags)
            test = is_so(name, bool(example.values[name][option]))
            names_an_option = test.comparison == "!=" and name in words.flag_of_option.values()
            return None if names_an_option else test
        for _ in range(4 if words.testable else 0):
            name, other = draw.choice(self._testable), draw.choice(self._testable)
            value, other_value = example.values[name][option], example.values[other][option]
            # A number that is 0 here often just stands for 0, which a figure says more plainly.
            if other != name and value and other_value and draw.random() < 0.2:
                holding = ("<", "<=") if value < other_value else (">", ">=")
                if value == other_value:
                    holding = "<=", ">="
                test = Test(name, draw.choice(holding), other)
            else:
                test = Test(name, draw.choice(("<=", ">=") * 5 + ("==",)), value)
            if words.is_trackable(test):
                return test
        return None

    def _example_for(self, line: Line) -> tuple[Example, int]:
        """A choice and an option that fit the line's heading and what it names, if one turns up."""
        for _ in range(12):
            example = self._random.choice(self._examples)
            heading, option = line.heading, example.best
            if heading and heading != is_so(
                heading.number, bool(example.values[heading.number][0])
            ):
                continue
            if line.option in example.names:
                return example, example.names.index(line.option)
            if line.flag and 1 in example.values[line.flag]:
                return example, example.values[line.flag].index(1)
            if not line.option and not line.flag:
                break
        return example, option


def simplifications(lines: Lines) -> list[Lines]:
    """Each way to leave out one line, and then each way to leave out a condition or a ranking."""
    found = [lines[:at] + lines[at + 1 :] for at in range(len(lines))]
    for at, line in enumerate(lines):
        plainer = [
            line._replace(tests=tuple(test for test in line.tests if test != dropped))
            for dropped in line.tests
        ]
        if len(line.rankings) > 1:
            plainer += [line._replace(rankings=(each,)) for each in line.rankings]
        found += [grouped((*lines[:at], each, *lines[at + 1 :])) for each in plainer]
    return found
