"""One player's results, alone or at a table with others."""

import contextlib
import functools
import itertools
import time
from collections import Counter
from collections.abc import Sequence
from dataclasses import dataclass, field, replace

import numpy as np

from deckwright.compiler.decorators import inline
from deckwright.compiler.faults import RulesError
from deckwright.compiler.jit import Kernel
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.players.player import Lineup, Player
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.engine.scoring import Scoring, share_of_the_win
from deckwright.engine.simulation.playouts import Played, Recorder, play_deals
from deckwright.evaluation.matches.statistics import Estimate, Tally
from deckwright.support.progress import OnProgress, ignore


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
    seats_swapped: bool  # Whether each deal was played in several seatings.
    games: int
    decisions: int
    spread: float  # The standard deviation of the reward, by deal.
    score: Estimate | None  # Its share of the wins. None for one player.
    stalemates: Estimate
    length: Length
    # A report of commit 2790bcf has none of the rest.
    seats: int | None = None
    teams: int | None = None
    fair_share: float | None = None  # The score between equals, if there are opponents.
    scores: tuple[Estimate, ...] = ()  # Each player's, if there are more than two seats.

    @property
    def scoring(self) -> Scoring:
        return Scoring(self.seats or len(self.players), self.teams or len(self.players))

    @property
    def reward(self) -> Estimate:
        return Estimate(mean=self.mean, low=self.low, high=self.high)

    def reward_of(self, player: str) -> Estimate:
        if self.players[0] == player or not self.scoring.is_competitive:
            return self.reward
        assert self.scoring.is_two_sided
        return self.reward * -1

    def score_of(self, player: str) -> Estimate:
        return self.score_at(self.players.index(player))

    def score_at(self, place: int) -> Estimate:
        """That of the player at this place in `players`."""
        assert self.score is not None
        if place == 0 or not self.scoring.is_competitive:
            return self.score
        return self.scores[place] if self.scores else self.score.complement()


class MatchResult(Meeting, Provenance):
    seconds: float  # Of play alone.


@dataclass(frozen=True)
class Totals:
    """The tallies count deals, so all the seatings of a deal are one measurement."""

    reward: Tally = field(default_factory=Tally)
    scores: tuple[Tally, ...] = ()  # By player. With two seats, only the first's.
    stalemates: Tally = field(default_factory=Tally)
    decisions: int = 0
    lengths: Counter[int] = field(default_factory=Counter)
    seconds: float = 0.0

    def __add__(self, other: "Totals") -> "Totals":
        pairs = itertools.zip_longest(self.scores, other.scores, fillvalue=Tally())
        return Totals(
            reward=self.reward + other.reward,
            scores=tuple(mine + theirs for mine, theirs in pairs),
            stalemates=self.stalemates + other.stalemates,
            decisions=self.decisions + other.decisions,
            lengths=self.lengths + other.lengths,
            seconds=self.seconds + other.seconds,
        )


def _summarise(game: Game, stakes: float | None, played: Played) -> Totals:
    limits = game.reward_range
    for reward in (played.rewards.min(), played.rewards.max()):
        if not limits[0] - 1e-6 <= reward <= limits[1] + 1e-6:  # Intervals rely on the limits.
            raise RulesError(f"A reward was {reward:g}, outside the game's range of {limits}.")
    sittings = np.bincount(played.seatings.ravel())[: None if game.seats > 2 else 1]
    by_deal = np.zeros((2 + len(sittings), len(played.courses)))
    decisions = _add_up(played, game.scoring.teams, float(limits[1]), float(stakes or 0), by_deal)
    by_deal /= np.array([sittings[0], len(played.seatings), *sittings])[:, None]
    rewards, stalemates, *scores = map(Tally.of, by_deal)
    lengths = np.bincount(played.courses["turns"].ravel())
    games = Counter({int(turns): int(lengths[turns]) for turns in np.flatnonzero(lengths)})
    return Totals(rewards, tuple(scores), stalemates, decisions, games)


@inline
def _score_at_stakes(reward: float, teams: int, stakes: float) -> float:
    return (1 + (teams - 1) * reward / stakes) / teams


@Kernel
def _add_up(played: Played, teams: int, best: float, stakes: float, by_deal: np.ndarray) -> int:
    """Each deal's first reward, stalemates and scores. It gives all the decisions."""
    decisions = 0
    for deal in range(len(played.courses)):
        for seating in range(len(played.seatings)):
            rewards, course = played.rewards[deal, seating], played.courses[deal, seating]
            by_deal[1, deal] += int(course.stalemate)
            decisions += int(course.decisions)
            for seat in range(len(rewards)):
                player = played.seatings[seating, seat]
                if player == 0:
                    by_deal[0, deal] += rewards[seat]
                if 2 + player >= len(by_deal):
                    continue
                if stakes:
                    by_deal[2 + player, deal] += _score_at_stakes(rewards[seat], teams, stakes)
                else:
                    by_deal[2 + player, deal] += share_of_the_win(rewards, seat, teams, best)
    return decisions


def play_match(
    game: Game,
    players: Sequence[Player],
    *,
    games: int,
    seed: int,
    threads: int,
    rotates: bool = True,
    family: int = 1,
    stakes: float | None = None,
    on_progress: OnProgress = ignore,
    recorder: Recorder | None = None,
) -> MatchResult:
    """Matches with one seed meet the same deals. `family` intervals hold together at 95%.

    The players sit as `Scoring.seatings` says. With `stakes`, the score follows the reward, and
    winning that much is 100%.
    """
    rotates = len(game.scoring.seatings(len(players), rotates)) > 1
    totals = tally_match(
        game, players, games, seed, threads, rotates, stakes, on_progress, recorder
    )
    names = [player.name for player in players]
    meeting = meeting_from(totals, game, names, rotates, family, stakes)
    return MatchResult(**provenance(game, seed), **dict(meeting), seconds=totals.seconds)


def play_mirror(
    game: Game, player: Player, games: int, seed: int, threads: int, stakes: float | None = None
) -> MatchResult:
    """One player takes every seat, and the results are by seat."""
    players = [player] * game.seats
    return play_match(
        game, players, games=games, seed=seed, threads=threads, rotates=False, stakes=stakes
    )


def seed_of_deals(seed: int) -> int:
    return derive_seed("match", seed)


def tally_match(
    game: Game,
    players: Sequence[Player],
    games: int,
    seed: int,
    threads: int,
    rotates: bool,
    stakes: float | None,
    on_progress: OnProgress = ignore,
    recorder: Recorder | None = None,
) -> Totals:
    deals = -(-games // len(game.scoring.seatings(len(players), rotates)))
    chunks = play_deals(
        game,
        Lineup(game, players),
        seed=seed_of_deals(seed),
        deals=deals,
        rotates=rotates,
        threads=threads,
        summarise=functools.partial(_summarise, game, stakes),
        recorder=recorder,
    )
    totals, began = Totals(), time.perf_counter()
    with contextlib.closing(chunks):
        for chunk in chunks:
            totals += chunk
            on_progress(totals.reward.count / deals)
    return replace(totals, seconds=time.perf_counter() - began)


def meeting_from(
    totals: Totals,
    game: Game,
    players: list[str],
    seats_swapped: bool,
    family: int,
    stakes: float | None,
) -> Meeting:
    scoring, lowest, highest = game.scoring, 0.0, 1.0
    if stakes:
        lowest, highest = (
            _score_at_stakes(each, scoring.teams, stakes) for each in game.reward_range
        )
    scores = tuple(each.estimate((lowest, highest), family) for each in totals.scores)
    return Meeting(
        **dict(totals.reward.estimate(game.reward_range, family)),
        players=players,
        seats_swapped=seats_swapped,
        games=totals.lengths.total(),
        decisions=totals.decisions,
        spread=(totals.reward.squares / totals.reward.count) ** 0.5,
        score=None if scoring.is_solo else scores[0],
        stalemates=totals.stalemates.estimate((0, 1), family),
        length=length_of(game.definition.turn_name, totals.lengths),
        seats=scoring.seats,
        teams=scoring.teams,
        fair_share=scoring.fair_share if scoring.is_competitive else None,
        scores=scores if scoring.seats > 2 else (),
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
