"""The strongest priority lists of a game, found by play alone.

It is policy iteration. In each generation the champion's options are played out, a beam search
proposes lists that would have chosen better, and they race the champion on fresh deals.
"""

from collections.abc import Collection, Sequence
from dataclasses import dataclass

from deckwright.agents.list_bot import ListBot
from deckwright.agents.priority_list import MOST_LINES, Lines, length, numbers_in
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.support.progress import OnProgress, ignore
from deckwright.training.strategies.advantages import Advantages
from deckwright.training.strategies.edits import simplifications
from deckwright.training.strategies.proposals import propose
from deckwright.training.strategies.referee import Referee, SearchEffort
from deckwright.training.strategies.vocabulary import Vocabulary

SIMPLE_LINES, DEGENERATE_LINES = 5, 3  # The longest lists that an audit may call so.
BLIND = "blind strategy"
REMEMBERED = 10  # Earlier champions.
PATIENCE = 0.2  # The search stops when this share of its generations fail in a row.
FIRST_SIZE, LAST_SIZE = 0.3, 1.7  # Of a generation, where the average has 1.
SHORT_SIZE = 0.3  # Of each step in the search for a shorter or a blind list.
LEAD_UNTIL = 0.6  # The share of the generations in which races count the final lead.


@dataclass(frozen=True)
class Strategies:
    by_length: list[ListBot]  # The best of each length that was worth its lines, shortest first.
    blind: list[ListBot]  # The best that ignores the other side, then a short one if it is long.
    has_other_side: bool  # Whether the named numbers show anything of one.

    @property
    def best(self) -> ListBot:
        return self.by_length[-1]

    @property
    def judged(self) -> list[ListBot]:
        """Those that an audit's findings rest on, the plainest first."""
        short = [
            bot for lines in (1, DEGENERATE_LINES, SIMPLE_LINES) for bot in self.at_most(lines)
        ]
        return list(dict.fromkeys([*short, self.best, *self.blind[::-1]]))

    def at_most(self, lines: int) -> list[ListBot]:
        """The best list that is so short, if there is one."""
        return [bot for bot in self.by_length if bot.length <= lines][-1:]


class StrategySearch:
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
        self._game, self._effort, self._threads = game, effort, threads
        self._referee = Referee(game, bots, stakes, effort, seed, threads)
        self._champions: list[Lines] = []
        self._champion: ListBot | None = None

    def champion(self, on_progress: OnProgress = ignore) -> ListBot | None:
        """The best list of any length. It is None if the game never offers a choice."""
        if self._champion is None and len(self._referee.random_sample.counts):
            self._champion = self._named(self._climb(on_progress))
        return self._champion

    def earlier_champions(self, most: int) -> list[ListBot]:
        """A spread of the lists that the champion replaced, which play in other styles."""
        earlier = self._champions[:-1]
        spread = earlier[:: -(-len(earlier) // most) or 1]
        return [ListBot("earlier strategies", "", each, self._game.numbers) for each in spread]

    def strategies(self, on_progress: OnProgress = ignore) -> Strategies | None:
        if (champion := self.champion(on_progress)) is None:
            return None
        found = self._shortened(champion.lines, on_progress)
        lines = self._referee.race(found, size=1)[0]
        best = champion if lines == champion.lines else self._named(lines)
        shorter = [self._named(each) for each in reversed(found) if 0 < length(each) < best.length]
        own, samples = self._game.definition.own_numbers, [self._referee.random_sample]
        varied = Vocabulary.from_samples(self._game, samples, self._game.numbers.names).names
        has_other_side = not varied <= {*own}
        blind = self._blind(lines, own) if has_other_side else []
        return Strategies([*shorter, best], blind, has_other_side)

    def _climb(self, on_progress: OnProgress) -> Lines:
        referee, generations, failures = self._referee, self._effort.generations, 0
        champion: Lines = ()
        base = champion
        for generation in range(generations):
            progress = generation / max(generations - 1, 1)
            # Early gains are large, and need few games. A final lead shows them even in lost games.
            size = FIRST_SIZE + (LAST_SIZE - FIRST_SIZE) * progress
            lead_share = max(1 - progress / LEAD_UNTIL, 0)
            # Later it is steadier than the result but may mislead, so it guides every other time.
            guide = max(lead_share, 0.5 * (generation % 2))
            proposals = self._proposals(base, MOST_LINES, size / 2, guide)
            winner, *losers = referee.race([champion, *proposals], size / 2, lead_share)
            if winner != champion:
                referee.crown(winner, self._champions[-REMEMBERED:], size / 10)
                self._champions.append(winner)
                champion, base, failures = winner, winner, 0
            else:
                # A change may pay only with a second, as a card must be both bought and played.
                base = losers[0] if losers and base == champion else champion
                failures += 0 if lead_share else 1
            on_progress((generation + 1) / generations)
            if failures >= PATIENCE * generations:
                break
        finalist = referee.race([champion, *self._champions[-REMEMBERED:]], size=1)[0]
        return referee.pruned(finalist, size=1.5)

    def _shortened(self, lines: Lines, on_progress: OnProgress) -> list[Lines]:
        """The list, and then the best that is found of each shorter length."""
        found = [lines]
        for most_lines in range(length(lines) - 1, 0, -1):
            if length(found[-1]) > most_lines:
                starts = [*simplifications(found[-1]), *self._champions, ()]
                starts = [each for each in starts if length(each) <= most_lines]
                # The lengths that findings rest on get more generations.
                is_judged = most_lines in (SIMPLE_LINES, DEGENERATE_LINES)
                generations = self._effort.generations // (6 if is_judged else 16)
                found.append(
                    self._improved(
                        self._referee.race(starts, SHORT_SIZE)[0], most_lines, generations
                    )
                )
            on_progress(1 - most_lines / MOST_LINES)
        return found

    def _blind(self, best: Lines, own: Collection[str]) -> list[ListBot]:
        lines = tuple(line for line in best if numbers_in((line,)) <= {*own})
        if lines != best:
            lines = self._improved(lines, MOST_LINES, self._effort.generations // 4, own)
        bots = [self._named(lines, BLIND)]
        if length(lines) > DEGENERATE_LINES:
            while length(lines) > DEGENERATE_LINES:
                shorter = [each for each in simplifications(lines) if len(each) < len(lines)]
                lines = self._referee.race(shorter, SHORT_SIZE)[0]
            lines = self._improved(lines, DEGENERATE_LINES, 1, own)
            bots.append(self._named(lines, f"short {BLIND}"))
        return [bot for bot in bots if bot.lines]

    def _improved(
        self,
        lines: Lines,
        most_lines: int,
        generations: int,
        allowed: Collection[str] | None = None,
    ) -> Lines:
        """A few small generations, against the field as it stands."""
        for generation in range(max(generations, 1)):
            proposals = self._proposals(
                lines, most_lines, SHORT_SIZE, 0.5 * (generation % 2), allowed
            )
            lines = self._referee.race([lines, *proposals], SHORT_SIZE)[0]
        return self._referee.pruned(lines, SHORT_SIZE)

    def _proposals(
        self,
        base: Lines,
        most_lines: int,
        size: float,
        lead_share: float,
        allowed: Collection[str] | None = None,
    ) -> list[Lines]:
        game, referee = self._game, self._referee
        sample = referee.sample(base, size, lead_share)
        if not len(sample.counts):
            return []
        # Some numbers move only in good play, and others only in bad.
        samples = [sample, referee.random_sample]
        words = Vocabulary.from_samples(
            game, samples, game.numbers.names if allowed is None else allowed
        )
        advantages, tries = Advantages(game, sample, self._threads), self._effort.tries
        return propose(
            base, advantages, words, referee.price, most_lines, tries, referee.new_seed()
        )

    def _named(self, lines: Lines, name: str = "") -> ListBot:
        count = length(lines)
        size = "1 line" if count == 1 else f"{count} lines"
        ending = ", that ignores the other side." if name else "."
        description = f"The strongest strategy found, of {size}{ending}"
        return ListBot(name or f"{count}-line strategy", description, lines, self._game.numbers)
