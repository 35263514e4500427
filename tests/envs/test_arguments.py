"""Named numbers and masks in observations, changes between episodes, and `np_random`."""

import copy

import gymnasium
import numpy as np
import pytest
import supersuit
from gymnasium.utils.env_checker import check_env
from pettingzoo.test import api_test

import deckwright
from deckwright import InputError, Table

TAROT, KUHN = "deckwright/TarotAcademy-v0", "deckwright/KuhnPoker-v0"


def always(action):
    return lambda observations, masks: np.full(len(masks), action)


def test_named_numbers_are_those_of_the_table():
    env = gymnasium.make(TAROT, named_numbers=True, mask_in_observation=True)
    check_env(env, skip_render_check=True)
    observation, info = env.reset(seed=0)
    assert (observation["observation"] == gymnasium.make(TAROT).reset(seed=0)[0]).all()
    assert (observation["action_mask"] == info["action_mask"]).all()
    table = Table(env.game)
    table.states[0] = env._tables.batch.states[0]
    for action in table.legal():
        shown = [*observation["situation"], *observation["options"][action]]
        assert shown == list(table.numbers(action).values())
    assert not observation["options"][info["action_mask"] == 0].any()


@pytest.mark.parametrize("mode", ["NextStep", "SameStep"])
def test_the_native_batch_gives_the_same_dictionaries_as_gymnasiums(mode):
    options = {"named_numbers": True, "mask_in_observation": "tianshou", "health": 4}
    native = gymnasium.make_vec(TAROT, 3, autoreset_mode=mode, **options)
    sync = gymnasium.make_vec(TAROT, 3, "sync", {"autoreset_mode": mode}, **options)
    ours, theirs = native.reset(seed=1), sync.reset(seed=1)
    for _ in range(15):
        np.testing.assert_equal(ours[0], dict(theirs[0]))
        np.testing.assert_equal(*([*each[-1].get("final_obs", ())] for each in (ours, theirs)))
        ours, theirs = (each.step(ours[0]["mask"].argmax(1)) for each in (native, sync))


def test_a_waiting_player_is_shown_none_of_the_movers_numbers():
    env = deckwright.make_aec_env("tarot-academy", named_numbers=True)
    api_test(env, num_cycles=30)
    env.reset(seed=0)
    mover, waiting = map(env.observe, ("player_0", "player_1"))
    assert mover["options"].any() and not waiting["options"].any()
    assert mover["situation"].any() and not waiting["situation"].any()


def test_supersuit_wraps_an_environment_whose_mask_is_in_its_infos():
    plain = deckwright.make_aec_env("tarot-academy", mask_in_observation=False, strict=True)
    env = supersuit.frame_stack_v2(supersuit.agent_indicator_v0(plain), 2)
    env.reset(seed=0)
    for agent in env.agent_iter():
        observation, _, ended, _, info = env.last()
        assert observation.shape == (2 * (plain.unwrapped.game.observation_size + 2),)
        env.step(None if ended else env.action_space(agent).sample(info["action_mask"]))
    assert plain.unwrapped._table.over
    single = supersuit.dtype_v0(gymnasium.make(TAROT), np.float64)
    assert single.reset(seed=0)[0].dtype == np.float64


@pytest.mark.parametrize(
    "change",
    [
        lambda env, player: env.set_opponent(player),
        lambda env, player: setattr(env, "opponent", player),
        lambda env, player: gymnasium.Wrapper(env).set_wrapper_attr("opponent", player),
        lambda env, player: env.reset(options={"opponent": player}),
    ],
)
def test_the_opponent_can_be_changed(change):
    """A bet wins exactly the ante from a player who passes, and never does from one who calls."""
    env = gymnasium.make(KUHN, opponent=always(0), seat=0)
    env.reset(seed=0)
    assert env.step(1)[1] == 1
    change(env, always(1))
    env.reset()
    assert abs(env.step(1)[1]) == 2


@pytest.mark.parametrize("in_python", [True, False])
def test_a_batch_changes_opponents_between_episodes_and_keeps_no_old_ones(in_python, tmp_path):
    def player(action):
        (path := tmp_path / f"{action}.toml").write_text(
            f'[[rule]]\noption = "{["pass", "bet"][action]}"'
        )
        return always(action) if in_python else path

    envs, bets = (
        deckwright.make_sb3_vec_env("kuhn-poker", 4, opponent=player(0), seat=0),
        np.ones(4, int),
    )
    envs.reset()
    envs.env_method("set_opponent", player(1), indices=[1, 2])
    assert abs(envs.step(bets)[1]).tolist() == [1, 1, 1, 1]
    assert abs(envs.step(bets)[1]).tolist() == [1, 2, 2, 1]
    for _ in range(20):
        envs.set_attr("opponent", player(1))
        rewards = envs.step(bets)[1]
    assert abs(rewards).tolist() == [2, 2, 2, 2]
    assert len(envs._tables.batch._opponents.players) <= 3


def test_each_game_of_a_vector_can_have_its_own_opponent_and_seat():
    envs = gymnasium.make_vec(KUHN, 2)
    envs.set_attr("opponent", [always(0), always(1)])
    assert envs.reset(seed=0, options={"seat": 0})[1]["seat"].tolist() == [0, 0]
    assert abs(envs.step(np.ones(2, int))[1]).tolist() == [1, 2]
    envs.set_attr("seat", [0, 1])
    assert envs.get_attr("seat") == (0, 1)


def test_each_game_of_a_vector_can_be_strict_or_not():
    envs = gymnasium.make_vec(KUHN, 2, seat=0)
    envs.set_attr("strict", [True, False])
    envs.reset(seed=0)
    with pytest.raises(deckwright.InputError, match="not legal in game 0"):
        envs.step(np.array([7, 1]))
    with pytest.warns(UserWarning, match="forfeited"):
        assert envs.step(np.array([1, 7]))[1][1] == -2


@pytest.mark.parametrize(
    "change",
    [
        lambda env: setattr(env, "health", 3),
        lambda env: setattr(env, "named_numbers", True),
        lambda env: env.reset(options={"health": 3}),
        lambda env: env.reset(options={"seat": 5}),
        lambda env: env.set_opponent("nobody"),
    ],
)
@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_what_cannot_be_changed_is_refused(make, change):
    with pytest.raises(InputError):
        change(make(TAROT))


def test_an_unknown_keyword_is_the_type_error_that_torchrl_looks_for():
    with pytest.raises(TypeError, match="unexpected keyword argument 'frameskip'"):
        gymnasium.make(TAROT, frameskip=1)


def openings(env, count=3):
    return [env.reset()[0].tolist() for _ in range(count)]


@pytest.mark.parametrize("make", [gymnasium.make, gymnasium.make_vec])
def test_an_unseeded_run_can_be_replayed(make):
    env, again = make(TAROT), make(TAROT)
    first = openings(env)
    assert [again.reset(seed=env.np_random_seed)[0].tolist(), *openings(again, 2)] == first
    assert first[0] != first[1] != openings(make(TAROT))[1]


@pytest.mark.parametrize("bits", [np.random.PCG64, np.random.Philox])
def test_np_random_decides_the_deals(bits):
    env, other = gymnasium.make(TAROT), gymnasium.make(TAROT)
    env.np_random = np.random.Generator(bits(5))
    openings(env)
    other.np_random, saved = copy.deepcopy(env.np_random), env.np_random.bit_generator.state
    later = openings(env)
    env.np_random.bit_generator.state = saved
    assert openings(other) == openings(env) == later
