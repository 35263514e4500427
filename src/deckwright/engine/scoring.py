"""Who plays with whom, what a fair share of the win is, and how players are seated to be compared.

Seats are dealt into teams in turn, so partners sit apart. Partners get the same reward, and where
there are several teams their rewards add up to 0.
"""

import itertools
from collections.abc import Sequence
from dataclasses import dataclass
from typing import TypeVar

import numpy as np

from deckwright.compiler.decorators import inline

Entrant = TypeVar("Entrant")
TIE = 1e-9  # Rewards that differ by less are equal.


@dataclass(frozen=True)
class Scoring:
    """One team is a lone player or a cooperative table, and more than two are a free-for-all."""

    seats: int
    teams: int

    @property
    def is_solo(self) -> bool:
        return self.seats == 1

    @property
    def is_cooperative(self) -> bool:
        return self.teams == 1 and self.seats > 1

    @property
    def is_competitive(self) -> bool:
        """Whether a player has opponents, and so loses by being predictable."""
        return self.teams > 1

    @property
    def is_two_sided(self) -> bool:
        return self.teams == 2

    @property
    def is_duel(self) -> bool:
        return self.seats == self.teams == 2

    @property
    def is_free_for_all(self) -> bool:
        return self.teams > 2

    @property
    def has_partners(self) -> bool:
        return self.seats > self.teams

    @property
    def has_one_value(self) -> bool:
        """Whether all equilibria pay the same, so that to play one is to play optimally."""
        return self.is_solo or self.is_duel

    @property
    def fair_share(self) -> float:
        """Each team's score between equals, if there is competition."""
        return 1 / self.teams

    @property
    def score_of_a_reward(self) -> float:
        """The score that a reward of 1 adds to the fair share, where a sole winner gets 1."""
        return 1 - self.fair_share

    def rebased(self, score: float) -> float:
        """The score that is as far from the fair share as this one is from a half."""
        return score + (self.fair_share - 0.5)

    def team_of(self, seat: int) -> int:
        return seat % self.teams

    def seatings(self, players: int, rotates: bool = True) -> np.ndarray:
        """By game of one deal and by seat: which of this many players sits there.

        One player takes every seat, and one for each seat move round the table together. Of two at
        a larger table, the first takes each team in turn, or each seat of a cooperative table.
        """
        seats = np.arange(self.seats)
        if players == 1:
            rows = [0 * seats]
        elif players == self.seats:
            rows = [(seats - steps) % self.seats for steps in range(self.seats)]
        else:
            assert players == 2
            places = self.teams if self.is_competitive else self.seats
            rows = [(seats % places != place).astype(np.int64) for place in range(places)]
        return np.array(rows if rotates else rows[:1])

    @property
    def is_symmetric(self) -> bool:
        """Whether a match of A against B is also the match of B against A."""
        return self.is_two_sided or self.seats == 2

    def pairings(self, entrants: Sequence[Entrant]) -> list[tuple[Entrant, Entrant]]:
        """The matches of a tournament. An entrant that is paired with itself has every seat."""
        if self.is_solo:
            return [(each, each) for each in entrants]
        if self.is_symmetric:
            return list(itertools.combinations_with_replacement(entrants, 2))
        return list(itertools.product(entrants, entrants))

    def after_forfeit(self, seat: int, worst_reward: float) -> list[float]:
        """Each seat's reward, when this one's team gets the worst."""
        return [
            worst_reward
            if self.team_of(each) == self.team_of(seat)
            else -worst_reward / (self.teams - 1)
            for each in range(self.seats)
        ]


SOLO, DUEL = Scoring(seats=1, teams=1), Scoring(seats=2, teams=2)


@inline
def share_of_the_win(rewards: np.ndarray, seat: int, teams: int, best_reward: float) -> float:
    """It is 1 alone, and 1/k in a tie of k teams. A lone team wins by getting the best reward."""
    own = rewards[seat]
    if teams == 1:
        return 1.0 if own >= best_reward - TIE else 0.0
    is_highest, tied = True, 0
    for team in range(teams):
        is_highest &= rewards[team] <= own + TIE
        tied += int(abs(rewards[team] - own) <= TIE)
    return int(is_highest) / tied


@inline
def rewards_agree(rewards: np.ndarray, seats: int, teams: int) -> bool:
    """Whether partners have the same reward, and those of several teams add up to 0."""
    total, are_shared = 0.0, True
    for seat in range(seats):
        total += rewards[seat]
        are_shared &= abs(rewards[seat] - rewards[seat % teams]) <= TIE
    return bool(are_shared and (teams == 1 or abs(total) <= TIE))
