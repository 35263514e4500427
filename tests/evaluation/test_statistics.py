import numpy as np
import pytest
from hypothesis import given
from hypothesis import strategies as st
from scipy.stats import binom

from deckwright.evaluation.matches.statistics import Tally, nash_mixture


@given(st.lists(st.lists(st.floats(-50, 50), min_size=1), min_size=1))
def test_tallies_add_up_to_the_tally_of_the_whole(chunks):
    whole = np.concatenate(chunks)
    total = sum((Tally.of(np.array(chunk)) for chunk in chunks), Tally())
    expected = len(whole), whole.mean(), whole.var() * len(whole)
    assert (total.count, total.mean, total.squares) == pytest.approx(expected, abs=1e-6)


@pytest.mark.parametrize("games", [1, 5, 30, 1000])
@pytest.mark.parametrize("truth", [0.01, 0.1, 0.5, 0.97])
def test_intervals_cover_a_win_rate_even_in_short_runs(games, truth):
    coverage = 0
    for wins in range(games + 1):
        interval = Tally.of((np.arange(games) < wins) * 1.0).estimate((0, 1))
        coverage += binom.pmf(wins, games, truth) * (interval.low <= truth <= interval.high)
    assert coverage > (0.93 if games >= 30 else 0.89)  # A handful of games has few outcomes.


def test_a_long_run_gets_the_usual_interval_and_a_family_a_wider_one():
    tally = Tally(1_000_000, 0.0, 1_000_000.0)
    assert tally.estimate((-1, 1)).high == pytest.approx(0.00196, rel=1e-3)
    assert tally.estimate((-1, 1), family=10).high == pytest.approx(0.002807, rel=1e-3)


def test_the_nash_mixture_of_a_lopsided_cycle():
    payoffs = np.array([[0, -1, 2, 1], [1, 0, -1, 1], [-2, 1, 0, 1], [-1, -1, -1, 0]])
    assert nash_mixture(payoffs) == pytest.approx([0.25, 0.5, 0.25, 0], abs=1e-5)


def test_equal_players_share_the_mixture():
    assert nash_mixture(np.zeros((4, 4))) == pytest.approx([0.25] * 4)
