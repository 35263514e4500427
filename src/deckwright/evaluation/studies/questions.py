"""A study file: a designer's questions, each with the figures that answer it."""

from pathlib import Path
from typing import Annotated, Any, Literal, Self

from pydantic import BaseModel, BeforeValidator, ConfigDict, Field, ValidationError, model_validator

from deckwright.engine.provenance import Result
from deckwright.evaluation.studies.stat_prices import StatPrices
from deckwright.evaluation.studies.sweep import SweepResult
from deckwright.games.loading import CONFIGS
from deckwright.support.errors import InputError, explain, suggest
from deckwright.support.files import one_or_more, read_toml

_Texts = Annotated[list[str], BeforeValidator(one_or_more)]


class _Strict(BaseModel):
    model_config = ConfigDict(extra="forbid")


class Figure(_Strict):
    """One sweep, or with `prices` the stat prices."""

    game: str | None = None
    set: dict[str, Any] = {}
    vary: _Texts = []
    measure: _Texts = []
    prices: bool = False

    @model_validator(mode="after")
    def _shows_one_thing(self) -> Self:
        if bool(self.measure) == self.prices:
            raise ValueError("a figure needs either a `measure`, or `prices = true`.")
        return self


class Question(_Strict):
    asks: str
    figure: list[Figure] = Field(min_length=1, max_length=50)


class StudyFile(_Strict):
    format: Literal[1] = 1
    game: str
    question: list[Question] = Field(min_length=1, max_length=100)


class Shown(Result):
    command: str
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
    path = studies.get(name, Path(name).expanduser())
    if not path.is_file():
        raise InputError(f"{name!r} is neither a study nor a file. {suggest(name, studies)}")
    return path


def read_study(path: Path) -> StudyFile:
    try:
        return StudyFile.model_validate(read_toml(path))
    except ValidationError as error:
        keys = [*StudyFile.model_fields, *Question.model_fields, *Figure.model_fields]
        raise InputError(f"{path}: {explain(error, keys)}") from None
