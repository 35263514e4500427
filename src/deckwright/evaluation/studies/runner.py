"""Runs a study's trials on local cores or a Dask cluster, and keeps each as it finishes."""

import contextlib
import hashlib
import json
import threading
from collections.abc import Iterator, Sequence
from typing import Any, Protocol, Self, TypeVar

from pydantic import BaseModel, ValidationError

from deckwright.engine.game import Game
from deckwright.evaluation.studies.workers import Workers, WorkersLost, cluster_at, local_workers
from deckwright.support.errors import InputError
from deckwright.support.files import read_bytes
from deckwright.support.folders.result_folder import ResultFolder
from deckwright.support.progress import OnProgress, ignore

TRIALS = "trials/*.json"
FORMAT = 1
LARGEST_TRIAL = 100_000_000

Outcome = TypeVar("Outcome", bound=BaseModel)
Outcome_co = TypeVar("Outcome_co", bound=BaseModel, covariant=True)

# A worker's threads take turns, because a trial uses a whole core and much of it holds the GIL.
_one_at_a_time = threading.Lock()


class Job(Protocol[Outcome_co]):
    @property
    def game(self) -> Game: ...

    @property
    def outcome(self) -> type[Outcome_co]: ...

    def identity(self) -> Any:
        """All that decides its outcome, as JSON would have it."""

    def run(self, threads: int, on_progress: OnProgress) -> Outcome_co: ...

    def follow_up(self, kept: Any) -> "Job[Outcome_co] | None":
        """The job that completes a kept outcome, if that rests on too few trainings."""


class _Kept(BaseModel):
    format: int
    identity: Any
    outcome: Any


class Runner:
    """Trials have one core each, unless there is only one. Their numbers are the same either way.

    With `must_reuse` the folder holds a finished study, which only more of the same may replace.
    Unless it `resumes`, it runs again any trial that an earlier run kept.
    """

    def __init__(
        self,
        folder: ResultFolder | None,
        threads: int,
        cluster: str | None = None,
        resumes: bool = False,
        must_reuse: bool = False,
    ) -> None:
        self._resumes, self._must_reuse = resumes, must_reuse
        self.used: set[str] = set()  # The files of this run's trials.
        self._folder, self._threads, self._cluster = folder, threads, cluster
        self._stack = contextlib.ExitStack()
        self._workers: Workers | None = None
        if cluster is not None:
            self._workers = self._stack.enter_context(cluster_at(cluster))

    def __enter__(self) -> Self:
        return self

    def __exit__(self, *fault: Any) -> None:
        self._stack.close()
        if isinstance(lost := fault[1], WorkersLost):
            raise WorkersLost(f"{lost}\n{self._what_is_kept()}") from None

    def _what_is_kept(self) -> str:
        if self._folder is None:
            return "With --out, finished trials would be kept for --resume."
        if not self.used:
            return "No trial had finished."
        return (
            f"The finished trials ({len(self.used):,}) are kept in {self._folder.path}. "
            "To go on, repeat the command with --resume."
        )

    def run_all(
        self, jobs: Sequence[Job[Outcome]], on_progress: OnProgress = ignore
    ) -> list[Outcome]:
        kept = [self._load(job) for job in jobs]
        self._check_reuse(any(kept))
        followed = [self._followed_up(*pair) for pair in zip(jobs, kept, strict=True)]
        jobs, names = [job for job, _ in followed], [_name(job) for job, _ in followed]
        done = {_name(job): outcome for job, outcome in followed if outcome}
        waiting = {name: job for name, job in zip(names, jobs, strict=True) if name not in done}
        for job, outcome in self._finishing(list(waiting.values()), on_progress):
            done[_name(job)] = self._keep(job, outcome)
            on_progress(len(done) / len({*names}))
        return [done[name] for name in names]

    def run_here(self, job: Job[Outcome], on_progress: OnProgress = ignore) -> Outcome:
        """One large trial, on all of this machine's cores."""
        kept = self._load(job)
        self._check_reuse(kept is not None)
        job, kept = self._followed_up(job, kept)
        return kept or self._keep(job, job.run(self._threads, on_progress))

    def _followed_up(
        self, job: Job[Outcome], kept: Outcome | None
    ) -> tuple[Job[Outcome], Outcome | None]:
        following = job.follow_up(kept) if kept else None
        return (following, self._load(following)) if following else (job, kept)

    def _check_reuse(self, reused: bool) -> None:
        if self._folder and self._must_reuse and not reused:
            raise InputError(
                f"{self._folder.path} holds another study, which is finished. Choose another "
                "folder, or add --overwrite."
            )
        self._must_reuse = False

    def _finishing(
        self, jobs: list[Job[Outcome]], on_progress: OnProgress
    ) -> Iterator[tuple[Job[Outcome], Outcome]]:
        if self._cluster is None and len(jobs) == 1:
            yield jobs[0], jobs[0].run(self._threads, on_progress)
            return
        if self._cluster is None and (self._threads == 1 or not jobs):
            yield from ((job, _work(job)) for job in jobs)
            return
        self._workers = self._workers or self._stack.enter_context(local_workers(self._threads))
        yield from self._workers.finishing(_work, jobs)

    def _keep(self, job: Job[Outcome], outcome: Outcome) -> Outcome:
        if self._folder:
            kept = _Kept(
                format=FORMAT, identity=job.identity(), outcome=outcome.model_dump(mode="json")
            )
            self._folder.keep(_file(_name(job)), kept.model_dump_json())
            self.used.add(_file(_name(job)))
        return outcome

    def _load(self, job: Job[Outcome]) -> Outcome | None:
        if self._folder is None:
            return None
        files = [each for each in map(_file, _names(job)) if self._resumes or each in self.used]
        if not (
            file := next((each for each in files if (self._folder.path / each).exists()), None)
        ):
            return None
        path = self._folder.path / file
        self.used.add(file)
        try:
            kept = _Kept.model_validate_json(read_bytes(path, LARGEST_TRIAL))
            if kept.format > FORMAT:
                raise InputError(
                    f"{path} has format {kept.format}, which needs a newer Deckwright."
                )
            return job.outcome.model_validate_json(json.dumps(kept.outcome))
        except ValidationError:
            raise InputError(
                f"{path} is damaged. Remove it, and that trial will be run again."
            ) from None


def _file(name: str) -> str:
    return TRIALS.replace("*", name)


def _name(job: Job[Any]) -> str:
    return _names(job)[0]


def _names(job: Job[Any]) -> list[str]:
    """Its own, and any that version 0.2.0 gave it, which took a file with its line endings."""
    identities = [job.identity()]
    if program := job.game.definition.source:
        identities.append(identities[0] | {"source": hashlib.sha256(program.source).hexdigest()})
    texts = [json.dumps(each, sort_keys=True) for each in identities]
    return [hashlib.sha256(each.encode()).hexdigest()[:20] for each in texts]


def _work(job: Job[Outcome]) -> Outcome:
    with _one_at_a_time:
        return job.run(1, ignore)
