"""The commands that study changes to the rules."""

import importlib
from pathlib import Path
from typing import Annotated, Any

import typer

import deckwright
from deckwright.cli import options
from deckwright.cli.output import show

app = typer.Typer()

Out = Annotated[Path | None, typer.Option(metavar="DIR", help="Keep the results and trials here.")]
Vary = Annotated[
    list[str] | None,
    typer.Option(
        metavar="NAME=VALUES", help="As in health=10..30, boon=0..1:0.25 or refill=auto,choice."
    ),
]
Cluster = Annotated[
    str | None, typer.Option(metavar="ADDRESS", help="A Dask scheduler to run trials on.")
]
Resume = Annotated[bool, typer.Option("--resume", help="Keep the finished trials in DIR.")]


def _running(context: typer.Context) -> dict[str, Any]:
    """The options that every study takes."""
    names = "effort", "seed", "threads", "cluster", "resume", "overwrite"
    return {name: context.params[name] for name in names} | {"show_progress": True}


def _show(result: Any, as_json: bool, sections: str, out: Path | None) -> None:
    def for_people(terminal: Any) -> None:
        terminal.show_sections(
            getattr(importlib.import_module("deckwright.report.sections"), sections)(result)
        )
        if out is not None:
            terminal.say(f"The results are in {out}")

    show(result, as_json, for_people)


@app.command()
def compare(
    context: typer.Context,
    first: Annotated[str, typer.Argument(metavar="A", help="A game or a rules file.")],
    second: Annotated[str | None, typer.Argument(metavar="[B]", help="Another.")] = None,
    change: Annotated[
        list[str] | None, typer.Option(metavar="NAME=VALUE", help="Change a setting in B alone.")
    ] = None,
    claim: options.Claims = None,
    out: Out = None,
    effort: options.Effort = "standard",
    set_: options.Set = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    cluster: Cluster = None,
    resume: Resume = False,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Audit two sets of rules, and show what appears, vanishes or stays."""
    changes: dict[str, Any] = {"change": options.pairs(change), "settings": options.pairs(set_)}
    result = deckwright.compare(
        first, second, out, claims=claim or (), **changes, **_running(context)
    )
    _show(result, json, "comparison_sections", out)


@app.command()
def sweep(
    context: typer.Context,
    game: options.Game,
    vary: Vary = None,
    measure: Annotated[
        list[str] | None,
        typer.Option(
            "--measure", "--claim", metavar="TEXT", help='Such as "seat 0 scores", or a claim.'
        ),
    ] = None,
    out: Out = None,
    effort: options.Effort = "quick",
    set_: options.Set = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    cluster: Cluster = None,
    resume: Resume = False,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Measure the game over a range of one or two settings."""
    result = deckwright.sweep(
        game,
        vary or (),
        out,
        measures=measure or (),
        settings=options.pairs(set_),
        **_running(context),
    )
    _show(result, json, "sweep_sections", out)


@app.command()
def tune(
    context: typer.Context,
    game: options.Game,
    vary: Vary = None,
    claim: options.Claims = None,
    rounds: Annotated[int, typer.Option(help="The most candidates to attack.")] = 3,
    trials: Annotated[int, typer.Option(help="Trials before each attack.")] = 8,
    out: Out = None,
    effort: options.Effort = "standard",
    set_: options.Set = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    cluster: Cluster = None,
    resume: Resume = False,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Find the smallest change that makes the claims hold. It exits with 1 if none does."""
    result = deckwright.tune(
        game,
        vary or (),
        out,
        claims=claim or (),
        rounds=rounds,
        trials=trials,
        settings=options.pairs(set_),
        **_running(context),
    )
    _show(result, json, "tune_sections", out)
    if not result.found:
        raise typer.Exit(1)


@app.command()
def prices(
    context: typer.Context,
    game: options.Game,
    out: Out = None,
    effort: options.Effort = "standard",
    set_: options.Set = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    cluster: Cluster = None,
    resume: Resume = False,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Find what a point in each column of the card and side tables is worth."""
    result = deckwright.prices(game, out, settings=options.pairs(set_), **_running(context))
    _show(result, json, "price_sections", out)


@app.command()
def study(
    context: typer.Context,
    name: Annotated[str, typer.Argument(metavar="STUDY", help="A built-in game, or a study file.")],
    out: Out = None,
    effort: options.Effort = "quick",
    seed: options.Seed = 0,
    threads: options.Threads = None,
    cluster: Cluster = None,
    resume: Resume = False,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Answer a designer's list of questions."""
    _show(deckwright.study(name, out, **_running(context)), json, "study_sections", out)
