import pytest

import deckwright


def cells(chart):
    return {(cell.row, cell.column): cell.taken for cell in chart.cells}


def test_a_threshold_bot_draws_its_threshold_however_many_cards_it_could_hit_with():
    [chart] = deckwright.picture("magicians", "dealer").charts
    taken = cells(chart)
    assert {total for total, _ in taken} >= set(range(3, 25))
    assert all(share == (total < 17) for (total, _), share in taken.items())


def test_a_mixed_player_shows_its_odds():
    chart = deckwright.picture("kuhn-poker", "random").charts[0]
    assert cells(chart) == {(rank, facing): 0.5 for rank in (1, 2, 3) for facing in (0, 1)}


def test_a_chart_of_your_own(tmp_path):
    drawn = deckwright.picture(
        "tarot-academy",
        "highest",
        tmp_path / "mine.svg",
        rows="higher_in_hand",
        columns="attacking",
        when={"value": 7},
    )
    assert cells(drawn.charts[0])[0, 1] == pytest.approx(1)
    assert cells(drawn.charts[0])[1, 1] == 0
    assert "higher in hand" in (tmp_path / "mine.svg").read_text()


def test_a_chart_of_options_that_never_come_up_says_so(tmp_path):
    deckwright.picture("wuxia-pian", "aggro", tmp_path / "none.svg", settings={"convert": "off"})
    assert "No such option came up" in (tmp_path / "none.svg").read_text()


def test_a_long_game_is_charted_to_its_end():
    rules = {"checks": 100, "life_force": False}
    drawn = deckwright.picture(
        "magicians", "dealer", rows="checks_left", columns="is_hit", settings=rules
    )
    assert {left for left, _ in cells(drawn.charts[0])} == set(range(1, 101))
