"""A match's first compile, its later start-up, and its memory: python benchmarks/startup.py"""

import statistics
import tempfile

from common import BOTS, Results, cost_of_command


def run(game, cache, games=10_000):
    arguments = "match", game, *BOTS[game], f"--games={games}"
    return cost_of_command(arguments, {"DECKWRIGHT_CACHE": cache})


def main():
    results = Results("Game", "First run, s", "Later runs, s", "MB, 600,000 games", "MB, ten times")
    for game in BOTS:
        with tempfile.TemporaryDirectory() as cache:
            first = run(game, cache)[0]
            later = statistics.median(run(game, cache)[0] for _ in range(5))
            small, large = (run(game, cache, games)[1] for games in (600_000, 6_000_000))
        results.row(
            *(game, f"{first:.1f}", f"{later:.2f}", f"{small:.0f}", f"{large:.0f}"),
            target="30 s, 2 s, level",
            holds=first < 30 and later < 2 and large < 1.02 * small,
        )
    results.finish()


if __name__ == "__main__":
    main()
