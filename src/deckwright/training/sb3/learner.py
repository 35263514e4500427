"""A best response to fixed players: sb3-contrib's MaskablePPO, on the native VecEnv."""

import random
from collections.abc import Iterator, Sequence
from contextlib import contextmanager
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.type_aliases import Schedule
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
from deckwright.training.sb3.rows import actions_at, filled_places, make_rows, row_width
from deckwright.training.sb3.scorer import Scorer
from deckwright.training.tensors import Tensors, within


class Sb3Learner(Learner):
    def __init__(
        self, plan: Plan, network: Network, tensors: Tensors, seed: int, threads: int, device: str
    ) -> None:
        self._recipe, self._seed, self._threads = plan.recipe, seed, threads
        self._scoreboard = Scoreboard(len(plan.opponents), plan.game.reward_range)
        self._environment = OptionVecEnv(plan.game, plan.recipe.games_at_once, plan.opponents)
        with _own_torch_state(threads):
            self._scorer = Scorer(network, tensors, plan.game.most_options).to(device)
            self._optimizer = torch.optim.Adam(
                self._scorer.parameters(), betas=(plan.recipe.momentum, 0.999), eps=1e-5, fused=True
            )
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
                policy_kwargs={"scorer": self._scorer, "optimizer": self._optimizer},
                device=device,
            )
        self._environment.seed(seed)
        self._model.set_logger(Logger(None, []))  # The stock logger leaves a folder behind.

    def update(self, share_used: float) -> Lesson:
        model, environment = self._model, self._environment
        learning_rate, model.ent_coef = self._recipe.rates(share_used)
        model.lr_schedule = lambda _: learning_rate
        environment.games[:], environment.rewards[:] = 0, 0
        with _own_torch_state(self._threads):
            set_random_seed(derive_seed(self._seed, model.num_timesteps) % 2**32)
            model.learn(self._recipe.rollout, log_interval=2, reset_num_timesteps=False)
        logged = model.logger.name_to_value
        figures = {
            "entropy": -logged["train/entropy_loss"],
            "value_loss": logged["train/value_loss"],
        }
        games, reward = self._scoreboard.add(environment.games, environment.rewards)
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


class OptionVecEnv(CardGameVecEnv):
    """The native VecEnv with rows for observations, and places for actions."""

    def __init__(self, game: Game, size: int, opponents: Sequence[Player]) -> None:
        super().__init__(Tables(game, {}, size, opponents, None, strict=True, render_mode=None))
        self.observation_space = spaces.Box(-np.inf, np.inf, (row_width(game),), np.float32)
        self.action_space = spaces.Discrete(game.most_options)
        # By opponent: games finished, and the learner's total in them.
        self.games, self.rewards = np.zeros((2, max(len(opponents), 1)))

    def weigh_opponents(self, weights: np.ndarray) -> None:
        if not self.game.scoring.is_solo:
            self._tables.batch.weigh_opponents(weights)

    def reset(self) -> np.ndarray:
        self._rows = make_rows(self._tables.batch, super().reset())
        return self._rows

    def step_wait(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        batch = self._tables.batch
        observations, rewards, ended = self._tables.step(
            actions_at(self.game, self._rows, self._actions)
        )
        opponents, totals = batch.episodes["opponent"][ended], batch.episodes["paid"][ended]
        self.games += np.bincount(opponents, minlength=len(self.games))
        self.rewards += np.bincount(opponents, totals, minlength=len(self.games))
        batch.restart(ended, observations)
        self._rows = make_rows(batch, observations)
        # No game is truncated, so MaskablePPO needs no infos, and short games would make many.
        return self._rows, rewards.astype(np.float32), ended, [{}] * self.num_envs

    def action_masks(self) -> np.ndarray:
        return filled_places(self.game, self._rows)


class OptionPolicy(MaskableActorCriticPolicy):
    """The rows say which places are empty, so the masks that MaskablePPO passes are not needed."""

    def __init__(
        self,
        observation_space: spaces.Space[Any],
        action_space: spaces.Space[Any],
        lr_schedule: Schedule,
        scorer: Scorer,
        optimizer: torch.optim.Optimizer,
    ) -> None:
        super().__init__(observation_space, action_space, lr_schedule)
        self.scorer, self.optimizer = scorer, optimizer

    def _build(self, lr_schedule: Schedule) -> None:
        """The scorer takes the place of the stock networks."""

    def forward(
        self, obs: Tensor, deterministic: bool = False, action_masks: np.ndarray | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_odds, values = self.scorer(obs)
        places = torch.multinomial(log_odds.exp(), 1)
        return places.squeeze(1), values, log_odds.gather(1, places).squeeze(1)

    def evaluate_actions(
        self, obs: Tensor, actions: Tensor, action_masks: Tensor | None = None
    ) -> tuple[Tensor, Tensor, Tensor]:
        log_odds, values = self.scorer(obs)
        entropy = -(log_odds.exp() * log_odds).sum(1)
        return values, log_odds.gather(1, actions[:, None]).squeeze(1), entropy

    def predict_values(self, obs: Any) -> Tensor:
        values: Tensor = self.scorer(obs)[1]
        return values
