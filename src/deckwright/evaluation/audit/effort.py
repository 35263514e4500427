"""How much work an audit does. It is counted, not timed, so that a seed reproduces a report.

*Work* is in decisions of a bot file. A neural agent's decision is about 7, and each decision of a
large game counts for more.
"""

from dataclasses import dataclass, replace
from typing import Any, Self

import numpy as np

from deckwright.agents.loading import RANDOM, load_player
from deckwright.engine.game import Game
from deckwright.engine.simulation.sampling import wander
from deckwright.support.errors import InputError, suggest
from deckwright.training.strategies.referee import SearchEffort

USUAL_NUMBERS = 60  # Of all the options of one decision.
DECISIONS_TO_COUNT = 2_000


@dataclass(frozen=True)
class Effort:
    """The steps are those of each of the independent trainings."""

    name: str
    most_positions: int  # A game this small is solved, and no agent is trained.
    training_steps: int  # Against the bots and the best list.
    self_play_steps: int
    further_steps: int  # For each player that goes on from an agent, such as an exploiter.
    rounds: int  # Of challenges. After each that is lost, but the last, the agents train on.
    search: SearchEffort
    work: int  # For the tournament. The other measurements take multiples of it.
    most_games: int  # In a first meeting of two players.
    tries_readings: bool = False

    def divided_by(self, parts: float) -> Self:
        """With that much less training and work."""
        names = "training_steps", "self_play_steps", "further_steps", "work"
        less: dict[str, Any] = {name: max(int(getattr(self, name) / parts), 1) for name in names}
        return replace(self, **less)

    def fitted_to(self, game: Game) -> Self:
        """An agent counts every number of every option, so a game that has many gets less."""
        moments = wander(game, load_player(game, RANDOM), DECISIONS_TO_COUNT, 0, seed=0)
        options = np.concatenate([(each.counted.actions >= 0).sum(1) for each in moments])
        numbers = options.sum() / max(np.count_nonzero(options), 1) * len(game.numbers.of_option)
        return self.divided_by(max(numbers / (USUAL_NUMBERS * game.slowness), 1))


QUICK = Effort(
    name="quick",
    most_positions=60_000,
    training_steps=1_500_000,
    self_play_steps=5_000_000,
    further_steps=500_000,
    rounds=2,
    search=SearchEffort(
        generations=20, work=16_000_000, most_games=150_000, choices=8_000, tries=2_400
    ),
    work=40_000_000,
    most_games=4_000,
)
STANDARD = Effort(
    name="standard",
    most_positions=200_000,
    training_steps=7_000_000,
    self_play_steps=21_000_000,
    further_steps=2_000_000,
    rounds=2,
    search=SearchEffort(
        generations=28, work=24_000_000, most_games=400_000, choices=12_000, tries=3_200
    ),
    work=200_000_000,
    most_games=16_000,
)
DEEP = Effort(
    name="deep",
    most_positions=1_000_000,
    training_steps=15_000_000,
    self_play_steps=70_000_000,
    further_steps=6_000_000,
    rounds=4,
    search=SearchEffort(
        generations=40, work=64_000_000, most_games=1_500_000, choices=24_000, tries=6_000
    ),
    work=700_000_000,
    most_games=60_000,
    tries_readings=True,
)
EFFORTS = {effort.name: effort for effort in (QUICK, STANDARD, DEEP)}


def effort_named(name: str) -> Effort:
    if name not in EFFORTS:
        raise InputError(f"There is no effort {name!r}. {suggest(name, EFFORTS)}")
    return EFFORTS[name]
