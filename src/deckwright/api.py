"""One function for each command.

A game is a built-in id, a name from configs/, a rules file or a `Game`. A player is a bot's name, a
bot file, an agent's folder or a `Player`. Bad input raises `InputError`.
"""

import os
import shlex
from collections.abc import Mapping
from pathlib import Path
from typing import Any

from deckwright.agents.loading import Opponents, PlayerLike, bot_names, load_opponents, load_player
from deckwright.agents.stored import AGENT_FILE, save_agent
from deckwright.engine.game import Game
from deckwright.engine.playouts import available_threads
from deckwright.engine.provenance import Provenance, provenance
from deckwright.evaluation.audit import AGENT, EFFORTS, AuditReport, run_audit
from deckwright.evaluation.match import MatchResult, play_match
from deckwright.evaluation.tournament import TournamentResult, play_tournament
from deckwright.games.loading import GameLike, load_game
from deckwright.report.catalogue import Catalogue, catalogue
from deckwright.support.errors import InputError, check_range, suggest
from deckwright.support.files import claim_folder, write_atomically
from deckwright.support.progress import progress
from deckwright.training.plan import Budget, CurvePoint, Training

MOST_GAMES = 10**12
MOST_PLAYERS = 64
MOST_THREADS = 256
DEFAULT_STEPS = 2_000_000

CURVE_FILES = "curve.csv", "curve.svg"
REPORT_FILES = "report.html", "report.json"

Changes = Mapping[str, Any] | None
Folder = str | os.PathLike[str]


class TrainResult(Provenance):
    out: Path
    opponents: list[str]
    steps: int
    seconds: float
    curve: list[CurvePoint]


def list_games(game: GameLike | None = None) -> Catalogue:
    """Every built-in game, or the one given, with its settings, bots and named numbers."""
    return catalogue(None if game is None else load_game(game))


def match(
    game: GameLike,
    *players: PlayerLike,
    games: int = 10_000,
    fixed_seats: bool = False,
    settings: Changes = None,
    seed: int = 0,
    threads: int | None = None,
    show_progress: bool = False,
) -> MatchResult:
    """The first player's results. Two players play each deal from both seats, unless fixed."""
    loaded = load_game(game, settings)
    check_range("games", games, 1, MOST_GAMES)
    if len(players) != loaded.seats:
        wanted = (
            "one player (a tournament compares several)" if loaded.seats == 1 else "two players"
        )
        raise InputError(
            f"A match of {loaded.id} takes {wanted}, not {len(players)}. "
            f"Its bots are: {', '.join(bot_names(loaded.definition))}."
        )
    lineup = [load_player(loaded, each) for each in players]
    threads = _ready(loaded, threads)
    with progress("Playing", show_progress) as report:
        return play_match(
            loaded,
            lineup,
            games=games,
            seed=seed,
            threads=threads,
            swap_seats=not fixed_seats,
            report=report,
        )


def tournament(
    game: GameLike,
    *players: PlayerLike,
    games: int = 10_000,
    settings: Changes = None,
    seed: int = 0,
    threads: int | None = None,
    show_progress: bool = False,
) -> TournamentResult:
    """Every player against every other, for `games` games each. By default, the game's bots."""
    loaded = load_game(game, settings)
    check_range("games", games, 1, MOST_GAMES)
    entrants = players or bot_names(loaded.definition)
    check_range("The number of players", len(entrants), loaded.seats, MOST_PLAYERS)
    pool = [load_player(loaded, each) for each in entrants]
    threads = _ready(loaded, threads)
    with progress("Playing", show_progress) as report:
        return play_tournament(loaded, pool, games=games, seed=seed, threads=threads, report=report)


def train(
    game: GameLike,
    out: Folder,
    *,
    opponent: Opponents = None,
    steps: int | None = None,
    seconds: float | None = None,
    settings: Changes = None,
    seed: int = 0,
    threads: int | None = None,
    overwrite: bool = False,
    show_progress: bool = False,
) -> TrainResult:
    """Train an agent and save it in `out`. By default each game draws one of the bots to face."""
    loaded, folder = load_game(game, settings), Path(out).expanduser()
    budget = Budget.checked(DEFAULT_STEPS if steps is None and seconds is None else steps, seconds)
    if opponent is None and loaded.seats == 2:
        opponent = bot_names(loaded.definition)
    opponents = load_opponents(loaded, opponent)
    threads = _ready(loaded, threads)
    claim_folder(folder, [AGENT_FILE, *CURVE_FILES], overwrite)

    from deckwright.training.ppo import train_agent  # It imports torch, which is slow.

    training = train_agent(
        loaded,
        opponents,
        budget,
        name=AGENT,
        seed=seed,
        threads=threads,
        show_progress=show_progress,
    )
    _save_training(folder, loaded, training)
    return TrainResult(
        **provenance(loaded, seed),
        out=folder,
        opponents=training.opponents,
        steps=training.steps,
        seconds=training.seconds,
        curve=training.curve,
    )


def audit(
    game: GameLike,
    out: Folder,
    *,
    effort: str = "standard",
    settings: Changes = None,
    seed: int = 0,
    threads: int | None = None,
    overwrite: bool = False,
    show_progress: bool = False,
) -> AuditReport:
    """Train an agent, play a tournament, and write report.html, report.json and agent/."""
    loaded, folder = load_game(game, settings), Path(out).expanduser()
    if effort not in EFFORTS:
        raise InputError(f"There is no effort {effort!r}. {suggest(effort, EFFORTS)}")
    threads = _ready(loaded, threads)
    claim_folder(folder, [*REPORT_FILES, AGENT], overwrite)
    report, training = run_audit(
        loaded, EFFORTS[effort], seed=seed, threads=threads, show_progress=show_progress
    )

    from deckwright.report.page import render_page  # It imports matplotlib, which is slow.

    command = _command(game, settings, "--effort", effort, "--seed", str(seed), "--out", "DIR")
    contents = render_page(report, command), report.model_dump_json(indent=1)
    _save_training(folder / AGENT, loaded, training)
    for name, content in zip(REPORT_FILES, contents, strict=True):
        write_atomically(folder / name, content)
    return report


def _command(game: GameLike, settings: Changes, *options: str) -> str:
    """The command line that does what this call of `audit` did."""
    name, changes = (game.id, game.settings.changes()) if isinstance(game, Game) else (game, {})
    words = ["deckwright", "audit", os.fspath(name)]
    for setting, value in {**changes, **(settings or {})}.items():
        words += ["--set", f"{setting}={'TABLE.csv' if isinstance(value, list | tuple) else value}"]
    return shlex.join([*words, *options])


def _ready(game: Game, threads: int | None) -> int:
    """The threads to use. It also compiles the game, before another progress bar starts."""
    threads = min(available_threads(), MOST_THREADS) if threads is None else threads
    check_range("threads", threads, 1, MOST_THREADS)
    _ = game.linked
    return threads


def _save_training(folder: Path, game: Game, training: Training) -> None:
    from deckwright.report.charts import learning_curve

    save_agent(folder, training.agent, game, training.seed)
    rows = [f"{point.steps},{point.games},{point.reward:.6g}\n" for point in training.curve]
    contents = "".join(["steps,games,reward\n", *rows]), learning_curve(training.curve)
    for name, content in zip(CURVE_FILES, contents, strict=True):
        write_atomically(folder / name, content)
