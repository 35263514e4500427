"""One game as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from deckwright.agents.loading import Opponents
from deckwright.envs.common import RENDER_MODES, ChangeableEnvironment, Tables
from deckwright.envs.observations import row_of
from deckwright.envs.seeding import DealCounter
from deckwright.games.loading import GameLike


class CardGameEnv(ChangeableEnvironment, gymnasium.Env[Any, Any]):
    """The learner in one seat; the players of any other seats move inside `step`.

    docs/environments.md lists the keyword arguments.
    """

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: GameLike,
        opponent: Opponents = None,
        seat: int | None = None,
        strict: bool = False,
        render_mode: str | None = None,
        **arguments: Any,
    ) -> None:
        self.render_mode = render_mode
        tables = Tables(game, 1, opponent=opponent, seat=seat, strict=strict, **arguments)
        self.observation_space, self.action_space = tables.layout.space(), tables.action_space()
        self._tables, self._deals, self._ended = tables, DealCounter(), False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[Any, dict[str, Any]]:
        if options:
            self._tables.change(options)
        super().reset(seed=seed)
        if deal := self._deals.moved_to(self.np_random):
            self._tables.seed(0, *deal)
        self._ended = False
        return row_of(self._tables.shown(self._tables.reset()), 0), self._after_change()

    def step(self, action: Any) -> tuple[Any, float, bool, bool, dict[str, Any]]:
        if self._ended:
            raise ResetNeeded("The game is over. Call reset() before the next step.")
        observations, rewards, ended = self._tables.step(action)
        if is_over := ended.item():
            self._ended = True
        observation = row_of(self._tables.shown(observations), 0)
        return observation, rewards.item(), is_over, False, self._after_change()

    def set_wrapper_attr(self, name: str, value: Any, *, force: bool = True) -> bool:
        return super().set_wrapper_attr(name, value, force=force or self._is_an_argument(name))

    def action_masks(self) -> np.ndarray:
        mask: np.ndarray = self._tables.batch.masks[0].astype(np.bool_)
        return mask

    def render(self) -> Any:
        return self._tables.render(self.render_mode)[0]

    def _after_change(self) -> dict[str, Any]:
        if self.render_mode == "human":
            self.render()
        batch = self._tables.batch
        return {
            "action_mask": batch.masks[0].copy(),
            "seat": batch.episodes["seat"].item(),
            "illegal_action": batch.episodes["forfeited"].item(),
        }
