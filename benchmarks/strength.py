"""How strong `train` makes an agent: python benchmarks/strength.py [PART [GAME...]]

A part is best-response or self-play.

Agents train two at a time, on one core each. Results are exact where the game can be solved, and
otherwise on fresh deals with 95% intervals.
"""

import sys
import tempfile
from concurrent.futures import ProcessPoolExecutor
from multiprocessing import get_context
from pathlib import Path

from common import Results

import deckwright
from deckwright.agents.loading import bot_names
from deckwright.evaluation.matches.statistics import Estimate

SEEDS = 0, 1, 2
# Seconds of training.
BEST_RESPONSE = {
    "tarot-academy": 20,
    "magicians": 50,
    "blackjack": 10,
    "mage-tarot": 5,
    "wuxia-pian": 5,
}
# Each run's game, seconds and seed, longest first so that the two cores finish together.
SELF_PLAY = [
    ("leduc-poker", 600, 0),
    ("leduc-poker", 600, 1),
    ("wuxia-pian", 240, 0),
    ("tarot-academy", 120, 0),
    ("kuhn-poker", 40, 0),
    ("tarot-academy-small", 30, 0),
    ("wuxia-pian", 24, 0),
]
BRIEF = "wuxia-pian", 24  # A tenth of the training, which an exploiter must be able to punish.
EXPLOITER_SECONDS = 120
MOST_EXPLOITABLE = {"kuhn-poker": 0.02, "leduc-poker": 0.08, "tarot-academy-small": 0.05}


def train(job):
    game, out, options = job
    return deckwright.train(game, out, threads=1, **options)


def train_in_pairs(jobs):
    with ProcessPoolExecutor(2, get_context("spawn")) as pool:
        return list(pool.map(train, jobs))


def interval(estimate: Estimate):
    return f"{estimate.mean:+.3f} ± {(estimate.high - estimate.low) / 2:.3f}"


def against_the_worst_bot(game, agent):
    bots = bot_names(deckwright.load_game(game).definition)
    worst = min(
        (deckwright.match(game, agent, bot, games=20_000) for bot in bots), key=lambda m: m.mean
    )
    return worst, f"{interval(worst)} against `{worst.players[1]}`, its hardest bot"


def exploitability(game, agent):
    return deckwright.solve(game, players=[agent]).players[agent.name].exploitability


def judge_best_response(game, agent):
    """The result, the target, and whether the whole interval meets it."""
    if game == "tarot-academy":
        result = deckwright.match(game, agent, "greedy", games=100_000)
        return f"{interval(result)} against `greedy`", "+0.50", result.low >= 0.5
    if game == "magicians":
        result = deckwright.match(game, agent, games=100_000)
        return interval(result), "12.95", result.low >= 12.95
    if game == "blackjack":
        gap = exploitability(game, agent)
        return f"{gap:.4f} under optimal", "0.003", gap <= 0.003
    if game == "mage-tarot":
        # On each deal `optimal` is at least as good, so the same deals give the gap very closely.
        ours, best = (
            deckwright.match(game, each, games=1_000_000).mean for each in (agent, "optimal")
        )
        return f"{1 - ours / best:.3%} under `optimal`", "0.5%", ours >= 0.995 * best
    worst, text = against_the_worst_bot(game, agent)
    return text, "+0.30", worst.low >= 0.3


def best_responses(results, folder, games):
    jobs = [
        (game, folder / f"{game}-{seed}", {"seconds": seconds, "seed": seed})
        for game, seconds in BEST_RESPONSE.items()
        for seed in SEEDS
        if game in games
    ]
    for (game, agent, _), run in zip(jobs, train_in_pairs(jobs), strict=True):
        text, target, holds = judge_best_response(game, agent)
        cells = f"{game}, seed {run.seed}", f"{run.seconds:.0f}", f"{run.steps:,}", text
        results.row(*cells, target=target, holds=holds)


def self_play(results, folder, games):
    runs = [each for each in SELF_PLAY if each[0] in games]
    jobs = [
        (
            game,
            folder / f"{game}-{seconds}-{seed}",
            {"seconds": seconds, "seed": seed, "opponent": "self"},
        )
        for game, seconds, seed in runs
    ]
    targets = []
    for (game, agent, options), run in zip(jobs, train_in_pairs(jobs), strict=True):
        cells = f"{game}, self-play, seed {run.seed}", f"{run.seconds:.0f}", f"{run.steps:,}"
        if game in MOST_EXPLOITABLE:
            found, most = exploitability(game, agent), MOST_EXPLOITABLE[game]
            results.row(*cells, f"exploitability {found:.4f}", target=str(most), holds=found < most)
        else:
            worst, text = against_the_worst_bot(game, agent)
            results.row(*cells, text, target="over 0", holds=worst.low > 0)
            targets.append((game, agent, options["seconds"]))
    exploit(results, targets)


def exploit(results, targets):
    jobs = [
        (
            game,
            agent.with_name(f"anti-{agent.name}"),
            {"seconds": EXPLOITER_SECONDS, "opponent": agent},
        )
        for game, agent, _ in targets
    ]
    for (game, agent, seconds), run in zip(targets, train_in_pairs(jobs), strict=True):
        score = deckwright.match(game, run.out, agent, games=40_000).score
        cells = f"{game}, exploiter of {seconds} s", f"{run.seconds:.0f}", f"{run.steps:,}"
        text = f"scores {score.mean:.1%} ± {(score.high - score.low) / 2:.1%}"
        if (game, seconds) == BRIEF:
            results.row(*cells, text, target="over 60%", holds=score.low > 0.6)
        else:
            results.row(*cells, text, target="under 55%", holds=score.high < 0.55)


if __name__ == "__main__":
    parts = {"best-response": best_responses, "self-play": self_play}
    table = Results("Training", "Seconds", "Steps", "Result")
    with tempfile.TemporaryDirectory() as temporary:
        for name in sys.argv[1:2] or parts:
            parts[name](table, Path(temporary), sys.argv[2:] or {*BEST_RESPONSE, *MOST_EXPLOITABLE})
    table.finish()
