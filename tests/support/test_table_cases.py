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
    with pytest.raises(
        InputError, match=rf"#Current, row 1 has no column 'attack'. Is '{wrong}'.*#Old"
    ):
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
        card.name: n for card, n in zip(settings.cards, settings.decks.lists[0], strict=True) if n
    }


@pytest.mark.parametrize(
    "text",
    [
        "2 Jab\n1 Heavy Blow\n1 100 Fists\n",
        "Deck\n2x Jab\n\n// The rest\n1 X heavy blow\n# One more\n100 Fists",
        "Jab\r\nHeavy Blow\r\nJab\r\n100 Fists\r\n",
        "Card\nJab x2\nHeavy Blow (x1)\n- 100 Fists",
        "Jab 2\nHeavy Blow: 1\n100 Fists - 1",
        "Monk rush\n2xJab # Cheap, quick\n\N{BULLET} 1 Heavy Blow\n1 copy of 100 Fists\nTotal: 4",
        "Main deck (4)\nAttacks (3)\n2 Jab\n1 Heavy Blow\nBlocks (1)\n1 100 Fists\n4 cards",
        "Attacks:\n2 Jab\n1 Heavy Blow\n\nThe rest\n1 100 Fists\n\nSideboard\n",
        "Attacks (3)\n2 Jab\n1 Heavy Blow\n\nBlocks:\n100 Fists x1",
        "My deck v2\nJab\nJab\nHeavy Blow\n100 Fists",
        "Jab,2,Cheap\nHeavy Blow,1\n100 Fists,1,A favourite",
        "| Qty | Card |\n|---|:--|\n| 2x | Jab |\n| 1x | Heavy Blow |\n| 1x | 100 Fists |",
        "Card,Qty\nAttacks,\nJab,2\nHeavy Blow,1\n100 Fists,1\nTotal,4",
        "Jab\t2\nHeavy Blow\t1\n100 Fists\t1",
        "2;Jab\n1;Heavy Blow\n1;100 Fists",
        'Card Name,Qty,Notes\nJab,2,"Cheap,\nand, quick"\nHeavy Blow,1,\n100 Fists,1,',
    ],
)
def test_deck_lists_as_people_write_them(tmp_path, caplog, text):
    caplog.set_level(logging.INFO, "deckwright")
    assert deck(written(tmp_path / "deck.txt", text)) == {"Jab": 2, "Heavy Blow": 1, "100 Fists": 1}
    assert "Read 4 cards from" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("4x Jabb", r"deck.txt, row 1 has 'Jabb', which is no card. Did you mean 'Jab'"),
        ("Jabb\n4 Heavy Blow", "row 1 has 'Jabb'"),
        ("Uppercut\nJab", "row 1 has 'Uppercut'"),
        ("4 Jab\nUppercut\n2 Flurry", "row 2 has 'Uppercut'"),
        ("Deck Brush x4\nJab x4", "row 1 has 'Deck Brush'"),
        ("Uppercut (4)\nJab (4)", "row 1 has 'Uppercut'"),
        ("Card,Qty\nJab,4\nUppercut,2", "row 3 has 'Uppercut'"),
        ("1. Jab\n2. Flurry", "row 1 has '1. Jab'"),
        ("4,Jab,3,Flurry", "row 1 has"),
        ("2.5 Jab", "row 1, column 'copies' is '2.5'"),
        ("-2 Jab", "row 1, column 'copies' is -2"),
        ("4 Jab\n// Sideboard\n2 Flurry", "row 2 begins a sideboard"),
        ("4 Jab\nTotal: 5", "row 2 gives a total of 5, but the list has 4"),
        ('4 Jab\n# Try,"this\n2 Flurry', "row 2 has a quote that is not closed"),
        ("Flurry,2\nname,copies\nJab,4", "row 1 is above the header"),
        ("# Nothing yet", "lists no cards"),
    ],
)
def test_a_mistake_in_a_deck_list_is_named(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        deck(written(tmp_path / "deck.txt", text))


def test_a_line_with_two_meanings_is_read_like_its_neighbours_or_refused(tmp_path):
    def copies(text):
        path = written(tmp_path / "deck.txt", text)
        changes = {"cards.Flowing Strike.name": "Jab 2", "deck_0": path}
        return load_game("wuxia-pian", changes).settings.decks.lists[0][:5]

    assert copies("Jab 2\nBlock") == copies("1x Jab 2\n1x Block") == [1, 0, 0, 0, 1]
    with pytest.raises(
        InputError, match=r"row 1 can be read in two ways\. Write '1x Jab 2' or '2x Jab'"
    ):
        copies("Jab 2\nBlock 3")


def test_a_name_is_found_whatever_its_apostrophe(tmp_path):
    path = written(tmp_path / "deck.txt", "3 monk's fist")
    changes = {"cards.Flowing Strike.name": "Monk\u2019s Fist", "deck_0": path}
    assert load_game("wuxia-pian", changes).settings.decks.lists[0][0] == 3


def test_a_cell_of_a_list_stands_for_all_of_that_cards_lines(tmp_path):
    path = written(tmp_path / "deck.txt", "Jab\nBlock\nJab\nJab")
    game = load_game("wuxia-pian", {"deck_0": path})
    assert game.settings.value_at("deck_0.Jab.copies")[0] == 3
    assert sum(game.with_settings({"deck_0.jab.qty": 2}).settings.decks.lists[0]) == 3


@given(st.text(st.sampled_from([*'Jab 4x,;\t\n"#-.(é', "\r"]), max_size=40))
def test_any_deck_list_is_read_or_refused(tmp_path, text):
    try:
        assert set(deck(written(tmp_path / "deck.txt", text))) == {"Jab"}
    except InputError as error:
        assert "deck" in str(error)


@pytest.mark.parametrize(
    ("name", "encoding"),
    [("重击", "gbk"), ("突き", "shift_jis"), ("攻撃", "shift_jis"), ("Épée", "cp1252")],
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


@pytest.mark.parametrize(
    "lines",
    ["a" + ".a" * 5_000 + " = 1", "claims = 0x" + "f" * 5_000, "claims = [" + "1," * 900_000 + "]"],
    ids=["dots", "hexadecimal", "values"],
)
def test_toml_that_would_take_minutes_or_crash_its_message_is_refused(tmp_path, lines):
    with pytest.raises(InputError, match=r"rules\.toml has"):
        load_game(written(tmp_path / "rules.toml", f'game = "blackjack"\n{lines}'))


WARRIORS = [
    ["name", "style", "life", "chi", "speed", "damage"],
    ["Monk", "monk", 8, 8, 3, 1],
    ["Samurai", "samurai", 10, 7, 1, 1],
]


@pytest.mark.parametrize(
    ("setting", "current", "old", "column"),
    [
        (
            "cards",
            [[*HEADER[:4], "atack", "defnce", "dammage", *HEADER[7:]], JAB],
            [HEADER, JAB],
            "attack",
        ),
        ("warriors", [[*WARRIORS[0][:2], "HP", *WARRIORS[0][3:]], *WARRIORS[1:]], WARRIORS, "life"),
        ("deck_0", [["Card", "How many"], ["Jab", 4]], [["Card", "Qty"], ["Jab", 2]], "copies"),
    ],
)
def test_no_kind_of_table_falls_back_on_an_old_sheet(
    tmp_path, command, setting, current, old, column
):
    workbook(tmp_path / "book.xlsx", Old=old, Current=current)
    code, _, error = command(f"games wuxia-pian --set {setting}=book.xlsx")
    assert code == 2 and f"book.xlsx#Current, row 1 has no column {column!r}" in error


def test_a_deck_with_no_header_is_a_rival_to_one_that_has_one(tmp_path):
    path = workbook(tmp_path / "book.xlsx", Old=[["Card", "Qty"], ["Jab", 2]], New=[[4, "Jab"]])
    with pytest.raises(InputError, match="Several sheets fit"):
        deck(path)


def test_a_command_names_each_sheet_of_one_workbook_and_counts_its_cards(tmp_path, command):
    tables = {
        "Cards": [HEADER, JAB, KICK],
        "Warriors": WARRIORS,
        "Deck": [["Kick"], ["Kick"], ["Jab"]],
    }
    workbook(tmp_path / "book.xlsx", Notes=[["To do"]], **tables)
    settings = "--set cards=book.xlsx --set warriors=book.xlsx --set deck_0=book.xlsx"
    code, _, error = command(f"games wuxia-pian {settings}")
    assert code == 0
    assert error.splitlines() == [
        "Read 2 cards from book.xlsx#Cards.",
        "Read 2 warriors from book.xlsx#Warriors.",
        "Read 3 cards from book.xlsx#Deck.",
    ]


@pytest.mark.parametrize(
    ("headings", "whole", "short"),
    [
        (["notes", "art"], ["", "jab.png"], ["", "kick.png"]),
        (["rating"], [5], [4]),
        ([""], [""], [""]),
    ],
)
def test_a_short_row_is_refused_whatever_follows_its_numbers(tmp_path, headings, whole, short):
    text = line([*HEADER, *headings]) + line([*JAB, *whole]) + line([*KICK[:-1], *short])
    with pytest.raises(InputError, match="row 3 has fewer cells"):
        cards(written(tmp_path / "cards.csv", text))


def test_a_number_kept_as_text_and_merged_over_a_block_counts_in_each_cell(tmp_path):
    rows = [HEADER, [*JAB[:3], " 1 ", None, *JAB[5:]], ["Kick", *JAB[1:3], None, None, *JAB[5:]]]
    read = cards(workbook(tmp_path / "cards.xlsx", ["D2:E3"], Cards=rows))
    assert read == [JAB, ["Kick", *JAB[1:]]]


@pytest.mark.parametrize("in_a_workbook", [False, True])
def test_headings_comments_and_totals_among_the_rows_are_left_out_and_named(
    tmp_path, caplog, in_a_workbook
):
    blank = [""] * 9
    rows = [
        HEADER,
        ["BASICS", *blank],
        JAB,
        ["# Chop", *JAB[1:]],
        KICK,
        ["Total", "", 7, *blank[2:]],
    ]
    rows += [["", "", *[0] * 8], ["", "", "", 0, *blank[3:]], ["Last changed on 3 May"]]
    if in_a_workbook:
        path = workbook(tmp_path / "cards.xlsx", Cards=rows)
    else:
        path = written(tmp_path / "cards.csv", "".join(map(line, rows)))
    assert cards(path) == [JAB, KICK]
    assert "row 2 ('BASICS'), row 4 ('# Chop'), row 6 ('Total'), row 9" in caplog.text


@pytest.mark.parametrize(
    ("text", "message"),
    [
        (line(JAB) + line(HEADER) + line(KICK), "row 1 is above the header"),
        (line(HEADER) + line(["Total", "any", -1, *KICK[3:]]), "row 2, column 'copies'"),
        (line(HEADER) + line(["Total Defence", "", *KICK[2:]]), "row 2, column 'style'"),
        (line(HEADER) + line(JAB) + line(KICK).replace(",", ";"), "row 3 has fewer cells"),
        (line(HEADER) + line(JAB) + line(KICK).replace(",", " "), "row 3 has fewer cells"),
        (
            line(HEADER) + line(JAB) + line(["Kick", "", *KICK[2:]]),
            "row 3, column 'style' is empty",
        ),
    ],
)
def test_a_row_that_is_meant_as_a_card_is_never_left_out(tmp_path, text, message):
    with pytest.raises(InputError, match=message):
        cards(written(tmp_path / "cards.csv", text))


def test_a_failed_formula_and_a_saved_line_break_in_a_deck_list(tmp_path):
    assert deck(workbook(tmp_path / "deck.xlsx", Deck=[["Jab_x000D_", 3.0000000000000004]])) == {
        "Jab": 3
    }
    for cell in ("#N/A", "=Cards!A2"):
        with pytest.raises(InputError, match=r"row 2 is .* Mend its formula"):
            deck(workbook(tmp_path / "deck.xlsx", Deck=[["Jab", 3], [cell, 2]]))


def test_a_refused_list_that_is_not_unicode_says_how_it_was_read(tmp_path, command):
    written(tmp_path / "deck.txt", "4 Jab\n2 重击\n", "gbk")
    code, _, error = command("games wuxia-pian --set cards.Block.name=重击 --set deck_0=deck.txt")
    assert code == 2
    assert "read as Windows-1252, which gives '2 ÖØ»÷'" in error and "UTF-8" in error


def test_a_card_whose_copies_are_empty_is_named(tmp_path, caplog):
    text = line(HEADER) + line([*JAB[:3], "", *JAB[4:]]) + line([*KICK[:2], "", *KICK[3:]])
    assert [row[2] for row in cards(written(tmp_path / "cards.csv", text))] == [4, 0]
    assert "copies is empty, and so is 0, in row 3 ('Kick')." in caplog.text
    assert deck(written(tmp_path / "deck.csv", "Card,Qty\nJab,\nFlurry,2")) == {"Flurry": 2}
    assert "in row 2 ('Jab')." in caplog.text


def test_a_code_fence_round_a_file_is_ignored_and_lines_keep_their_numbers(tmp_path):
    text = '\n```toml\ngame = "magicians"\n[rules]\nlevel = 4\n```'
    assert load_game(written(tmp_path / "rules.toml", text)).settings.level == 4
    with pytest.raises(InputError, match="at line 5,"):
        load_game(written(tmp_path / "rules.toml", text.replace("= 4", "4")))
