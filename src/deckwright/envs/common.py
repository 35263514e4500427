"""What every adapter shares: its games, spaces, seeds, and the treatment of illegal actions."""

import secrets
import warnings
from collections.abc import Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from deckwright.agents.loading import Opponents, load_opponents, load_others
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.simulation.batch import ANY_SEAT, Batch, Step
from deckwright.games.loading import GameLike, load_game
from deckwright.support.errors import InputError, check_range

RENDER_MODES = ["ansi", "human"]
MOST_ENVIRONMENTS = 65_536

_HOW_TO_MASK = (
    'Choose among the ones in info["action_mask"], as in action_space.sample(mask), '
    "or use MaskablePPO, which calls action_masks()."
)


class IllegalActionError(InputError):
    """An action outside the mask, in a strict environment. No game has moved."""


class IllegalActionWarning(UserWarning):
    """An action outside the mask forfeited its game."""


class _RenderModeError(InputError, TypeError):
    """Stable-Baselines3 first asks every environment for pictures, and takes a TypeError as no."""


def check_render_mode(render_mode: str | None) -> None:
    if render_mode not in (None, *RENDER_MODES):
        raise _RenderModeError(f"render_mode is {render_mode!r}. Choose from: ansi, human.")


def game_for(game: GameLike, arguments: Mapping[str, Any]) -> Game:
    """The game under an environment's keywords: `rules`, `settings`, and single settings."""
    changes = dict(arguments)
    rules = changes.pop("rules", None)
    settings = changes.pop("settings", None) or {}
    if not isinstance(settings, Mapping):
        raise InputError(f'settings is {settings!r}. Give a dict, as in {{"name": 3}}.')
    changes = {**settings, **changes}
    if rules is None:
        return load_game(game, changes)
    wanted, loaded = load_game(game).id, load_game(rules, changes)
    if loaded.id != wanted:
        raise InputError(f"{rules} has the rules of {loaded.id}, but this environment is {wanted}.")
    return loaded


def whole_actions(actions: Any, games: int) -> np.ndarray:
    given = np.asarray(actions)
    if given.dtype.kind not in "iu" or given.size != games:
        raise InputError(
            f"step takes one whole number for each of {games} games, "
            f"and was given {given.size} of type {given.dtype}."
        )
    return given.astype(np.int64).ravel()


class Tables:
    """A batch of games, with the checks that an outside caller's input needs."""

    def __init__(
        self,
        game: GameLike,
        settings: Mapping[str, Any],
        size: int,
        opponent: Opponents,
        seat: int | None,
        strict: bool,
        render_mode: str | None,
        others: Opponents = None,
    ) -> None:
        check_range("The number of environments", size, 1, MOST_ENVIRONMENTS)
        check_render_mode(render_mode)
        self.game = game_for(game, settings)
        if seat is not None:
            check_range("seat", seat, 0, self.game.seats - 1)
        if others is not None and opponent is not None:
            raise InputError("Give opponent or others, not both.")
        if others is None:
            players = load_opponents(self.game, opponent)
        else:
            players = load_others(self.game, others)
        seat = ANY_SEAT if seat is None else seat
        self.batch = Batch(self.game, size, players, seat, are_seated=others is not None)
        self.batch.episodes["seed"] = [secrets.randbits(63) for _ in range(size)]
        self.everyone = np.ones(size, np.bool_)
        self._strict, self._warned, self._started = strict, False, False

    def observation_space(self) -> spaces.Box:
        return spaces.Box(0, 1, (self.game.observation_size,), np.float32)

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(len(self.game.action_names))

    def seed(self, index: int, seed: int | None) -> None:
        if seed is not None:
            self.batch.seed(index, derive_seed("environment", seed))

    def reset(self, chosen: np.ndarray | None = None) -> np.ndarray:
        """Start the next episode of every game, or of the chosen ones."""
        if chosen is None:
            chosen, observations = self.everyone, self.batch.new_observations()
        else:
            self.check_started()
            observations = self.batch.observe()
        self.restart(chosen, observations)
        return observations

    def restart(self, chosen: np.ndarray, observations: np.ndarray) -> None:
        self._started = False  # It stays so if an opponent raises an error in mid-move.
        self.batch.restart(chosen, observations)
        self._started = True

    def check_started(self) -> None:
        if not self._started:
            raise ResetNeeded(
                "Call reset() first, and again after an error in the middle of a step."
            )

    def step(self, actions: Any) -> Step:
        self.check_started()
        chosen = whole_actions(actions, self.batch.size)
        if self._strict and (index := self.batch.first_illegal(chosen)) is not None:
            label = self._label(chosen[index])
            raise IllegalActionError(f"{label} is not legal in game {index}. {_HOW_TO_MASK}")
        self._started = False
        step, forfeit = self.batch.step(chosen)
        self._started = True
        if forfeit is not None and not self._warned:
            self._warned = True
            message = f"{self._label(chosen[forfeit])} is not legal, so the game is forfeited."
            warnings.warn(f"{message} {_HOW_TO_MASK}", IllegalActionWarning, stacklevel=3)
        return step

    def _label(self, action: int) -> str:
        names = self.game.action_names
        return f"Action {action}" + (f" ({names[action]})" if 0 <= action < len(names) else "")

    def render(self, mode: str | None) -> list[str | None]:
        """Each game as its learner sees it: returned for "ansi", printed for "human"."""
        if mode is None:
            return [None] * self.batch.size
        self.check_started()
        texts: list[str | None] = [self.batch.describe(index) for index in range(self.batch.size)]
        if mode == "ansi":
            return texts
        print(*texts, sep="\n\n", end="\n\n")
        return [None] * self.batch.size
