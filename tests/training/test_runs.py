"""Checkpoints, logs and training settings."""

import json
import subprocess
import sys
import time

import pytest
import safetensors.numpy
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import deckwright
from deckwright import InputError
from deckwright.training import loop
from deckwright.training.checkpoint import save_checkpoint
from deckwright.training.recipe import FOLDER, SECTIONS, load_recipe

KILLABLE = """
import sys, deckwright, deckwright.training.loop as loop
loop.SECONDS_BETWEEN_CHECKPOINTS = 0
deckwright.train("tarot-academy-small", sys.argv[1], opponent=sys.argv[2], learner=sys.argv[3],
                 steps=10**10)
"""


@pytest.mark.parametrize(
    ("opponent", "learner"), [("greedy", "deckwright"), ("self", "deckwright"), ("greedy", "sb3")]
)
def test_a_killed_run_resumes_from_its_weights(tmp_path, opponent, learner):
    checkpoint = tmp_path / "checkpoint.safetensors"
    with subprocess.Popen([sys.executable, "-c", KILLABLE, tmp_path, opponent, learner]) as process:
        while not checkpoint.exists():
            assert process.poll() is None
            time.sleep(0.1)
        process.kill()
    saved = safetensors.numpy.load_file(checkpoint)

    def train(**options):
        options = {"opponent": opponent, "learner": learner, "steps": 1, **options}
        return deckwright.train("tarot-academy-small", tmp_path, **options)

    with pytest.raises(InputError, match="unfinished run"):
        train()
    with pytest.raises(InputError, match="other seed"):
        train(resume=True, seed=1)
    (config := tmp_path / "other.toml").write_text(
        "[best_response]\nepochs = 2\n[self_play]\nepochs = 2"
    )
    with pytest.raises(InputError, match="other recipe"):
        train(resume=True, config=config)
    whole = checkpoint.read_bytes()
    checkpoint.write_bytes(whole[:-50])
    with pytest.raises(InputError, match="damaged"):
        train(resume=True)

    checkpoint.write_bytes(whole)
    with pytest.raises(InputError, match="already past that budget"):
        train(resume=True)
    with pytest.raises(InputError, match="holds other work"):
        deckwright.solve("kuhn-poker", tmp_path)

    with safetensors.safe_open(checkpoint, "np") as file:
        done = json.loads(file.metadata()["deckwright"])["history"]["steps"]
    assert done < train(resume=True, steps=done + 1).steps < 2 * done
    # One last update, at a rate near 0, leaves the weights where they were.
    kept = saved[f"{'magnet' if opponent == 'self' else 'scorer'}.hidden.weight"].T
    agent = deckwright.load_player("tarot-academy-small", tmp_path)
    assert agent.weights["hidden"] == pytest.approx(kept, abs=0.01)
    assert not checkpoint.exists()


def test_a_resumed_run_keeps_its_first_budget(tmp_path, monkeypatch):
    def interrupt(*arguments):
        save_checkpoint(*arguments)
        raise KeyboardInterrupt

    with monkeypatch.context() as patch:
        patch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
        patch.setattr(loop, "save_checkpoint", interrupt)
        with pytest.raises(KeyboardInterrupt):
            deckwright.train("blackjack", tmp_path, steps=4096)
    assert deckwright.train("blackjack", tmp_path, resume=True).steps == 4096
    deckwright.train("blackjack", tmp_path, steps=100, overwrite=True)
    assert len(list((tmp_path / "tensorboard").iterdir())) == 1


def test_tensorboard_gets_the_curve(trained):
    events = EventAccumulator(str(trained.out / "tensorboard")).Reload()
    logged = [(event.step, event.value) for event in events.Scalars("reward")]
    assert logged == [(point.steps, pytest.approx(point.reward)) for point in trained.curve]


@pytest.mark.parametrize("path", sorted(FOLDER.glob("*.toml")), ids=lambda path: path.stem)
def test_each_built_in_recipe_is_valid(path):
    recipes = [load_recipe(path.stem, section) for section in SECTIONS]
    defaults = [load_recipe("no such game", section) for section in SECTIONS]
    assert (recipes == defaults) == (path.stem == "default")


def test_a_config_file_changes_the_network(tmp_path):
    (config := tmp_path / "narrow.toml").write_text("[best_response]\nwidth = 8")
    deckwright.train("blackjack", tmp_path, steps=500, config=config)
    assert deckwright.load_player("blackjack", tmp_path).network.width == 8


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("[best_response]\nwidht = 8", "Did you mean 'width'"),
        ("[best_response]\nwidth = 0", "width is 0"),
        ("width = 8", "not a .section"),
        ("[self_play]\nwidth = 8", "would change nothing"),
    ],
)
def test_a_bad_config_is_explained(tmp_path, text, message):
    (config := tmp_path / "bad.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        deckwright.train("blackjack", tmp_path, config=config)
