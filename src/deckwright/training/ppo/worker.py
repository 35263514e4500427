"""One thread's part of an update: its own games, their rollout, and their share of the gradient."""

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.training.plan import Plan
from deckwright.training.ppo.games import TrainingGames
from deckwright.training.ppo.layout import Layout
from deckwright.training.ppo.loss import FIGURES, Objective, add_gradient, evaluate
from deckwright.training.ppo.network import Backward, Inputs, Layers
from deckwright.training.ppo.rollout import Pay, Rollout, estimate_advantages, merge_alike
from deckwright.training.tensors import Tensors

LEAST_RUNS, LONGEST_RUN = 32, 32  # Of neighbouring steps, in a batch.


class Worker:
    def __init__(self, plan: Plan, layout: Layout, tensors: Tensors, games: int, seed: int) -> None:
        game, self._recipe, self._first_rows = plan.game, plan.recipe, layout.first_rows
        self.games = TrainingGames(plan, games, tensors, seed)
        self.rollout = Rollout.empty(game, games * (plan.recipe.steps_between_updates + 1))
        self._inputs = Inputs.empty(game, layout.width, tensors["centre"])
        self._units, self._slopes = (Layers.empty(game, layout.width) for _ in range(2))
        self._generator = np.random.default_rng(derive_seed("batches", seed))
        self._choices = np.zeros(0, np.int64)  # The rollout's steps that were played.
        self.gradient, self.figures = layout.zeros(), np.zeros(1, FIGURES)

    def play(self, weights: np.ndarray, pay: Pay, with_teacher: bool) -> np.ndarray:
        """Play a rollout, and give the advantages of its choices."""
        size, played = self.games.size, self.games.size * self._recipe.steps_between_updates
        for first in range(0, played + 1, size):
            self.rollout = self.games.record(self.rollout, first, with_teacher)
            self._evaluate(weights, np.arange(first, first + size), is_magnet=False)
            if first < played:
                self.games.play(self.rollout, first)
        steps = self.rollout.steps
        estimate_advantages(steps, self.rollout.endings, size, pay, float(self._recipe.gae_lambda))
        self._choices = np.flatnonzero((steps["options"] > 0) & steps["has_target"])
        return np.asarray(steps["advantage"][self._choices])

    def deal_batches(self, mean: float, spread: float) -> list[np.ndarray]:
        """Standardise the advantages by these, and split the choices at random."""
        advantages = self.rollout.steps["advantage"]
        advantages -= mean
        advantages /= spread
        # Neighbours come from different games, and are much quicker to fetch together.
        count = len(self._choices)
        run = int(np.clip(count // (LEAST_RUNS * self._recipe.batches), 1, LONGEST_RUN))
        runs = self._generator.permutation(-(-count // run))
        order = (run * runs[:, None] + np.arange(run)).ravel()
        return np.array_split(self._choices[order[order < count]], self._recipe.batches)

    def examples(
        self, batch: np.ndarray, share: float, magnet: np.ndarray | None, for_policy_alone: bool
    ) -> np.ndarray:
        """The batch's distinct steps, ready to learn from. Each step is `share` of the loss."""
        table = np.empty(2 << len(batch).bit_length(), np.int64)
        examples = np.empty(len(batch), np.int64)
        count = merge_alike(self.rollout, batch, for_policy_alone, share, table, examples)
        if magnet is not None:
            self._evaluate(magnet, examples[:count], is_magnet=True)
        return examples[:count]

    def find_gradient(
        self,
        weights: np.ndarray,
        transposed: np.ndarray,
        examples: np.ndarray,
        objective: Objective,
    ) -> None:
        back = Backward(transposed, self._slopes, self.gradient)
        arrays = self._first_rows, self.rollout, examples, self._inputs, self._units
        add_gradient(weights, *arrays, back, objective, self.figures)

    def _evaluate(self, weights: np.ndarray, steps: np.ndarray, is_magnet: bool) -> None:
        evaluate(
            weights, self._first_rows, self.rollout, steps, self._inputs, self._units, is_magnet
        )
