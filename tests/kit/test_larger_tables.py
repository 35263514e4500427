"""The kit's teams, cooperation, endings and duties, at any number of seats."""

import pytest

from deckwright import InputError, Table, load_game
from deckwright.compiler.faults import RulesError

pytestmark = pytest.mark.usefixtures("uncompiled")

GAME = """
parts = {{"hand": Hand(), "points": Count(each=True)}}
game = CardGame({table}, cards=deck_of([1, 2]), state=parts)

def rules(s, r, chance):
    for me in seats(s):
        fill(s.hand[me], 2)
        s.points[me] = me
    choose_card(s, 0, "play", s.hand[0]{more})
    {ending}
"""


def written(game_file, table, ending="pass", more=""):
    return game_file(GAME.format(table=table, ending=ending, more=more))


@pytest.mark.parametrize(
    ("table", "ending", "rewards"),
    [
        ("seats=3", "win(s, 1)", [-0.5, 1, -0.5]),
        ("seats=3", "lose(s, 1)", [0.25, -0.5, 0.25]),
        ("seats=6", "higher_wins(s, s.points)", [-0.2] * 5 + [1]),
        ("seats=4, teams=2", "win(s, 2)", [1, -1, 1, -1]),
        ("seats=4, teams=2", "s.points[2] = 9; higher_wins(s, s.points)", [1, -1, 1, -1]),
        ("seats=4, teams=2", "knock_out(s, 1)", [0] * 4),
        ("seats=4, teams=2", "knock_out(s, 1); knock_out(s, 3)", [1, -1, 1, -1]),
        ("seats=3, cooperative=True", "win(s, 2)", [1] * 3),
        ("seats=3, cooperative=True", "lose(s, 2)", [-1] * 3),
        ("seats=3, cooperative=True", "s.reward[0] = 0.5", [0.5] * 3),
        ("seats=range(1, 4), cooperative=True", "lose(s, 0)", [-1]),
    ],
)
def test_an_ending_pays_each_seat(game_file, table, ending, rewards):
    played = Table(load_game(written(game_file, table, ending)))
    played.play(0)
    assert (played.over, played.rewards) == (True, pytest.approx(rewards))


def test_rewards_that_do_not_cancel_are_refused_at_once(game_file):
    played = Table(load_game(written(game_file, "seats=3", "s.reward[0] = 1")))
    with pytest.raises(RulesError, match="add up to 0"):
        played.play(0)


def test_teams_allow_only_the_sizes_that_they_can_share(game_file):
    path = written(game_file, "seats=range(2, 7), teams=2, players=4")
    assert load_game(path).seats == 4
    with pytest.raises(InputError, match="for 2, 4 or 6 players, not 5"):
        load_game(path, {"players": 5})


@pytest.mark.parametrize(
    ("table", "more", "message"),
    [
        ("seats=7", "", "1 to 6"),
        ("seats=3, teams=2", "", "cannot form 2 equal teams"),
        ("seats=4, teams=2, cooperative=True", "", "or neither"),
        ("seats=3", ", if_able=lambda card: holds(s.hand[1], card)", "only what everyone can see"),
    ],
)
def test_a_wrong_declaration_is_explained(game_file, table, more, message):
    with pytest.raises(InputError, match=message):
        load_game(written(game_file, table, more=more))


@pytest.mark.parametrize(
    ("rank", "legal"), [(2, ["play card 2"]), (3, ["play card 1", "play card 2"])]
)
def test_a_duty_binds_only_if_it_can_be_met(game_file, rank, legal):
    path = written(game_file, "seats=3", more=f", if_able=lambda card: r.rank[card] == {rank}")
    assert Table(load_game(path)).legal_names() == legal
