"""The smallest change that makes the claims hold.

A round tries candidates with players who adapt from the last attack's. The best is then attacked:
measured by fresh players on fresh deals. Only one that survives that is recommended.
"""

import dataclasses
import math
from collections.abc import Sequence
from typing import Any, NamedTuple

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.evaluation.claims import Claim, ClaimResult
from deckwright.evaluation.effort import EFFORTS
from deckwright.evaluation.studies.jobs import Conditions, Measured, Measuring
from deckwright.evaluation.studies.runner import Runner
from deckwright.evaluation.studies.surrogate import Candidate, Surrogate
from deckwright.evaluation.studies.variation import Variation
from deckwright.support.errors import InputError
from deckwright.support.progress import Bar, Report
from deckwright.training.plan import Start

BATCH = 4  # Candidates tried at once. It is fixed, so that the result does not depend on the cores.
PRICE_OF_A_CHANGE = (
    0.1  # And 1 for crossing a whole range, where a claim missed by a point costs 1.
)
WIDEST_SLACK = 0.03
ATTACK_WEIGHT = 3
MOST_SHRINKS = 3
LIGHTER = {"deep": "standard", "standard": "quick"}  # A trial's effort, by an attack's.


class Attempt(Result):
    changes: dict[str, Any]
    claims: list[ClaimResult]

    @property
    def holds(self) -> bool:
        return all(each.verdict == "held" for each in self.claims)


class TuneResult(Provenance):
    effort: str
    found: bool
    changes: dict[str, Any]  # Recommended if found, and otherwise those that came nearest.
    was: dict[str, Any]
    claims: list[ClaimResult]  # Under those changes.
    attacks: list[Attempt]  # The first is of the rules as they were.
    trials: int


class _Tried(NamedTuple):
    round: int
    candidate: Candidate
    figures: np.ndarray
    is_attack: bool


class Tuner:
    def __init__(
        self,
        game: Game,
        variations: Sequence[Variation],
        claims: Sequence[Claim],
        conditions: Conditions,
        runner: Runner,
    ) -> None:
        import optuna  # Slow, and only this needs it.

        self._game, self._claims, self._conditions, self._runner = game, claims, conditions, runner
        self._variations = [
            dataclasses.replace(
                each,
                values=tuple(sorted({*each.values, each.now}))
                if each.is_ordered
                else tuple(dict.fromkeys([each.now, *each.values])),
            )
            for each in variations
        ]
        self._tried: list[_Tried] = []
        self._seed = derive_seed(conditions.seed, "tune") % 2**32
        optuna.logging.set_verbosity(optuna.logging.ERROR)
        self._study = optuna.create_study(
            sampler=optuna.samplers.TPESampler(seed=self._seed, n_startup_trials=4)
        )
        self._failed = optuna.trial.TrialState.FAIL

    def run(self, rounds: int, trials: int, bar: Bar) -> TuneResult:
        unchanged = candidate = tuple(each.now for each in self._variations)
        attacks: list[tuple[float, Attempt]] = []
        for number in range(rounds + 1):
            report = bar.stage(
                "Attacking a candidate" if number else "Measuring the rules as they are",
                0.6 / (rounds + 1),
            )
            measured = self._attack(candidate, number, report)
            attempt = Attempt(
                changes=self._changes(candidate), claims=list(measured.results.values())
            )
            attacks.append((self._loss(candidate, self._tried[-1].figures), attempt))
            if attempt.holds or number == rounds:
                break
            report = bar.stage("Trying changes", 0.4 / rounds)
            self._try(self._probes() if number == 0 else [], 0, number, measured.players)
            for done in range(0, trials, BATCH):
                report(done / trials)
                size = min(BATCH, trials - done)
                proposals = self._proposals(candidate)[:size]
                self._try(proposals, size - len(proposals), number, measured.players)
            candidate = self._shrunk(number, measured.players)
        best = attempt if attempt.holds else min(attacks, key=lambda each: each[0])[1]
        return TuneResult(
            **provenance(self._game, self._conditions.seed),
            effort=self._conditions.effort.name,
            found=best.holds,
            changes=best.changes,
            was={
                each.address: now
                for each, now in zip(self._variations, unchanged, strict=True)
                if each.address in best.changes
            },
            claims=best.claims,
            attacks=[each for _, each in attacks],
            trials=sum(not each.is_attack for each in self._tried),
        )

    def _changes(self, candidate: Candidate) -> dict[str, Any]:
        return {
            each.address: value
            for each, value in zip(self._variations, candidate, strict=True)
            if value != each.now
        }

    def _job(self, candidate: Candidate, conditions: Conditions, **how: Any) -> Measuring:
        game = self._game.with_settings(self._changes(candidate))
        job = Measuring(game, conditions, tuple(each.text for each in self._claims), **how)
        job.claims()  # It is refused now if these rules leave a claim nothing to be about.
        return job

    def _attack(self, candidate: Candidate, number: int, report: Report) -> Measured:
        conditions = dataclasses.replace(
            self._conditions, seed=derive_seed(self._conditions.seed, "attack", number)
        )
        measured = self._runner.run_here(
            self._job(candidate, conditions, keeps_players=True), report
        )
        self._tried.append(_Tried(number, candidate, self._figures(measured), True))
        return measured

    def _try(
        self, proposals: list[Candidate], sampled: int, number: int, players: Start | None
    ) -> None:
        """These candidates, and some more of the sampler's own."""
        effort = EFFORTS.get(LIGHTER.get(self._conditions.effort.name, ""), self._conditions.effort)
        conditions = Conditions(
            effort, derive_seed(self._conditions.seed, "trials", number), self._conditions.margins
        )
        for proposal in proposals:
            pairs = zip(self._variations, proposal, strict=True)
            self._study.enqueue_trial(
                {each.address: each.values.index(value) for each, value in pairs}
            )
        asked = []
        for _ in range(len(proposals) + sampled):
            trial = self._study.ask()
            candidate = tuple(self._suggest(trial, each) for each in self._variations)
            try:
                asked.append(
                    (
                        trial,
                        candidate,
                        self._job(
                            candidate, conditions, start=players, first_look=1, settles=False
                        ),
                    )
                )
            except InputError:  # These values cannot combine.
                self._study.tell(trial, state=self._failed)
        for (trial, candidate, _), measured in zip(
            asked, self._runner.run_all([job for *_, job in asked]), strict=True
        ):
            self._tried.append(_Tried(number, candidate, self._figures(measured), False))
            self._study.tell(trial, self._loss(candidate, self._tried[-1].figures))

    @staticmethod
    def _suggest(trial: Any, variation: Variation) -> Any:
        places = len(variation.values)
        if variation.is_ordered:
            return variation.values[trial.suggest_int(variation.address, 0, places - 1)]
        return variation.values[trial.suggest_categorical(variation.address, range(places))]

    def _probes(self) -> list[Candidate]:
        """Enough to see what each setting does: alone if they are few, or else all at once."""
        unchanged = tuple(each.now for each in self._variations)
        nearby = [_nearby(each) for each in self._variations]
        if len(nearby) <= 3:
            return [
                (*unchanged[:n], value, *unchanged[n + 1 :])
                for n, values in enumerate(nearby)
                for value in values
            ]
        from scipy.linalg import hadamard  # Its columns are unrelated, so each slope is seen apart.

        signs = hadamard(2 ** math.ceil(math.log2(len(nearby) + 1)))[:, 1:]
        return [
            tuple(
                (values if len(values) > 1 else [now, *values])[0 if sign < 0 else -1]
                for now, values, sign in zip(unchanged, nearby, row, strict=False)
            )
            for row in signs
        ]

    def _surrogate(self) -> Surrogate:
        """Lines fit best near where the answer is, so trials that miss by less count for more."""
        misses = np.array([self._miss(each.figures) for each in self._tried])
        weights = 1 / (1 + misses / (np.median(misses) + 1e-9)) ** 2
        rows = zip(self._tried, weights, strict=True)
        return Surrogate(
            self._variations,
            [
                (t.round, t.candidate, t.figures, w * (ATTACK_WEIGHT if t.is_attack else 1))
                for t, w in rows
            ],
        )

    def _proposals(self, latest: Candidate) -> list[Candidate]:
        model, number = self._surrogate(), self._tried[-1].round
        starts = self._best(number), tuple(each.now for each in self._variations), latest
        known = {each.candidate for each in self._tried if each.round == number}
        found = dict.fromkeys(model.descend(start, self._loss) for start in starts)
        return [each for each in found if each not in known][: BATCH - 1]

    def _shrunk(self, number: int, players: Start | None) -> Candidate:
        """The best, once its changes have been taken back as far as the claims allow."""
        for _ in range(MOST_SHRINKS):
            best = self._best(number)
            known = {each.candidate: each.figures for each in self._tried if each.round == number}
            smaller = []
            for place, (each, value) in enumerate(zip(self._variations, best, strict=True)):
                at, home = each.values.index(value), each.values.index(each.now)
                for back in (
                    (at - np.sign(at - home), (at + home) // 2) if each.is_ordered else (home,)
                ):
                    smaller.append((*best[:place], each.values[back], *best[place + 1 :]))
            model = self._surrogate()
            untried = [each for each in dict.fromkeys(smaller) if each not in known]
            untried.sort(key=lambda each: self._loss(each, model.predict(each)))
            if self._miss(known[best]) > 0 or not untried:
                break
            self._try(untried[:BATCH], 0, number, players)
        return self._best(number)

    def _best(self, number: int) -> Candidate:
        """Of this round's. The model's view tempers a lucky trial."""
        model = self._surrogate()
        trials = [each for each in self._tried if each.round == number and not each.is_attack]
        trials = trials or self._tried[-1:]
        return min(
            trials,
            key=lambda t: (
                self._loss(t.candidate, t.figures)
                + self._loss(t.candidate, (t.figures + model.predict(t.candidate)) / 2)
            ),
        ).candidate

    def _figures(self, measured: Measured) -> np.ndarray:
        figures = []
        for claim in self._claims:
            result = measured.results[claim.text]
            if claim.measure:
                figures += [result.figures[part].mean for part in claim.measure.parts]
            else:
                figures.append({"held": 0.0, "undecided": 1.0, "failed": 5.0}[result.verdict])
        return np.array(figures)

    def _miss(self, figures: np.ndarray) -> float:
        """In points. It aims well inside each range, so that an interval will fit there too."""
        total, remaining = 0.0, iter(figures)
        for claim in self._claims:
            if claim.measure is None:
                total += max(next(remaining), 0)
                continue
            edge = max(
                (abs(each) for each in (claim.low, claim.high) if math.isfinite(each)), default=1
            )
            whole = 1.0 if claim.measure.unit in ("%", "points") else edge or 1.0
            slack = min(
                0.35 * (claim.high - claim.low), 0.5 * (edge or whole), WIDEST_SLACK * whole
            )
            slack = (
                min(slack, (1 - claim.low) / 2)
                if claim.measure.unit == "%" and claim.low < 1
                else slack
            )
            for _ in claim.measure.parts:
                figure = next(remaining)
                total += 100 * (claim.miss(figure, slack) + 2 * claim.miss(figure)) / whole
        return total

    def _loss(self, candidate: Candidate, figures: np.ndarray) -> float:
        distances = [
            each.distance(value) for each, value in zip(self._variations, candidate, strict=True)
        ]
        return self._miss(figures) + sum(each + PRICE_OF_A_CHANGE for each in distances if each)


def _nearby(variation: Variation) -> list[Any]:
    """Its other choices, or values about a fifth of its range below and above."""
    others = [each for each in variation.values if each != variation.now]
    if not variation.is_ordered:
        return others
    sides = (
        [each for each in others if each < variation.now],
        [each for each in others if each > variation.now],
    )
    return [
        min(side, key=lambda each: abs(variation.distance(each) - 0.2)) for side in sides if side
    ]
