"""Measurements that are made once, and made again with more games only where a verdict is open.

Each repeat is on fresh deals and counts as another interval of the family, so stopping as soon as
a verdict is clear adds no error.
"""

from collections.abc import Callable, Hashable, Iterable, Sequence
from dataclasses import dataclass
from typing import Any, NamedTuple, TypeVar

from deckwright.engine.chance import derive_seed
from deckwright.evaluation.audit.figures import Figure

LOOKS = 4
GROWTH = 4

Outcome = TypeVar("Outcome")


class Question(NamedTuple):
    measure: Callable[[], Figure]
    margins: Sequence[float]


@dataclass
class _Trial:
    run: Callable[[int, int], Any]
    games: int
    work_in_a_game: float
    deals: Hashable
    look: int = 0
    outcome: Any = None


class Arena:
    """`measurements` is the most that will be made. All their intervals hold together at 95%."""

    def __init__(self, seed: int, measurements: int, first_look: int = 0) -> None:
        self.family = LOOKS * measurements
        self._seed, self._first_look = seed, first_look
        self._trials: dict[Hashable, _Trial] = {}
        self._made: dict[Hashable, Any] = {}
        self._touched: dict[Hashable, None] = {}  # In order, so that a seed repeats.
        self._allowance = 0.0
        self._read: list[Hashable] = []  # The trials that `counting` has seen so far.

    def allow(self, work: float) -> None:
        """More work for repeats. What is not spent is kept."""
        self._allowance += work

    def close(self) -> None:
        """Give up what is left of the allowance."""
        self._allowance = 0

    def trial(
        self,
        key: Hashable,
        run: Callable[[int, int], Outcome],
        size: Callable[[], tuple[int, float]],
        deals: Hashable = None,
        repeats: bool = True,
    ) -> Outcome:
        """The latest outcome of `run(games, seed)`. `size` gives its games, and the work in one.

        Trials meet the same deals if they name the same, and are otherwise independent.
        """
        if key not in self._trials:
            trial = _Trial(run, *size(), key if deals is None else deals, self._first_look)
            self._run(trial)
            self._trials[key] = trial
        self._read.append(key)
        if repeats:
            self._touched[key] = None
        outcome: Outcome = self._trials[key].outcome
        return outcome

    def counting(self, measure: Callable[[], Outcome]) -> tuple[Outcome, int]:
        """What the measure gives, and the games of the trials that it rests on."""
        self._read = []
        outcome = measure()
        trials = [self._trials[key] for key in {*self._read}]
        return outcome, sum(each.games * GROWTH**each.look for each in trials)

    def once(self, key: Hashable, make: Callable[[int], Outcome]) -> Outcome:
        """What `make(seed)` gave the first time. It is never repeated."""
        if key not in self._made:
            self._made[key] = make(derive_seed(self._seed, key))
        outcome: Outcome = self._made[key]
        return outcome

    def settle(self, questions: Sequence[Question]) -> None:
        """Repeat what the open questions rest on, a round at a time, while the allowance lasts."""
        while self.sharpen(
            each.measure for each in questions if each.measure().needs_games(each.margins)
        ):
            pass

    def settled(self, measure: Callable[[], Figure], *margins: float) -> Figure:
        self.settle([Question(measure, margins)])
        return measure()

    def sharpen(self, measures: Iterable[Callable[[], Figure]]) -> bool:
        """Repeat the roughest trials of each measure once. It is false if none is affordable."""
        repeated = False
        for measure in measures:
            self._touched = {}
            measure()
            trials = [self._trials[key] for key in self._touched]
            look = min((each.look for each in trials), default=LOOKS)
            roughest = [each for each in trials if each.look == look]
            work = sum(each.games * each.work_in_a_game for each in roughest) * GROWTH ** (look + 1)
            if look + 1 < LOOKS and work <= self._allowance:
                self._allowance, repeated = self._allowance - work, True
                for each in roughest:
                    each.look += 1
                    self._run(each)
        return repeated

    def _run(self, trial: _Trial) -> None:
        seed = derive_seed(self._seed, trial.deals, trial.look)
        trial.outcome = trial.run(trial.games * GROWTH**trial.look, seed)
