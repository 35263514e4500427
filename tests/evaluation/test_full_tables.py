"""Matches, environments, solutions and training at tables of more than two, or of partners."""

import io

import gymnasium
import numpy as np
import pytest
from open_spiel.python.algorithms.exploitability import nash_conv
from openspiel_replays import kuhn_in_openspiel

import deckwright
from deckwright import InputError, Table, load_game, load_player, match
from deckwright.agents.exact import cfr
from deckwright.engine.scoring import Scoring, share_of_the_win

THREE = {"players": 3}


@pytest.mark.parametrize(
    ("scoring", "players", "seatings"),
    [
        (Scoring(3, 3), 2, [[0, 1, 1], [1, 0, 1], [1, 1, 0]]),
        (Scoring(3, 3), 3, [[0, 1, 2], [2, 0, 1], [1, 2, 0]]),
        (Scoring(4, 2), 2, [[0, 1, 0, 1], [1, 0, 1, 0]]),
        (Scoring(3, 1), 2, [[0, 1, 1], [1, 0, 1], [1, 1, 0]]),
        (Scoring(3, 1), 1, [[0, 0, 0]]),
    ],
)
def test_who_sits_where(scoring, players, seatings):
    assert scoring.seatings(players).tolist() == seatings
    assert scoring.seatings(players, rotates=False).tolist() == seatings[:1]


def test_a_tie_shares_the_win():
    rewards = np.array([1 / 3, -1 / 3, 1 / 3, -1 / 3])
    assert [share_of_the_win(rewards, seat, 4, 1.0) for seat in range(4)] == [0.5, 0, 0.5, 0]
    assert [share_of_the_win(rewards, seat, 2, 1.0) for seat in range(4)] == [1, 0, 1, 0]


@pytest.mark.parametrize(
    ("game", "bot", "fair"), [("hearts", "duck", 1 / 4), ("euchre", "bold", 1 / 2)]
)
def test_on_paired_deals_a_player_gets_exactly_its_share_against_itself(game, bot, fair):
    result = match(game, bot, bot, games=200)
    assert (result.mean, result.score.mean) == pytest.approx((0, fair))
    assert result.fair_share == fair


def test_a_match_against_a_table_agrees_with_the_exact_value():
    game = load_game("kuhn-poker", THREE)
    players, exact = [load_player(game, name) for name in ("honest", "always-bet")], []
    for seat in range(3):
        for odds, table in Table.openings(game):
            while not table.over:
                table.play(table.ask(players[table.mover != seat]))
            exact.append(odds * table.rewards[seat] / 3)
    result = match(game, *players, games=60_000)
    assert result.low < sum(exact) < result.high


def test_players_go_round_the_table_unless_their_seats_are_fixed():
    moving = match("hearts", "duck", "low", "random", "random", games=2_000)
    assert sum(each.mean for each in moving.scores) == pytest.approx(1)
    assert moving.score == moving.scores[0]
    assert moving.scores[0].low > moving.scores[1].high
    fixed = match("dominion", *["smithy"] * 3, fixed_seats=True, games=4_000, settings=THREE)
    assert (fixed.seats_swapped, fixed.games) == (False, 4_000)


def lowest_option(observations, masks):
    return masks.argmax(1)


def test_a_model_in_python_plays_the_same_games_as_a_compiled_bot(tmp_path):
    (first := tmp_path / "first.toml").write_text("[[rule]]")
    theirs, ours = (match("hearts", each, "low", games=40) for each in (lowest_option, first))
    assert (theirs.mean, theirs.decisions) == (pytest.approx(ours.mean), ours.decisions)


def test_a_free_for_all_tournament_plays_each_pair_both_ways():
    result = deckwright.tournament("hearts", games=2_000)
    assert [each.player for each in result.ladder] == ["duck", "low", "random"]
    assert result.score("duck", "random").low > 0.5
    assert result.score("duck", "random").mean + result.score("random", "duck").mean < 0.8


def test_a_cooperative_table_is_ranked_by_its_own_reward():
    result = deckwright.tournament("hanabi", games=200)
    assert [each.player for each in result.ladder] == ["trusting", "careful", "random"]
    mixed = result.meeting("trusting", "random")
    assert mixed.reward_of("trusting") == mixed.reward_of("random")
    assert mixed.high < result.ladder[0].low


@pytest.mark.parametrize(
    ("game", "players", "message"),
    [
        ("hearts", 3, "for 4 players, not 3"),
        ("dominion", 5, "for 2, 3 or 4 players, not 5"),
        ("hanabi", "1", "for 2, 3, 4 or 5 players, not 1"),
        ("blackjack", 2, "for 1 player, not 2"),
    ],
)
def test_a_wrong_number_of_players_is_refused_with_the_right_ones(game, players, message):
    with pytest.raises(InputError, match=message):
        load_game(game, {"players": players})


def test_a_match_of_the_wrong_size_is_refused_with_the_right_ones():
    assert load_game("hearts", {"players": "4"}).seats == 4
    with pytest.raises(InputError, match=r"takes 2 or 4 players, not 3.*players to 2, 3 or 4"):
        match("love-letter", *["random"] * 3)


def test_each_other_seat_of_an_environment_can_have_its_own_player():
    seen = {name: set() for name in "abc"}

    def watcher(name):
        def policy(observations, masks):
            seen[name] |= {*np.round(3 * observations[:, 0]).tolist()}  # The slice `seat`.
            return masks.argmax(1)

        return policy

    env = gymnasium.make("deckwright/Hearts-v0", others=[*map(watcher, "abc")], seat=1)
    (_, info), ended = env.reset(seed=0), False
    while not ended:
        _, _, ended, _, info = env.step(info["action_mask"].argmax())
    assert seen == {"a": {2}, "b": {3}, "c": {0}}
    with pytest.raises(InputError, match="3 other seats"):
        gymnasium.make("deckwright/Hearts-v0", others=["low", "duck"])


def test_a_strong_partner_helps_and_a_strong_rival_hurts():
    def mean_reward(others):
        envs = gymnasium.make_vec("deckwright/Euchre-v0", 256, others=others)
        info, total = envs.reset(seed=0)[1], 0
        for _ in range(60):
            _, rewards, _, _, info = envs.step(info["action_mask"].argmax(1))
            total += rewards.mean()
        return total

    assert (
        mean_reward(["random", "steady", "random"])
        > mean_reward(["steady", "random", "random"]) + 2
    )


def test_three_player_kuhn_poker_is_solved_and_openspiel_agrees(tmp_path):
    result = deckwright.solve("kuhn-poker", tmp_path, players=["honest"], settings=THREE)
    assert (result.has_converged, result.is_optimal, result.nash_conv < 0.001) == (
        True,
        False,
        True,
    )
    assert result.values[1] == pytest.approx(-1 / 48, abs=0.001)
    game = load_game("kuhn-poker", THREE)
    for player, ours in ((tmp_path, result), ("honest", result.players["honest"])):
        theirs = nash_conv(*kuhn_in_openspiel(game, load_player(game, player)))
        assert theirs == pytest.approx(ours.nash_conv)


def test_solve_says_when_it_has_not_converged(command, monkeypatch):
    monkeypatch.setattr(cfr, "MOST_ITERATIONS", 10)
    for players in (2, 3):
        code, out, _ = command(f"solve kuhn-poker --set players={players}")
        assert (code, "did not converge" in out, "Solved" in out) == (0, True, False)


def test_self_play_among_three_comes_near_an_equilibrium(tmp_path):
    deckwright.train("kuhn-poker", tmp_path, opponent="self", steps=5_000_000, settings=THREE)
    measured = deckwright.solve("kuhn-poker", players=[tmp_path, "random"], settings=THREE).players
    assert measured[tmp_path.name].nash_conv < 0.15 < 2 < measured["random"].nash_conv


@pytest.mark.parametrize(("game", "opponent"), [("pick-and-pass", "random"), ("euchre", "random")])
def test_an_agent_learns_to_beat_a_table_or_a_team(game, opponent, tmp_path):
    deckwright.train(game, tmp_path, opponent=opponent, steps=100_000)
    result = match(game, tmp_path, opponent, games=2_000)
    assert result.score.low > result.fair_share + 0.1


def test_search_beats_a_table_of_random_players():
    assert match("hearts", "search:60", "random", games=120).score.low > 0.25


def test_a_person_sits_at_a_full_table(command, monkeypatch):
    monkeypatch.setattr("sys.stdin", io.StringIO("h\n" + "1\n" * 20))
    code, out, _ = command("play euchre --against bold --against steady --against random --seed 3")
    told = " ".join(out.split())
    assert (code, "Your reward is" in told, "Hint:" in told) == (0, True, True)
    assert "Your partner chooses" in told
    assert "3 other seats" in command("play euchre --against bold --against steady")[2]
