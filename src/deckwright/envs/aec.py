"""A game of several players as a PettingZoo AEC environment."""

import secrets
import warnings
from typing import Any

import numpy as np
from gymnasium import spaces
from pettingzoo import AECEnv
from pettingzoo.utils.wrappers import OrderEnforcingWrapper

from deckwright.engine.chance import derive_seed
from deckwright.engine.definition import NOBODY
from deckwright.engine.table import Table
from deckwright.envs.common import (
    RENDER_MODES,
    IllegalActionError,
    IllegalActionWarning,
    check_render_mode,
    game_for,
    whole_actions,
)
from deckwright.envs.observations import Layout, row_of
from deckwright.games.loading import GameLike
from deckwright.support.errors import InputError


class CardGameAECEnv(AECEnv):  # type: ignore[misc]
    def __init__(
        self,
        game: GameLike,
        strict: bool = False,
        render_mode: str | None = None,
        named_numbers: bool = False,
        mask_in_observation: bool | str = True,
        **settings: Any,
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
        self._layout = Layout(self.game, named_numbers, mask_in_observation)
        self._has_mask_in_infos = not mask_in_observation
        actions = len(self.game.action_names)
        self.action_spaces = {agent: spaces.Discrete(actions) for agent in self.possible_agents}
        self.observation_spaces = {agent: self._layout.space() for agent in self.possible_agents}
        self._seed, self._deals = secrets.randbits(63), 0

    def observation_space(self, agent: str) -> "spaces.Space[Any]":
        return self.observation_spaces[agent]

    def action_space(self, agent: str) -> "spaces.Discrete[np.int64]":
        return self.action_spaces[agent]

    def reset(self, seed: int | None = None, options: dict[str, Any] | None = None) -> None:
        # PettingZoo's `api_test` passes one option, named "options".
        if unknown := {*(options or {})} - {"options"}:
            raise InputError(f"reset has no option {min(unknown)!r}. Make another environment.")
        if seed is not None:
            self._seed, self._deals = seed, 0
        self._table = Table(self.game, derive_seed("aec", self._seed, self._deals))
        self._deals += 1
        self.agents = list(self.possible_agents)
        self.infos: dict[str, dict[str, Any]] = {agent: {} for agent in self.possible_agents}
        self.truncations = dict.fromkeys(self.possible_agents, False)
        self._cumulative_rewards = dict.fromkeys(self.possible_agents, 0.0)
        self._pay(self._table.rewards, [0.0] * self.game.seats, self._table.over)

    def observe(self, agent: str) -> Any:
        seat, states = self.possible_agents.index(agent), self._table.states.copy()
        if not self._is_to_move(seat):  # The named numbers are the mover's, and show their hand.
            states["mover"] = NOBODY
        observations = self._table.observe(seat)[None]
        return row_of(self._layout.arrange(observations, states, self._mask(seat)[None]), 0)

    def _is_to_move(self, seat: int) -> bool:
        return seat == self._table.mover and not self._ended

    def _mask(self, seat: int) -> np.ndarray:
        mask = np.zeros(len(self.game.action_names), np.int8)
        if self._is_to_move(seat):  # The mover's mask would show their hand.
            mask[self._table.legal()] = 1
        return mask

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
        for seat, agent in enumerate(self.possible_agents if self._has_mask_in_infos else ()):
            self.infos[agent] = self.infos[agent] | {"action_mask": self._mask(seat)}
        self._accumulate_rewards()
        self.terminations = dict.fromkeys(self.possible_agents, ended)
        self.agent_selection: str = self.possible_agents[0 if ended else self._table.mover]
        if self.render_mode == "human":
            self.render()


def make_aec_env(game: GameLike, **arguments: Any) -> Any:
    """A PettingZoo environment. docs/environments.md lists the keyword arguments."""
    return OrderEnforcingWrapper(CardGameAECEnv(game, **arguments))
