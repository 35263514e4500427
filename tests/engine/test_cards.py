"""Card sets against Python's sets, both compiled and not."""

import numba
import numpy as np
from hypothesis import given
from hypothesis import strategies as st

from deckwright.engine.chance import CHANCE, begin_deal, roll
from deckwright.engine.tabletop import cards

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


def members_of(held):
    return [card for card in range(CAPACITY) if cards.holds(held, card)]


def draw_all(chances, held, seed):
    begin_deal(chances[0], seed, 0)
    return [cards.draw(chances[0], 0, held) for _ in range(cards.count(held))]


compiled_draw_all = numba.njit(draw_all)


@given(card_sets, st.integers(0, 1000))
def test_a_draw_takes_the_card_that_the_roll_ranks(members, seed):
    chances, left = np.zeros(1, CHANCE), sorted(members)
    begin_deal(chances[0], seed, 0)
    expected = [left.pop(roll(chances[0], 0, len(left))) for _ in members]
    for draw in (draw_all, compiled_draw_all):
        held = cards.set_of(members, CAPACITY)
        assert (draw(chances, held, seed), members_of(held)) == (expected, [])


@given(st.integers(0, CAPACITY) | st.sampled_from([63, 126]))
def test_fill(size):
    held = cards.set_of([129], CAPACITY)
    cards.fill(held, size)
    assert members_of(held) == list(range(size))
