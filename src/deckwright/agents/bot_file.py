"""Bot files, whose format is in docs/bots.md. Their formulas are parsed, never run."""

import ast
import keyword
import re
import unicodedata
import warnings
from collections.abc import Mapping, Sequence
from pathlib import Path
from typing import Annotated, Any, Literal

from pydantic import BeforeValidator, Field, ValidationError

from deckwright.agents import strategy
from deckwright.agents.rule_bot import RuleBot
from deckwright.agents.strategy import Condition, Preference, Rule, Sum
from deckwright.engine.definition import Numbers
from deckwright.support.errors import InputError, explain, suggest
from deckwright.support.files import one_or_more, read_toml
from deckwright.support.names import folded
from deckwright.support.toml_files import TomlTable, one_or_more_tables

LONGEST_FORMULA = 500
LONGEST_FORMULAS = 50_000  # Of a whole file.

_COMPARISONS = {
    ast.Lt: "<",
    ast.LtE: "<=",
    ast.Eq: "==",
    ast.NotEq: "!=",
    ast.GtE: ">=",
    ast.Gt: ">",
}
_OPPOSITES = {"<": ">=", "<=": ">", "==": "!=", "!=": "==", ">=": "<", ">": "<="}
_SYMBOLS = str.maketrans(
    {
        "\N{LESS-THAN OR EQUAL TO}": "<=",
        "\N{GREATER-THAN OR EQUAL TO}": ">=",
        "\N{NOT EQUAL TO}": "!=",
        "\N{MULTIPLICATION SIGN}": "*",
        "\N{MINUS SIGN}": "-",
        "\N{EN DASH}": "-",
    }
)
_BETWEEN_PREFERENCES = re.compile(r"(?:, ?then |, ?| then )(?=highest |lowest )")
_HOW_TO_SUM = "Add and subtract named numbers, each times a whole number, as in 2 * a - b + 3."


def _in_lower_case(word: Any) -> Any:
    return folded(word) if isinstance(word, str) else word


_Phrases = Annotated[
    list[Annotated[str, Field(max_length=LONGEST_FORMULA)]], BeforeValidator(one_or_more)
]


class _RuleTable(TomlTable):
    option: str = Field("", max_length=500)
    when: _Phrases = Field([], max_length=strategy.MOST_CONDITIONS)
    prefer: _Phrases = Field([], max_length=strategy.MOST_PREFERENCES)
    ties: Annotated[Literal["first", "random"], BeforeValidator(_in_lower_case)] = "first"
    description: str = ""  # For the reader of the file.


class _BotFile(TomlTable):
    format: Literal[1] = 1
    description: str = ""
    rule: Annotated[list[_RuleTable], BeforeValidator(one_or_more_tables)] = Field(
        min_length=1, max_length=strategy.MOST_RULES
    )


def is_writable(name: str) -> bool:
    """Whether a formula can hold this named number. One that is made from a move's name may not."""
    lower = name.casefold()
    is_word = keyword.iskeyword(lower) or lower in ("true", "false")
    return lower.isidentifier() and unicodedata.is_normalized("NFKC", lower) and not is_word


def read_bot(path: Path, numbers: Numbers) -> RuleBot:
    return parse_bot(path.stem, read_toml(path), numbers, place=str(path))


def parse_bot(name: str, content: Mapping[str, Any], numbers: Numbers, place: str) -> RuleBot:
    try:
        file = _BotFile.model_validate(content)
    except ValidationError as error:
        keys = [*_BotFile.model_fields, *_RuleTable.model_fields]
        raise InputError(
            f"{place}: {explain(error, keys)}\n"
            "A bot file has a line [[rule]] for each rule, "
            "with option, when, prefer and ties under it."
        ) from None
    formulas = [text for table in file.rule for text in (*table.when, *table.prefer)]
    if sum(map(len, formulas)) > LONGEST_FORMULAS:
        raise InputError(
            f"{place} has over the limit of {LONGEST_FORMULAS:,} characters of formulas."
        )
    rules = []
    for position, table in enumerate(file.rule, start=1):
        try:
            rules.append(_rule(table, numbers))
        except InputError as error:
            raise InputError(f"{place}, rule {position}: {error}") from None
        except (RecursionError, MemoryError):  # The second is how Python's parser says the same.
            raise InputError(f"{place}, rule {position}: a formula has too many parts.") from None
    return RuleBot(name, file.description, rules)


def bot_content(description: str, rules: Sequence[Rule]) -> dict[str, Any]:
    """What `parse_bot` would read as these rules."""
    tables = [
        {
            "option": rule.option,
            "when": [each.formula() for each in (*rule.situation, *rule.filters)],
            "prefer": [
                f"{'highest' if each.highest else 'lowest'} {each.measure.formula()}"
                for each in rule.preferences
            ],
            "ties": "random" if rule.random_ties else "",
        }
        for rule in rules
    ]
    written = [{key: value for key, value in table.items() if value} for table in tables]
    return {"format": 1, "description": description, "rule": written}


def _rule(table: _RuleTable, numbers: Numbers) -> Rule:
    conditions = [each for text in table.when for each in _conditions(_parse(text), numbers)]
    if len(conditions) > strategy.MOST_CONDITIONS:
        raise InputError(f"it has more than the limit of {strategy.MOST_CONDITIONS} conditions.")
    keys = [each for text in table.prefer for each in _BETWEEN_PREFERENCES.split(_plain(text))]
    if len(keys) > strategy.MOST_PREFERENCES:
        raise InputError(f"it has more than the limit of {strategy.MOST_PREFERENCES} preferences.")
    filters = [each for each in conditions if each.difference.weights.keys() & numbers.of_option]
    return Rule(
        situation=tuple(each for each in conditions if each not in filters),
        filters=tuple(filters),
        preferences=tuple(_preference(text, numbers) for text in keys),
        random_ties=table.ties == "random",
        option=table.option,
    )


def _plain(text: str) -> str:
    return folded(text).translate(_SYMBOLS)


def _parse(text: str) -> ast.expr:
    if re.search(r"\d,\d", text):  # It would be taken for two conditions.
        raise InputError(f"{text!r} has a comma in a figure. Write whole numbers in plain digits.")
    try:
        with warnings.catch_warnings(action="ignore"):  # Python's advice is about Python.
            return ast.parse(_plain(text), mode="eval").body
    except (SyntaxError, ValueError):
        raise InputError(
            f"{text!r} cannot be read. {_HOW_TO_SUM} Compare with <, <=, ==, !=, >= or >."
        ) from None


def _conditions(node: ast.expr, numbers: Numbers) -> list[Condition]:
    match node:
        case ast.BoolOp(ast.And(), parts):
            return [each for part in parts for each in _conditions(part, numbers)]
        case ast.Tuple([_, *_] as parts) if not any(isinstance(p, ast.Constant) for p in parts):
            return [
                each for part in parts for each in _conditions(part, numbers)
            ]  # A comma is "and".
        case ast.BoolOp(ast.Or()):
            raise InputError(f"{ast.unparse(node)!r} has an 'or'. Write a rule for each case.")
        case ast.UnaryOp(ast.Not(), ast.Compare(_, [_], _) as operand):
            [test] = _conditions(operand, numbers)
            return [Condition(test.left, _OPPOSITES[test.comparison], test.right)]
        case ast.UnaryOp(ast.Not(), operand):
            return [Condition(_sum(operand, numbers), "==", Sum({}))]
        case ast.Compare(first, signs, rest) if all(type(each) in _COMPARISONS for each in signs):
            sides = [_sum(side, numbers) for side in (first, *rest)]
            conditions = [
                Condition(left, _COMPARISONS[type(sign)], right)
                for left, sign, right in zip(sides, signs, sides[1:], strict=False)
            ]
            for condition in conditions:
                _check_size(condition.difference, node)
            return conditions
    return [Condition(_sum(node, numbers), "!=", Sum({}))]


def _preference(text: str, numbers: Numbers) -> Preference:
    direction, _, formula = text.partition(" ")
    if direction not in ("highest", "lowest"):
        raise InputError(f"the preference {text!r} must start with 'highest' or 'lowest'.")
    measure = _sum(_parse(formula), numbers)
    if not measure.weights.keys() & numbers.of_option:
        raise InputError(
            f"{text!r} is the same for every option. Prefer by: {', '.join(numbers.of_option)}."
        )
    return Preference(measure, highest=direction == "highest")


def _sum(node: ast.expr, numbers: Numbers) -> Sum:
    result = None
    match node:
        case ast.Constant(int(constant)):
            result = Sum({}, int(constant))
        case ast.Name("true" | "false" as word):
            result = Sum({}, int(word == "true"))
        case ast.Name(name):
            result = Sum({_number_named(name, numbers): 1})
        case ast.UnaryOp(ast.USub() | ast.UAdd() as sign, operand):
            result = _sum(operand, numbers) * (-1 if isinstance(sign, ast.USub) else 1)
        case ast.BinOp(left, ast.Add() | ast.Sub() as sign, right):
            second = _sum(right, numbers) * (-1 if isinstance(sign, ast.Sub) else 1)
            result = _sum(left, numbers) + second
        case ast.BinOp(left, ast.Mult(), right):
            plain, other = sorted(
                (_sum(left, numbers), _sum(right, numbers)), key=lambda each: len(each.weights)
            )
            result = None if plain.weights else other * plain.constant
    if result is None:
        raise InputError(f"{ast.unparse(node)!r} is not a weighted sum. {_HOW_TO_SUM}")
    _check_size(result, node)
    return result


def _number_named(name: str, numbers: Numbers) -> str:
    if found := next((each for each in numbers.names if each.casefold() == name), None):
        return found
    raise InputError(f"{name!r} is not a named number. {suggest(name, numbers.names)}")


def _check_size(measure: Sum, node: ast.expr) -> None:
    largest = max(map(abs, (measure.constant, *measure.weights.values())))
    if len(measure.weights) > strategy.MOST_TERMS or largest > strategy.LARGEST_WEIGHT:
        raise InputError(
            f"{ast.unparse(node)!r} is past the limits: {strategy.MOST_TERMS} named numbers, "
            f"and no figure over {strategy.LARGEST_WEIGHT:,}."
        )
