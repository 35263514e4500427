"""How much work an audit does. It is counted, not timed, so that a seed reproduces a report.

*Work* is in decisions of a bot file. A neural agent's decision is about 14.
"""

from dataclasses import dataclass

from deckwright.support.errors import InputError, suggest
from deckwright.training.strategies.search import SearchEffort


@dataclass(frozen=True)
class Effort:
    name: str
    most_positions: int  # A game this small is solved, and no agent is trained.
    training_steps: int
    further_steps: int  # For each agent that goes on from the first: self-play and exploiters.
    search: SearchEffort
    work: int  # For the tournament. The other stages take shares of as much again.
    most_games: int  # In a first meeting of two players.
    retrained_bans: int
    tries_readings: bool = False


EFFORTS = {
    effort.name: effort
    for effort in (
        Effort(
            "quick",
            60_000,
            700_000,
            200_000,
            SearchEffort(5_000, 4, 30_000_000, 2, 2_500_000, 30_000),
            40_000_000,
            3_000,
            0,
        ),
        Effort(
            "standard",
            200_000,
            3_000_000,
            1_200_000,
            SearchEffort(12_000, 8, 100_000_000, 3, 10_000_000, 150_000),
            160_000_000,
            12_000,
            1,
        ),
        Effort(
            "deep",
            1_000_000,
            25_000_000,
            10_000_000,
            SearchEffort(40_000, 16, 600_000_000, 9, 40_000_000, 600_000),
            1_400_000_000,
            100_000,
            6,
            True,
        ),
    )
}


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise InputError(f"There is no effort {name!r}. {suggest(name, EFFORTS)}")
    return EFFORTS[name]
