"""A Stable-Baselines3 model in memory as a player. Torch is imported only when there is one."""

import copy
from typing import Any, Protocol, TypeGuard

import numpy as np
from gymnasium import spaces

from deckwright.agents.perceptron import MOST_LAYERS, Perceptron, PerceptronAgent, input_places
from deckwright.agents.python_bot import PythonBot
from deckwright.engine.game import Game
from deckwright.engine.players.inputs import BY_ACTION, MASK, OBSERVATION, SITUATION, input_shapes
from deckwright.engine.players.player import Player
from deckwright.support.errors import InputError

NAME = "model"
DESCRIPTION = "A Stable-Baselines3 model."


class Sb3Model(Protocol):
    """A model such as MaskablePPO, or its policy."""

    observation_space: Any
    action_space: Any


def is_sb3_model(player: object) -> TypeGuard[Sb3Model]:
    return hasattr(getattr(player, "policy", player), "get_distribution")


def player_from_model(game: Game, model: Any) -> Player:
    """A copy of it as it is now. With opponents it samples, and otherwise it takes its best."""
    policy, mixed = getattr(model, "policy", model), game.scoring.is_competitive
    inputs = _inputs_of(game, policy)
    normaliser = model.get_vec_normalize_env() if policy is not model else None
    if normaliser is not None and normaliser.norm_obs:
        return PythonBot(NAME, _TorchPolicy(policy, mixed, normaliser))
    if hasattr(policy, "as_agent"):
        agent: Player = policy.as_agent(game, NAME, DESCRIPTION)
        return agent
    return _as_perceptron(game, policy, inputs) or PythonBot(NAME, _TorchPolicy(policy, mixed))


def _inputs_of(game: Game, policy: Any) -> list[str]:
    space, offered = policy.observation_space, input_shapes(game)
    parts = space.spaces if isinstance(space, spaces.Dict) else {OBSERVATION: space}
    shapes = {name: each.shape for name, each in parts.items()}
    actions = getattr(policy.action_space, "n", None)
    if actions != len(game.action_names) or not shapes.items() <= offered.items():
        raise InputError(
            f"The model was made for {actions} actions and the observation {shapes}, but {game.id} "
            f"has {len(game.action_names)} and {offered}. Use the game and the settings that it "
            "was trained with. If a wrapper changed its observations, pass a function instead."
        )
    return list(parts)


def _as_perceptron(game: Game, policy: Any, inputs: list[str]) -> PerceptronAgent | None:
    """None unless it is one of the stock policies, with tanh or ReLU between its layers."""
    from stable_baselines3.common.torch_layers import (
        CombinedExtractor,
        FlattenExtractor,
        MlpExtractor,
    )
    from torch import nn

    is_stock = type(policy).__module__.startswith(("stable_baselines3.", "sb3_contrib.common.mask"))
    flattens = type(policy.pi_features_extractor) in (FlattenExtractor, CombinedExtractor)
    if not is_stock or not flattens or type(policy.mlp_extractor) is not MlpExtractor:
        return None
    linear: list[Any] = [*list(policy.mlp_extractor.policy_net)[::2], policy.action_net]
    if policy.activation_fn not in (nn.Tanh, nn.ReLU) or len(linear) > MOST_LAYERS:
        return None
    places = input_places(game)
    network = Perceptron(
        inputs={name: places[name] for name in inputs},
        hidden=[each.out_features for each in linear[:-1]],
        activation="tanh" if policy.activation_fn is nn.Tanh else "relu",
        mixed=game.scoring.is_competitive,
        actions=game.action_names,
    )
    weights = {
        name: np.vstack([each.weight.detach().cpu().numpy().T, each.bias.detach().cpu().numpy()])
        for name, each in zip(network.shapes(), linear, strict=True)
    }
    weights = {name: np.ascontiguousarray(each, np.float32) for name, each in weights.items()}
    return PerceptronAgent(NAME, DESCRIPTION, network, weights)


class _TorchPolicy:
    """Any other policy, which torch runs."""

    def __init__(self, policy: Any, mixed: bool, normaliser: Any = None) -> None:
        # The distribution that a policy last gave holds tensors that cannot be copied.
        blank = copy.copy(policy.action_dist)
        blank.distribution = None
        self._policy = copy.deepcopy(policy, {id(policy.action_dist): blank})
        self._policy.set_training_mode(False)
        self._mixed, self._normaliser = mixed, copy.deepcopy(normaliser)
        space = policy.observation_space
        self._keys = list(space.spaces) if isinstance(space, spaces.Dict) else []
        self.reads_numbers = SITUATION in self._keys or BY_ACTION in self._keys

    def __call__(self, observations: Any, masks: np.ndarray) -> np.ndarray:
        import torch

        if self._keys:
            parts = observations if self.reads_numbers else {OBSERVATION: observations}
            observations = {
                name: (parts | {MASK: masks.astype(np.int8)})[name] for name in self._keys
            }
        if self._normaliser:
            observations = self._normaliser.normalize_obs(observations)
        with torch.no_grad():
            distribution = self._policy.get_distribution(
                self._policy.obs_to_tensor(observations)[0]
            )
            scores = distribution.distribution.logits.cpu().double()
        scores[~torch.from_numpy(masks)] = -torch.inf
        return np.asarray(scores.softmax(1) if self._mixed else scores.argmax(1))
