"""One game as a Gymnasium environment."""

from typing import Any

import gymnasium
import numpy as np
from gymnasium.error import ResetNeeded

from deckwright.agents.loading import Opponents
from deckwright.envs.common import RENDER_MODES, Tables
from deckwright.games.loading import GameLike


class CardGameEnv(gymnasium.Env[np.ndarray, Any]):
    """The learner in one seat; the players of any other seats move inside `step`."""

    metadata = {"render_modes": RENDER_MODES, "render_fps": 1}  # noqa: RUF012

    def __init__(
        self,
        game: GameLike,
        opponent: Opponents = None,
        seat: int | None = None,
        strict: bool = False,
        render_mode: str | None = None,
        others: Opponents = None,
        **settings: Any,
    ) -> None:
        self._tables = Tables(game, settings, 1, opponent, seat, strict, render_mode, others)
        self.game = self._tables.game
        self.render_mode = render_mode
        self.observation_space = self._tables.observation_space()
        self.action_space = self._tables.action_space()
        self._ended = False

    def reset(
        self, *, seed: int | None = None, options: dict[str, Any] | None = None
    ) -> tuple[np.ndarray, dict[str, Any]]:
        super().reset(seed=seed)
        self._tables.seed(0, seed)
        self._ended = False
        return self._tables.reset()[0], self._after_change()

    def step(self, action: Any) -> tuple[np.ndarray, float, bool, bool, dict[str, Any]]:
        if self._ended:
            raise ResetNeeded("The game is over. Call reset() before the next step.")
        observations, rewards, ended = self._tables.step(action)
        self._ended = ended.item()
        return observations[0], rewards.item(), self._ended, False, self._after_change()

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
