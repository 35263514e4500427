"""The `audit` command."""

import os
import shlex
from pathlib import Path

from deckwright.api.common import Changes, PathLike, ready
from deckwright.api.teaching import save_training
from deckwright.engine.game import Game
from deckwright.evaluation.audit import AGENT, EFFORTS, AuditReport, run_audit
from deckwright.games.loading import GameLike, load_game
from deckwright.report.wording import as_typed
from deckwright.support.errors import InputError, suggest
from deckwright.support.files import claim_folder, write_atomically

REPORT_FILES = "report.html", "report.json"


def audit(
    game: GameLike,
    out: PathLike,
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
    threads = ready(loaded, threads)
    claim_folder(folder, [*REPORT_FILES, AGENT], overwrite)
    report, training = run_audit(
        loaded, EFFORTS[effort], seed=seed, threads=threads, show_progress=show_progress
    )

    from deckwright.report.page import render_page  # It imports matplotlib, which is slow.

    options = f"--effort {effort} --seed {seed} --threads {threads} --out DIR"
    command = _command(game, settings, *options.split())
    contents = render_page(report, command), report.model_dump_json(indent=1)
    save_training(folder / AGENT, training)
    for name, content in zip(REPORT_FILES, contents, strict=True):
        write_atomically(folder / name, content)
    return report


def _command(game: GameLike, settings: Changes, *options: str) -> str:
    """The command line that does what this call of `audit` did."""
    name, changes = (
        (game.reference, game.settings.changes()) if isinstance(game, Game) else (game, {})
    )
    words = ["deckwright", "audit", os.fspath(name)]
    for setting, value in {**changes, **(settings or {})}.items():
        is_table = isinstance(value, list | tuple | dict) and not all(
            isinstance(v, str) for v in value
        )
        words += ["--set", f"{setting}={'TABLE.csv' if is_table else as_typed(value)}"]
    return shlex.join([*words, *options])
