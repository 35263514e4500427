"""This version beside commit 2790bcf: python benchmarks/released.py [rules|learner]

Each version runs in a process of its own, and they take turns on one core. It needs a git checkout.
"""

import io
import json
import os
import statistics
import subprocess
import sys
import tarfile
import tempfile
import time
from pathlib import Path

from common import BOTS, Results, median_ratio, take_turns, use_one_core

ROOT = Path(__file__).parent.parent
RELEASE = "2790bcf"
DECK_BUILDER = ROOT / "benchmarks" / "deck_builder" / "deck_builder.py"
AGENT = ROOT / "tests" / "data" / "stored" / "agent-1"  # Of Tarot Academy. Both versions play it.
SEEDS = 0, 1, 2
BUDGETS = [round(1_000_000 * 2 ** (power / 2)) for power in range(8)]


def seconds_to_beat_greedy(deckwright, seed):
    """Those of the shortest run that gets +0.50. Rates follow the budget, so each starts afresh."""
    for steps in BUDGETS:
        with tempfile.TemporaryDirectory() as out:
            run = deckwright.train("tarot-academy", out, opponent="greedy", steps=steps, seed=seed)
            if deckwright.match("tarot-academy", out, "greedy", games=100_000).mean >= 0.5:
                return run.seconds
    return float("inf")


def training_rate(deckwright, opponent):
    with tempfile.TemporaryDirectory() as out:
        run = deckwright.train(DECK_BUILDER, out, opponent=opponent, seconds=4)
    return run.steps / run.seconds


def playing_rate(deckwright):
    agent, began = deckwright.load_player("tarot-academy", AGENT), time.perf_counter()
    result = deckwright.match("tarot-academy", agent, agent, games=40_000, threads=1)
    return result.decisions / (time.perf_counter() - began)


def match_rate(deckwright, game, *players):
    sample = deckwright.match(game, *players, games=1_000, threads=1)
    games = 3_000_000 * sample.games // sample.decisions
    result = deckwright.match(game, *players, games=games, threads=1)
    return result.decisions / result.seconds


def serve():
    """Answer each line, which names a measurement and its arguments, with a figure."""
    import deckwright

    for line in sys.stdin:
        name, *arguments = json.loads(line)
        print(globals()[name](deckwright, *arguments), flush=True)


def version(source, cache):
    environment = os.environ | {"PYTHONPATH": str(source), "DECKWRIGHT_CACHE": str(cache)}
    pipes = {"stdin": subprocess.PIPE, "stdout": subprocess.PIPE, "stderr": subprocess.DEVNULL}
    process = subprocess.Popen(
        [sys.executable, __file__, "--serve"], env=environment, text=True, **pipes
    )

    def measure(function, *arguments):
        print(json.dumps([function.__name__, *arguments]), file=process.stdin, flush=True)
        return float(process.stdout.readline())

    return measure


def compare(parts, folder):
    archive = subprocess.run(["git", "archive", RELEASE], cwd=ROOT, check=True, capture_output=True)
    with tarfile.open(fileobj=io.BytesIO(archive.stdout)) as files:
        files.extractall(folder, filter="data")
    versions = [
        version(root / "src", folder / f"cache-{n}") for n, root in enumerate((ROOT, folder))
    ]
    results = Results("What", "Ours", RELEASE, "Times as fast")

    def rates(what, target, *measurement):
        runs = {each: lambda each=each: each(*measurement) for each in versions}
        ours, theirs = take_turns(runs, rounds=3).values()
        ratio, cells = (
            median_ratio(ours, theirs),
            (f"{statistics.median(each):,.0f}" for each in (ours, theirs)),
        )
        results.row(what, *cells, f"{ratio:.2g}", target=str(target), holds=ratio >= target)

    if "rules" in parts:
        for game, bots in BOTS.items():
            for players in (["random"] * len(bots), bots):
                what = f"Decisions a second, {game}, {' against '.join(players)}"
                rates(what, 0.8, match_rate, game, *players)
    if "learner" in parts:
        rates("Decisions a second of an agent, on tarot-academy", 2, playing_rate)
        rival = str(DECK_BUILDER.with_name("big-money.toml"))
        rates("Training steps a second on the deck-builder", 4, training_rate, rival)
        rates("The same in self-play", 4, training_rate, "self")
        time_to_learn(versions, results)
    results.finish()


def time_to_learn(versions, results):
    ours, theirs = zip(
        *([each(seconds_to_beat_greedy, seed) for each in versions] for seed in SEEDS), strict=True
    )
    ratio, cells = (
        median_ratio(theirs, ours),
        (", ".join(f"{run:.1f}" for run in each) for each in (ours, theirs)),
    )
    what = "Seconds to reach +0.50 against `greedy`, by seed"
    results.row(what, *cells, f"{ratio:.1f}", target="2", holds=ratio >= 2)


if __name__ == "__main__":
    if sys.argv[1:] == ["--serve"]:
        serve()
    else:
        use_one_core()
        with tempfile.TemporaryDirectory() as temporary:
            compare(sys.argv[1:] or ["rules", "learner"], Path(temporary))
