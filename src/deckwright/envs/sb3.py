"""Many games as one native Stable-Baselines3 VecEnv."""

import secrets
import time
from collections.abc import Sequence
from typing import Any

import gymnasium
import numpy as np
from stable_baselines3.common.monitor import Monitor
from stable_baselines3.common.vec_env.base_vec_env import VecEnv, VecEnvIndices

from deckwright.engine.chance import derive_seed
from deckwright.envs.common import ChangeableEnvironment, Tables
from deckwright.envs.observations import row_of
from deckwright.games.loading import GameLike


class CardGameVecEnv(ChangeableEnvironment, VecEnv):
    def __init__(self, tables: Tables, render_mode: str | None = None) -> None:
        self.render_mode, self._began = render_mode, time.monotonic()
        super().__init__(tables.batch.size, tables.layout.space(), tables.action_space())
        self._tables = tables

    def seed(self, seed: int | None = None) -> Sequence[int | None]:
        """Unlike the usual `seed + i`, runs with neighbouring seeds share no deals."""
        run = secrets.randbits(63) if seed is None else seed
        self._seeds = [derive_seed(run, index) for index in range(self.num_envs)]
        return self._seeds

    def reset(self) -> Any:
        for index, options in enumerate(self._options):
            if options:
                self._tables.change(options, self._flags(index))
        for index, seed in enumerate(self._seeds):
            self._tables.seed(index, seed)
        self._reset_seeds()
        self._reset_options()
        return self._tables.shown(self._tables.reset())

    def step_async(self, actions: np.ndarray) -> None:
        self._actions = actions

    def step_wait(self) -> tuple[Any, np.ndarray, np.ndarray, list[dict[str, Any]]]:
        batch = self._tables.batch
        observations, rewards, ended = self._tables.step(self._actions)
        infos: list[dict[str, Any]] = [{} for _ in range(self.num_envs)]
        elapsed = round(time.monotonic() - self._began, 6)
        results = batch.episodes[["paid", "steps", "forfeited"]][ended].tolist()
        last = self._tables.shown(observations[ended], ended)
        for row, index in enumerate(np.flatnonzero(ended).tolist()):
            reward, steps, forfeited = results[row]
            infos[index] = {
                "terminal_observation": row_of(last, row),
                "TimeLimit.truncated": False,
                "episode": {"r": reward, "l": steps, "t": elapsed},
                "illegal_action": forfeited,
            }
        self._tables.restart(ended, observations)
        return self._tables.shown(observations), rewards.astype(np.float32), ended, infos

    def action_masks(self) -> np.ndarray:
        return self._tables.batch.masks.astype(np.bool_)

    def render(self, mode: str | None = None) -> Any:
        texts = self._tables.render(mode or self.render_mode)
        return "\n\n".join(text for text in texts if text) or None

    def env_method(
        self, method_name: str, *method_args: Any, indices: VecEnvIndices = None, **kwargs: Any
    ) -> list[Any]:
        each: Any
        if method_name == "action_masks":
            each = self.action_masks()
        elif method_name == "render":
            each = self._tables.render(self.render_mode)
        elif method_name == "set_opponent":
            self.set_attr("opponent", *method_args, *kwargs.values(), indices=indices)  # type: ignore[misc]
            each = [None] * self.num_envs
        else:
            raise AttributeError(
                f"env_method offers action_masks, render and set_opponent, not {method_name!r}."
            )
        return [each[index] for index in self._get_indices(indices)]

    def get_attr(self, attr_name: str, indices: VecEnvIndices = None) -> list[Any]:
        values = self._tables.given.get(attr_name) or [getattr(self, attr_name)] * self.num_envs
        return [values[index] for index in self._get_indices(indices)]

    def set_attr(self, attr_name: str, value: Any, indices: VecEnvIndices = None) -> None:
        self._tables.change({attr_name: value}, self._flags(indices))

    def _flags(self, indices: VecEnvIndices) -> np.ndarray:
        return np.isin(np.arange(self.num_envs), list(self._get_indices(indices)))

    def env_is_wrapped(
        self,
        wrapper_class: type[gymnasium.Wrapper[Any, Any, Any, Any]],
        indices: VecEnvIndices = None,
    ) -> list[bool]:
        # Saying so makes evaluate_policy read info["episode"], which we fill as Monitor does.
        return [wrapper_class is Monitor for _ in self._get_indices(indices)]

    def close(self) -> None:
        """There is nothing to release."""


def make_sb3_vec_env(
    game: GameLike,
    num_envs: int = 256,
    *,
    render_mode: str | None = None,
    seed: int | None = None,
    **arguments: Any,
) -> CardGameVecEnv:
    """A VecEnv for MaskablePPO. It takes the keyword arguments of the Gymnasium environments."""
    environment = CardGameVecEnv(Tables(game, num_envs, **arguments), render_mode)
    environment.seed(seed)
    return environment
