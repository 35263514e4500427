import numpy as np
import pytest
from helpers import GAMES
from pettingzoo.test import api_test, seed_test

from deckwright import InputError, load_game, make_aec_env
from deckwright.envs.common import IllegalActionError, IllegalActionWarning

DUELS = [game for game in GAMES if load_game(game).seats == 2]


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize("game", DUELS)
def test_pettingzoos_own_tests_pass(game):
    api_test(make_aec_env(game, strict=True), num_cycles=1000)
    seed_test(lambda: make_aec_env(game, strict=True))


@pytest.mark.parametrize("game", DUELS)
def test_each_player_is_paid_its_result_and_only_the_mover_has_a_mask(game):
    env, generator = make_aec_env(game, strict=True, render_mode="ansi"), np.random.default_rng(0)
    for seed in range(15):
        env.reset(seed=seed)
        paid, endings = dict.fromkeys(env.agents, 0), {}
        for agent in env.agent_iter():
            observation, reward, terminated, truncated, _ = env.last()
            paid[agent] += reward
            assert not truncated
            assert not any(env.observe(each)["action_mask"].any() for each in paid if each != agent)
            if terminated:
                endings[agent] = env.render().split(".")[0]
            env.step(
                None if terminated else generator.choice(np.flatnonzero(observation["action_mask"]))
            )
        assert sum(paid.values()) == 0
        assert {a: text == "You win" for a, text in endings.items()} == {
            a: paid[a] > 0 for a in paid
        }


def test_an_illegal_action_forfeits_unless_strict():
    lenient, strict = (make_aec_env("leduc-poker", strict=each) for each in (False, True))
    lenient.reset()
    strict.reset()
    with pytest.warns(IllegalActionWarning):
        lenient.step(0)
    assert (lenient.rewards, lenient.last()[2]) == ({"player_0": -13, "player_1": 13}, True)
    with pytest.raises(IllegalActionError):
        strict.step(0)


def test_a_game_for_one_is_refused():
    with pytest.raises(InputError, match="for one player"):
        make_aec_env("blackjack")


@pytest.mark.parametrize("action", [0.0, "0", None, [0, 1]])
def test_what_is_no_action_is_refused_and_forfeits_nothing(action):
    env = make_aec_env("kuhn-poker")
    env.reset(seed=0)
    with pytest.raises(InputError, match="one whole number"):
        env.step(action)
    env.step(np.array([0]))
    assert env.agent_selection == "player_1"
