"""The strongest bots of one, two and three short rules: imitation proposes, and races decide."""

import math
from collections.abc import Collection, Sequence
from dataclasses import dataclass

import numpy as np

from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.player import Lineup, Player
from deckwright.engine.playouts import play_seatings
from deckwright.engine.sampling import game_length
from deckwright.engine.threads import in_order
from deckwright.support.progress import Report, ignore
from deckwright.training.strategies.genome import (
    MOST_RULES,
    Vocabulary,
    as_rules,
    complexity,
    simpler,
)
from deckwright.training.strategies.imitation import Imitation, first_genome

PRICE_OF_A_TERM = 0.1  # In points: what a term must add to be worth remembering.
MUTANTS, RUNNERS = 200, 24
LEAST_DEALS = 32
EASY = 25  # Points ahead.
BLIND = "blind strategy"


@dataclass(frozen=True)
class SearchEffort:
    decisions: int  # Sampled from the teacher.
    restarts: int
    annealing: int  # Options scored, in each restart.
    generations: int
    race: int  # Bot decisions in a race,
    most_games: int  # but no more games than this, between two players.


@dataclass(frozen=True)
class Strategies:
    by_length: list[RuleBot]  # Of at most one rule, two and three.
    blind: RuleBot | None  # The best that ignores the other side, if there is anything to ignore.
    best: RuleBot
    has_other_side: bool  # Whether the named numbers show anything of one.


class StrategySearch:
    """`point` is the reward that makes one point. `rivals` are the quick players to beat."""

    def __init__(
        self,
        game: Game,
        teacher: Player,
        rivals: Sequence[Player],
        point: float,
        effort: SearchEffort,
        seed: int,
        threads: int,
    ) -> None:
        self._game, self._teacher, self._rivals, self._point = game, teacher, list(rivals), point
        self._effort, self._seed, self._threads, self._races = effort, seed, threads, 0
        self._imitation = Imitation(game, teacher, effort.decisions, derive_seed(seed, "sample"))
        self._length = game_length(game, [teacher] * game.seats, 16)
        self._words = self._imitation.vocabulary(game.numbers.names)

    def run(self, report: Report = ignore) -> Strategies | None:
        """None if the game's named numbers never tell two options apart."""
        if (words := self._words) is None:
            return None
        champions: list[np.ndarray] = []
        for most_rules in range(1, MOST_RULES + 1):
            champions.append(
                self._search(words, most_rules, champions[-1:], most_rules / MOST_RULES)
            )
            report(most_rules / (MOST_RULES + 1))
        bots = [self._bot(each, f"{n}-rule strategy") for n, each in enumerate(champions, start=1)]
        best = self._race(champions, self._judges(), share=1)
        own, names = self._game.definition.own_numbers, self._game.numbers.names
        has_other_side = any(names[number] not in own for number in words.testable)
        blind = self._blind(own) if has_other_side else None
        best_bot = next(bot for bot, each in zip(bots, champions, strict=True) if each is best)
        return Strategies(bots, blind, best_bot, has_other_side)

    def _blind(self, own: Collection[str]) -> RuleBot | None:
        words = self._imitation.vocabulary(own)
        if words is None:
            return None
        return self._bot(self._search(words, MOST_RULES, [], share=0.5), BLIND)

    def _judges(self) -> list[Player]:
        return [*self._rivals[:1], self._teacher] if self._game.seats == 2 else []

    def _sparring(self, champion: np.ndarray, generation: int) -> list[Player]:
        """Now and then it must hold up against itself, and always if its rivals are easy."""
        if self._game.seats == 1:
            return []
        itself = self._bot(champion, "")
        lineup = Lineup(self._game, [itself, self._rivals[0]])
        lead = play_seatings(self._game, lineup, [(0, 1)], self._seed, range(200), 1).mean()
        return (
            [*self._rivals, itself]
            if generation % 3 == 1 or lead > EASY * self._point
            else self._rivals
        )

    def _search(
        self, words: Vocabulary, most_rules: int, shorter: list[np.ndarray], share: float
    ) -> np.ndarray:
        effort, seed = self._effort, derive_seed(self._seed, most_rules, len(words.testable))
        steps = min(int(share * effort.annealing / words.values.shape[1]), 40_000) + 100

        def anneal(restart: int) -> np.ndarray:
            start = shorter[0] if shorter and restart % 2 else first_genome(words)
            return self._imitation.anneal(
                start, words, most_rules, steps, derive_seed(seed, restart)
            )

        imitators = list(in_order(anneal, range(effort.restarts), self._threads))
        finalists = [*shorter, *imitators]
        champion = self._race(finalists, self._sparring(imitators[0], 0), share)
        for generation in range(effort.generations):
            mutants = self._imitation.mutants(
                champion, words, most_rules, MUTANTS, derive_seed(seed, "mutants", generation)
            )
            # Mostly those that the teacher would approve of, but its style is not the only one.
            places = np.unique((np.linspace(0, 0.8, RUNNERS) ** 2 * len(mutants)).astype(int))
            runners = [mutants[at : at + 1] for at in places if len(mutants)]
            champion = self._race(
                [champion, *simpler(champion), *runners],
                self._sparring(champion, generation),
                share,
            )
            finalists.append(champion)
        finalists = [self._imitation.tidied(each, words) for each in (champion, *finalists)]
        return self._race(finalists, self._judges(), share)

    def _race(
        self, genomes: list[np.ndarray], opponents: Sequence[Player], share: float
    ) -> np.ndarray:
        """Successive halving, on shared deals. The first genome is kept until the last round."""
        game, self._races = self._game, self._races + 1
        by_rules = {repr(self._bot(each, "").rules): each for each in reversed(genomes)}
        genomes = [genomes[0], *(each for each in by_rules.values() if each is not genomes[0])]
        lineup = Lineup(game, [*(self._bot(each, "") for each in genomes), *opponents])
        across = [[len(genomes) + at] for at in range(len(opponents))] or [[]]
        work = self._length * np.mean(
            [(1 + each.work(self._length)) / 2 for each in opponents] or [1]
        )
        games = share * min(
            self._effort.race / work, self._effort.most_games if opponents else math.inf
        )
        prices = np.array([PRICE_OF_A_TERM * self._point * complexity(each[0]) for each in genomes])
        rounds, totals = math.ceil(math.log2(len(genomes))), np.zeros(len(genomes))
        alive = list(range(len(genomes)))
        played = 0
        seed = derive_seed(self._seed, "race", self._races)
        for left in reversed(range(rounds)):
            seatings = [(runner, *other) for runner in alive for other in across]
            deals = range(
                played, played + max(int(games / rounds / len(seatings) / game.seats), LEAST_DEALS)
            )
            rewards = play_seatings(game, lineup, seatings, seed, deals, self._threads)
            totals[alive] += rewards.reshape(len(alive), -1).sum(1) / len(across)
            played = deals.stop
            alive.sort(key=lambda runner: prices[runner] - totals[runner] / played)
            alive = alive[: 1 << left]
            alive += [0] * bool(left and 0 not in alive)
        return genomes[alive[0]]

    def _bot(self, genome: np.ndarray, name: str) -> RuleBot:
        assert self._words is not None
        numbers = self._game.numbers
        rules = as_rules(genome, numbers.names, len(numbers.of_situation), self._words)
        blind = ", that ignores the other side" * (name == BLIND)
        count = f"{len(rules)} rule{'s' * (len(rules) > 1)}"
        return RuleBot(name, f"The strongest strategy found, of {count}{blind}.", rules)
