"""Time and memory at ten times the job: python benchmarks/scaling.py [PART...]

A part is games, cards or audit. Every figure is of a whole command on Creature Duel, once compiled.
For ten times the cards, each row of its table comes ten times, under new names.
"""

import csv
import functools
import sys
import tempfile
from pathlib import Path

from common import Results, cost_of_command

import deckwright

TIMES = 10
GAMES = {"bots": 200_000, "agents": 10_000, "recorded": 20_000}


def copy_of_the_game(folder, times=1):
    folder.mkdir()
    game, table, _ = deckwright.new(folder / "duel", like="creature-duel").files
    header, *rows = csv.reader(table.read_text().splitlines())
    more = [[f"{name} {number}", *rest] for number in range(1, times) for name, *rest in rows]
    with table.open("w", newline="") as file:
        csv.writer(file).writerows([header, *rows, *more])
    # A first, tiny training compiles the game and the learner.
    deckwright.train(game, folder / "agent", steps=20_000)
    return game


def bots(game, games=GAMES["bots"]):
    return "match", game, "rush", "trader", f"--games={games}"


def agents(game, games=GAMES["agents"]):
    return "match", game, *[game.with_name("agent")] * 2, f"--games={games}"


def recorded(game, games):
    return *bots(game, games), f"--record={game.with_name(f'{games}.jsonl')}"


def training(game):
    return "train", game, "--steps=500000", f"--out={game.with_name('trained')}"


def quick_audit(game):
    return "audit", game, "--effort=quick", f"--out={game.with_name('audit')}"


def compare(results, what, small, large):
    (seconds, megabytes), (more_seconds, more_megabytes) = map(cost_of_command, (small, large))
    results.row(
        what,
        f"{seconds:.1f} to {more_seconds:.1f}",
        f"{megabytes:.0f} to {more_megabytes:.0f}",
        target=f"at most {TIMES} times",
        holds=more_seconds <= TIMES * seconds and more_megabytes <= TIMES * megabytes,
    )


def main(parts, folder):
    results = Results("What grows", "Seconds", "MB")
    usual, large = copy_of_the_game(folder / "usual"), copy_of_the_game(folder / "large", TIMES)
    row = functools.partial(compare, results)
    for game in (usual, large):
        for job in (bots, agents, recorded):
            cost_of_command(job(game, 10))
    if "games" in parts:
        for job in (bots, agents, recorded):
            games = GAMES[job.__name__]
            what = f"{games:,} games to {TIMES * games:,}: {job.__name__}"
            row(what, job(usual, games), job(usual, TIMES * games))
    if "cards" in parts:
        for job in (bots, agents, training):
            row(f"20 cards to 200: {job.__name__}", job(usual), job(large))
    if "audit" in parts:
        row("20 cards to 200: a quick audit", quick_audit(usual), quick_audit(large))
    results.finish()


if __name__ == "__main__":
    with tempfile.TemporaryDirectory() as temporary:
        main(sys.argv[1:] or ["games", "cards", "audit"], Path(temporary))
