"""What the benchmarks share: one core, turns beside a peer, and a table of results."""

import os
import platform
import statistics
import subprocess
import sys
from pathlib import Path

ROUNDS = 5
# Each designer's game, with its heuristic bots.
BOTS = {
    "tarot-academy": ["greedy", "greedy"],
    "wuxia-pian": ["aggro", "chain"],
    "magicians": ["dealer"],
    "mage-tarot": ["always-and"],
}

# A process inherits its parent's peak memory, so a small one starts the command.
MEASURE = """
import resource, subprocess, sys, time
began = time.perf_counter()
subprocess.run(sys.argv[1:], check=True, stdout=subprocess.DEVNULL, stderr=subprocess.DEVNULL)
print(time.perf_counter() - began, resource.getrusage(resource.RUSAGE_CHILDREN).ru_maxrss)
"""


def use_one_core():
    """Call it before importing a library that starts threads. It needs Linux."""
    os.sched_setaffinity(0, {min(os.sched_getaffinity(0))})


def take_turns(runs, rounds=ROUNDS):
    """Each run gives a rate. They alternate, so that a noisy moment touches all of them."""
    for run in runs.values():
        run()
    rates = {name: [] for name in runs}
    for _ in range(rounds):
        for name, run in runs.items():
            rates[name].append(run())
    return rates


def median_ratio(ours, peers):
    return statistics.median(a / b for a, b in zip(ours, peers, strict=True))


def cost_of_command(arguments, environment=None):
    """The seconds and the peak megabytes of one `deckwright` command."""
    command = [sys.executable, "-c", MEASURE, sys.executable, "-m", "deckwright", *arguments]
    printed = subprocess.check_output(command, env=os.environ | (environment or {}))
    seconds, kilobytes = map(float, printed.split())
    return seconds, kilobytes / 1024


class Results:
    """Prints a Markdown table a row at a time, and remembers whether any target was missed."""

    def __init__(self, *headings):
        lines = Path("/proc/cpuinfo").read_text().splitlines()
        model = next((line.split(": ")[1] for line in lines if "model name" in line), "unknown")
        cores = len(os.sched_getaffinity(0))
        print(f"{model}; cores: {cores}; Python {platform.python_version()}\n")
        print("|", " | ".join([*headings, "Target"]), "|")
        print("|---" * (len(headings) + 1) + "|", flush=True)
        self.missed = False

    def row(self, *cells, target="", holds=True):
        self.missed |= not holds
        print("|", " | ".join([*cells, f"{target}{'' if holds else ' MISSED'}"]), "|", flush=True)

    def finish(self):
        sys.exit(int(self.missed))
