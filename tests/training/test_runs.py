"""Checkpoints, logs and training settings."""

import subprocess
import sys
import time

import pytest
import safetensors.numpy
from tensorboard.backend.event_processing.event_accumulator import EventAccumulator

import deckwright
from deckwright import InputError
from deckwright.training.recipe import FOLDER, SECTIONS, load_recipe

KILLABLE = """
import sys, deckwright, deckwright.training.loop as loop
loop.SECONDS_BETWEEN_CHECKPOINTS = 0
deckwright.train("tarot-academy-small", sys.argv[1], opponent=sys.argv[2], steps=10**10, threads=1)
"""


@pytest.mark.parametrize("opponent", ["greedy", "self"])
def test_a_killed_run_resumes_from_its_weights(tmp_path, opponent):
    checkpoint = tmp_path / "checkpoint.safetensors"
    with subprocess.Popen([sys.executable, "-c", KILLABLE, tmp_path, opponent]) as process:
        while not checkpoint.exists():
            assert process.poll() is None
            time.sleep(0.1)
        process.kill()
    saved = safetensors.numpy.load_file(checkpoint)

    def train(**options):
        options = {"opponent": opponent, "steps": 1, **options}
        return deckwright.train("tarot-academy-small", tmp_path, **options)

    with pytest.raises(InputError, match="unfinished run"):
        train()
    with pytest.raises(InputError, match="other seed"):
        train(resume=True, seed=1)
    whole = checkpoint.read_bytes()
    checkpoint.write_bytes(whole[:-50])
    with pytest.raises(InputError, match="damaged"):
        train(resume=True)

    checkpoint.write_bytes(whole)
    done = train(resume=True).steps  # The budget is spent already, so this only saves the agent.
    kept = "magnet" if opponent == "self" else "scorer"
    agent = deckwright.load_player("tarot-academy-small", tmp_path)
    assert (agent.weights["score"] == saved[f"{kept}.score.weight"]).all()
    assert not checkpoint.exists()

    checkpoint.write_bytes(whole)
    assert done < train(resume=True, steps=done + 1000).steps < 2 * done + 1000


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
