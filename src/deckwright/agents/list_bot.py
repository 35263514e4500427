"""A priority list as a player, and its words."""

from deckwright.agents.list_phrases import Phrases, quoted
from deckwright.agents.priority_list import Lines, groups_of, length
from deckwright.agents.rule_bot import RuleBot
from deckwright.agents.strategy import Rule
from deckwright.engine.definition import Numbers
from deckwright.engine.game import Game
from deckwright.engine.provenance import Result

HOW_TO_FOLLOW = (
    "Take the first line that applies. Break any tie at random, and if no line applies, pick at "
    "random."
)
NO_LINES = "Pick at random at every choice. No line was found that does better."


class WordedGroup(Result):
    heading: str
    lines: list[str]
    otherwise: str  # Empty if it has none.


class ListBot(RuleBot):
    def __init__(self, name: str, description: str, lines: Lines, numbers: Numbers) -> None:
        rules = [line.rule(numbers) for line in lines]
        super().__init__(name, description, rules or [Rule(random_ties=True)])
        self.lines, self.length, self._phrases = lines, length(lines), Phrases(numbers)

    def groups(self) -> list[WordedGroup]:
        words, groups = self._phrases, groups_of(self.lines)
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
        words = self._phrases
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
        meanings = {name: self._phrases.unsaid_meaning(name) for name in names}
        return {name: meaning for name, meaning in meanings.items() if meaning}


def in_words(groups: list[WordedGroup], glossary: dict[str, str]) -> list[str]:
    """A whole strategy, as rows of plain text."""
    if not groups:
        return [NO_LINES]
    rows, count = [], 0
    for group in groups:
        rows.append(f"{group.heading}:")
        rows += [f"  {count + n}. {line}" for n, line in enumerate(group.lines, start=1)]
        rows += [f"  {group.otherwise}"] if group.otherwise else []
        count += len(group.lines)
    meanings = [f"{quoted(name)}: {meaning.rstrip('.')}." for name, meaning in glossary.items()]
    return [*rows, HOW_TO_FOLLOW, *meanings]


def _sentence(text: str) -> str:
    return f"{text[0].upper()}{text[1:]}."
