import sys
import textwrap

import pytest
from browsing import CHROMIUM, OFFLINE
from helpers import TINY
from hypothesis import HealthCheck, Phase, settings

import deckwright
from deckwright.cli.main import run
from deckwright.compiler import jit
from deckwright.evaluation.audit.effort import EFFORTS

# Seeded, and with no deadline because a first example may compile.
settings.register_profile(
    "quick",
    derandomize=True,
    deadline=None,
    database=None,
    max_examples=25,
    phases=[Phase.explicit, Phase.generate],  # Shrinking would replay whole games for minutes.
    suppress_health_check=list(HealthCheck),
)
settings.load_profile("quick")


@pytest.fixture(autouse=True)
def tiny_effort(monkeypatch):
    monkeypatch.setitem(EFFORTS, "tiny", TINY)


@pytest.fixture
def uncompiled(monkeypatch):
    """Games run as plain Python, which for a few moves is far quicker than compiling them."""
    monkeypatch.setattr(jit, "COMPILING", False)


@pytest.fixture
def game_file(tmp_path):
    """Writes a game's text, after an import of the whole kit, and gives its path."""

    def write(text, name="my-game"):
        path = tmp_path / f"{name}.py"
        path.write_text("from deckwright.kit import *\n" + textwrap.dedent(text))
        return path

    return write


@pytest.fixture
def command(monkeypatch, capsys, tmp_path):
    """Runs a command line in a new folder, and gives its status and both outputs."""
    monkeypatch.chdir(tmp_path)

    def call(line, *more):
        monkeypatch.setattr(sys, "argv", ["deckwright", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stop:
            run()
        return stop.value.code, *capsys.readouterr()

    return call


@pytest.fixture(scope="module")
def browser():
    from playwright.sync_api import sync_playwright

    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """A briefly trained Tarot Academy agent."""
    out = tmp_path_factory.mktemp("trained") / "pupil"
    return deckwright.train("tarot-academy", out, opponent="greedy", steps=250_000, threads=1)
