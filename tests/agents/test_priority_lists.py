"""Priority lists: how their lines are counted, and how they read."""

import pytest
from helpers import DECK_BUILDER

from deckwright import InputError, Table, kit, load_game, load_player
from deckwright.agents import priority_list
from deckwright.agents.list_bot import HOW_TO_FOLLOW, ListBot, in_words
from deckwright.agents.priority_list import Line, Ranking, grouped, is_so, length

Condition = priority_list.Test  # Under its own name, pytest would try to run it.
BUYING = is_so("buying")


def words(game_id, *lines):
    bot = ListBot("", "", grouped(lines), load_game(game_id).numbers)
    return in_words(bot.groups(), bot.glossary())


def test_a_list_is_grouped_by_choice_and_numbered_throughout():
    assert words(
        DECK_BUILDER,
        Line(None, option="Witch"),
        Line(BUYING, flag="is_buy_province"),
        Line(BUYING, flag="is_buy_witch", tests=(Condition("owned", "<=", 1),)),
        Line(BUYING, flag="is_done"),
        Line(None, rankings=(Ranking("draws", True), Ranking("cost", False))),
    ) == [
        "When buying:",
        "  1. Buy Province.",
        "  2. Buy Witch, if owned is at most 1.",
        "  Otherwise: done.",
        "When no line above applies:",
        "  3. Witch.",
        "  4. The option with the highest draws; of those, the lowest cost.",
        HOW_TO_FOLLOW,
        '"owned": copies that I own of the card that I would buy.',
        '"draws": the card\'s draws, or 0.',
        '"cost": the card\'s cost, or 0.',
        '"buying": 1 in the buy phase.',
    ]


def test_a_condition_on_the_options_reads_apart_from_one_on_the_situation():
    tests = is_so("restrains_attack", False), Condition("my_health", ">", "their_health")
    line = Line(is_so("defending"), rankings=(Ranking("value", True),), tests=tests)
    assert words("tarot-academy", line)[1] == (
        "  1. The option with the highest value, except where this defence restrains the attack, "
        "if my health is over their health."
    )


def test_only_a_last_bare_line_is_an_uncounted_otherwise():
    hit = Line(flag="is_hit", tests=(Condition("total", "<=", 11),))
    stand, ranked = Line(option="stand"), Line(rankings=(Ranking("is_hit", False),))
    assert [length(each) for each in [(stand,), (hit, stand), (hit, ranked), (stand, hit)]] == [
        1,
        1,
        2,
        2,
    ]


def test_a_bot_file_can_name_an_option_and_means_every_copy(tmp_path):
    (path := tmp_path / "bot.toml").write_text('[[rule]]\noption = "Copper"\nties = "random"')
    table = Table(load_game(DECK_BUILDER))
    table.state.phase, table.state.trashes = 1, 4  # As if a Chapel had been played.
    kit.move_all(table.state.hand[0], table.state.discards[0])
    for card in (0, 1, 2, table.game.action("Silver")):  # The first three are Coppers.
        kit.put(card, table.state.hand[0])
    assert {*table.odds(load_player(table.game, path))} >= {0, 1, 2}
    assert {
        table.game.option_names[each] for each in table.odds(load_player(table.game, path))
    } == {"Copper"}

    path.write_text('[[rule]]\noption = "Coper"')
    with pytest.raises(InputError, match=r"names the option 'Coper'.*Did you mean 'Copper'"):
        table.odds(load_player(table.game, path))
