"""Many games as one native Gymnasium vector environment."""

from collections.abc import Sequence
from typing import Any

import numpy as np
from gymnasium.error import ResetNeeded
from gymnasium.vector import AutoresetMode, VectorEnv
from gymnasium.vector.utils import batch_space

from deckwright.agents.loading import Opponents
from deckwright.engine.moves import MOST_DECISIONS
from deckwright.envs.common import RENDER_MODES, ChangeableEnvironment, Tables
from deckwright.envs.observations import row_of
from deckwright.envs.seeding import seed_of
from deckwright.games.loading import GameLike
from deckwright.support.errors import InputError, check_range


class CardGameVectorEnv(ChangeableEnvironment, VectorEnv[Any, np.ndarray, np.ndarray]):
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
        **arguments: Any,
    ) -> None:
        if max_episode_steps is not None:
            check_range("max_episode_steps", max_episode_steps, 1, MOST_DECISIONS)
        self._most_steps = max_episode_steps
        tables = Tables(game, num_envs, opponent=opponent, seat=seat, strict=strict, **arguments)
        self.num_envs, self.render_mode = num_envs, render_mode
        self.autoreset_mode = AutoresetMode(autoreset_mode)
        self.metadata = {**self.metadata, "autoreset_mode": self.autoreset_mode}
        self.single_observation_space = tables.layout.space()
        self.single_action_space = tables.action_space()
        self.observation_space = batch_space(self.single_observation_space, num_envs)
        self.action_space = batch_space(self.single_action_space, num_envs)
        self._tables = tables
        self._seeded_by: np.random.Generator | None = None

    def reset(
        self,
        *,
        seed: int | Sequence[int | None] | None = None,
        options: dict[str, Any] | None = None,
    ) -> tuple[Any, dict[str, Any]]:
        changes = dict(options or {})
        chosen = changes.pop("reset_mask", None)
        if chosen is not None:
            chosen = np.array(chosen)
            if chosen.dtype != np.bool_ or chosen.shape != (self.num_envs,):
                raise InputError(f"reset_mask must be an array of {self.num_envs} booleans.")
        self._tables.change(changes, chosen)
        for index, each in enumerate(self._seeds(seed)):
            if chosen is None or chosen[index]:
                self._tables.seed(index, each)
        observations = self._tables.reset(chosen)
        self._show()
        return self._tables.shown(observations), self._infos(chosen)

    def step(
        self, actions: np.ndarray
    ) -> tuple[Any, np.ndarray, np.ndarray, np.ndarray, dict[str, Any]]:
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
            last = self._tables.shown(observations[ended], ended)
            for row, index in enumerate(np.flatnonzero(ended).tolist()):
                last_observations[index] = row_of(last, row)
            finals = _flagged(
                {"final_obs": last_observations, "final_info": self._infos(ended)}, ended
            )
            self._tables.restart(ended, observations)
        self._show()
        shown = self._tables.shown(observations)
        return shown, rewards, terminated, truncated, self._infos() | finals

    def action_masks(self) -> np.ndarray:
        return self._tables.batch.masks.astype(np.bool_)

    def call(self, name: str, *arguments: Any) -> tuple[Any, ...]:
        """A result for each game, from a method or an attribute."""
        if name in self._tables.given:
            return tuple(self._tables.given[name])
        value = getattr(self, f"single_{name}" if name.endswith("_space") else name)
        if name in ("action_masks", "render"):
            return tuple(value(*arguments))
        return (value(*arguments) if name == "set_opponent" else value,) * self.num_envs

    def get_attr(self, name: str) -> tuple[Any, ...]:
        return self.call(name)

    def set_attr(self, name: str, values: Any) -> None:
        """As in Gymnasium, a list or a tuple has a value for each game."""
        if not isinstance(values, list | tuple):
            self._tables.change({name: values})
            return
        if len(values) != self.num_envs:
            raise InputError(f"There are {len(values)} values for {self.num_envs} environments.")
        for value in {id(each): each for each in values}.values():
            self._tables.change({name: value}, np.array([each is value for each in values]))

    def render(self) -> tuple[Any, ...]:
        return tuple(self._tables.render(self.render_mode))

    def _seeds(self, seed: int | Sequence[int | None] | None) -> Sequence[int | None]:
        """With no seed, they follow `np_random` if that has been replaced or not yet used."""
        if isinstance(seed, int | np.integer):
            super().reset(seed=int(seed))
            self._seeded_by = None
        elif seed is not None and len(seed) != self.num_envs:
            raise InputError(f"There are {len(seed)} seeds for {self.num_envs} environments.")
        seeds: list[int | None] = [None] * self.num_envs
        if self.np_random is not self._seeded_by:
            self._seeded_by, first = self.np_random, seed_of(self.np_random)
            seeds = [first + index for index in range(self.num_envs)]
        if seed is None or isinstance(seed, int | np.integer):
            return seeds
        return [usual if given is None else given for given, usual in zip(seed, seeds, strict=True)]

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
