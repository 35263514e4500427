"""A user's own game, from its Python file."""

import dataclasses
import functools
import inspect
from pathlib import Path

from deckwright.engine.contract import Definition
from deckwright.engine.jit import rule
from deckwright.kit import CardGame
from deckwright.support.errors import InputError
from deckwright.support.programs import Program, load_program
from deckwright.support.user_code import is_users, quote_line


def own_game(path: Path) -> Definition:
    return from_program(load_program(path))


@functools.cache
def from_program(program: Program) -> Definition:
    with program.running() as digests:
        definition = _definition(program)
        definition.settings().packed()  # It may read a table only now, and keep it for later calls.
    program.digests = digests
    for module in program.modules:  # So that the author's helpers need no decorator.
        for value in vars(module).values():
            if inspect.isfunction(value) and is_users(value.__code__.co_filename):
                rule(value)
    return dataclasses.replace(definition, source=program)


def _definition(program: Program) -> Definition:
    """The file holds a `CardGame` with its three functions, or a whole `DEFINITION`."""
    names, path = vars(program.module), program.path
    if isinstance(definition := names.get("DEFINITION"), Definition):
        return definition
    games = [each for each in names.values() if isinstance(each, CardGame)]
    if len(games) != 1:
        raise InputError(f"{path} should make one CardGame. Start from: deckwright new NAME")
    if slip := games[0].first_slip(program.source):
        raise InputError(f"{slip[1]}\n{quote_line(str(path), slip[0])}")
    summary = (inspect.getdoc(program.module) or "").partition("\n")[0]
    try:
        return games[0].define(path.stem.replace("_", "-"), summary, names)
    except InputError as error:
        raise InputError(f"{path}: {error}") from None
