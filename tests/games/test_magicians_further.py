"""Magicians' further rules, each from a scripted deal."""

import pytest
from magicians_tables import TRAITS, cards_in_deck, check, choice, names, numbers_of, play

from deckwright import InputError, Table, load_game, match


def total(table):
    return table.numbers(table.legal()[0])["total"]


@pytest.mark.parametrize(
    ("hand", "best", "reward"),
    [
        (["ace of clubs", "2 of clubs"], 17, 1),
        (["ace of clubs", "9 of clubs"], 14, 1),
        (["king of clubs", "10 of clubs"], 18, 1),
        (["king of clubs", "10 of clubs", "2 of clubs"], 18, 1),
        (["king of clubs", "10 of clubs", "3 of clubs"], 19, 0),
        (["ace of clubs", "king of clubs", "2 of clubs"], 16, 1),
    ],
)
def test_a_bust_counts_aces_and_faces_as_high_as_it_can(hand, best, reward):
    table = play(check(hand, bust_at=18, level=9), *hand)
    assert total(table) == best
    assert play(table, "stand").rewards == [reward]


def test_the_bots_never_bust_and_the_mc_cannot():
    table = check(["9 of clubs", "6 of clubs", "3 of clubs"], mc=("ace", "ace"), bust_at=16)
    for expected in ("9 of clubs", "3 of clubs", "stand"):
        assert choice(table, "dump") == expected
        table.play(expected)
    assert table.rewards == [0]


@pytest.mark.parametrize(
    ("damage", "lethal", "out"), [(51, True, False), (52, True, True), (52, False, False)]
)
def test_lethal_damage_takes_out_a_deck_that_cannot_pay(damage, lethal, out):
    assert (
        play(check(["2 of clubs"], fail_damage=damage, lethal_damage=lethal), "stand").over == out
    )


def test_a_joker_is_a_face_card_of_the_traits_suit():
    table = check(["red joker", "king of hearts"], jokers=2, level=8)
    assert [table.numbers(card)["worth"] for card in ("red joker", "king of hearts")] == [8, 3]


@pytest.mark.parametrize(("style", "shown", "against"), [("highest", 11, 20), ("bluff", 2, 13)])
def test_the_mcs_styles(style, shown, against):
    table = styled(style)
    assert table.numbers("stand")["mc_shown"] == shown
    assert shown + play(table, "stand").state.last_hidden == against


def styled(style, **settings):
    game = load_game("magicians", {"hand_limit": 2, "mc": style, **settings})
    script = numbers_of(game, ["2 of clubs", "7 of clubs", "9", "2", "ace", "king"])
    return Table(game, script=[*script, TRAITS.index(settings.get("skills", "tough"))])


def test_the_mc_as_a_player_chooses_both_cards_and_gets_the_opposite_reward():
    table = styled("player")
    assert (table.game.seats, table.mover, choice(table, "stand")) == (2, 1, "MC's ace")
    assert "7 of clubs" not in table.describe(1)
    play(table, "MC's 2", "MC's 9")
    assert "MC's 9" not in table.describe(0)
    assert play(table, "7 of clubs", "2 of clubs", "stand").rewards == [1, -1]


def test_an_opposed_tie_brings_another_card_and_the_winners_go_under():
    table = check(["5 of clubs", "2 of clubs"], mc=("queen", "3"), opposed=1)
    assert table.numbers("stand")["mc_shown"] == 5
    play(table, "5 of clubs", "stand")
    assert (table.state.turn, table.numbers("stand")["mc_shown"]) == (0, 9)
    play(table, "2 of clubs", "stand")
    assert (table.rewards, table.state.turn) == ([0], 1)
    assert names(table, "bottom_of_deck", 1) == ["MC's queen", "MC's 3"]


def test_an_opposing_character_with_no_card_loses():
    table = check(["10 of clubs"], mc=("2", "5"), opposed=1, tough=7, npc_trait=5)
    play(table, "stand")
    table.state.total[0] = 12
    assert play(table, "stand").rewards == [1]


@pytest.mark.parametrize("style", ["highest", "bluff"])
def test_an_opposing_character_hides_its_highest(style):
    assert play(styled(style, opposed=1), "stand").state.last_hidden == 11


def test_a_duel_check():
    table = check(
        ["9 of spades", "2 of clubs"],
        "spells",
        others=["8 of spades", "10 of hearts"],
        duel=True,
        checks=1,
    )
    assert (table.mover, table.legal_names()) == (1, ["8 of spades"])
    table.play("8 of spades")
    assert "8 of spades" not in table.describe(0)
    play(table, "9 of spades", "stand")
    assert (table.rewards, names(table, "bottom_of_deck")) == ([1, -1], ["9 of spades"])
    assert [len(names(table, "discards", each)) for each in range(2)] == [1, 3]


def test_a_defender_with_no_playable_card_gets_0_and_then_loses_a_tie():
    table = check(["2 of clubs", "3 of clubs"], others=["9 of hearts", "10 of hearts"], duel=True)
    play(table, "9 of hearts", "stand")
    assert (table.state.last_hidden, table.state.duel_lead) == (0, 1)
    assert table.state.checker == 1


def test_being_taken_out_loses_a_duel():
    table = check(
        ["2 of clubs"],
        "spells",
        others=["9 of hearts"],
        duel=True,
        spell_cost=52,
        lethal_damage=True,
        fail_damage=0,
    )
    table.state.total[0] = 30
    assert play(table, "9 of hearts", "2 of clubs", "stand").rewards == [-1, 1]


@pytest.mark.parametrize(
    "other", [{"allies": 1}, {"missions": 2}, {"opposed": 0.1}, {"mc": "bluff"}]
)
def test_a_duel_refuses_by_name(other):
    with pytest.raises(InputError, match=f"duel cannot combine with {next(iter(other))}"):
        load_game("magicians", {"duel": True, **other})


def test_a_skill_draws_once_and_the_excess_is_discarded():
    assert "draw by the skill" not in check(["2 of clubs"], skills="cool").legal_names()
    table = check(["9 of clubs"], skills="Tough, cool")
    assert choice(table, "stand") == "stand"
    play(table, "draw by the skill", draws=["3 of hearts"])
    assert table.legal_names() == ["stand", "9 of clubs", "3 of hearts"]
    table.play("stand")
    assert (table.legal_names(), choice(table, "dump")) == (
        ["9 of clubs", "3 of hearts"],
        "3 of hearts",
    )
    assert names(play(table, "3 of hearts"), "hand") == ["9 of clubs"]


@pytest.mark.parametrize(("mc", "under", "discards"), [("2", 1, 0), ("ace", 0, 1)])
def test_one_ally_adds_one_card_and_takes_no_damage(mc, under, discards):
    table = check(["2 of hearts"], mc=(mc, mc), others=["9 of clubs", "8 of clubs"], allies=2)
    assert choice(table, "stand") == "stand"
    play(table, "ally 1 adds 9 of clubs")
    assert (total(table), table.legal_names()) == (13, ["stand", "2 of hearts"])
    play(table, "stand")
    sizes = [len(names(table, place, 1)) for place in ("bottom_of_deck", "discards", "hand")]
    assert sizes == [under, discards, 1]
    assert table.state.checker == 1


def test_the_taken_out_cost_at_once_and_are_skipped():
    table = check(
        ["2 of clubs"], mc=("ace", "ace"), others=["3 of clubs"], allies=1, fail_damage=52
    )
    play(table, "2 of clubs", "stand")
    assert (table.rewards, table.over) == ([-5], False)
    table.state.total[1] = 50
    table.state.trait = 0
    assert play(table, "stand").state.checker == 1


@pytest.mark.parametrize(("recovery", "over"), [(15, False), (0, True)])
def test_downtime_brings_back_a_character_who_can_draw(recovery, over):
    table = check(["2 of clubs"], mc=("ace", "ace"), missions=2, fail_damage=52, recovery=recovery)
    play(table, "2 of clubs", "stand")
    assert (table.rewards, table.over) == ([-5], over)
    assert len(names(table, "discards")) == 52 - recovery


def test_missions_add_up():
    rules = {"checks": 3, "missions": 4, "life_force": False}
    assert match("magicians", "dump", settings=rules, games=50).length.games == {12: 50}


def test_the_elementalists_pile():
    table = check(
        ["9 of hearts", "2 of clubs", "9 of clubs"], "spells", **{"class": "elementalist"}
    )
    assert "9 of hearts" not in table.legal_names()
    assert not any("pile" in name for name in play(table.copy(), "2 of clubs").legal_names())
    play(table, "pile 9 of hearts")
    assert (total(table), table.state.suit) == (8, 3)
    table.state.used_class = False
    assert [name for name in table.legal_names() if "pile" in name] == ["pile 9 of clubs"]
    play(table, "pile 9 of clubs")
    assert (total(table), table.state.suit) == (8, 0)
    play(table, "stand")
    assert {"9 of hearts", "9 of clubs"} <= {*names(table, "discards")}


def test_the_wizards_prepared_cards():
    table = Table(load_game("magicians", {"class": "wizard", "hand_limit": 1, "prepared": 2}))
    assert (len(table.legal()), choice(table, "dump")) == (53, "prepare no more")
    low = numbers_of(table.game, ["2"])
    deal = [*numbers_of(table.game, ["2 of clubs"]), *low, *low, TRAITS.index("spells"), *low]
    table.play("ace of hearts")
    table.play("10 of hearts", deal)
    assert table.numbers("ace of hearts")["worth"] == 11
    play(table, "ace of hearts", "stand")
    assert (table.rewards, names(table, "bottom_of_deck")) == ([1], [])
    assert names(table, "prepared_cards") == ["10 of hearts"]
    assert "ace of hearts" in names(table, "discards")


def test_the_augur_is_right_one_time_in_three():
    omens = ["3 of clubs", "4 of clubs", "5 of clubs"]
    table = play(
        check(["2 of clubs"], "spells", **{"class": "augur"}), "read the omens", draws=omens
    )
    assert table.legal_names() == omens
    totals = [total(play(table.redealt(0, seed), "3 of clubs")) for seed in range(150)]
    assert {*totals} == {7, 17}
    assert 30 < totals.count(17) < 70
    play(table, "3 of clubs")
    assert "read the omens" not in table.legal_names()
    assert cards_in_deck(table) == 50


def test_the_mc_as_a_player_arranges_the_omens():
    table = play(styled("player", skills="spells", **{"class": "augur"}), "MC's 2", "MC's 9")
    play(table, "read the omens", draws=["3 of clubs", "4 of clubs", "5 of clubs"])
    assert table.mover == 1
    assert total(play(table, "5 of clubs", "3 of clubs", "5 of clubs")) == 17
    assert "from the bottom: 4 of clubs, 3 of clubs" in table.describe(1)


@pytest.mark.parametrize("style", ["highest", "bluff"])
def test_a_redeal_keeps_to_the_mcs_style(style):
    game = load_game("magicians", {"mc": style})
    real = [Table(game, seed) for seed in range(150)]
    redealt = [table.redealt(0, seed) for seed, table in enumerate(real)]
    first, second = (
        sum(play(t, "stand").state.last_hidden for t in tables) / 150 for tables in (real, redealt)
    )
    assert first == pytest.approx(second, abs=0.4)


def test_point_buy_comes_before_the_first_hand_and_must_use_every_point():
    table = Table(load_game("magicians", {"trait_points": 48, "tough": 2}))
    assert (table.legal_names()[0], names(table, "hand")) == ("a score of 4", [])
    play(table, "a score of 4")
    for _ in range(4):
        assert table.legal_names() == ["a score of 11"]
        play(table, "a score of 11")
    scores = [table.state[trait][0] for trait in TRAITS]
    assert (scores, len(names(table, "hand"))) == ([4, 11, 11, 11, 11], 5)
    assert total(table) == scores[table.state.trait]


@pytest.mark.parametrize(("points", "scores"), [(25, [5] * 5), (27, [5, 5, 5, 6, 6])])
def test_the_bots_spread_their_points_evenly(points, scores):
    table = Table(load_game("magicians", {"trait_points": points}))
    for _ in TRAITS:
        play(table, choice(table, "dealer"))
    assert sorted(table.state[trait][0] for trait in TRAITS) == scores


def test_duellists_are_built_openly_in_seat_order():
    table = play(
        Table(load_game("magicians", {"trait_points": 10, "duel": True})), *["a score of 2"] * 5
    )
    assert table.mover == 1
    assert "First player's spells: 2" in table.describe(1)


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"trait_points": 9}, "at least 10"),
        ({"allies": 1, "separate_allies": True, "mc": "player"}, "cannot combine"),
    ],
)
def test_impossible_builds_and_parties_are_refused(settings, message):
    with pytest.raises(InputError, match=message):
        load_game("magicians", settings)


def party():
    others = ["9 of clubs", "8 of clubs"]
    return check(["2 of hearts"], others=others, allies=2, separate_allies=True)


def test_a_party_of_players_see_only_their_own_hands():
    table = party()
    assert table.game.scoring.is_cooperative and table.game.seats == 3
    assert table.legal_names() == ["stand", "2 of hearts"]
    assert ["9 of clubs" in table.describe(seat) for seat in range(3)] == [False, True, False]


def test_each_ally_in_turn_may_help_until_one_does_and_all_share_the_score():
    table = party()
    table.face_down = ()
    assert play(table, "stand").mover == 1
    assert (choice(table, "dump"), total(table)) == ("stand", 4)
    assert play(table.copy(), "stand").legal_names() == ["stand", "8 of clubs"]
    play(table, "9 of clubs")
    assert (table.rewards, table.mover, table.state.checker) == ([1, 1, 1], 1, 1)
    assert names(table, "bottom_of_deck", 1) == ["9 of clubs"]
