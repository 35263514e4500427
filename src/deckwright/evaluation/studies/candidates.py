"""Sets of values for `tune` to try: the first probes, and steps back toward the old rules."""

import math
from collections.abc import Iterator, Sequence
from typing import Any

import numpy as np

from deckwright.evaluation.studies.variation import Variation

Candidate = tuple[Any, ...]  # A value for each variation.


def changed(candidate: Candidate, place: int, value: Any) -> Candidate:
    return (*candidate[:place], value, *candidate[place + 1 :])


def unchanged(variations: Sequence[Variation]) -> Candidate:
    return tuple(each.now for each in variations)


def probes(variations: Sequence[Variation]) -> list[Candidate]:
    """Enough to see what each setting does: alone if they are few, or else all at once."""
    start = unchanged(variations)
    nearby = {place: _nearby(each) for place, each in enumerate(variations)}
    # Only what has two ends can be probed together. A longer list of choices cannot.
    ends = {
        place: values if len(values) > 1 else [start[place], *values]
        for place, values in nearby.items()
        if variations[place].is_ordered or len(values) < 2
    }
    together = ends if len(ends) > 3 else {}
    alone = [
        changed(start, place, value)
        for place in sorted(nearby.keys() - together.keys())
        for value in nearby[place]
    ]
    return alone + (_all_at_once(start, together) if together else [])


def _all_at_once(start: Candidate, ends: dict[int, list[Any]]) -> list[Candidate]:
    from scipy.linalg import hadamard  # Its columns are unrelated, so each slope is seen apart.

    candidates = []
    for signs in hadamard(2 ** math.ceil(math.log2(len(ends) + 1)))[:, 1:]:
        picks = {at: ends[at][0 if sign < 0 else -1] for at, sign in zip(ends, signs, strict=False)}
        candidates.append(tuple(picks.get(place, now) for place, now in enumerate(start)))
    return candidates


def smaller(variations: Sequence[Variation], candidate: Candidate) -> Iterator[Candidate]:
    """With one change taken back, by a step or by half."""
    for place, (each, value) in enumerate(zip(variations, candidate, strict=True)):
        at, home = each.values.index(value), each.values.index(each.now)
        for back in (at - np.sign(at - home), (at + home) // 2) if each.is_ordered else (home,):
            yield changed(candidate, place, each.values[back])


def _nearby(variation: Variation) -> list[Any]:
    """Its other choices, or values about a fifth of its range below and above."""
    others = [each for each in variation.values if each != variation.now]
    if not variation.is_ordered:
        return others
    below = [each for each in others if each < variation.now]
    above = [each for each in others if each > variation.now]
    return [
        min(side, key=lambda each: abs(variation.distance(each) - 0.2))
        for side in (below, above)
        if side
    ]
