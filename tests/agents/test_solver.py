import dataclasses
import math

import gymnasium
import pytest
from hypothesis import given, settings
from hypothesis import strategies as st

import deckwright
from deckwright import InputError, Table, load_game, load_player
from deckwright.agents.exact import size
from deckwright.agents.exact.solver import Solver
from deckwright.engine.game import Game
from deckwright.games.mage_tarot.merging import openings


@pytest.mark.parametrize(
    ("game", "value", "within", "situations"),
    [
        ("kuhn-poker", -1 / 18, 1e-5, 12),
        ("leduc-poker", -0.0856, 5e-5, 936),
        ("tarot-academy-small", -0.37577, 2e-5, None),
        ("mage-tarot", 1.298153269, 1e-9, None),
        ("mage-tarot-opposed", 0.915038291, 1e-9, None),
    ],
)
def test_known_values_and_the_saved_solution_plays_to_them(
    game, value, within, situations, tmp_path
):
    result = deckwright.solve(game, tmp_path)
    assert result.value == pytest.approx(value, abs=within)
    assert result.exploitability <= 1e-5
    assert situations in (None, result.situations)
    seats = [tmp_path] * load_game(game).seats
    played = deckwright.match(game, *seats, fixed_seats=True, games=200_000)
    assert abs(played.mean - value) < played.high - played.low


def test_a_saved_solution_is_exactly_as_strong_as_was_reported(tmp_path):
    result = deckwright.solve("leduc-poker", tmp_path, exploitability=0.01)
    again = deckwright.solve("leduc-poker", players=[tmp_path, "random"]).players
    assert 0.001 < result.exploitability <= 0.01
    assert again[tmp_path.name].exploitability == pytest.approx(result.exploitability)
    assert again["random"].exploitability == pytest.approx(2.373611, abs=1e-6)  # As in OpenSpiel.


def test_blackjack_agrees_with_gymnasiums_environment():
    hits = {
        (cell.row, cell.column, bool(chart.when["soft"])): round(cell.taken)
        for chart in deckwright.picture(
            "blackjack", Solver(load_game("blackjack")).solve()[0]
        ).charts
        for cell in chart.cells
    }
    env, total, games = gymnasium.make("Blackjack-v1"), 0, 30_000
    env.reset(seed=0)
    for _ in range(games):
        (mine, shown, soft), ended = env.reset()[0], False
        while not ended:
            action = hits[mine, 11 if shown == 1 else shown, bool(soft)]
            (mine, shown, soft), reward, ended, _, _ = env.step(action)
        total += reward
    assert total / games == pytest.approx(
        deckwright.solve("blackjack").value, abs=4 / math.sqrt(games)
    )
    assert (hits[16, 10, False], hits[12, 5, False], hits[18, 9, True], hits[18, 8, True]) == (
        1,
        0,
        1,
        0,
    )


@settings(max_examples=8)
@given(
    st.sampled_from([(1, 0, 2), (1, 1, 1), (2, 0, 1), (1, 2, 0), (2, 1, 0), (3, 0, 0)]),
    st.integers(1, 12),
    st.integers(0, 2),
    st.sampled_from([0, 0.25, 0.9]),
)
def test_merging_mage_positions_changes_no_value(sizes, difficulty, keep, boon):
    values = dict(zip(["attribute", "ability", "opposition_draw"], sizes, strict=True))
    game = load_game(
        "mage-tarot", values | {"difficulty": difficulty, "opposition_keep": keep, "boon": boon}
    )
    card_by_card = Solver(game).measure(load_player(game, "optimal"))
    assert card_by_card.exploitability == pytest.approx(0, abs=1e-12)
    assert Solver(game).solve()[1].value == pytest.approx(card_by_card.value, abs=1e-10)


def test_mage_is_solved_with_ten_cards_opposed():
    rules = {"attribute": 5, "ability": 5, "opposition_draw": 5, "opposition_keep": 3}
    game = load_game("mage-tarot", rules)
    assert math.fsum(odds for odds, _ in openings(game.settings)) == pytest.approx(1, abs=1e-12)
    solution, strength = Solver(game).solve()
    played, optimal = (
        deckwright.match(game, each, games=100_000) for each in (solution, "optimal")
    )
    assert played.mean == pytest.approx(optimal.mean, abs=1e-9)
    assert abs(played.mean - strength.value) < played.high - played.low


def test_the_table_of_odds():
    rows = deckwright.solve("mage-tarot", odds=True).odds.rows
    odds = {tuple(row.settings.values()): row.odds for row in rows}
    assert odds[1, 0, 6] == pytest.approx(20 / 78)
    # Two cards fail unless one is 6 or more, or a major arcanum's "but" rescues a 5.
    assert odds[1, 1, 6] == pytest.approx(1 - (math.comb(58, 2) - 22 * 4) / math.comb(78, 2))


def nothing_moves(s, r, chance, seat):
    pass


def test_a_lone_player_with_hidden_cards_gets_the_same_answer_by_recall():
    plain = load_game("mage-tarot", {"attribute": 1, "ability": 1})
    hiding = Game(dataclasses.replace(plain.definition, redeal=nothing_moves), plain.settings)
    solution, strength = Solver(hiding).solve()
    assert solution.needs_recall
    assert strength.value == pytest.approx(Solver(plain).solve()[1].value)
    assert deckwright.match(hiding, solution).mean == deckwright.match(plain, "optimal").mean


@pytest.mark.parametrize(
    ("game", "rules", "message"),
    [
        ("tarot-academy", {}, r"about 10\^\d\d ways.*health=1"),
        ("wuxia-pian", {}, "max_rounds=1"),
        ("magicians", {"checks": 10_000, "life_force": False}, "checks=1"),
        ("mage-tarot", {"attribute": 6, "ability": 5}, "to 10 or fewer"),
    ],
)
def test_a_large_game_is_refused_with_advice(game, rules, message):
    with pytest.raises(InputError, match=f"too large.*{message}"):
        deckwright.solve(game, settings=rules)


def test_the_size_estimate_counts_kuhns_thirty_games():
    assert 10 ** size.digits(load_game("kuhn-poker")) == pytest.approx(30, rel=0.15)


def test_a_solution_is_refused_under_other_settings(tmp_path):
    deckwright.solve("mage-tarot", tmp_path)
    with pytest.raises(InputError, match="with another boon"):
        load_player(load_game("mage-tarot", {"boon": 0}), tmp_path)


def test_a_solution_can_be_an_environments_opponent(tmp_path):
    deckwright.solve("kuhn-poker", tmp_path)
    env = gymnasium.make("deckwright/KuhnPoker-v0", opponent=tmp_path, seat=0)
    king = Table(env.unwrapped.game, script=[2, 0]).observe(0)
    rewards = [env.step(1)[1] for seed in range(1500) if (env.reset(seed=seed)[0] == king).all()]
    # Seat 1 folds a jack, and calls with a third of its queens.
    assert sum(rewards) / len(rewards) == pytest.approx(1 + 1 / 6, abs=0.06)
