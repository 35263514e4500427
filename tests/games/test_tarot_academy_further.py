"""Tarot Academy's further rules, each from a scripted deal."""

import pytest
from helpers import names_in

from deckwright import InputError, Table, load_game, load_player

POWER, DRAW = "use the power", "draw in place of attacking"
FIRST, SECOND = (
    ["2 of cups", "5 of swords", "9 of cups"],
    ["1 of swords", "4 of cups", "8 of swords"],
)


def deal(first=FIRST, second=SECOND, **settings):
    game = load_game("tarot-academy", {"hand_size": len(first), "refill_at": 0, **settings})
    return Table(game, script=[game.action(card) for card in first + second])


def play(table, *options, draws=()):
    """Chance answers the last of the options with these cards."""
    for option in options[:-1]:
        table.play(option)
    table.play(options[-1], [table.game.action(card) for card in draws])
    return table


def hand(table, seat):
    return names_in(table, table.state.hand[seat])


def face_down(table):
    return names_in(table, table.state.face_down_attack[0])[0]


def choice(table, bot):
    return table.game.action_names[table.ask(load_player(table.game, bot))]


def test_open_hands_are_seen_and_never_redealt():
    table = deal(open_hands=True)
    assert "1 of swords, 4 of cups, 8 of swords" in table.describe(0)
    assert hand(table.redealt(0, 1), 1) == SECOND


def test_a_refill_by_choice_draws_two_at_most_and_ends_the_turn():
    table = deal(refill="choice")
    assert DRAW not in table.legal_names()
    play(table, "2 of cups", "4 of cups")
    assert choice(table, "bait") == "1 of swords"
    play(table, DRAW, draws=["3 of cups"])
    assert (hand(table, 1), table.mover, table.state.turn) == (
        ["1 of swords", "3 of cups", "8 of swords"],
        0,
        2,
    )
    play(table, "5 of swords", "1 of swords", "3 of cups", "9 of cups", DRAW)
    assert len(hand(table, 0)) == 2


@pytest.mark.parametrize(("scoring", "health"), [("health", [13, 20]), ("elements", [4, 5])])
def test_a_defender_with_no_card_takes_the_whole_attack(scoring, health):
    table = deal(
        ["2 of cups"], ["2 of swords"], refill="choice", scoring=scoring, hero_1="hanged-man"
    )
    play(table, "2 of cups", POWER, "2 of swords")
    assert table.legal_names() == [DRAW]
    play(table, DRAW, draws=["7 of cups"])  # The hanged man then takes the other's turn to draw.
    assert play(table, "7 of cups").state.health.tolist() == health


def test_with_no_card_and_nothing_to_draw_the_higher_health_wins():
    cards = ["1 of cups", "1 of swords"], ["1 of torches", "1 of pentacles"]
    table = deal(*cards, top_value=1, refill="choice", empty_deck="end")
    play(table, "1 of cups", "1 of torches", "1 of pentacles", "1 of swords")
    assert (table.over, table.rewards) == (True, [1, -1])


@pytest.mark.parametrize(
    ("defence", "rewards"),
    [("9 of torches", [1, -1]), ("1 of pentacles", [-1, 1]), ("9 of swords", [0, 0])],
)
def test_under_elements_the_restraining_card_scores(defence, rewards):
    table = play(deal(["2 of cups"], [defence], scoring="elements", points_to_win=1), "2 of cups")
    assert table.numbers(defence)["swing"] == rewards[1]
    assert play(table, defence).rewards == rewards


def test_a_draft_is_open_and_in_seat_order():
    table = Table(
        load_game("tarot-academy", {"hero_0": "draft", "hero_1": "draft", "hero_health": "printed"})
    )
    assert (table.mover, len(table.legal()), choice(table, "bait")) == (0, 12, "sun")
    table.play("hierophant")
    assert "hierophant" in table.legal_names()
    assert "Opponent's hero: hierophant" in table.describe(1)
    assert play(table, "death").state.health.tolist() == [10, 20]


def test_heroes_by_lot_are_even():
    table = Table(load_game("tarot-academy", {"hero_0": "random"}))
    assert table.first_unscripted == pytest.approx(dict.fromkeys(range(12), 1 / 12))


def test_health_can_be_set_for_a_hero_and_for_a_seat():
    rules = {
        "hero_0": "fool",
        "hero_health": "printed",
        "heroes.Fool.health": "7",
        "extra_health_1": 3,
    }
    assert deal(**rules).state.health.tolist() == [7, 23]


def test_the_fool_discards_and_draws_once_a_game():
    table = play(deal(hero_0="fool"), POWER, "2 of cups", draws=["10 of cups"])
    assert table.legal_names() == ["5 of swords", "9 of cups", "10 of cups"]
    assert POWER not in play(table, "9 of cups", "4 of cups", "1 of swords").legal_names()


def test_a_power_is_used_once_a_turn_and_never_by_the_bots():
    table = deal(hero_0="hierophant", power_uses=2)
    assert POWER not in {choice(table, bot) for bot in ("highest", "greedy", "bait")}
    assert POWER not in play(table, POWER).legal_names()
    assert POWER in play(table, "9 of cups", "4 of cups", "1 of swords").legal_names()


def test_the_magician_swaps_and_both_then_know_a_card():
    table = play(deal(hero_0="magician"), POWER, "2 of cups", draws=["8 of swords"])
    assert hand(table, 1) == ["1 of swords", "2 of cups", "4 of cups"]
    assert all("2 of cups" in hand(table.redealt(0, seed), 1) for seed in range(5))
    assert "among them 8 of swords" in table.describe(1)


def test_the_high_priestess_hides_her_attack_from_defender_and_empress():
    table = play(deal(hero_0="high-priestess", hero_1="empress"), POWER, "2 of cups")
    assert "2 of cups" not in table.describe(1)
    assert table.legal_names() == SECOND
    assert choice(table, "greedy") == choice(table, "bait") == "8 of swords"
    assert len({face_down(table.redealt(1, seed)) for seed in range(9)}) > 3
    assert play(table, "8 of swords").state.health.tolist() == [14, 20]


@pytest.mark.parametrize(
    ("hero", "health"), [("empress", [17, 20]), ("emperor", [20, 20]), ("moon", [20, 15])]
)
def test_powers_that_change_a_defence(hero, health):
    assert POWER not in deal(hero_0=hero).legal_names()
    table = play(deal(hero_1=hero), "9 of cups", *[POWER] * (hero != "moon"), "4 of cups")
    assert table.state.health.tolist() == health


@pytest.mark.parametrize(("cards", "median"), [(FIRST, 5), (["2 of cups", "9 of cups"], 5)])
def test_the_hierophants_median_follows_a_card_until_it_is_discarded(cards, median):
    table = play(deal(cards, SECOND[: len(cards)], hero_0="hierophant", hero_1="magician"), POWER)
    assert {table.numbers(card)["value"] for card in cards} == {median}
    play(table, "9 of cups", POWER, "4 of cups", draws=["2 of cups"])
    assert table.numbers("2 of cups")["value"] == median
    play(table, "2 of cups")
    assert table.state.health.tolist() == [20, 20]
    assert "2 of cups (worth" not in table.describe(0)


def test_the_hanged_man_takes_an_attack_and_does_not_stack():
    table = play(deal(hero_1="hanged-man", power_uses=2), "2 of cups", POWER, "4 of cups")
    assert POWER not in table.legal_names()
    play(table, "1 of swords", "5 of swords")
    assert (table.mover, table.state.turn, len(hand(table, 0))) == (1, 3, 1)


def test_the_hanged_man_can_take_a_refill_instead():
    table = deal(hero_0="hanged-man", hanged_man="refill", refill_at=2)
    play(table, POWER, "2 of cups", "4 of cups")
    assert [len(hand(table, seat)) for seat in (0, 1)] == [3, 2]
    play(table, "1 of swords", "5 of swords")
    assert len(hand(table, 1)) == 3


def test_death_replaces_a_hand_if_all_the_draws_can_be_made():
    new = ["1 of cups", "1 of torches", "2 of torches"]
    assert hand(play(deal(hero_0="death"), POWER, draws=new), 1) == new
    short = deal(
        new,
        ["1 of swords", "2 of cups", "2 of swords"],
        hero_0="death",
        top_value=2,
        empty_deck="end",
    )
    assert POWER not in short.legal_names()


def test_the_diviner_swaps_and_orders_the_top_unseen():
    top = ["3 of cups", "6 of cups", "10 of cups"]
    table = play(deal(hero_0="diviner", refill_at=2), POWER, draws=top)
    assert table.legal_names() == top
    play(table, "10 of cups", "2 of cups", "6 of cups", "2 of cups")
    assert "from the top: 6 of cups, 2 of cups, 3 of cups" in table.describe(0)
    assert "from the top" not in table.describe(1)
    play(table, "10 of cups", "4 of cups")
    assert "6 of cups" in hand(table, 0)
    assert "among them 2 of cups" in table.describe(0)


def test_the_thief_spends_a_use_of_each():
    table = play(
        deal(hero_0="emperor", hero_1="thief", power_uses=2), "9 of cups", POWER, "4 of cups"
    )
    assert (table.state.uses_left.tolist(), table.state.health.tolist()) == ([1, 1], [20, 20])
    table.state.uses_left[0] = 0
    play(table, "1 of swords", "2 of cups", "5 of swords", POWER)
    assert table.state.uses_left.tolist() == [0, 0]


@pytest.mark.parametrize("other", ["sun", "moon", "thief"])
def test_the_thief_has_nothing_to_steal(other):
    assert POWER not in deal(hero_0="thief", hero_1=other).legal_names()


def test_a_hero_as_people_type_it():
    assert (
        load_game("tarot-academy", {"hero_0": "High Priestess"}).settings.hero_0 == "high-priestess"
    )
    with pytest.raises(InputError, match="Did you mean 'hierophant'"):
        load_game("tarot-academy", {"hero_0": "heirophant"})


def test_a_card_that_came_later_is_never_the_face_down_attack():
    table = play(
        deal(hero_0="high-priestess", hero_1="magician"), POWER, "2 of cups", POWER, "4 of cups"
    )
    assert all("4 of cups" in hand(table.redealt(1, seed), 0) for seed in range(20))
    table = play(
        deal(hero_0="high-priestess", hero_1="death", open_hands=True), POWER, "2 of cups", POWER
    )
    assert {face_down(table.redealt(1, seed)) for seed in range(20)} == {face_down(table)}
