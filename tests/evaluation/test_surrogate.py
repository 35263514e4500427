"""The model behind `tune`, on made-up trials whose answer is known."""

import itertools
import math

import numpy as np
import pytest
from scipy.special import expit

from deckwright.evaluation.studies.surrogate import Surrogate, Trial
from deckwright.evaluation.studies.variation import Variation

LIFE, CHI = (Variation(name, 5, tuple(range(11))) for name in ("life", "chi"))
SHARE = np.array([True])


def score(life, chi):
    return np.array([expit(1.5 * (life - 5) + (chi - 5) - 0.5)])


def trials(players=0, shift=0):
    places = itertools.product((3, 7), repeat=2)
    return [Trial(players, (life, chi), score(life, chi + shift), 1) for life, chi in places]


def test_a_score_is_predicted_from_trials_where_it_has_flattened():
    model = Surrogate([LIFE, CHI], trials(), SHARE)
    assert model.predict((6, 5)) == pytest.approx(score(6, 5), abs=0.01)


def test_two_settings_move_together_where_either_alone_overshoots():
    model = Surrogate([LIFE, CHI], trials(), SHARE)
    life, chi = model.descend((5, 5), lambda _, figures: round(abs(figures[0] - 0.5), 1))
    assert score(life, chi) == 0.5


def test_it_aims_at_what_an_attack_sees_when_the_trials_are_off():
    attack = Trial(math.inf, (5, 5), score(5, 5), 1)
    model = Surrogate([LIFE, CHI], [attack, *trials(players=1, shift=1)], SHARE)
    assert model.predict((5, 6)) == pytest.approx(score(5, 6), abs=0.01)
    assert model.predict((5, 6), players=1) == pytest.approx(score(5, 7), abs=0.01)
