"""Any game as an OpenSpiel game, with explicit chance nodes. It needs the `openspiel` extra."""

import json
from collections.abc import Callable
from typing import Any, NamedTuple

import numpy as np
import pyspiel
from open_spiel.python.policy import Policy

from deckwright.agents.loading import PlayerLike, load_player
from deckwright.engine.chance import LONGEST_SCRIPT, MOST_OUTCOMES, derive_seed
from deckwright.engine.definition import MOST_SEATS
from deckwright.engine.game import Game
from deckwright.engine.moves import MOST_DECISIONS
from deckwright.engine.players.player import check_fixed_odds
from deckwright.engine.scoring import DUEL, Scoring
from deckwright.engine.table import Table
from deckwright.envs.common import game_for
from deckwright.games.loading import GameLike, load_game
from deckwright.support.errors import InputError

# OpenSpiel copies a game by its text, in which JSON's punctuation means other things: hence hex.
_PARAMETERS = {"game": "", "file": "x", "settings": f"x{b'{}'.hex()}"}
RECALL_BITS = 32  # Of the key of all that a player has seen. They tell histories apart.


def _game_type(scoring: Scoring, hidden: bool) -> Any:
    kinds = pyspiel.GameType
    if scoring.is_competitive:
        utility = kinds.Utility.ZERO_SUM
    else:
        utility = kinds.Utility.GENERAL_SUM if scoring.is_solo else kinds.Utility.IDENTICAL
    return kinds(
        short_name="deckwright",
        long_name="Deckwright",
        dynamics=kinds.Dynamics.SEQUENTIAL,
        chance_mode=kinds.ChanceMode.EXPLICIT_STOCHASTIC,
        information=kinds.Information.IMPERFECT_INFORMATION
        if hidden
        else kinds.Information.PERFECT_INFORMATION,
        utility=utility,
        reward_model=kinds.RewardModel.TERMINAL,
        max_num_players=MOST_SEATS,
        min_num_players=1,
        provides_information_state_string=True,
        provides_information_state_tensor=True,
        provides_observation_string=True,
        provides_observation_tensor=True,
        parameter_specification=_PARAMETERS,
    )


class OpenSpielGame(pyspiel.Game):  # type: ignore[misc]
    def __init__(self, params: dict[str, str], game: Game | None = None) -> None:
        settings = json.loads(bytes.fromhex(params["settings"].removeprefix("x")))
        name = bytes.fromhex(params["file"].removeprefix("x")).decode() or params["game"]
        self.game = game = game or load_game(name, settings)
        info = pyspiel.GameInfo(
            num_distinct_actions=len(game.action_names),
            max_chance_outcomes=MOST_OUTCOMES,
            num_players=game.seats,
            min_utility=game.reward_range[0],
            max_utility=game.reward_range[1],
            utility_sum=0.0 if game.scoring.is_competitive else None,
            max_game_length=MOST_DECISIONS,
        )
        super().__init__(_game_type(game.scoring, game.definition.redeal is not None), info, params)

    def __reduce__(self) -> tuple[Any, ...]:
        return OpenSpielGame, (self.get_parameters(), self.game)

    def __deepcopy__(self, memo: dict[int, Any]) -> "OpenSpielGame":
        return self

    def max_chance_nodes_in_history(self) -> int:
        return MOST_DECISIONS + LONGEST_SCRIPT

    def new_initial_state(self) -> "OpenSpielState":
        return OpenSpielState(self)

    def make_py_observer(self, iig_obs_type: Any = None, params: Any = None) -> "_Observer | None":
        """As in OpenSpiel, a kind of view that is not offered gives None."""
        own = pyspiel.PrivateInfoType.SINGLE_PLAYER
        if iig_obs_type and not (iig_obs_type.public_info and iig_obs_type.private_info == own):
            return None
        recalls = iig_obs_type is not None and iig_obs_type.perfect_recall
        return _Observer(self.game.observation_size, recalls)


class _Step(NamedTuple):
    """A step that chance has not finished answering."""

    action: int | None  # None for the opening deal.
    script: tuple[int, ...]
    question: dict[int, float]


class OpenSpielState(pyspiel.State):  # type: ignore[misc]
    def __init__(self, game: OpenSpielGame) -> None:
        super().__init__(game)
        self.table: Table | None = None  # At the last decision; None until the deal is over.
        self._step: _Step | None = None
        self._try(game.game, None, ())

    def current_player(self) -> int:
        if self._step or self.table is None:
            return int(pyspiel.PlayerId.CHANCE)
        return int(pyspiel.PlayerId.TERMINAL) if self.table.over else self.table.mover

    def is_terminal(self) -> bool:
        return self.current_player() == int(pyspiel.PlayerId.TERMINAL)

    def chance_outcomes(self) -> list[tuple[int, float]]:
        return list(self._step.question.items()) if self._step else []

    def returns(self) -> list[float]:
        return (
            self.table.rewards if self.table and self.is_terminal() else [0.0] * self.num_players()
        )

    def resample_from_infostate(
        self, player: int, sampler: Callable[[], float]
    ) -> "OpenSpielState":
        """A state that the player cannot tell from this one. Its history is left empty."""
        if self.table is None or self._step:
            raise InputError("A chance node cannot be resampled. Answer it first.")
        state = OpenSpielState(self.get_game())
        table = self.table.redealt(player, int(sampler() * 2**53))
        for other in {*range(table.game.seats)} - {player}:  # Theirs was of the true cards.
            seen = table.observe(other).tobytes().hex()
            table.state.recall[other] = derive_seed(table.recall(player), other, seen)
        state.table, state._step = table, None
        return state

    def _legal_actions(self, player: int) -> list[int]:
        return self.table.legal() if self.table else []

    def _apply_action(self, action: int) -> None:
        if self._step:
            self._try(self.get_game().game, self._step.action, (*self._step.script, action))
        else:
            self._try(self.get_game().game, action, ())

    def _action_to_string(self, player: int, action: int) -> str:
        return f"outcome {action}" if player < 0 else str(self.get_game().game.action_names[action])

    def __str__(self) -> str:
        return str(self.history_str())

    def _try(self, game: Any, action: int | None, script: tuple[int, ...]) -> None:
        if self.table is None or action is None:
            table = Table(game, script=script)
        else:
            table = self.table.copy()
            table.play(action, script)
        if question := table.first_unscripted:
            self._step = _Step(action, script, question)
        else:
            self.table, self._step = table, None


class _Observer:
    """Between decisions, a player sees what they saw at the last one."""

    def __init__(self, size: int, recalls: bool) -> None:
        self._recalls = recalls
        self.tensor = np.zeros(size + (RECALL_BITS if recalls else 0), np.float32)
        self.dict = {"observation": self.tensor[:size]}
        if recalls:
            self.dict["recall"] = self.tensor[size:]

    def set_from(self, state: OpenSpielState, player: int) -> None:
        self.dict["observation"][:] = state.table.observe(player) if state.table else 0
        if self._recalls:
            key = state.table.recall(player) if state.table else 0
            self.dict["recall"][:] = key >> np.arange(RECALL_BITS) & 1

    def string_from(self, state: OpenSpielState, player: int) -> str:
        if state.table is None:
            return ""
        return (
            f"{state.table.recall(player):016x}" if self._recalls else state.table.describe(player)
        )


class _PlayerPolicy(Policy):  # type: ignore[misc]
    def __init__(self, game: OpenSpielGame, player: PlayerLike) -> None:
        super().__init__(game, list(range(game.num_players())))
        self._player = load_player(game.game, player)
        check_fixed_odds(self._player)

    def action_probabilities(self, state: Any, player_id: int | None = None) -> dict[int, float]:
        return dict.fromkeys(state.legal_actions(), 0.0) | dict(state.table.odds(self._player))


def make_openspiel_game(game: GameLike, **settings: Any) -> OpenSpielGame:
    """Further keyword arguments are the game's settings."""
    loaded = game_for(game, settings)
    changes = json.dumps(loaded.settings.changes()).encode()
    named = (
        {"file": f"x{loaded.reference.encode().hex()}"}
        if loaded.definition.source
        else {"game": loaded.id}
    )
    return OpenSpielGame(_PARAMETERS | named | {"settings": f"x{changes.hex()}"}, loaded)


def make_openspiel_policy(game: OpenSpielGame, player: PlayerLike) -> Any:
    """Any player but `search` as an OpenSpiel policy for that game."""
    return _PlayerPolicy(game, player)


pyspiel.register_game(_game_type(DUEL, hidden=True), OpenSpielGame)
