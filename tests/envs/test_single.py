import copy
import pickle
import warnings

import gymnasium
import numpy as np
import pytest
from gymnasium.utils.env_checker import check_env, data_equivalence
from helpers import ENVIRONMENTS, GAMES, run_python, varied_settings
from hypothesis import given, settings
from hypothesis import strategies as st

from deckwright import InputError, match
from deckwright.envs.common import IllegalActionError, IllegalActionWarning
from deckwright.games import environment_id

TAROT = "deckwright/TarotAcademy-v0"


def episode(env, seed=None):
    """Everything that the environment returns in one game of legal moves."""
    return play_on(env, env.reset(seed=seed))


def play_on(env, last):
    steps = [last]
    chooser = np.random.default_rng(0)
    while len(steps) == 1 or not steps[-1][2]:
        steps.append(env.step(chooser.choice(np.flatnonzero(steps[-1][-1]["action_mask"]))))
    return steps


def test_importing_registers_the_environments_without_torch_or_numba():
    code = """import sys, gymnasium, deckwright
names = sorted(id for id in gymnasium.registry if "deckwright" in id)
print(names, {"torch", "numba"} & {*sys.modules})
gymnasium.make("deckwright/MageTarot-v0").reset()
print("torch" in sys.modules)"""
    names = ["MageTarot", "Magicians", "TarotAcademy", "WuxiaPian"]
    assert {f"deckwright/{name}-v0" for name in names} <= set(ENVIRONMENTS)
    registered = sorted([*ENVIRONMENTS, "deckwright/CardGame-v0"])
    assert run_python("-c", code).stdout == f"{registered} set()\nFalse\n"


@pytest.mark.parametrize("name", ENVIRONMENTS)
def test_gymnasiums_checker_passes(name):
    with warnings.catch_warnings():
        warnings.simplefilter("error")
        warnings.simplefilter("ignore", IllegalActionWarning)
        check_env(gymnasium.make(name, render_mode="ansi").unwrapped)


@pytest.mark.parametrize("game", GAMES)
@settings(max_examples=15)
@given(data=st.data())
def test_returns_have_the_right_types_and_stay_in_their_space(game, data):
    env = gymnasium.make(environment_id(game), strict=True, **data.draw(varied_settings(game)))
    first, *steps = episode(env, seed=1)
    assert first[0] in env.observation_space
    for observation, reward, terminated, truncated, info in steps:
        assert observation in env.observation_space
        assert (type(reward), type(terminated), truncated) == (float, bool, False)
        assert info["action_mask"].dtype == np.int8
        assert info["action_mask"].any()


@pytest.mark.parametrize("kind", [int, np.int32, np.uint8, np.array])
def test_step_takes_any_whole_number(kind):
    env = gymnasium.make(TAROT, strict=True)
    _, info = env.reset(seed=0)
    assert (env.unwrapped.action_masks() == info["action_mask"]).all()
    assert not env.step(kind(env.action_space.sample(info["action_mask"])))[4]["illegal_action"]


def test_nothing_returned_is_overwritten_and_editing_it_changes_nothing():
    env = gymnasium.make(TAROT, strict=True)
    returned = env.reset(seed=0)
    kept = copy.deepcopy(returned)
    step = env.step(int(returned[1]["action_mask"].argmax()))
    assert data_equivalence(returned, kept, exact=True)
    illegal = int(step[4]["action_mask"].argmin())
    step[4]["action_mask"][:] = 1
    with pytest.raises(IllegalActionError):
        env.step(illegal)


@pytest.mark.parametrize(("name", "worst"), [(TAROT, -1), ("deckwright/Magicians-v0", -5)])
@pytest.mark.parametrize("outside", [None, -1, 10**6])
def test_an_illegal_action_forfeits_with_one_warning(name, worst, outside):
    env = gymnasium.make(name)
    with pytest.warns(IllegalActionWarning, match="action_mask") as caught:
        for _ in range(2):
            _, info = env.reset(seed=0)
            _, *result, info = env.step(outside or int(info["action_mask"].argmin()))
            assert (result, info["illegal_action"]) == ([worst, True, False], True)
    assert len(caught) == 1
    assert data_equivalence(episode(env, 3), episode(gymnasium.make(name), 3), exact=True)


def test_a_finished_game_needs_a_reset():
    episode(env := gymnasium.make(TAROT))
    with pytest.raises(gymnasium.error.ResetNeeded):
        env.step(0)


def test_environments_share_no_random_state():
    env, other = gymnasium.make(TAROT), gymnasium.make(TAROT)
    alone = [episode(env, 5), episode(env)]
    first = episode(env, 5)
    episode(other, 6)
    np.random.seed(1)
    assert data_equivalence([first, episode(env)], alone, exact=True)
    assert not data_equivalence(alone[0][0], alone[1][0])


@pytest.mark.parametrize("clone", [copy.deepcopy, lambda env: pickle.loads(pickle.dumps(env))])
def test_a_copy_plays_on_by_itself(clone):
    env = gymnasium.make(TAROT, opponent="greedy")
    step = env.step(int(env.reset(seed=2)[1]["action_mask"].argmax()))
    twin = clone(env)
    expected = play_on(env, step), episode(env)
    del env
    assert len(expected[0]) > 2
    assert data_equivalence((play_on(twin, step), episode(twin)), expected, exact=True)


def test_the_seat_is_drawn_unless_fixed():
    def seats(**options):
        env = gymnasium.make(TAROT, **options)
        return [env.reset(seed=seed)[1]["seat"] for seed in range(200)]

    assert 70 < sum(seats()) < 130
    assert set(seats(seat=1)) == {1}


@pytest.mark.parametrize("seat", [0, 1])
def test_rewards_are_the_learners_own_whoever_moves_last(seat):
    env = gymnasium.make(TAROT, opponent="highest", seat=seat, render_mode="ansi", health=6)
    totals = []
    for seed in range(60):
        totals.append(sum(step[1] for step in episode(env, seed)[1:]))
        assert env.render().startswith("You win" if totals[-1] == 1 else "You lose")
    assert set(totals) == {1, -1}


def test_a_game_that_ends_before_the_first_move_pays_on_the_first_step():
    rules = {"attribute": 1, "ability": 0, "boon": 0, "complication": 0}
    env = gymnasium.make("deckwright/MageTarot-v0", strict=True, **rules)
    totals = [sum(step[1] for step in episode(env, seed)[1:]) for seed in range(1500)]
    assert np.mean(totals) == pytest.approx(
        match("mage-tarot", "random", settings=rules).mean, abs=0.05
    )


@pytest.mark.parametrize(
    ("name", "options", "message"),
    [
        (TAROT, {"helth": 3}, "Did you mean 'health'"),
        (TAROT, {"rules": "mage-tarot-opposed"}, "this environment is tarot-academy"),
        (TAROT, {"opponent": 1.5}, "not a float"),
        (TAROT, {"seat": 2}, "seat is 2"),
        (TAROT, {"opponent": "dump"}, "not a bot of tarot-academy"),
        ("deckwright/Magicians-v0", {"opponent": "random"}, "takes no opponent"),
    ],
)
def test_bad_arguments_are_explained(name, options, message):
    with pytest.raises(InputError, match=message):
        gymnasium.make(name, **options)


def test_a_rules_file_and_settings_combine():
    env = gymnasium.make(TAROT, rules="tarot-academy-soak", settings={"health": 5}, top_value=6)
    changes = {"restraining_defence": "soak", "health": 5, "top_value": 6}
    assert env.unwrapped.game.settings.changes() == changes
