import datetime

import openpyxl
import pytest
from helpers import WuxiaCard as Card

from deckwright import InputError
from deckwright.kit.tables import ListedCard as Listed
from deckwright.support.tables import read_table

HEADER = "name,style,copies,cost,attack,defence,damage,actions,draw,refresh\n"
CLEAN = HEADER + "Épée Cut,any,2,1,3,0,1,0,0,0\nBlock,monk,4,1,0,2,0,0,0,0\n"
ROWS = [
    Card(name="Épée Cut", style="any", copies=2, cost=1, attack=3, damage=1),
    Card(name="Block", style="monk", copies=4, cost=1, defence=2),
]


def read(tmp_path, content):
    path = tmp_path / "cards.csv"
    path.write_bytes(content.encode() if isinstance(content, str) else content)
    return read_table(path, Card, most_rows=500)


@pytest.mark.parametrize(
    "content",
    [
        CLEAN,
        CLEAN.encode("utf-8-sig"),
        CLEAN.encode("cp1252"),
        CLEAN.replace(",", "\t").encode("utf-16"),
        CLEAN.replace("\n", "\r\n"),
        CLEAN.replace(",", ";"),
        "sep=;\n" + CLEAN.replace(",", ";"),
        CLEAN.replace(",", " , "),
        CLEAN.replace(HEADER, HEADER.title().replace("Defence", "DEFENSE")),
        CLEAN.replace("monk", "Monk"),
        CLEAN.replace(",0", ","),
        CLEAN.replace(",0", ", - "),
        CLEAN.replace(",", ";").replace(";2;", ";2,00;"),
        CLEAN.replace(",2,", ",2.0,"),
        CLEAN.replace(",2,", ",2E+00,"),
        CLEAN.replace("Épée Cut", '"E\u0301pe\u0301e\u00a0Cut"'),
        "My cards, second draft\n\n" + CLEAN,
        CLEAN.replace("\nBlock", "\n,,,,,,,,,\n\nBlock") + "\n\n",
        CLEAN.replace("refresh\n", "refresh,notes\n").replace("0\nBlock", '0,"big, slow"\nBlock'),
        "".join(f",{line},\n" for line in CLEAN.splitlines()),
    ],
)
def test_tables_as_spreadsheets_save_them(tmp_path, content):
    assert read(tmp_path, content) == ROWS


@pytest.mark.parametrize("name", ["介罕链哭介罕链哭", "Удар", "Robu 👨\u200d💻"])
def test_names_in_any_script_are_kept(tmp_path, name):
    assert read(tmp_path, f"{HEADER}{name},any,1,,,,,,,\n")[0].name == name


@pytest.mark.parametrize(
    ("content", "message"),
    [
        (CLEAN.replace("4,1", "four,1"), "row 3, column 'copies' is 'four'"),
        (CLEAN.replace("4,1", "4,-1"), "row 3, column 'cost' is -1"),
        (CLEAN.replace("4,1", "4,1.5"), "row 3, column 'cost' is '1.5'"),
        (CLEAN.replace("4,1", "4,99999999999999999999"), "row 3, column 'cost'.*1000"),
        (CLEAN.replace("4,1", "4,1.000"), "row 3, column 'cost'.*thousands"),
        (CLEAN.replace("Block", "#REF!"), "row 3, column 'name' is #REF!"),
        (CLEAN.replace("Block", ""), "row 3, column 'name' is empty"),
        (CLEAN.replace("4,1", "1"), "row 3 has fewer cells"),
        (
            CLEAN.replace("refresh", "refresh,notes").replace("0\nB", '0,"big\nB'),
            "row 2 has a quote",
        ),
        (CLEAN.replace("Block", "Block, high"), "row 3 has more cells"),
        (CLEAN.replace("attack", "atack"), "no column 'attack'. Is 'atack' meant"),
        (CLEAN.replace("refresh", "refresh,Cost"), "two columns for 'cost'"),
        (HEADER, "no rows"),
        ("", "no column 'name'"),
        (b"PK\x03\x04\x00\x00\x81\x8d", "not a text file"),
        (HEADER + "Jab,any,1,,,,,,,\n" * 501, "limit of 500 rows"),
        ("x" * 3_000_000, "larger than the limit"),
    ],
    ids=lambda value: str(value)[-30:],
)
def test_a_bad_table_is_explained(tmp_path, content, message):
    with pytest.raises(InputError, match=message):
        read(tmp_path, content)


def workbook(tmp_path, **sheets):
    book = openpyxl.Workbook()
    for title, text in sheets.items():
        sheet = book.create_sheet(title)
        for line in text.splitlines():
            sheet.append([float(c) if c.isdigit() else c or None for c in line.split(",")])
    book.save(tmp_path / "Cards.XLSX")
    return book, tmp_path / "Cards.XLSX"


def test_a_workbook_gives_the_sheet_that_fits(tmp_path):
    titled = "My cards\n\n" + CLEAN.replace(",0", ",").replace("defence", " Defense ")
    book, path = workbook(tmp_path, Warriors="name,style,life\nMonk,monk,3", Cards=titled)
    book["Cards"].merge_cells("A1:J1")
    book["Cards"]["XFD1048576"] = "a stray note"
    book.save(path)
    assert read_table(path, Card, 500) == ROWS


def test_a_merged_cell_counts_in_each_of_its_rows(tmp_path):
    book, path = workbook(tmp_path, Cards=CLEAN)
    book["Cards"].merge_cells("D2:D3")
    book.save(path)
    assert read_table(path, Card, 500) == ROWS


def test_sheets_that_both_fit_must_be_named(tmp_path):
    _, path = workbook(tmp_path, Old=CLEAN.replace("Block", "Parry"), New=CLEAN)
    with pytest.raises(InputError, match=r"Name one: .*#New or .*#Old"):
        read_table(path, Card, 500)
    assert read_table(path.with_name("Cards.XLSX#new"), Card, 500) == ROWS


@pytest.mark.parametrize("cell", ["=1+1", "#REF!", datetime.date(2026, 1, 2)], ids=str)
def test_a_workbooks_cell_that_is_no_number_is_named(tmp_path, cell):
    book, path = workbook(tmp_path, Cards=CLEAN)
    book["Cards"]["D3"] = cell
    book.save(path)
    with pytest.raises(InputError, match="#Cards, row 3, column 'cost'"):
        read_table(path, Card, 500)


def test_a_deck_list_is_never_mistaken_for_the_card_table(tmp_path):
    _, path = workbook(tmp_path, Cards=CLEAN, Deck="card,qty\nBlock,3")
    assert read_table(path, Listed, 500) == [Listed(name="Block", copies=3)]
    _, path = workbook(tmp_path, Cards=CLEAN, Deck="card,number\nBlock,3")
    with pytest.raises(InputError, match="#Deck, row 1 has no column 'copies'"):
        read_table(path, Listed, 500)


def test_a_damaged_workbook_is_refused(tmp_path):
    (tmp_path / "cards.xlsx").write_text(CLEAN)
    with pytest.raises(InputError, match="not a workbook that opens"):
        read_table(tmp_path / "cards.xlsx", Card, 500)
