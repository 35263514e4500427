"""A match's games as JSON Lines, and playing one again. docs/commands.md has the format."""

import itertools
from collections.abc import Sequence
from pathlib import Path
from typing import Any, Literal

import numpy as np
from pydantic import NonNegativeInt, ValidationError

from deckwright.engine.game import Game
from deckwright.engine.provenance import Result
from deckwright.engine.simulation.playouts import Played
from deckwright.engine.table import Table
from deckwright.evaluation.matches.match import seed_of_deals
from deckwright.support.errors import InputError, check_range, explain
from deckwright.support.folders.result_folder import writing

LAST_DEAL = 2**62


class RecordedGame(Result):
    format: Literal[1] = 1
    game: str
    rules_version: int
    settings: dict[str, Any]  # Those that are not at their defaults.
    seed: int
    deal: NonNegativeInt
    players: list[str]  # By seat, as the rewards are.
    rewards: list[float]
    turns: int
    stalemate: bool
    movers: list[int]
    actions: list[int]
    moves: list[str]  # The actions' names.


class RecordWriter:
    """It adds whole lines to the file, so a match that is stopped leaves the games so far."""

    def __init__(self, path: Path, game: Game, players: Sequence[str], seed: int) -> None:
        self._path, self._game, self._players, self._seed = path, game, players, seed
        self._settings = game.settings.changes()

    def __call__(self, deals: range, played: Played, moves: np.ndarray) -> None:
        game, lines = self._game, []
        for at, seating in np.ndindex(played.courses.shape):
            course = played.courses[at, seating]
            made = moves[at, seating, : course["decisions"]]
            recorded = RecordedGame(
                game=game.id,
                rules_version=game.definition.rules_version,
                settings=self._settings,
                seed=self._seed,
                deal=deals[at],
                players=[self._players[each] for each in played.seatings[seating]],
                rewards=played.rewards[at, seating].tolist(),
                turns=int(course["turns"]),
                stalemate=bool(course["stalemate"]),
                movers=made["seat"].tolist(),
                actions=made["action"].tolist(),
                moves=[game.action_names[each] for each in made["action"].tolist()],
            )
            lines.append(recorded.model_dump_json() + "\n")
        with writing(self._path.parent), self._path.open("a", encoding="utf-8", newline="") as file:
            file.write("".join(lines))


def read_game(path: Path, number: int) -> RecordedGame:
    """Games count from 1."""
    try:
        with path.open(encoding="utf-8-sig") as file:
            line = next(itertools.islice(filter(str.strip, file), number - 1, None), None)
    except (OSError, UnicodeDecodeError) as error:
        raise InputError(f"{path} cannot be read as a record: {error}.") from None
    if line is None:
        raise InputError(f"{path} has no game {number:,}.")
    try:
        return RecordedGame.model_validate_json(line)
    except ValidationError as error:
        raise InputError(f"Game {number:,} of {path} is damaged. {explain(error)}") from None


def replay_game(game: Game, recorded: RecordedGame) -> list[Table]:
    """Under the record's own settings. It must end as it did, or the rules have changed."""
    definition = game.definition
    if (recorded.game, recorded.rules_version) != (game.id, definition.rules_version):
        raise InputError(
            f"The record is of {recorded.game}, at version {recorded.rules_version} of its rules, "
            f"and not of {game.id} at version {definition.rules_version}."
        )
    check_range("The record's deal", recorded.deal, 0, LAST_DEAL)
    game = Game(definition, definition.read_settings(recorded.settings))
    positions = [Table.of_deal(game, seed_of_deals(recorded.seed), recorded.deal)]
    for number, action in enumerate(recorded.actions, start=1):
        table = positions[-1].copy()
        if action not in table.legal():
            raise _changed(f"its move {number} is not legal")
        table.play(action)
        positions.append(table)
    if not positions[-1].over or positions[-1].rewards != recorded.rewards:
        raise _changed("it ends in another way")
    return positions


def _changed(what: str) -> InputError:
    return InputError(f"The game cannot be replayed: {what}. Its rules or its record have changed.")
