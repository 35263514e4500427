"""A study file: a designer's questions, each with the figures that answer it."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BeforeValidator, Field, ValidationError, model_validator

from deckwright.engine.provenance import Result
from deckwright.evaluation.studies.stat_prices import StatPrices
from deckwright.evaluation.studies.sweep import SweepResult
from deckwright.games.loading import CONFIGS
from deckwright.support.errors import InputError, explain, suggest
from deckwright.support.files import one_or_more, read_toml
from deckwright.support.paths import home_expanded, is_file
from deckwright.support.toml_files import TomlTable, one_or_more_tables

_Texts = Annotated[list[str], BeforeValidator(one_or_more)]


def _as_texts(varied: Any) -> Any:
    """`vary` may be a table, as `set` is: { health = "10..30", mc = ["bluff", "highest"] }."""
    if not isinstance(varied, dict):
        return one_or_more(varied)
    texts = []
    for name, values in varied.items():
        if isinstance(values, dict):  # An unquoted cards.Jab.cost.
            texts += _as_texts({f"{name}.{part}": each for part, each in values.items()})
        else:
            listed = values if isinstance(values, list) else [values]
            texts.append(f"{name}={','.join(map(str, listed))}")
    return texts


class Figure(TomlTable):
    """One sweep, or with `prices` the stat prices."""

    game: str | None = None
    set: dict[str, Any] = Field(default={})
    vary: Annotated[list[str], BeforeValidator(_as_texts)] = Field(default=[])
    measure: _Texts = Field(default=[])
    prices: bool = False

    @model_validator(mode="after")
    def _shows_one_thing(self) -> Self:
        if bool(self.measure) == self.prices:
            raise ValueError("a figure needs either a `measure`, or `prices = true`.")
        if self.prices and self.vary:
            raise ValueError("`prices` are measured under one set of rules. Remove `vary`.")
        return self


class Question(TomlTable):
    asks: str
    figure: Annotated[list[Figure], BeforeValidator(one_or_more_tables)] = Field(
        min_length=1, max_length=50
    )


class StudyFile(TomlTable):
    format: Literal[1] = 1
    game: str
    question: Annotated[list[Question], BeforeValidator(one_or_more_tables)] = Field(
        min_length=1, max_length=100
    )


class Shown(Result):
    command: str
    changed_settings: dict[str, Any] = Field(default_factory=dict)
    sweep: SweepResult | None = None
    prices: StatPrices | None = None


class Answer(Result):
    asks: str
    figures: list[Shown]


class StudyResult(Result):
    title: str
    effort: str
    seed: int
    answers: list[Answer]


def find_study(name: str) -> Path:
    studies = {path.stem: path for path in sorted((CONFIGS / "studies").glob("*.toml"))}
    path = studies.get(name, home_expanded(name))
    if not is_file(path):
        raise InputError(f"{name!r} is neither a study nor a file. {suggest(name, studies)}")
    return path


def read_study(path: Path) -> StudyFile:
    try:
        return StudyFile.model_validate(read_toml(path))
    except ValidationError as error:
        keys = [*StudyFile.model_fields, *Question.model_fields, *Figure.model_fields]
        raise InputError(f"{path}: {explain(error, keys)}") from None
