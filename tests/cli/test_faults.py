"""Ctrl-C, a full disk, and two processes at once."""

import json
import os
import resource
import signal
import subprocess
import sys
import time

import pytest
from helpers import run_python

import deckwright


def started(line, **options):
    return subprocess.Popen(
        [sys.executable, "-m", "deckwright", *line.split()],
        stdout=subprocess.PIPE,
        stderr=subprocess.PIPE,
        text=True,
        **options,
    )


@pytest.mark.parametrize(
    ("line", "sign"),
    [
        ("match wuxia-pian random random --games 1000000000000", "Playing"),
        # Its first step is one compiled call, on the main thread, that would take hours.
        ("train wuxia-pian --opponent search:100000 --out unused", "Training"),
    ],
)
def test_ctrl_c_stops_compiled_loops(line, sign, tmp_path):
    def heed_interrupts():
        signal.signal(signal.SIGINT, signal.default_int_handler)

    with started(line, cwd=tmp_path, preexec_fn=heed_interrupts) as process:
        try:
            while sign not in process.stderr.readline():
                assert process.poll() is None
            time.sleep(2)
            process.send_signal(signal.SIGINT)
            assert process.wait(60) == 130
            assert "Traceback" not in process.stderr.read()
        finally:
            process.kill()


def test_a_full_disk_leaves_the_old_work_whole(tmp_path):
    deckwright.solve("leduc-poker", tmp_path, exploitability=0.01)
    before = {path: path.read_bytes() for path in tmp_path.rglob("*.*") if path.is_file()}

    def nearly_full():
        resource.setrlimit(resource.RLIMIT_FSIZE, (2_000, 2_000))

    line = "-m deckwright solve leduc-poker --exploitability 0.1 --overwrite --out"
    result = run_python(*line.split(), tmp_path, preexec_fn=nearly_full)
    assert (result.returncode, "Traceback" in result.stderr) == (1, False)
    assert {path: path.read_bytes() for path in tmp_path.rglob("*.*") if path.is_file()} == before


def test_two_processes_can_compile_at_once(tmp_path):
    line, cache = (
        "match kuhn-poker honest random --json",
        os.environ | {"DECKWRIGHT_CACHE": str(tmp_path)},
    )
    racing = [started(line, env=cache) for _ in range(2)]
    outputs = [each.communicate() for each in racing] + [started(line, env=cache).communicate()]
    means = {json.loads(out)["mean"] for out, _ in outputs}
    assert means == {deckwright.match("kuhn-poker", "honest", "random").mean}
    assert "Compiling" not in outputs[-1][1]
