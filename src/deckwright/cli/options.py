"""The arguments and options that several commands share."""

from pathlib import Path
from typing import Annotated, Any

import typer

from deckwright.support.errors import InputError

PLAYER_HELP = "A bot's name, search[:SIMULATIONS], a bot file, a stored player, or module:callable."
_QUOTES = "''", '""', "\u2018\u2019", "\u201c\u201d"

Game = Annotated[
    str,
    typer.Argument(metavar="GAME", help="A built-in game, a variant, a rules file or a .py file."),
]
Out = Annotated[Path, typer.Option(metavar="DIR", help="The folder to write to.")]
Overwrite = Annotated[bool, typer.Option("--overwrite", help="Replace the earlier result.")]
Set = Annotated[
    list[str] | None,
    typer.Option("--set", metavar="NAME=VALUE", help="Change a setting. Repeat it for more."),
]
Seed = Annotated[int, typer.Option(help="The same seed gives the same deals.")]
Threads = Annotated[int | None, typer.Option(help="Cores to use.", show_default="all")]
UnusedThreads = Annotated[int, typer.Option("--threads", hidden=True)]  # For work on one core.
Effort = Annotated[str, typer.Option(metavar="quick|standard|deep", help="How much work to do.")]
Claims = Annotated[
    list[str] | None,
    typer.Option("--claim", metavar="TEXT", help='Such as "seat 0 scores 48 to 52%".'),
]
Json = Annotated[bool, typer.Option("--json", help="Print one JSON object.")]


def shared(assignments: list[str] | None, seed: int, threads: int | None) -> dict[str, Any]:
    """The keyword arguments that every playing command passes on."""
    settings = pairs(assignments)
    return {"settings": settings, "seed": seed, "threads": threads, "show_progress": True}


def pairs(assignments: list[str] | None) -> dict[str, str]:
    values: dict[str, str] = {}
    for assignment in assignments or ():
        name, equals, value = (part.strip() for part in assignment.partition("="))
        if not equals or not name or not value:
            raise InputError(f"{assignment!r} should be NAME=VALUE.")
        is_quoted = len(value) > 1 and value[0] + value[-1] in _QUOTES
        values.pop(name, None)  # The last stands, though another may spell the name differently.
        values[name] = value[1:-1] if is_quoted else value
    return values


def whole_pairs(assignments: list[str] | None) -> dict[str, int]:
    try:
        return {name: int(value) for name, value in pairs(assignments).items()}
    except ValueError:
        raise InputError(f"Each of {assignments} should be NAME=WHOLE_NUMBER.") from None
