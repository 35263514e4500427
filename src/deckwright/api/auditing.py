"""The `audit` command."""

import os
from collections.abc import Sequence
from dataclasses import replace
from pathlib import Path

import tomlkit

from deckwright.agents.bot_file import bot_content
from deckwright.agents.exact.solution import Solution
from deckwright.agents.list_bot import ListBot, in_words
from deckwright.agents.loading import PlayerLike, listed_players
from deckwright.agents.stored import SOLUTION_FILE, solution_files
from deckwright.api.common import Changes, PathLike, command_line, game_words, ready
from deckwright.api.expectations import read_expectations
from deckwright.api.training import TRAINING_FILES, training_files
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.effort import effort_named
from deckwright.evaluation.audit.findings.evidence import KINDS
from deckwright.evaluation.audit.pipeline import examine
from deckwright.evaluation.audit.players.roster import AGENT, Roster
from deckwright.evaluation.audit.players.saving import training_to_save
from deckwright.evaluation.audit.readings import other_readings
from deckwright.evaluation.audit.report import AuditReport
from deckwright.evaluation.audit.reporting import build_report
from deckwright.evaluation.audit.store import UNFINISHED, check_unfinished, open_store
from deckwright.games.loading import GameLike, load_game
from deckwright.report.findings.sentences import with_sentences
from deckwright.report.page import Commands
from deckwright.report.starter import comment
from deckwright.support.errors import InputError
from deckwright.support.files import one_or_more
from deckwright.support.folders.result_folder import Files, open_folder
from deckwright.support.inputs import noting_inputs
from deckwright.support.progress import progress
from deckwright.support.shell import pasteable

PAGE, DATA, STRATEGY, STRATEGIES = "report.html", "report.json", "strategy.toml", "strategies"
_STEMS = *(f"{lines}-line" for lines in range(9)), "blind", "short-blind"
_NAMES = (
    PAGE,
    DATA,
    STRATEGY,
    *(f"{STRATEGIES}/{stem}.toml" for stem in _STEMS),
    *(f"{AGENT}/{name}" for name in (*TRAINING_FILES, SOLUTION_FILE)),
)


@noting_inputs()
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
    loaded, work = load_game(game, settings), effort_named(effort)
    players = listed_players(players)
    expectations = read_expectations(game, loaded, claims, players)
    if needs_claims and not expectations.claims:
        raise InputError(
            "There are no claims to fail on. Give --claim, or a rules file that has some."
        )
    conditions, threads = expectations.conditions(work, seed), ready(loaded, threads)
    tried = work.tries_readings if readings is None else readings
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
    again, words = command_line("audit", game, settings, *options), game_words(game, settings)

    with open_folder(out, "audit") as folder:
        identity = conditions.identity(loaded)
        check_unfinished(folder, identity, resume, overwrite)
        folder.claim(_NAMES, overwrite, resume)
        store = open_store(folder, identity, resume)
        brief = replace(conditions.brief(loaded, threads), store=store)
        with progress(f"Auditing {loaded.definition.title}", show_progress) as bar:
            examined = examine(brief, KINDS, expectations.claims, bar=bar)
            report = build_report(examined, bar.stage("Playing the tournament", 0.05))
        others = other_readings(brief, report.findings, tried, show_progress)
        report = with_sentences(report.model_copy(update={"readings": others}))
        commands = Commands(again, words, command_to_play(report, words, out))
        files = _files(brief, examined.rosters.usual, report, commands)
        folder.save(files, spent=folder.working_files(UNFINISHED))
    return report


def command_to_play(report: AuditReport, game: Sequence[str], out: PathLike) -> str:
    """The strategy takes the other seats, or with no other seat it gives the hints."""
    flag = "--hints" if report.scoring.is_solo else "--against"
    return pasteable("deckwright", "play", *game, "--web", flag, os.fspath(Path(out) / STRATEGY))


def _files(brief: Brief, roster: Roster, report: AuditReport, commands: Commands) -> Files:
    from deckwright.report.audit_page import render_audit  # It imports matplotlib, which is slow.

    game, found, player = roster.game, roster.strategies, roster.yardstick.first
    files = {PAGE: render_audit(report, game, commands), DATA: report.model_dump_json(indent=1)}
    for bot in [*found.by_length, *found.blind] if found else ():
        stem = bot.name.removesuffix(" strategy").replace(" ", "-")
        files[f"{STRATEGIES}/{stem}.toml"] = _bot_file(bot)
    files[STRATEGY] = _bot_file(
        found.best if found else ListBot("", "Picks at random.", (), game.numbers)
    )
    if isinstance(player, Solution):
        stored = solution_files(player, game)
    else:
        saved = training_to_save(brief, roster)
        agent = saved.end.agent(AGENT, saved.description)
        stored = training_files(agent, game, report.seed, saved.history.curve)
    return {**{f"{AGENT}/{name}": content for name, content in stored.items()}, **files}


def _bot_file(bot: ListBot) -> str:
    words = "".join(map(comment, in_words(bot.groups(), bot.glossary())))
    return f"{words}\n{tomlkit.dumps(bot_content(bot.description, bot.rules))}"
