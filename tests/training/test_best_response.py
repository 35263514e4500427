import random

import numpy as np
import pytest
import torch
from helpers import DECK_BUILDER, run_python

import deckwright
from deckwright import InputError


def test_an_agent_learns_to_beat_greedy(trained):
    assert deckwright.match("tarot-academy", trained.out, "greedy", games=4000).low > 0.1
    assert trained.curve[-1].reward > trained.curve[0].reward + 0.5
    rows = (trained.out / "curve.csv").read_text().splitlines()
    assert (rows[0], len(rows)) == ("steps,games,reward", len(trained.curve) + 1)


@pytest.mark.parametrize(("learner", "threads"), [("deckwright", 1), ("deckwright", 2), ("sb3", 1)])
def test_a_seed_reproduces_the_weights_and_leaves_global_generators_alone(
    tmp_path, learner, threads
):
    def weights(name, seed):
        deckwright.train(
            "mage-tarot", tmp_path / name, steps=2000, seed=seed, threads=threads, learner=learner
        )
        return next((tmp_path / name).glob("*.safetensors")).name

    def generators():
        return random.getstate(), np.random.get_state()[1].tolist(), torch.get_rng_state().tolist()

    before = generators()
    assert weights("a", 1) == weights("b", 1) != weights("c", 2)
    assert generators() == before


def test_games_that_end_before_any_decision_can_be_trained_on(tmp_path):
    rules = {"attribute": 1, "ability": 0}
    deckwright.train("mage-tarot", tmp_path, steps=20_000, settings=rules)
    learnt, best = (
        deckwright.match("mage-tarot", p, settings=rules).mean for p in (tmp_path, "optimal")
    )
    assert learnt == best


def test_even_the_shortest_time_gives_an_agent(tmp_path):
    result = deckwright.train("mage-tarot", tmp_path, seconds=0.001)
    assert result.steps > 0
    assert deckwright.match("mage-tarot", tmp_path, games=10).games == 10


def test_an_existing_agent_is_kept_unless_asked(trained):
    with pytest.raises(InputError, match=r"already holds agent.json.*--overwrite"):
        deckwright.train("tarot-academy", trained.out, steps=100)


def test_a_lone_agent_comes_near_the_exact_best(tmp_path):
    deckwright.train("blackjack", tmp_path, steps=400_000, threads=1)
    assert (
        deckwright.solve("blackjack", players=[tmp_path]).players[tmp_path.name].exploitability
        < 0.02
    )


@pytest.mark.parametrize(("learner", "threads"), [("deckwright", 1), ("deckwright", 2), ("sb3", 1)])
def test_an_exploiter_finds_nearly_all_that_a_player_gives_away(tmp_path, learner, threads):
    deckwright.train(
        "kuhn-poker", tmp_path, opponent="honest", steps=200_000, threads=threads, learner=learner
    )
    most = deckwright.solve("kuhn-poker", players=["honest"]).players["honest"].exploitability
    assert deckwright.match("kuhn-poker", tmp_path, "honest", games=200_000).mean > 0.85 * most


def test_an_exploiter_of_an_agent_starts_as_its_copy(trained, tmp_path):
    deckwright.train("tarot-academy", tmp_path, opponent=trained.out, steps=1)
    assert abs(deckwright.match("tarot-academy", tmp_path, trained.out, games=4_000).mean) < 0.08


def test_an_outside_model_can_be_the_opponent(tmp_path):
    def always_passes(observations, masks):
        return masks.argmax(axis=1)

    deckwright.train("kuhn-poker", tmp_path, opponent=[always_passes, "random"], steps=30_000)
    assert deckwright.match("kuhn-poker", tmp_path, always_passes).mean > 0.7  # Random gets 0.5.


def test_a_long_game_with_a_late_result_is_learnt(tmp_path):
    rival = DECK_BUILDER.with_name("big-money.toml")
    deckwright.train(DECK_BUILDER, tmp_path, opponent=rival, steps=1_500_000)
    assert deckwright.match(DECK_BUILDER, tmp_path, rival, games=1_000).score.low > 0.6


def test_the_default_learner_needs_no_torch(tmp_path):
    program = (
        "import sys, deckwright; sys.modules['tensorboard'] = None; "
        "deckwright.train('kuhn-poker', sys.argv[1], steps=100); print('torch' in sys.modules)"
    )
    assert run_python("-c", program, tmp_path).stdout.strip() == "False"


@pytest.mark.parametrize(
    ("options", "message"),
    [
        ({"learner": "sb"}, "Did you mean 'sb3'"),
        ({"learner": "sb3", "opponent": "self"}, "needs fixed opponents"),
    ],
)
def test_a_learner_that_cannot_do_the_job_is_refused(tmp_path, options, message):
    with pytest.raises(InputError, match=message):
        deckwright.train("kuhn-poker", tmp_path, **options)
