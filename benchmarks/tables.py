"""Games of more than two, beside OpenSpiel: python benchmarks/tables.py [PART [GAME...]]

A part is replays, speed, kuhn, training, checks or audits. Audits are kept in runs/tables, so a
stopped benchmark goes on.
"""

import functools
import statistics
import sys
import tempfile
import time
from pathlib import Path

import pyspiel
from common import Results, median_ratio, take_turns, use_one_core
from open_spiel.python.algorithms.exploitability import nash_conv
from pettingzoo.test import api_test
from reports import audit
from strength import train_in_pairs

import deckwright
from deckwright.agents.loading import bot_names
from deckwright.games import gallery_ids

sys.path.append(str(Path(__file__).parent.parent / "tests"))

from openspiel_replays import CASES, kuhn_in_openspiel, replay

THREE = {"players": 3}
TRAINING_SECONDS = {"hearts": 60, "euchre": 60, "love-letter": 60, "hanabi": 120}
SEEDS = 0, 1, 2


def replays(results, games):
    for name, settings in CASES:
        if name in games:
            moves = replay(name, settings, games=1_000)
            results.row(f"1,000 games of {name} {settings or ''}", f"{moves:,} moves agree")


BY_TURNS = "hanabi"  # Our random player ends it sooner than theirs, so games would flatter us.


def our_rate(name):
    game = deckwright.load_game(name)
    result = deckwright.match(game, *["random"] * game.seats, games=100_000, threads=1)
    return result.games / result.seconds * (result.length.mean if name == BY_TURNS else 1)


def their_rate(name, games=10_000):
    game = pyspiel.load_game(name.replace("-", "_"))
    bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(game.num_players())]
    states, began = [], time.perf_counter()
    for seed in range(games):
        state = game.new_initial_state()
        pyspiel.evaluate_bots(state, bots, seed)
        if name == BY_TURNS:
            states.append(state)
    seconds = time.perf_counter() - began
    turns = sum(move.player >= 0 for state in states for move in state.full_history())
    return (turns or games) / seconds


def speed(results, games):
    use_one_core()
    for name in (each for each in ("hearts", "euchre", "crazy-eights", "hanabi") if each in games):
        rates = take_turns({each: functools.partial(each, name) for each in (our_rate, their_rate)})
        ours, theirs = rates.values()
        ratio = median_ratio(ours, theirs)
        results.row(
            f"Random {'turns' if name == BY_TURNS else 'games'} of {name} a second",
            f"{statistics.median(ours):,.0f}; OpenSpiel, {statistics.median(theirs):,.0f}: "
            f"{ratio:.1f} times",
            target="5 times" if name == "hearts" else "",
            holds=name != "hearts" or ratio >= 5,
        )


def kuhn(results, games):
    with tempfile.TemporaryDirectory() as folder:
        solved = deckwright.solve("kuhn-poker", f"{folder}/solution", settings=THREE)
        game = deckwright.load_game("kuhn-poker", THREE)
        theirs = nash_conv(*kuhn_in_openspiel(game, deckwright.load_player(game, solved.out)))
        results.row(
            "Three-player Kuhn poker, solved",
            f"NashConv {solved.nash_conv:.3g}, and {theirs:.3g} by OpenSpiel in its own game; "
            f"seat 1 gets {solved.values[1]:.6f}",
            target="0.001; -1/48",
            holds=max(solved.nash_conv, theirs) < 0.001 and abs(solved.values[1] + 1 / 48) < 0.001,
        )
        for seed in SEEDS:
            out = Path(folder) / f"agent-{seed}"
            deckwright.train(game, out, opponent="self", seconds=30, seed=seed)
            found = deckwright.solve(game, players=[out]).players[out.name].nash_conv
            cells = f"30 s of self-play, seed {seed}", f"NashConv {found:.4f}"
            results.row(*cells, target="0.05", holds=found < 0.05)


def judge(game, agent):
    """The result, the target and whether the whole interval meets it."""
    if game.scoring.is_cooperative:
        result = deckwright.match(game, agent, games=10_000)
        return f"{result.mean:.2f} ({result.low:.2f} to {result.high:.2f})", "17", result.low >= 17
    matches = [
        deckwright.match(game, agent, bot, games=20_000) for bot in bot_names(game.definition)
    ]
    worst, fair = min(matches, key=lambda each: each.score.mean), game.scoring.fair_share
    text = f"{worst.score.mean:.1%} ± {(worst.score.high - worst.score.low) / 2:.1%}"
    return f"{text} against `{worst.players[1]}`", f"over {fair:.0%}", worst.score.low > fair


def training(results, games):
    with tempfile.TemporaryDirectory() as folder:
        jobs = [
            (name, Path(folder) / f"{name}-{seed}", {"seconds": seconds, "seed": seed})
            for name, seconds in TRAINING_SECONDS.items()
            for seed in SEEDS
            if name in games
        ]
        for (name, agent, _), run in zip(jobs, train_in_pairs(jobs), strict=True):
            text, target, holds = judge(deckwright.load_game(name), agent)
            what = f"{name}, seed {run.seed}, {run.seconds:.0f} s and {run.steps:,} steps"
            results.row(what, text, target=target, holds=holds)


def checks(results, games):
    for name in games:
        usual = deckwright.load_game(name)
        for seats in usual.definition.seat_counts or [usual.seats]:
            game = deckwright.load_game(name, {"players": seats})
            result = deckwright.check(game)
            if seats > 1:
                api_test(deckwright.make_aec_env(game, strict=True), num_cycles=1_000)
            text = result.fault or "`check` and `api_test` pass"
            results.row(f"{name}, for {seats}", text, holds=result.passed)


def audits(results, games):
    for name in games:
        _, report, (seconds, megabytes) = audit(name, "standard", Path("runs/tables"))
        verdicts = [
            each["verdict"] for each in report["findings"] if each["verdict"] != "not-tested"
        ]
        decided = 1 - verdicts.count("inconclusive") / len(verdicts)
        results.row(
            f"A standard audit of {name}",
            f"{seconds:.0f} s, {megabytes:.0f} MB, {decided:.0%} of {len(verdicts)} decided",
            target="1,200 s; 3,000 MB; half",
            holds=seconds < 1_200 and megabytes < 3_000 and decided >= 0.5,
        )


if __name__ == "__main__":
    # Speed comes last, because it gives up the second core.
    parts = {each.__name__: each for each in (replays, kuhn, training, checks, audits, speed)}
    table = Results("What", "Result")
    for part in sys.argv[1:2] or parts:
        parts[part](table, sys.argv[2:] or gallery_ids())
    table.finish()
