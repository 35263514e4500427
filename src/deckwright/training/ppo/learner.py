"""PPO against fixed opponents, against itself, or both.

In self-play, plain PPO circles round a mixed strategy. So the policy is also pulled toward a
*magnet*, a slow average of its own past weights, as in magnetic mirror descent (Sokota and others,
2023). The pull damps the circling, and because the magnet follows, it leaves no bias. The magnet is
the agent that is kept, or its mean over the end of the run, which evens out what circling is left.
"""

import functools
from collections.abc import Callable
from concurrent.futures import Executor
from typing import TypeVar

import numpy as np

from deckwright.agents.neural import Network
from deckwright.engine.chance import derive_seed
from deckwright.engine.players.player import Lineup
from deckwright.engine.simulation.playouts import Played, play_deals
from deckwright.training.learner import Learner, Lesson, Scoreboard
from deckwright.training.plan import Plan
from deckwright.training.ppo.adam import Adam
from deckwright.training.ppo.layout import Layout
from deckwright.training.ppo.loss import FIGURES, Objective
from deckwright.training.ppo.rollout import Pay
from deckwright.training.ppo.worker import Worker
from deckwright.training.scales import Scales
from deckwright.training.tensors import SCALING, Tensors, within

LONGEST_MEMORY = 0.08  # The magnet's, as a share of the run.
TEACHERS_GAMES = 4_000
TEACHERS_SLIPS = 0.02  # A perfect copy would never try anything else, and so could never improve.
LEAST_GAMES = 2  # For a worker. To Numba, an array of one state would be of another type.

Done = TypeVar("Done")


class CompiledLearner(Learner):
    """Each of the `threads` of the pool plays a part of the games."""

    def __init__(
        self,
        plan: Plan,
        network: Network,
        tensors: Tensors,
        scales: Scales,
        seed: int,
        pool: Executor,
        threads: int,
    ) -> None:
        self._plan, self._recipe, self._scales, self._pool = plan, plan.recipe, scales, pool
        self._layout = layout = Layout(network, judges_both_seats=plan.has_several_seats)
        self._scaling = {name: tensors[name] for name in SCALING}
        self._weights, self._magnet, self._mean = (layout.pack(tensors) for _ in range(3))
        self._transposed, self._optimizer = layout.zeros(), Adam(layout, plan.recipe.momentum)
        games = plan.recipe.games_at_once
        parts = np.array_split(np.arange(games), min(threads, games // LEAST_GAMES))
        self._workers = [
            Worker(plan, layout, tensors, len(part), derive_seed(seed, number))
            for number, part in enumerate(parts)
        ]
        self._scoreboard = Scoreboard(len(plan.opponents), plan.game.reward_range)
        self._share_before: float | None = None

    def update(self, share_used: float) -> Lesson:
        recipe = self._recipe
        rate, entropy_bonus = recipe.rates(share_used)
        teacher_pull = recipe.teacher_pull * self._lag_behind_teacher()
        objective = Objective(
            clip=float(recipe.clip),
            entropy_bonus=float(entropy_bonus),
            magnet_pull=float(recipe.magnet_pull),
            even_pull=float(recipe.even_pull + TEACHERS_SLIPS * teacher_pull),
            teacher_pull=float(teacher_pull),
            value_weight=float(recipe.value_weight),
        )
        batches = self._play(share_used, with_teacher=teacher_pull > 0)
        games, reward = self._take_stock()

        for batch in batches:
            self._learn(self._examples(batch, for_policy_alone=False), objective, rate)
        figures = {
            name: float(sum(each.figures[name][0] for each in self._workers)) / max(len(batches), 1)
            for name in FIGURES.names or ()
        }
        # The nearer the policy comes to its step's best, the less it circles. Values need less.
        if recipe.epochs > 1:
            merged = [self._examples(batch, for_policy_alone=True) for batch in batches]
            for examples in merged * (recipe.epochs - 1):
                self._learn(examples, objective._replace(value_weight=0.0), rate)
        self._move_magnet(share_used)
        return Lesson(figures, games, reward)

    def kept(self) -> Tensors:
        return self._tensors(self._mean)

    def state(self) -> Tensors:
        parts = {
            "scorer": self._tensors(self._weights),
            "magnet": self._tensors(self._magnet),
            "mean": self._tensors(self._mean),
            "optimizer": self._optimizer.state(),
        }
        return {f"{part}.{name}": each for part in parts for name, each in parts[part].items()}

    def restore(self, state: Tensors) -> None:
        # A checkpoint leaves out the magnet or its mean if its run had none.
        weights = within(state, "scorer")
        magnet = within(state, "magnet") or weights
        mean = within(state, "mean") or magnet
        self._weights, self._magnet, self._mean = map(self._layout.pack, (weights, magnet, mean))
        self._optimizer.restore(within(state, "optimizer"))

    def _tensors(self, matrix: np.ndarray) -> Tensors:
        return self._scaling | self._layout.unpack(matrix)

    def _on_each_worker(self, work: Callable[[int], Done]) -> list[Done]:
        if len(self._workers) == 1:
            return [work(0)]
        return list(self._pool.map(work, range(len(self._workers))))

    def _play(self, share_used: float, with_teacher: bool) -> list[tuple[np.ndarray, ...]]:
        """Play a rollout, and give its batches, each as a part for every worker."""
        odds = self._opponents_odds()
        for worker in self._workers:
            worker.figures[:], worker.games.tallies[:] = 0, 0
            worker.games.tallies["weight"] = odds
        # Values are learnt at about the size of 1, whatever the game's stakes.
        scales, lead_share = self._scales, 0.0
        if self._plan.may_pay_lead and scales.lead_weight:
            lead_share = self._recipe.lead_share_at(share_used)
        pay = Pay(reward=(1 - lead_share) / scales.reward, lead=lead_share * scales.lead_weight)
        advantages = np.concatenate(
            self._on_each_worker(lambda n: self._workers[n].play(self._weights, pay, with_teacher))
        )
        if len(advantages) < 2:
            return []
        # The bonus and the pulls then mean the same in a short game and in a long one.
        mean, spread = float(advantages.mean()), float(advantages.std()) + 1e-3
        batches = zip(*(each.deal_batches(mean, spread) for each in self._workers), strict=True)
        return [batch for batch in batches if sum(map(len, batch))]

    def _lag_behind_teacher(self) -> float:
        """From 0, once the learner does as well as its teacher, to 1."""
        plan, results = self._plan, self._scoreboard.means()
        if plan.teacher is None:
            return 0.0
        if plan.game.scoring.is_competitive:
            lag = -results[plan.opponents.index(plan.teacher)]
        else:
            lag = self._teachers_reward - results[0]
        return float(np.clip(lag / self._scales.reward, 0, 1))

    @functools.cached_property
    def _teachers_reward(self) -> float:
        game, teacher = self._plan.game, self._plan.teacher
        assert teacher is not None
        totals = play_deals(
            game,
            Lineup(game, [teacher]),
            seed=derive_seed("teacher", self._plan.seed),
            deals=TEACHERS_GAMES,
            rotates=False,
            threads=1,
            summarise=Played.first_players_total,
        )
        return sum(totals) / TEACHERS_GAMES

    def _opponents_odds(self) -> np.ndarray:
        """The last is the learner's odds of taking every seat."""
        if not self._plan.opponents:
            return np.ones(1, np.int64)
        odds, share = self._scoreboard.weights(), self._recipe.sparring_share
        if not self._plan.self_play:
            return np.append(odds, 0)
        return np.append(np.ceil(1000 * share * odds / odds.sum()), 1000 * (1 - share)).astype(int)

    def _take_stock(self) -> tuple[int, float]:
        if self._plan.self_play and not self._plan.opponents:
            return 0, 0.0
        counted = slice(len(self._plan.opponents) or 1)
        games, rewards = (
            np.sum([each.games.tallies[name][counted] for each in self._workers], axis=0)
            for name in ("games", "reward")
        )
        return self._scoreboard.add(games, rewards)

    def _examples(self, batch: tuple[np.ndarray, ...], for_policy_alone: bool) -> list[np.ndarray]:
        share, magnet = 1 / sum(map(len, batch)), self._magnet if self._recipe.magnet_pull else None
        return self._on_each_worker(
            lambda n: self._workers[n].examples(batch[n], share, magnet, for_policy_alone)
        )

    def _learn(self, examples: list[np.ndarray], objective: Objective, rate: float) -> None:
        weights, transposed = self._weights, self._transposed
        self._layout.transpose(weights, transposed)
        self._on_each_worker(
            lambda n: self._workers[n].find_gradient(weights, transposed, examples[n], objective)
        )
        gradient = self._workers[0].gradient
        for worker in self._workers[1:]:
            gradient += worker.gradient
            worker.gradient[:] = 0
        self._optimizer.step(weights, gradient, rate)

    def _move_magnet(self, share_used: float) -> None:
        """Then bring the magnet's mean up to date."""
        used_by_an_update = 0.0 if self._share_before is None else share_used - self._share_before
        self._share_before = share_used
        # In a short run it must follow faster, or it would keep the first weights.
        rate = min(max(self._recipe.magnet_rate, used_by_an_update / LONGEST_MEMORY), 1.0)
        self._magnet += rate * (self._weights - self._magnet)

        averaged = share_used - (1 - self._recipe.averaged_share)
        newest_share = used_by_an_update / averaged if averaged > used_by_an_update else 1.0
        self._mean += newest_share * (self._magnet - self._mean)
