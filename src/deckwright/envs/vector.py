"""Many games as one native Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from deckwright.agents.loading import Opponents
from deckwright.engine.moves import MOST_DECISIONS
from deckwright.envs.common import RENDER_MODES, Tables
from deckwright.games.loading import GameLike
from deckwright.support.errors import InputError, check_range


class CardGameVectorEnv(VectorEnv[np.ndarray, np.ndarray, np.ndarray]):
    """It gives just what `SyncVectorEnv` over the single environment gives, in every mode."""

    metadata = {  # noqa: RUF012
        "render_modes": RENDER_MODES,
        "render_fps": 1,
        "autoreset_mode": AutoresetMode.NEXT_STEP,
    }

    def __init__(
        self,
        game: GameLike,
        num_envs: int = 1,
        opponent: Opponents = None,
        seat: int | None = None,
        strict: bool = False,
        render_mode: str | None = None,
        autoreset_mode: AutoresetMode | str = AutoresetMode.NEXT_STEP,
        max_episode_steps: int | None = None,
        others: Opponents = None,
        **settings: Any,
    ) -> None:
        if max_episode_steps is not None:
            check_range("max_episode_steps", max_episode_steps, 1, MOST_DECISIONS)
        self._most_steps = max_episode_steps
        self._tables = Tables(game, settings, num_envs, opponent, seat, strict, render_mode, others)
        self.game = self._tables.game
        self.num_envs, self.render_mode = num_envs, render_mode
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = self._tables.observation_space()
        self.single_action_space = self._tables.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[np.ndarray, dict[str, Any]]:
        chosen = (options or {}).get("reset_mask")
        if chosen is not None:
            chosen = np.array(chosen)
            if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
                raise InputError(f"reset_mask must be an array of {self.num_envs} booleans.")
        for index, each in enumerate(self._seeds(seed)):
            if chosen is None or chosen[index]:
                self._tables.seed(index, each)
        observations = self._tables.reset(chosen)
        self._show()
        return observations, self._infos(chosen)

    def step(
        self, actions: np.ndarray
    ) -> tuple[np.ndarray, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
        batch = self._tables.batch
        if self.autoreset_mode == AutoresetMode.DISABLED and batch.episodes["ended"].any():
            raise ResetNeeded(
                'Reset the finished games: reset(options={"reset_mask": terminated}).'
            )
        observations, rewards, terminated = self._tables.step(actions)
        ended, truncated, finals = terminated, np.zeros(self.num_envs, np.bool_), {}
        if self._most_steps:
            truncated = batch.episodes["steps"] >= self._most_steps
            ended = batch.episodes["ended"] = terminated | truncated
        if self.autoreset_mode == AutoresetMode.SAME_STEP and ended.any():
            last_observations = np.full(self.num_envs, None, object)
            for index, row in zip(np.flatnonzero(ended), observations[ended], strict=True):
                last_observations[index] = row
            finals = _flagged(
                {"final_obs": last_observations, "final_info": self._infos(ended)}, ended
            )
            self._tables.restart(ended, observations)
        self._show()
        return observations, rewards, terminated, truncated, self._infos() | finals

    def action_masks(self) -> np.ndarray:
        return self._tables.batch.masks.astype(np.bool_)

    def call(self, name: str, *arguments: Any) -> tuple[Any, ...]:
        """A result for each game, from `action_masks`, `render` or an attribute."""
        value = getattr(self, f"single_{name}" if name.endswith("_space") else name)
        return tuple(value(*arguments)) if callable(value) else (value,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def render(self) -> tuple[Any, ...]:
        return tuple(self._tables.render(self.render_mode))

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        if seed is None:
            return []
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            return range(seed, seed + self.num_envs)
        if len(seed) != self.num_envs:
            raise InputError(f"There are {len(seed)} seeds for {self.num_envs} environments.")
        return seed

    def _show(self) -> None:
        if self.render_mode == "human":
            self.render()

    def _infos(self, chosen: np.ndarray | None = None) -> dict[str, Any]:
        batch = self._tables.batch
        infos = {
            "action_mask": batch.masks.copy(),
            "seat": batch.episodes["seat"].copy(),
            "illegal_action": batch.episodes["forfeited"].copy(),
        }
        if chosen is None:
            return _flagged(infos, self._tables.everyone)
        for values in infos.values():
            values[~chosen] = 0
        return _flagged(infos, chosen)


def _flagged(infos: dict[str, Any], present: np.ndarray) -> dict[str, Any]:
    """Gymnasium's form: beside each key, `_key` says which environments gave it."""
    return infos | {f"_{key}": present.copy() for key in infos}
