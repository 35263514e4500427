"""Study files and --vary as people type them."""

import pytest

from deckwright import InputError, load_game
from deckwright.evaluation.studies.questions import read_study
from deckwright.evaluation.studies.variation import read_variations

WUXIA = load_game("wuxia-pian")


def varied(texts):
    return {each.address: each.values for each in read_variations(WUXIA, texts, 7)}


def test_a_study_file_with_lone_tables_and_a_table_to_vary(tmp_path):
    (tmp_path / "study.toml").write_text(
        'Game = "wuxia-pian"\n[question]\nAsks = "Is it fair?"\n[question.figure]\n'
        'measures = "seat 0 scores"\nvary = { rest = [true, false], cards.Jab.cost = "0..2" }'
    )
    [figure] = read_study(tmp_path / "study.toml").question[0].figure
    assert figure.measure == ["seat 0 scores"]
    assert varied(figure.vary) == {"rest": (True, False), "cards.Jab.cost": (0, 1, 2)}


def test_prices_cannot_be_varied(tmp_path):
    (tmp_path / "study.toml").write_text(
        'game = "wuxia-pian"\n[[question]]\nasks = "?"\n[[question.figure]]\n'
        'prices = true\nvary = "rest"'
    )
    with pytest.raises(InputError, match=r"question 1 figure 1.*Remove `vary`"):
        read_study(tmp_path / "study.toml")


def test_one_cell_is_one_variation_however_it_is_spelt():
    found = varied(["Warriors.*.Life=6,7,", "warriors.monk.life=9", "Hand Size = 3 .. 4"])
    assert found == {
        "warriors.Monk.life": (9,),
        "warriors.Samurai.life": (6, 7),
        "warriors.Guardian.life": (6, 7),
        "hand_size": (3, 4),
    }


@pytest.mark.parametrize(
    ("text", "message"),
    [("hand_size=1.2..1.8", "that range has none"), ("deck_0.*.copies", "a table that has rows")],
)
def test_a_variation_with_no_values_is_refused(text, message):
    with pytest.raises(InputError, match=message):
        varied([text])
