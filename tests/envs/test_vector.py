import copy

import gymnasium
import numpy as np
import pytest
from gymnasium.error import ResetNeeded
from gymnasium.utils.env_checker import data_equivalence
from gymnasium.vector import AutoresetMode
from helpers import ENVIRONMENTS

from deckwright import InputError
from deckwright.envs.common import IllegalActionError
from deckwright.envs.vector import CardGameVectorEnv

TAROT = "deckwright/TarotAcademy-v0"


def legal_actions(infos, generator):
    return (generator.random(infos["action_mask"].shape) + infos["action_mask"]).argmax(1)


def test_make_vec_gives_the_native_environment():
    envs = gymnasium.make_vec(TAROT, 3, health=5, opponent=["greedy", "bait"])
    assert isinstance(envs, CardGameVectorEnv)
    assert envs.metadata["autoreset_mode"] is AutoresetMode.NEXT_STEP
    assert envs.reset()[0] in envs.observation_space


@pytest.mark.filterwarnings("ignore::deckwright.envs.common.IllegalActionWarning")
@pytest.mark.parametrize("mode", AutoresetMode)
@pytest.mark.parametrize(("name", "cap"), [*((each, None) for each in ENVIRONMENTS), (TAROT, 9)])
def test_it_matches_sync_vector_env(name, cap, mode):
    size, options = 11, {"render_mode": "ansi", "max_episode_steps": cap}  # A block, and a part.
    native = gymnasium.make_vec(name, size, autoreset_mode=mode, **options)
    sync = gymnasium.make_vec(name, size, "sync", {"autoreset_mode": mode}, **options)
    assert native.get_attr("action_space") == sync.get_attr("action_space")
    generator, endings = np.random.default_rng(0), 0
    ours, theirs = [native.reset(seed=7)], [copy.deepcopy(sync.reset(seed=7))]
    for _ in range(100):
        actions = np.where(
            generator.random(size) < 0.02, 999, legal_actions(ours[-1][-1], generator)
        )
        ours.append(native.step(actions))
        theirs.append(copy.deepcopy(sync.step(actions)))
        ended = ours[-1][2] | ours[-1][3]
        endings += ended.sum()
        if mode == AutoresetMode.DISABLED and ended.any():
            masks = ours[-1][-1]["action_mask"]
            ours.append(native.reset(options={"reset_mask": ended}))
            theirs.append(copy.deepcopy(sync.reset(options={"reset_mask": ended})))
            for record in (ours, theirs):  # A partial reset gives masks only for its own games.
                masks_now = np.where(ended[:, None], record[-1][1]["action_mask"], masks)
                record.append(({"action_mask": masks_now},))
    assert endings > 5
    assert native.render() == sync.render()
    assert np.array_equal(native.call("action_masks"), sync.call("action_masks"))
    assert data_equivalence(ours, theirs, exact=True)  # Late, so that an overwritten array shows.


def test_the_action_after_an_ending_is_ignored_even_when_strict():
    envs = gymnasium.make_vec(TAROT, 1, strict=True, max_turns=1)
    _, infos = envs.reset(seed=0)
    assert envs.step(infos["action_mask"].argmax(1))[2].all()
    _, rewards, ended, _, infos = envs.step(np.array([-7]))
    assert (rewards[0], ended[0], infos["illegal_action"][0]) == (0, False, False)


def test_a_strict_refusal_moves_no_game():
    envs, twin = (gymnasium.make_vec(TAROT, 2, strict=True) for _ in range(2))
    actions = envs.reset(seed=0)[1]["action_mask"].argmax(1)
    twin.reset(seed=0)
    with pytest.raises(IllegalActionError, match="game 1"):
        envs.step([actions[0], 40])
    assert data_equivalence(envs.step(actions), twin.step(actions), exact=True)


@pytest.mark.parametrize("actions", [[0], [0, 1, 2], [0.5, 1.0]])
def test_actions_of_the_wrong_shape_or_type_are_refused(actions):
    envs = gymnasium.make_vec(TAROT, 2)
    envs.reset()
    with pytest.raises(InputError, match="one whole number for each of 2"):
        envs.step(actions)


def test_an_opponent_that_fails_in_mid_step_makes_a_reset_necessary():
    faults = [KeyboardInterrupt]

    def opponent(observations, masks):
        if faults:
            raise faults.pop()
        return masks.argmax(1)

    envs = gymnasium.make_vec(TAROT, 2, opponent=opponent, seat=0)
    actions = envs.reset(seed=0)[1]["action_mask"].argmax(1)
    with pytest.raises(KeyboardInterrupt):
        envs.step(actions)
    with pytest.raises(ResetNeeded):
        envs.step(actions)
    envs.reset(seed=0)
    assert not envs.step(actions)[-1]["illegal_action"].any()


def test_settings_must_be_a_dict():
    with pytest.raises(InputError, match="Give a dict"):
        gymnasium.make_vec(TAROT, 2, settings="health=3")
