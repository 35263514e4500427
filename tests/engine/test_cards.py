"""Card sets against Python's sets, both compiled and not."""

import numba
from hypothesis import given
from hypothesis import strategies as st

from deckwright.engine import cards

CAPACITY = 130
card_sets = st.sets(st.integers(0, CAPACITY - 1) | st.sampled_from([62, 63, 125, 126]), min_size=1)


def survey(held, start):
    ranked = [cards.nth_card(held, rank) for rank in range(cards.count(held))]
    return ranked, cards.next_card(held, start), cards.holds(held, start)


compiled_survey = numba.njit(survey)


@given(card_sets, st.integers(0, CAPACITY - 1))
def test_a_set_counts_ranks_and_finds_its_cards(members, start):
    held = cards.set_of(members, CAPACITY)
    following = min((card for card in members if card >= start), default=-1)
    expected = sorted(members), following, start in members
    assert survey(held, start) == compiled_survey(held, start) == expected


@given(st.integers(0, CAPACITY) | st.sampled_from([63, 126]))
def test_fill(size):
    held = cards.set_of([129], CAPACITY)
    cards.fill(held, size)
    assert cards.listed(held) == list(range(size))
