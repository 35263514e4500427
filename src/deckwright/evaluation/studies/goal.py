"""How far a candidate is from what `tune` wants: claims that hold, for a small change."""

from collections.abc import Sequence

import numpy as np

from deckwright.evaluation.audit.claims.reading import Claim
from deckwright.evaluation.studies.candidates import Candidate
from deckwright.evaluation.studies.jobs import Measured
from deckwright.evaluation.studies.variation import Variation

# In the loss, a claim missed by a point costs 1, and so does crossing a setting's whole range.
PRICE_OF_A_CHANGE = 0.1
WIDEST_SLACK = 0.03
FINDING_MISSES = {"held": 0.0, "undecided": 1.0, "failed": 5.0}


class Goal:
    """It reads a row of figures: one for each part of each claim."""

    def __init__(self, claims: Sequence[Claim], variations: Sequence[Variation]) -> None:
        self._variations = variations
        self._parts = [
            (claim, part)
            for claim in claims
            for part in (claim.measure.parts if claim.measure else [""])
        ]
        self.is_share = np.array(
            [claim.measure is not None and claim.measure.unit == "%" for claim, _ in self._parts]
        )

    def figures(self, measured: Measured) -> np.ndarray:
        def figure(claim: Claim, part: str) -> float:
            result = measured.results[claim.text]
            if claim.measure is None:
                return FINDING_MISSES[result.verdict]
            if result.reason:  # A claim that was not tested cannot hold, so it counts as a miss.
                return max(0.0, 1.0, key=claim.miss)
            return result.figures[part].mean

        return np.array([figure(*each) for each in self._parts])

    def miss(self, figures: np.ndarray) -> float:
        """In points."""
        pairs = zip(self._parts, figures.tolist(), strict=True)
        return sum(_miss(claim, figure) for (claim, _), figure in pairs)

    def is_met(self, figures: np.ndarray) -> bool:
        pairs = zip(self._parts, figures.tolist(), strict=True)
        return all(
            claim.miss(figure) == 0 if claim.measure else figure < FINDING_MISSES["undecided"] / 2
            for (claim, _), figure in pairs
        )

    def loss(self, candidate: Candidate, figures: np.ndarray) -> float:
        distances = map(Variation.distance, self._variations, candidate)
        return self.miss(figures) + sum(each + PRICE_OF_A_CHANGE for each in distances if each)


def _miss(claim: Claim, figure: float) -> float:
    """It aims well inside the range, so that an interval will fit there too."""
    if claim.measure is None:
        return max(figure, 0)
    edge = max(map(abs, claim.edges), default=1)
    whole = 1.0 if claim.measure.unit in ("%", "points") else edge or 1.0
    slack = min(0.35 * (claim.high - claim.low), 0.5 * (edge or whole), WIDEST_SLACK * whole)
    if claim.measure.unit == "%" and claim.low < 1:
        slack = min(slack, (1 - claim.low) / 2)
    return 100 * (claim.miss(figure, slack) + 2 * claim.miss(figure)) / whole
