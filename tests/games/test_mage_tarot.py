import pytest
from helpers import varied_settings
from hypothesis import given
from hypothesis import strategies as st

from deckwright import InputError, Table, load_game, load_player, match, solve
from deckwright.games.mage_tarot import rules as mage
from deckwright.games.mage_tarot.rules import kept_successes
from deckwright.kit import cards_in

CARDS = [card.name for card in mage.CARDS]
EXAMPLE = ["4 of cups", "5 of pentacles", "7 of staves", "queen of swords", "Temperance"]


def draw(cards, **settings):
    return Table(load_game("mage-tarot", settings), script=[CARDS.index(card) for card in cards])


def finish(table, bot="optimal"):
    while not table.over:
        table.play(table.ask(load_player(table.game, bot)))
    return table


@pytest.mark.parametrize(("word", "successes", "reward"), [("and", 2, 1.5), ("but", 3, 1.25)])
def test_the_designers_example(word, successes, reward):
    table = draw(EXAMPLE)
    for option in (word, "5 of pentacles", "7 of staves", "queen of swords"):
        table.play(option)
    assert kept_successes(table.state, table.game.rules) == successes
    assert (table.over, table.rewards) == (True, [reward])


@pytest.mark.parametrize(("word", "net", "reward"), [("and", 0, 0.25), ("but", 1, 0.75)])
def test_the_designers_example_with_opposition(word, net, reward):
    table = draw(["9 of cups", "8 of cups", "2 of cups", "3 of cups", *EXAMPLE], opposition_draw=4)
    assert table.state.opposing_successes == 2
    finish(table, f"always-{word}")
    assert kept_successes(table.state, table.game.rules) - 2 == net
    assert table.rewards == [reward]


def test_the_storytellers_majors_lower_only_their_own_difficulty():
    table = draw(
        ["Death", "5 of cups", "king of cups", "5 of swords"],
        attribute=1,
        ability=0,
        opposition_draw=3,
    )
    assert table.state.opposing_successes == 2
    assert kept_successes(table.state, table.game.rules) == 0


def test_courts_without_a_success_are_extra_failures():
    table = draw(["2 of cups", "king of cups", "page of cups"], ability=0)
    assert (table.over, table.rewards) == (True, [-0.5])


def test_a_tie_goes_to_and():
    table = draw(["The Sun", "9 of cups"], attribute=1, ability=1, boon=0, complication=0)
    assert finish(table).state.ands == 1


def best_reward(table):
    if table.over:
        return table.rewards[0]
    return max(best_reward(after) for a in table.legal() for _, after in table.outcomes(a))


@given(settings=varied_settings("mage-tarot"), seed=st.integers(0, 10**6), keep=st.integers(1, 3))
def test_optimal_matches_trying_everything(settings, seed, keep):
    one_check = {"checks": 1, "arete": 0, "pool": "draw-keep", "opposition_first": True}
    table = Table(
        load_game("mage-tarot", settings | one_check | {"attribute": keep, "ability": 2}), seed
    )
    assert best_reward(table) == pytest.approx(finish(table.copy()).rewards[0])


def test_listing_every_deal_gives_the_exact_odds():
    openings = list(Table.openings(load_game("mage-tarot", {"attribute": 1, "ability": 0})))
    mean = sum(odds * finish(table).rewards[0] for odds, table in openings)
    assert len(openings) == 78
    assert mean == pytest.approx((20 * 1 + 22 * 0.25 - 16 * 0.25) / 78)


def test_magic_keeps_all_of_arete():
    table = draw(["6 of cups", "7 of cups", "8 of cups", "king of cups"], arete=4)
    assert (table.over, table.rewards) == (True, [1.75])


def test_a_replacement_is_replaced_too():
    table = draw(["Death", "The Sun", "4 of cups"], arete=1, replace_majors=True)
    assert finish(table, "always-but").rewards == [0.5]


def test_orientation_leaves_no_choice():
    game = load_game("mage-tarot", {"arete": 2, "arcana": "orientation"})
    opening = [CARDS.index("6 of cups"), CARDS.index("Death")]
    assert Table(game, script=opening).first_unscripted == {0: 0.5, 1: 0.5}
    assert [Table(game, script=[*opening, side]).rewards for side in (0, 1)] == [[0.25], [0.75]]


def test_the_storyteller_can_draw_last():
    table = draw(["9 of cups", "Death"], arete=2, opposition_draw=1, opposition_first=False)
    assert "Storytellers cards: none" in table.describe(0)
    table.play("and", [CARDS.index("10 of cups")])
    assert table.rewards == [0.25]


@pytest.mark.parametrize(("boon", "word"), [(0.0, "but"), (0.3, "and")])
def test_optimal_weighs_a_storyteller_who_has_not_drawn(boon, word):
    rules = {"opposition_draw": 1, "opposition_first": False, "complication": 0, "boon": boon + 0.3}
    table = draw(["9 of cups", "5 of cups", "Death"], arete=3, **rules)
    means = {w: sum(p * after.rewards[0] for p, after in table.outcomes(w)) for w in ("and", "but")}
    chosen = table.game.action_names[table.ask(load_player(table.game, "optimal"))]
    assert chosen == max(means, key=means.get) == word


def test_a_scenes_cards_stay_out_until_the_deck_is_empty():
    table = Table(load_game("mage-tarot", {"attribute": 6, "ability": 20, "checks": 4}))
    drawn = {}
    while not table.over:
        state = table.state
        drawn.setdefault(int(state.turn), {*cards_in(state.hand), *cards_in(state.major_arcana)})
        table.play(table.legal()[0])
    assert len(drawn[0] | drawn[1] | drawn[2]) == 78
    assert len(drawn[3]) == 26


def test_a_scenes_rewards_add_up():
    assert draw(["9 of cups", "king of cups", "8 of cups"], arete=1, checks=3).rewards == [1.75]


def test_the_other_pools():
    cards = ["4 of cups", "6 of cups", "7 of cups", "8 of cups", "9 of cups"]
    assert draw(cards, pool="keep-all").rewards == [1.75]
    assert draw(["3 of cups", "4 of cups", "5 of cups"], pool="attribute").rewards == [1.25]


def test_the_spread_shifts_and_declares_afresh():
    table = draw(["2 of cups"], pool="spread", checks=3)
    assert table.game.action_names[table.ask(load_player(table.game, "always-but"))] == "attempt"
    table.play("hold back", [CARDS.index("Death")])
    assert (table.rewards, "Spread: Death" in table.describe(0)) == ([0], True)
    table.play("attempt", [CARDS.index("The Sun")])
    table.play("and")
    table.play("and")
    table.play("attempt", [CARDS.index("5 of cups")])
    table.play("but")
    assert (table.over, table.rewards) == (True, [0.5 + 0.75])


def test_the_spreads_face_down_cards_come_from_the_old_deck():
    table, pasts = Table(load_game("mage-tarot", {"pool": "spread", "checks": 79})), []
    while not table.over:
        pasts.append(int(table.state.past))
        table.play("hold back")
    assert len({*pasts[:78]}) == 78
    assert pasts[78] not in pasts[76:78]


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"arete": 2, "pool": "keep-all"}, "arete cannot combine with pool"),
        ({"pool": "spread", "opposition_draw": 1}, "cannot combine with opposition_draw"),
        ({"pool": "spread", "replace_majors": True}, "cannot combine with replace_majors"),
        ({"arete": 40, "opposition_draw": 17, "replace_majors": True}, "could empty the deck"),
    ],
)
def test_settings_that_cannot_combine(settings, message):
    with pytest.raises(InputError, match=message):
        load_game("mage-tarot", settings)


@pytest.mark.parametrize(
    "settings",
    [
        {"replace_majors": True, "opposition_draw": 3},
        {"arcana": "orientation", "pool": "attribute"},
        {"arete": 4, "replace_majors": True, "arcana": "orientation"},
        {"pool": "spread"},
    ],
)
def test_solving_the_further_rules_agrees_with_play(settings):
    played = match("mage-tarot", "optimal", settings=settings, games=400_000)
    value = solve("mage-tarot", settings=settings).value
    assert played.low - 0.001 < value
    assert value < played.high + 0.001 or settings == {"pool": "spread"}  # It may hold back.
