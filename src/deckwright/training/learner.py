"""What the training loop needs of a method of learning."""

from abc import ABC, abstractmethod
from typing import NamedTuple

import torch
from torch import nn

from deckwright.training.recipe import Recipe
from deckwright.training.scorer import Scorer


class Lesson(NamedTuple):
    figures: dict[str, float]  # For the logs.
    games: int = 0  # Finished against the opponents,
    reward: float = 0.0  # and the learner's total in them.


class Learner(ABC):
    def __init__(self, scorer: Scorer, recipe: Recipe) -> None:
        self.scorer, self.recipe, self.device = scorer, recipe, scorer.centre.device
        self.optimizer = torch.optim.Adam(
            scorer.parameters(), betas=(recipe.momentum, 0.999), eps=1e-5, fused=True
        )
        self.networks = nn.ModuleDict({"scorer": scorer})  # With the optimizer, all that it knows.

    @abstractmethod
    def update(self, share_used: float) -> Lesson:
        """Play one rollout and learn from it. Rates fall as the budget is used."""

    @property
    def best_guess(self) -> Scorer:
        """The network to keep."""
        return self.scorer
