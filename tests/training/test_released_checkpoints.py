"""Unfinished runs that a release stored."""

import json
import shutil

import pytest
import safetensors.numpy
from released import CHECKPOINTS, NARROW, STORED

import deckwright


@pytest.mark.parametrize("name", CHECKPOINTS)
def test_a_checkpoint_of_format_1_resumes_with_its_weights_and_steps(name, tmp_path):
    game, opponent = CHECKPOINTS[name]
    folder = shutil.copytree(STORED / "checkpoints" / name, tmp_path / name)
    with safetensors.safe_open(folder / "checkpoint.safetensors", "np") as file:
        history = json.loads(file.metadata()["deckwright"])["history"]
        kept = {"self-play": "magnet", "averaged": "mean"}.get(name, "scorer")
        hidden = file.get_tensor(f"{kept}.hidden.weight").T

    # One last update, at a rate near 0, leaves the weights where they were.
    steps = history["steps"] + 1
    result = deckwright.train(
        game, folder, opponent=opponent, config=NARROW, resume=True, steps=steps
    )
    assert history["steps"] < result.steps < 2 * history["steps"]
    assert [point.model_dump() for point in result.curve[: len(history["curve"])]] == history[
        "curve"
    ]
    assert deckwright.load_player(game, folder).weights["hidden"] == pytest.approx(hidden, abs=0.05)
