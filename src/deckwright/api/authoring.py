"""The commands for making a game or a variant: `init`, `new` and `check`."""

import os
import re
from pathlib import Path

from deckwright.agents.bot_file import bot_content
from deckwright.agents.loading import bot_names, load_player
from deckwright.agents.rule_bot import RuleBot
from deckwright.api.common import Changes, PathLike, reference_from
from deckwright.engine.provenance import Result
from deckwright.evaluation.conformance.check import CheckResult, run_checks
from deckwright.games import builtin_ids, gallery_ids
from deckwright.games.loading import GameLike, RulesFile, load_game, player_from, rules_file_of
from deckwright.games.starting_points import starting_files
from deckwright.report import starter
from deckwright.support.errors import InputError
from deckwright.support.folders.result_folder import check_file, open_folder, save_file
from deckwright.support.inputs import noting_inputs
from deckwright.support.paths import home_expanded, is_file


class Written(Result):
    files: list[Path]


@noting_inputs()
def init(
    game: GameLike, folder: PathLike, *, settings: Changes = None, overwrite: bool = False
) -> Written:
    """Write a commented rules file, the game's tables and an example bot, ready to edit."""
    loaded, home = load_game(game, settings), home_expanded(folder)
    heading = f"Edit this, then try: deckwright audit {starter.RULES_FILE} --out report"
    brief = rules_file_of(game) or RulesFile(game="")
    files = starter.rules_files(
        loaded,
        reference_from(home, loaded),
        heading,
        claims=brief.claims,
        margins=brief.margins,
        players=[player_from(home, each) for each in brief.players],
        meant_to_be_bad=brief.meant_to_be_bad,
    )
    bots = [load_player(loaded, name) for name in bot_names(loaded.definition)]
    example = [bot for bot in bots if isinstance(bot, RuleBot)][:2][-1]
    content = bot_content(example.description, example.rules)
    files[starter.BOT_FILE] = starter.example_bot(loaded, content)
    with open_folder(home, "init") as held:
        held.claim(files, overwrite)
        held.save(files)
    return Written(files=[home / name for name in files])


def new(name: PathLike, *, like: str | None = None, overwrite: bool = False) -> Written:
    """Write NAME.py to rewrite as your own: a small game, or one of the gallery with its tables."""
    path = home_expanded(os.fspath(name).removesuffix(".py") + ".py")
    if not re.fullmatch(r"\w[\w -]*", path.stem):
        raise InputError(f"{path.stem!r} cannot name a game. Use letters, digits, - and _.")
    if path.stem.replace("_", "-") in ({*builtin_ids()} - {*gallery_ids()}) | {"deckwright"}:
        raise InputError(f"The name {path.stem!r} is taken. For a variant of a game, use init.")
    files = {path.with_name(each): text for each, text in starting_files(path.stem, like).items()}
    for file in files:
        check_file(file, overwrite)
    for file, text in reversed(files.items()):  # The game comes last, so it never lacks a table.
        save_file(file, text, replaces_ours=is_file(file) and file.read_bytes() == text.encode())
    return Written(files=list(files))


def check(game: GameLike, *, settings: Changes = None, seed: int = 0) -> CheckResult:
    """Run the conformance suite. The first fault is in the result, with the line that causes it."""
    return run_checks(load_game(game, settings), seed)
