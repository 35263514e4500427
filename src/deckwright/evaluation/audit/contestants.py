"""A player under one name, which may stand for several independent trainings."""

import itertools
from dataclasses import dataclass
from typing import NamedTuple, Self

from deckwright.engine.players.player import Player


@dataclass(frozen=True)
class Contestant:
    name: str
    members: tuple[Player, ...]  # One for each training, or a bot alone.
    halfway: tuple[Player, ...] = ()  # The members when they were half trained.
    trainings: int = 0  # The number of the members, from the first on, that were trained.
    # It is false if a figure that rests on this contestant rests on players who were too weak.
    is_sound: bool = True

    @classmethod
    def of(cls, player: Player) -> Self:
        return cls(player.name, (player,))

    @property
    def first(self) -> Player:
        return self.members[0]

    def member(self, number: int, is_halfway: bool = False) -> Player:
        """The numbers go round, so that a bot stands beside every training."""
        if is_halfway and number % len(self.members) < len(self.halfway):
            return self.halfway[number % len(self.members)]
        return self.members[number % len(self.members)]


class Sample(NamedTuple):
    """The games behind one estimate. Different samples have different deals."""

    name: str
    share: float  # Of the games that the whole figure is given.
    seatings: tuple[tuple[int, int], ...]  # The numbers of the members who meet, in equal parts.
    is_halfway: bool = False

    def players(self, first: Contestant, second: Contestant) -> list[tuple[Player, Player]]:
        return [
            (first.member(mine, self.is_halfway), second.member(theirs, self.is_halfway))
            for mine, theirs in self.seatings
        ]

    def tables(self, contestant: Contestant, seats: int) -> list[tuple[Player, ...]]:
        """The contestant in every seat. Crossed members go on round the table by the same step."""
        return [
            tuple(
                contestant.member(first + seat * (second - first), self.is_halfway)
                for seat in range(seats)
            )
            for first, second in self.seatings
        ]

    def against_the_next(
        self, first: Contestant, second: Contestant
    ) -> list[tuple[Player, Player]]:
        """Each member meets another training's, for an experiment that is made on it alone."""
        seatings = tuple((mine, mine + 1) for mine, _ in self.seatings)
        return self._replace(seatings=seatings).players(first, second)


UNTRAINED = Sample("", 1, ((0, 0),))


def each_training(count: int) -> list[Sample]:
    return [Sample(f"training {n} of {count}", 1 / count, ((n, n),)) for n in range(count)]


def crossed(count: int) -> Sample:
    return Sample("crossed", 1 / count, tuple(itertools.permutations(range(count), 2)))


def each_crossing(count: int) -> list[Sample]:
    return [Sample(f"crossing {n} of {count}", 1 / count, ((n, n + 1),)) for n in range(count)]


def halfway(count: int) -> Sample:
    return Sample("halfway", 1 / count, tuple((n, n) for n in range(count)), is_halfway=True)
