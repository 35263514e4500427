"""The disk cache must notice an edit to anything that a function uses."""

import os
import shutil

import pytest
from helpers import run_python
from small_games import edit, prize_game

from deckwright import load_game
from deckwright.compiler import cache
from deckwright.compiler.ingredients import ingredients
from deckwright.compiler.jit import Callback
from deckwright.support.programs import load_program

FILES = {
    "constants.py": "BONUS = 100\n",
    "helper.py": """
import constants
from deckwright.compiler.decorators import inline

@inline
def double(x):
    return 2 * x + constants.BONUS
""",
    "main.py": """
from helper import double
from deckwright.compiler.jit import Callback, Kernel
from deckwright.compiler.intrinsics import call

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
    (tmp_path / "constants.py").write_text(FILES["constants.py"])
    assert run() == "False 116"  # Variants that are used in turn stay cached.


def test_a_damaged_or_unwritable_cache_only_costs_time(run, tmp_path):
    run()
    for file in (tmp_path / "cache").iterdir():
        file.write_bytes(file.read_bytes()[:100])
    assert run().endswith(" 111")
    whole = {file: file.read_bytes() for file in (tmp_path / "cache").iterdir()}
    for file, content in whole.items():
        file.write_bytes(content[:1000] + bytes(4096) + content[5096:])
    assert run().endswith(" 111")
    assert all(file.read_bytes()[1000:5096] != bytes(4096) for file in whole)
    (tmp_path / "cache").rename(tmp_path / "elsewhere")
    (tmp_path / "cache").write_text("not a folder")
    assert run() == "True 111"


def test_a_change_of_settings_compiles_nothing():
    first = load_game("wuxia-pian").linked[0]
    second = load_game(
        "wuxia-pian", {"cards": [{"name": "Jab", "style": "any", "copies": 3}]}
    ).linked[0]
    assert (first.play, first.observe) == (second.play, second.observe)


def test_a_moved_game_with_other_comments_and_tables_compiles_nothing(tmp_path):
    load_game(prize_game(tmp_path / "a")).compile()
    moved = shutil.move(tmp_path / "a", tmp_path / "b")
    edit(moved / "prizes.csv", "Crown,5", "Crown,7")
    edit(moved / "prizes.py", '"""Any prize."""', "# A comment.\n    # And another.")
    edit(moved / "scoring.py", "FACTOR = 1", "UNUSED = 3\nFACTOR = 1")
    result = run_python("-m", "deckwright", "match", moved / "prizes.py", "greedy", check=True)
    assert ("7.0" in result.stdout, "Compiling" in result.stderr) == (True, False)


def test_two_variants_of_a_game_that_are_run_in_turn_both_stay_cached(tmp_path):
    variants = prize_game(tmp_path / "a"), prize_game(tmp_path / "b")
    edit(tmp_path / "b/scoring.py", "FACTOR = 1", "FACTOR = 2")
    for path in variants:
        load_game(path).compile()
    for path, mean in zip(variants, ("5.0", "10.0"), strict=True):
        result = run_python("-m", "deckwright", "match", path, "greedy", check=True)
        assert (mean in result.stdout, "Compiling" in result.stderr) == (True, False)


@pytest.mark.parametrize(
    ("text", "values"),
    [
        ("K = {}\ndef f(x): return x + K", ["1", "2", "1.0", "True", "None", "(1,)", "[1]"]),
        ("import numpy\nK = numpy.array({})\ndef f(x): return K[x]", ["[1]", "[2]", "[1.0]"]),
        ("from math import {} as g\ndef f(x): return g(x)", ["floor", "ceil"]),
        ("from numpy import {} as g\ndef f(x): return g(x)", ["minimum", "maximum", "sum", "any"]),
        ("import {} as m\ndef f(x): return m.sqrt(x)", ["math", "cmath", "numpy"]),
        ("def g({}): return 1\ndef f(x): return g(a=x, b=1)", ["a, b", "b, a", "a, b=2"]),
        ("def f(x): return round(x, {}=1)", ["ndigits", "digits"]),
        ("def g(): return 1\ndef h(): return 2\nk = {}\ndef f(x): return g() + h() + k()", "gh"),
        ("import enum\nclass E(enum.IntEnum): A = {}\ndef f(x): return E.A", "12"),
        ("def make(k):\n    return lambda x: x + k\nf = make({})", "12"),
        ("exec(compile('def f(x): return {}', __file__, 'exec'))", "12"),
        ("import numba\n@numba.njit(fastmath={})\ndef g(): pass\ndef f(x): g()", "01"),
    ],
)
def test_whatever_is_compiled_in_is_in_the_key(tmp_path, text, values):
    def key(value):
        (tmp_path / "rules.py").write_text(text.format(value))
        return repr(ingredients(load_program(tmp_path / "rules.py").module.f))

    keys = [key(each) for each in values]
    assert len({*keys}) == len(values)
    assert key(values[0]) == keys[0]


def test_the_builds_that_were_used_longest_ago_make_room(tmp_path, monkeypatch):
    monkeypatch.setenv("DECKWRIGHT_CACHE", str(tmp_path))
    monkeypatch.setattr(cache, "LARGEST_CACHE", 1_500_000)
    names = [f"old-{'0' * 20}.bin", f"recent-{'0' * 20}.bin", "mine.bin"]
    for name, time in zip(names, (2, 3, 1), strict=True):
        (tmp_path / name).write_bytes(bytes(1_000_000))
        os.utime(tmp_path / name, (time, time))
    _ = Callback(lambda x: x, int, returns=int).address
    assert [(tmp_path / name).exists() for name in names] == [False, True, True]
