"""What every adapter shares: its games, spaces, seeds, and the treatment of illegal actions."""

import warnings
from collections.abc import Collection, Mapping
from typing import Any

import numpy as np
from gymnasium import spaces
from gymnasium.error import ResetNeeded

from deckwright.agents.loading import Opponents, load_opponents, load_others
from deckwright.engine.chance import derive_seed
from deckwright.engine.definition import PLAYERS
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.simulation.batch import ANY_SEAT, Batch, Step
from deckwright.envs.observations import Layout
from deckwright.games.loading import GameLike, load_game
from deckwright.support.errors import InputError, check_range, suggest
from deckwright.support.toml_files import key_named

RENDER_MODES = ["ansi", "human"]
MOST_ENVIRONMENTS = 65_536
EVERY_GAME = slice(None)

_HOW_TO_MASK = (
    'Choose among the ones in info["action_mask"], as in action_space.sample(mask), '
    "or use MaskablePPO, which calls action_masks()."
)


class IllegalActionError(InputError):
    """An action outside the mask, in a strict environment. No game has moved."""


class IllegalActionWarning(UserWarning):
    """An action outside the mask forfeited its game."""


class _ArgumentError(InputError, TypeError):
    """Stable-Baselines3 and TorchRL try arguments of their own, and take a TypeError as no."""


def check_render_mode(render_mode: str | None) -> None:
    if render_mode not in (None, *RENDER_MODES):
        raise _ArgumentError(f"render_mode is {render_mode!r}. Choose from: ansi, human.")


def game_for(game: GameLike, arguments: Mapping[str, Any]) -> Game:
    """The game under an environment's keywords: `rules`, `settings`, and single settings."""
    changes = dict(arguments)
    rules = changes.pop("rules", None)
    settings = changes.pop("settings", None) or {}
    if not isinstance(settings, Mapping):
        raise InputError(f'settings is {settings!r}. Give a dict, as in {{"name": 3}}.')
    _check_keywords(game if rules is None else rules, changes)
    changes = {**settings, **changes}
    if rules is None:
        return load_game(game, changes)
    wanted, loaded = load_game(game).id, load_game(rules, changes)
    if loaded.id != wanted:
        raise InputError(f"{rules} has the rules of {loaded.id}, but this environment is {wanted}.")
    return loaded


def _check_keywords(game: GameLike, keywords: Collection[str]) -> None:
    known = [*load_game(game).definition.settings.model_fields, PLAYERS] if keywords else []
    for name in keywords:
        if "." not in name and key_named(name, known) not in known:
            raise _ArgumentError(
                f"The environment got an unexpected keyword argument {name!r}, which is not known "
                f"as a setting. {suggest(name, known)}"
            )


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

    # What may be changed between episodes, by an attribute or by an option of `reset`.
    CHANGEABLE = "opponent", "others", "seat", "strict"

    def __init__(
        self,
        game: GameLike,
        size: int,
        *,
        opponent: Opponents = None,
        others: Opponents = None,
        seat: int | None = None,
        strict: bool = False,
        named_numbers: bool = False,
        mask_in_observation: bool | str = False,
        **settings: Any,
    ) -> None:
        check_range("The number of environments", size, 1, MOST_ENVIRONMENTS)
        self.game = game_for(game, settings)
        self.layout = Layout(self.game, named_numbers, mask_in_observation)
        self._check_changes({"seat": seat, "opponent": opponent, "others": others})
        players, seat_number = self._players(opponent, others), ANY_SEAT if seat is None else seat
        self.batch = Batch(self.game, size, players, seat_number, are_seated=others is not None)
        self.everyone = np.ones(size, np.bool_)
        arguments = {"opponent": opponent, "others": others, "seat": seat, "strict": strict}
        self.given: dict[str, list[Any]] = {  # By game.
            name: [value] * size for name, value in arguments.items()
        }
        self._strict_games = np.flatnonzero(self.given["strict"])
        self._warned, self._started = False, False

    def _players(self, opponent: Opponents, others: Opponents) -> list[Player]:
        if others is None:
            return load_opponents(self.game, opponent)
        return load_others(self.game, others)

    def _check_changes(self, changes: Mapping[str, Any]) -> None:
        for name in changes:
            if name not in self.CHANGEABLE:
                raise InputError(
                    f"{name!r} cannot be changed in an environment that exists. Make another, or "
                    f"change one of: {', '.join(self.CHANGEABLE)}."
                )
        if changes.get("seat") is not None:
            check_range("seat", changes["seat"], 0, self.game.seats - 1)
        if changes.get("opponent") is not None and changes.get("others") is not None:
            raise InputError("Give opponent or others, not both.")

    def change(self, changes: Mapping[str, Any], games: np.ndarray | None = None) -> None:
        """For the next episodes of every game, or of those that `games` flags."""
        self._check_changes(changes)
        games, given = self.everyone if games is None else games, dict(changes)
        if "opponent" in changes or "others" in changes:
            opponent, others = changes.get("opponent"), changes.get("others")
            if players := self._players(opponent, others):
                self.batch.change_opponents(players, others is not None, games)
            given |= {"opponent": opponent, "others": others}
        if "seat" in changes:
            seat = ANY_SEAT if changes["seat"] is None else changes["seat"]
            self.batch.episodes["fixed_seat"][games] = seat
        for name, value in given.items():
            for index in np.flatnonzero(games):
                self.given[name][index] = value
        self._strict_games = np.flatnonzero(self.given["strict"])

    def action_space(self) -> "spaces.Discrete[np.int64]":
        return spaces.Discrete(len(self.game.action_names))

    def shown(self, observations: np.ndarray, games: np.ndarray | slice = EVERY_GAME) -> Any:
        """These games' observations, with whatever else the layout asks for."""
        if self.layout.is_plain:
            return observations
        return self.layout.arrange(observations, self.batch.states[games], self.batch.masks[games])

    def seed(self, index: int, seed: int | None, deal: int = 0) -> None:
        if seed is not None:
            self.batch.seed(index, derive_seed("environment", seed), deal)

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
        if len(self._strict_games):
            self._refuse_illegal(chosen)
        self._started = False
        step, forfeit = self.batch.step(chosen)
        self._started = True
        if forfeit is not None and not self._warned:
            self._warned = True
            message = f"{self._label(chosen[forfeit])} is not legal, so the game is forfeited."
            warnings.warn(f"{message} {_HOW_TO_MASK}", IllegalActionWarning, stacklevel=3)
        return step

    def _refuse_illegal(self, actions: np.ndarray) -> None:
        if (index := self.batch.first_illegal(actions, self._strict_games)) is not None:
            label = self._label(actions[index])
            raise IllegalActionError(f"{label} is not legal in game {index}. {_HOW_TO_MASK}")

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


class ChangeableEnvironment:
    """An attribute that would change the games is applied or refused, and never ignored."""

    _tables: Tables

    def set_opponent(self, opponent: Opponents) -> None:
        """Any player, or a list to draw from. Each game meets it from its next episode on."""
        self._tables.change({"opponent": opponent})

    def __getattr__(self, name: str) -> Any:
        if name in Tables.CHANGEABLE and "_tables" in vars(self):
            return self._tables.given[name][0]
        raise AttributeError(f"{type(self).__name__!r} object has no attribute {name!r}")

    def __setattr__(self, name: str, value: Any) -> None:
        if name[0] != "_" and "_tables" in vars(self) and self._is_an_argument(name):
            self._tables.change({name: value})
            return
        if name == "render_mode":
            check_render_mode(value)
        super().__setattr__(name, value)

    def _is_an_argument(self, name: str) -> bool:
        """A setting that shares its name with one of the library's attributes is left to that."""
        settings = self._tables.game.definition.settings.model_fields
        is_the_librarys = name in vars(self) or hasattr(type(self), name)
        fixed = "rules", "settings", PLAYERS, "named_numbers", "mask_in_observation"
        return name in (*Tables.CHANGEABLE, *fixed) or (name in settings and not is_the_librarys)

    @property
    def game(self) -> Game:
        return self._tables.game
