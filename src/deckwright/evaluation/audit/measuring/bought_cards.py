"""The strength of cards that a player buys: what it gains to get one free, in place of a purchase.

A player chooses when to buy, so a card is measured at whichever of a few moments suits it best.
"""

from collections.abc import Sequence

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.interventions import NO_ACTION, Intervention, Watched, play_watched
from deckwright.engine.player import Lineup, Player
from deckwright.evaluation.audit.contestants import Sample
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.measuring.obliging import MOMENTS
from deckwright.evaluation.audit.subjects import PricedCard
from deckwright.evaluation.statistics import Tally

MOSTLY = 0.8


class BoughtCards:
    def __init__(self, bench: Bench, cards: Sequence[PricedCard], games: int, seed: int) -> None:
        """These games choose each card's moment, and count for nothing else."""
        self._bench, self.cards = bench, list(cards)
        self.copies_in_a_game = np.ones(len(cards))
        # A player who was made to try the neglected cards knows better what to do with them.
        self._player = bench.roster.obliged or bench.roster.yardstick
        self._free = [bench.game.repriced(dict.fromkeys(card.actions, 0)) for card in cards]
        self._turns = [self._best_turn(at, games // len(cards), seed) for at in range(len(cards))]
        self._gains: dict[str, list[Tally]] = {}

    def _best_turn(self, at: int, games: int, seed: int) -> int:
        """Of the moments after which it can mostly still be bought, that which gains the most."""
        bench, rewards = self._bench, {}
        pairs = [
            pair
            for sample in bench.matches.samples(self._player)
            for pair in sample.against_the_next(self._player, bench.roster.yardstick)
        ]
        each = max(games // (len(pairs) * len(MOMENTS)), 2)
        for turn in (round(moment * bench.median_length) for moment in MOMENTS):
            gift = self._gift(at, turn)
            played = [
                self._play(pair, derive_seed(seed, n), each, gift) for n, pair in enumerate(pairs)
            ]
            if np.mean([each.displaced != NO_ACTION for each in played]) > MOSTLY:
                rewards[turn] = np.mean([each.rewards for each in played])
        return max(rewards, key=lambda turn: rewards[turn], default=0)

    def play(self, sample: Sample, games: int, seed: int, is_open: np.ndarray) -> None:
        """More games, for the cards that are still open."""
        opponent = self._bench.roster.yardstick
        # Only the agents have a halfway.
        pairs = sample.against_the_next(opponent if sample.is_halfway else self._player, opponent)
        each = max(games // (len(pairs) * (int(is_open.sum()) + 1)), 2)
        gains = self._gains.setdefault(sample.name, [Tally()] * len(self.cards))
        for number, pair in enumerate(pairs):
            usual = self._play(pair, derive_seed(seed, number), each, Intervention())
            for at in np.flatnonzero(is_open).tolist():
                gift = self._gift(at, self._turns[at])
                given = self._play(pair, derive_seed(seed, number), each, gift)
                gains[at] += Tally.of((given.rewards - usual.rewards)[given.displaced != NO_ACTION])

    def strengths(self, sample: Sample) -> tuple[np.ndarray, np.ndarray]:
        """Each card's, and their standard errors."""
        return self._bench.means_in_points(self._gains[sample.name])

    def worth_of_a_cost(self, games: int, seed: int) -> float | None:
        """A free card is as strong at any price."""
        return 0.0

    def _gift(self, at: int, turn: int) -> Intervention:
        return Intervention(obliged=self.cards[at].paid_by, first_turn=turn, priced=self._free[at])

    def _play(self, pair: Sequence[Player], seed: int, games: int, how: Intervention) -> Watched:
        game, threads = self._bench.game, self._bench.brief.threads
        return play_watched(game, Lineup(game, pair), seed, np.arange(games), threads, how)
