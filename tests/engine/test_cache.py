"""The disk cache must notice an edit to anything that a function uses."""

import os

import pytest
from helpers import run_python

from deckwright import load_game

FILES = {
    "constants.py": "BONUS = 100\n",
    "helper.py": """
import constants
from deckwright.engine.jit import rule

@rule
def double(x):
    return 2 * x + constants.BONUS
""",
    "main.py": """
from helper import double
from deckwright.engine.jit import Callback, Kernel
from deckwright.engine.native import call

def entry(x):
    return double(x) + 1

@Kernel
def run(address):
    return call(address, (5,))

callback = Callback(entry, int, returns=int)
print(callback.needs_compiling, run(callback.address))
""",
}


@pytest.fixture
def run(tmp_path):
    for name, text in FILES.items():
        (tmp_path / name).write_text(text)
    variables = {"DECKWRIGHT_CACHE": str(tmp_path / "cache"), "PYTHONDONTWRITEBYTECODE": "1"}
    return lambda: run_python(
        tmp_path / "main.py", env=os.environ | variables, check=True
    ).stdout.strip()


def test_edits_to_helpers_and_constants_take_effect(run, tmp_path):
    assert [run(), run()] == ["True 111", "False 111"]
    (tmp_path / "helper.py").write_text(FILES["helper.py"].replace("2 * x", "3 * x"))
    assert run() == "True 116"
    (tmp_path / "constants.py").write_text("BONUS = 200\n")
    assert run() == "True 216"
    assert len(list((tmp_path / "cache").glob("entry-*"))) == 1


def test_a_damaged_or_unwritable_cache_only_costs_time(run, tmp_path):
    run()
    for file in (tmp_path / "cache").iterdir():
        file.write_bytes(file.read_bytes()[:100])
    assert run().endswith(" 111")
    (tmp_path / "cache").rename(tmp_path / "elsewhere")
    (tmp_path / "cache").write_text("not a folder")
    assert run() == "True 111"


def test_a_change_of_settings_compiles_nothing():
    first = load_game("wuxia-pian").linked[0]
    second = load_game(
        "wuxia-pian", {"cards": [{"name": "Jab", "style": "any", "copies": 3}]}
    ).linked[0]
    assert (first.play, first.observe) == (second.play, second.observe)
