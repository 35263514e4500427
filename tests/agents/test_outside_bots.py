import gymnasium
import numpy as np
import pytest

import deckwright
from deckwright import InputError, Table, load_game, load_player

SOURCE = """
import numpy as np

def first(observations, masks):
    return masks.argmax(1)

def even(observations, masks):
    return masks / masks.sum(1, keepdims=True)

def broken(observations, masks):
    return observations[999_999]
"""


@pytest.fixture
def bots(tmp_path, monkeypatch):
    (tmp_path / "outside_bots.py").write_text(SOURCE)
    (tmp_path / "first.toml").write_text("[[rule]]")
    monkeypatch.chdir(tmp_path)


@pytest.mark.parametrize("name", ["outside_bots:first", "outside_bots.py:first"])
@pytest.mark.parametrize(("game", "others"), [("tarot-academy", ["random"]), ("magicians", [])])
def test_it_plays_just_as_its_compiled_twin(bots, name, game, others):
    ours, twin = (
        deckwright.match(game, each, *others, games=5_000) for each in (name, "first.toml")
    )
    assert (ours.mean, ours.decisions) == (pytest.approx(twin.mean), twin.decisions)


def test_it_is_asked_in_batches_and_only_about_its_own_choices():
    sizes = []

    def policy(observations, masks):
        assert np.array_equal(observations[:, :40] > 0, masks)  # The hand comes first.
        sizes.append(len(masks))
        return masks.argmax(1)

    deckwright.match("tarot-academy", policy, "greedy", games=1_000)
    assert sizes[0] == 1_000


def test_it_is_an_opponent_in_environments(bots):
    def run(opponent):
        envs = gymnasium.make_vec("deckwright/TarotAcademy-v0", 8, opponent=[opponent, "greedy"])
        steps = [envs.reset(seed=0)]
        for _ in range(40):
            steps.append(envs.step(steps[-1][-1]["action_mask"].argmax(1)))
        return np.concatenate([np.c_[step[0], step[1], step[2]] for step in steps[1:]])

    assert np.array_equal(run("outside_bots:first"), run("first.toml"))


def test_probabilities_are_read_exactly(bots):
    measured = deckwright.solve("kuhn-poker", players=["outside_bots:even", "random"]).players
    assert measured["outside_bots:even"] == measured["random"]
    game = load_game("kuhn-poker")
    assert Table(game).odds(load_player(game, "outside_bots:even")) == {0: 0.5, 1: 0.5}
    assert deckwright.picture(game, "outside_bots:even").charts[0].cells[0].taken == 0.5


@pytest.mark.parametrize(
    ("player", "message"),
    [
        ("outside_bots:frist", "Did you mean 'first'"),
        ("nowhere:first", "No module named 'nowhere'"),
        ("outside_bots.py", "outside_bots.py:policy"),
        ("outside_bots:broken", r"IndexError.*\n.*outside_bots.py, line 11"),
        (lambda observations, masks: masks.argmin(1), "chose action .*the mask allows only"),
        (lambda observations, masks: np.ones(masks.shape), "Multiply by `masks`"),
        (lambda observations, masks: -1.0 * masks, "probability under 0"),
        (lambda observations, masks: 0, "should return .* whole actions"),
    ],
)
def test_a_bad_outside_bot_is_explained(bots, player, message):
    with pytest.raises(InputError, match=message):
        deckwright.match("tarot-academy", player, "random", games=10)
