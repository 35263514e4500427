import numpy as np
import pytest
from helpers import GAMES
from pettingzoo.test import api_test, seed_test

from deckwright import InputError, load_game, make_aec_env
from deckwright.envs.common import IllegalActionError, IllegalActionWarning

TABLES = [
    (game.id, seats)
    for game in map(load_game, GAMES)
    for seats in game.definition.seat_counts or [game.seats]
    if seats > 1
]
DUELS = [game for game in GAMES if load_game(game).scoring.is_two_sided]


@pytest.mark.filterwarnings("ignore::UserWarning:pettingzoo")
@pytest.mark.parametrize(("game", "seats"), TABLES)
def test_pettingzoos_own_tests_pass(game, seats):
    api_test(make_aec_env(game, strict=True, players=seats), num_cycles=100)
    seed_test(lambda: make_aec_env(game, strict=True, players=seats), num_cycles=100)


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


@pytest.mark.parametrize(
    ("game", "rewards"),
    [("hearts", [-1, 1 / 3, 1 / 3, 1 / 3]), ("euchre", [-4, 4, -4, 4]), ("hanabi", [0, 0])],
)
def test_a_forfeit_costs_the_whole_team(game, rewards):
    env = make_aec_env(game)
    env.reset(seed=0)
    seat = env.agents.index(env.agent_selection)
    with pytest.warns(IllegalActionWarning):
        env.step(env.last()[0]["action_mask"].argmin())
    assert np.roll(list(env.rewards.values()), -seat).tolist() == pytest.approx(rewards)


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
