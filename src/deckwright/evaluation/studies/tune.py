"""The smallest change that makes the claims hold.

A round tries candidates with players who adapt from the last attack's. The best is then attacked:
measured by fresh players on fresh deals. Only one that survives that is recommended.
"""

import contextlib
import dataclasses
import math
from collections.abc import Iterator, Sequence
from typing import Any, NamedTuple

import numpy as np

from deckwright.engine.chance import derive_seed
from deckwright.engine.game import Game
from deckwright.engine.provenance import Provenance, Result, provenance
from deckwright.evaluation.audit.brief import Conditions
from deckwright.evaluation.audit.claims.judging import ClaimResult
from deckwright.evaluation.audit.claims.reading import Claim
from deckwright.evaluation.audit.effort import EFFORTS
from deckwright.evaluation.studies.candidates import Candidate, probes, smaller, unchanged
from deckwright.evaluation.studies.goal import Goal
from deckwright.evaluation.studies.jobs import Measured, Measuring
from deckwright.evaluation.studies.runner import Runner
from deckwright.evaluation.studies.surrogate import Surrogate, Trial
from deckwright.evaluation.studies.variation import Variation
from deckwright.support.errors import InputError
from deckwright.support.progress import Bar, OnProgress, ignore, part_of
from deckwright.training.plan import Start

BATCH = 4  # Candidates tried at once. It is fixed, so that the result does not depend on the cores.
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

    @property
    def players(self) -> float:
        """A round's trials share theirs. Attacks on candidates count as one set, to aim at."""
        return math.inf if self.is_attack and self.round else self.round

    def as_if_attacked(self, model: Surrogate) -> np.ndarray:
        bias = model.predict(self.candidate, self.players) - model.predict(self.candidate)
        return np.asarray(self.figures - bias)


@contextlib.contextmanager
def _optuna_silenced() -> Iterator[None]:
    """Its log level is shared with any program that calls us, so it is put back afterwards."""
    import optuna

    level = optuna.logging.get_verbosity()
    optuna.logging.set_verbosity(optuna.logging.ERROR)
    try:
        yield
    finally:
        optuna.logging.set_verbosity(level)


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
        self._goal = Goal(claims, self._variations)
        self._tried: list[_Tried] = []
        self._seed = derive_seed(conditions.seed, "tune") % 2**32
        sampler = optuna.samplers.TPESampler(seed=self._seed, n_startup_trials=4)
        with _optuna_silenced():
            self._study = optuna.create_study(sampler=sampler)
        self._failed = optuna.trial.TrialState.FAIL

    @_optuna_silenced()
    def run(self, rounds: int, trials: int, bar: Bar) -> TuneResult:
        candidate = unchanged(self._variations)
        attacks: list[tuple[float, Attempt]] = []
        for number in range(rounds + 1):
            on_progress = bar.stage(
                "Attacking a candidate" if number else "Measuring the rules as they are",
                0.6 / (rounds + 1),
            )
            measured = self._attack(candidate, number, on_progress)
            attempt = Attempt(
                changes=self._changes(candidate), claims=list(measured.results.values())
            )
            attacks.append((self._goal.loss(candidate, self._tried[-1].figures), attempt))
            if attempt.holds or number == rounds:
                break
            on_progress = bar.stage("Trying changes", 0.4 / rounds)
            # An attacked candidate is tried too, which shows how far the trials are off.
            first = (
                probes(self._variations)
                if number == 0
                else [candidate, *self._proposals(candidate)]
            )
            self._try(first, 0, number, measured.players, part_of(on_progress, 0, 2))
            for done in range(0, trials, BATCH):
                part_of(on_progress, 1, 2)(done / trials)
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
                each.address: each.now for each in self._variations if each.address in best.changes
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
        job.check()
        return job

    def _attack(self, candidate: Candidate, number: int, on_progress: OnProgress) -> Measured:
        conditions = dataclasses.replace(
            self._conditions, seed=derive_seed(self._conditions.seed, "attack", number)
        )
        measured = self._runner.run_here(
            self._job(candidate, conditions, keeps_players=True), on_progress
        )
        self._tried.append(_Tried(number, candidate, self._goal.figures(measured), True))
        return measured

    def _try(
        self,
        proposals: list[Candidate],
        sampled: int,
        number: int,
        players: Start | None,
        on_progress: OnProgress = ignore,
    ) -> None:
        """These candidates, and some more of the sampler's own."""
        effort = EFFORTS.get(LIGHTER.get(self._conditions.effort.name, ""), self._conditions.effort)
        seed = derive_seed(self._conditions.seed, "trials", number)
        conditions = dataclasses.replace(self._conditions, effort=effort, seed=seed)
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
                job = self._job(candidate, conditions, start=players, first_look=1, settles=False)
            except InputError:  # These values cannot combine.
                self._study.tell(trial, state=self._failed)
            else:
                asked.append((trial, candidate, job))
        for (trial, candidate, _), measured in zip(
            asked, self._runner.run_all([job for *_, job in asked], on_progress), strict=True
        ):
            self._tried.append(_Tried(number, candidate, self._goal.figures(measured), False))
            self._study.tell(trial, self._goal.loss(candidate, self._tried[-1].figures))

    @staticmethod
    def _suggest(trial: Any, variation: Variation) -> Any:
        places = len(variation.values)
        if variation.is_ordered:
            return variation.values[trial.suggest_int(variation.address, 0, places - 1)]
        return variation.values[trial.suggest_categorical(variation.address, range(places))]

    def _surrogate(self) -> Surrogate:
        """Lines fit best near where the answer is, so trials that miss by less count for more."""
        misses = np.array([self._goal.miss(each.figures) for each in self._tried])
        weights = 1 / (1 + misses / (np.median(misses) + 1e-9)) ** 2
        weights *= [ATTACK_WEIGHT if each.is_attack else 1 for each in self._tried]
        trials = [
            Trial(each.players, each.candidate, each.figures, weight)
            for each, weight in zip(self._tried, weights, strict=True)
        ]
        return Surrogate(self._variations, trials, self._goal.is_share)

    def _proposals(self, latest: Candidate) -> list[Candidate]:
        model, number = self._surrogate(), self._tried[-1].round
        starts = self._best(number, model), unchanged(self._variations), latest
        known = {each.candidate for each in self._tried if each.round == number}
        found: list[Candidate] = []

        def loss_if_new(candidate: Candidate, figures: np.ndarray) -> float:
            is_new = candidate not in known and candidate not in found
            return self._goal.loss(candidate, figures) if is_new else math.inf

        for start in starts:
            found += [model.descend(start, loss_if_new)]
        return [each for each in dict.fromkeys(found) if each not in known]

    def _shrunk(self, number: int, players: Start | None) -> Candidate:
        """The best, once its changes have been taken back as far as the claims allow."""
        for _ in range(MOST_SHRINKS):
            model = self._surrogate()
            best = self._best(number, model)
            known = {each.candidate: each for each in self._tried if each.round == number}
            steps_back = dict.fromkeys(smaller(self._variations, best))
            untried = [each for each in steps_back if each not in known]
            untried.sort(key=lambda each: self._goal.loss(each, model.predict(each)))
            if self._goal.miss(known[best].as_if_attacked(model)) > 0 or not untried:
                return best
            self._try(untried[:BATCH], 0, number, players)
        return self._best(number, self._surrogate())

    def _best(self, number: int, model: Surrogate) -> Candidate:
        """Of this round's that no attack has failed. The model's view tempers a lucky trial."""
        attacked = {t.candidate for t in self._tried if t.is_attack}
        trials = [t for t in self._tried if t.round == number and t.candidate not in attacked]

        def rank(trial: _Tried) -> tuple[bool, float]:
            seen, predicted = trial.as_if_attacked(model), model.predict(trial.candidate)
            views = seen, (seen + predicted) / 2
            loss = sum(self._goal.loss(trial.candidate, each) for each in views)
            return not self._goal.is_met(seen), loss

        return min(trials or self._tried[-1:], key=rank).candidate
