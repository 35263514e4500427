"""A priority list as a player, and its words."""

import re

from deckwright.agents.priority_list import Line, Lines, Ranking, Test, groups_of, length
from deckwright.agents.rule_bot import RuleBot
from deckwright.agents.strategy import COMPARISONS, Rule
from deckwright.engine.contract import Numbers, flag_for
from deckwright.engine.game import Game
from deckwright.engine.provenance import Result

HOW_TO_FOLLOW = (
    "Take the first line that applies. Break any tie at random, and if no line applies, pick at "
    "random."
)


class WordedGroup(Result):
    heading: str
    lines: list[str]
    otherwise: str  # Empty if it has none.


class ListBot(RuleBot):
    def __init__(self, name: str, description: str, lines: Lines, numbers: Numbers) -> None:
        rules = [line.rule(numbers) for line in lines]
        super().__init__(name, description, rules or [Rule(random_ties=True)])
        self.lines, self.length, self._words = lines, length(lines), _Words(numbers)

    def groups(self) -> list[WordedGroup]:
        words, groups = self._words, groups_of(self.lines)
        return [
            WordedGroup(
                heading=words.heading(group.heading, is_first=group is groups[0]),
                lines=[_sentence(words.line(line)) for line in group.lines],
                otherwise=f"Otherwise: {words.line(group.otherwise)}." if group.otherwise else "",
            )
            for group in groups
        ]

    def english(self, game: Game) -> list[str]:
        if not self.lines:
            return super().english(game)
        words = self._words
        return [
            f"{words.heading(line.heading)}: {words.line(line)}."
            if line.heading
            else _sentence(words.line(line))
            for line in self.lines
        ]

    def glossary(self) -> dict[str, str]:
        """What each named number means, unless the words have said it already."""
        names = [name for line in self.lines for name in line.numbers]
        names += [line.heading.number for line in self.lines if line.heading]
        names += [line.flag for line in self.lines if line.flag]
        meanings = {name: self._words.unsaid_meaning(name) for name in names}
        return {name: meaning for name, meaning in meanings.items() if meaning}


def in_words(groups: list[WordedGroup], glossary: dict[str, str]) -> list[str]:
    """A whole strategy, as rows of plain text."""
    if not groups:
        return ["Pick at random at every choice. No line was found that does better."]
    rows, count = [], 0
    for group in groups:
        rows.append(f"{group.heading}:")
        rows += [f"  {count + n}. {line}" for n, line in enumerate(group.lines, start=1)]
        rows += [f"  {group.otherwise}"] if group.otherwise else []
        count += len(group.lines)
    meanings = [
        f'"{_spoken(name.removeprefix("is_"))}": {meaning}.' for name, meaning in glossary.items()
    ]
    return [*rows, HOW_TO_FOLLOW, *meanings]


class _Words:
    def __init__(self, numbers: Numbers) -> None:
        self._numbers = numbers

    def heading(self, test: Test | None, is_first: bool = True) -> str:
        if test is None:
            return "At every choice" if is_first else "When no line above applies"
        holds = test.comparison == "!="
        if test.number.endswith("ing") and "_" not in test.number:
            return f"When {test.number}" if holds else f"When not {test.number}"
        if clause := self._clause(test.number):
            return f"When {clause}" if holds else f"Except when {clause}"
        return f"When {self._comparison(test)}"

    def line(self, line: Line) -> str:
        filters = [each for each in line.tests if self._numbers.of_option.keys() & each.numbers]
        if line.rankings:
            text = self._ranking(line.rankings[0]) + self._conditions(
                filters, "among those where", "except where"
            )
            text += self._conditions(
                [each for each in line.tests if each not in filters], "if", "unless"
            )
            return text + "".join(
                f"; of those, {self._ranking(each)}" for each in line.rankings[1:]
            )
        return (line.option or self._named(line.flag)) + self._conditions(
            list(line.tests), "if", "unless"
        )

    def unsaid_meaning(self, name: str) -> str:
        meaning = self._numbers.meaning(name)
        if meaning.startswith("1 for "):
            return "" if name == flag_for(meaning.removeprefix("1 for ")) else meaning
        return "" if self._clause(name) and not name.endswith("ing") else meaning

    def _conditions(self, tests: list[Test], opening: str, negative_opening: str) -> str:
        met, unmet = [], []
        for test in tests:
            clause = self._clause(test.number) if test.other == 0 else ""
            if clause and test.comparison == "==":
                unmet.append(clause)
            else:
                met.append(clause if clause and test.comparison == "!=" else self._comparison(test))
        text = f", {opening} {' and '.join(met)}" if met else ""
        return text + (f", {negative_opening} {' or '.join(unmet)}" if unmet else "")

    def _comparison(self, test: Test) -> str:
        return f"{_spoken(test.number)} {COMPARISONS[test.comparison]} {_spoken(test.other)}"

    def _ranking(self, ranking: Ranking) -> str:
        if clause := self._clause(ranking.number):
            return f"{'prefer' if ranking.highest else 'avoid'} an option where {clause}"
        return f"the {'highest' if ranking.highest else 'lowest'} {_spoken(ranking.number)}"

    def _named(self, flag: str) -> str:
        meaning = self._numbers.meaning(flag)
        if meaning.startswith("1 for "):
            said = meaning.removeprefix("1 for ")
            return said if flag == flag_for(said) else _spoken(flag.removeprefix("is_"))
        return f"any option where {self._clause(flag) or f'{_spoken(flag)} is not 0'}"

    def _clause(self, name: str) -> str:
        """What is so when the number is 1, if its meaning is written as "1 if ..." or the like."""
        said = re.fullmatch(r"1 (if|when|while|in|for) ([^;]+)", self._numbers.meaning(name))
        if said is None:
            return ""
        openings = {
            "in": "it is in " if name in self._numbers.of_option else "I am in ",
            "for": "it is ",
        }
        return openings.get(said[1], "") + said[2]


def _spoken(name: int | str) -> str:
    return str(name).replace("_", " ")


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
