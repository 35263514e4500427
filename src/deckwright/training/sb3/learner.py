"""A best response to fixed players: sb3-contrib's MaskablePPO, on the native VecEnv."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.utils import set_random_seed
from torch import Tensor

from deckwright.agents.neural import Network
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.envs.common import Tables
from deckwright.envs.sb3 import CardGameVecEnv
from deckwright.training.learner import Learner, Lesson, Scoreboard
from deckwright.training.plan import Plan
from deckwright.training.sb3.policy import OptionPolicy
from deckwright.training.tensors import Tensors, within


class Sb3Learner(Learner):
    def __init__(
        self, plan: Plan, network: Network, tensors: Tensors, seed: int, threads: int, device: str
    ) -> None:
        self._recipe, self._seed, self._threads = plan.recipe, seed, threads
        self._scoreboard = Scoreboard(len(plan.opponents), plan.game.reward_range)
        self._environment = _TallyingVecEnv(plan.game, plan.recipe.games_at_once, plan.opponents)
        with _own_torch_state(threads):
            self._model = MaskablePPO(
                OptionPolicy,
                self._environment,
                n_steps=plan.recipe.steps_between_updates,
                batch_size=plan.recipe.batch_size,
                n_epochs=plan.recipe.epochs,
                clip_range=plan.recipe.clip,
                gamma=1.0,
                gae_lambda=plan.recipe.gae_lambda,
                vf_coef=plan.recipe.value_weight,
                policy_kwargs={
                    "width": network.width,
                    "optimizer_kwargs": {
                        "betas": (plan.recipe.momentum, 0.999),
                        "eps": 1e-5,
                        "fused": True,
                    },
                },
                device=device,
            )
        policy = self._model.policy
        assert isinstance(policy, OptionPolicy)
        policy.start_from(tensors)
        self._scorer, self._optimizer = policy.scorer, policy.optimizer
        self._environment.seed(seed)
        self._model.set_logger(Logger(None, []))  # The stock logger leaves a folder behind.

    def update(self, share_used: float) -> Lesson:
        model, environment = self._model, self._environment
        learning_rate, model.ent_coef = self._recipe.rates(share_used)
        model.lr_schedule = lambda _: learning_rate
        environment.tallies[:] = 0
        with _own_torch_state(self._threads):
            set_random_seed(derive_seed(self._seed, model.num_timesteps) % 2**32)
            model.learn(self._recipe.rollout, log_interval=2, reset_num_timesteps=False)
        logged = model.logger.name_to_value
        figures = {
            "entropy": -logged["train/entropy_loss"],
            "value_loss": logged["train/value_loss"],
        }
        games, reward = self._scoreboard.add(*environment.tallies)
        environment.weigh_opponents(self._scoreboard.weights())
        return Lesson(figures, games, reward)

    def kept(self) -> Tensors:
        return {name: each.cpu().numpy().copy() for name, each in self._scorer.state_dict().items()}

    def state(self) -> Tensors:
        state = {f"scorer.{name}": each for name, each in self.kept().items()}
        for number, moments in self._optimizer.state_dict()["state"].items():
            state |= {
                f"optimizer.{number}.{name}": each.cpu().numpy() for name, each in moments.items()
            }
        return state

    def restore(self, state: Tensors) -> None:
        """Its weights came with the tensors that it was made from."""
        moments: dict[int, dict[str, Tensor]] = {}
        for key, each in within(state, "optimizer").items():
            number, name = key.split(".")
            moments.setdefault(int(number), {})[name] = torch.tensor(each)
        self._optimizer.load_state_dict(self._optimizer.state_dict() | {"state": moments})


@contextmanager
def _own_torch_state(threads: int) -> Iterator[None]:
    """MaskablePPO draws from the global generators, which belong to our caller."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    callers_threads = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        with torch.random.fork_rng(devices=[]):
            yield
    finally:
        torch.set_num_threads(callers_threads)
        random.setstate(python_state)
        np.random.set_state(numpy_state)


class _TallyingVecEnv(CardGameVecEnv):
    """The native VecEnv with the named numbers, which adds up the results against each opponent."""

    def __init__(self, game: Game, size: int, opponents: Sequence[Player]) -> None:
        super().__init__(Tables(game, size, opponent=opponents, strict=True, named_numbers=True))
        # By opponent: games finished, and the learner's total in them.
        self.tallies = np.zeros((2, max(len(opponents), 1)))

    def weigh_opponents(self, weights: np.ndarray) -> None:
        if not self.game.scoring.is_solo:
            self._tables.batch.weigh_opponents(weights)

    def step_wait(self) -> tuple[Any, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        tables, episodes = self._tables, self._tables.batch.episodes
        observations, rewards, ended = tables.step(self._actions)
        opponents, count = episodes["opponent"][ended], self.tallies.shape[1]
        self.tallies[0] += np.bincount(opponents, minlength=count)
        self.tallies[1] += np.bincount(opponents, episodes["paid"][ended], minlength=count)
        tables.restart(ended, observations)
        # No game is truncated, so MaskablePPO needs no infos, and short games would make many.
        return tables.shown(observations), rewards.astype(np.float32), ended, [{}] * self.num_envs
