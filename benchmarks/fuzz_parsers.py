"""Our parsers give only results and InputErrors, each within 2 s and 1 GB:

    python benchmarks/fuzz_parsers.py [SECONDS [SEED [PARSER...]]]

Each parser is given the inputs of tests/parser_inputs.py, in a process of its own on one core.
A case's time is the processor's, so other work on the machine does not count. A warning of
Python's is a fault too. "settings" is --set and --vary.
"""

import collections
import contextlib
import itertools
import logging
import multiprocessing
import random
import reprlib
import resource
import signal
import sys
import tempfile
import time
import traceback
import warnings
from pathlib import Path

from common import Results, use_one_core

use_one_core()
sys.path.append(str(Path(__file__).parent.parent / "tests"))

from parser_inputs import PARSERS, costly_cases, games  # noqa: E402

from deckwright import InputError  # noqa: E402

MOST_SECONDS, MOST_MB = 2, 1_000
GIVE_UP_SECONDS, GIVE_UP_BYTES = 10, 8_000_000_000  # Of address space.


class GaveUp(BaseException):
    """It is no `Exception`, so that the parser cannot catch it."""


def give_up(*_):
    raise GaveUp


def attempt(read, folder, case):
    """What happened, and the processor's time for it."""
    began = time.process_time()
    signal.setitimer(signal.ITIMER_PROF, GIVE_UP_SECONDS)
    try:
        with warnings.catch_warnings(action="error"):
            read(folder, *case)
        outcome = "read"
    except InputError:
        outcome = "refused"
    except (Exception, GaveUp):
        outcome = traceback.format_exc(limit=-2)[-600:]
    finally:
        signal.setitimer(signal.ITIMER_PROF, 0)
    return outcome, time.process_time() - began


def cases(parser, seed):
    """Each with its name. `draw(random.Random(name))` gives a drawn one again."""
    for number, case in enumerate(costly_cases(parser)):
        yield f"costly {number}", case
    draw = PARSERS[parser][0]
    for number in itertools.count():
        yield f"{seed}-{number}", draw(random.Random(f"{seed}-{number}"))


def compile_games():
    """A claim about an option deals a game, and a first compile is not the parser's time."""
    for game in games():
        game.compile()


def fuzz(parser, seconds, seed):
    logging.disable()
    signal.signal(signal.SIGPROF, give_up)
    resource.setrlimit(resource.RLIMIT_AS, (GIVE_UP_BYTES, GIVE_UP_BYTES))
    read, counts, slowest = PARSERS[parser][1], collections.Counter(), 0
    with tempfile.TemporaryDirectory() as folder, contextlib.chdir(folder):
        end = time.monotonic() + seconds
        for name, case in cases(parser, seed):
            if time.monotonic() > end:
                break
            outcome, took = attempt(read, Path(folder), case)
            slowest = max(slowest, took)
            if outcome not in ("read", "refused") or took > MOST_SECONDS:
                shown = reprlib.repr(case[1:])
                print(f"{parser}, case {name}, {took:.1f} s: {shown}\n{outcome}", file=sys.stderr)
                outcome = "faults"
            counts[outcome] += 1
    return counts, slowest, resource.getrusage(resource.RUSAGE_SELF).ru_maxrss / 1024


if __name__ == "__main__":
    seconds = float(sys.argv[1]) if sys.argv[1:] else 300
    seed = sys.argv[2] if sys.argv[2:] else "0"
    table = Results("Parser", "Read", "Refused", "Faults", "Slowest, s", "MB")
    with multiprocessing.Pool(1) as pool:
        pool.apply(compile_games)
    for parser in sys.argv[3:] or PARSERS:
        with multiprocessing.Pool(1) as pool:
            counts, slowest, megabytes = pool.apply(fuzz, (parser, seconds, seed))
        table.row(
            parser,
            *(f"{counts[each]:,}" for each in ("read", "refused", "faults")),
            f"{slowest:.2f}",
            f"{megabytes:.0f}",
            target=f"no fault, {MOST_SECONDS} s, {MOST_MB:,} MB",
            holds=not counts["faults"] and megabytes <= MOST_MB,
        )
    table.finish()
