"""A spreadsheet of cards or heroes: which columns the game reads, and what each row may hold."""

import keyword
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from typing import Annotated, Any, ClassVar
from unicodedata import normalize

from pydantic import AfterValidator, AliasChoices, BeforeValidator, ConfigDict, Field, create_model

from deckwright.engine.table_settings import CARD_NAME, COPIES_HEADINGS, Name, Row, Stat
from deckwright.kit.effects import Effect, Step, Verb, read_effect, write_effect
from deckwright.kit.parts import MOST_COPIES
from deckwright.support.errors import InputError, check_range, suggest
from deckwright.support.names import Names, tidy
from deckwright.support.tables import whole_number

_YES = {"yes", "y", "x", "true", "1", "1.0", "\N{CHECK MARK}", "\N{HEAVY CHECK MARK}"}
_NO = {"", "no", "n", "false", "0", "0.0", "-", "\N{EN DASH}", "\N{EM DASH}"}
_COLUMN_TYPES = "int, a range, bool, a list of words, str, Effect, Hero or Style, as in cost=int"


class Style:
    """As a column's type in both tables: a word that gives a card to the heroes who have it too."""


@dataclass(frozen=True)
class Column:
    """A column's type, with other headings that it may have."""

    kind: Any
    headings: tuple[str, ...]


class Hero:
    """As a column's type in `table`: the hero whose deck has the card, or nothing for all."""


@dataclass(frozen=True)
class Table:
    path: str
    columns: Mapping[str, Any]
    copies: int | None  # Of every row, if the table has no such column.
    noun: str  # What a row is, if it is not a card or a hero.
    order: tuple[str, ...]  # The columns as they were given, perhaps with the copies among them.
    headings: Mapping[str, tuple[str, ...]]

    def columns_of(self, *kinds: Any) -> list[str]:
        """`list` stands for the columns of words, and `int` for ranges too."""
        return [name for name, kind in self.columns.items() if _family(kind) in kinds]


def table(path: str, noun: str = "", /, **columns: Any) -> Table:
    """A CSV or xlsx file beside the game's own. Other columns than these are left alone."""
    columns.pop("name", None)
    order, copies = tuple(columns), columns.pop("copies", int)
    if copies is int:  # The column of copies is read whether or not it is named.
        copies = None
    if copies is not None:
        check_range("copies", copies, 1, MOST_COPIES)
    headings = {name: each.headings for name, each in columns.items() if isinstance(each, Column)}
    columns = {name: getattr(each, "kind", each) for name, each in columns.items()}
    for name, kind in columns.items():
        if _family(kind) is None:
            raise InputError(f"The type of the column {name!r} should be {_COLUMN_TYPES}.")
        if keyword.iskeyword(name) or hasattr(Row, name) or name.startswith(("_", "model_")):
            raise InputError(f"A column cannot be named {name!r}. Rename it in the table too.")
    return Table(str(path), columns, copies, noun, order, headings)


def _family(kind: Any) -> Any:
    if isinstance(kind, range) and len(kind):
        return int
    if isinstance(kind, list | tuple) and kind and all(isinstance(each, str) for each in kind):
        return list
    return kind if kind in (int, bool, str, Effect, Hero, Style) else None


class GameRow(Row):
    """The figures of its effects are named after their verbs."""

    verbs_: ClassVar[list[Verb]] = []
    effect_columns_: ClassVar[list[str]] = []

    @classmethod
    def figure_name(cls, verb: Verb) -> str:
        name = verb.name.replace(" ", "_")
        return f"effect_{name}" if name in cls.model_fields else name

    def steps(self, column: str) -> list[Step]:
        return read_effect(getattr(self, column), self.verbs_)

    def _figure_places(self) -> Iterator[tuple[str, str, int, int, int]]:
        """Each figure's name, column, step, place in the step and value."""
        uses = Counter[str]()
        for column in self.effect_columns_:
            for number, step in enumerate(self.steps(column)):
                for at, figure in enumerate(step.figures):
                    if isinstance(figure, int):
                        name = self.figure_name(step.verb)
                        uses[name] += 1
                        suffix = f"_{uses[name]}" if uses[name] > 1 else ""
                        yield name + suffix, column, number, at, figure

    def figures(self) -> dict[str, int]:
        return {name: value for name, *_, value in self._figure_places()}

    def with_figure(self, name: str, value: int) -> dict[str, Any]:
        [(column, number, at)] = [each[1:4] for each in self._figure_places() if each[0] == name]
        steps = self.steps(column)
        figures = steps[number].figures
        steps[number] = Step(steps[number].verb, (*figures[:at], value, *figures[at + 1 :]))
        return {column: write_effect(steps)}


class ListedCard(Row):
    """A line of a deck list."""

    model_config = ConfigDict(title="card")

    name: Name = Field(validation_alias=CARD_NAME)
    copies: Stat = Field(0, validation_alias=COPIES_HEADINGS)


def row_model(source: Table, noun: str, verbs: list[Verb], has_copies: bool) -> type[GameRow]:
    names = CARD_NAME if has_copies else AliasChoices("name", noun, f"{noun} name")
    fields: dict[str, Any] = {"name": (Name, Field(validation_alias=names))}
    if has_copies and source.copies is None:
        fields["copies"] = Stat, Field(0, validation_alias=COPIES_HEADINGS)
    for name, kind in source.columns.items():
        annotation, default = _field(kind, verbs)
        headings = AliasChoices(name, *source.headings[name]) if name in source.headings else None
        fields[name] = annotation, Field(default, validation_alias=headings)
    if "copies" in source.order:
        fields = {name: fields[name] for name in ("name", *source.order) if name in fields}

    class Base(GameRow):
        model_config = ConfigDict(title=noun, coerce_numbers_to_str=True)
        verbs_: ClassVar[list[Verb]] = verbs
        effect_columns_: ClassVar[list[str]] = source.columns_of(Effect)

    return create_model(noun.title(), __base__=Base, **fields)


def _field(kind: Any, verbs: list[Verb]) -> tuple[Any, Any]:
    if isinstance(kind, range):
        limits = Field(ge=min(kind), le=max(kind))
        return Annotated[int, limits, BeforeValidator(whole_number)], 0 if 0 in kind else ...
    if kind is int:
        return Stat, 0
    if kind is bool:
        return Annotated[bool, BeforeValidator(_yes_or_no)], False
    if kind is Effect:
        tidied = AfterValidator(lambda text: write_effect(read_effect(text, verbs)))
        return Annotated[str, tidied], ""
    if kind is Style:
        return Annotated[
            Name, AfterValidator(lambda style: normalize("NFKC", style).casefold())
        ], ...
    if kind in (str, Hero):
        return Annotated[str, AfterValidator(tidy), Field(max_length=2_000)], ""
    return Annotated[str, AfterValidator(lambda cell: _one_of(cell, list(kind)))], ""


def _yes_or_no(cell: Any) -> bool:
    text = tidy(str(cell)).casefold()
    if text not in _YES | _NO:
        raise ValueError(f"it is {cell!r}, and should be yes, no or empty.")
    return text in _YES


def _one_of(cell: str, words: list[str]) -> str:
    word = Names(words).find(cell)
    if word is None and tidy(cell) not in ("", "-"):
        raise ValueError(f"it cannot be {cell!r}. {suggest(cell, words)}")
    return word or ""
