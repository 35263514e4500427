"""A command that is killed, or meets a full disk, leaves the old result or the new one, whole:

    python benchmarks/kills.py [KILLS [SEED [COMMAND...]]]

Each command is killed at KILLS random times, and before KILLS of its changes to the folder, because
saving takes too little time to be hit by chance. It is then run under each of several limits on a
file's size, as `ulimit -f` sets them. Three runs in four replace an earlier result. Afterwards the
user's own files must be as they were, and the command must finish, with `--resume` if it can, and
without making again what it had kept. It needs Linux.
"""

import collections
import contextlib
import io
import os
import random
import re
import resource
import shlex
import shutil
import signal
import sys
import tempfile
import time
import traceback
from pathlib import Path

from common import Results, use_one_core

use_one_core()
sys.path.append(str(Path(__file__).parent.parent / "tests"))

from helpers import TINY  # noqa: E402

import deckwright  # noqa: E402
from deckwright.cli import main  # noqa: E402
from deckwright.evaluation.audit.effort import EFFORTS  # noqa: E402
from deckwright.training import loop  # noqa: E402

STUDY = "--effort tiny --threads 1 --out out"
TUNE = f"tune mage-tarot --vary difficulty=5..8 --rounds 1 --trials 2 {STUDY} --claim"
PRICES = f"prices small.toml {STUDY}"
# The command that writes the old result, and the one that writes the new.
COMMANDS = {
    "audit": (f"audit blackjack {STUDY}", f"audit kuhn-poker {STUDY}"),
    "train": ("train blackjack --steps 2000 --out out", "train kuhn-poker --steps 20000 --out out"),
    "solve": ("solve blackjack --out out", "solve kuhn-poker --out out"),
    "compare": (
        f"compare kuhn-poker kuhn-poker --seed 1 {STUDY}",
        f"compare kuhn-poker kuhn-poker {STUDY}",
    ),
    "sweep": (
        f"sweep mage-tarot --vary difficulty=3,4 --measure 'always-and averages' {STUDY}",
        f"sweep mage-tarot --vary difficulty=5..9 --measure 'always-but averages' {STUDY}",
    ),
    "tune": (f"{TUNE} 'always-and averages over 0'", f"{TUNE} 'always-and averages over 9'"),
    "prices": (f"{PRICES} --seed 1", PRICES),
    "study": (f"study study.toml --seed 1 {STUDY}", f"study study.toml {STUDY}"),
    "init": ("init blackjack out", "init wuxia-pian out"),
    "new": ("new out/mine", "new out/mine"),
    "picture": (
        "picture blackjack dealer --out out/chart.svg",
        "picture kuhn-poker honest --out out/chart.svg",
    ),
}
STUDY_FILE = """game = "mage-tarot"
[[question]]
asks = "How hard should a check be?"
[[question.figure]]
measure = "always-and averages"
vary = "difficulty=5..8"
"""
SMALL_RULES = """game = "wuxia-pian"
[rules]
victory_points = 1
max_rounds = 2
cards = [
    { name = "Kick", style = "monk", copies = 6, attack = 1 },
    { name = "Chop", style = "samurai", copies = 6, attack = 1 },
]
warriors = [
    { name = "Monk", style = "monk", life = 1, chi = 1, speed = 1, damage = 1 },
    { name = "Samurai", style = "samurai", life = 1, chi = 1, speed = 1, damage = 1 },
]
"""
USERS_FILES = "notes.txt", "trials/playtest.json", "strategies/mine.toml", "agent/notes.txt"
SIZE_LIMITS = 0, 100, 1_024, 4_096, 16_384, 61_440, 262_144
CHANGES = {"os.rename", "os.remove", "os.link", "os.symlink", "os.mkdir", "os.rmdir"}
WORKING = re.compile(r"trials/\w{20}\.json|unfinished/.*|checkpoint\.safetensors")
OUT = Path("out")


def run_here(line):
    """The exit status, and what was written to standard error."""
    sys.argv, errors = ["deckwright", *shlex.split(line)], io.StringIO()
    with contextlib.redirect_stdout(io.StringIO()), contextlib.redirect_stderr(errors):
        try:
            main.run()
        except SystemExit as stop:
            return stop.code, errors.getvalue()
        except BaseException:
            return 1, traceback.format_exc()


def run(line, seconds=None, changes=None, size=None):
    """In a copy of this process, which has compiled everything. It also counts its changes."""
    reading, writing = os.pipe()
    if not (child := os.fork()):
        made = 0

        def count(event, arguments):
            nonlocal made
            if event in CHANGES or (event == "open" and arguments[2] & os.O_WRONLY):
                if made == changes:
                    os.kill(os.getpid(), signal.SIGKILL)
                made += 1

        sys.addaudithook(count)
        if size is not None:
            resource.setrlimit(resource.RLIMIT_FSIZE, (size, size))
        status, errors = run_here(line)
        os.write(writing, f"{made} {errors[-2000:]}".encode())
        os._exit(status)
    os.close(writing)
    if seconds is not None:
        time.sleep(seconds)
        os.kill(child, signal.SIGKILL)
    with os.fdopen(reading) as pipe:
        made, _, errors = pipe.read().partition(" ")
    return os.waitstatus_to_exitcode(os.waitpid(child, 0)[1]), errors, int(made or 0)


def visible():
    """Each file as a reader finds it, without the times that it reports."""
    files = {each.relative_to(OUT).as_posix(): each for each in OUT.rglob("*") if each.is_file()}
    return {
        name: re.sub(rb'"seconds": ?[\d.e-]+', b"", path.read_bytes())
        for name, path in files.items()
        if not re.search(r"(^|/)\.|^tensorboard/", name)
    }


def result():
    return {name: each for name, each in visible().items() if not WORKING.fullmatch(name)}


def kept():
    """The finished parts of a run, each with a mark that changes if it is made again."""
    parts = [*OUT.glob("trials/" + "?" * 20 + ".json"), *OUT.glob("unfinished/part-*")]
    return {path: path.stat().st_mtime_ns for path in parts if path.exists()}


def start_from(copy):
    shutil.rmtree(OUT, ignore_errors=True)
    shutil.copytree(copy, OUT)


def attempt(line, old, new, **fault):
    """Which result it left. An AssertionError says what went wrong."""
    start_from(old)
    before, trials, before_whole = result(), kept(), visible()
    status, errors, _ = run(line, **fault)
    assert "Traceback" not in errors, errors
    left = "new" if result() == new else "old" if result() == before else None
    assert left, f"It left a mixture: {sorted(result())}"
    assert left == "new" or status != 0, "It lost the result without a word."
    assert left == "new" or visible().items() >= before_whole.items(), "It lost an old trial."
    if "size" in fault and left == "old":
        assert status == 1 and "could not be written" in errors, errors

    made = {path: mark for path, mark in kept().items() if path not in trials}
    resumes = left == "old" and (made or (OUT / "checkpoint.safetensors").exists())
    status, errors, _ = run(f"{line} --resume" if resumes else line)
    assert "Error" not in errors, errors
    if resumes and line.startswith("train"):  # Its second part has deals of its own.
        assert deckwright.load_player(line.split()[1], OUT) and len(result()) == len(new)
    else:
        assert result() == new, "Run again, it gave another result."
    assert not resumes or all(kept().get(path, mark) == mark for path, mark in made.items())
    assert not [path for path in OUT.rglob("*") if path.is_symlink()], "It left a link."
    return left, bool(resumes)


def prepare(first, line):
    """Copies of the folder without the old result and with it, and the new result."""
    shutil.rmtree(OUT, ignore_errors=True)
    for name in USERS_FILES:
        (OUT / name).parent.mkdir(parents=True, exist_ok=True)
        (OUT / name).write_text("{}")
    starts = [shutil.copytree(OUT, tempfile.mkdtemp(dir="."), dirs_exist_ok=True)]
    status, errors = run_here(first)
    assert status == 0, errors
    for path in OUT.glob("*.py"):  # Or else the old result of `new` would be the new one too.
        path.write_text(f"{path.read_text()}# Edited.\n")
    starts.append(shutil.copytree(OUT, tempfile.mkdtemp(dir="."), dirs_exist_ok=True))
    run_here(line)
    assert all(result()[name] == b"{}" for name in USERS_FILES)
    return starts, result()


def examine(command, kills, draws):
    first, line = COMMANDS[command][0], COMMANDS[command][1] + " --overwrite"
    (empty, full), new = prepare(first, line)
    start_from(full)
    began = time.perf_counter()
    changes = run(line)[2]
    took = time.perf_counter() - began
    faults = [
        *({"seconds": draws.uniform(0, took)} for _ in range(kills)),
        *({"changes": draws.randrange(changes)} for _ in range(kills)),
        *({"size": size} for size in SIZE_LIMITS),
    ]
    counts = collections.Counter()
    for number, fault in enumerate(faults):
        try:
            left, resumed = attempt(line, full if number % 4 else empty, new, **fault)
            counts.update({left: 1, "resumed": int(resumed)})
        except AssertionError as error:
            print(f"{command}, {fault}: {error}", file=sys.stderr)
            counts["faults"] += 1
    return counts


if __name__ == "__main__":
    kills = int(sys.argv[1]) if sys.argv[1:] else 20
    seed = sys.argv[2] if sys.argv[2:] else "0"
    commands = sys.argv[3:] or COMMANDS
    EFFORTS["tiny"], loop.SECONDS_BETWEEN_CHECKPOINTS = TINY, 0.01
    main.stop_promptly_on_interrupt = lambda: None  # Its thread would not survive a fork.
    table = Results("Command", "Left the old", "Left the new", "Resumed", "Faults")
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        Path("study.toml").write_text(STUDY_FILE)
        Path("small.toml").write_text(SMALL_RULES)
        for command in commands:
            counts = examine(command, kills, random.Random(f"{seed}-{command}"))
            cells = [str(counts[each]) for each in ("old", "new", "resumed", "faults")]
            table.row(command, *cells, target="no fault", holds=not counts["faults"])
    table.finish()
