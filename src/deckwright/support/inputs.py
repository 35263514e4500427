"""Which files a command has read, so that its result replaces none of them."""

import contextlib
import contextvars
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from typing import NamedTuple


class OtherColumns(NamedTuple):
    """A table's columns that mean nothing to the game, such as the designer's notes."""

    headings: list[str]
    rows: list[tuple[str, list[str]]]  # Each row's name, and its cells under those headings.


@dataclass
class Inputs:
    files: set[Path] = field(default_factory=set)
    other_columns: dict[tuple[Path, type], OtherColumns] = field(default_factory=dict)


_open: contextvars.ContextVar[tuple[Inputs, ...]] = contextvars.ContextVar("inputs", default=())


@contextlib.contextmanager
def noting_inputs() -> Iterator[Inputs]:
    """What this thread reads in the block, or in the function that this decorates."""
    inputs = Inputs()
    token = _open.set((*_open.get(), inputs))
    try:
        yield inputs
    finally:
        _open.reset(token)


def note_inputs(*paths: Path) -> None:
    for inputs in _open.get():
        inputs.files.update(path.absolute() for path in paths)


def note_other_columns(path: Path, row: type, columns: OtherColumns) -> None:
    for inputs in _open.get():
        inputs.other_columns[path, row] = columns


def inputs_so_far() -> set[Path]:
    return {path for inputs in _open.get() for path in inputs.files}
