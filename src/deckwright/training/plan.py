"""What training is asked for and what it gives back."""

from collections.abc import Sequence
from dataclasses import dataclass

import safetensors.numpy
from pydantic import ConfigDict

from deckwright.agents.neural import Network, NeuralAgent
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.provenance import Result
from deckwright.support.errors import InputError, check_range
from deckwright.training.recipe import MOST_STEPS, Recipe
from deckwright.training.tensors import playing_weights

SELF = "self"
OWN_LEARNER, SB3_LEARNER = LEARNERS = "deckwright", "sb3"
CHECKPOINT_FILE = "checkpoint.safetensors"


@dataclass(frozen=True)
class Budget:
    """A number of the learner's decisions, or of seconds."""

    steps: int | None = None
    seconds: float | None = None

    @classmethod
    def checked(cls, steps: int | None, seconds: float | None) -> "Budget":
        if steps is not None and seconds is not None:
            raise InputError("Give steps or seconds, not both.")
        if steps is not None:
            check_range("steps", steps, 1, MOST_STEPS)
        elif seconds is None or not 0 < seconds <= 10**7:
            raise InputError(f"seconds is {seconds}: it should be over 0, and at most 10,000,000.")
        return cls(steps, seconds)

    def share_used(self, steps: int, seconds: float) -> float:
        by_steps = steps / self.steps if self.steps else 0.0
        by_time = seconds / self.seconds if self.seconds else 0.0
        return min(max(by_steps, by_time), 1.0)


class CurvePoint(Result):
    """The mean reward in some games against the opponents, or in self-play against the bots."""

    steps: int
    games: int
    reward: float


class Start(Result):
    model_config = ConfigDict(ser_json_bytes="base64", val_json_bytes="base64")

    network: Network
    weights: bytes  # The named arrays of tensors.py, as safetensors.

    def agent(self, name: str, description: str) -> NeuralAgent:
        weights = playing_weights(safetensors.numpy.load(self.weights))
        return NeuralAgent(name, description, self.network, weights)


@dataclass(frozen=True)
class Obligations:
    """In each game the learner is made to take an action of one group, once, if it can.

    So it learns what to do after an option that it would never try. In half of the games it takes
    its first chance, and in the rest its first from a random turn on.
    """

    groups: Sequence[Sequence[int]] = ()
    latest_turn: int = 0


@dataclass(frozen=True)
class Plan:
    """With `self_play`, any opponents take only the recipe's `sparring_share` of the games."""

    game: Game
    opponents: Sequence[Player]
    self_play: bool
    budget: Budget
    recipe: Recipe
    seed: int
    start: Start | NeuralAgent | None = None  # In place of random weights.
    # It is imitated while it does better. If the game has opponents, it is one of them.
    teacher: Player | None = None
    yardsticks: Sequence[Player] = ()  # Those that a learning curve of self-play is measured on.
    learner: str = OWN_LEARNER
    obligations: Obligations = Obligations()
    has_time_to_relearn: bool = False  # Whether a run with a start may use the full rates.

    @property
    def may_pay_lead(self) -> bool:
        """A staller, and an exploiter that starts from trained weights, aim at the result alone."""
        return (self.start is None or self.self_play) and not self.game.experiment.stalling

    @property
    def has_several_seats(self) -> bool:
        """Whether the learner plays with itself, as a rival or as a cooperative table."""
        return self.self_play or (self.game.scoring.is_cooperative and not self.opponents)

    @property
    def trained_against(self) -> list[str]:
        return [SELF] if self.has_several_seats else [each.name for each in self.opponents]


class History(Result):
    """How far a run has come."""

    steps: int = 0
    seconds: float = 0.0
    curve: tuple[CurvePoint, ...] = ()


@dataclass(frozen=True)
class Training:
    agent: NeuralAgent
    plan: Plan
    history: History
    start: Start  # For another run to go on from.
    halfway: Start  # The network when half of the budget was used.
