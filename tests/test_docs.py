import dataclasses
import io
import re
import runpy
import shlex

import openpyxl
import pytest
from helpers import ROOT, TINY

import deckwright
from deckwright.api.expectations import read_expectations
from deckwright.evaluation.audit import matches
from deckwright.evaluation.audit.effort import EFFORTS
from deckwright.evaluation.studies import stat_prices
from deckwright.evaluation.studies.sweep import Sweep

PAGES = [ROOT / "README.md", *sorted(ROOT.glob("docs/**/*.md"))]


def blocks(page, language):
    return re.findall(f"```{language}\n(.*?)```", page.read_text(encoding="utf-8"), re.DOTALL)


def test_the_generated_tables_are_current():
    for path, text in runpy.run_path(ROOT / "docs" / "generate.py")["pages"]():
        assert path.read_text(encoding="utf-8") == text, "Run python docs/generate.py"


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "python")], ids=lambda p: p.name)
def test_python_examples_run(page, tmp_path, monkeypatch, capsys):
    monkeypatch.chdir(tmp_path)
    for code in blocks(page, "python"):
        exec(code, {})
        assert ("print(" in code) == bool(capsys.readouterr().out)


def at_a_small_size(line):
    words = shlex.split(re.sub(r"--seconds \d+", "--steps 2000", line))
    smaller = {
        "match": ["--games", "10"],
        "tournament": ["--games", "10"],
        "tune": ["--trials", "1", "--rounds", "1"],
    }
    is_quick = words[0] in ("games", "init", "new", "picture", "replay", "export")
    one_core = [] if is_quick else ["--threads", "1"]
    return [*words, *smaller.get(words[0], []), *one_core]


@pytest.mark.parametrize("page", [p for p in PAGES if blocks(p, "sh")], ids=lambda p: p.name)
def test_commands_run(page, command, tmp_path, monkeypatch):
    for effort in ("quick", "standard"):
        monkeypatch.setitem(EFFORTS, effort, dataclasses.replace(TINY, work=300_000))
    monkeypatch.setattr(matches, "FEWEST_GAMES", 16)
    monkeypatch.setattr(matches, "FEWEST_BY_SEARCH", 2)
    monkeypatch.setattr(stat_prices, "MOST_ROWS", 1)
    every_point = Sweep.games.func
    monkeypatch.setattr(Sweep, "games", property(lambda sweep: every_point(sweep)[:1]))
    monkeypatch.setattr("sys.stdin", io.StringIO("h\n1\n"))
    (tmp_path / "mine.toml").write_text(blocks(ROOT / "docs" / "bots.md", "toml")[0])
    tutorial = ROOT / "docs" / "your-game.md"
    (tmp_path / "dockside.csv").write_text(blocks(tutorial, "csv")[0])
    (tmp_path / "dockside.py").write_text(blocks(tutorial, "python")[0])
    for line in re.findall(r"(?m)(?:^|&& )deckwright (.*?)(?= &&|$)", "".join(blocks(page, "sh"))):
        code, out, err = command("", *at_a_small_size(line))
        # Such weak players need not meet a claim.
        assert (code, bool(out)) in [(0, True), (line.startswith("tune"), True)], f"{line}\n{err}"


@pytest.mark.parametrize("page", ["claims.md", "tables.md"])
def test_the_example_rules_files_load(page, tmp_path):
    deckwright.init("wuxia-pian", tmp_path / "tables")
    book = openpyxl.Workbook()
    for line in (tmp_path / "tables" / "cards.csv").read_text("utf-8-sig").splitlines():
        book.active.append(line.split(","))
    book.save(tmp_path / "tables" / "my-cards.xlsx")
    (path := tmp_path / "rules.toml").write_text(blocks(ROOT / "docs" / page, "toml")[0])
    game = deckwright.load_game(path)
    assert len(game.settings.changes()) + len(read_expectations(path, game).claims) >= 3


def test_the_example_bot_beats_greedy(tmp_path):
    (tmp_path / "mine.toml").write_text(blocks(ROOT / "docs" / "bots.md", "toml")[0])
    assert deckwright.match("tarot-academy", tmp_path / "mine.toml", "greedy").low > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
