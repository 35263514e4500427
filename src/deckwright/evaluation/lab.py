"""One game under study: its players, and how they do against each other on fresh deals."""

import contextlib
import functools
from collections.abc import Sequence

import numpy as np

from deckwright.engine.game import Game
from deckwright.engine.levers import BY_LOT
from deckwright.engine.player import Player
from deckwright.engine.sampling import game_length
from deckwright.evaluation.arena import Arena
from deckwright.evaluation.effort import Effort
from deckwright.evaluation.margins import Margins
from deckwright.evaluation.match import Meeting, play_match
from deckwright.evaluation.pool import Pool
from deckwright.evaluation.statistics import Estimate, Tally, exactly, independent_average
from deckwright.support.errors import InputError
from deckwright.training.plan import Start

MEETINGS_OF_TWO, MEETINGS_OF_ONE = 90, 12  # About how many a tournament has.
FEWEST_GAMES, FEWEST_BY_SEARCH = 200, 40
MOST_SIDES = 20
LARGEST_LAG = 0.03  # A yardstick further behind a bot than this has not shown what is possible.


class Lab:
    """By default, enough measurements for a whole audit hold together."""

    def __init__(
        self,
        game: Game,
        effort: Effort,
        seed: int,
        threads: int,
        margins: Margins | None = None,
        *,
        measurements: int | None = None,
        first_look: int = 0,
        start: Start | None = None,
        adapts_only: bool = False,
    ) -> None:
        self.game = game
        self.effort = effort
        self.threads = threads
        self.margins = margins or Margins()
        self.duel = game.seats == 2
        self.pool = Pool(game, effort, seed, threads, start, adapts_only)
        sides = game.definition.sides
        self.sides = list(sides.names(game.settings)) if sides else []
        self._first_look, self._seated = first_look, dict[tuple[int, int], Game]()
        self._adapts_only = adapts_only
        self._values: dict[Player, float] = {}
        players = len(self.pool.bots) + 12
        in_an_audit = (
            players**game.seats + min(len(self.sides), MOST_SIDES) ** 2 + 2 * len(game.action_names)
        )
        self.arena = Arena(seed, measurements or in_an_audit, first_look)

    @functools.cached_property
    def game_with_all_sides(self) -> Game:
        """With each side drawn by lot, so that every hero and card is in play."""
        if 2 <= len(self.sides) <= MOST_SIDES and not self.draws_sides:
            with contextlib.suppress(InputError):  # A side that is not in use may have no deck.
                return self.game.with_sides(BY_LOT, BY_LOT)
        return self.game

    @functools.cached_property
    def with_all_sides(self) -> "Lab":
        if (game := self.game_with_all_sides) is self.game:
            return self
        lab = Lab(
            game,
            self.effort,
            self.pool.seed,
            self.threads,
            self.margins,
            first_look=self._first_look,
            start=self.pool.latest_start,  # Then it need only learn the other sides.
            adapts_only=self._adapts_only,
        )
        lab.arena.family, lab.pool.report = self.arena.family, self.pool.report
        return lab

    @property
    def latest_start(self) -> Start | None:
        """Of the agent that has learnt the most."""
        widest: Lab = vars(self).get("with_all_sides", self)
        return widest.pool.latest_start

    @property
    def draws_sides(self) -> bool:
        sides = self.game.definition.sides
        return bool(
            sides and all(getattr(self.game.settings, name) == BY_LOT for name in sides.settings)
        )

    def meeting(
        self, *players: Player, game: Game | None = None, label: str = "", share: float = 1
    ) -> Meeting:
        """Seats are swapped between different players. Another `game` needs its own `label`."""
        played = game or self.game
        players = tuple(sorted(players, key=lambda each: each.name))

        def run(games: int, seed: int) -> Meeting:
            result = play_match(
                played,
                players,
                games=games,
                seed=seed,
                threads=self.threads,
                swap_seats=players[0] is not players[-1],
                family=self.arena.family,
                stakes=self.pool.stakes,
            )
            return Meeting.model_validate(dict(result))

        quick = not any(each.samples for each in players)
        key = label, *(each.name for each in players)
        work = share * self.effort.work / (MEETINGS_OF_TWO if self.duel else MEETINGS_OF_ONE)
        return self.arena.trial(
            key, run, lambda: self.size(played, players, work), deals=label, repeats=quick
        )

    def size(self, game: Game, players: Sequence[Player], work: float) -> tuple[int, float]:
        """The games that this much work buys, and the work in one."""
        searches = any(each.samples for each in players)
        length = (
            self.pool.length
            if searches
            else game_length(game, [*players] * (game.seats // len(players)), 8)
        )
        in_a_decision = game.slowness - 1 + float(np.mean([each.work(length) for each in players]))
        in_a_game = length * in_a_decision
        games = max(work / in_a_game, FEWEST_BY_SEARCH if searches else FEWEST_GAMES)
        most = self.effort.most_games * (1 if self.duel else 50)
        return 2 * round(min(games, most) / 2), in_a_game

    def mirror(self, player: Player) -> Meeting:
        return self.meeting(*[player] * self.game.seats)

    def score(self, player: Player, opponent: Player) -> Estimate:
        if player is opponent:
            return exactly(0.5)
        return self.meeting(player, opponent).score_of(player.name)

    def reward(self, player: Player) -> Estimate:
        """Alone, or against the strongest."""
        if not self.duel:
            return self._exact_reward(player) or self.meeting(player).reward
        return self.meeting(player, self.pool.strongest).reward_of(player.name)

    def _exact_reward(self, player: Player) -> Estimate | None:
        solver = self.pool.solver
        if (
            solver is None
            or player.samples
            or (self.game.merging and player is not self.pool.first_yardstick)
        ):
            return None
        if player not in self._values:
            is_solution = player is self.pool.first_yardstick
            self._values[player] = (
                self.pool.solved if is_solution else solver.measure(player)
            ).value
        return exactly(self._values[player])

    def result(self, player: Player) -> Estimate:
        return self.score(player, self.pool.strongest) if self.duel else self.reward(player)

    def span(self) -> Estimate:
        """From `random`'s result to the strongest's. Its low end is kept over 0, to divide by."""
        span = self.result(self.pool.strongest) - self.result(self.pool.random)
        return Estimate(**{name: max(value, 1e-9) for name, value in span})

    def way(self, player: Player) -> Estimate:
        """How far the player gets from `random` to the strongest."""
        if player is self.pool.random:
            return exactly(0)
        if player is self.pool.strongest:
            return exactly(1)
        return ((self.result(self.pool.strongest) - self.result(player)) / self.span()).complement()

    def seat_score(self, player: Player) -> Estimate:
        """Seat 0's score with this player in both seats, and each side in it equally often."""
        scores = [self.mirror(player).score]
        if self.game.side_names:
            scores.append(self.meeting(player, player, game=self._swapped, label="swapped").score)
        return independent_average([each for each in scores if each])

    @functools.cached_property
    def _swapped(self) -> Game:
        assert self.game.side_names is not None
        return self.game.with_sides(*self.game.side_names[::-1])

    def side_score(self, side: str, other: str) -> Estimate:
        """Over both seats, with a player who has learnt every side."""
        first, second = (
            self.with_all_sides._between(*pair).score for pair in ((side, other), (other, side))
        )
        assert first is not None and second is not None
        return independent_average([first, second.complement()])

    def side_stalemates(self, side: str, other: str) -> Estimate:
        pairs = dict.fromkeys([(side, other), (other, side)])
        return independent_average(
            [self.with_all_sides._between(*each).stalemates for each in pairs]
        )

    def _between(self, first: str, second: str) -> Meeting:
        seats, player = (self.sides.index(first), self.sides.index(second)), self.pool.strongest
        if seats not in self._seated:
            self._seated[seats] = self.game.seating(seats)
        share = min(40 / len(self.sides) ** 2, 4)
        return self.meeting(
            player, player, game=self._seated[seats], label=f"sides {seats}", share=share
        )

    def field_score(self, side: str) -> Estimate:
        return independent_average(
            [self.side_score(side, each) for each in self.sides if each != side]
        )

    def in_points(self, rewards: np.ndarray) -> Estimate:
        """The mean of these differences in reward, as a share: 0.01 is one point."""
        reach = max(
            float(np.abs(rewards).max(initial=0)), 2 * self.mirror(self.pool.strongest).spread
        )
        estimate = Tally.of(rewards).estimate((-reach, reach), self.arena.family)
        return estimate * (0.5 / (self.pool.stakes or 1)) if self.duel else estimate / self.span()

    @property
    def is_sound(self) -> bool:
        """Whether its strongest player is good enough to clear the game of a flaw."""
        pool = self.pool
        if pool.solver:
            return True
        if self.duel:
            rivals = pool.heuristics or [pool.random]
            return all(
                self.arena.settled(functools.partial(self.score, pool.strongest, bot), 0.5).low
                > 0.5
                for bot in rivals
            )
        return self.tests(pool.strongest)

    def tests(self, bot: Player) -> bool:
        """Whether some yardstick is about as good as this bot, or better."""
        if self.pool.solver:
            return True
        if not self.duel:
            best = max(self.way(each).mean for each in self.pool.yardsticks)
            return best >= self.way(bot).mean - LARGEST_LAG
        testers = [*self.pool.yardsticks, *self.pool.exploiters.values()]
        return max(self.score(each, bot).mean for each in testers) >= 0.5 - LARGEST_LAG
