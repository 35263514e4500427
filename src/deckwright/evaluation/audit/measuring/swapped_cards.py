"""The strength of cards that must be played sooner or later, which a ban would only delay.

It is what a card adds when it takes the place of any other in an opening hand.
"""

from collections.abc import Sequence

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.players.player import Lineup
from deckwright.engine.simulation.counterfactuals import swapped_openings
from deckwright.evaluation.audit.contestants import Sample
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.subjects import PricedCard
from deckwright.evaluation.matches.statistics import Tally

TRIAL_PAIRS, FEWEST_PAIRS = 100, 10


class SwappedCards:
    def __init__(self, bench: Bench, cards: Sequence[PricedCard]) -> None:
        self._bench, self._peers = bench, [action for card in cards for action in card.actions]
        game, random = bench.game, Lineup(bench.game, [bench.roster.random.first])
        can_swap = game.definition.costs is not None and game.definition.costs.exchange is not None
        self.cards = [
            card
            for card in (cards if can_swap else ())
            if len(
                swapped_openings(game, random, card.actions[0], self._peers, TRIAL_PAIRS, 0).seats
            )
            >= FEWEST_PAIRS
        ]
        self.copies_in_a_game = np.ones(len(self.cards))
        self._gains: dict[str, list[Tally]] = {}

    def play(self, sample: Sample, games: int, seed: int, is_open: np.ndarray) -> None:
        """More games, for the cards that are still open."""
        game, agent, threads = (
            self._bench.game,
            self._bench.roster.yardstick,
            self._bench.brief.threads,
        )
        lineups = [Lineup(game, [player]) for player, _ in sample.players(agent, agent)]
        pairs = max(games // (2 * len(lineups) * int(is_open.sum())), TRIAL_PAIRS)
        gains = self._gains.setdefault(sample.name, [Tally()] * len(self.cards))
        for number, lineup in enumerate(lineups):
            for at in np.flatnonzero(is_open).tolist():
                card, deals = self.cards[at].actions[0], derive_seed(seed, number, at)
                twins = swapped_openings(game, lineup, card, self._peers, pairs, deals)
                gains[at] += Tally.of(np.diff(twins.rewards(game, lineup, threads))[:, 0])

    def strengths(self, sample: Sample) -> tuple[np.ndarray, np.ndarray]:
        """Each card's, and their standard errors."""
        return self._bench.means_in_points(self._gains[sample.name])

    def worth_of_a_cost(self, games: int, seed: int) -> float | None:
        """A card that is played whatever it costs has no price that would make it fair."""
        return None
