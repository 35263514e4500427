"""Taking a network in from a model in memory, and out to another program."""

import importlib.util
import json
from pathlib import Path

from deckwright.agents.loading import PlayerLike, load_player
from deckwright.agents.neural import NeuralAgent
from deckwright.agents.perceptron import PerceptronAgent
from deckwright.agents.stored import AGENT_FILE, SOLUTION_FILE, agent_files
from deckwright.api.common import Changes, PathLike
from deckwright.engine.game import Game
from deckwright.engine.provenance import Result
from deckwright.games.loading import GameLike, load_game
from deckwright.support.errors import InputError
from deckwright.support.folders.result_folder import check_file, open_folder, save_file
from deckwright.support.inputs import noting_inputs
from deckwright.support.paths import home_expanded


class ExportResult(Result):
    model: Path
    guide: Path


@noting_inputs()
def save_agent(
    game: GameLike,
    model: PlayerLike,
    out: PathLike,
    *,
    settings: Changes = None,
    overwrite: bool = False,
) -> Path:
    """Save a MaskablePPO model as an agent's folder, which holds no pickle."""
    loaded = load_game(game, settings)
    agent = _network(loaded, model, "saved")
    with open_folder(out, "train") as folder:
        folder.refuse_beside([SOLUTION_FILE])
        folder.claim([AGENT_FILE], overwrite)
        folder.save(agent_files(agent, loaded, seed=getattr(model, "seed", None) or 0))
    return folder.path


@noting_inputs()
def export(
    game: GameLike,
    player: PlayerLike,
    out: PathLike,
    *,
    settings: Changes = None,
    overwrite: bool = False,
) -> ExportResult:
    """Write an agent as an ONNX model, and beside it FILE.json, which explains its inputs."""
    loaded, path = load_game(game, settings), home_expanded(out)
    if path.suffix.casefold() != ".onnx":
        raise InputError(f"{path} should end in .onnx.")
    agent, result = (
        _network(loaded, player, "exported"),
        ExportResult(model=path, guide=path.with_suffix(".json")),
    )
    if importlib.util.find_spec("onnx") is None:
        raise InputError('Exporting needs ONNX. In the clone, run: pip install ".[export]"')
    from deckwright.agents.onnx_export import as_onnx, guide

    files: dict[Path, str | bytes] = {
        result.guide: json.dumps(guide(agent, loaded), indent=1),
        result.model: as_onnx(agent, loaded).SerializeToString(),
    }
    for each in files:
        check_file(each, overwrite)
    for each, content in files.items():
        save_file(each, content, replaces_ours=False)
    return result


def _network(game: Game, given: PlayerLike, purpose: str) -> NeuralAgent | PerceptronAgent:
    player = load_player(game, given)
    if not isinstance(player, NeuralAgent | PerceptronAgent):
        raise InputError(
            f"{player.name} cannot be {purpose}, because it is not one of these networks: an agent "
            "from train or an audit, or a MaskablePPO model with OptionPolicy or with a stock "
            "policy of tanh or ReLU layers and unnormalised observations."
        )
    player.prepare(game)
    return player
