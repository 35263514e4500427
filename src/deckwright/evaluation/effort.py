"""How much work an audit does. It is counted, not timed, so that a seed reproduces a report.

*Work* is in decisions of a bot file. A neural agent's decision is about 7, and each decision of a
large game counts for more.
"""

from dataclasses import dataclass

from deckwright.support.errors import InputError, suggest
from deckwright.training.strategies.referee import SearchEffort


@dataclass(frozen=True)
class Effort:
    name: str
    most_positions: int  # A game this small is solved, and no agent is trained.
    training_steps: int  # Against the bots and the best list.
    self_play_steps: int
    further_steps: int  # For each agent that goes on from those, such as an exploiter.
    search: SearchEffort
    work: int  # For the tournament. The other stages take shares of as much again.
    most_games: int  # In a first meeting of two players.
    retrained_bans: int
    tries_readings: bool = False


QUICK = Effort(
    name="quick",
    most_positions=60_000,
    training_steps=2_000_000,
    self_play_steps=1_000_000,
    further_steps=600_000,
    search=SearchEffort(
        generations=20, work=16_000_000, most_games=150_000, choices=8_000, tries=2_400
    ),
    work=40_000_000,
    most_games=3_000,
    retrained_bans=0,
)
STANDARD = Effort(
    name="standard",
    most_positions=200_000,
    training_steps=12_000_000,
    self_play_steps=8_000_000,
    further_steps=2_500_000,
    search=SearchEffort(
        generations=28, work=32_000_000, most_games=500_000, choices=16_000, tries=4_000
    ),
    work=160_000_000,
    most_games=12_000,
    retrained_bans=1,
)
DEEP = Effort(
    name="deep",
    most_positions=1_000_000,
    training_steps=30_000_000,
    self_play_steps=80_000_000,
    further_steps=20_000_000,
    search=SearchEffort(
        generations=48, work=160_000_000, most_games=3_000_000, choices=40_000, tries=10_000
    ),
    work=1_400_000_000,
    most_games=100_000,
    retrained_bans=6,
    tries_readings=True,
)
EFFORTS = {effort.name: effort for effort in (QUICK, STANDARD, DEEP)}


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise InputError(f"There is no effort {name!r}. {suggest(name, EFFORTS)}")
    return EFFORTS[name]
