import functools

import gymnasium
import numpy as np
import pytest
from helpers import ENVIRONMENTS
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.evaluation import evaluate_policy
from sb3_contrib.common.maskable.utils import get_action_masks
from stable_baselines3.common.env_checker import check_env
from stable_baselines3.common.env_util import make_vec_env
from stable_baselines3.common.vec_env import SubprocVecEnv

from deckwright import make_sb3_vec_env

make_tarot = functools.partial(gymnasium.make, "deckwright:deckwright/TarotAcademy-v0", strict=True)


@pytest.mark.filterwarnings("ignore::deckwright.envs.common.IllegalActionWarning")
@pytest.mark.filterwarnings("error::UserWarning:stable_baselines3")
@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_stable_baselines_checker_passes(name):
    check_env(gymnasium.make(name))


@pytest.mark.parametrize(
    "build",
    [
        make_tarot,
        lambda: make_vec_env("deckwright/TarotAcademy-v0", 2, env_kwargs={"strict": True}),
        lambda: SubprocVecEnv([make_tarot]),
        lambda: make_sb3_vec_env("tarot-academy", 4, strict=True),
    ],
    ids=["plain", "dummy", "subprocess", "native"],
)
@pytest.mark.filterwarnings("ignore:.*rgb_array")
@pytest.mark.filterwarnings("ignore:Evaluation environment is not wrapped")
def test_a_plain_maskable_ppo_plays_only_legal_moves(build):
    model = MaskablePPO("MlpPolicy", build(), n_steps=64, n_epochs=1, seed=0).learn(128)
    rewards, _ = evaluate_policy(model, model.get_env(), 4, return_episode_rewards=True)
    model.get_env().close()
    assert len(rewards) == 4
    assert set(rewards) <= {-1, 0, 1}


def test_it_resets_in_the_same_step_and_reports_each_episode():
    envs = make_sb3_vec_env("magicians", 8, seed=0, checks=3, strict=True)
    checks_left = envs.game.layout["checks_left"].start
    envs.reset()
    totals, lengths, history, endings = np.zeros(8), np.zeros(8), [], 0
    for _ in range(60):
        masks = get_action_masks(envs)
        observations, rewards, ended, infos = envs.step((masks * np.arange(55)).argmax(1))
        history += [(each, each.copy()) for each in (masks, observations, rewards, ended)]
        totals, lengths, endings = totals + rewards, lengths + 1, endings + ended.sum()
        for index in np.flatnonzero(ended):
            info = infos[index]
            assert (info["episode"]["r"], info["episode"]["l"]) == (totals[index], lengths[index])
            assert info["TimeLimit.truncated"] is False
            assert (
                info["terminal_observation"][checks_left],
                observations[index, checks_left],
            ) == (0, 1)
            totals[index] = lengths[index] = 0
    assert endings > 8
    assert all((returned == kept).all() for returned, kept in history)


def test_neighbouring_seeds_share_no_deals():
    def hands(seed):
        return {row.tobytes() for row in make_sb3_vec_env("magicians", 64, seed=seed).reset()}

    assert hands(0) == hands(0)
    assert not hands(0) & hands(1)
