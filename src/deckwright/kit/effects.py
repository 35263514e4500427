"""A card's effect as text, such as `deal 2; draw 1`. It is parsed, and never run as code."""

import inspect
import re
from collections.abc import Callable, Iterable
from dataclasses import dataclass
from typing import Any, NamedTuple

from deckwright.support.errors import InputError, suggest
from deckwright.support.names import tidy

MOST_STEPS, MOST_FIGURES, LARGEST_FIGURE, LONGEST_EFFECT = 12, 3, 1_000, 500
CARD, SOURCE = "card", "source"  # Parameters that take a card's name, and the card being resolved.
_CONTEXT = "s", "r", "chance"
_NO_EFFECT = "", "-", "\N{EN DASH}", "\N{EM DASH}", "none"


class Effect:
    """As a column's type in `table`: its cells are effects, made of the game's verbs."""


@dataclass(frozen=True)
class Verb:
    name: str
    function: Callable[..., Any]
    figures: tuple[inspect.Parameter, ...]  # What follows it in a cell.

    @classmethod
    def of(cls, function: Callable[..., Any], name: str) -> "Verb":
        parameters = list(inspect.signature(function).parameters.values())
        if [each.name for each in parameters[:3]] != list(_CONTEXT) or len(parameters) < 4:
            raise InputError("A verb's function takes (s, r, chance, me), and then its figures.")
        figures = tuple(each for each in parameters[4:] if each.name != SOURCE)
        if len(figures) > MOST_FIGURES:
            raise InputError(f"A verb may have at most {MOST_FIGURES} figures.")
        return cls(tidy(name.replace("_", " ")).casefold(), function, figures)

    @property
    def usage(self) -> str:
        return " ".join([self.name, *(each.name.upper() for each in self.figures)])


class Step(NamedTuple):
    verb: Verb
    figures: tuple[int | str, ...]  # A text is a card's name.

    def __str__(self) -> str:
        return " ".join([self.verb.name, *map(str, self.figures)])


def write_effect(steps: Iterable[Step]) -> str:
    return "; ".join(map(str, steps))


def read_effect(text: str, verbs: list[Verb]) -> list[Step]:
    """A fault is a ValueError, so that whoever reads the table can name its row."""
    if len(text) > LONGEST_EFFECT:
        raise ValueError(f"an effect may have at most {LONGEST_EFFECT} characters.")
    steps = []
    for clause in tidy(text).split(";"):
        rest = clause.strip().rstrip(".")
        while rest.casefold() not in _NO_EFFECT:
            rest = _with_figure_last(rest, verbs)
            verb = _verb_of(rest, verbs)
            rest = rest[len(verb.name) :]
            # A comma or a full stop ends a step too, unless it may be part of a card's name.
            has_name = any(each.name == CARD for each in verb.figures)
            figures, rest = (
                (rest, "") if has_name else [*re.split(r"[,.](?!\d)", rest, maxsplit=1), ""][:2]
            )
            steps.append(Step(verb, _read_figures(verb, figures.split())))
            rest = rest.strip()
    if len(steps) > MOST_STEPS:
        raise ValueError(f"an effect may have at most {MOST_STEPS} steps.")
    return steps


def _with_figure_last(clause: str, verbs: list[Verb]) -> str:
    """Cards often say "+1 Trade" for "trade 1"."""
    found = re.match(r"([+-]?\d+) +(.*)", clause)
    if found is None:
        return clause
    length = len(_verb_of(found[2], verbs).name)
    return f"{found[2][:length]} {found[1]}{found[2][length:]}"


def _verb_of(clause: str, verbs: list[Verb]) -> Verb:
    spaced = clause.replace("_", " ").lower()
    starting = [each for each in verbs if re.match(rf"{re.escape(each.name)}(?!\w)", spaced)]
    if not starting:
        word = re.split(r"[\d+-]", clause)[0].strip() or clause
        known = suggest(word, [each.name for each in verbs]) if verbs else "It has none yet."
        raise ValueError(
            f"{word!r} is not one of the game's verbs. {known} "
            "To add one, put @game.verb above a function of that name."
        )
    return max(starting, key=lambda each: len(each.name))


def _read_figures(verb: Verb, words: list[str]) -> tuple[int | str, ...]:
    wrong = ValueError(
        f"{' '.join([verb.name, *words])!r} should be written {verb.usage!r}, "
        "with a semicolon before the next step. For a choice, write a verb that asks it."
    )
    figures: list[int | str] = []
    for at, parameter in enumerate(verb.figures):
        if not words and isinstance(parameter.default, int) and parameter.name != CARD:
            figures.append(parameter.default)
        elif words and parameter.name == CARD:
            kept = len(verb.figures) - at - 1  # The name takes all that the later figures leave.
            while kept and not re.fullmatch(r"[+-]?\d+", words[-min(kept, len(words))]):
                kept -= 1
            name, words = words[: len(words) - kept], words[len(words) - kept :]
            figures.append(" ".join(name))
        elif words and re.fullmatch(r"[+-]?\d{1,9}|an?|one", words[0].lower()):
            typed = words.pop(0)
            figures.append(1 if typed.isalpha() else int(typed))
            # The figure may be followed by what it counts, as in "draw 2 cards".
            if words and words[0].lower().rstrip("s") in (parameter.name.rstrip("s"), CARD):
                words.pop(0)
        else:
            raise wrong
    if words:
        raise wrong
    if any(isinstance(each, int) and abs(each) > LARGEST_FIGURE for each in figures):
        raise ValueError(f"a figure may be at most {LARGEST_FIGURE:,}.")
    return tuple(figures)
