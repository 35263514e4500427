import pytest
from magicians_tables import cards_in_deck, check, names

from deckwright import Table, load_game, load_player


@pytest.mark.parametrize(
    ("card", "settings", "worth"),
    [
        ("10 of clubs", {}, 10),
        ("3 of hearts", {}, 3),
        ("4 of hearts", {}, None),
        ("2 of hearts", {"tough": 2}, 2),
        ("10 of hearts", {"tough": "ace"}, 10),
        ("ace of hearts", {"tough": "Ace"}, 1),
        ("ace of clubs", {}, 11),
        ("king of clubs", {"level": 7}, 7),
        ("king of hearts", {"level": 7}, 3),
        ("king of clubs", {"level": 20}, 11),
        ("ace of hearts", {"suit_restriction": False}, 11),
    ],
)
def test_worth_in_a_tough_check(card, settings, worth):
    table = check([card], **settings)
    assert (table.numbers(card)["worth"] if card in table.legal_names() else None) == worth


def test_spells_take_the_spell_suit_and_cost_a_card():
    table = check(["10 of hearts"], "spells", spell_suit="hearts")
    table.play("10 of hearts")
    table.play("stand")
    assert table.rewards == [1]
    assert len(names(table, "discards")) == 1


def test_a_success_goes_under_the_deck_and_comes_back_in_order():
    table = check(["9 of clubs", "2 of clubs"], fail_damage=49, spell_cost=0)
    for option in ("9 of clubs", "2 of clubs", "stand"):
        table.play(option)
    assert (cards_in_deck(table), names(table, "bottom_of_deck")) == (
        50,
        ["9 of clubs", "2 of clubs"],
    )
    table.state.total[0] = 0
    table.play("stand")  # The failure burns all but the last card.
    assert (cards_in_deck(table), names(table, "bottom_of_deck")) == (1, ["2 of clubs"])


def test_a_failure_discards_the_cards_played_and_the_damage():
    table = check(["2 of clubs"], mc=("ace", "joker"))
    table.play("2 of clubs")
    table.play("stand")
    assert table.rewards == [0]
    assert "2 of clubs" in names(table, "discards")
    assert (len(names(table, "discards")), cards_in_deck(table)) == (3, 48)


@pytest.mark.parametrize(
    ("answer", "reward", "discards"), [("accept the push", 1, 5), ("decline the push", 0, 3)]
)
def test_a_tie_is_a_push(answer, reward, discards):
    table = check(["8 of clubs"], mc=("queen", "joker"), push_cost=5)
    table.play("8 of clubs")
    assert "joker" not in table.describe(0)
    table.play("stand")
    assert "MC's joker" in table.describe(0)
    assert table.legal_names() == ["accept the push", "decline the push"]
    table.play(answer)
    assert (table.rewards, len(names(table, "discards"))) == ([reward], discards)


@pytest.mark.parametrize(("played", "reward"), [([], 0), (["2 of clubs"], -5)])
def test_taken_out_only_when_a_draw_fails_even_after_the_last_check(played, reward):
    table = check(["2 of clubs"], fail_damage=52, checks=1)
    for option in (*played, "stand"):
        table.play(option)
    assert (table.over, table.rewards) == (True, [reward])


def test_without_life_force_the_discards_rebuild_the_deck():
    game = load_game("magicians", {"life_force": False, "checks": 300, "difficulty": 20})
    table, dump = Table(game), load_player(game, "dump")
    while not table.over:
        assert len(names(table, "hand") + names(table, "cards_in_play")) == 5
        table.play(table.ask(dump))
    assert table.state.turn == 300


def test_the_best_card_goes_by_worth_then_suit_then_rank():
    table = check(["2 of hearts", "king of spades", "jack of spades", "3 of diamonds"])
    order = []
    while (name := table.game.action_names[table.ask(load_player(table.game, "dump"))]) != "stand":
        order.append(name)
        table.play(name)
    assert order == ["3 of diamonds", "jack of spades", "king of spades", "2 of hearts"]


def test_an_ace_is_the_last_of_equals():
    table = check(["ace of spades", "jack of spades"], level=1)
    assert table.game.action_names[table.ask(load_player(table.game, "dump"))] == "jack of spades"
