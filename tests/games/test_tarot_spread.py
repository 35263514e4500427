"""Tarot spread's rules, each from a scripted deal."""

import pytest
from helpers import names_in

from deckwright import InputError, Table, kit, load_game, load_player

LOW, HIGH = "fool + magician + high-priestess", "empress + emperor + hierophant"
FIRST = ["2 of cups", "5 of cups", "king of swords"]
SECOND = ["3 of wands", "9 of wands", "10 of pentacles"]


def deal(team_0=LOW, team_1=HIGH, **settings):
    """The leader holds FIRST."""
    game = load_game("tarot-spread", {"team_0": team_0, "team_1": team_1, **settings})
    return Table(game, script=[list(game.card_faces).index(card) for card in FIRST + SECOND])


def play(table, *labels, draws=()):
    """Each option is given by how its label begins, such as "use fool"."""
    for label in labels:
        [action] = [each for each in table.legal() if table.label(each).startswith(label)]
        script = [list(table.game.card_faces).index(card) for card in draws]
        table.play(action, script if label == labels[-1] else ())
    return table


def marks(table, count, place, seat):
    return [table.state[count][card // 1024] for card in kit.cards_in(table.state[place][seat])]


def values(table, seat):
    return marks(table, "value", "spread", seat)


def choice(table, bot):
    return table.label(table.ask(load_player(table.game, bot)))


def test_teams_are_chosen_in_secret_and_may_share_a_hero():
    table = play(Table(load_game("tarot-spread")), "recruit fool", "recruit empress")
    assert "recruit fool" not in table.legal_names()
    play(table, "recruit emperor")
    assert table.mover == 1
    assert (
        len(
            {
                tuple(names_in(t, t.state.chosen_heroes[0]))
                for t in (table.redealt(1, n) for n in range(9))
            }
        )
        > 3
    )
    play(table, "recruit fool", "recruit magician", "recruit empress")
    assert marks(table, "health", "team", 1) == [20, 15, 25]
    assert table.mover == table.state.leader == 1  # 0 + 1 + 3 is less than 0 + 3 + 4.


def test_equal_sums_are_settled_by_lot():
    table = Table(load_game("tarot-spread", {"team_0": LOW, "team_1": LOW}))
    assert table.first_unscripted == {0: 0.5, 1: 0.5}


@pytest.mark.parametrize(
    ("team", "labels", "mine", "theirs"),
    [
        (LOW, ["use magician", "offer 2 of cups", "aim at 10 of"], [5, 14, 10], [3, 9, 2]),
        (
            "fool + empress + emperor",
            ["use empress", "offer 2 of", "aim at 9"],
            [2, 5, 14],
            [3, 2, 10],
        ),
        (
            "fool + empress + emperor",
            ["use emperor", "offer 2 of", "aim at 9"],
            [9, 5, 14],
            [3, 9, 10],
        ),
        ("fool + magician + hierophant", ["use hierophant"], [5, 5, 5], [3, 9, 10]),
    ],
)
def test_the_powers_that_change_values(team, labels, mine, theirs):
    table = play(deal(team), *labels)
    assert (values(table, 0), values(table, 1), table.mover) == (mine, theirs, 1)


@pytest.mark.parametrize(("targets", "options"), [("own", 3), ("any", 6)])
def test_the_fool_replaces_a_card(targets, options):
    table = play(deal(fool_targets=targets), "use fool")
    assert len(table.legal()) == options
    assert values(play(table, "replace 2 of cups", draws=["queen of cups"]), 0) == [5, 14, 13]


def test_a_hidden_card_can_be_neither_aimed_at_nor_restrained():
    table = play(deal(), "use high-priestess", "hide 5 of cups", "use empress", "offer 3 of")
    assert not any("5 of cups" in table.label(each) for each in table.legal())
    play(table, "aim at king", "attack with nothing", "attack with 10 of pentacles")
    assert [table.label(each)[:18] for each in table.legal()] == ["restrain 2 of cups"]


def test_each_card_attacks_once_with_its_present_value_and_the_strike_is_the_sum():
    table = play(deal(), "use nothing", "use nothing", "attack with king", "restrain 10 of")
    play(table, "attack with 5 of cups", "restrain 9 of", "attack with 2 of cups", "restrain 9 of")
    assert (values(table, 0), values(table, 1), table.mover) == ([2, 5, 14], [3, 2, 0], 1)
    play(table, "attack with 9 of wands", "restrain king", "attack with nothing")
    play(table, "strike hierophant", "strike fool")
    assert marks(table, "health", "team", 1) == [25, 25, 0]  # The excess of 19 over 10 is lost.
    assert marks(table, "health", "team", 0) == [15, 15, 18]
    assert (table.state.turn, table.state.discards.size) == (1, 6)
    assert not any(
        "hierophant" in play(table.copy(), "use nothing").label(each)
        for each in play(table.copy(), "use nothing").legal()
    )


def test_the_last_hero_to_fall_loses_at_once():
    weak = {f"heroes.{hero}.health": 1 for hero in ("fool", "magician", "high-priestess")}
    table = Table(
        load_game("tarot-spread", {"team_0": LOW, "team_1": LOW, "leader": "first-player", **weak})
    )
    while not table.over:
        table.play(
            table.legal()[-1] if "strike" not in table.legal_names()[0] else table.legal()[0]
        )
    assert (table.rewards, table.state.turn) == ([1, -1], 3)


def test_the_round_limit_is_a_stalemate():
    table = play(deal(max_rounds=1), "use nothing", "use nothing", *["attack with nothing"] * 2)
    assert play(table, "strike empress", "strike fool").state.stalemate


def test_the_bots():
    teams = {}
    for bot in "focus", "swapper":
        table = Table(load_game("tarot-spread"))
        for _ in range(3):
            table.play(table.ask(load_player(table.game, bot)))
        teams[bot] = names_in(table, table.state.chosen_heroes[0])
    assert teams == {
        "focus": ["fool", "empress", "emperor"],
        "swapper": ["magician", "empress", "emperor"],
    }
    table = deal()
    assert choice(table, "focus") == "use nothing"
    assert choice(table, "swapper").startswith("use magician")
    play(table, "use nothing", "use nothing")
    assert choice(table, "focus").startswith("attack with king")
    play(table, "attack with nothing", "attack with nothing")
    assert choice(table, "focus").startswith("strike hierophant")
    assert choice(play(table, "strike empress"), "focus").startswith("strike fool")


def test_a_hero_is_added_as_a_row_of_the_table(tmp_path):
    table = tmp_path / "heroes.csv"
    table.write_text("Name,Number,Health,Power\nFool,0,9,\nThe Lovers,6,30,Magician\nStar,17,5,\n")
    game = load_game(
        "tarot-spread",
        {
            "heroes": str(table),
            "team_0": ["star", "Lovers", "fool"],
            "team_1": "random",
            "leader": "first-player",
        },
    )
    assert [Table(game).label(each).split(" (")[0] for each in Table(game).legal()] == [
        "use Fool",
        "use The Lovers",
        "use nothing",
    ]


@pytest.mark.parametrize(
    ("team", "message"),
    [("fool, fool, empress", "three different"), ("fool+empres+emperor", "empress")],
)
def test_a_wrong_team_is_refused(team, message):
    with pytest.raises(InputError, match=message):
        load_game("tarot-spread", {"team_0": team})
