"""What the training loop needs of a method of learning."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import numpy as np

from deckwright.training.tensors import Tensors

LEAST_WEIGHT, MOST_WEIGHT = 4, 104  # An opponent's odds of being drawn.
FADING = 0.5


class Lesson(NamedTuple):
    figures: dict[str, float]  # For the logs.
    games: int = 0  # Finished against the opponents,
    reward: float = 0.0  # and the learner's total in them.


class Learner(ABC):
    @abstractmethod
    def update(self, share_used: float) -> Lesson:
        """Play one rollout and learn from it. Rates fall as the budget is used."""

    @abstractmethod
    def kept(self) -> Tensors:
        """The network to keep."""

    @abstractmethod
    def state(self) -> Tensors:
        """All that it has learnt, for a checkpoint."""

    @abstractmethod
    def restore(self, state: Tensors) -> None:
        """It raises KeyError or ValueError if the state is not this learner's."""


class Scoreboard:
    """The learner's recent results against each opponent. Older games count for less."""

    def __init__(self, opponents: int, reward_range: tuple[float, float]) -> None:
        self._games, self._rewards = np.zeros((2, max(opponents, 1)))
        self._worst, self._best = reward_range

    def add(self, games: np.ndarray, rewards: np.ndarray) -> tuple[int, float]:
        """It gives these games' count, and their total if every opponent were met alike."""
        self._games = FADING * self._games + games
        self._rewards = FADING * self._rewards + rewards
        count = int(games.sum())
        return count, count * float(self.means()[self._games > 0].mean()) if count else 0.0

    def weights(self) -> np.ndarray:
        """Odds that favour the opponents that the learner does worst against."""
        shortfalls = np.square(self._best - self.means()) + 1e-9
        extra = (MOST_WEIGHT - LEAST_WEIGHT) * shortfalls / shortfalls.max()
        return np.asarray(LEAST_WEIGHT + extra, np.int64)

    def means(self) -> np.ndarray:
        """An opponent that has not been met counts as the worst result."""
        met = self._games > 0
        return np.where(met, self._rewards / np.where(met, self._games, 1), self._worst)
