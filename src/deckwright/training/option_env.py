"""The native VecEnv as our agents see it: each legal option is described by its named numbers."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium import spaces

from deckwright.engine.game import Game
from deckwright.engine.player import Player
from deckwright.envs.common import Tables
from deckwright.envs.sb3 import CardGameVecEnv

SAMPLED_GAMES, SAMPLED_STEPS = 64, 100


def row_width(game: Game) -> int:
    situations, per_option = len(game.numbers.of_situation), len(game.numbers.of_option)
    return game.observation_size + situations + game.most_options * (per_option + 1)


class OptionVecEnv(CardGameVecEnv):
    """An action is a place in the list of legal options.

    A row holds the observation, the situation's numbers, each place's numbers, and each place's
    action (-1 if it is empty).
    """

    def __init__(self, game: Game, size: int, opponents: Sequence[Player]) -> None:
        super().__init__(Tables(game, {}, size, opponents, None, strict=True, render_mode=None))
        self._width = row_width(game)
        self.observation_space = spaces.Box(-np.inf, np.inf, (self._width,), np.float32)
        self.action_space = spaces.Discrete(game.most_options)

    def sample_rows(self, seed: int) -> np.ndarray:
        """Rows from every stage of games played at random."""
        self.seed(seed)
        generator, rows = np.random.default_rng(seed), [self.reset()[:SAMPLED_GAMES]]
        for _ in range(SAMPLED_STEPS):
            masks = self.action_masks()
            places = (generator.random(masks.shape) + masks).argmax(1)
            self.step_async(places)
            rows.append(self.step_wait()[0][:SAMPLED_GAMES].copy())
        return np.concatenate(rows)

    def reset(self) -> np.ndarray:
        return self._with_numbers(super().reset())

    def step_async(self, actions: np.ndarray) -> None:
        # A game that ended before the learner's first move has no options, and takes any action.
        offered = self._offered[np.arange(self.num_envs), actions]
        super().step_async(np.where(self._offered[:, 0] < 0, 0, offered))

    def step_wait(self) -> tuple[np.ndarray, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        observations, rewards, ended, infos = super().step_wait()
        return self._with_numbers(observations), rewards, ended, infos

    def action_masks(self) -> np.ndarray:
        masks: np.ndarray = self._offered >= 0
        masks[:, 0] = True
        return masks

    def _final(self, observations: np.ndarray) -> np.ndarray:
        return np.pad(observations, ((0, 0), (0, self._width - observations.shape[1])))

    def _with_numbers(self, observations: np.ndarray) -> np.ndarray:
        situations, options, self._offered = self._tables.batch.count_numbers()
        parts = observations, situations, options.reshape(self.num_envs, -1), self._offered
        return np.concatenate(parts, axis=1, dtype=np.float32)
