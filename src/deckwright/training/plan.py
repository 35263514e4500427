"""What training is asked for and what it gives back. Nothing here imports torch."""

from dataclasses import dataclass

from deckwright.agents.neural import NeuralAgent
from deckwright.engine.provenance import Result
from deckwright.support.errors import InputError, check_range


@dataclass(frozen=True)
class Budget:
    """A number of the learner's decisions, or of seconds."""

    steps: int | None = None
    seconds: float | None = None

    @classmethod
    def checked(cls, steps: int | None, seconds: float | None) -> "Budget":
        if steps is not None and seconds is not None:
            raise InputError("Give steps or seconds, not both.")
        if steps is not None:
            check_range("steps", steps, 1, 10**12)
        elif seconds is None or not 0 < seconds <= 10**7:
            raise InputError(f"seconds is {seconds}: it should be over 0, and at most 10,000,000.")
        return cls(steps, seconds)

    def share_used(self, steps: int, seconds: float) -> float:
        by_steps = steps / self.steps if self.steps else 0.0
        by_time = seconds / self.seconds if self.seconds else 0.0
        return min(max(by_steps, by_time), 1.0)


class CurvePoint(Result):
    """The exploring learner's mean reward, over the games that ended since the last point."""

    steps: int
    games: int
    reward: float


@dataclass(frozen=True)
class Training:
    agent: NeuralAgent
    opponents: list[str]
    seed: int
    steps: int
    seconds: float
    curve: list[CurvePoint]
