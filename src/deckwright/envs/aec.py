"""A game of several players as a PettingZoo AEC environment."""

import secrets
import warnings
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from deckwright.engine.chance import derive_seed
from deckwright.engine.table import Table
from deckwright.envs.common import (
    RENDER_MODES,
    IllegalActionError,
    IllegalActionWarning,
    check_render_mode,
    game_for,
    whole_actions,
)
from deckwright.games.loading import GameLike
from deckwright.support.errors import InputError


class CardGameAECEnv(AECEnv):  # type: ignore[misc]
    def __init__(
        self, game: GameLike, strict: bool = False, render_mode: str | None = None, **settings: Any
    ) -> None:
        super().__init__()
        self.game = game_for(game, settings)
        if self.game.scoring.is_solo:
            raise InputError(f"{self.game.id} is for one player. Use its Gymnasium environment.")
        check_render_mode(render_mode)
        self.metadata = {
            "name": self.game.id,
            "render_modes": RENDER_MODES,
            "is_parallelizable": False,
        }
        self.render_mode, self._strict, self._warned = render_mode, strict, False
        self.possible_agents = [f"player_{seat}" for seat in range(self.game.seats)]
        actions, size = len(self.game.action_names), self.game.observation_size
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {
            agent: spaces.Dict(
                observation=spaces.Box(0, 1, (size,), np.float32),
                action_mask=spaces.Box(0, 1, (actions,), np.int8),
            )
            for agent in self.possible_agents
        }
        self._seed, self._deals = secrets.randbits(63), 0

    def observation_space(self, agent: str) -> spaces.Dict:
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        if seed is not None:
            self._seed, self._deals = seed, 0
        self._table = Table(self.game, derive_seed("aec", self._seed, self._deals))
        self._deals += 1
        self.agents = list(self.possible_agents)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.possible_agents}
        self.truncations = dict.fromkeys(self.possible_agents, False)
        self._cumulative_rewards = dict.fromkeys(self.possible_agents, 0.0)
        self._pay(self._table.rewards, [0.0] * self.game.seats, self._table.over)

    def observe(self, agent: str) -> dict[str, np.ndarray]:
        seat, mask = (
            self.possible_agents.index(agent),
            np.zeros(len(self.game.action_names), np.int8),
        )
        if seat == self._table.mover and not self._ended:  # The mover's mask would show their hand.
            mask[self._table.legal()] = 1
        return {"observation": self._table.observe(seat), "action_mask": mask}

    def step(self, action: Any) -> None:
        agent, table = self.agent_selection, self._table
        if self._ended:
            self._was_dead_step(action)
            return
        action = whole_actions(action, 1).item()
        legal = action in table.legal()
        fault = (
            f'Action {action} is not legal. Choose among the ones in observation["action_mask"].'
        )
        if not legal and self._strict:
            raise IllegalActionError(fault)
        self._cumulative_rewards[agent] = 0.0
        if legal:
            before = table.rewards
            table.play(action)
            self._pay(table.rewards, before, table.over)
            return
        if not self._warned:
            self._warned = True
            warnings.warn(f"{fault} The game is forfeited.", IllegalActionWarning, stacklevel=2)
        self.infos[agent] = {"illegal_action": True}
        totals = self.game.scoring.after_forfeit(table.mover, self.game.reward_range[0])
        self._pay(totals, table.rewards, ended=True)

    def render(self) -> str | None:
        """The game as the selected agent sees it."""
        if self.render_mode is None:
            return None
        text = self._table.describe(self.possible_agents.index(self.agent_selection))
        if self.render_mode == "ansi":
            return text
        print(text, end="\n\n")
        return None

    def close(self) -> None:
        """There is nothing to release."""

    def _pay(self, totals: list[float], paid: list[float], ended: bool) -> None:
        """Give each agent what brings the rewards that it has been paid to its total."""
        self.rewards = {
            agent: float(total - so_far)
            for agent, total, so_far in zip(self.possible_agents, totals, paid, strict=True)
        }
        self._ended = ended
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.possible_agents, ended)
        self.agent_selection: str = self.possible_agents[0 if ended else self._table.mover]
        if self.render_mode == "human":
            self.render()


def make_aec_env(
    game: GameLike, *, strict: bool = False, render_mode: str | None = None, **settings: Any
) -> Any:
    """A PettingZoo environment. Further keyword arguments are the game's settings."""
    return OrderEnforcingWrapper(CardGameAECEnv(game, strict, render_mode, **settings))
