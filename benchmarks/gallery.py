"""Dominion beside pyminion, and each gallery game's compile: python benchmarks/gallery.py"""

import functools
import logging
import os
import statistics
import subprocess
import sys
import tempfile
import time
from pathlib import Path

from common import Results, median_ratio, take_turns, use_one_core
from pyminion.bots.examples import BigMoney
from pyminion.expansions import base
from pyminion.game import Game
from pyminion.simulator import Simulator

import deckwright
from deckwright.games import gallery_ids

KINGDOM = "cellar chapel moat village workshop militia smithy laboratory market witch"
COMPILE = """
import sys, time, deckwright
game, began = deckwright.load_game(sys.argv[1]), time.perf_counter()
game.linked
game.compile_redeal()
print(time.perf_counter() - began)
"""


def games_a_second(play, games):
    began = time.perf_counter()
    play(games)
    return games / (time.perf_counter() - began)


def ours(games):
    deckwright.match("dominion", "big-money", "big-money", games=games, threads=1)


def pyminions(games, is_logging):
    # As installed, it makes a log record of every move, even when none is shown.
    logging.disable(logging.NOTSET if is_logging else logging.INFO)
    kingdom = [getattr(base, name) for name in KINGDOM.split()]
    game = Game([BigMoney("a"), BigMoney("b")], [base.base_set], kingdom, log_stdout=False)
    Simulator(game, games).run()


def seconds_to_compile(game, cache):
    command, env = [sys.executable, "-c", COMPILE, game], os.environ | {"DECKWRIGHT_CACHE": cache}
    return float(subprocess.run(command, env=env, capture_output=True, check=True).stdout)


def compile_row(results, game):
    with tempfile.TemporaryDirectory() as folder:
        cache = f"{folder}/cache"
        path, *tables = deckwright.new(Path(folder) / "copy", like=game).files
        first = seconds_to_compile(path, cache)
        opening = "def rules(s, r, chance):\n"
        path.write_text(path.read_text().replace(opening, f"{opening}    s.reward[0] = 0\n"))
        edited, builds = seconds_to_compile(path, cache), len(list(Path(cache).iterdir()))
        for table in tables[:1]:
            last_row = table.read_text().splitlines()[-1]
            table.write_text(f"{table.read_text()}Another {last_row}\n")
        seconds_to_compile(path, cache)
        rebuilt = len(list(Path(cache).iterdir())) - builds
    results.row(
        f"Compiling {game}",
        f"{first:.1f} s; {edited:.1f} s after an edit to its rules",
        f"{rebuilt} functions after a new row" if tables else "",
        target="30 s; none",
        holds=first < 30 and rebuilt == 0,
    )


def main():
    use_one_core()
    results = Results("What", "Ours", "Beside it")
    peers = {"pyminion as installed": True, "pyminion with logging disabled": False}
    runs = {"ours": functools.partial(games_a_second, ours, 60_000)}
    for name, is_logging in peers.items():
        play = functools.partial(pyminions, is_logging=is_logging)
        runs[name] = functools.partial(games_a_second, play, 500)
    rates = take_turns(runs)
    for name in peers:
        ratio = median_ratio(rates["ours"], rates[name])
        results.row(
            "Games of Dominion a second, between money bots",
            f"{statistics.median(rates['ours']):,.0f}",
            f"{name}, {statistics.median(rates[name]):,.0f}: {ratio:.0f} times",
            target="100 times",
            holds=ratio >= 100,
        )
    for game in gallery_ids():
        compile_row(results, game)
    results.finish()


if __name__ == "__main__":
    main()
