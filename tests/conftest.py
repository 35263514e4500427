import sys

import pytest
from helpers import TINY
from hypothesis import HealthCheck, Phase, settings

import deckwright
from deckwright.cli.main import run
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
def command(monkeypatch, capsys, tmp_path):
    """Runs a command line in a new folder, and gives its status and both outputs."""
    monkeypatch.chdir(tmp_path)

    def call(line, *more):
        monkeypatch.setattr(sys, "argv", ["deckwright", *line.split(), *map(str, more)])
        with pytest.raises(SystemExit) as stop:
            run()
        return stop.value.code, *capsys.readouterr()

    return call


@pytest.fixture(scope="session")
def trained(tmp_path_factory):
    """A briefly trained Tarot Academy agent."""
    out = tmp_path_factory.mktemp("trained") / "pupil"
    return deckwright.train("tarot-academy", out, opponent="greedy", steps=250_000, threads=1)
