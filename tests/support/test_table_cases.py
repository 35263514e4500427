"""Tables and deck lists as designers keep them: cases D1 to D8, and others of their kinds."""

import logging
import zipfile

import openpyxl
import pytest
from hypothesis import given
from hypothesis import strategies as st

from deckwright import InputError, load_game

HEADER = [
    "name",
    "style",
    "copies",
    "cost",
    "attack",
    "defence",
    "damage",
    "actions",
    "draw",
    "refresh",
]
JAB, KICK = ["Jab", "any", 4, 1, 1, 1, 0, 0, 0, 0], ["Kick", "any", 3, 2, 2, 0, 1, 0, 0, 1]


def line(cells):
    return ",".join(map(str, cells)) + "\n"


def cards(path):
    return [
        list(dict(row).values())
        for row in load_game("wuxia-pian", {"cards": str(path)}).settings.cards
    ]


def written(path, text, encoding="utf-8"):
    path.write_bytes(text.encode(encoding))
    return path


def workbook(path, merged=(), **sheets):
    book = openpyxl.Workbook()
    book.remove(book.active)
    for title, rows in sheets.items():
        sheet = book.create_sheet(title)
        for row in rows:
            sheet.append(row)
        for cells in merged:
            sheet.merge_cells(cells)
    book.save(path)
    return path


@pytest.mark.parametrize("wrong", ["atack", "power"])
def test_a_wrong_heading_is_named_though_an_old_sheet_fits(tmp_path, wrong):
    current = [wrong if each == "attack" else each for each in HEADER]
    path = workbook(tmp_path / "cards.xlsx", Current=[current, JAB, KICK], Old=[HEADER, JAB])
    with pytest.raises(InputError, match=r"#Current, row 1 has no column 'attack'.*#Old"):
        cards(path)
    assert cards(f"{path}#Old") == [JAB]


def test_a_command_says_once_which_sheet_it_read(tmp_path, command):
    workbook(tmp_path / "cards #2.xlsx", Notes=[["To do"]], Current=[HEADER, JAB, KICK])
    code, _, error = command("games wuxia-pian --set cards.Jab.cost=2 --set", "cards=cards #2.xlsx")
    assert (code, error) == (0, "Read 2 cards from cards #2.xlsx#Current.\n")


@pytest.mark.parametrize("style", ["Everyone", "*", "ayn", "mnok", "anyone"])
def test_a_style_that_is_a_slip_is_refused(tmp_path, style):
    path = written(
        tmp_path / "cards.csv", line(HEADER) + line(JAB) + line(["Kick", style, *KICK[2:]])
    )
    with pytest.raises(InputError, match="The card 'Kick' has the style"):
        cards(path)


def test_any_other_card_that_is_in_no_deck_is_named(caplog):
    load_game("wuxia-pian", {"cards.Jab.style": "ninja"})
    assert (
        "The card 'Jab' has the style 'ninja', which no warrior has, so it is in no deck"
        in caplog.text
    )


def test_a_number_merged_across_counts_in_each_column_and_a_title_does_not(tmp_path):
    rows = [["name of the set"], HEADER, [*JAB[:5], None, *JAB[6:]]]
    assert cards(workbook(tmp_path / "cards.xlsx", ["A1:J1", "E3:F3"], Cards=rows)) == [JAB]


def test_a_row_that_is_one_number_short_before_its_notes_is_refused(tmp_path):
    text = line([*HEADER, "notes"]) + line(JAB) + line([*KICK, ""])
    assert cards(written(tmp_path / "cards.csv", text)) == [JAB, KICK]
    with pytest.raises(InputError, match="row 4 has fewer cells"):
        cards(written(tmp_path / "cards.csv", text + line(["Chop", *KICK[1:-1], ""])))


@pytest.mark.parametrize("name", ["#ERROR!", "#SPILL!", "Err:502", '=B2&" card"'])
def test_a_name_that_is_a_failed_formula_is_refused(tmp_path, name):
    with pytest.raises(InputError, match=r"row 2, column 'name' is .* Mend its formula"):
        cards(workbook(tmp_path / "cards.xlsx", Cards=[HEADER, [name, *JAB[1:]]]))


def test_a_saved_line_break_and_a_rounding_error_are_read(tmp_path):
    row = ["Jab_x000D_\n", "any", 4.000000000000001, *JAB[3:]]
    assert cards(workbook(tmp_path / "cards.xlsx", Cards=[HEADER, row])) == [JAB]


@pytest.mark.parametrize(
    ("headings", "note"),
    [
        (["Card Name", "Style", "Qty"], ""),
        (["card_name", "style:", "Qty."], ""),
        (HEADER[:3], '"Quick,\nand, well, one, two, three, four, five, six, seven, eight, nine"'),
        (HEADER[:3], "Quick\N{LINE SEPARATOR}and cheap\x85\x0c"),
    ],
)
def test_usual_headings_and_notes_are_read(tmp_path, headings, note):
    text = line([*headings, *HEADER[3:], "notes"]) + line([*JAB, note]) + line([*KICK, ""])
    assert cards(written(tmp_path / "cards.csv", text)) == [JAB, KICK]


def deck(path):
    settings = load_game(
        "wuxia-pian", {"deck_0": str(path), "cards.Block.name": "100 Fists"}
    ).settings
    return {
        card.name: n for card, n in zip(settings.cards, settings.deck_list(0), strict=True) if n
    }


@pytest.mark.parametrize(
    "text",
    [
        "2 Jab\n1 Heavy Blow\n1 100 Fists\n",
        "Deck\n2x Jab\n\n// The rest\n1 X heavy blow\n# One more\n100 Fists",
        "Jab\r\nHeavy Blow\r\nJab\r\n100 Fists\r\n",
        "Card\nJab x2\nHeavy Blow (x1)\n- 100 Fists",
        "Jab\t2\nHeavy Blow\t1\n100 Fists\t1",
        "2;Jab\n1;Heavy Blow\n1;100 Fists",
        'Card Name,Qty,Notes\nJab,2,"Cheap,\nand, quick"\nHeavy Blow,1,\n100 Fists,1,',
    ],
)
def test_deck_lists_as_people_write_them(tmp_path, caplog, text):
    caplog.set_level(logging.INFO, "deckwright")
    assert deck(written(tmp_path / "deck.txt", text)) == {"Jab": 2, "Heavy Blow": 1, "100 Fists": 1}
    assert "cards from" in caplog.text


def test_a_mistake_in_a_deck_list_is_named(tmp_path):
    with pytest.raises(InputError, match=r"'Jabb', which is no card. Did you mean 'Jab'"):
        deck(written(tmp_path / "deck.txt", "4x Jabb"))


@given(st.text(st.sampled_from([*'Jab 4x,;\t\n"#-.(é', "\r"]), max_size=40))
def test_any_deck_list_is_read_or_refused(tmp_path, text):
    try:
        assert set(deck(written(tmp_path / "deck.txt", text))) == {"Jab"}
    except InputError as error:
        assert "deck" in str(error)


@pytest.mark.parametrize(
    ("name", "encoding"), [("重击", "gbk"), ("突き", "shift_jis"), ("Épée", "cp1252")]
)
def test_a_file_that_is_not_unicode_is_read_with_a_warning(tmp_path, caplog, name, encoding):
    text = line(HEADER) + line(JAB) + line([name, *KICK[1:]])
    read = cards(written(tmp_path / "cards.csv", text, encoding))
    assert read[1][1:] == KICK[1:]
    assert (
        f"read as Windows-1252, which gives {read[1][0]!r}" in caplog.text
        and "UTF-8" in caplog.text
    )
    caplog.clear()
    assert cards(written(tmp_path / "cards.csv", text, "utf-16"))[1][0] == name
    assert "Windows-1252" not in caplog.text


@pytest.mark.parametrize("cells", ["L1:L1048576", "L:L", "A9:XFD900"])
def test_a_vast_merged_range_is_refused_before_it_is_read(tmp_path, cells):
    small = workbook(tmp_path / "small.xlsx", ["L1:L2"], Cards=[HEADER, JAB])
    with zipfile.ZipFile(small) as source, zipfile.ZipFile(tmp_path / "vast.xlsx", "w") as target:
        for name in source.namelist():
            target.writestr(name, source.read(name).replace(b'"L1:L2"', f'"{cells}"'.encode()))
    with pytest.raises(InputError, match="merged or linked cells"):
        cards(tmp_path / "vast.xlsx")


@pytest.mark.parametrize("value", ["[" * 5_000, "{a=" * 5_000, "9" * 5_000])
def test_toml_that_would_overflow_python_is_refused(tmp_path, value):
    with pytest.raises(InputError, match=r"rules\.toml has"):
        load_game(written(tmp_path / "rules.toml", f'game = "blackjack"\nclaims = {value}'))
