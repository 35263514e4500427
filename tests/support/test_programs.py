"""A user's file, with the helper modules and data files that it reads."""

import pickle
import shutil
import sys

import numpy as np
import pytest
import safetensors.numpy
from helpers import run_python
from small_games import edit, write_files

from deckwright import InputError
from deckwright.support.programs import load_program

WAYS_TO_IMPORT = [
    "from lib.deep.figures import N",
    "import lib.deep.figures\nN = lib.deep.figures.N",
    "import lib.deep.figures as figures\nN = figures.N",
    "from lib.deep import figures\nN = figures.N",
    "from lib import N",
    "import importlib\nN = importlib.import_module('lib.deep.figures').N",
    "import pathlib, sys\nsys.path.append(str(pathlib.Path(__file__).parent / 'lib' / 'deep'))\n"
    "from figures import N",
]
HERE = "import pathlib\nHERE = pathlib.Path(__file__).parent\n"
WAYS_TO_READ = [
    "N = int((HERE / 'data' / 'n.txt').read_text())",
    "import numpy\nN = int(numpy.loadtxt(HERE / 'data' / 'n.txt'))",
    "N = sum(int(each.read_text()) for each in HERE.glob('data/*.txt'))",
    "N = int(open('data/n.txt').read())",
]
UNPICKLE = "import pickle, sys; print(pickle.load(open(sys.argv[1], 'rb')).module.N)"


def with_helpers(folder, text, number):
    files = {
        "main.py": text,
        "lib/__init__.py": "from .deep.figures import N",
        "lib/deep/figures.py": f"N = {number}",
        "data/n.txt": str(number),
    }
    write_files(folder, files)
    return folder / "main.py"


@pytest.mark.parametrize("text", WAYS_TO_IMPORT)
def test_helpers_of_one_name_are_kept_apart_and_read_afresh(tmp_path, text):
    path, first = list(sys.path), with_helpers(tmp_path / "a", text, 1)
    second = with_helpers(tmp_path / "b", text, 2)
    assert [load_program(each).module.N for each in (first, second, first)] == [1, 2, 1]
    edit(tmp_path / "a/lib/deep/figures.py", "1", "3")
    assert load_program(first).module.N == 3
    assert (sys.path, {"lib", "figures"} & sys.modules.keys()) == (path, set())


@pytest.mark.parametrize("text", WAYS_TO_READ)
def test_an_edited_data_file_is_noticed(tmp_path, monkeypatch, text):
    monkeypatch.chdir(tmp_path)
    before = load_program(with_helpers(tmp_path, HERE + text, 1))
    edit("data/n.txt", "1", "2")
    after = load_program(tmp_path / "main.py")
    assert (before.module.N, after.module.N) == (1, 2)
    assert sorted(after.digests) == ["data/n.txt", "main.py"]
    assert before.digests["data/n.txt"] != after.digests["data/n.txt"]


@pytest.mark.parametrize(
    "path",
    [
        "HERE / 'models' / 'net_2.safetensors'",
        "'models/net_2.safetensors'",
        "f'{HERE}/models/net_2.safetensors'",
        "HERE / f'models/net_{1 + 1}.safetensors'.lower()",
        "max(HERE.glob('models/*.safetensors'))",
    ],
)
def test_a_file_that_a_library_opens_outside_python_is_noticed(tmp_path, monkeypatch, path):
    monkeypatch.chdir(tmp_path)
    text = f"import safetensors.numpy\ndef n(): return safetensors.numpy.load_file({path})['n']"
    write_files(tmp_path, {"main.py": HERE + text, "models/notes.txt": ""})
    digests = []
    for number in (1, 2):
        safetensors.numpy.save_file({"n": np.array([number])}, "models/net_2.safetensors")
        program = load_program(tmp_path / "main.py")
        assert (program.module.n(), len(program.digests)) == (number, 2)
        digests.append(program.digests["models/net_2.safetensors"])
    assert digests[0] != digests[1]


def test_a_new_file_counts_only_if_it_is_read(tmp_path):
    before = load_program(with_helpers(tmp_path, HERE + WAYS_TO_READ[2], 1))
    (tmp_path / "data" / "notes.md").write_text("Not read.")
    assert load_program(tmp_path / "main.py") is before
    (tmp_path / "data" / "more.txt").write_text("10")
    assert load_program(tmp_path / "main.py").module.N == 11


def test_a_move_and_other_line_endings_leave_the_digests(tmp_path):
    text = f"{HERE}{WAYS_TO_IMPORT[0]}\nimport wave\n{WAYS_TO_READ[0]}\n"
    before = load_program(with_helpers(tmp_path / "a", text, "1\n"))
    for path in shutil.copytree(tmp_path / "a", tmp_path / "b").rglob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert load_program(tmp_path / "b" / "main.py").digests == before.digests
    assert len(before.digests) == 4


def test_a_pickle_carries_every_file(tmp_path, monkeypatch):
    monkeypatch.chdir(with_helpers(tmp_path / "a", "", 1).parent)
    (tmp_path / "outside.txt").write_text("1")
    ways = [*WAYS_TO_IMPORT, *WAYS_TO_READ, "N = int((HERE.parent / 'outside.txt').read_text())"]
    lines = [HERE, "total = 0", *(f"{each}\ntotal += N" for each in ways), "N = total"]
    pickled = pickle.dumps(load_program(with_helpers(tmp_path / "a", "\n".join(lines), 1)))
    monkeypatch.chdir(tmp_path)
    shutil.rmtree(tmp_path / "a")
    (tmp_path / "outside.txt").write_text("100")
    (tmp_path / "sent").write_bytes(pickled)
    assert run_python("-c", UNPICKLE, "sent", check=True).stdout.split() == [str(len(ways))]


def test_a_file_at_a_fixed_path_that_a_worker_has_otherwise_is_refused(tmp_path):
    (data := tmp_path / "n.txt").write_text("1")
    (tmp_path / "main.py").write_text(f"N = int(open({str(data)!r}).read())")
    (tmp_path / "sent").write_bytes(pickle.dumps(load_program(tmp_path / "main.py")))
    data.write_text("2")
    assert "n.txt is not the same" in run_python("-c", UNPICKLE, tmp_path / "sent").stderr


@pytest.mark.parametrize(
    ("text", "message"),
    [
        ("N = 1 / 0", r"ZeroDivisionError.*\n.*figures\.py, line 1"),
        ("N = (", r"not valid Python.*\n.*figures\.py, line 1"),
        ("M = 1", r"cannot import name 'N' from 'lib\.deep\.figures'"),
        ("import lib.shallow", r"No module named 'lib\.shallow'"),
    ],
)
def test_a_fault_in_a_helper_is_named(tmp_path, text, message):
    path = with_helpers(tmp_path, WAYS_TO_IMPORT[0], 1)
    (tmp_path / "lib/deep/figures.py").write_text(text)
    with pytest.raises(InputError, match=message):
        load_program(path)
