"""Compares priority lists by play, against a changing field of opponents.

Work is given as a `size`: 1 is the work of an average generation of the search.
"""

import functools
import math
from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np

from deckwright.agents.list_bot import ListBot
from deckwright.agents.priority_list import Lines
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.training.scales import measure_scales
from deckwright.training.strategies.edits import simplifications
from deckwright.training.strategies.trials import Branches, Payoff, Trials
from deckwright.training.strategies.vocabulary import terms_in

PRICE_OF_A_TERM = 0.1  # In points: what a term must add to be worth remembering.
LEAST_DEALS, LEAST_CHOICES = 24, 200
FIRST_GAMES, FIRST_CHOICES = 200, 2_000
EASY = 30  # A bot that is this many points behind in a duel has nothing more to teach.
PRUNING_PASSES = 2
READING_SLOWNESS = 4  # Of a list that reads what its seat knows, beside one that does not.
SHORT_GAME = 10  # Decisions.


@dataclass(frozen=True)
class SearchEffort:
    generations: int  # For the longest list. The shorter and blind lists take about half as much.
    work: int  # Decisions that are played in a generation,
    most_games: int  # but in no more games than this.
    choices: int  # The most that are sampled in a generation.
    tries: int  # The lists that are scored on them.


class Referee:
    """`stakes` is what a win is worth. `bots` are compiled players to beat, and may be none."""

    def __init__(
        self,
        game: Game,
        bots: Sequence[Player],
        stakes: float,
        effort: SearchEffort,
        seed: int,
        threads: int,
    ) -> None:
        self._game, self._bots, self._effort = game, list(bots), effort
        self._seed, self._seeds_used = seed, 0
        # Lists avoid the numbers that are hard to track, and so mostly need no knowledge kept.
        reads_knowledge = bool(game.numbers.from_knowledge - game.numbers.hard_to_track)
        self._slowness = game.slowness * (READING_SLOWNESS if reads_knowledge else 1)
        self._trials = Trials(game, threads)
        self._lead_weight = stakes * measure_scales(game).lead_weight
        self._opponents: list[Player] = [self._bot(())] if game.scoring.is_competitive else []

        # These three share out the work, and each use corrects them.
        self._decisions_in_a_game = self._choices_in_a_game = self._decisions_in_a_branching = 1.0
        rewards = self._play([()], range(FIRST_GAMES), self.new_seed())
        self._choices_in_a_game = self._decisions_in_a_game / game.scoring.teams
        self.random_sample = self._branch((), min(effort.choices, FIRST_CHOICES), repeats=0)
        options = len(self.random_sample.actions) / max(len(self.random_sample.counts), 1)
        self._decisions_in_a_branching = (1 + options) * self._decisions_in_a_game / 2

        # A point is 1% of score, or with no opponents 1% of the way from random play to the best.
        self._random_reward = float(rewards.mean())
        if game.scoring.is_competitive:
            self._point = 0.01 * stakes / game.scoring.score_of_a_reward
        else:
            self._point = 0.01 * float(rewards.std())

    def new_seed(self) -> int:
        self._seeds_used += 1
        return derive_seed(self._seed, self._seeds_used)

    def price(self, lines: Lines) -> float:
        """The reward that a list must gain to be worth remembering."""
        return PRICE_OF_A_TERM * self._point * terms_in(lines, self._game.numbers)

    def sample(self, lines: Lines, size: float, lead_share: float) -> Branches:
        """Some of the list's choices, with each option played out."""
        branchings = self._decisions(size) / self._decisions_in_a_branching
        choices = int(np.clip(branchings, LEAST_CHOICES, self._effort.choices))
        return self._branch(lines, choices, max(round(branchings / choices), 1), lead_share)

    def race(self, lists: Sequence[Lines], size: float, lead_share: float = 0.0) -> list[Lines]:
        """The lists from best to worst, by successive halving on shared deals.

        The first list stays in until the last round.
        """
        lists, seed = list(dict.fromkeys(lists)), self.new_seed()
        rounds = math.ceil(math.log2(len(lists)))
        prices, totals = np.array([*map(self.price, lists)]), np.zeros(len(lists))
        alive, beaten, played = list(range(len(lists))), list[int](), 0
        for rounds_left in reversed(range(rounds)):
            deals = range(played, played + self._deals(size / rounds / len(alive)))
            runners = [lists[each] for each in alive]
            totals[alive] += self._play(runners, deals, seed, lead_share).sum(1)
            played = deals.stop
            order = sorted(alive, key=lambda each: prices[each] - totals[each] / played)
            alive = order[: 2**rounds_left]
            if rounds_left and 0 not in alive:
                alive.append(0)
            beaten[:0] = [each for each in order if each not in alive]
        return [lists[each] for each in (*alive, *beaten)]

    def pruned(self, lines: Lines, size: float) -> Lines:
        """The list without each line or term that cannot be shown to earn its price."""
        seed, deals = self.new_seed(), range(self._deals(size / (len(simplifications(lines)) + 1)))
        payoffs = functools.cache(lambda each: self._play([each], deals, seed)[0])
        for _ in range(PRUNING_PASSES):  # One loss can leave an earlier line with nothing to do.
            refused = 0
            while waiting := simplifications(lines)[refused:]:
                losses = payoffs(lines) - payoffs(waiting[0])
                least_loss = losses.mean() - losses.std() / len(deals) ** 0.5
                if least_loss <= self.price(lines) - self.price(waiting[0]):
                    lines = waiting[0]
                else:
                    refused += 1
        return lines

    def crown(self, champion: Lines, earlier: Sequence[Lines], size: float) -> None:
        """Make the field the champion, the two earlier lists that trouble it most, and one bot."""
        itself = self._bot(champion)
        if not self._game.scoring.is_competitive:
            reward = self._play([champion], range(self._deals(size)), self.new_seed()).mean()
            self._point = max(float(reward - self._random_reward) / 100, self._point / 10)
            return
        lists = [self._bot(each) for each in earlier if each != champion]
        results: dict[Player, float] = {}
        if rivals := [*lists, *self._bots]:
            deals = range(self._deals(size / len(rivals)))
            rewards = self._trials.play(rivals, [itself], Payoff(1), self.new_seed(), deals)[0]
            results = dict(zip(rivals, rewards.mean(1), strict=True))
        self._opponents = [itself, *sorted(lists, key=lambda each: -results[each])[:2]]
        bot = max(self._bots, key=lambda each: results[each], default=None)
        easy = EASY * 2 * self._game.scoring.fair_share
        if bot and results[bot] > -easy * self._point:
            self._opponents += [bot, bot]

    def _branch(self, lines: Lines, choices: int, repeats: int, lead_share: float = 0) -> Branches:
        branches = self._trials.branch(
            self._bot(lines),
            self._opponents,
            self._payoff(lead_share),
            self.new_seed(),
            choices=choices,
            repeats=repeats,
            choices_in_a_game=self._choices_in_a_game,
        )
        self._choices_in_a_game = branches.choices_in_a_game
        if repeats and len(branches.counts):
            self._decisions_in_a_branching = branches.decisions / len(branches.counts) / repeats
        return branches

    def _play(
        self, lists: Sequence[Lines], deals: range, seed: int, lead_share: float = 0.0
    ) -> np.ndarray:
        bots, payoff = [*map(self._bot, lists)], self._payoff(lead_share)
        payoffs, decisions = self._trials.play(bots, self._opponents, payoff, seed, deals)
        self._decisions_in_a_game = decisions / payoffs.size
        return payoffs

    def _decisions(self, size: float) -> float:
        # A very short game is so cheap that it may as well have more.
        most = self._effort.most_games * max(self._decisions_in_a_game, SHORT_GAME)
        return size * min(self._effort.work / self._slowness, most)

    def _deals(self, size: float) -> int:
        """The games of this size, with each seat against each opponent equally often."""
        cycle = max(self._game.scoring.teams, 2) * max(len(self._opponents), 1)
        games = max(self._decisions(size) / self._decisions_in_a_game, LEAST_DEALS)
        return cycle * math.ceil(games / cycle)

    def _payoff(self, lead_share: float) -> Payoff:
        if not self._lead_weight:
            return Payoff(1)
        return Payoff(1 - lead_share, lead_share * self._lead_weight)

    def _bot(self, lines: Lines) -> ListBot:
        return ListBot("", "", lines, self._game.numbers)
