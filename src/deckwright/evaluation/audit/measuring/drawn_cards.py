"""The strength of cards that a player is dealt: what it costs to be unable to play one.

In each game a random few of the cards are banned, so the same games measure them all.
"""

import functools
import itertools
from collections.abc import Sequence

import numpy as np

from deckwright.compiler.faults import RulesError
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, Player
from deckwright.engine.simulation.interventions import FORCED, Intervention, Watched, play_watched
from deckwright.evaluation.audit.contestants import Sample
from deckwright.evaluation.audit.measuring.bans import ban_of, solved_loss
from deckwright.evaluation.audit.measuring.bench import Bench
from deckwright.evaluation.audit.players.recruiting import draws_sides
from deckwright.evaluation.audit.subjects import PricedCard

# Bans add up unevenly, so every card is banned as often as any other, in every round of games.
ODDS_OF_A_BAN = 0.15
GAMES_TO_SEE_A_DECK = 1_000
GAMES_TO_TRY_A_BAN, MOSTLY = 100, 0.5
LEAST_SHARE_DRAWN = 0.02
FEWEST_GAMES, LARGEST_BATCH = 50, 50_000
PRICE_GROUPS = 3
COUNTING_ERROR = 0.01


class DrawnCards:
    """A *holder* is one seat with one side. A card is measured over the holders that have it."""

    def __init__(self, bench: Bench, cards: Sequence[PricedCard]) -> None:
        self._bench, self._holders = bench, _holders(bench.game)
        players = bench.roster.yardstick.first, bench.roster.random.first
        seen = [
            [
                self._play(holder, [player], 0, GAMES_TO_SEE_A_DECK)
                for holder in range(len(self._holders))
            ]
            for player in players
        ]
        # By player, holder and card: the share of games in which the card can be played.
        shares = np.array(
            [[[_came_up(each, card) for card in cards] for each in row] for row in seen]
        )
        is_met = np.asarray(shares.any((0, 1)))
        self.unavoidable = [card for card in cards if self._is_unavoidable(card)]
        is_met &= [card not in self.unavoidable for card in cards]
        self.cards = [card for card, met in zip(cards, is_met, strict=True) if met]
        shares = shares[:, :, is_met]
        self._is_held = np.asarray(shares.any(0))
        self.copies_in_a_game = self._copies_drawn(shares[0])
        self._sums: dict[str, np.ndarray] = {}

    def _is_unavoidable(self, card: PricedCard) -> bool:
        """Whether a ban only delays it, because in the end nothing else is legal."""
        random, ban = [self._bench.roster.random.first], ban_of(self._bench, card.actions)
        free, banned = (
            sum(
                _came_up(self._play(holder, random, 0, GAMES_TO_TRY_A_BAN, each), card)
                for holder in range(len(self._holders))
            )
            for each in (None, ban)
        )
        return banned > MOSTLY * free

    def _copies_drawn(self, shares: np.ndarray) -> np.ndarray:
        """One share of the deck stands for every card, or a dear card would seem the rarer."""
        copies = np.array([card.copies for card in self.cards], float)
        odds_of_a_copy = (1 - (1 - shares) ** (1 / copies))[self._is_held]
        share = float(np.median(odds_of_a_copy)) if len(odds_of_a_copy) else 1.0
        return np.asarray(copies * max(share, LEAST_SHARE_DRAWN))

    def play(self, sample: Sample, games: int, seed: int, is_open: np.ndarray) -> None:
        """More games, for the holders of the cards that are still open."""
        agent, holders = (
            self._bench.roster.yardstick,
            np.flatnonzero(self._is_held[:, is_open].any(1)),
        )
        pairs = sample.against_the_next(agent, agent)
        each = max(games // (len(pairs) * len(holders)), FEWEST_GAMES)
        sums = self._sums.setdefault(sample.name, np.zeros((3, *self._is_held.shape)))
        for (number, pair), holder in itertools.product(enumerate(pairs), holders.tolist()):
            for first in range(0, each, LARGEST_BATCH):
                size, batch = min(each - first, LARGEST_BATCH), derive_seed(seed, number, first)
                sums[:, holder] += self._regress(holder, pair, batch, size)

    def strengths(self, sample: Sample) -> tuple[np.ndarray, np.ndarray]:
        """Each card's, for one copy that is drawn, and their standard errors."""
        products, squares, noise = self._sums[sample.name]
        weights = self._is_held / self._is_held.sum(0) / np.maximum(squares, 1e-9)
        weights *= self._bench.point_scale / self.copies_in_a_game
        return -(products * weights).sum(0), np.sqrt(((noise + 1) * weights**2).sum(0))

    def _regress(self, holder: int, pair: Sequence[Player], seed: int, games: int) -> np.ndarray:
        """By card: the sums from which the effect of its ban, and the error of that, follow."""
        generator = np.random.default_rng(derive_seed(seed, holder))
        is_banned = generator.random((games, len(self.cards))) < ODDS_OF_A_BAN
        banned = np.zeros((games, len(self._bench.game.action_names)), np.int8)
        for card, flags in zip(self.cards, is_banned.T, strict=True):
            banned[np.ix_(flags, card.actions)] = 1
        rewards = self._play(holder, pair, seed, games, Intervention(banned=banned)).rewards
        bans, results = is_banned - is_banned.mean(0), rewards - rewards.mean()
        return np.array(
            [results @ bans, np.square(bans).sum(0), np.square(results) @ np.square(bans)]
        )

    def worth_of_a_cost(self, games: int, seed: int) -> float | None:
        """The strength that a card loses for each point of cost, if that is clear."""
        players, costs = self._players_at_any_price(), [card.cost for card in self.cards]
        step = max(round(float(np.median(costs)) / 4), 1)
        # Rules need not expect a card to cost more than the dearest does.
        raised = [at for at, cost in enumerate(costs) if cost + step <= max(costs)]
        if not players or not any(self.cards[at].paid_by for at in raised):
            return None
        each = max(games // (len(players) * len(self._holders) * (PRICE_GROUPS + 1)), 2)
        try:
            losses = [
                self._losses_at_higher_prices(
                    holder, player, derive_seed(seed, n), each, raised, step
                )
                for n, player in enumerate(players)
                for holder in range(len(self._holders))
            ]
        except RulesError:  # The rules count on some card being affordable.
            return None
        loss = self._bench.in_points(np.concatenate(losses))
        copies = float((self._is_held * self.copies_in_a_game)[:, raised].sum(1).mean())
        return loss.mean / copies / step if loss.low > 0 else None

    def loss_at_a_cost(self, at: int, cost: int, games: int, seed: int) -> float:
        """The strength that one card loses at this cost. It is 0 if that cannot be tried."""
        players, holders = self._players_at_any_price(), np.flatnonzero(self._is_held[:, at])
        prices, losses = dict.fromkeys(self.cards[at].actions, cost), []
        each = max(games // max(2 * len(players) * len(holders), 1), FEWEST_GAMES)
        for (number, player), holder in itertools.product(enumerate(players), holders.tolist()):
            play = functools.partial(self._play, holder, [player], derive_seed(seed, number), each)
            try:
                dearer = play(Intervention(priced=self._holders[holder][0].repriced(prices)))
            except RulesError:  # Rules need not expect a card to cost more than the dearest does.
                return 0.0
            losses.append((play().rewards - dearer.rewards).mean())
        if not losses:
            return 0.0
        return float(np.mean(losses) * self._bench.point_scale / self.copies_in_a_game[at])

    def _players_at_any_price(self) -> Sequence[Player]:
        """A solution cannot play at other prices, so the best list stands in for it."""
        roster = self._bench.roster
        if roster.solver:
            return [each.first for each in roster.found[-1:]]
        return roster.yardstick.members

    def _losses_at_higher_prices(
        self, holder: int, player: Player, seed: int, games: int, raised: list[int], step: int
    ) -> np.ndarray:
        """The cards are made dearer in groups, because all at once would be another game."""
        usual, losses = self._play(holder, [player], seed, games).rewards, np.zeros(games)
        for group in range(PRICE_GROUPS):
            cards = [self.cards[at] for at in raised[group::PRICE_GROUPS]]
            prices = {action: card.cost + step for card in cards for action in card.actions}
            dearer = Intervention(priced=self._holders[holder][0].repriced(prices))
            losses += usual - self._play(holder, [player], seed, games, dearer).rewards
        return losses

    def _play(
        self,
        holder: int,
        pair: Sequence[Player],
        seed: int,
        games: int,
        intervention: Intervention | None = None,
    ) -> Watched:
        game, seat = self._holders[holder]
        deals, threads = game.seats * np.arange(games) + seat, self._bench.brief.threads
        lineup, seed = Lineup(game, pair), derive_seed("cards", seed, holder)
        return play_watched(game, lineup, seed, deals, threads, intervention or Intervention())


class SolvedCards(DrawnCards):
    """A solution has no second choice to fall back on, so the game is solved again for each ban."""

    def play(self, sample: Sample, games: int, seed: int, is_open: np.ndarray) -> None:
        """No games are needed."""

    def strengths(self, sample: Sample) -> tuple[np.ndarray, np.ndarray]:
        losses = [solved_loss(self._bench, card.actions) for card in self.cards]
        copies = self._is_held.mean(0) * self.copies_in_a_game
        means = np.array([each.mean for each in losses]) / copies
        bounds = np.array([each.high - each.mean for each in losses]) / copies
        # The copies in a game were counted in a sample, which makes every strength a little unsure.
        return means, bounds + COUNTING_ERROR * means


def _holders(game: Game) -> list[tuple[Game, int]]:
    """Each is a game and a seat in it. The other seats' sides are still drawn by lot."""
    if game.definition.sides is None or not draws_sides(game):
        return [(game, seat) for seat in range(game.seats)]
    lots = game.rules[game.definition.sides.field][: game.seats].tolist()
    return [
        (game.seating([*lots[:seat], side, *lots[seat + 1 :]]), seat)
        for side in range(len(game.all_sides))
        for seat in range(game.seats)
    ]


def _came_up(watched: Watched, card: PricedCard) -> float:
    return float((watched.uses[:, list(card.actions)].max(1) >= FORCED).mean())
