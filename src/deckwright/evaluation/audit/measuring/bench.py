"""The figures of a frozen roster that several findings and claims share."""

import functools
from collections.abc import Callable, Sequence
from dataclasses import dataclass

import numpy as np

from deckwright.agents.exact.solution import Solution
from deckwright.agents.exact.solver import Solver
from deckwright.engine.game import Game
from deckwright.engine.players.player import PythonPlayer
from deckwright.evaluation.audit.arena import Arena
from deckwright.evaluation.audit.brief import Brief
from deckwright.evaluation.audit.contestants import Contestant, Sample
from deckwright.evaluation.audit.figures import Figure
from deckwright.evaluation.audit.matches import Matches, Venue
from deckwright.evaluation.audit.players.recruiting import EXPLOITABILITY
from deckwright.evaluation.audit.players.roster import MOST_SIDES, Roster, Rosters
from deckwright.evaluation.audit.subjects import Subjects, find_subjects
from deckwright.evaluation.matches.match import Meeting
from deckwright.evaluation.matches.statistics import Estimate, Tally, exactly, independent_average

OTHER_PLAYERS = 12  # About how many an audit has, besides the bots.


def with_sides_moved(game: Game) -> list[Game]:
    """The game with its sides one seat further round the table, then two, and so on."""
    sides = game.side_names or ()
    return [game.with_sides(sides[steps:] + sides[:steps]) for steps in range(1, len(sides))]


class Bench:
    def __init__(self, brief: Brief, roster: Roster, arena: Arena) -> None:
        self.brief, self.roster, self.game, self.arena = brief, roster, roster.game, arena
        self.scoring = roster.game.scoring
        self.matches = Matches(brief, Venue(roster.game, roster.label), roster.stakes, arena)

    @functools.cached_property
    def subjects(self) -> Subjects:
        players = self.roster.random.first, self.roster.yardstick.first
        return find_subjects(self.game, players, self.brief.meant_to_be_bad)

    @functools.cached_property
    def at_other_sizes(self) -> list["Bench"]:
        return [Bench(self.brief, each, self.arena) for each in self.roster.other_sizes]

    def score(self, player: Contestant, opponent: Contestant) -> Figure:
        """With the opponent in all the other seats, or as the other team."""
        return self.matches.figure(
            lambda sample: self.matches.score(sample, player, opponent), player, opponent
        )

    def of_mirror(self, player: Contestant, read: Callable[[Meeting], Estimate]) -> Figure:
        """Something of its games against itself."""
        return self.matches.figure(
            lambda sample: read(self.matches.mirror(sample, player)), player, is_mirror=True
        )

    def stalemates(self, player: Contestant) -> Figure:
        return self.of_mirror(player, lambda meeting: meeting.stalemates).within(0, 1)

    def mean_length(self, player: Contestant) -> Figure:
        def mean(meeting: Meeting) -> Estimate:
            turns = meeting.length.of_each_game()
            return Tally.of(turns).estimate((turns.min(), turns.max()), self.arena.family)

        return self.of_mirror(player, mean)

    def forced_stalemates(self) -> Figure:
        staller, target = self.roster.staller, self.roster.strongest
        assert staller is not None
        return self.matches.figure(
            lambda sample: self.matches.meeting(sample, staller, target).stalemates, staller, target
        ).within(0, 1)

    def seat_score(self, player: Contestant, seat: int = 0) -> Figure:
        """With this player in every seat, and any sides that differ going round the table."""

        def measure(sample: Sample) -> Estimate:
            meetings = [self.matches.mirror(sample, player)]
            for venue in self._with_sides_moved:
                meetings.append(self.matches.mirror(sample, self._playing_at(venue, player), venue))
            return independent_average([each.score_at(seat) for each in meetings])

        return self.matches.figure(measure, player, is_mirror=True)

    def plays_every_side(self, player: Contestant) -> bool:
        """A solution that the designer gave knows only the settings that it was made for."""
        is_given = isinstance(player.first, Solution) and player in self.roster.bots
        return not (is_given and self.game.side_names)

    @functools.cached_property
    def _with_sides_moved(self) -> list[Venue]:
        return [
            Venue(game, f"{self.roster.label}, sides moved by {steps}")
            for steps, game in enumerate(with_sides_moved(self.game), start=1)
        ]

    def _playing_at(self, venue: Venue, player: Contestant) -> Contestant:
        """With the sides moved, a solved game is another game, with a solution of its own."""
        if not isinstance(player.first, Solution):
            return player
        target, solver = EXPLOITABILITY * (self.roster.stakes or 1), Solver(venue.game)
        return self.arena.once(venue.label, lambda seed: Contestant.of(solver.solve(target)[0]))

    def reward(self, player: Contestant) -> Figure:
        """Against the strongest, or with no opponents in every seat."""
        if not self.roster.is_competitive:
            return self.matches.figure(lambda sample: self.lone_reward(sample, player), player)
        rival = self.roster.rival_of(player)
        return self.matches.figure(
            lambda sample: self.matches.meeting(sample, player, rival).reward_of(player.name),
            player,
            rival,
        )

    def lone_reward(self, sample: Sample, player: Contestant) -> Estimate:
        solver, solved = self.roster.solver, self.roster.solved
        if solved and player.first is self.roster.yardstick.first:
            return exactly(solved.value)
        # A model may choose by chance without saying so, and then has no odds to read.
        has_odds = not player.first.samples and not isinstance(player.first, PythonPlayer)
        if solver is None or not has_odds or self.game.merging:
            return self.matches.mirror(sample, player).reward
        key = "value", self.roster.label, player.first
        return exactly(self.arena.once(key, lambda seed: solver.measure(player.first).value))

    def result(self, player: Contestant) -> Figure:
        """Its score against the strongest, or with no opponents its reward."""
        if self.roster.is_competitive:
            return self.score(player, self.roster.rival_of(player))
        return self.reward(player)

    def way(self, player: Contestant) -> Figure:
        """How far the player gets from `random` to the strongest."""
        rival = self.roster.rival_of(player)
        if player.name in (self.roster.random.name, rival.name):  # They are the ends of the scale.
            return Figure(
                **dict(exactly(float(player.name == rival.name))), is_sound=rival.is_sound
            )

        def measure(sample: Sample) -> Estimate:
            shortfall = self._shortfall(sample, player, rival)
            return (shortfall / self.span(sample, rival)).complement()

        return self.matches.figure(measure, player, rival)

    def span(self, sample: Sample, best: Contestant) -> Estimate:
        """From `random`'s result to this player's. Its low end is kept over 0, to divide by."""
        span = self._shortfall(sample, self.roster.random, best)
        return Estimate(**{name: max(value, 1e-9) for name, value in span})

    def _shortfall(self, sample: Sample, player: Contestant, best: Contestant) -> Estimate:
        if self.roster.is_competitive:
            return exactly(self.scoring.fair_share) - self.matches.score(sample, player, best)
        return self.lone_reward(sample, best) - self.lone_reward(sample, player)

    def in_points(self, differences: np.ndarray) -> Estimate:
        """The mean of these differences in reward, as a share: 0.01 is one point."""
        reach = max(float(np.abs(differences).max(initial=0)), 2 * self._spread)
        return Tally.of(differences).estimate((-reach, reach), self.arena.family) * self.point_scale

    def means_in_points(self, tallies: Sequence[Tally]) -> tuple[np.ndarray, np.ndarray]:
        """The means of these differences in reward, and their standard errors, as shares."""
        means = np.array([each.mean for each in tallies])
        errors = np.array([(each.squares + 1) ** 0.5 / max(each.count, 1) for each in tallies])
        return self.point_scale * means, self.point_scale * errors

    @functools.cached_property
    def point_scale(self) -> float:
        """The share of score, or of the way from random play, that a unit of reward is."""
        if self.roster.is_competitive:
            return self.scoring.score_of_a_reward / (self.roster.stakes or 1)
        best = self.roster.strongest
        spans = [self.span(sample, best).mean for sample in self.matches.samples(best)]
        # Where skill gains nothing, the least gain that would count as skill stands in for it.
        least = self.brief.margins.luck_gain / 100 * self._spread
        return 1 / max(float(np.mean(spans)), least, 1e-9)

    @functools.cached_property
    def _spread(self) -> float:
        players = self.roster.yardstick, self.roster.random
        return max(self.matches.pooled(each).spread for each in players) or 1.0

    @functools.cached_property
    def median_length(self) -> int:
        return self.matches.pooled(self.roster.yardstick).length.median


@dataclass(frozen=True)
class Benches:
    """They share one arena, so that all of their intervals hold together."""

    usual: Bench
    all_sides: Bench

    @property
    def arena(self) -> Arena:
        return self.usual.arena


def set_up_benches(
    brief: Brief, rosters: Rosters, measurements: int | None = None, first_look: int = 0
) -> Benches:
    """By default, enough `measurements` for a whole audit hold together."""
    game = brief.game
    in_an_audit = (
        (len(rosters.usual.bots) + OTHER_PLAYERS) ** min(game.seats, 2)
        + sum(each.game.seats for each in rosters.usual.other_sizes)
        + min(len(game.all_sides), MOST_SIDES) ** 2
        + 3 * len({*game.option_names})
    )
    arena = Arena(brief.seed, measurements or in_an_audit, first_look)
    usual = Bench(brief, rosters.usual, arena)
    return Benches(usual, Bench(brief, rosters.by_lot, arena) if rosters.by_lot else usual)
