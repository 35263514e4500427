"""Short strategies that choose as a strong player does, found by annealing on sampled decisions.

To score a strategy so takes microseconds, where to play it takes milliseconds. So this proposes,
and games decide.
"""

import math
from collections.abc import Collection
from typing import NamedTuple

import numpy as np

from deckwright.agents.neural import NeuralAgent
from deckwright.engine.chance import CHANCE, begin_deal, roll
from deckwright.engine.game import Game
from deckwright.engine.jit import Kernel, rare_rule
from deckwright.engine.player import Player
from deckwright.engine.records import Record
from deckwright.engine.sampling import wander
from deckwright.training.strategies.genome import (
    GENOME,
    Vocabulary,
    complexity,
    mutate,
    simpler,
    with_plain_tests,
)

STRAYING = 0.05
LEAST_ODDS = 0.003
PRICE_OF_A_TERM = 0.002  # As a share of the way from random choices to the teacher's.
HOTTEST, COLDEST = 0.02, 0.0005
RANK_STEP = np.float32(1 << 21)  # Puts an earlier rule's options above any later one's.


class Choices(NamedTuple):
    """Options lie by place: every decision's first, then every second, those with most first."""

    values: np.ndarray  # By named number and option.
    regrets: np.ndarray  # By option. They add up to 1 if each decision is made at random.
    starts: np.ndarray  # Of each place.


class Imitation:
    def __init__(self, game: Game, teacher: Player, decisions: int, seed: int) -> None:
        if isinstance(teacher, NeuralAgent):  # Its odds say how much each choice matters.
            mixed = teacher.network.model_copy(update={"mixed": True})
            teacher = NeuralAgent(teacher.name, "", mixed, teacher.weights)
        moments = list(wander(game, teacher, decisions, STRAYING, seed))
        situations, options, actions = map(
            np.concatenate, zip(*(m.counted for m in moments), strict=True)
        )
        self.names, self._offered = game.numbers.names, actions >= 0
        odds = np.concatenate([moment.odds for moment in moments])
        shared = np.broadcast_to(situations[:, None], (*actions.shape, situations.shape[1]))
        self._by_decision = np.concatenate([shared, options], axis=2) * self._offered[:, :, None]
        says_so = np.array(
            [game.numbers.meaning(name).startswith(("1 ", "whether ")) for name in self.names]
        )
        self._flags = says_so & np.isin(self._by_decision, (0, 1)).all((0, 1))
        self.choices = self._pack(np.log(np.maximum(odds, LEAST_ODDS)), seed)

    def _pack(self, liking: np.ndarray, seed: int) -> Choices:
        real = self._offered.sum(1) > 1
        values, offered, liking = self._by_decision[real], self._offered[real], liking[real]
        regrets = (liking.max(1, keepdims=True) - liking) * offered
        # Decisions that look alike are scored once, which makes a small game very quick.
        generator = np.random.default_rng(seed)
        marks = np.einsum("dpn,pn->d", values, generator.random(values.shape[1:])) + offered.sum(1)
        _, first, which = np.unique(marks, return_index=True, return_inverse=True)
        summed = np.zeros((len(first), offered.shape[1]))
        np.add.at(summed, which, regrets)
        order = np.argsort(-offered[first].sum(1), kind="stable")
        values, offered, summed = values[first][order], offered[first][order], summed[order]
        summed /= (summed.sum(1) / offered.sum(1)).sum() or 1
        # A little noise tells behaviours apart.
        summed += generator.random(summed.shape) * 1e-3 / max(len(summed), 1)
        return Choices(
            np.ascontiguousarray(values.transpose(2, 1, 0)[:, offered.T], np.float32),
            summed.T[offered.T].astype(np.float32),
            np.concatenate([[0], offered.sum(0).cumsum()]),
        )

    def vocabulary(self, allowed: Collection[str]) -> Vocabulary | None:
        """None if no allowed number ever tells two options apart."""
        usable = np.array([name in allowed for name in self.names])
        apart = ((self._by_decision != self._by_decision[:, :1]) & self._offered[:, :, None]).any(
            (0, 1)
        )
        if not (usable & apart).any():
            return None
        varies = np.ptp(self.choices.values, axis=1) > 0
        return Vocabulary(
            self.choices.values,
            np.flatnonzero(usable & varies),
            np.flatnonzero(usable & apart),
            self._flags,
        )

    def anneal(
        self, start: np.ndarray, words: Vocabulary, most_rules: int, steps: int, seed: int
    ) -> np.ndarray:
        genomes = np.repeat(start, 3)
        _anneal(genomes, most_rules, words, self.choices, *self._scratch(), steps, seed)
        return genomes[:1]

    def mutants(
        self, start: np.ndarray, words: Vocabulary, most_rules: int, count: int, seed: int
    ) -> np.ndarray:
        """Neighbours that each behave differently, those most like the teacher first."""
        genomes, regrets = np.repeat(start, count + 1), np.zeros(count + 1)
        scratch, chances = self._scratch()
        _mutate_all(genomes[1:], most_rules, words, chances, seed)
        _score_all(genomes, self.choices, scratch, regrets)
        distinct = np.unique(regrets, return_index=True)[1]
        return np.asarray(genomes[distinct[distinct > 0]])

    def tidied(self, genome: np.ndarray, words: Vocabulary) -> np.ndarray:
        """Without whatever changes none of its choices in the sample."""
        while True:
            genomes = np.concatenate([with_plain_tests(genome, words), *simpler(genome)])
            regrets = np.zeros(len(genomes))
            _score_all(genomes, self.choices, self._scratch()[0], regrets)
            same = np.flatnonzero(regrets == regrets[0])
            if len(same) == 1:
                return genomes[:1]
            genome = genomes[same[1:2]]

    def _scratch(self) -> tuple[np.ndarray, np.ndarray]:
        return np.zeros((4, len(self.choices.regrets)), np.float32), np.zeros(1, CHANCE)


def first_genome(words: Vocabulary) -> np.ndarray:
    genome = np.zeros(1, GENOME)
    genome[0].length = 1
    genome[0].rules[0].number[0], genome[0].rules[0].weight[0] = words.preferable[0], 1
    return genome


@rare_rule
def _rank_options(genome: Record, values: np.ndarray, ranks: np.ndarray) -> None:
    for at in range(genome.length):
        gene, floor = genome.rules[at], np.float32(at) * RANK_STEP
        one, two = gene.tests[0], gene.tests[1]
        a, b, c, d = values[one.number], values[one.second], values[two.number], values[two.second]
        x, y, z = values[gene.number[0]], values[gene.number[1]], values[gene.number[2]]
        wx = np.float32(gene.weight[0])
        wy = np.float32(gene.weight[1])
        wz = np.float32(gene.weight[2])
        wa, wb = np.float32(one.sense), np.float32(one.sense * one.weight)
        wc, wd = np.float32(two.sense), np.float32(two.sense * two.weight)
        first, second = np.float32(one.sense * one.limit), np.float32(two.sense * two.limit)
        for n in range(len(ranks)):
            passes = (wa * a[n] + wb * b[n] >= first) & (wc * c[n] + wd * d[n] >= second)
            rank, otherwise = floor + wx * x[n] + wy * y[n] + wz * z[n], ranks[n]
            ranks[n] = rank if passes else otherwise


@rare_rule
def _regret(genome: Record, choices: Choices, scratch: np.ndarray) -> float:
    decisions = choices.starts[1]
    ranks, best, regrets, ties = scratch[0], scratch[1], scratch[2], scratch[3]
    _rank_options(genome, choices.values, ranks)
    for n in range(decisions):
        best[n], regrets[n], ties[n] = ranks[n], choices.regrets[n], 1
    share, one, none = np.float32(genome.random_ties), np.float32(1), np.float32(0)
    for place in range(1, len(choices.starts) - 1):
        start, end = choices.starts[place], choices.starts[place + 1]
        later, costs = ranks[start:end], choices.regrets[start:end]
        for n in range(end - start):
            better, tied = later[n] > best[n], share if later[n] == best[n] else none
            cost, so_far, count = costs[n], regrets[n], ties[n]
            regrets[n] = cost if better else so_far + tied * cost
            ties[n] = one if better else count + tied
            best[n] = max(best[n], later[n])
    total = 0.0
    for n in range(decisions):
        total += regrets[n] / ties[n]
    return total


@Kernel
def _anneal(
    genomes: np.ndarray,
    most_rules: int,
    words: Vocabulary,
    choices: Choices,
    scratch: np.ndarray,
    chances: np.ndarray,
    steps: int,
    seed: int,
) -> None:
    """The genomes are the best so far, the current one and the one on trial."""
    chance, lowest, current = chances[0], math.inf, math.inf
    begin_deal(chance, seed, 0)
    for step in range(steps):
        genomes[2] = genomes[1]
        for _ in range(1 + roll(chance, 0, 2)):
            mutate(genomes[2], most_rules, words, chance)
        cost = _regret(genomes[2], choices, scratch) + PRICE_OF_A_TERM * complexity(genomes[2])
        heat = HOTTEST * (COLDEST / HOTTEST) ** (step / steps)
        if cost - current < -heat * math.log((roll(chance, 0, 1 << 20) + 1) / (1 << 20)):
            genomes[1], current = genomes[2], cost
        if cost < lowest:
            genomes[0], lowest = genomes[2], cost


@Kernel
def _mutate_all(
    genomes: np.ndarray, most_rules: int, words: Vocabulary, chances: np.ndarray, seed: int
) -> None:
    begin_deal(chances[0], seed, 0)
    for index in range(len(genomes)):
        mutate(genomes[index], most_rules, words, chances[0])


@Kernel
def _score_all(
    genomes: np.ndarray, choices: Choices, scratch: np.ndarray, regrets: np.ndarray
) -> None:
    for index in range(len(genomes)):
        regrets[index] = _regret(genomes[index], choices, scratch)
