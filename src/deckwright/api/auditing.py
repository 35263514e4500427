"""The `audit` command."""

import os
import re
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import tomlkit

from deckwright.agents.bot_file import bot_content
from deckwright.agents.exact.solution import Solution
from deckwright.agents.list_bot import ListBot, in_words
from deckwright.agents.loading import PlayerLike, listed_players
from deckwright.agents.stored import AGENT_FILE, SOLUTION_FILE, save_solution
from deckwright.api.beliefs import read_beliefs
from deckwright.api.common import Changes, PathLike, command_line, ready
from deckwright.api.training import save_training
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.effort import effort_named
from deckwright.evaluation.audit.findings.evidence import KINDS
from deckwright.evaluation.audit.pipeline import examine
from deckwright.evaluation.audit.players.roster import AGENT, Roster
from deckwright.evaluation.audit.players.saving import training_to_save
from deckwright.evaluation.audit.readings import other_readings
from deckwright.evaluation.audit.report import AuditReport
from deckwright.evaluation.audit.reporting import write_report
from deckwright.evaluation.audit.store import open_store
from deckwright.games.loading import GameLike, load_game
from deckwright.report.starter import comment
from deckwright.support.errors import InputError
from deckwright.support.files import claim_folder, one_or_more, write_atomically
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
    players: PlayerLike | Sequence[PlayerLike] = (),
    needs_claims: bool = False,
    readings: bool | None = None,
    settings: Changes = None,
    seed: int = 0,
    threads: int | None = None,
    resume: bool = False,
    overwrite: bool = False,
    show_progress: bool = False,
) -> AuditReport:
    """Write report.html, report.json, strategy.toml, strategies/ and agent/.

    `claims` and `players` join those of a rules file. Other `readings` are tried by default in a
    deep audit. With `resume`, the searches and trainings that a stopped audit finished are reused.
    With `needs_claims`, it is an error to have none.
    """
    loaded, folder, work = load_game(game, settings), Path(out).expanduser(), effort_named(effort)
    players = listed_players(players)
    beliefs = read_beliefs(game, loaded, claims, players)
    if needs_claims and not beliefs.claims:
        raise InputError(
            "There are no claims to fail on. Give --claim, or a rules file that has some."
        )
    conditions, threads = beliefs.conditions(work, seed), ready(loaded, threads)
    claim_folder(folder, [PAGE, DATA, STRATEGY, STRATEGIES, AGENT], overwrite or resume)
    store = open_store(folder, conditions.identity(loaded), resume, overwrite)
    brief = replace(conditions.brief(loaded, threads), store=store)
    with progress(f"Auditing {loaded.definition.title}", show_progress) as bar:
        examined = examine(brief, KINDS, beliefs.claims, bar=bar)
        report = write_report(examined, bar.stage("Playing the tournament", 0.05))
    tried = work.tries_readings if readings is None else readings
    report = report.model_copy(
        update={"readings": other_readings(brief, report.findings, tried, show_progress)}
    )

    options = f"--effort {effort} --seed {seed} --threads {threads} --out DIR".split()
    if tried != work.tries_readings:
        options.append("--readings" if tried else "--no-readings")
    for claim in one_or_more(claims):
        options += ["--claim", claim]
    for player in players:
        options += [
            "--player",
            os.fspath(player) if isinstance(player, str | os.PathLike) else "PLAYER",
        ]
    _save(
        folder,
        brief,
        examined.rosters.usual,
        report,
        command_line("audit", game, settings, *options),
    )
    store.clear()
    return report


def _save(folder: Path, brief: Brief, roster: Roster, report: AuditReport, command: str) -> None:
    from deckwright.report.page import render_audit  # It imports matplotlib, which is slow.

    game, found, player = roster.game, roster.strategies, roster.yardstick.first
    files = {PAGE: render_audit(report, game, command), DATA: report.model_dump_json(indent=1)}
    for bot in [*found.by_length, *found.blind] if found else ():
        stem = bot.name.removesuffix(" strategy").replace(" ", "-")
        files[f"{STRATEGIES}/{stem}.toml"] = _bot_file(bot)
    files[STRATEGY] = _bot_file(
        found.best if found else ListBot("", "Picks at random.", (), game.numbers)
    )
    if isinstance(player, Solution):
        save_solution(folder / AGENT, player, game)
    else:
        saved = training_to_save(brief, roster)
        agent = saved.end.agent(AGENT, saved.description)
        save_training(folder / AGENT, agent, game, report.seed, saved.history.curve)
    # What an audit that is being replaced left, and this one does not write, would mislead.
    (folder / AGENT / (AGENT_FILE if roster.solver else SOLUTION_FILE)).unlink(missing_ok=True)
    for name, content in reversed(files.items()):
        write_atomically(folder / name, content)
    for path in (folder / STRATEGIES).glob("*.toml"):
        if _WRITTEN.fullmatch(path.stem) and f"{STRATEGIES}/{path.name}" not in files:
            path.unlink()


def _bot_file(bot: ListBot) -> str:
    words = "".join(map(comment, in_words(bot.groups(), bot.glossary())))
    return f"{words}\n{tomlkit.dumps(bot_content(bot.description, bot.rules))}"
