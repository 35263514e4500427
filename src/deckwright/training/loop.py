"""A training run: its budget, learning curve, checkpoints and logs."""

import dataclasses
import time
from collections.abc import Collection, Iterator
from concurrent.futures import Executor, ThreadPoolExecutor
from contextlib import contextmanager
from pathlib import Path

import numpy as np
import safetensors.numpy

from deckwright.agents.neural import Network, NeuralAgent
from deckwright.engine.chance import derive_seed
from deckwright.engine.players.player import Lineup
from deckwright.engine.simulation.playouts import Played, play_deals
from deckwright.support.errors import InputError
from deckwright.support.folders.result_folder import ResultFolder
from deckwright.support.progress import OnProgress, ignore
from deckwright.training.checkpoint import damaged, resumed, save_checkpoint
from deckwright.training.learner import Learner
from deckwright.training.logs import open_log
from deckwright.training.plan import (
    CHECKPOINT_FILE,
    SB3_LEARNER,
    CurvePoint,
    History,
    Plan,
    Start,
    Training,
)
from deckwright.training.ppo.learner import CompiledLearner
from deckwright.training.scales import Scales, measure_scales
from deckwright.training.tensors import (
    Tensors,
    carry_over,
    playing_weights,
    policy_tensors,
    random_tensors,
    within,
)

SECONDS_BETWEEN_CHECKPOINTS = 5.0
CURVE_POINTS = 50
CURVE_DEALS = 100  # Against each yardstick, for a point of a self-play curve.
LARGEST_ROLLOUT = 100_000_000  # Floats, if no input were 0 and every option were legal.
FEWEST_UPDATES = 64


def train_agent(
    plan: Plan,
    name: str,
    *,
    threads: int = 1,
    device: str = "cpu",
    folder: ResultFolder | None = None,
    resume: bool = False,
    configured: Collection[str] = (),
    on_progress: OnProgress = ignore,
) -> Training:
    """Checkpoints and logs go in the folder, if one is given.

    `configured` names the training settings that the user gave, which a resumed run must match.
    """
    checkpoint, history, state = folder and folder.path / CHECKPOINT_FILE, History(), None
    if checkpoint and resume:
        plan, history, state = resumed(checkpoint, plan, configured)
    # Only a player who has opponents loses by always taking its best option.
    network = Network.for_game(plan.game, plan.recipe.width, mixed=plan.game.scoring.is_competitive)
    # A resumed run gets deals that its first part did not have.
    seed, scales = derive_seed("training", plan.seed, history.steps), measure_scales(plan.game)
    tensors, fitted = _first_tensors(plan, network, scales, seed), _fitted(plan)
    if checkpoint and state:
        with _reading(checkpoint):
            saved = within(state, "scorer")
            tensors = {name: saved[name].reshape(each.shape) for name, each in tensors.items()}

    with ThreadPoolExecutor(threads) as pool:
        learner = _new_learner(fitted, network, tensors, scales, seed, pool, threads, device)
        if checkpoint and state:
            with _reading(checkpoint):
                learner.restore(state)
        with open_log(folder, history.steps) as log:
            run = _Run(plan, name, network, learner, fitted.recipe.rollout, folder, history)
            halfway = None
            while run.share_used < 1:
                log(run.update(), run.history.steps)
                if halfway is None and run.share_used >= 0.5:
                    halfway = run.start()
                on_progress(run.share_used)
    return Training(run.agent(), plan, run.history, run.start(), halfway or run.start())


class _Run:
    def __init__(
        self,
        plan: Plan,
        name: str,
        network: Network,
        learner: Learner,
        steps_in_an_update: int,
        folder: ResultFolder | None,
        history: History,
    ) -> None:
        self._plan, self._name, self._network, self._learner = plan, name, network, learner
        self._steps_in_an_update, self._folder = steps_in_an_update, folder
        self.history = history
        self._games, self._reward = 0, 0.0
        self._began = time.perf_counter() - self.history.seconds
        self._saved_at = self.history.seconds

    @property
    def share_used(self) -> float:
        return self._plan.budget.share_used(self.history.steps, self.history.seconds)

    def agent(self) -> NeuralAgent:
        opponents = ", ".join(dict.fromkeys(self._plan.trained_against))
        if self._plan.has_several_seats:
            against = " in self-play"
        elif self._plan.game.scoring.is_cooperative:
            against = f" beside {opponents}"
        else:
            against = opponents and f" against {opponents}"
        description = (
            f"A neural network that learnt from {self.history.steps:,} decisions{against}."
        )
        weights = playing_weights(self._learner.kept())
        if not all(np.isfinite(each).all() for each in weights.values()):
            raise InputError("Training diverged. Lower the learning_rate with --config.")
        return NeuralAgent(self._name, description, self._network, weights)

    def start(self) -> Start:
        return Start(network=self._network, weights=safetensors.numpy.save(self._learner.kept()))

    def update(self) -> dict[str, float]:
        """Learn once, and give the figures to log."""
        before, curve = self.share_used, self.history.curve
        figures, games, reward = self._learner.update(before)
        self._games, self._reward = self._games + games, self._reward + reward
        steps = self.history.steps + self._steps_in_an_update
        self.history = History(steps=steps, seconds=time.perf_counter() - self._began, curve=curve)
        if int(self.share_used * CURVE_POINTS) > int(before * CURVE_POINTS):
            if self._plan.yardsticks:
                self._meet_the_yardsticks()
            if self._games:
                figures["reward"] = self._reward / self._games
                point = CurvePoint(steps=steps, games=self._games, reward=figures["reward"])
                self.history = self.history.model_copy(update={"curve": (*curve, point)})
                self._games, self._reward = 0, 0.0
        if self._folder and self.history.seconds >= self._saved_at + SECONDS_BETWEEN_CHECKPOINTS:
            save_checkpoint(self._folder, self._learner, self._plan, self.history)
            self._saved_at = self.history.seconds
        return figures

    def _meet_the_yardsticks(self) -> None:
        game, agent = self._plan.game, self.agent()
        for bot in self._plan.yardsticks:
            rewards = play_deals(
                game,
                Lineup(game, [agent, bot]),
                seed=derive_seed("curve", self._plan.seed, self.history.steps),
                deals=CURVE_DEALS,
                rotates=True,
                threads=1,
                summarise=Played.first_players_total,
            )
            self._games += CURVE_DEALS * len(game.scoring.seatings(2))
            self._reward += sum(rewards)


def _first_tensors(plan: Plan, network: Network, scales: Scales, seed: int) -> Tensors:
    tensors = random_tensors(network, scales, plan.has_several_seats, seed)
    if isinstance(plan.start, Start):
        carry_over(safetensors.numpy.load(plan.start.weights), plan.start.network, tensors, network)
    elif plan.start is not None:
        carry_over(policy_tensors(plan.start, scales, network), network, tensors, network)
    return tensors


def _new_learner(
    plan: Plan,
    network: Network,
    tensors: Tensors,
    scales: Scales,
    seed: int,
    pool: Executor,
    threads: int,
    device: str,
) -> Learner:
    if plan.learner == SB3_LEARNER:
        from deckwright.training.sb3.learner import Sb3Learner  # It imports torch, which is slow.

        return Sb3Learner(plan, network, tensors, seed, threads, device)
    if plan.budget.seconds:  # A throwaway update compiles the learner before the clock starts.
        tiny = plan.recipe.model_copy(update={"games_at_once": 4, "batches": 1})
        rehearsal = dataclasses.replace(plan, recipe=tiny)
        CompiledLearner(rehearsal, network, tensors, scales, seed, pool, threads=1).update(0)
    return CompiledLearner(plan, network, tensors, scales, seed, pool, threads)


def _fitted(plan: Plan) -> Plan:
    """Fewer games at once if a position is very large, or the budget would buy too few updates.

    A run that starts from trained weights learns gently, or it would only undo what it was given.
    """
    game, recipe, steps = plan.game, plan.recipe, plan.budget.steps
    floats = game.observation_size + game.most_options * (len(game.numbers.of_option) + 1)
    by_memory = LARGEST_ROLLOUT // (recipe.steps_between_updates * floats)
    by_budget = -(-steps // (recipe.steps_between_updates * FEWEST_UPDATES)) if steps else by_memory
    changes: dict[str, float] = {
        "games_at_once": max(min(recipe.games_at_once, by_memory, by_budget), 4)
    }
    if plan.start and not plan.has_time_to_relearn:
        changes["learning_rate"] = recipe.learning_rate / 2
        changes["first_entropy_bonus"] = recipe.first_entropy_bonus / 4
    return dataclasses.replace(plan, recipe=recipe.model_copy(update=changes))


@contextmanager
def _reading(checkpoint: Path) -> Iterator[None]:
    try:
        yield
    except (KeyError, ValueError):
        raise damaged(checkpoint) from None
