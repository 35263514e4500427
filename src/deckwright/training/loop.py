"""A training run: its budget, learning curve, checkpoints and logs."""

import importlib.util
import random
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import safetensors.torch
import torch

from deckwright.agents.neural import Network, NeuralAgent
from deckwright.engine.chance import derive_seed
from deckwright.engine.player import Lineup
from deckwright.engine.playouts import play_deals
from deckwright.support.errors import InputError
from deckwright.support.progress import Report, ignore
from deckwright.training.checkpoint import restore_checkpoint, resumed, save_checkpoint
from deckwright.training.learner import Learner
from deckwright.training.plan import CHECKPOINT_FILE, CurvePoint, History, Plan, Start, Training
from deckwright.training.ppo import BestResponse
from deckwright.training.recipe import Recipe
from deckwright.training.rows import row_width, sample_rows
from deckwright.training.scorer import Scorer
from deckwright.training.self_play import SelfPlay

SECONDS_BETWEEN_CHECKPOINTS = 5.0
CURVE_POINTS = 50
CURVE_DEALS = 100  # Against each bot, for a point of a self-play curve.
LARGEST_ROLLOUT = 40_000_000  # Floats.
FEWEST_UPDATES = 16


def train_agent(
    plan: Plan,
    name: str,
    *,
    threads: int = 1,
    device: str = "cpu",
    folder: Path | None = None,
    resume: bool = False,
    report: Report = ignore,
) -> Training:
    """Checkpoints and logs go in the folder, if one is given.

    A second thread adds under a fifth on idle cores, and is several times slower on busy ones.
    """
    checkpoint, history = folder and folder / CHECKPOINT_FILE, History()
    if checkpoint and resume:
        plan, history = resumed(checkpoint, plan)
    with _own_torch_state(threads):
        run = _Run(plan, name, _device(device), threads, checkpoint, history)
        with _logs(folder, history.steps) as log:
            while run.share_used < 1:
                log(run.update(), run.history.steps)
                report(run.share_used)
        return Training(run.agent(), plan, run.history, run.start())


class _Run:
    def __init__(
        self,
        plan: Plan,
        name: str,
        device: torch.device,
        threads: int,
        checkpoint: Path | None,
        history: History,
    ) -> None:
        self._plan, self._name, self._threads, self._checkpoint = plan, name, threads, checkpoint
        # A lone player loses nothing by always taking its best option; a duellist is predictable.
        self._network = Network.for_game(plan.game, plan.recipe.width, mixed=plan.game.seats == 2)
        self.history = history
        self._learner = self._new_learner(device)
        if checkpoint and history.steps:
            restore_checkpoint(checkpoint, self._learner)
        self._games, self._reward = 0, 0.0
        self._began = time.perf_counter() - self.history.seconds
        self._saved_at = self.history.seconds

    @property
    def share_used(self) -> float:
        return self._plan.budget.share_used(self.history.steps, self.history.seconds)

    def agent(self) -> NeuralAgent:
        opponents = ", ".join(self._plan.trained_against)
        against = " in self-play" if self._plan.self_play else opponents and f" against {opponents}"
        description = (
            f"A neural network that learnt from {self.history.steps:,} decisions{against}."
        )
        weights = self._learner.best_guess.weights()
        if not all(np.isfinite(each).all() for each in weights.values()):
            raise InputError("Training diverged. Lower the learning_rate with --config.")
        return NeuralAgent(self._name, description, self._network, weights)

    def start(self) -> Start:
        tensors = {name: each.cpu() for name, each in self._learner.best_guess.state_dict().items()}
        return Start(network=self._network, weights=safetensors.torch.save(tensors))

    def update(self) -> dict[str, float]:
        """Learn once, and give the figures to log."""
        before, curve = self.share_used, self.history.curve
        figures, games, reward = self._learner.update(before)
        self._games, self._reward = self._games + games, self._reward + reward
        steps = self.history.steps + self._learner.recipe.rollout
        self.history = History(steps=steps, seconds=time.perf_counter() - self._began, curve=curve)
        if int(self.share_used * CURVE_POINTS) > int(before * CURVE_POINTS):
            if self._plan.self_play and self._checkpoint:  # Otherwise nobody will see the curve.
                self._meet_the_bots()
            if self._games:
                figures["reward"] = self._reward / self._games
                point = CurvePoint(steps=steps, games=self._games, reward=figures["reward"])
                self.history = self.history.model_copy(update={"curve": (*curve, point)})
                self._games, self._reward = 0, 0.0
        if (
            self._checkpoint
            and self.history.seconds >= self._saved_at + SECONDS_BETWEEN_CHECKPOINTS
        ):
            save_checkpoint(self._checkpoint, self._learner, self._plan, self.history)
            self._saved_at = self.history.seconds
        return figures

    def _new_learner(self, device: torch.device) -> Learner:
        # A resumed run gets deals that its first part did not have.
        plan, seed = self._plan, derive_seed("training", self._plan.seed, self.history.steps)
        torch.manual_seed(seed)
        sample = sample_rows(plan.game, plan.opponents, derive_seed("sample", seed))
        scorer = Scorer(self._network, sample, judges_both_seats=plan.self_play).to(device)
        if plan.start:
            state = safetensors.torch.load(plan.start.weights)
            scorer.go_on_from(state, plan.start.network, self._network)
        if plan.self_play:
            return SelfPlay(plan.game, scorer, _fitted(plan), seed)
        return BestResponse(plan.game, plan.opponents, scorer, _fitted(plan), seed)

    def _meet_the_bots(self) -> None:
        game, agent = self._plan.game, self.agent()
        for bot in self._plan.opponents:
            rewards = play_deals(
                game,
                Lineup(game, [agent, bot]),
                seed=derive_seed("curve", self._plan.seed, self.history.steps),
                deals=CURVE_DEALS,
                swap_seats=True,
                threads=self._threads,
                summarise=lambda results: float((results["reward"] * [1, -1]).sum()),
            )
            self._games, self._reward = self._games + 2 * CURVE_DEALS, self._reward + sum(rewards)


def _fitted(plan: Plan) -> Recipe:
    """Fewer games at once if rows are very wide, or if the budget would buy too few updates."""
    recipe, steps = plan.recipe, plan.budget.steps
    by_memory = LARGEST_ROLLOUT // (recipe.steps_between_updates * row_width(plan.game))
    by_budget = -(-steps // (recipe.steps_between_updates * FEWEST_UPDATES)) if steps else by_memory
    games = max(min(recipe.games_at_once, by_memory, by_budget), 4)
    return recipe.model_copy(update={"games_at_once": games})


def _device(name: str) -> torch.device:
    try:
        torch.zeros(1, device=name).cpu()
    except (RuntimeError, AssertionError, ImportError) as error:
        reason = str(error).partition("\n")[0][:200]
        raise InputError(f"The device {name!r} cannot be used: {reason}") from None
    return torch.device(name)


@contextmanager
def _logs(
    folder: Path | None, first_step: int
) -> Iterator[Callable[[dict[str, float], int], None]]:
    if folder is None or importlib.util.find_spec("tensorboard") is None:
        yield lambda figures, steps: None
        return
    from torch.utils.tensorboard.writer import SummaryWriter

    logs = folder / "tensorboard"
    if first_step == 0:  # The events of a run that this one replaces would join its curves.
        for events in logs.glob("events.out.tfevents.*"):
            events.unlink()
    with SummaryWriter(str(logs), purge_step=first_step + 1, flush_secs=5) as writer:

        def log(figures: dict[str, float], steps: int) -> None:
            for name, value in figures.items():
                writer.add_scalar(name, value, steps)

        yield log


@contextmanager
def _own_torch_state(threads: int) -> Iterator[None]:
    """Training seeds the global generators, which belong to our caller."""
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
