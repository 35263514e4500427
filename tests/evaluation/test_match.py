import tracemalloc

import numpy as np
import pytest

from deckwright import InputError, load_game, load_player, match, tournament
from deckwright.engine.players.player import Lineup
from deckwright.engine.simulation.interventions import play_watched
from deckwright.engine.simulation.playouts import play_deals

TAROT = "tarot-academy"


def numbers(result):
    return result.model_dump(exclude={"seconds"})


def test_a_seed_gives_the_same_numbers_at_any_thread_count(trained):
    for play in (
        lambda **options: match("mage-tarot", "random", settings={"boon": 0.1}, **options),
        lambda **options: tournament(TAROT, "random", "greedy", trained.out, **options),
    ):
        one, two, five = (numbers(play(games=1001, seed=3, threads=n)) for n in (1, 2, 5))
        assert one == two == five != numbers(play(games=1001, seed=4))


def test_swapping_seats_cancels_the_seat_and_the_deal():
    paired = match(TAROT, "greedy", "greedy", games=2000)
    assert (paired.mean, paired.score.mean, paired.games) == (0, 0.5, 2000)
    assert match(TAROT, "greedy", "greedy", games=2000, fixed_seats=True).high < -0.4


def test_a_paired_match_is_both_fixed_matches_on_the_same_deals():
    first = match(TAROT, "bait", "random", games=500, fixed_seats=True)
    second = match(TAROT, "random", "bait", games=500, fixed_seats=True)
    paired = match(TAROT, "bait", "random", games=1000)
    assert paired.mean == pytest.approx((first.mean - second.mean) / 2)
    assert paired.decisions == first.decisions + second.decisions


def test_intervals_are_as_wide_as_the_spread_between_seeds():
    results = [match(TAROT, "bait", "greedy", games=1000, seed=seed) for seed in range(200)]
    claimed = np.mean([(each.high - each.low) / (2 * 1.96) for each in results])
    assert claimed == pytest.approx(np.std([each.mean for each in results]), rel=0.15)


def test_stalemates_and_length():
    result = match(TAROT, "random", "random", games=100, settings={"max_turns": 2, "health": 99})
    assert (result.stalemates.mean, result.decisions, result.length.games) == (1, 400, {2: 100})


def test_ten_times_the_games_takes_no_more_memory():
    def peak(games):
        tracemalloc.start()
        match("mage-tarot", "random", games=games, threads=1)
        highest = tracemalloc.get_traced_memory()[1]
        tracemalloc.stop()
        return highest

    peak(10)
    assert peak(5_000_000) < 1.1 * peak(500_000)


def test_a_tournaments_cells_are_its_matches():
    result = tournament(TAROT, games=4000)
    payoffs = np.array([[cell.mean for cell in row] for row in result.payoffs])
    row, column = result.players.index("greedy"), result.players.index("highest")
    alone = match(TAROT, "greedy", "highest", games=4000)
    assert payoffs[row, column] == alone.mean
    assert result.payoffs[row][column].low < alone.low
    assert (payoffs == -payoffs.T).all()
    assert (np.array(list(result.nash.values())) @ payoffs > -1e-5).all()
    assert result.ladder[-1].player == "random"


def test_a_tournament_for_one_player_ranks_the_bots():
    result = tournament("mage-tarot", games=5000)
    assert [rung.player for rung in result.ladder[:2]] == ["optimal", "always-and"]
    assert result.nash["optimal"] == 1


def test_players_with_one_name_are_told_apart(tmp_path):
    (mine := tmp_path / "bait.toml").write_text("[[rule]]")
    assert tournament(TAROT, "bait", mine, games=2).players == ["bait", str(mine)]
    assert tournament(TAROT, "bait", "bait", games=2).players == ["bait", "bait (2)"]


@pytest.mark.parametrize(
    ("players", "options", "message"),
    [
        (["greedy"], {}, "takes two players"),
        (["greedy", "bait"], {"games": 0}, "games is 0"),
        (["greedy", "bait"], {"threads": 0}, "threads is 0"),
    ],
)
def test_a_bad_match_is_explained(players, options, message):
    with pytest.raises(InputError, match=message):
        match(TAROT, *players, **options)


def test_the_short_cut_for_a_random_player_plays_the_same_games():
    game = load_game("wuxia-pian")
    lineup = Lineup(game, [load_player(game, "random")] * 2)
    quick = play_deals(
        game, lineup, seed=3, deals=60, rotates=False, threads=1, summarise=lambda each: each
    )
    rewards = np.concatenate([each.rewards for each in quick])[:, 0, 0]
    watched = play_watched(game, lineup, 3, np.arange(60), 1).rewards
    assert (watched * np.resize([1, -1], 60)).tolist() == rewards.tolist()
