"""A straight-line model of how each claim's figure follows the settings, to propose candidates.

With a dozen settings, a sampler that sees only a total would need hundreds of trials. This sees
which figure each setting moves.
"""

from collections.abc import Callable, Sequence
from typing import Any

import numpy as np

from deckwright.evaluation.studies.variation import Variation

RIDGE = 1e-3

Candidate = tuple[Any, ...]  # A value for each variation.


class Surrogate:
    """Trials of a round share players, so each round has its own level. It predicts the last."""

    def __init__(
        self,
        variations: Sequence[Variation],
        trials: Sequence[tuple[int, Candidate, np.ndarray, float]],
    ) -> None:
        """A trial is its round, its candidate, its figures and its weight."""
        self._variations = variations
        rounds = sorted({each[0] for each in trials})
        levels = np.array([[each[0] == n for n in rounds] for each in trials], float)
        inputs = np.hstack([[self._features(each[1]) for each in trials], levels])
        weights = np.sqrt([[each[3]] for each in trials])
        penalty = np.sqrt(RIDGE) * np.eye(inputs.shape[1])[: -len(rounds)]
        figures = np.array([each[2] for each in trials])
        targets = np.vstack([figures * weights, np.zeros((len(penalty), figures.shape[1]))])
        fitted = np.linalg.lstsq(np.vstack([inputs * weights, penalty]), targets)[0]
        self._slopes, self._level = fitted[: -len(rounds)], fitted[-1]

    def _features(self, candidate: Candidate) -> list[float]:
        features = []
        for each, value in zip(self._variations, candidate, strict=True):
            if each.is_ordered:
                features.append(each.distance(value) * (1 if value > each.now else -1))
            else:
                features += [float(value == option) for option in each.values if option != each.now]
        return features

    def predict(self, candidate: Candidate) -> np.ndarray:
        return np.asarray(self._features(candidate) @ self._slopes + self._level)

    def descend(
        self, start: Candidate, loss: Callable[[Candidate, np.ndarray], float]
    ) -> Candidate:
        """Change one setting at a time, while that lowers the predicted loss."""
        best = start
        while True:
            moves = [
                (*best[:place], value, *best[place + 1 :])
                for place, each in enumerate(self._variations)
                for value in (each.now, *each.values)
            ]
            better = min([best, *moves], key=lambda each: loss(each, self.predict(each)))
            if better == best:
                return best
            best = better
