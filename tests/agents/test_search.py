import pytest
from helpers import GAMES

import deckwright
from deckwright import Table, load_game, load_player
from deckwright.engine.players.player import Lineup
from deckwright.engine.simulation.survey import player_odds
from deckwright.evaluation.conformance.conformance import random_game


@pytest.mark.parametrize("game_id", GAMES)
def test_search_chooses_the_same_whatever_is_hidden(game_id):
    game = load_game(game_id)
    lineup, choices = Lineup(game, [load_player(game, "search:30")]), set()
    for seed in range(5):
        for step, table in zip(range(10), random_game(game, seed), strict=False):
            if not table.over:
                seen, redealt = (
                    player_odds(game, lineup, each._states, seed=step).tolist()
                    for each in (table, table.redealt(table.mover, seed))
                )
                assert seen == redealt
                choices.add(seen[0].index(1))
    # Where random play all but always ends with nothing, a search has nothing to choose by.
    assert len(choices) > 1 or game.scoring.is_cooperative


def test_search_cannot_foresee_the_next_card():
    game = load_game("blackjack")
    search = load_player(game, "search:3000")
    hard_twenty, hard_eleven = [10, 10, 10], [10, 5, 6]
    assert {Table(game, seed, hard_twenty).ask(search) for seed in range(40)} == {0}
    assert {Table(game, seed, hard_eleven).ask(search) for seed in range(40)} == {1}


def test_more_simulations_play_better():
    weak, strong = (
        deckwright.match("tarot-academy", f"search:{simulations}", "bait", games=200)
        for simulations in (10, 500)
    )
    assert strong.low > max(weak.high, 0.2)


def test_search_nearly_solves_a_mage_check():
    search, best = (deckwright.match("mage-tarot", p, games=1000) for p in ("search", "optimal"))
    assert search.mean > 0.99 * best.mean
