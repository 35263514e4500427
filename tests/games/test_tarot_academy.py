import pytest
from helpers import names_in

from deckwright import InputError, Table, load_game, load_player


def deal(first, second, **settings):
    game = load_game("tarot-academy", {"hand_size": len(first), "refill_at": 0, **settings})
    return Table(game, script=[game.action(card) for card in first + second])


def hand(table, seat):
    return names_in(table, table.state.hand[seat])


@pytest.mark.parametrize(
    ("attack", "defence", "settings", "health"),
    [
        ("3 of cups", "9 of torches", {}, [20, 17]),
        ("3 of pentacles", "9 of cups", {}, [20, 17]),
        ("3 of torches", "9 of cups", {}, [14, 20]),
        ("9 of torches", "3 of cups", {}, [20, 20]),
        ("9 of cups", "3 of cups", {}, [20, 14]),
        ("3 of cups", "9 of swords", {}, [14, 20]),
        ("9 of torches", "3 of cups", {"restraining_defence": "soak"}, [20, 14]),
        ("3 of torches", "9 of cups", {"restraining_defence": "soak"}, [20, 20]),
        ("3 of cups", "9 of swords", {"neutral_defence": "ignored"}, [20, 17]),
        ("9 of cups", "3 of swords", {"neutral_defence": "cancels"}, [20, 20]),
    ],
)
def test_a_turn(attack, defence, settings, health):
    table = deal([attack], [defence], **settings)
    table.play(attack)
    table.play(defence)
    assert table.state.health.tolist() == health
    assert table.mover == 1


def test_no_health_loses_at_once():
    table = deal(["9 of cups"], ["1 of torches"], health=9)
    table.play("9 of cups")
    table.play("1 of torches")
    assert table.over
    assert table.rewards == [1, -1]


def test_the_attacker_refills_first():
    table = deal(["2 of cups"], ["2 of swords"])
    table.play("2 of cups")
    table.play("2 of swords", [table.game.action(card) for card in ("7 of cups", "8 of cups")])
    assert [hand(table, 0), hand(table, 1)] == [["7 of cups"], ["8 of cups"]]


def test_this_turns_cards_are_in_the_new_deck():
    table = deal(
        ["1 of cups", "1 of torches"], ["1 of swords", "1 of pentacles"], top_value=1, refill_at=1
    )
    table.play("1 of cups")
    table.play("1 of swords", [table.game.action("1 of swords")])
    assert hand(table, 0) == ["1 of torches", "1 of swords"]
    assert hand(table, 1) == ["1 of cups", "1 of pentacles"]


def test_an_empty_hand_with_equal_health_is_a_draw_and_no_stalemate():
    table = deal(
        ["1 of cups", "1 of torches"],
        ["1 of swords", "1 of pentacles"],
        top_value=1,
        empty_deck="end",
    )
    for card in ("1 of cups", "1 of swords", "1 of pentacles", "1 of torches"):
        table.play(card)
    assert (table.over, table.rewards, table.state.stalemate) == (True, [0, 0], False)


def test_the_turn_limit_is_a_stalemate():
    table = deal(["9 of cups"], ["1 of cups"], max_turns=1)
    table.play("9 of cups")
    table.play("1 of cups")
    assert (table.over, table.rewards, table.state.stalemate) == (True, [0, 0], True)


def test_cards_seen_through_an_empty_deck_stay_in_hand_when_redealt():
    table = Table(load_game("tarot-academy", {"health": 1000}))
    while table.state.discards.size or table.state.turn < 5:  # Until just after a reshuffle.
        table.play(table.legal()[0])
    shown = table.observe(0)[table.game.layout["their_known"]].nonzero()[0]
    known = {table.game.action_names[card] for card in shown}
    assert known
    assert all(known <= {*hand(table.redealt(0, seed), 1)} for seed in range(20))


@pytest.mark.parametrize(
    ("bot", "attack"),
    [("greedy", "9 of torches"), ("highest", "9 of torches"), ("bait", "2 of cups")],
)
def test_ties_in_value_go_to_the_earlier_element(bot, attack):
    table = Table(
        game := load_game("tarot-academy", {"hand_size": 4}),
        script=[
            game.action(c) for c in ("9 of swords", "9 of torches", "2 of swords", "2 of cups")
        ],
    )
    assert game.action_names[table.ask(load_player(game, bot))] == attack


def test_named_numbers():
    table = deal(
        ["5 of torches", "1 of cups", "2 of cups"], ["8 of cups", "3 of cups", "9 of swords"]
    )
    table.play("5 of torches")
    assert table.numbers("8 of cups") == {
        **{"attacking": 0, "defending": 1, "attack_value": 5, "my_health": 20, "their_health": 20},
        **{"my_cards": 3, "their_cards": 2, "cards_in_deck": 34, "value": 8, "swing": 3},
        **{"damage_dealt": 3, "damage_taken": 0, "restrains_attack": 1, "same_element_in_hand": 1},
        **{"opposite_element_in_hand": 1, "higher_in_hand": 1, "best_other_value": 9},
        **{"unseen_restrainers": 10, "unseen_restrained": 9, "unseen_beaters": 5},
    }


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"top_value": 2}, "hand_size .5. must be at most twice"),
        ({"hand_size": 3}, "refill_at .3."),
    ],
)
def test_settings_that_cannot_combine(settings, message):
    with pytest.raises(InputError, match=message):
        load_game("tarot-academy", settings)
