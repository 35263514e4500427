"""Self-play that settles on a mixed strategy, where plain PPO circles round one.

It is PPO with a pull toward a *magnet*, a slow average of the network's own past weights, as in
magnetic mirror descent (Sokota and others, 2023). The pull damps the circling, and because the
magnet follows, it leaves no bias. The magnet is the agent that is kept.
"""

import copy
from typing import NamedTuple

import numpy as np
import torch
from torch import Tensor

from deckwright.engine.batch import EVERY_SEAT, Batch
from deckwright.engine.game import Game
from deckwright.engine.jit import Kernel
from deckwright.training.learner import Learner, Lesson
from deckwright.training.recipe import Recipe
from deckwright.training.rows import actions_at, make_rows, row_width
from deckwright.training.scorer import Scorer

CLIP = 0.2
LARGEST_GRADIENT = 0.5
LONGEST_MEMORY = 0.08  # The magnet's, as a share of the run.


class _Sights(NamedTuple):
    """Positions as both seats see them."""

    rows: Tensor
    other_seat: Tensor
    marks: Tensor  # Equal for equal sights.


class _Choices(NamedTuple):
    places: Tensor
    log_odds: Tensor  # Of the place taken.
    advantages: Tensor  # These and the returns are the mover's.
    returns: Tensor


class SelfPlay(Learner):
    def __init__(self, game: Game, scorer: Scorer, recipe: Recipe, seed: int) -> None:
        super().__init__(scorer, recipe)
        self._magnet = self.networks["magnet"] = copy.deepcopy(scorer).requires_grad_(False)
        self._batch = Batch(game, recipe.games_at_once, [], EVERY_SEAT)
        self._batch.begin(seed)
        self._rows = make_rows(self._batch, self._batch.observe())
        self._marker = np.random.default_rng(seed).random(row_width(game) + game.observation_size)
        self._share_before = 0.0
        # Values are learnt at about the size of 1, whatever the game's stakes.
        self._stakes = max(map(abs, game.reward_range)) ** 0.5 or 1.0

    @property
    def best_guess(self) -> Scorer:
        return self._magnet

    def update(self, share_used: float) -> Lesson:
        recipe = self.recipe
        self.optimizer.param_groups[0]["lr"], entropy_bonus = recipe.rates(share_used)
        sights, choices = self._play()
        # The bonus and the pull then mean the same in a short game and in a long one.
        choices.advantages.div_(choices.advantages.std() + 1e-3)
        everything = torch.arange(recipe.rollout, device=self.device)
        magnet = _judge(self._magnet, sights, everything)[0]
        for _ in range(recipe.epochs):
            for chosen in everything[torch.randperm(recipe.rollout)].split(recipe.batch_size):
                figures = self._learn(
                    *_judge(self.scorer, sights, chosen),
                    magnet.index_select(0, chosen),
                    _Choices(*(each.index_select(0, chosen) for each in choices)),
                    entropy_bonus,
                )
        self._move_magnet(share_used)
        return Lesson({name: each.item() for name, each in figures.items()})

    @torch.no_grad()
    def _move_magnet(self, share_used: float) -> None:
        # In a short run it must follow faster, or it would keep the first weights.
        used_by_an_update = share_used - (self._share_before or share_used)
        self._share_before = share_used or 1e-9
        rate = min(max(self.recipe.magnet_rate, used_by_an_update / LONGEST_MEMORY), 1.0)
        for slow, fast in zip(self._magnet.parameters(), self.scorer.parameters(), strict=True):
            slow.lerp_(fast, rate)

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, dtype=torch.float32, device=self.device)

    def _look(self) -> tuple[_Sights, Tensor, Tensor, Tensor]:
        """The sights, their log odds, 1 where seat 0 is to move or else -1, and seat 0's values."""
        other_seat, marks = self._batch.observe(other_seat=True), np.zeros(self._batch.size)
        _mark(self._rows, other_seat, self._marker, marks)
        whole_marks = torch.as_tensor(marks.view(np.int64), device=self.device)
        sights = _Sights(self._tensor(self._rows), self._tensor(other_seat), whole_marks)
        log_odds, values = _judge(self.scorer, sights, torch.arange(len(marks), device=self.device))
        signs = self._tensor(1 - 2 * self._batch.episodes["seat"])
        return sights, log_odds, signs, values * signs

    @torch.no_grad()
    def _play(self) -> tuple[_Sights, _Choices]:
        batch, seen, taken, results = self._batch, [], [], []
        for _ in range(self.recipe.steps_between_updates):
            sights, log_odds, signs, values = self._look()
            places = torch.multinomial(log_odds.exp(), 1)
            actions = actions_at(batch.game, self._rows, places.squeeze(1).cpu().numpy())
            (observations, rewards, ended), forfeit = batch.step(actions)
            assert forfeit is None
            batch.restart(ended, observations)
            self._rows = make_rows(batch, observations)
            seen.append(sights)
            taken.append((places, log_odds.gather(1, places)))
            results.append((signs, values, self._tensor(rewards), self._tensor(~ended)))

        # The value head sees both seats, so one chain of values, from seat 0's side, serves both.
        following = self._look()[3]
        advantage, judged = torch.zeros_like(following), []
        for signs, values, paid, going_on in reversed(results):
            ahead = going_on * (following + self.recipe.gae_lambda * advantage)
            advantage, following = paid / self._stakes + ahead - values, values
            judged.append((advantage * signs, (advantage + values) * signs))
        columns = (*zip(*taken, strict=True), *zip(*reversed(judged), strict=True))
        return _Sights(*map(torch.cat, zip(*seen, strict=True))), _Choices(*map(torch.cat, columns))

    def _learn(
        self, log_odds: Tensor, values: Tensor, magnet: Tensor, batch: _Choices, bonus: float
    ) -> dict[str, Tensor]:
        odds, ratio = (
            log_odds.exp(),
            (log_odds.gather(1, batch.places) - batch.log_odds).exp()[:, 0],
        )
        clipped = ratio.clamp(1 - CLIP, 1 + CLIP)
        gain = torch.minimum(ratio * batch.advantages, clipped * batch.advantages).mean()
        entropy = -(odds * log_odds).sum() / len(odds)
        distance = (odds * (log_odds - magnet)).sum() / len(odds)
        value_loss = (values - batch.returns).square().mean()
        loss = self.recipe.value_weight * value_loss + self.recipe.magnet_pull * distance
        self.optimizer.zero_grad()
        (loss - gain - bonus * entropy).backward()
        torch.nn.utils.clip_grad_norm_(self.scorer.parameters(), LARGEST_GRADIENT, foreach=True)
        self.optimizer.step()
        return {"entropy": entropy, "value_loss": value_loss, "distance_from_magnet": distance}


def _judge(scorer: Scorer, sights: _Sights, chosen: Tensor) -> tuple[Tensor, Tensor]:
    """Log odds and values. Equal sights go through the network once, which speeds small games."""
    distinct, which = sights.marks.index_select(0, chosen).unique(return_inverse=True)
    examples = chosen.new_zeros(len(distinct)).scatter_reduce_(0, which, chosen, "amax")
    log_odds, values = scorer(
        sights.rows.index_select(0, examples), sights.other_seat.index_select(0, examples)
    )
    return log_odds.index_select(0, which), values[:, 0].index_select(0, which)


@Kernel
def _mark(rows: np.ndarray, other_seat: np.ndarray, marker: np.ndarray, marks: np.ndarray) -> None:
    width = rows.shape[1]
    for index in range(len(rows)):
        mark = 0.0
        for column in range(width):
            mark += rows[index, column] * marker[column]
        for column in range(other_seat.shape[1]):
            mark += other_seat[index, column] * marker[width + column]
        marks[index] = mark
