"""Training an agent with sb3-contrib's MaskablePPO, on the native VecEnv."""

import random
import time
from collections.abc import Iterator, Sequence
from contextlib import contextmanager

import numpy as np
import torch
from sb3_contrib import MaskablePPO
from stable_baselines3.common.callbacks import BaseCallback
from stable_baselines3.common.logger import Logger

from deckwright.agents.neural import Network, NeuralAgent
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.player import Player
from deckwright.support.progress import Report, progress
from deckwright.training.option_env import OptionVecEnv, row_width
from deckwright.training.plan import Budget, CurvePoint, Training
from deckwright.training.policy import OptionPolicy, Scorer

GAMES_AT_ONCE = 1024
STEPS_BETWEEN_UPDATES = 32
BATCHES_IN_AN_EPOCH = 16
WIDTH = 64
LEARNING_RATE = 0.004  # It and the entropy bonus fall to 0 as the budget is used.
ENTROPY_BONUS = 0.01
LARGEST_ROLLOUT = 40_000_000  # Floats. Wide observations get fewer games at once.
CURVE_POINTS = 200


def train_agent(
    game: Game,
    opponents: Sequence[Player],
    budget: Budget,
    *,
    name: str,
    seed: int,
    threads: int,
    show_progress: bool = False,
) -> Training:
    names = [each.name for each in opponents]
    environment = OptionVecEnv(game, _games_at_once(game, budget), opponents)
    # A lone player loses nothing by always taking its best option; a duellist would be predictable.
    network = Network.for_game(game, WIDTH, mixed=game.seats == 2)
    with _own_torch_state(threads), progress(f"Training {name}", show_progress) as report:
        torch.manual_seed(derive_seed("weights", seed))
        scorer = Scorer(network, environment.sample_rows(derive_seed("sample", seed)))
        model = MaskablePPO(
            OptionPolicy,
            environment,
            n_steps=STEPS_BETWEEN_UPDATES,
            batch_size=environment.num_envs * STEPS_BETWEEN_UPDATES // BATCHES_IN_AN_EPOCH,
            n_epochs=2,
            gamma=1.0,
            gae_lambda=0.8,
            policy_kwargs={"scorer": scorer},
            seed=derive_seed("training", seed) % 2**32,
            device="cpu",
        )
        environment.seed(derive_seed("training", seed))
        model.set_logger(Logger(None, []))  # The stock logger leaves a folder behind.
        coach = _Coach(budget, report)
        model.learn(2**62, coach)  # The coach stops it.
    against = f" against {', '.join(names)}" if names else ""
    description = f"A neural network that learnt from {coach.steps:,} decisions{against}."
    return Training(
        agent=NeuralAgent(name, description, network, scorer.weights()),
        opponents=names,
        seed=seed,
        steps=coach.steps,
        seconds=coach.seconds,
        curve=coach.curve,
    )


def _games_at_once(game: Game, budget: Budget) -> int:
    """Fewer for a small budget, so that it still buys several updates."""
    by_memory = LARGEST_ROLLOUT // (STEPS_BETWEEN_UPDATES * row_width(game))
    by_budget = -(-budget.steps // (STEPS_BETWEEN_UPDATES * 16)) if budget.steps else GAMES_AT_ONCE
    return max(min(GAMES_AT_ONCE, by_memory, by_budget), 4)


@contextmanager
def _own_torch_state(threads: int) -> Iterator[None]:
    """Stable-Baselines3 seeds the global generators, which belong to our caller."""
    python_state, numpy_state = random.getstate(), np.random.get_state()
    callers_threads = torch.get_num_threads()
    torch.set_num_threads(threads)
    try:
        with torch.random.fork_rng(devices=[]):
            yield
    finally:
        torch.set_num_threads(callers_threads)
        random.setstate(python_state)
        np.random.set_state(numpy_state)


class _Coach(BaseCallback):
    """Keeps the budget, lowers the rates as it is used, and draws the learning curve."""

    model: MaskablePPO

    def __init__(self, budget: Budget, report: Report) -> None:
        super().__init__()
        self._budget, self._report = budget, report
        self._began = time.perf_counter()
        self._share, self._games, self._reward = 0.0, 0, 0.0
        self.steps, self.seconds = 0, 0.0
        self.curve: list[CurvePoint] = []

    def _on_rollout_start(self) -> None:
        self.steps, self.seconds = self.model.num_timesteps, time.perf_counter() - self._began
        self._share = self._budget.share_used(self.steps, self.seconds) if self.steps else 0.0
        self._report(self._share)
        left = 1 - self._share
        self.model.lr_schedule = lambda _: LEARNING_RATE * left
        self.model.ent_coef = ENTROPY_BONUS * left
        if self._games and (self._share >= len(self.curve) / CURVE_POINTS or self._share == 1):
            reward = self._reward / self._games
            self.curve.append(CurvePoint(steps=self.steps, games=self._games, reward=reward))
            self._games, self._reward = 0, 0.0

    def _on_step(self) -> bool:
        infos = self.locals["infos"]
        for index in np.flatnonzero(self.locals["dones"]).tolist():
            self._games += 1
            self._reward += infos[index]["episode"]["r"]
        return self._share < 1
