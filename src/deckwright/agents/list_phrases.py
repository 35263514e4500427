"""The parts of a priority list in English, drawn from the names and meanings of named numbers."""

import re

from deckwright.agents.priority_list import Line, Ranking, Test
from deckwright.agents.strategy import COMPARISONS, spoken
from deckwright.engine.definition import Numbers, flag_for

# A meaning such as "1 if I am attacking, or else 0".
_YES_OR_NO = re.compile(
    r"1 (if|when|while|in|for) (.+?)"
    r"(?:(?:[,;] (?:and |or )?|,? (?:or )?else |,? otherwise )+0\b.*)?\.?"
)
# Signs that such a number can be something other than 0 and 1.
_OTHER_VALUES = re.compile(r"^(each|every) |\d (if|when|while|in|for) |\b(else|otherwise)\b")


class Phrases:
    def __init__(self, numbers: Numbers) -> None:
        self._numbers = numbers

    def heading(self, test: Test | None, is_first: bool = True) -> str:
        if test is None:
            return "At every choice" if is_first else "When no line above applies"
        holds = test.comparison == "!="
        if _is_activity(test.number):
            return f"When {test.number}" if holds else f"When not {test.number}"
        if clause := self._clause(test.number):
            return f"When {clause}" if holds else f"Except when {clause}"
        return f"When {self._comparison(test)}"

    def line(self, line: Line) -> str:
        if not line.rankings:
            taken = line.option or self._flagged(line.flag)
            return taken + self._conditions(list(line.tests), "if", "unless")
        filters = [each for each in line.tests if self._numbers.of_option.keys() & each.numbers]
        others = [each for each in line.tests if each not in filters]
        first, *tie_breaks = map(self._ranking, line.rankings)
        if not self._clause(line.rankings[0].number):
            first = f"the option with {first}"
        text = first + self._conditions(filters, "among those where", "except where")
        text += self._conditions(others, "if", "unless")
        return "; of those, ".join([text, *tie_breaks])

    def unsaid_meaning(self, name: str) -> str:
        """What the number means, or nothing if the phrases that use it say so themselves."""
        meaning = self._numbers.meaning(name)
        if meaning.startswith("1 for "):
            return "" if self._own_option(name) else meaning
        return "" if self._clause(name) and not _is_activity(name) else meaning

    def _conditions(self, tests: list[Test], opening: str, negative_opening: str) -> str:
        met, unmet = [], []
        for test in tests:
            clause = self._clause(test.number) if test.other == 0 else ""
            if clause and test.comparison == "==":
                unmet.append(clause)
            elif clause and test.comparison == "!=":
                met.append(clause)
            else:
                met.append(self._comparison(test))
        text = f", {opening} {' and '.join(met)}" if met else ""
        return text + (f", {negative_opening} {' or '.join(unmet)}" if unmet else "")

    def _comparison(self, test: Test) -> str:
        return f"{spoken(test.number)} {COMPARISONS[test.comparison]} {spoken(test.other)}"

    def _ranking(self, ranking: Ranking) -> str:
        if clause := self._clause(ranking.number):
            verb = "preferring" if ranking.highest else "avoiding"
            return f"any option, {verb} one where {clause}"
        # Without quotes, a longer name runs into the sentence: "the highest higher in hand".
        name = quoted(ranking.number) if "_" in ranking.number else ranking.number
        return f"the {'highest' if ranking.highest else 'lowest'} {name}"

    def _flagged(self, flag: str) -> str:
        if option := self._own_option(flag):
            return option
        if self._numbers.meaning(flag).startswith("1 for "):
            return f"choose {quoted(flag)}"
        return f"an option where {self._clause(flag) or f'{spoken(flag)} is not 0'}"

    def _own_option(self, flag: str) -> str:
        """The option's name, if the flag means no more than that."""
        option = self._numbers.meaning(flag).removeprefix("1 for ")
        return option if flag == flag_for(option) else ""

    def _clause(self, name: str) -> str:
        """What is so when the number is not 0, if its meaning reads as a yes or no."""
        said = _YES_OR_NO.fullmatch(self._numbers.meaning(name))
        if said is None or _OTHER_VALUES.search(said[2]):
            return ""
        if said[1] == "for":
            option = self._own_option(name)
            return f'it is "{option}"' if option else f"it is {quoted(name)}"
        if said[1] == "in":
            return f"{'it is' if name in self._numbers.of_option else 'I am'} in {said[2]}"
        return said[2]


def quoted(name: str) -> str:
    return f'"{spoken(name.removeprefix("is_"))}"'


def _is_activity(name: str) -> bool:
    """Whether the name reads well after "when", as "buying" does."""
    return name.endswith("ing") and "_" not in name
