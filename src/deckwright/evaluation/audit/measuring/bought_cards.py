"""The strength of cards that a player buys: what it gains to get one free, in place of a purchase.

A player chooses when to buy, so a card counts at whichever of a few moments suits it best.
"""

import itertools
from collections.abc import Sequence

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.players.player import Lineup, Player
from deckwright.engine.simulation.interventions import (
    NO_ACTION,
    Intervention,
    Watched,
    play_watched,
)
from deckwright.evaluation.audit.contestants import Sample
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.measuring.obliging import MOMENTS
from deckwright.evaluation.audit.subjects import PricedCard
from deckwright.evaluation.matches.statistics import Tally

MOSTLY = 0.8  # A moment counts if the card can be had this often, beside its likeliest moment.
NEARLY_ALWAYS = 0.8


class BoughtCards:
    def __init__(self, bench: Bench, cards: Sequence[PricedCard]) -> None:
        self._bench, self.cards = bench, list(cards)
        self.copies_in_a_game = np.ones(len(cards))
        # A player who was made to try the neglected cards knows better what to do with them.
        self._player = bench.roster.obliged or bench.roster.yardstick
        self._free = [bench.game.repriced(dict.fromkeys(card.actions, 0)) for card in cards]
        self._gains: dict[str, list[list[Tally]]] = {}  # By sample, card and moment.
        self._gifts, self._needless_gifts = np.zeros((2, len(cards)))

    def play(self, sample: Sample, games: int, seed: int, is_open: np.ndarray) -> None:
        """More games, for the cards that are still open."""
        opponent = self._bench.roster.yardstick
        # Only the agents have a halfway.
        pairs = sample.against_the_next(opponent if sample.is_halfway else self._player, opponent)
        each = max(games // (len(pairs) * len(MOMENTS) * (int(is_open.sum()) + 1)), 2)
        gains = self._gains.setdefault(sample.name, [[Tally()] * len(MOMENTS) for _ in self.cards])
        for number, pair in enumerate(pairs):
            deals = derive_seed(seed, number)
            usual = self._play(pair, deals, each, Intervention())
            for at, moment in itertools.product(np.flatnonzero(is_open), range(len(MOMENTS))):
                given = self._play(pair, deals, each, self._gift(int(at), MOMENTS[moment]))
                was_given = given.displaced != NO_ACTION
                gains[at][moment] += Tally.of((given.rewards - usual.rewards)[was_given])
                self._gifts[at] += was_given.sum()
                self._needless_gifts[at] += np.isin(given.displaced, self.cards[at].paid_by).sum()

    def is_bought_anyway(self, card: PricedCard) -> bool:
        """Whether a free copy nearly always stands in for a bought one, and so shows nothing."""
        at = self.cards.index(card)
        return bool(self._needless_gifts[at] > NEARLY_ALWAYS * self._gifts[at])

    def strengths(self, sample: Sample) -> tuple[np.ndarray, np.ndarray]:
        """Each card's, and their standard errors."""
        return self._bench.means_in_points([_best(each) for each in self._gains[sample.name]])

    def worth_of_a_cost(self, games: int, seed: int) -> float | None:
        """A free card is as strong at any price."""
        return 0.0

    def _gift(self, at: int, moment: float) -> Intervention:
        turn = round(moment * self._bench.median_length)
        return Intervention(obliged=self.cards[at].paid_by, first_turn=turn, priced=self._free[at])

    def _play(self, pair: Sequence[Player], seed: int, games: int, how: Intervention) -> Watched:
        game, threads = self._bench.game, self._bench.brief.threads
        return play_watched(game, Lineup(game, pair), seed, np.arange(games), threads, how)


def _best(moments: list[Tally]) -> Tally:
    most = max(each.count for each in moments)
    return max(
        (each for each in moments if each.count >= MOSTLY * most), key=lambda each: each.mean
    )
