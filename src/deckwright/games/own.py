"""A user's own game, from its Python file."""

import dataclasses
import functools
import inspect
from pathlib import Path

from deckwright.engine.contract import Definition
from deckwright.engine.jit import rule
from deckwright.kit import CardGame
from deckwright.support.errors import InputError
from deckwright.support.user_code import quote_line, read_source, run_source


def own_game(path: Path) -> Definition:
    return from_source(read_source(path), str(path.resolve()))


@functools.cache
def from_source(source: bytes, filename: str) -> Definition:
    """The file holds a `CardGame` with its three functions, or a whole `DEFINITION`."""
    module, path = run_source(source, filename), Path(filename)
    names = vars(module)
    for value in names.values():  # So that the author's helpers need no decorator.
        if inspect.isfunction(value) and Path(value.__code__.co_filename).parent == path.parent:
            rule(value)
    definition = names.get("DEFINITION")
    if not isinstance(definition, Definition):
        games = [each for each in names.values() if isinstance(each, CardGame)]
        if len(games) != 1:
            raise InputError(f"{path} should make one CardGame. Start from: deckwright new NAME")
        if slip := games[0].first_slip(source):
            raise InputError(f"{slip[1]}\n{quote_line(filename, slip[0])}")
        summary = (inspect.getdoc(module) or "").partition("\n")[0]
        try:
            definition = games[0].define(path.stem.replace("_", "-"), summary, names)
        except InputError as error:
            raise InputError(f"{path}: {error}") from None
    return dataclasses.replace(definition, source=(source, filename))
