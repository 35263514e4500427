"""A straight-line model of how each claim's figure follows the settings, to propose candidates.

With a dozen settings, a sampler that sees only a total would need hundreds of trials. This sees
which figure each setting moves.
"""

import itertools
from collections.abc import Callable, Iterator, Sequence
from typing import NamedTuple

import numpy as np

from deckwright.evaluation.studies.candidates import Candidate, changed
from deckwright.evaluation.studies.variation import Variation

RIDGE = 1e-4
LEAST_SHARE = 0.002
MOST_STEPS_PAIRED = 30


class Trial(NamedTuple):
    players: float  # A number for the players who were measured.
    candidate: Candidate
    figures: np.ndarray
    weight: float


class Surrogate:
    """Each set of players has its own level. By default it predicts for the highest number.

    A share is modelled by its log odds, since it flattens toward 0 and 1.
    """

    def __init__(
        self, variations: Sequence[Variation], trials: Sequence[Trial], is_share: np.ndarray
    ) -> None:
        self._variations = variations
        players = sorted({each.players for each in trials})
        levels = np.array([[each.players == n for n in players] for each in trials], float)
        inputs = np.hstack([[self._features(each.candidate) for each in trials], levels])
        penalty = np.sqrt(RIDGE) * np.eye(inputs.shape[1])[: -len(players)]

        figures = np.array([each.figures for each in trials])
        self._is_share = is_share & ((figures >= 0) & (figures <= 1)).all(axis=0)
        shares = figures.clip(LEAST_SHARE, 1 - LEAST_SHARE)
        targets = np.where(self._is_share, np.log(shares / (1 - shares)), figures)
        sureness = np.where(self._is_share, 4 * shares * (1 - shares), 1)
        weights = np.sqrt(sureness * [[each.weight] for each in trials])

        def fit(target: np.ndarray, weight: np.ndarray) -> np.ndarray:
            rows = np.vstack([inputs * weight[:, None], penalty])
            return np.asarray(np.linalg.lstsq(rows, np.pad(target * weight, (0, len(penalty))))[0])

        fitted = np.column_stack(list(map(fit, targets.T, weights.T)))
        self._slopes, self._highest = fitted[: -len(players)], players[-1]
        self._levels = dict(zip(players, fitted[-len(players) :], strict=True))

    def _features(self, candidate: Candidate) -> list[float]:
        features = []
        for each, value in zip(self._variations, candidate, strict=True):
            if each.is_ordered:
                features.append(each.distance(value) * (1 if value > each.now else -1))
            else:
                features += [float(value == option) for option in each.values if option != each.now]
        return features

    def predict(self, candidate: Candidate, players: float | None = None) -> np.ndarray:
        level = self._levels[self._highest if players is None else players]
        line = self._features(candidate) @ self._slopes + level
        return np.asarray(np.where(self._is_share, (1 + np.tanh(line / 2)) / 2, line))

    def descend(
        self, start: Candidate, loss: Callable[[Candidate, np.ndarray], float]
    ) -> Candidate:
        """Change the settings, one or two at a time, while that lowers the predicted loss."""

        def predicted_loss(candidate: Candidate) -> float:
            return loss(candidate, self.predict(candidate))

        best = start
        while True:
            better = min([best, *self._single_moves(best)], key=predicted_loss)
            if better == best:
                better = min([best, *self._double_moves(best, predicted_loss)], key=predicted_loss)
            if better == best:
                return best
            best = better

    def _single_moves(self, start: Candidate) -> Iterator[Candidate]:
        for place, each in enumerate(self._variations):
            yield from (changed(start, place, value) for value in each.values)

    def _double_moves(
        self, start: Candidate, loss: Callable[[Candidate], float]
    ) -> Iterator[Candidate]:
        """Where one step overshoots, a step of another setting can take some of it back."""
        steps = [
            (place, value)
            for place, each in enumerate(self._variations)
            for value in each.beside(start[place])
        ]
        steps.sort(key=lambda step: loss(changed(start, *step)))
        for first, second in itertools.combinations(steps[:MOST_STEPS_PAIRED], 2):
            yield changed(changed(start, *first), *second)
