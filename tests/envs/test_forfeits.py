"""Case B8: however late a game is forfeited, the episode's rewards add up to the worst."""

import gymnasium
import numpy as np
import pytest

from deckwright import load_game, make_aec_env, make_sb3_vec_env

pytestmark = pytest.mark.filterwarnings("ignore::deckwright.envs.common.IllegalActionWarning")

ILLEGAL = 10_000

# A duel that pays as it goes: each grab takes one or two points from the other player.
GRABS = """
from deckwright.kit import Card, CardGame, Count, finish, offer

game = CardGame(
    cards=[Card("Coin")], moves=["grab", "wait"], state={"moves": Count()}, rewards=(-9, 9)
)
GRAB, WAIT = game.action("grab"), game.action("wait")


def start(s, r, chance):
    s.moves = 0


def legal(s, r, options):
    offer(options, GRAB)
    offer(options, WAIT)


def play(s, r, chance, action):
    if action == GRAB:
        s.reward[s.mover] += 1 + s.mover
        s.reward[1 - s.mover] -= 1 + s.mover
    s.moves += 1
    s.mover = 1 - s.mover
    if s.moves == 8:
        finish(s)
"""


@pytest.fixture(scope="module")
def grabs(tmp_path_factory):
    path = tmp_path_factory.mktemp("games") / "grabs.py"
    path.write_text(GRABS)
    return load_game(path)


@pytest.fixture(params=["magicians", "mage-tarot", "grabs"])
def game(request):
    if request.param == "grabs":
        return request.getfixturevalue("grabs")
    return load_game(request.param, {"checks": 5} if request.param == "mage-tarot" else {})


def actions(masks, totals):
    """The first legal action, until something has been gained or lost."""
    return np.where(np.asarray(totals) != 0, ILLEGAL, np.argmax(masks, axis=-1))


def test_one_environment(game):
    env, forfeits = gymnasium.make("deckwright/CardGame-v0", game=game), []
    for seed in range(20):
        info, total, terminated = env.reset(seed=seed)[1], 0.0, False
        while not terminated:
            _, reward, terminated, _, info = env.step(int(actions(info["action_mask"], total)))
            total += reward
        if info["illegal_action"]:
            forfeits.append(total)
    assert forfeits and forfeits == pytest.approx([game.reward_range[0]] * len(forfeits))


def test_the_vector_environment(game):
    envs = gymnasium.make_vec("deckwright/CardGame-v0", 8, game=game)
    infos, totals, forfeits = envs.reset(seed=0)[1], np.zeros(8), []
    for _ in range(60):
        _, rewards, terminated, _, infos = envs.step(actions(infos["action_mask"], totals))
        totals += rewards
        forfeits += totals[terminated & infos["illegal_action"]].tolist()
        totals[terminated] = 0
    assert forfeits and forfeits == pytest.approx([game.reward_range[0]] * len(forfeits))


def test_stable_baselines(game):
    envs, totals, forfeits = make_sb3_vec_env(game, 8, seed=0), np.zeros(8), []
    envs.reset()
    for _ in range(60):
        _, rewards, ended, infos = envs.step(actions(envs.action_masks(), totals))
        totals += rewards
        for total, info in zip(totals, infos, strict=True):
            if info.get("illegal_action"):
                forfeits += [total, info["episode"]["r"]]
        totals[ended] = 0
    assert forfeits and forfeits == pytest.approx([game.reward_range[0]] * len(forfeits))


@pytest.mark.parametrize(("moves", "expected"), [(4, [-9, 9]), (5, [9, -9]), (3, [9, -9])])
def test_pettingzoo(grabs, moves, expected):
    env = make_aec_env(grabs)
    env.reset(seed=0)
    planned = iter([grabs.action_names.index("grab")] * moves + [ILLEGAL])
    totals = dict.fromkeys(env.agents, 0.0)
    for agent in env.agent_iter():
        _, reward, terminated, _, _ = env.last()
        totals[agent] += reward
        env.step(None if terminated else next(planned))
    assert list(totals.values()) == expected
