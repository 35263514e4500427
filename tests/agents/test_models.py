"""Stable-Baselines3 models as players, and agents as ONNX models."""

import json

import gymnasium
import numpy as np
import onnxruntime
import pytest
import torch
from released import STORED
from sb3_contrib import MaskablePPO
from stable_baselines3.common.vec_env import VecNormalize

import deckwright
from deckwright import InputError, OptionPolicy, load_game, load_player
from deckwright.agents.python_bot import PythonBot
from deckwright.engine.players.player import Lineup
from deckwright.engine.simulation.survey import player_odds

GAME = "tarot-academy"
POLICIES = {
    "ours": (OptionPolicy, True, {}),
    "stock": ("MlpPolicy", False, {}),
    "stock with numbers": ("MultiInputPolicy", True, {"activation_fn": torch.nn.ReLU}),
    "another activation": ("MultiInputPolicy", True, {"activation_fn": torch.nn.GELU}),
}


def briefly_trained(kind, wrap=lambda envs: envs):
    policy, named_numbers, options = POLICIES[kind]
    envs = wrap(deckwright.make_sb3_vec_env(GAME, 32, named_numbers=named_numbers))
    settings = {"n_steps": 8, "batch_size": 128, "n_epochs": 2, "learning_rate": 0.003, "seed": 0}
    return MaskablePPO(policy, envs, policy_kwargs=options, **settings).learn(512)


def positions(game, count, player):
    """An environment's observations in play, and the player's chance of each action there."""
    options = {"game": game, "named_numbers": True, "mask_in_observation": True}
    envs = gymnasium.make_vec("deckwright/CardGame-v0", count, autoreset_mode="SameStep", **options)
    seen, generator = envs.reset(seed=0)[0], np.random.default_rng(0)
    for _ in range(7):
        seen = envs.step(
            (seen["action_mask"] + generator.random(seen["action_mask"].shape)).argmax(1)
        )[0]
    by_place = player_odds(game, Lineup(game, [player]), envs._tables.batch.states)
    odds = np.zeros(seen["action_mask"].shape)
    for row, mask in enumerate(seen["action_mask"]):
        odds[row, mask > 0] = by_place[row, : mask.sum()]
    return seen, odds


def exported_odds(game, player, path, seen):
    result = deckwright.export(game, player, path)
    session = onnxruntime.InferenceSession(result.model)
    names = [each.name for each in session.get_inputs()]
    assert list(json.loads(result.guide.read_text())["inputs"]) == names
    return session.run(["probabilities"], {name: seen[name] for name in names})[0]


@pytest.mark.parametrize("kind", POLICIES)
def test_a_model_plays_with_its_own_odds_and_so_do_its_folder_and_its_export(kind, tmp_path):
    game, model = load_game(GAME), briefly_trained(kind)
    player = load_player(game, model)
    seen, odds = positions(game, 200, player)
    given = (
        {name: seen[name] for name in model.observation_space}
        if POLICIES[kind][1]
        else seen["observation"]
    )
    theirs = model.policy.get_distribution(
        model.policy.obs_to_tensor(given)[0], seen["action_mask"]
    )
    assert odds == pytest.approx(theirs.distribution.probs.detach().numpy(), abs=1e-5)
    assert deckwright.tournament(game, model, "greedy", games=20).players == ["model", "greedy"]

    if isinstance(player, PythonBot):
        with pytest.raises(InputError, match="model cannot be saved"):
            deckwright.save_agent(game, model, tmp_path / "agent")
        return
    folder = deckwright.save_agent(game, model, tmp_path / "agent")
    assert {each.suffix for each in folder.iterdir() if each.is_file()} == {".json", ".safetensors"}
    assert (positions(game, 200, load_player(game, folder))[1] == odds).all()
    assert exported_odds(game, folder, tmp_path / "a.onnx", seen) == pytest.approx(odds, abs=1e-5)


def test_a_model_with_normalised_observations_is_given_them():
    game, model = load_game(GAME), briefly_trained("stock", VecNormalize)
    seen, odds = positions(game, 50, load_player(game, model))
    given = torch.tensor(model.get_vec_normalize_env().normalize_obs(seen["observation"]))
    theirs = model.policy.get_distribution(given, seen["action_mask"]).distribution.probs
    assert odds == pytest.approx(theirs.detach().numpy(), abs=1e-5)


def test_a_pickle_is_refused_with_lines_that_convert_it(tmp_path, monkeypatch):
    monkeypatch.chdir(tmp_path)
    model = briefly_trained("ours")
    model.save("mine")
    with pytest.raises(InputError, match="is a pickle") as refusal:
        deckwright.match(GAME, "mine", "greedy")
    exec("\n".join(line.strip() for line in str(refusal.value).splitlines()[1:]), {})
    results = [
        deckwright.match(GAME, each, "greedy", games=200).mean for each in (model, "mine-agent")
    ]
    assert results[0] == results[1]


def test_a_model_of_another_game_is_refused():
    with pytest.raises(InputError, match="was made for 40 actions"):
        load_player("kuhn-poker", briefly_trained("stock"))


@pytest.mark.parametrize("name", ["tarot-academy", "wuxia-pian", "magicians", "blackjack"])
def test_onnx_runtime_gives_an_agents_probabilities(name, tmp_path):
    game, folder = load_game(name), STORED / ("agent-1" if name == GAME else f"agents/{name}")
    seen, odds = positions(game, 1_000, load_player(game, folder))
    is_live = odds.sum(1) > 0
    exported = exported_odds(game, folder, tmp_path / "agent.onnx", seen)
    assert is_live.sum() > 900
    assert np.abs(exported - odds)[is_live].max() < 1e-5


@pytest.mark.parametrize("player", ["greedy", "search", "random"])
def test_a_player_that_is_no_network_is_refused_by_name(command, player, tmp_path):
    status, _, error = command(f"export {GAME} {player} --out a.onnx")
    assert (status, list(tmp_path.iterdir())) == (2, [])
    assert f"{player} cannot be exported" in error
