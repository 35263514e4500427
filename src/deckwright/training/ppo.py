"""A best response to fixed players: sb3-contrib's MaskablePPO, on the native VecEnv."""

from collections.abc import Sequence
from typing import Any

import numpy as np
import torch
from gymnasium import spaces
from sb3_contrib import MaskablePPO
from sb3_contrib.common.maskable.policies import MaskableActorCriticPolicy
from stable_baselines3.common.logger import Logger
from stable_baselines3.common.type_aliases import Schedule
from torch import Tensor

from deckwright.engine.game import Game
from deckwright.engine.player import Player
from deckwright.envs.common import Tables
from deckwright.envs.sb3 import CardGameVecEnv
from deckwright.training.learner import Learner, Lesson
from deckwright.training.recipe import Recipe
from deckwright.training.rows import actions_at, filled_places, make_rows, row_width
from deckwright.training.scorer import Scorer

LEAST_WEIGHT = 4  # An opponent's, where the hardest has about 100.
FADING = 0.5


class BestResponse(Learner):
    def __init__(
        self, game: Game, opponents: Sequence[Player], scorer: Scorer, recipe: Recipe, seed: int
    ) -> None:
        super().__init__(scorer, recipe)
        self._environment = OptionVecEnv(game, recipe.games_at_once, opponents)
        self._model = MaskablePPO(
            OptionPolicy,
            self._environment,
            n_steps=recipe.steps_between_updates,
            batch_size=recipe.batch_size,
            n_epochs=recipe.epochs,
            clip_range=recipe.clip,
            gamma=1.0,
            gae_lambda=recipe.gae_lambda,
            vf_coef=recipe.value_weight,
            policy_kwargs={"scorer": scorer, "optimizer": self.optimizer},
            seed=seed % 2**32,
            device=self.device,
        )
        self._environment.seed(seed)
        self._model.set_logger(Logger(None, []))  # The stock logger leaves a folder behind.

    def update(self, share_used: float) -> Lesson:
        model, environment = self._model, self._environment
        learning_rate, model.ent_coef = self.recipe.rates(share_used)
        model.lr_schedule = lambda _: learning_rate
        model.learn(self.recipe.rollout, log_interval=2, reset_num_timesteps=False)
        logged = model.logger.name_to_value
        figures = {
            "entropy": -logged["train/entropy_loss"],
            "value_loss": logged["train/value_loss"],
        }
        games, reward = environment.take_stock()
        return Lesson(figures, games, games * reward)


class OptionVecEnv(CardGameVecEnv):
    """The native VecEnv with rows for observations, and places for actions."""

    def __init__(self, game: Game, size: int, opponents: Sequence[Player]) -> None:
        super().__init__(Tables(game, {}, size, opponents, None, strict=True, render_mode=None))
        self.observation_space = spaces.Box(-np.inf, np.inf, (row_width(game),), np.float32)
        self.action_space = spaces.Discrete(game.most_options)
        # By opponent: games finished, and the learner's total in them. The older count for less.
        self._games, self._rewards = np.zeros((2, max(len(opponents), 1)))
        self._new_games = 0

    def take_stock(self) -> tuple[int, float]:
        """Turn to the opponents that the learner does worst against.

        It gives the games since the last call, and the recent mean reward over all opponents alike.
        """
        met, (low, high) = self._games > 0, self.game.reward_range
        means = np.where(met, self._rewards / np.where(met, self._games, 1), low)
        if self.game.seats == 2:
            shortfalls = np.square(high - means) + 1e-9
            self._tables.batch.weigh_opponents(LEAST_WEIGHT + 100 * shortfalls / shortfalls.max())
        games, self._new_games = self._new_games, 0
        self._games *= FADING
        self._rewards *= FADING
        return games, float(means[met].mean()) if games else 0.0

    def reset(self) -> np.ndarray:
        self._rows = make_rows(self._tables.batch, super().reset())
        return self._rows

    def step_wait(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        batch = self._tables.batch
        observations, rewards, ended = self._tables.step(
            actions_at(self.game, self._rows, self._actions)
        )
        opponents, totals = batch.episodes["opponent"][ended], batch.episodes["paid"][ended]
        self._new_games += len(totals)
        self._games += np.bincount(opponents, minlength=len(self._games))
        self._rewards += np.bincount(opponents, totals, minlength=len(self._games))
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
