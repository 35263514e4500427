"""The players of a game under study. Each stage returns a new roster, with more of it filled in."""

from collections.abc import Mapping
from dataclasses import dataclass, field, replace
from typing import Self

from deckwright.agents.exact.solver import Solver, Strength
from deckwright.agents.list_bot import ListBot
from deckwright.agents.loading import RANDOM, SEARCH
from deckwright.engine.game import Game
from deckwright.engine.provenance import Result
from deckwright.evaluation.audit.contestants import Contestant
from deckwright.evaluation.matches.statistics import Estimate
from deckwright.training.plan import History, Start
from deckwright.training.strategies.search import Strategies

AGENT, SOLUTION, STALLER, EXPLOITER = "agent", "solution", "staller", "exploiter"
STRONGEST, STRATEGY, BLIND = ROLES = "strongest", "strategy", "blind"  # What a claim may name.
USUAL, ALL_SIDES = "usual", "all sides"
MOST_SIDES = 20


class Trained(Result):
    """One finished training."""

    end: Start
    halfway: Start
    history: History
    description: str


class Challenge(Result):
    challenger: str
    target: str
    round: int  # From 1.
    with_all_sides: bool
    lead: Estimate  # How far the challenger came out ahead, as a share: 0.05 is 5 points.
    won: bool


@dataclass(frozen=True)
class Roster:
    game: Game
    label: str  # USUAL, ALL_SIDES or its number of players.
    stakes: float | None  # What a win is usually worth, if wins differ in size.
    bots: tuple[Contestant, ...]  # `random`, the game's own, and then the designer's.
    solver: Solver | None  # If the game is small enough.

    # What finding players adds, as far as it is needed:
    lists: tuple[ListBot, ...] = ()  # The best that was found by play, and then earlier ones.
    strategies: Strategies | None = None
    solved: Strength | None = None
    trainings: tuple[Trained, ...] = ()
    before_self_play: tuple[Trained, ...] = ()
    learner: Contestant | None = None  # The solution, or the agent of those trainings.
    searcher: Contestant | None = None

    # What challenging them adds:
    challenges: tuple[Challenge, ...] = ()
    joined: tuple[Contestant, ...] = ()  # Exploiters that won.
    best: Contestant | None = None
    is_sound: bool = True

    # What freezing the roster adds:
    exploiters: Mapping[str, Contestant] = field(default_factory=dict)  # By their target's name.
    staller: Contestant | None = None
    obliged: Contestant | None = None
    other_sizes: tuple["Roster", ...] = ()

    @property
    def is_competitive(self) -> bool:
        return self.game.scoring.is_competitive

    @property
    def random(self) -> Contestant:
        assert self.bots[0].name == RANDOM
        return self.bots[0]

    @property
    def yardstick(self) -> Contestant:
        """The solution or the agent: a strong player that can adapt to a ban or a new card."""
        assert self.learner is not None
        return self.learner

    @property
    def strongest(self) -> Contestant:
        assert self.best is not None
        return self.best

    @property
    def experts(self) -> Contestant:
        """The players whose games among themselves show how the game goes when it is played well.

        A bot that is the strongest has only one style, so the agents are asked beside it.
        """
        yardstick, best = self.yardstick, self.strongest
        if best.name == yardstick.name or not self.is_competitive:
            return best
        members = *yardstick.members, best.first
        return Contestant(
            best.name, members, yardstick.halfway, yardstick.trainings, yardstick.is_sound
        )

    @property
    def found(self) -> list[Contestant]:
        """The lists that findings rest on, the shortest first."""
        if self.strategies is None:
            return [Contestant.of(each) for each in self.lists[:1]]
        return [Contestant.of(each) for each in self.strategies.judged]

    @property
    def readable(self) -> list[Contestant]:
        """The bots and lists whose rules a person could follow, but for `random`."""
        return [each for each in (*self.bots[1:], *self.found) if each.first.readable]

    @property
    def ladder(self) -> list[Contestant]:
        """Everyone who plays in the tournament. A specialist meets only its own target."""
        assert self.searcher is not None
        everyone = *self.bots, *self.found, self.searcher, self.yardstick, *self.joined
        return list({each.name: each for each in (*everyone, self.strongest)}.values())

    @property
    def weaker_players(self) -> list[Contestant]:
        """The bots and lists that are quick to play, but for the strongest."""
        return [
            each
            for each in (*self.bots, *self.found)
            if each.name != self.strongest.name and not each.first.samples
        ]

    def marked_as_too_weak(self) -> Self:
        def marked(contestant: Contestant | None) -> Contestant | None:
            return contestant and replace(contestant, is_sound=False)

        return replace(
            self,
            is_sound=False,
            learner=marked(self.learner),
            best=marked(self.best),
            staller=marked(self.staller),
        )

    def rival_of(self, player: Contestant) -> Contestant:
        """The strongest, or for a bot that is itself the strongest, the agent."""
        return self.yardstick if player.name == self.strongest.name else self.strongest

    def named(self, name: str) -> Contestant:
        """A bot or one of the designer's players, `search`, or whoever has one of the ROLES."""
        found = self.strategies
        if name == STRONGEST:
            return self.strongest
        if name == STRATEGY:
            return Contestant.of(found.best) if found else self.random
        if name == BLIND:
            if found and found.blind:
                return Contestant.of(found.blind[0])
            return self.random if found and found.has_other_side else self.named(STRATEGY)
        if name == SEARCH and self.searcher:
            return self.searcher
        return next(each for each in self.bots if each.name == name)


@dataclass(frozen=True)
class Rosters:
    """Where the settings name the sides, another roster plays with every side drawn by lot."""

    usual: Roster
    by_lot: Roster | None = None

    @property
    def all_sides(self) -> Roster:
        return self.by_lot or self.usual

    @property
    def each(self) -> list[Roster]:
        return [self.usual, self.by_lot] if self.by_lot else [self.usual]

    @property
    def is_sound(self) -> bool:
        return all(each.is_sound for each in self.each)
