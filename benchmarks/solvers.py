"""Exact answers, and the speed of solving, search and training: python benchmarks/solvers.py"""

import contextlib
import io
import math
import statistics
import sys
import tempfile
import time
import warnings

import gymnasium
from common import Results, median_ratio, take_turns, use_one_core

import deckwright
from deckwright.agents.exact.solver import Solver
from deckwright.games import builtin_ids, environment_id

KNOWN = {
    "kuhn-poker": (-1 / 18, 1e-5),
    "leduc-poker": (-0.0856, 5e-5),
    "mage-tarot": (1.298153269, 1e-9),
    "tarot-academy-small": (-0.37577, 1e-5),
}
TRAINED = ["tarot-academy", "magicians", "mage-tarot", "blackjack", "wuxia-pian"]
SIMULATIONS = 1000


def known_values(results):
    for game, (value, within) in KNOWN.items():
        found = deckwright.solve(game).value
        holds = abs(found - value) <= within
        results.row(f"Value of {game}", f"{found:.9f}", "", target=f"{value:.10g}", holds=holds)


def blackjack_in_gymnasium(results, games=1_000_000):
    solution, strength = Solver(deckwright.load_game("blackjack")).solve()
    hits = {
        (cell.row, (cell.column - 1) % 10 + 1, chart.when["soft"]): round(cell.taken)
        for chart in deckwright.picture("blackjack", solution).charts
        for cell in chart.cells
    }
    env, rewards = gymnasium.make("Blackjack-v1"), []
    env.reset(seed=0)
    for _ in range(games):
        observation, ended = env.reset()[0], False
        while not ended:
            observation, reward, ended, _, _ = env.step(hits[observation])
        rewards.append(reward)
    mean, reach = statistics.fmean(rewards), 1.96 * statistics.stdev(rewards) / math.sqrt(games)
    results.row(
        *("Value of blackjack; its policy in Gymnasium", f"{strength.value:.6f}"),
        f"{mean:.4f} ± {reach:.4f}",
        target="agree",
        holds=abs(mean - strength.value) < 2 * reach,
    )


def adapters(results):
    from open_spiel.python.algorithms.exploitability import exploitability
    from pettingzoo.test import api_test

    from deckwright.envs.openspiel import make_openspiel_game, make_openspiel_policy

    for game in ("kuhn-poker", "leduc-poker"):
        adapted = make_openspiel_game(game)
        solution, ours = Solver(adapted.game).solve(target=0.001)
        theirs = exploitability(adapted, make_openspiel_policy(adapted, solution))
        results.row(
            *(f"Exploitability on {game}; by OpenSpiel", f"{ours.exploitability:.9f}"),
            f"{theirs:.9f}",
            target="agree",
            holds=abs(theirs - ours.exploitability) < 1e-9,
        )
    duels = [game for game in builtin_ids() if deckwright.load_game(game).seats == 2]
    with contextlib.redirect_stdout(io.StringIO()), warnings.catch_warnings(action="ignore"):
        for game in duels:
            api_test(deckwright.make_aec_env(game))
    results.row("PettingZoo's api_test", f"{len(duels)} games pass", "", target="passes")


def per_second(amount, work):
    def run():
        began = time.perf_counter()
        work()
        return amount / (time.perf_counter() - began)

    return run


def compare(results, what, ours, peer, target, show, rounds=3):
    rates = take_turns({"ours": ours, "peer": peer}, rounds)
    ratio = median_ratio(rates["ours"], rates["peer"])
    cells = (show(statistics.median(rates[side])) for side in ("ours", "peer"))
    results.row(what, *cells, target=f"{ratio:.1f} times; {target}", holds=ratio >= target)


def solving(results):
    """Our time includes writing the game out and measuring; OpenSpiel's is its iterations alone."""
    import pyspiel

    theirs, ours = pyspiel.load_game("leduc_poker"), deckwright.load_game("leduc-poker")
    solver, needed = pyspiel.CFRPlusSolver(theirs), 0
    while not needed or pyspiel.exploitability(theirs, solver.average_policy()) > 0.001:
        for _ in range(10):
            solver.evaluate_and_update_policy()
        needed += 10

    def peer():
        solver = pyspiel.CFRPlusSolver(theirs)
        for _ in range(needed):
            solver.evaluate_and_update_policy()

    runs = per_second(1, lambda: Solver(ours).solve(0.001)), per_second(1, peer)
    what = "Leduc to 0.001; OpenSpiel's C++ CFR+"
    compare(results, what, *runs, 10, lambda rate: f"{1 / rate:.3f} s")


def searching(results, decisions=300):
    """Both search Leduc's first decision, which has the longest simulations."""
    import pyspiel

    state = pyspiel.load_game("leduc_poker").new_initial_state().child(0).child(3)
    bot = pyspiel.ISMCTSBot(0, pyspiel.RandomRolloutEvaluator(1, 0), 4.0, SIMULATIONS)
    table = deckwright.Table(deckwright.load_game("leduc-poker"), script=[0, 3])
    search = deckwright.load_player(table.game, f"search:{SIMULATIONS}")
    ours = per_second(
        decisions * SIMULATIONS, lambda: [table.ask(search) for _ in range(decisions)]
    )
    peer = per_second(decisions * SIMULATIONS, lambda: [bot.step(state) for _ in range(decisions)])
    what = "Simulations a second on Leduc; OpenSpiel's ISMCTS"
    compare(results, what, ours, peer, 3, "{:,.0f}".format, rounds=5)


def training(results):
    import torch
    from sb3_contrib import MaskablePPO

    torch.set_num_threads(1)
    for game in TRAINED:

        def ours(game=game):
            with tempfile.TemporaryDirectory() as out:
                result = deckwright.train(game, out, seconds=2.5, threads=1)
            return result.steps / result.seconds

        model = MaskablePPO("MlpPolicy", gymnasium.make(environment_id(game)))
        peer = per_second(model.n_steps, lambda model=model: model.learn(model.n_steps))
        what = f"Training steps a second on {game}; default MaskablePPO"
        compare(results, what, ours, peer, 30, "{:,.0f}".format)


PARTS = {
    "answers": [known_values, blackjack_in_gymnasium, adapters],
    "solving": [solving],
    "search": [searching],
    "training": [training],
}

if __name__ == "__main__":
    use_one_core()
    table = Results("What", "Ours", "Peer")
    for name in sys.argv[1:] or PARTS:
        for part in PARTS[name]:
            part(table)
    table.finish()
