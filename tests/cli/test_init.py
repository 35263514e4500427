import pytest
from helpers import FURTHER_RULES, GAMES, card

import deckwright
from deckwright import InputError, load_game, load_player
from deckwright.agents.loading import bot_names


@pytest.mark.parametrize(("game", "rules"), [*((g, {}) for g in GAMES), *FURTHER_RULES[12::3]])
def test_the_files_give_back_the_game_and_a_bot(tmp_path, game, rules):
    deckwright.init(game, tmp_path, settings=rules)
    loaded = load_game(tmp_path / "rules.toml")
    assert loaded.settings == load_game(game, rules).settings
    first_bot = load_player(loaded, bot_names(loaded.definition)[1])
    assert load_player(loaded, tmp_path / "my-bot.toml").rules == first_bot.rules


def test_an_edit_is_never_overwritten_unasked(tmp_path):
    (tmp_path / "cards.csv").write_text("mine")
    with pytest.raises(InputError, match="already holds cards"):
        deckwright.init("wuxia-pian", tmp_path)
    assert [each.name for each in tmp_path.iterdir()] == ["cards.csv"]


def test_names_stay_text_in_a_spreadsheet(tmp_path):
    names = ["=1+1", "'=quoted", "+2 Sword", 'Épée, "long"']
    deckwright.init("wuxia-pian", tmp_path, settings={"cards": [card(name) for name in names]})
    assert "\n'=1+1," in (tmp_path / "cards.csv").read_text("utf-8-sig")
    assert load_game(tmp_path / "rules.toml").action_names[4:] == names
