import pickle
from pathlib import Path

import numpy as np
import pytest
from helpers import GAMES

from deckwright import InputError, load_game, match
from deckwright.engine.settings import bounds
from deckwright.games import wuxia_pian
from deckwright.games.loading import builtin, configs, rules_file_of

RULES = 'game = "tarot-academy"\n[rules]\nhealth = 7 # très peu\n'


@pytest.mark.parametrize("encoding", ["utf-8", "utf-8-sig", "utf-16", "cp1252"])
@pytest.mark.parametrize("newline", ["\n", "\r\n", "\r"])
def test_a_rules_file_as_editors_save_it(tmp_path, encoding, newline):
    path = tmp_path / "rules.toml"
    path.write_bytes(RULES.replace("\n", newline).encode(encoding))
    assert load_game(path).settings.changes() == {"health": 7}


def test_settings_override_the_file(tmp_path):
    (tmp_path / "rules.toml").write_text(RULES + "top_value = 9\n")
    game = load_game(tmp_path / "rules.toml", {"health": "11"})
    assert game.settings.changes() == {"health": 11, "top_value": 9}


def test_paths_are_relative_to_the_rules_file(tmp_path):
    starter = (Path(wuxia_pian.__file__).parent / "cards.csv").read_text()
    (tmp_path / "tables").mkdir()
    (tmp_path / "tables" / "mine.csv").write_text(starter.replace("Jab", "Poke"))
    (tmp_path / "rules.toml").write_text("game = 'wuxia-pian'\n[rules]\ncards = 'tables\\mine.csv'")
    assert "Poke" in load_game(tmp_path / "rules.toml").action_names


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("game = tarot-academy", "rules.toml is not valid TOML.*line 1"),
        ('game = "tarot-acadmy"', "rules.toml.*Did you mean 'tarot-academy'"),
        ("game = \u201ctarot-academy\u201d", "line 1.*quotes are curly"),
        ("```toml\n" + RULES, "line 1.*Remove the lines that begin with ```"),
        (RULES + "health = 8", "line 4.*Give each name once"),
        (RULES + "Health = 8", "health is set twice"),
        (f'game = "{"long" * 99}.toml"', "is not a game"),
        ('game = "rules.toml"', "in a circle"),
        ("[rules]\nhealth = 3", "game is missing"),
        ('game = "tarot-academy"\nhealth = 3', r"(?s)health is not known.*under a line \[rules\]"),
        (RULES + "hand_sise = 4", "rules.toml.*hand_sise.*Did you mean 'hand_size'"),
        (RULES + "top_value = 31", "top_value is 31.*30"),
        (RULES + "top_value = 4.5", "top_value is 4.5"),
        (RULES + "top_value = true", "top_value.*not true"),
        (RULES + "empty_deck = 'stop'", "Choose from: reshuffle, end"),
        ('game = "mage-tarot"\n[rules]\nboon = nan', "boon is nan"),
        ('game = "wuxia-pian"\n[rules]\ncards = "gone.csv"', "gone.csv cannot be read"),
    ],
)
def test_a_bad_rules_file_is_explained(tmp_path, text, message):
    (tmp_path / "rules.toml").write_text(text)
    with pytest.raises(InputError, match=message):
        load_game(tmp_path / "rules.toml")


def test_values_as_people_and_numpy_give_them():
    settings = {"empty_deck": " End ", "health": np.int64(9), "top_value": 8.0}
    changes = load_game("tarot-academy", settings).settings.changes()
    assert changes == {"empty_deck": "end", "health": 9, "top_value": 8}


@pytest.mark.parametrize("game", GAMES)
def test_every_number_has_a_range_that_is_kept(game):
    for name, field in builtin(game).settings.model_fields.items():
        if field.annotation in (int, float):
            low, high = bounds(field)
            for value in (low - 1, high + 1):
                with pytest.raises(InputError, match=name):
                    load_game(game, {name: value})


@pytest.mark.parametrize("name", configs())
def test_each_config_is_a_variant(name):
    assert load_game(name).settings.changes()


@pytest.mark.parametrize("name", GAMES)
def test_a_game_survives_pickling_and_its_stored_settings_rebuild_it(name):
    game = load_game(name)
    players = ["random"] * game.seats
    result = match(game, *players, games=50, fixed_seats=True)
    for twin in (pickle.loads(pickle.dumps(game)), load_game(name, result.settings)):
        assert match(twin, *players, games=50, fixed_seats=True).decisions == result.decisions


def test_a_file_with_a_definition_is_sent_to_the_upgrade_step(tmp_path, command):
    (tmp_path / "old.py").write_text("DEFINITION = object()\n")
    code, _, error = command("match old.py random")
    assert code == 2 and "CHANGELOG.md says how" in error


@pytest.mark.parametrize(
    "text",
    [
        'Game = "Wuxia Pian"\n[Rules]\nHand-Size = 4\n"Cards.jab.Defense" = 2\nDeck_0 = ["3x Jab"]',
        'format = 1\ngame = "wuxia_pian"\n[rules]\n"hand size" = "4"\ncards.Jab.defence = 2.0\n'
        "[rules.deck_0]\nJab = 3",
    ],
)
def test_a_rules_file_as_people_type_it(tmp_path, text):
    (tmp_path / "rules.toml").write_text(text)
    clean = {"hand_size": 4, "cards.Jab.defence": 2, "deck_0": {"Jab": 3}}
    assert load_game(tmp_path / "rules.toml").settings == load_game("wuxia-pian", clean).settings


def test_claims_at_the_end_of_a_file_join_those_at_its_top(tmp_path):
    text = 'game = "kuhn-poker"\nclaims = ["first"]\n[rules]\nclaims = "second"'
    (tmp_path / "rules.toml").write_text(text)
    assert rules_file_of(tmp_path / "rules.toml").claims == ["first", "second"]


def test_the_last_change_to_a_cell_stands_however_it_is_spelt(tmp_path):
    (tmp_path / "base.toml").write_text('game = "wuxia-pian"\n[rules]\ncards.Jab.cost = 5')
    (tmp_path / "mine.toml").write_text('game = "base.toml"\n[rules]\ncards.jab.cost = 6')
    game = load_game(tmp_path / "mine.toml", {"cards.Jab.cost": 7})
    assert game.settings.value_at("cards.Jab.cost")[0] == 7


@pytest.mark.parametrize(
    ("settings", "message"),
    [
        ({"cards.Jab.cost": "cheap"}, "cards.Jab.cost is 'cheap'"),
        ({"cards": 3, "cards.Jab.cost": 1}, "cards is 3"),
        ({"cards.Jab.name": "Block"}, "two rows would be named 'Block'"),
        ({"cards": "~$cards.xlsx"}, "cannot be read"),
        ({"deck_0": ["4 Jab", "2 Blok"]}, "entry 2 has 'Blok'"),
    ],
)
def test_a_bad_table_setting_is_named(settings, message):
    with pytest.raises(InputError, match=message):
        load_game("wuxia-pian", settings)
