"""An agent's folder: agent.json, and the safetensors file that it names. Nothing is pickled."""

import hashlib
from pathlib import Path
from typing import Literal

import numpy as np
import safetensors
import safetensors.numpy
from pydantic import BaseModel, Field, ValidationError

from deckwright.agents.neural import Network, NeuralAgent
from deckwright.engine.game import Game
from deckwright.engine.provenance import Provenance, provenance
from deckwright.support.errors import InputError, explain
from deckwright.support.files import read_bytes, read_text, write_atomically

AGENT_FILE = "agent.json"
FORMAT = 1
LARGEST_WEIGHTS = 200_000_000


class _Versioned(BaseModel):
    format: int


class _AgentFile(Provenance):
    format: Literal[1] = 1
    description: str
    network: Network
    weights: str = Field(pattern=r"^weights-[0-9a-f]{16}\.safetensors$")


def _weights_name(content: bytes) -> str:
    # Named by content, so new weights never touch the old ones until agent.json points at them.
    return f"weights-{hashlib.sha256(content).hexdigest()[:16]}.safetensors"


def save_agent(folder: Path, agent: NeuralAgent, game: Game, seed: int) -> None:
    content = safetensors.numpy.save(agent.weights)
    file = _AgentFile(
        **provenance(game, seed),
        description=agent.description,
        network=agent.network,
        weights=_weights_name(content),
    )
    replaced = _current_weights(folder)
    write_atomically(folder / file.weights, content)
    write_atomically(folder / AGENT_FILE, file.model_dump_json(indent=1))
    if replaced not in (None, file.weights):
        (folder / str(replaced)).unlink(missing_ok=True)


def load_agent(folder: Path, game: Game) -> NeuralAgent:
    file = _read(folder)
    if file.game != game.id:
        raise InputError(f"{folder} was trained for {file.game}, not {game.id}.")
    if file.rules_version != game.definition.rules_version:
        raise InputError(
            f"{folder} was trained for version {file.rules_version} of the rules of {game.id}, "
            f"which are now at version {game.definition.rules_version}. Train it again."
        )
    network = file.network
    if reason := network.mismatch(Network.for_game(game, network.width, network.mixed)):
        raise InputError(
            f"{folder} cannot play {game.id} under these settings, because {reason}. "
            f"Use the settings in its {AGENT_FILE}, or train it again."
        )
    weights = _read_weights(folder / file.weights, network)
    return NeuralAgent(folder.resolve().name, file.description, network, weights)


def _current_weights(folder: Path) -> str | None:
    try:
        return _read(folder).weights
    except InputError:
        return None


def _read(folder: Path) -> _AgentFile:
    path = folder / AGENT_FILE
    if not path.is_file():
        raise InputError(f"{folder} has no {AGENT_FILE}. Give a folder that train wrote.")
    text = read_text(path)
    try:
        if (version := _Versioned.model_validate_json(text).format) > FORMAT:
            raise InputError(f"{path} has format {version}, which needs a newer Deckwright.")
        return _AgentFile.model_validate_json(text)
    except ValidationError as error:
        raise InputError(f"{path} is damaged. {explain(error)}") from None


def _read_weights(path: Path, network: Network) -> dict[str, np.ndarray]:
    content = read_bytes(path, LARGEST_WEIGHTS)
    damaged = InputError(f"{path} is damaged. Copy the agent's folder again, or train it again.")
    if _weights_name(content) != path.name:
        raise damaged
    try:
        weights = safetensors.numpy.load(content)
    except safetensors.SafetensorError:
        raise damaged from None
    shapes = {name: (len(rows), network.width) for name, rows in network.rows().items()}
    if {name: each.shape for name, each in weights.items()} != shapes:
        raise damaged
    if not all(np.isfinite(each).all() for each in weights.values()):
        raise damaged
    return weights
