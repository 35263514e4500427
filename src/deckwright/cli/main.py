"""The commands. Each imports what it needs when it runs, so that --help is quick."""

import atexit
import gc
import io
import sys
from pathlib import Path
from typing import Annotated

import typer

import deckwright
from deckwright.cli import options, studies
from deckwright.cli.interrupts import stop_promptly_on_interrupt
from deckwright.cli.output import show
from deckwright.support.errors import InputError
from deckwright.support.notices import print_notices
from deckwright.support.shell import pasteable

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
    set_: options.Set = None,
    json: options.Json = False,
) -> None:
    """List the games, with their settings and bots."""
    result = deckwright.list_games(game, options.pairs(set_))
    show(result, json, lambda terminal: terminal.show_games(result, in_full=game is not None))


@app.command()
def audit(
    game: options.Game,
    out: options.Out,
    effort: options.Effort = "standard",
    claim: options.Claims = None,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER", help="Test a player of your own too. Repeat it for more."),
    ] = None,
    fail_on_claims: Annotated[
        bool, typer.Option("--fail-on-claims", help="Exit with 1 unless every claim holds.")
    ] = False,
    readings: Annotated[
        bool | None,
        typer.Option(help="Try other readings of unclear rules.", show_default="if deep"),
    ] = None,
    set_: options.Set = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    resume: Annotated[
        bool, typer.Option("--resume", help="Go on with the audit that was stopped in DIR.")
    ] = False,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Find out how a game breaks, and write a report."""
    try:
        result = deckwright.audit(
            game,
            out,
            effort=effort,
            claims=claim or (),
            players=player or (),
            needs_claims=fail_on_claims,
            readings=readings,
            resume=resume,
            overwrite=overwrite,
            **options.shared(set_, seed, threads),
        )
    except KeyboardInterrupt:
        if any(out.glob("unfinished/part-*.json")):
            print("\nStopped. To go on, repeat the command with --resume.", file=sys.stderr)
        raise
    from deckwright.api.auditing import command_to_play
    from deckwright.api.common import game_words

    to_play = command_to_play(result, game_words(game, options.pairs(set_)), out)
    show(result, json, lambda terminal: terminal.show_audit(result, out, to_play))
    if fail_on_claims and (unmet := [each for each in result.claims if each.verdict != "held"]):
        print(*(f"Claim {each.verdict}: {each.claim}" for each in unmet), sep="\n", file=sys.stderr)
        raise typer.Exit(1)


@app.command()
def match(
    game: options.Game,
    players: Annotated[list[str], typer.Argument(metavar="PLAYER...", help=options.PLAYER_HELP)],
    games: Annotated[int, typer.Option(help="Games to play.")] = 10_000,
    fixed_seats: Annotated[
        bool, typer.Option("--fixed-seats", help="Keep the first player in seat 0.")
    ] = False,
    record: Annotated[
        Path | None, typer.Option(metavar="FILE.jsonl", help="Write every game's moves here.")
    ] = None,
    overwrite: options.Overwrite = False,
    set_: options.Set = None,
    seed: options.Seed = 0,
    threads: options.Threads = None,
    json: options.Json = False,
) -> None:
    """Measure one player: alone, against a table of another, or with a player for each seat."""
    result = deckwright.match(
        game,
        *players,
        games=games,
        fixed_seats=fixed_seats,
        record=record,
        overwrite=overwrite,
        **options.shared(set_, seed, threads),
    )
    show(result, json, lambda terminal: terminal.show_match(result))


@app.command()
def replay(
    game: options.Game,
    record: Annotated[Path, typer.Argument(metavar="FILE.jsonl", help="From match --record.")],
    number: Annotated[int, typer.Option(help="Which of its games, from 1.")] = 1,
    seat: Annotated[int, typer.Option(help="Whose view to tell it from.")] = 0,
) -> None:
    """Play a recorded game again, and tell it move by move."""
    from deckwright.report import terminal

    terminal.show_replay(deckwright.replay(game, record, number), seat)


@app.command()
def export(
    game: options.Game,
    player: Annotated[str, typer.Argument(metavar="PLAYER", help="A trained agent's folder.")],
    out: Annotated[Path, typer.Option(metavar="FILE.onnx", help="The file to write.")],
    set_: options.Set = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Write an agent as an ONNX model, with its inputs' names and meanings beside it."""
    result = deckwright.export(game, player, out, settings=options.pairs(set_), overwrite=overwrite)
    line = f"The model is {result.model}, and {result.guide} explains its inputs."
    show(result, json, lambda terminal: terminal.say(line))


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
    result = deckwright.tournament(
        game, *players or (), games=games, **options.shared(set_, seed, threads)
    )
    show(result, json, lambda terminal: terminal.show_tournament(result))


@app.command()
def train(
    game: options.Game,
    out: options.Out,
    opponent: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLAYER|self", help="Repeat it for several.", show_default="every bot"
        ),
    ] = None,
    steps: Annotated[
        int | None,
        typer.Option(help="Decisions to learn from.", show_default="the game's own"),
    ] = None,
    seconds: Annotated[float | None, typer.Option(help="Train for this long instead.")] = None,
    resume: Annotated[bool, typer.Option("--resume", help="Go on from DIR's checkpoint.")] = False,
    config: Annotated[str | None, typer.Option(metavar="FILE", help="Training settings.")] = None,
    learner: Annotated[
        str, typer.Option(metavar="deckwright|sb3", help="sb3 is stock MaskablePPO.")
    ] = "deckwright",
    device: Annotated[str, typer.Option(help="A torch device for sb3, such as cuda.")] = "cpu",
    set_: options.Set = None,
    seed: options.Seed = 0,
    threads: Annotated[int, typer.Option(help="Cores to use. More help only if idle.")] = 1,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Train an agent, and save it as a player."""
    try:
        result = deckwright.train(
            game,
            out,
            opponent=opponent or None,
            steps=steps,
            seconds=seconds,
            resume=resume,
            config=config,
            learner=learner,
            device=device,
            overwrite=overwrite,
            **options.shared(set_, seed, threads),
        )
    except KeyboardInterrupt:
        if any(out.glob("checkpoint.*")):
            print("\nStopped. To go on, repeat the command with --resume.", file=sys.stderr)
        raise
    lines = [f"Learnt from {result.steps:,} decisions in {result.seconds:.0f} s."]
    lines += [f"Its last {p.games:,} games averaged {p.reward:+.2f}." for p in result.curve[-1:]]
    lines += [f"The agent is {out}, with its learning curve and charts of its play."]
    show(result, json, lambda terminal: terminal.say(*lines))


@app.command()
def solve(
    game: options.Game,
    out: Annotated[
        Path | None, typer.Option(metavar="DIR", help="Save the solution here, as a player.")
    ] = None,
    player: Annotated[
        list[str] | None,
        typer.Option(metavar="PLAYER", help="Measure this player exactly too. Repeat it for more."),
    ] = None,
    odds: Annotated[bool, typer.Option("--odds", help="Add the game's table of odds.")] = False,
    exploitability: Annotated[
        float, typer.Option(help="When to stop, for several players.")
    ] = 1e-5,
    set_: options.Set = None,
    # Accepted as by every command, though solving has no chance and uses one core.
    seed: Annotated[int, typer.Option(hidden=True)] = 0,
    threads: options.UnusedThreads = 1,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Solve a small game exactly."""
    result = deckwright.solve(
        game,
        out,
        players=player or (),
        odds=odds,
        exploitability=exploitability,
        settings=options.pairs(set_),
        overwrite=overwrite,
        show_progress=True,
    )
    show(result, json, lambda terminal: terminal.show_solution(result))


@app.command()
def picture(
    game: options.Game,
    player: Annotated[str, typer.Argument(metavar="PLAYER", help=options.PLAYER_HELP)],
    out: Annotated[Path, typer.Option(metavar="FILE.svg", help="The file to write.")],
    rows: Annotated[str | None, typer.Option(metavar="NUMBER", help="For your own chart.")] = None,
    columns: Annotated[str | None, typer.Option(metavar="NUMBER")] = None,
    when: Annotated[
        list[str] | None, typer.Option(metavar="NUMBER=VALUE", help="Which options to chart.")
    ] = None,
    set_: options.Set = None,
    seed: options.Seed = 0,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Chart what a player does."""
    result = deckwright.picture(
        game,
        player,
        out,
        rows=rows,
        columns=columns,
        when=options.whole_pairs(when),
        settings=options.pairs(set_),
        seed=seed,
        overwrite=overwrite,
    )
    show(result, json, lambda terminal: terminal.say(f"The charts are in {out}"))


@app.command()
def play(
    game: options.Game,
    against: Annotated[
        list[str] | None,
        typer.Option(
            metavar="PLAYER",
            help=f"{options.PLAYER_HELP} Repeat it to give each other seat its own.",
            show_default="search",
        ),
    ] = None,
    seat: Annotated[int | None, typer.Option(help="Yours, from 0.", show_default="any")] = None,
    hints: Annotated[
        str | None,
        typer.Option(metavar="PLAYER", help="Who gives hints.", show_default="trial games"),
    ] = None,
    set_: options.Set = None,
    seed: Annotated[int | None, typer.Option(help="The deal.", show_default="a fresh one")] = None,
    web: Annotated[bool, typer.Option("--web", help="Play in the browser.")] = False,
    port: Annotated[int, typer.Option(help="For --web.", show_default="a free one")] = 0,
    browser: Annotated[bool, typer.Option(help="Whether --web opens the page.")] = True,
    threads: options.UnusedThreads = 1,
) -> None:
    """Take a seat at the table, in the terminal or in the browser."""
    deckwright.play(
        game,
        against,
        seat=seat,
        hints=hints,
        settings=options.pairs(set_),
        seed=seed,
        web=web,
        port=port,
        browser=browser,
    )


@app.command()
def init(
    game: options.Game,
    folder: Annotated[Path, typer.Argument(metavar="DIR", help="The folder to write to.")],
    set_: options.Set = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Write a game's rules file, tables and a bot, ready to edit."""
    result = deckwright.init(game, folder, settings=options.pairs(set_), overwrite=overwrite)
    lines = [f"Wrote {path}" for path in result.files]
    lines += [f"Edit them, then try: deckwright tournament {pasteable(str(result.files[0]))}"]
    show(result, json, lambda terminal: terminal.say(*lines))


@app.command()
def new(
    name: Annotated[str, typer.Argument(metavar="NAME", help="The game is written to NAME.py.")],
    like: Annotated[
        str | None,
        typer.Option(metavar="GAME", help="Copy this game of the gallery, with its tables."),
    ] = None,
    overwrite: options.Overwrite = False,
    json: options.Json = False,
) -> None:
    """Start a game of your own, as one working Python file."""
    result = deckwright.new(name, like=like, overwrite=overwrite)
    path = pasteable(str(result.files[0]))
    lines = [f"Wrote {table}" for table in result.files[1:]]
    lines += [f"Wrote {path}. Edit it, then try: deckwright check {path}"]
    show(result, json, lambda terminal: terminal.say(*lines))


@app.command()
def check(
    game: options.Game,
    set_: options.Set = None,
    seed: options.Seed = 0,
    threads: options.UnusedThreads = 1,
    json: options.Json = False,
) -> None:
    """Look for leaks, dead ends, endless games and code that cannot compile."""
    result = deckwright.check(game, settings=options.pairs(set_), seed=seed)
    show(result, json, lambda terminal: terminal.show_check(result))
    if result.fault:
        raise InputError(result.fault)


app.add_typer(studies.app)


def _print_version(asked: bool) -> None:
    if asked:
        print(deckwright.__version__)
        raise typer.Exit


@app.callback()
def _before_any_command(
    version: Annotated[
        bool, typer.Option("--version", callback=_print_version, help="Show the version.")
    ] = False,
) -> None:
    if isinstance(sys.stdout, io.TextIOWrapper):  # A name that the terminal lacks is no error.
        sys.stdout.reconfigure(errors="replace")


def run() -> None:
    # Collecting garbage among our libraries' many objects would take a fifth of a short command.
    gc.set_threshold(100_000)
    atexit.register(gc.freeze)
    stop_promptly_on_interrupt()
    print_notices()
    try:
        app(prog_name="deckwright")
    except InputError as error:
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(2)
    except OSError as error:  # Such as a full disk.
        print(f"Error: {error}", file=sys.stderr)
        sys.exit(1)
