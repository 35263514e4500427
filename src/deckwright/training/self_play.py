"""Self-play that settles on a mixed strategy, where plain PPO circles round one.

It is PPO with a pull toward a *magnet*, a slow average of the network's own past weights, as in
magnetic mirror descent (Sokota and others, 2023). The pull damps the circling, and because the
magnet follows, it leaves no bias. The magnet is the agent that is kept, or its mean over the end of
the run, which evens out what circling is left.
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

LARGEST_GRADIENT = 0.5
LARGEST_LOG_RATIO = 20.0  # An option that was never taken has no advantage, and 0 x inf is NaN.
LONGEST_MEMORY = 0.08  # The magnet's, as a share of the run.


class _Sights(NamedTuple):
    """Positions as both seats see them."""

    rows: Tensor
    other_seat: Tensor
    own_marks: Tensor  # Equal for equal rows,
    marks: Tensor  # and for equal sights.


class _Choices(NamedTuple):
    places: Tensor
    log_odds: Tensor  # Of every place.
    advantages: Tensor  # These and the returns are the mover's.
    returns: Tensor


class _Digest(NamedTuple):
    """A batch with its equal positions added together, which makes small games very cheap."""

    rows: Tensor
    other_seat: Tensor | None  # None if only the policy is to learn.
    shares: Tensor  # Of the batch.
    returns: Tensor
    log_odds: Tensor  # These and the rest are by place too.
    magnet: Tensor
    gains: Tensor  # The positive advantages,
    losses: Tensor  # and the negative.


class SelfPlay(Learner):
    def __init__(self, game: Game, scorer: Scorer, recipe: Recipe, seed: int) -> None:
        super().__init__(scorer, recipe)
        self._magnet = self.networks["magnet"] = copy.deepcopy(scorer).requires_grad_(False)
        self._kept = self._magnet
        if recipe.averaged_share:
            self._kept = self.networks["mean"] = copy.deepcopy(self._magnet)
        self._batch = Batch(game, recipe.games_at_once, [], EVERY_SEAT)
        self._batch.begin(seed)
        self._rows = make_rows(self._batch, self._batch.observe())
        self._marker = np.random.default_rng(seed).random(row_width(game) + game.observation_size)
        self._share_before = 0.0
        # Values are learnt at about the size of 1, whatever the game's stakes.
        self._stakes = max(map(abs, game.reward_range)) ** 0.5 or 1.0

    @property
    def best_guess(self) -> Scorer:
        return self._kept

    def update(self, share_used: float) -> Lesson:
        recipe = self.recipe
        self.optimizer.param_groups[0]["lr"], entropy_bonus = recipe.rates(share_used)
        sights, choices = self._play()
        # The bonus and the pull then mean the same in a short game and in a long one.
        choices.advantages.div_(choices.advantages.std() + 1e-3)
        order = torch.randperm(recipe.rollout, device=self.device)
        batches = order.split(recipe.batch_size)
        for chosen in batches:
            figures = self._learn(self._digest(sights, choices, chosen, True), entropy_bonus)
        # The nearer the policy comes to its step's best, the less it circles. Values need less.
        digests = [
            self._digest(sights, choices, each, False) for each in batches if recipe.epochs > 1
        ]
        for digest in digests * (recipe.epochs - 1):
            self._learn(digest, entropy_bonus)
        self._move_magnet(share_used)
        return Lesson({name: each.item() for name, each in figures.items()})

    @torch.no_grad()
    def _move_magnet(self, share_used: float) -> None:
        # In a short run it must follow faster, or it would keep the first weights.
        used_by_an_update = share_used - (self._share_before or share_used)
        self._share_before = share_used or 1e-9
        rate = min(max(self.recipe.magnet_rate, used_by_an_update / LONGEST_MEMORY), 1.0)
        _move_toward(self._magnet, self.scorer, rate)
        if self._kept is not self._magnet:
            averaged = share_used - (1 - self.recipe.averaged_share)
            _move_toward(
                self._kept,
                self._magnet,
                used_by_an_update / averaged if averaged > used_by_an_update else 1,
            )

    def _tensor(self, array: np.ndarray) -> Tensor:
        return torch.as_tensor(array, dtype=torch.float32, device=self.device)

    def _look(self) -> tuple[_Sights, Tensor, Tensor, Tensor]:
        """The sights, their log odds, 1 where seat 0 is to move or else -1, and seat 0's values."""
        other_seat, marks = self._batch.observe(other_seat=True), np.zeros((2, self._batch.size))
        _mark(self._rows, other_seat, self._marker, marks)
        whole_marks = torch.as_tensor(marks.view(np.int64), device=self.device)
        sights = _Sights(self._tensor(self._rows), self._tensor(other_seat), *whole_marks)
        log_odds, values = _judge(self.scorer, sights)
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
            taken.append((places[:, 0], log_odds))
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

    @torch.no_grad()
    def _digest(
        self, sights: _Sights, choices: _Choices, chosen: Tensor, with_values: bool
    ) -> _Digest:
        examples, which = _distinct((sights.marks if with_values else sights.own_marks)[chosen])
        examples, advantages = chosen[examples], choices.advantages[chosen] / len(chosen)
        rows, log_odds = sights.rows[examples], choices.log_odds[examples]
        counts = torch.bincount(which)
        cells = which * log_odds.shape[1] + choices.places[chosen]
        gains, losses = (
            log_odds.new_zeros(log_odds.numel()).index_add_(0, cells, part).view_as(log_odds)
            for part in (advantages.clamp(min=0), advantages.clamp(max=0))
        )
        return _Digest(
            rows,
            sights.other_seat[examples] if with_values else None,
            counts / len(chosen),
            rows.new_zeros(len(rows)).index_add_(0, which, choices.returns[chosen]) / counts,
            log_odds,
            self._magnet.policy(rows),
            gains,
            losses,
        )

    def _learn(self, batch: _Digest, bonus: float) -> dict[str, Tensor]:
        if batch.other_seat is None:
            log_odds, value_loss = self.scorer.policy(batch.rows), batch.shares.new_zeros(())
        else:
            log_odds, values = self.scorer(batch.rows, batch.other_seat)
            value_loss = batch.shares @ (values[:, 0] - batch.returns).square()
        weights, clip = log_odds.exp() * batch.shares[:, None], self.recipe.clip
        ratio = (log_odds - batch.log_odds).clamp(max=LARGEST_LOG_RATIO).exp()
        gain = ratio.clamp(max=1 + clip) * batch.gains + ratio.clamp(min=1 - clip) * batch.losses
        entropy, distance = -(weights * log_odds).sum(), (weights * (log_odds - batch.magnet)).sum()
        loss = self.recipe.value_weight * value_loss + self.recipe.magnet_pull * distance
        self.optimizer.zero_grad()
        (loss - gain.sum() - bonus * entropy).backward()
        torch.nn.utils.clip_grad_norm_(self.scorer.parameters(), LARGEST_GRADIENT, foreach=True)
        self.optimizer.step()
        return {"entropy": entropy, "value_loss": value_loss, "distance_from_magnet": distance}


def _move_toward(slow: Scorer, fast: Scorer, share: float) -> None:
    for weights, target in zip(slow.parameters(), fast.parameters(), strict=True):
        weights.lerp_(target, share)


def _distinct(marks: Tensor) -> tuple[Tensor, Tensor]:
    """One example of each mark, and which of those each position is like."""
    distinct, which = marks.unique(return_inverse=True)
    everyone = torch.arange(len(marks), device=marks.device)
    return which.new_zeros(len(distinct)).scatter_reduce_(0, which, everyone, "amax"), which


def _judge(scorer: Scorer, sights: _Sights) -> tuple[Tensor, Tensor]:
    """Log odds and values. Equal sights go through the network once."""
    examples, which = _distinct(sights.marks)
    log_odds, values = scorer(sights.rows[examples], sights.other_seat[examples])
    return log_odds.index_select(0, which), values[:, 0].index_select(0, which)


@Kernel
def _mark(rows: np.ndarray, other_seat: np.ndarray, marker: np.ndarray, marks: np.ndarray) -> None:
    width = rows.shape[1]
    for index in range(len(rows)):
        mark = 0.0
        for column in range(width):
            mark += rows[index, column] * marker[column]
        marks[0, index] = mark
        for column in range(other_seat.shape[1]):
            mark += other_seat[index, column] * marker[width + column]
        marks[1, index] = mark
