import pytest
from helpers import card, names_in, warrior

from deckwright import InputError, Table, load_game, load_player, match

FIRST_CARD = 4  # Among the actions.
DECK, HAND, FACE_UP, FACE_DOWN, DISCARDS = "deck", "hand", "face_up", "face_down", "discards"


def deal(first, second, **settings):
    game = load_game("wuxia-pian", {"hand_size": len(first), "convert": "off", **settings})
    return Table(game, script=[game.action(name) - FIRST_CARD for name in first + second])


def duel(cards, life=10, **settings):
    """Both hold the whole deck, and seat 0 is faster."""
    warriors = [warrior("Monk", life=life, speed=2), warrior("Samurai", life=life)]
    rules = {"cards": cards, "warriors": warriors, "hand_size": 100, "convert": "off"}
    return Table(load_game("wuxia-pian", rules | settings))


def play(table, *options):
    for option in options:
        table.play(option)
    return table


def place(table, seat, where):
    return names_in(table, table.state[where][seat])


def test_the_designers_example():
    table = deal(["Flowing Strike", "Heavy Blow"], ["Sidestep", "Jab"], convert="round")
    play(table, "do not convert", "do not convert")
    assert table.mover == 0
    play(table, "Flowing Strike", "Heavy Blow", "Sidestep", "Jab")
    assert table.state.life.tolist() == [8 - 1, 10 - 2]
    assert place(table, 0, FACE_DOWN) == ["Heavy Blow"]
    assert place(table, 0, FACE_UP) == ["Flowing Strike"]
    assert table.mover == table.state.initiative == 1

    table.state.life[:] = 1  # Whoever strikes first in the next round wins it.
    play(table, "do not convert", "do not convert", "pass", "pass")
    assert table.state.points.tolist() == [1, 0]


def test_a_higher_defence_stops_a_strike_and_a_miss_turns_nothing():
    table = play(duel([card("Cut", attack=1, damage=2), card("Wall", defence=2)]), "Cut", "Wall")
    assert table.state.life.tolist() == [10, 10]
    assert place(table, 0, FACE_UP) == ["Cut"]


def test_a_card_that_turns_face_down_stops_defending_at_once():
    table = play(
        duel([card("Lunge", attack=1, defence=5, damage=1), card("Jab", attack=1)]), "Lunge", "Jab"
    )
    assert table.state.life.tolist() == [9, 8]


@pytest.mark.parametrize(("min_attack", "life"), [(1, 10), (0, 9)])
def test_a_strike_needs_the_minimum_attack(min_attack, life):
    table = play(duel([card("Jab")], min_attack=min_attack), "pass", "pass")
    assert table.state.life.tolist() == [life, life]


def test_refresh_takes_the_highest_damage_then_the_earlier_row_without_its_effects():
    cards = [card(n, attack=1, damage=d, actions=1) for n, d in (("A", 1), ("B", 2), ("C", 2))]
    table = duel([*cards, card("Breathe", refresh=1)])
    play(table, "A", "B", "C", "pass", "pass", "pass", "Breathe")
    assert table.state.turn == 2  # B gave no action, so the round is over, and B hit again.
    assert table.state.life[1] == 10 - 6 - 3
    table = play(
        duel([*cards, card("Breathe", refresh=1, actions=1)]), "A", "B", "C", "pass", "pass"
    )
    assert place(play(table, "pass", "Breathe"), 0, FACE_UP) == ["B", "Breathe"]


@pytest.mark.parametrize(("stays", "life", "chi"), [(True, 1, 7), (False, 2, 10)])
def test_a_fall(stays, life, chi):
    table = duel([card("Jab", cost=3, attack=1), card("Spare")], life=2, winner_stays=stays)
    play(table, "Jab", "Jab", "pass", "pass")
    assert table.state.points.tolist() == [1, 0]
    assert (table.state.life.tolist(), table.state.chi.tolist()) == ([life, 2], [chi, 10])
    for seat in (0, 1):
        assert (place(table, seat, DISCARDS), place(table, seat, HAND)) == (["Jab"], ["Spare"])
    assert table.mover == 0


@pytest.mark.parametrize(
    ("settings", "options"),
    [
        ({}, ["pass", "rest", "Step"]),
        ({"rest": False}, ["pass", "Step"]),
        ({"rest_after_play": False}, ["pass", "Step"]),
    ],
)
def test_options_after_a_card(settings, options):
    table = duel([card("Step", copies=2, actions=1), card("Dear", cost=11)], **settings)
    assert play(table, "Step").legal_names() == options


def test_without_extra_actions_a_card_ends_the_turn():
    assert play(duel([card("Step", actions=3)], extra_actions=False), "Step").mover == 1


@pytest.mark.parametrize(
    ("convert", "asked"), [("round", [1, 1]), ("combat", [1, 0]), ("off", [0, 0])]
)
def test_when_convert_is_offered(convert, asked):
    table, rounds = duel([card("Jab", copies=9)], hand_size=1, convert=convert), []
    for _ in range(2):
        rounds.append(int("convert" in table.legal_names()))
        if "convert" in table.legal_names():
            play(table, "convert", "do not convert")
        play(table, "pass", "pass")
    assert rounds == asked
    assert sum(table.state.chi) == 20 - sum(asked)


def test_convert_needs_a_card_to_draw():
    assert "convert" not in duel([card("Jab")], convert="round").legal_names()


def test_a_tie_in_speed_is_a_fair_coin():
    game = load_game("wuxia-pian", {"warrior_1": "monk", "hand_size": 0})
    assert [(odds, table.mover) for odds, table in Table.openings(game)] == [(0.5, 0), (0.5, 1)]


def test_the_round_limit_is_a_stalemate():
    table = play(duel([card("Jab")], max_rounds=1), "pass", "pass")
    assert (table.over, table.rewards, table.state.stalemate) == (True, [0, 0], True)


def test_the_largest_table_plays():
    cards = [card(f"Card {row}", copies=10, attack=row % 3, draw=row % 2) for row in range(500)]
    result = match("wuxia-pian", "aggro", "random", settings={"cards": cards}, games=20)
    assert result.mean > 0


def test_the_last_of_the_most_warriors_plays_with_its_own_stats():
    warriors = [warrior(f"Warrior {row}", life=1 + row) for row in range(500)]
    settings = {"warriors": warriors, "warrior_0": "Warrior 499", "warrior_1": "Warrior 0"}
    settings["cards"] = [card("Jab", copies=10, attack=1, damage=1)]
    result = match("wuxia-pian", "aggro", "aggro", settings=settings, games=20, fixed_seats=True)
    assert result.mean == 1


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"warrior_0": "Munk"}, "warrior_0 is 'Munk'.*Did you mean 'Monk'"),
        ({"cards": [card("Jab"), card("JAB")]}, "two rows are named 'Jab'"),
        ({"cards": [card("Jab"), card("Cut", "samuria")]}, "'Cut'.*Did you mean 'samurai'"),
        (
            {"cards": [card("Jab", "monk"), card("Cut", "samurai"), card("Hop", "All")]},
            "'Hop'.*any",
        ),
        (
            {"cards": [card("Jab", "monk"), card("Cut", "samurai"), card("Hop", "monk/samurai")]},
            "one style",
        ),
        (
            {"warriors": [warrior("Monk", "shaolin"), warrior("Samurai")]},
            "Monk has the style 'shaolin'",
        ),
        ({"cards": [card("Jab", "monk")]}, "Samurai's deck has 0 cards"),
        ({"cards": [card(f"Card {row}", copies=1000) for row in range(6)]}, "6,000 cards"),
    ],
)
def test_tables_that_cannot_be_played(settings, message):
    with pytest.raises(InputError, match=message):
        load_game("wuxia-pian", settings)


def test_a_draft_is_open_and_in_seat_order():
    table = Table(load_game("wuxia-pian", {"warrior_0": "draft", "warrior_1": "Draft"}))
    assert (table.mover, table.legal_names()) == (0, ["Monk", "Samurai", "Guardian"])
    assert table.ask(load_player(table.game, "turtle")) == table.game.action("Monk")
    table.play("Guardian")
    assert "Opponent's warrior: Guardian" in table.describe(1)
    table.play("Guardian")
    assert table.state.life.tolist() == [11, 11]
    assert (place(table, 1, HAND) + place(table, 1, DECK)).count("Iron Shirt") == 4


def test_a_warrior_may_be_named_draft():
    rules = {
        "warriors": [warrior("Draft", "monk", life=3)],
        "warrior_0": "draft",
        "warrior_1": "draft",
    }
    assert Table(load_game("wuxia-pian", rules)).state.life.tolist() == [3, 3]


@pytest.mark.parametrize(("keeps", "table_after"), [(True, (["Jab"], ["Blow"])), (False, ([], []))])
def test_the_winner_can_keep_the_table_exactly(keeps, table_after):
    cards = [card("Jab", attack=1, actions=1), card("Blow", damage=1)]
    table = play(duel(cards, life=2, winner_keeps_cards=keeps), "Jab", "Blow", "Blow")
    assert (place(table, 0, FACE_UP), place(table, 0, FACE_DOWN)) == table_after
    assert place(table, 1, DISCARDS) == ["Blow"]


@pytest.mark.parametrize(("first", "worn"), [("Jab", ["Wall"]), ("pass", [])])
def test_the_best_block_wears_out_when_it_stops_a_strike(first, worn):
    blocks = [
        card(name, defence=n, actions=1) for name, n in (("Arm", 1), ("Wall", 2), ("Gate", 2))
    ]
    table = duel([card("Jab", attack=1), *blocks], blocks_wear_out=True)
    play(table, first, "Gate", "Wall", "Arm", "pass")
    assert place(table, 1, FACE_DOWN) == worn


def test_a_deck_list_takes_any_style_and_a_short_one_deals_what_it_has(tmp_path):
    (tmp_path / "deck.csv").write_text("Card;Qty\njab;1\nIron Shirt;2\nJab;1\n")
    for listed in (tmp_path / "deck.csv", {"Jab": 2, "Iron Shirt": 2}):
        table = Table(load_game("wuxia-pian", {"deck_0": listed}))
        assert place(table, 0, HAND) == ["Jab", "Jab", "Iron Shirt", "Iron Shirt"]
        assert len(place(table, 1, HAND)) == 5


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"deck_1": {"Jabb": 2}}, "deck_1 has 'Jabb'.*Did you mean 'Jab'"),
        ({"deck_1": {"Jab": 0}}, "deck_1 has 0 cards"),
        ({"cards.Jabb.cost": 1}, "no row 'Jabb'. Did you mean 'Jab'"),
        ({"cards.Jab.cots": 1}, "Did you mean 'cost'"),
        ({"card.Jab.cost": 1}, "Did you mean 'cards'"),
        ({"cards.Jab.cost": -1}, "cost is -1"),
    ],
)
def test_a_slip_in_a_deck_list_or_a_cell(settings, message):
    with pytest.raises(InputError, match=message):
        load_game("wuxia-pian", settings)


def test_cells_can_be_set_by_name():
    settings = load_game("wuxia-pian", {"cards.jab.cost": "3", "cards.Block.defence": 9}).settings
    assert (settings.cards[3].cost, settings.cards[4].defence, settings.cards[4].cost) == (3, 9, 1)
