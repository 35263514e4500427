"""A stored player's folder: JSON, and the safetensors file that it names. Nothing is pickled."""

import hashlib
import json
from pathlib import Path
from typing import Any, Literal, TypeVar

import numpy as np
import safetensors
import safetensors.numpy
from pydantic import BaseModel, Field, ValidationError

from deckwright.agents.exact.solution import Solution
from deckwright.agents.exact.solver import Solver
from deckwright.agents.neural import Network, NeuralAgent
from deckwright.agents.perceptron import Perceptron, PerceptronAgent
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player, Policy
from deckwright.engine.provenance import Origin, origin
from deckwright.support.errors import InputError, explain
from deckwright.support.files import read_bytes, read_text
from deckwright.support.notices import NOTICES

AGENT_FILE, SOLUTION_FILE = "agent.json", "solution.json"
FORMAT = 2  # The newest. Only a perceptron needs it.
LARGEST_WEIGHTS = 500_000_000


class _Versioned(BaseModel):
    format: int


class _PlayerFile(Origin):
    format: Literal[1, 2] = 1
    description: str
    weights: str = Field(pattern=r"^weights-[0-9a-f]{16}\.safetensors$")


class _AgentFile(_PlayerFile):
    network: Network | Perceptron


class _SolutionFile(_PlayerFile):
    needs_recall: bool
    keyed_on: dict[str, int]  # What the table's keys were made from, and the size of each part.


class _StoredSolution(Solution):
    """A solution is exact for one game only, so it refuses files that have been edited."""

    def __init__(self, folder: Path, file: _SolutionFile, table: dict[str, np.ndarray]) -> None:
        name = folder.resolve().name
        super().__init__(name, file.description, file.settings, file.needs_recall, table)
        self._folder, self._origin = folder, file

    def prepare(self, game: Game) -> tuple[Policy, np.ndarray]:
        if edited := self._origin.edited_files(game):
            raise InputError(
                f"{self._folder} solves {game.id} as it was before a change to "
                f"{', '.join(edited)}. Solve the game again."
            )
        return super().prepare(game)


File = TypeVar("File", bound=_PlayerFile)


def agent_files(
    agent: NeuralAgent | PerceptronAgent, game: Game, seed: int
) -> dict[str, str | bytes]:
    fields = origin(game, seed) | {"description": agent.description, "network": agent.network}
    if isinstance(agent, PerceptronAgent):
        fields["format"] = FORMAT
    return _files(AGENT_FILE, _AgentFile, fields, agent.weights)


def solution_files(solution: Solution, game: Game) -> dict[str, str | bytes]:
    fields = origin(game, seed=0) | {
        "description": solution.description,
        "needs_recall": solution.needs_recall,
        "keyed_on": _keyed_on(game, solution.needs_recall),
    }
    return _files(SOLUTION_FILE, _SolutionFile, fields, solution.table)


def load_stored(folder: Path, game: Game) -> Player:
    if (folder / AGENT_FILE).is_file():
        return _load_agent(folder, game)
    if (folder / SOLUTION_FILE).is_file():
        return _load_solution(folder, game)
    inner = next(folder.glob(f"*/{AGENT_FILE}"), None)
    hint = f"Did you mean {inner.parent}?" if inner else "Give a folder that train or solve wrote."
    raise InputError(f"{folder} has no {AGENT_FILE} or {SOLUTION_FILE}. {hint}")


def _load_agent(folder: Path, game: Game) -> Player:
    file = _read_for(game, folder / AGENT_FILE, _AgentFile)
    network = file.network
    weights = _read_weights(folder / file.weights)
    if {name: each.shape for name, each in weights.items()} != network.shapes():
        raise _damaged(folder / file.weights)
    name = folder.resolve().name
    agent: Player
    if isinstance(network, Perceptron):
        agent = PerceptronAgent(name, file.description, network, weights)
    else:
        agent = NeuralAgent(name, file.description, network, weights)
    agent.prepare(game)
    _note_differences(folder, file, game)
    return agent


def _note_differences(folder: Path, file: _AgentFile, game: Game) -> None:
    """An agent still plays after a change, but the user should know why it may look weak."""
    if edited := file.edited_files(game):
        NOTICES.warning(
            f"{folder} was trained before a change to {', '.join(edited)}, so it may play worse."
        )
    if settings := [_difference(*each) for each in file.other_settings(game).items()]:
        NOTICES.warning(
            f"{folder} was trained under other settings, so it may play worse: "
            f"{'; '.join(settings)}."
        )


def _difference(name: str, values: tuple[Any, Any]) -> str:
    then, now = (json.dumps(each, ensure_ascii=False) for each in values)
    is_table = "{" in then + now
    return f"{name} was another table" if is_table else f"{name} was {then} and is now {now}"


def _load_solution(folder: Path, game: Game) -> Solution:
    file = _read_for(game, folder / SOLUTION_FILE, _SolutionFile)
    table = _read_weights(folder / file.weights)
    forms = {name: (each.dtype, each.shape) for name, each in table.items()}
    length = (np.size(table.get("keys", 0)),)
    if forms != {"keys": (np.dtype(np.int64), length), "odds": (np.dtype(float), length)}:
        raise _damaged(folder / file.weights)
    solution = _StoredSolution(folder, file, table)
    solution.prepare(game)
    keyed_on = _keyed_on(game, file.needs_recall)  # A game's own key is held by its rules version.
    if keyed_on and list(file.keyed_on.items()) != list(keyed_on.items()):
        raise InputError(f"{folder} solves an older form of {game.id}. Solve the game again.")
    has_secrets = game.knowledge is not None and game.definition.redeal is not None
    if has_secrets and not file.needs_recall and file.files is None and Solver(game).needs_recall:
        raise InputError(f"{folder} plays by cards that are face down. Solve the game again.")
    return solution


def _keyed_on(game: Game, needs_recall: bool) -> dict[str, int]:
    if needs_recall:
        return {part.name: part.size for part in game.slices if part.size}
    if game.merging or game.definition.state_key:
        return {}
    keyed = game.definition.keyed_words(game.settings)
    return {name: 8 * len(words) for name, words in keyed.items()}


def _weights_name(content: bytes) -> str:
    return f"weights-{hashlib.sha256(content).hexdigest()[:16]}.safetensors"


def _files(
    name: str, kind: type[File], fields: dict[str, Any], arrays: dict[str, np.ndarray]
) -> dict[str, str | bytes]:
    content = safetensors.numpy.save(arrays)
    file = kind(**fields, weights=_weights_name(content))
    return {file.weights: content, name: file.model_dump_json(indent=1)}


def _read(path: Path, kind: type[File]) -> File:
    text = read_text(path)
    try:
        if (version := _Versioned.model_validate_json(text).format) > FORMAT:
            raise InputError(f"{path} has format {version}, which needs a newer Deckwright.")
        return kind.model_validate_json(text)
    except ValidationError as error:
        raise InputError(f"{path} is damaged. {explain(error)}") from None


def _read_for(game: Game, path: Path, kind: type[File]) -> File:
    file = _read(path, kind)
    if file.game != game.id:
        raise InputError(f"{path.parent} was made for {file.game}, not {game.id}.")
    if file.rules_version != game.definition.rules_version:
        raise InputError(
            f"{path.parent} was made for version {file.rules_version} of the rules of {game.id}, "
            f"which are now at version {game.definition.rules_version}. Make it again."
        )
    return file


def _damaged(path: Path) -> InputError:
    return InputError(f"{path} is damaged. Copy the folder again, or make the player again.")


def _read_weights(path: Path) -> dict[str, np.ndarray]:
    content = read_bytes(path, LARGEST_WEIGHTS)
    if _weights_name(content) != path.name:
        raise _damaged(path)
    try:
        arrays = safetensors.numpy.load(content)
    except safetensors.SafetensorError:
        raise _damaged(path) from None
    if not all(np.isfinite(each).all() for each in arrays.values()):
        raise _damaged(path)
    return arrays
