import pytest
from helpers import varied_settings
from hypothesis import given
from hypothesis import strategies as st

from deckwright import Table, load_game, load_player
from deckwright.games.mage_tarot.rules import DECK_SIZE, kept_successes
from deckwright.games.mage_tarot.view import card_name

CARDS = [card_name(card) for card in range(DECK_SIZE)]
EXAMPLE = ["4 of cups", "5 of pentacles", "7 of staves", "queen of swords", "Temperance"]


def draw(cards, **settings):
    return Table(load_game("mage-tarot", settings), script=[CARDS.index(card) for card in cards])


def finish(table, bot="optimal"):
    while not table.over:
        table.play(table.ask(load_player(table.game, bot)))
    return table


@pytest.mark.parametrize(("word", "successes", "reward"), [("and", 2, 1.5), ("but", 3, 1.25)])
def test_the_designers_example(word, successes, reward):
    table = draw(EXAMPLE)
    for option in (word, "5 of pentacles", "7 of staves", "queen of swords"):
        table.play(option)
    assert kept_successes(table.state, table.game.rules) == successes
    assert (table.over, table.rewards) == (True, [reward])


@pytest.mark.parametrize(("word", "net", "reward"), [("and", 0, 0.25), ("but", 1, 0.75)])
def test_the_designers_example_with_opposition(word, net, reward):
    table = draw(["9 of cups", "8 of cups", "2 of cups", "3 of cups", *EXAMPLE], opposition_draw=4)
    assert table.state.opposing_successes == 2
    finish(table, f"always-{word}")
    assert kept_successes(table.state, table.game.rules) - 2 == net
    assert table.rewards == [reward]


def test_the_storytellers_majors_lower_only_their_own_difficulty():
    table = draw(
        ["Death", "5 of cups", "king of cups", "5 of swords"],
        attribute=1,
        ability=0,
        opposition_draw=3,
    )
    assert table.state.opposing_successes == 2
    assert kept_successes(table.state, table.game.rules) == 0


def test_courts_without_a_success_are_extra_failures():
    table = draw(["2 of cups", "king of cups", "page of cups"], ability=0)
    assert (table.over, table.rewards) == (True, [-0.5])


def test_a_tie_goes_to_and():
    table = draw(["The Sun", "9 of cups"], attribute=1, ability=1, boon=0, complication=0)
    assert finish(table).state.ands == 1


def best_reward(table):
    if table.over:
        return table.rewards[0]
    return max(best_reward(after) for a in table.legal() for _, after in table.outcomes(a))


@given(settings=varied_settings("mage-tarot"), seed=st.integers(0, 10**6), keep=st.integers(1, 3))
def test_optimal_matches_trying_everything(settings, seed, keep):
    table = Table(load_game("mage-tarot", settings | {"attribute": keep, "ability": 2}), seed)
    assert best_reward(table) == pytest.approx(finish(table.copy()).rewards[0])


def test_listing_every_deal_gives_the_exact_odds():
    openings = list(Table.openings(load_game("mage-tarot", {"attribute": 1, "ability": 0})))
    mean = sum(odds * finish(table).rewards[0] for odds, table in openings)
    assert len(openings) == 78
    assert mean == pytest.approx((20 * 1 + 22 * 0.25 - 16 * 0.25) / 78)
