"""One player's results, alone or against another."""

import contextlib
import functools
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields, replace

import numpy as np

from deckwright.compiler.faults import RulesError
from deckwright.compiler.jit import Kernel
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.player import Lineup, Player
from deckwright.engine.playouts import play_deals
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.evaluation.statistics import Estimate, Tally
from deckwright.support.progress import Report, ignore


class Length(Result):
    """How long games last, in the game's own unit."""

    unit: str
    mean: float
    median: int
    longest: int
    games: dict[int, int]  # By length.

    def of_each_game(self) -> np.ndarray:
        return np.repeat(list(self.games), list(self.games.values()))


class Meeting(Estimate):
    """`mean`, `low` and `high` are the first player's reward and its interval."""

    players: list[str]
    seats_swapped: bool
    games: int
    decisions: int
    spread: float  # The standard deviation of the reward, by deal.
    score: Estimate | None  # Wins plus half the draws, as a share. None for one player.
    stalemates: Estimate
    length: Length

    @property
    def reward(self) -> Estimate:
        return Estimate(mean=self.mean, low=self.low, high=self.high)

    def reward_of(self, player: str) -> Estimate:
        return self.reward * (1 if self.players[0] == player else -1)

    def score_of(self, player: str) -> Estimate:
        assert self.score is not None
        return self.score if self.players[0] == player else self.score.complement()


class MatchResult(Meeting, Provenance):
    seconds: float  # Of play alone.


@dataclass(frozen=True)
class Totals:
    """The tallies count deals, so a pair of games with swapped seats is one measurement."""

    reward: Tally = field(default_factory=Tally)
    score: Tally = field(default_factory=Tally)
    stalemates: Tally = field(default_factory=Tally)
    decisions: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    seconds: float = 0.0

    def __add__(self, other: "Totals") -> "Totals":
        names = [each.name for each in fields(self)]
        return Totals(*(getattr(self, name) + getattr(other, name) for name in names))


def _summarise(limits: tuple[float, float], stakes: float | None, results: np.ndarray) -> Totals:
    for reward in (results["reward"].min(), results["reward"].max()):
        if not limits[0] - 1e-6 <= reward <= limits[1] + 1e-6:  # Intervals rely on the limits.
            raise RulesError(f"A reward was {reward:g}, outside the game's range of {limits}.")
    by_deal = np.empty((3, len(results)))
    decisions = _average_seatings(results, float(stakes or 0), by_deal)
    rewards, scores, stalemates = map(Tally.of, by_deal)
    lengths = np.bincount(results["turns"].ravel())
    games = Counter({int(turns): int(lengths[turns]) for turns in np.flatnonzero(lengths)})
    return Totals(rewards, scores, stalemates, decisions, games)


@Kernel
def _average_seatings(results: np.ndarray, stakes: float, by_deal: np.ndarray) -> int:
    """The first player's reward, score and stalemates in each deal. It gives all the decisions."""
    decisions, share = 0, 1 / results.shape[1]
    for deal in range(len(results)):
        reward = lead = stalemates = 0.0
        for seating in range(results.shape[1]):
            result = results[deal, seating]
            paid = -result.reward if seating else result.reward
            reward += paid
            lead += paid / stakes if stakes else int(paid > 0) - int(paid < 0)
            stalemates += int(result.stalemate)
            decisions += int(result.decisions)
        by_deal[0, deal], by_deal[2, deal] = reward * share, stalemates * share
        by_deal[1, deal] = (lead * share + 1) / 2
    return decisions


def play_match(
    game: Game,
    players: Sequence[Player],
    *,
    games: int,
    seed: int,
    threads: int,
    swap_seats: bool = True,
    family: int = 1,
    stakes: float | None = None,
    report: Report = ignore,
) -> MatchResult:
    """Matches with one seed meet the same deals. `family` intervals hold together at 95%.

    With `stakes`, the score follows the reward, and winning that much is 100%.
    """
    swap_seats = swap_seats and game.seats == 2
    totals = tally_match(game, players, games, seed, threads, swap_seats, stakes, report)
    names = [player.name for player in players]
    meeting = meeting_from(totals, game, names, swap_seats, family, stakes)
    return MatchResult(**provenance(game, seed), **dict(meeting), seconds=totals.seconds)


def tally_match(
    game: Game,
    players: Sequence[Player],
    games: int,
    seed: int,
    threads: int,
    swap_seats: bool,
    stakes: float | None,
    report: Report = ignore,
) -> Totals:
    deals = -(-games // 2) if swap_seats else games
    chunks = play_deals(
        game,
        Lineup(game, players),
        seed=derive_seed("match", seed),
        deals=deals,
        swap_seats=swap_seats,
        threads=threads,
        summarise=functools.partial(_summarise, game.reward_range, stakes),
    )
    totals, began = Totals(), time.perf_counter()
    with contextlib.closing(chunks):
        for chunk in chunks:
            totals += chunk
            report(totals.reward.count / deals)
    return replace(totals, seconds=time.perf_counter() - began)


def meeting_from(
    totals: Totals,
    game: Game,
    players: list[str],
    seats_swapped: bool,
    family: int,
    stakes: float | None,
) -> Meeting:
    reach = game.reward_range[1] / stakes / 2 if stakes else 0.5
    score = totals.score.estimate((0.5 - reach, 0.5 + reach), family)
    return Meeting(
        **dict(totals.reward.estimate(game.reward_range, family)),
        players=players,
        seats_swapped=seats_swapped,
        games=totals.lengths.total(),
        decisions=totals.decisions,
        spread=(totals.reward.squares / totals.reward.count) ** 0.5,
        score=score if game.seats == 2 else None,
        stalemates=totals.stalemates.estimate((0, 1), family),
        length=length_of(game.definition.turn_name, totals.lengths),
    )


def length_of(unit: str, games: Counter[int]) -> Length:
    turns, counts = np.array(sorted(games.items())).T
    return Length(
        unit=unit,
        mean=float(np.average(turns, weights=counts)),
        median=int(turns[np.searchsorted(counts.cumsum(), counts.sum() / 2)]),
        longest=int(turns[-1]),
        games=dict(sorted(games.items())),
    )
