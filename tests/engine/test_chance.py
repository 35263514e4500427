from collections import Counter

import numpy as np
import pytest
from scipy.stats import chisquare

from deckwright import InputError, Table, load_game, load_player, match
from deckwright.engine.chance import CHANCE, begin_deal, choose, roll


def fresh(seed=0, deal=0):
    chance = np.zeros(1, CHANCE)[0]
    begin_deal(chance, seed, deal)
    return chance


def test_choices_follow_their_weights():
    chance, weights = fresh(), np.array([1, 0, 3, 6, 0])
    counts = Counter(choose(chance, 0, weights) for _ in range(3000))
    assert set(counts) == {0, 2, 3}
    assert chisquare([counts[0], counts[2], counts[3]], [300, 900, 1800]).pvalue > 0.001


def test_streams_and_deals_are_separate():
    def rolls(chance, stream):
        return [roll(chance, stream, 1000) for _ in range(5)]

    busy = fresh()
    other_stream = rolls(busy, 1)
    assert rolls(busy, 0) == rolls(fresh(), 0) != other_stream
    assert rolls(fresh(deal=1), 0) != rolls(fresh(), 0) != rolls(fresh(seed=1), 0)


def test_two_strategies_meet_the_same_checks():
    game = load_game("magicians", {"life_force": False})

    def checks(bot):
        table, player, seen = Table(game, seed=4), load_player(game, bot), {}
        while not table.over:
            seen.setdefault(int(table.state.turn), (table.state.trait, table.state.against))
            table.play(table.ask(player))
        return seen

    assert checks("random") == checks("dump")


def test_listed_outcomes_agree_with_play():
    game = load_game("tarot-academy-small", {"hand_size": 1, "top_value": 1, "health": 1})
    greedy = load_player(game, "greedy")

    def value(table):
        if table.over:
            return table.rewards[0]
        return sum(odds * value(after) for odds, after in table.outcomes(table.ask(greedy)))

    exact = sum(odds * value(table) for odds, table in Table.openings(game))
    # A third of first attacks win, and a sixth of games are lost to the second.
    assert exact == pytest.approx(1 / 3 - 1 / 6)
    played = match(game, greedy, greedy, fixed_seats=True, games=100_000)
    assert played.low < exact < played.high


def test_a_bad_script_or_move_leaves_the_table_as_it_was():
    table = Table(load_game("tarot-academy", {"hand_size": 1, "refill_at": 0}), script=[0, 2])
    table.play(0)
    before = table.state.tobytes()
    with pytest.raises(ValueError, match="cannot happen"):
        table.play(2, script=[0])
    with pytest.raises(InputError, match="3 answers; 2 were needed"):
        table.play(2, script=[5, 6, 7])
    with pytest.raises(InputError, match="not legal now"):
        table.play(3)
    assert table.state.tobytes() == before
