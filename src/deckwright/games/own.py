"""A user's own game, from its Python file."""

import dataclasses
import functools
import inspect
from pathlib import Path

from deckwright.compiler.decorators import inline
from deckwright.engine.definition import Definition
from deckwright.kit.definition import define
from deckwright.support.errors import InputError
from deckwright.support.programs import Program, load_program
from deckwright.support.user_code import is_users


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
                inline(value)
    return dataclasses.replace(definition, source=program)


def _definition(program: Program) -> Definition:
    path = program.path
    if "DEFINITION" in vars(program.module):
        raise InputError(
            f"{path}: a game can no longer be given as a DEFINITION. CHANGELOG.md says how to "
            "write it as a CardGame that its stored agents can still play."
        )
    try:
        return define(program.module, path.stem.replace("_", "-"), program.running)
    except InputError as error:
        is_located = ", line " in str(error)
        raise InputError(str(error) if is_located else f"{path}: {error}") from None
