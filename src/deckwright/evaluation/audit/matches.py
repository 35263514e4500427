"""Matches between contestants of one game. Each is played once, and kept in an arena."""

import functools
import operator
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from deckwright.agents.loading import RANDOM, load_player
from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.scoring import Scoring
from deckwright.engine.simulation.sampling import game_length
from deckwright.evaluation.audit import contestants
from deckwright.evaluation.audit.arena import Arena
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.contestants import UNTRAINED, Contestant, Sample
from deckwright.evaluation.audit.figures import Figure, across_trainings
from deckwright.evaluation.matches.match import Meeting, Totals, meeting_from, tally_match
from deckwright.evaluation.matches.statistics import Estimate

CONTESTANTS = 12  # About how many a tournament has,
MEETINGS_OF_TWO = 60  # and its meetings, where one of them serves both players.
FEWEST_GAMES, FEWEST_BY_SEARCH = 300, 48
MORE_GAMES_ALONE = 50  # With no opponents, results differ by less, and so need more games.


@dataclass(frozen=True)
class Venue:
    """Where a match is played: a game, under a label that no other game has."""

    game: Game
    label: str
    share: float = 1  # Of the work of a usual meeting.


class Matches:
    def __init__(self, brief: Brief, usual: Venue, stakes: float | None, arena: Arena) -> None:
        self._brief, self.usual, self._stakes, self._arena = brief, usual, stakes, arena
        self._scoring = usual.game.scoring

    def samples(self, *involved: Contestant) -> list[Sample]:
        """One for each training that these contestants stand for."""
        if not any(each.trainings for each in involved):
            return [UNTRAINED]
        return contestants.each_training(max(len(each.members) for each in involved))

    def figure(
        self, measure: Callable[[Sample], Estimate], *involved: Contestant, is_mirror: bool = False
    ) -> Figure:
        """What the measure gives across these contestants' trainings.

        In a mirror, where one contestant has every seat, its trainings also meet each other.
        """
        samples, is_sound = self.samples(*involved), all(each.is_sound for each in involved)
        estimates, games = self._arena.counting(lambda: [measure(each) for each in samples])
        if samples == [UNTRAINED]:
            return Figure(**dict(estimates[0]), is_sound=is_sound, games=games)
        crosses = is_mirror and self._scoring.is_competitive and len(samples) > 1
        has_history = any(each.halfway for each in involved)
        figure = across_trainings(
            estimates,
            self._arena.family,
            crossed=measure(contestants.crossed(len(samples))) if crosses else None,
            halfway=measure(contestants.halfway(len(samples))) if has_history else None,
        )
        trainings = figure.trainings[: max(each.trainings for each in involved)]
        return figure.model_copy(
            update={"is_sound": is_sound, "trainings": trainings, "games": games}
        )

    def mirror(self, sample: Sample, contestant: Contestant, where: Venue | None = None) -> Meeting:
        """It has every seat, and the results are seat 0's."""
        totals = self._totals(sample, contestant, contestant, False, where or self.usual)
        return self._summary(totals, [contestant] * self.usual.game.seats, False)

    def meeting(self, sample: Sample, first: Contestant, second: Contestant) -> Meeting:
        """The first sits in each seat in turn. If order makes no difference, they go by name."""
        pair = self._in_order([first, second])
        return self._summary(self._totals(sample, pair[0], pair[1], True, self.usual), pair, True)

    def _in_order(self, players: Sequence[Contestant]) -> list[Contestant]:
        is_symmetric = self._scoring.is_symmetric
        return sorted(players, key=lambda each: each.name) if is_symmetric else list(players)

    def score(self, sample: Sample, player: Contestant, opponent: Contestant) -> Estimate:
        return self.meeting(sample, player, opponent).score_of(player.name)

    def pooled(self, *players: Contestant) -> Meeting:
        """All their trainings' games as one match, whose intervals cover the deals alone."""
        pair = self._in_order(players)
        swaps = pair[0].name != pair[-1].name
        parts = [
            self._totals(sample, pair[0], pair[-1], swaps, self.usual)
            for sample in self.samples(*players)
        ]
        seated = pair if swaps else pair[:1] * self.usual.game.seats
        return self._summary(functools.reduce(operator.add, parts), seated, swaps)

    def size(self, game: Game, players: Sequence[Player], work: float) -> tuple[int, float]:
        """The games that this much work buys, and the work in one."""
        # A search is too slow to time, so the other player's own games stand for its games.
        quick = [each for each in players if not each.samples]
        seated = [quick[0], quick[-1]][: game.seats] if quick else []
        length = self._arena.once(("length", game, *seated), lambda seed: _length(game, seated))
        in_a_decision = float(np.mean([each.work(length) for each in players])) * game.slowness
        games = max(
            work / (length * in_a_decision),
            FEWEST_GAMES if len(quick) == len(players) else FEWEST_BY_SEARCH,
        )
        most = self._brief.effort.most_games * (
            1 if game.scoring.is_competitive else MORE_GAMES_ALONE
        )
        return round(min(games, most)), length * in_a_decision

    def _summary(self, totals: Totals, seated: Sequence[Contestant], swaps: bool) -> Meeting:
        names = [each.name for each in seated]
        return meeting_from(totals, self.usual.game, names, swaps, self._arena.family, self._stakes)

    def _totals(
        self, sample: Sample, first: Contestant, second: Contestant, swaps: bool, where: Venue
    ) -> Totals:
        game, threads = where.game, self._brief.threads
        lineups: Sequence[tuple[Player, ...]]
        lineups = sample.players(first, second) if swaps else sample.tables(first, game.seats)

        def run(games: int, seed: int) -> Totals:
            each = -(-games // len(lineups))
            parts = [
                tally_match(
                    game,
                    lineup,
                    each,
                    derive_seed(seed, n),
                    threads,
                    swaps,
                    self._stakes,
                )
                for n, lineup in enumerate(lineups)
            ]
            return functools.reduce(operator.add, parts)

        def size() -> tuple[int, float]:
            work = where.share * self._brief.effort.work / _meetings_like(game.scoring, swaps)
            seated = [lineups[0][each] for each in game.scoring.seatings(len(lineups[0]))[0]]
            games, work_in_a_game = self.size(game, seated, work)
            return round(games * sample.share), work_in_a_game

        key = where.label, sample.name, swaps, *lineups
        is_quick = not first.first.samples and not second.first.samples
        return self._arena.trial(key, run, size, deals=(where.label, sample.name), repeats=is_quick)


def _meetings_like(scoring: Scoring, has_two_players: bool) -> int:
    """About how many such meetings share the tournament's work."""
    if not scoring.is_competitive and not has_two_players:
        return CONTESTANTS
    return MEETINGS_OF_TWO if scoring.is_symmetric or not has_two_players else 2 * MEETINGS_OF_TWO


def _length(game: Game, players: list[Player]) -> float:
    return game_length(game, players or [load_player(game, RANDOM)], 16)
