"""Each further rule, through every adapter and kind of player."""

import gymnasium
import numpy as np
import pytest
from helpers import FURTHER_RULES
from pettingzoo.test import api_test

import deckwright
from deckwright.agents.loading import bot_names
from deckwright.envs.openspiel import make_openspiel_game
from deckwright.games import environment_id


@pytest.mark.parametrize(("game", "rules"), FURTHER_RULES, ids=str)
def test_adapters_and_players(game, rules):
    loaded, generator = deckwright.load_game(game, rules), np.random.default_rng(0)
    low, high = loaded.reward_range
    for player in (*bot_names(loaded.definition), "search:3"):
        result = deckwright.match(loaded, *[player, "random"][: loaded.seats], games=4, threads=1)
        assert low <= result.mean <= high

    envs = gymnasium.make_vec(environment_id(game), 8, strict=True, **rules)
    masks = envs.reset(seed=0)[1]["action_mask"]
    for _ in range(40):
        observations, *_, infos = envs.step((generator.random(masks.shape) + masks).argmax(1))
        masks = infos["action_mask"]
        assert observations in envs.observation_space

    if loaded.seats == 2:
        api_test(deckwright.make_aec_env(loaded), num_cycles=20)
    state = make_openspiel_game(loaded).new_initial_state()
    while not state.is_terminal():
        state.apply_action(generator.choice(state.legal_actions()))
    assert low <= state.returns()[0] <= high


@pytest.mark.parametrize("opponent", [None, "self"])
def test_the_mc_can_be_learnt_as_a_seat(tmp_path, opponent):
    rules = {"mc": "player", "class": "augur", "checks": 3}
    deckwright.train(
        "magicians", tmp_path, opponent=opponent, steps=40_000, settings=rules, threads=1
    )
    assert deckwright.match("magicians", tmp_path, "random", settings=rules, games=2_000).low > 0
