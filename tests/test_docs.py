import re
import runpy
from pathlib import Path

import pytest

import deckwright

ROOT = Path(__file__).parent.parent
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


def test_the_example_bot_beats_greedy(tmp_path):
    (tmp_path / "mine.toml").write_text(blocks(ROOT / "docs" / "bots.md", "toml")[0])
    assert deckwright.match("tarot-academy", tmp_path / "mine.toml", "greedy").low > 0


@pytest.mark.parametrize("page", PAGES, ids=lambda page: page.name)
def test_links_lead_somewhere(page):
    targets = re.findall(r"\]\((?!http)([^)#]+)", page.read_text(encoding="utf-8"))
    assert [target for target in targets if not (page.parent / target).exists()] == []
