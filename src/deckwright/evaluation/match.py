"""One player's results, alone or against another."""

import contextlib
import functools
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, fields

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.faults import RulesError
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


class MatchResult(Meeting, Provenance):
    seconds: float  # Of play alone.


@dataclass(frozen=True)
class _Totals:
    """The tallies count deals, so a pair of games with swapped seats is one measurement."""

    reward: Tally = field(default_factory=Tally)
    score: Tally = field(default_factory=Tally)
    stalemates: Tally = field(default_factory=Tally)
    decisions: int = 0
    lengths: Counter[int] = field(default_factory=Counter)

    def __add__(self, other: "_Totals") -> "_Totals":
        names = [each.name for each in fields(self)]
        return _Totals(*(getattr(self, name) + getattr(other, name) for name in names))


def _summarise(limits: tuple[float, float], stakes: float | None, results: np.ndarray) -> _Totals:
    for reward in (results["reward"].min(), results["reward"].max()):
        if not limits[0] - 1e-6 <= reward <= limits[1] + 1e-6:  # Intervals rely on the limits.
            raise RulesError(f"A reward was {reward:g}, outside the game's range of {limits}.")
    # One row for each seating, signed for the first player.
    rewards = np.ascontiguousarray(results["reward"].T)
    rewards[1:] *= -1
    lengths = np.bincount(results["turns"].ravel())
    return _Totals(
        reward=Tally.of(rewards.mean(axis=0)),
        score=Tally.of(((rewards / stakes if stakes else np.sign(rewards)).mean(axis=0) + 1) / 2),
        stalemates=Tally.of(results["stalemate"].T.astype(float, order="C").mean(axis=0)),
        decisions=int(results["decisions"].sum()),
        lengths=Counter({int(turns): int(lengths[turns]) for turns in np.flatnonzero(lengths)}),
    )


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
    totals, began = _Totals(), time.perf_counter()
    with contextlib.closing(chunks):
        for chunk in chunks:
            totals += chunk
            report(totals.reward.count / deals)
    seconds = time.perf_counter() - began
    reach = game.reward_range[1] / stakes / 2 if stakes else 0.5
    return MatchResult(
        **provenance(game, seed),
        **dict(totals.reward.estimate(game.reward_range, family)),
        players=[player.name for player in players],
        seats_swapped=swap_seats,
        games=totals.lengths.total(),
        decisions=totals.decisions,
        spread=(totals.reward.squares / totals.reward.count) ** 0.5,
        score=totals.score.estimate((0.5 - reach, 0.5 + reach), family)
        if game.seats == 2
        else None,
        stalemates=totals.stalemates.estimate((0, 1), family),
        length=_length(game.definition.turn_name, totals.lengths),
        seconds=seconds,
    )


def _length(unit: str, games: Counter[int]) -> Length:
    turns, counts = np.array(sorted(games.items())).T
    return Length(
        unit=unit,
        mean=float(np.average(turns, weights=counts)),
        median=int(turns[np.searchsorted(counts.cumsum(), counts.sum() / 2)]),
        longest=int(turns[-1]),
        games=dict(sorted(games.items())),
    )
