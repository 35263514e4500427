"""The `audit` command."""

import re
from collections.abc import Sequence
from pathlib import Path

import tomlkit

from deckwright.agents.bot_file import bot_content
from deckwright.agents.exact.solution import Solution
from deckwright.agents.list_bot import ListBot, in_words
from deckwright.agents.stored import AGENT_FILE, SOLUTION_FILE, save_solution
from deckwright.api.common import Changes, PathLike, beliefs, command_line, ready
from deckwright.api.training import save_training
from deckwright.evaluation.audit import Audit
from deckwright.evaluation.audit_report import AuditReport
from deckwright.evaluation.effort import effort_named
from deckwright.evaluation.lab import Lab
from deckwright.evaluation.pool import AGENT, Pool
from deckwright.evaluation.readings import other_readings
from deckwright.games.loading import GameLike, load_game
from deckwright.report.starter import comment
from deckwright.support.files import claim_folder, write_atomically
from deckwright.support.progress import progress

PAGE, DATA, STRATEGY, STRATEGIES = "report.html", "report.json", "strategy.toml", "strategies"
# The strategies that any release writes.
_WRITTEN = re.compile(r"[0-8]-line|[1-3]-rule|(short-)?blind")


def audit(
    game: GameLike,
    out: PathLike,
    *,
    effort: str = "standard",
    claims: Sequence[str] = (),
    readings: bool | None = None,
    settings: Changes = None,
    seed: int = 0,
    threads: int | None = None,
    overwrite: bool = False,
    show_progress: bool = False,
) -> AuditReport:
    """Write report.html, report.json, strategy.toml, strategies/ and agent/.

    `claims` join those of a rules file. Other `readings` are tried by default in a deep audit.
    """
    loaded, folder, work = load_game(game, settings), Path(out).expanduser(), effort_named(effort)
    believed, margins = beliefs(game, loaded, claims)
    threads = ready(loaded, threads)
    claim_folder(folder, [PAGE, DATA, STRATEGY, STRATEGIES, AGENT], overwrite)
    lab = Lab(loaded, work, seed, threads, margins)
    with progress(f"Auditing {loaded.definition.title}", show_progress) as bar:
        report = Audit(lab, believed, bar).report()
    tried = work.tries_readings if readings is None else readings
    report = report.model_copy(
        update={"readings": other_readings(lab, report.findings, tried, show_progress)}
    )

    options = f"--effort {effort} --seed {seed} --threads {threads} --out DIR".split()
    options += ["--readings"] * (tried > work.tries_readings) + [
        word for each in claims for word in ("--claim", each)
    ]
    save_audit(folder, report, lab.pool, command_line("audit", game, settings, *options))
    return report


def save_audit(folder: Path, report: AuditReport, pool: Pool, command: str) -> None:
    from deckwright.report.page import render_audit  # It imports matplotlib, which is slow.

    files = {PAGE: render_audit(report, pool.game, command), DATA: report.model_dump_json(indent=1)}
    found = pool.strategies
    for bot in [*found.by_length, *found.blind] if found else ():
        stem = bot.name.removesuffix(" strategy").replace(" ", "-")
        files[f"{STRATEGIES}/{stem}.toml"] = _bot_file(bot)
    files[STRATEGY] = _bot_file(
        found.best if found else ListBot("", "Picks at random.", (), pool.game.numbers)
    )
    if isinstance(pool.first_yardstick, Solution):
        save_solution(folder / AGENT, pool.first_yardstick, pool.game)
    else:
        save_training(folder / AGENT, pool.training)
    # What an audit that is being replaced left, and this one does not write, would mislead.
    (folder / AGENT / (AGENT_FILE if pool.solver else SOLUTION_FILE)).unlink(missing_ok=True)
    for name, content in reversed(files.items()):
        write_atomically(folder / name, content)
    for path in (folder / STRATEGIES).glob("*.toml"):
        if _WRITTEN.fullmatch(path.stem) and f"{STRATEGIES}/{path.name}" not in files:
            path.unlink()


def _bot_file(bot: ListBot) -> str:
    words = "".join(map(comment, in_words(bot.groups(), bot.glossary())))
    return f"{words}\n{tomlkit.dumps(bot_content(bot.description, bot.rules))}"
