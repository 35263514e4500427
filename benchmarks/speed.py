"""Decisions a second: python benchmarks/speed.py [match|vector|envpool|single|cores]

All but `cores` run on one core. Environments replay recorded actions, so choosing is not timed.
"""

import functools
import multiprocessing
import statistics
import sys
import time

import gymnasium
import numpy as np
from common import BOTS, ROUNDS, Results, median_ratio, take_turns, use_one_core

import deckwright
from deckwright.games import environment_id

ENVPOOL = {
    "blackjack": "Blackjack-v1",
    "kuhn-poker": "KuhnPoker-v1",
    "leduc-poker": "LeducHoldem-v1",
}
BATCH, BATCH_STEPS, SINGLE_STEPS = 1024, 500, 20_000


def rate(decisions, work):
    began = time.perf_counter()
    work()
    return decisions / (time.perf_counter() - began)


def our_match(game, players, threads=1):
    sample = deckwright.match(game, *players, games=1000)
    games = 5_000_000 * sample.games // sample.decisions

    def run():
        result = deckwright.match(game, *players, games=games, threads=threads)
        return result.decisions / result.seconds

    return run


def greedy_match(threads=1):
    return our_match("tarot-academy", ["greedy"] * 2, threads)()


def openspiel_match(games=50_000):
    import pyspiel

    game = pyspiel.load_game("leduc_poker")

    def play(afterwards=None):
        bots = [pyspiel.make_uniform_random_bot(seat, seat) for seat in range(2)]
        for seed in range(games):
            state = game.new_initial_state()
            pyspiel.evaluate_bots(state, bots, seed)
            if afterwards:
                afterwards(state)

    counts = []
    play(lambda state: counts.append(sum(move.player >= 0 for move in state.full_history())))
    return functools.partial(rate, sum(counts), play)


def our_vector(game, **arguments):
    """Only the learner's decisions count: not the opponent's, and not the steps that restart."""
    envs = gymnasium.make_vec(environment_id(game), BATCH, **arguments)
    generator, recorded, decisions = np.random.default_rng(0), [], 0
    infos, ended = envs.reset(seed=0)[1], np.zeros(BATCH, np.bool_)
    for _ in range(BATCH_STEPS):
        masks = infos["action_mask"]
        recorded.append((generator.random(masks.shape) + masks).argmax(1))
        decisions += int((~ended).sum())
        _, _, ended, _, infos = envs.step(recorded[-1])

    def replay():
        for actions in recorded:
            envs.step(actions)

    def run():
        envs.reset(seed=0)
        return rate(decisions, replay)

    return run


def pgx_vector():
    import jax
    import pgx
    from pgx.experimental import auto_reset

    env = pgx.make("leduc_holdem")
    step = jax.jit(jax.vmap(auto_reset(env.step, env.init)))
    state = start = jax.jit(jax.vmap(env.init))(jax.random.split(jax.random.PRNGKey(0), BATCH))
    recorded = []
    for key in jax.random.split(jax.random.PRNGKey(1), BATCH_STEPS):
        actions = jax.random.categorical(key, jax.numpy.log(state.legal_action_mask))
        recorded.append((actions, jax.random.split(key, BATCH)))
        state = step(state, *recorded[-1])

    def replay():
        state = start
        for actions, keys in recorded:
            state = step(state, actions, keys)
        jax.block_until_ready(state)

    return functools.partial(rate, BATCH * BATCH_STEPS, replay)


def envpool_vector(task):
    """Its steps that restart a game are left out, as ours are."""
    import envpool

    def make():
        return envpool.make_gymnasium(task, num_envs=BATCH, num_threads=1, seed=0)

    envs, generator, recorded, decisions = make(), np.random.default_rng(0), [], 0
    infos, ended = envs.reset()[1], np.zeros(BATCH, np.bool_)
    for _ in range(BATCH_STEPS // 5):
        masks = infos.get("legal_action_mask", np.ones((BATCH, envs.action_space.n)))
        recorded.append((generator.random(masks.shape) + masks).argmax(1))
        decisions += int((~ended).sum())
        _, _, terminated, truncated, infos = envs.step(recorded[-1])
        ended = terminated | truncated

    def run():
        fresh = make()
        fresh.reset()
        return rate(decisions, lambda: [fresh.step(actions) for actions in recorded])

    return run


def single(name):
    env, recorded = gymnasium.make(name), []
    env.action_space.seed(0)
    info = env.reset(seed=0)[1]
    for _ in range(SINGLE_STEPS):
        recorded.append(int(env.action_space.sample(info.get("action_mask"))))
        _, _, ended, _, info = env.step(recorded[-1])
        if ended:
            info = env.reset()[1]

    def replay():
        env.reset(seed=0)
        for action in recorded:
            if env.step(action)[2]:
                env.reset()

    return functools.partial(rate, SINGLE_STEPS, replay)


def compare(results, peer_name, peer, ours, rounds=ROUNDS):
    """`ours` maps a row's name to its run and its target ratio."""
    rates = take_turns({peer_name: peer} | {name: run for name, (run, _) in ours.items()}, rounds)
    results.row(f"**{peer_name}**", f"{statistics.median(rates[peer_name]):,.0f}", "1")
    for name, (_, target) in ours.items():
        ratio = median_ratio(rates[name], rates[peer_name])
        cells = name, f"{statistics.median(rates[name]):,.0f}", f"{ratio:.1f}"
        results.row(*cells, target=str(target or ""), holds=ratio >= target)


def main(parts):
    results = Results("What", "Decisions a second", "Ratio")
    if "cores" in parts:
        # Two processes share nothing, so they show what this machine's second core can give.
        with multiprocessing.get_context("spawn").Pool(2) as pool:
            ours = {
                "the same on two": (functools.partial(greedy_match, 2), 1.8),
                "two separate processes": (lambda: sum(pool.map(greedy_match, [1, 1], 1)), 0),
            }
            compare(results, "`match` tarot-academy, one core", greedy_match, ours, 5 * ROUNDS)
    use_one_core()
    if "match" in parts:
        ours = {
            f"`match` {game}, random": (our_match(game, ["random"] * len(bots)), 10)
            for game, bots in (BOTS | {"leduc-poker": ["", ""]}).items()
        }
        for game, bots in BOTS.items():
            target = 3 if game == "tarot-academy" else 0
            ours[f"`match` {game}, {' against '.join(bots)}"] = our_match(game, bots), target
        compare(results, "OpenSpiel's C++ loop, Leduc", openspiel_match(), ours)
    if "vector" in parts:
        ours = {
            f"vector environment, {game}": (our_vector(game), 4) for game in (*BOTS, "leduc-poker")
        }
        ours["tarot-academy with its named numbers"] = (
            our_vector("tarot-academy", named_numbers=True),
            0,
        )
        compare(results, "Pgx's Leduc, 1,024 games", pgx_vector(), ours)
    for game, task in ENVPOOL.items() if "envpool" in parts else ():
        ours = {f"vector environment, {game}": (our_vector(game), 0)}
        compare(results, f"EnvPool's {task}, 1,024 games", envpool_vector(task), ours)
    if "single" in parts:
        ours = {f"one environment, {game}": (single(environment_id(game)), 3) for game in BOTS}
        compare(results, "Gymnasium's Blackjack-v1", single("Blackjack-v1"), ours)
    results.finish()


if __name__ == "__main__":
    main(sys.argv[1:] or ["cores", "match", "vector", "envpool", "single"])
