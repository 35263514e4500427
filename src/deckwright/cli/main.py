"""The commands. Each imports what it needs when it runs, so that --help is quick."""

import atexit
import gc
import sys
from typing import Annotated

import typer

import deckwright
from deckwright.cli import options
from deckwright.support.errors import InputError

app = typer.Typer(
    help="A playtester for card games. Start with: deckwright games",
    no_args_is_help=True,
    add_completion=False,
    pretty_exceptions_enable=False,
    rich_markup_mode=None,
    context_settings={"help_option_names": ["-h", "--help"]},
)


@app.command()
def games(
    game: Annotated[str | None, typer.Argument(metavar="[GAME]", help="Show one in full.")] = None,
    json: options.Json = False,
) -> None:
    """List the games, with their settings and bots."""
    from deckwright.report import terminal

    result = deckwright.list_games(game)
    if json:
        print(result.model_dump_json())
    else:
        terminal.show_games(result, in_full=game is not None)


@app.command()
def audit(
    game: options.Game,
    out: options.Out,
    effort: Annotated[str, typer.Option(metavar="quick|standard|deep")] = "standard",
    set_: options.Set = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Find out how a game breaks, and write a report."""
    from deckwright.report import terminal

    result = deckwright.audit(
        game,
        out,
        effort=effort,
        overwrite=overwrite,
        **options.shared(set_, seed, threads),
    )
    if json:
        print(result.model_dump_json())
    else:
        terminal.show_audit(result)
        terminal.say(f"The report is {out / 'report.html'}")


@app.command()
def match(
    game: options.Game,
    players: Annotated[
        list[str], typer.Argument(metavar="PLAYER [PLAYER]", help=options.PLAYER_HELP)
    ],
    games: Annotated[int, typer.Option(help="Games to play.")] = 10_000,
    fixed_seats: Annotated[
        bool, typer.Option("--fixed-seats", help="Keep the first player in seat 0.")
    ] = False,
    set_: options.Set = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Measure one player, alone or against another."""
    from deckwright.report import terminal

    result = deckwright.match(
        game, *players, games=games, fixed_seats=fixed_seats, **options.shared(set_, seed, threads)
    )
    if json:
        print(result.model_dump_json())
    else:
        terminal.show_match(result)


@app.command()
def tournament(
    game: options.Game,
    players: Annotated[
        list[str] | None,
        typer.Argument(metavar="[PLAYER]...", help=f"{options.PLAYER_HELP} By default, every bot."),
    ] = None,
    games: Annotated[int, typer.Option(help="Games for each pair.")] = 10_000,
    set_: options.Set = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Play every player against every other."""
    from deckwright.report import terminal

    result = deckwright.tournament(
        game, *players or (), games=games, **options.shared(set_, seed, threads)
    )
    if json:
        print(result.model_dump_json())
    else:
        terminal.show_tournament(result)


@app.command()
def train(
    game: options.Game,
    out: options.Out,
    opponent: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER", help="Repeat it for several.", show_default="every bot"),
    ] = None,
    steps: Annotated[
        int | None, typer.Option(help="Decisions to learn from.", show_default="2,000,000")
    ] = None,
    seconds: Annotated[float | None, typer.Option(help="Train for this long instead.")] = None,
    set_: options.Set = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Train an agent, and save it as a player."""
    from deckwright.report import terminal

    result = deckwright.train(
        game,
        out,
        opponent=opponent or None,
        steps=steps,
        seconds=seconds,
        overwrite=overwrite,
        **options.shared(set_, seed, threads),
    )
    if json:
        print(result.model_dump_json())
    else:
        terminal.say(
            f"Learnt from {result.steps:,} decisions in {result.seconds:.0f} s.",
            f"The agent is {out}, and its learning curve is {out / 'curve.svg'}",
        )


def run() -> None:
    # Collecting garbage among our libraries' many objects would take a fifth of a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    try:
        app(prog_name="deckwright")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:  # Such as a full disk.
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
