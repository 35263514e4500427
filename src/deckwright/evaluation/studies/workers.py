"""Where trials run: in processes on this machine, or on a Dask cluster."""

import contextlib
import importlib.util
import logging
import signal
import time
import warnings
from collections.abc import Callable, Iterator, Sequence
from concurrent.futures import FIRST_COMPLETED, BrokenExecutor, CancelledError, Future, wait
from typing import Any, TypeVar

from deckwright.support.errors import InputError
from deckwright.support.notices import NOTICES

SECONDS_TO_ANSWER = 10  # For a scheduler.
SECONDS_WITHOUT_WORKERS = 30  # Enough for a worker that died to be started again.
SECONDS_BETWEEN_LOOKS = 1.0

Task = TypeVar("Task")
Outcome = TypeVar("Outcome")


class WorkersLost(OSError):
    """The trials could not be run. Those that had finished are not affected."""


class Workers:
    def __init__(self, executor: Any) -> None:
        self._executor = executor

    def finishing(
        self, work: Callable[[Task], Outcome], tasks: Sequence[Task]
    ) -> Iterator[tuple[Task, Outcome]]:
        """Each task as it ends. A failure comes after the others that have ended by then."""
        try:
            waiting: dict[Future[Outcome], Task] = {
                self._executor.submit(work, task): task for task in tasks
            }
            while waiting:
                done, _ = wait(waiting, SECONDS_BETWEEN_LOOKS, FIRST_COMPLETED)
                for future in sorted(done, key=_has_failed):
                    yield waiting.pop(future), future.result()
                if not done:
                    self._check()
        except BrokenExecutor:
            raise WorkersLost("A worker process died.") from None

    def _check(self) -> None:
        """Raise if the tasks that are waiting will never end."""


def _has_failed(future: Future[Any]) -> bool:
    return future.cancelled() or future.exception() is not None


@contextlib.contextmanager
def local_workers(count: int) -> Iterator[Workers]:
    import loky  # Unlike multiprocessing, it needs no guard in the caller's script.

    executor = loky.ProcessPoolExecutor(
        count, timeout=120, initializer=_leave_interrupts_to_the_parent
    )
    try:
        with warnings.catch_warnings():  # A large trial is no leak, and no trial is lost by it.
            warnings.filterwarnings("ignore", "A worker (was restarted|stopped) while some jobs")
            yield Workers(executor)
    finally:
        executor.shutdown(kill_workers=True)


def _leave_interrupts_to_the_parent() -> None:
    signal.signal(signal.SIGINT, signal.SIG_IGN)


class _Cluster(Workers):
    def __init__(self, client: Any, address: str) -> None:
        super().__init__(client.get_executor(pure=False))
        self._client, self._address = client, address
        self._idle_since: float | None = None

    def finishing(
        self, work: Callable[[Task], Outcome], tasks: Sequence[Task]
    ) -> Iterator[tuple[Task, Outcome]]:
        from distributed import KilledWorker

        if tasks:
            self._idle_since = None
            self._check()
        try:
            yield from super().finishing(work, tasks)
        except KilledWorker:
            raise WorkersLost(
                f"One trial has stopped several workers of {self._address}. Give them more memory."
            ) from None
        except CancelledError:
            raise self._lost() from None

    def _check(self) -> None:
        if self._count_workers():
            self._idle_since = None
        elif self._idle_since is None:
            self._idle_since = time.monotonic()
            NOTICES.warning(
                f"The cluster at {self._address} has no workers. "
                f"Waiting up to {SECONDS_WITHOUT_WORKERS} s for one."
            )
        elif time.monotonic() > self._idle_since + SECONDS_WITHOUT_WORKERS:
            raise WorkersLost(
                f"The cluster at {self._address} has no workers. "
                f"Start one with: dask worker {self._address}"
            )

    def _count_workers(self) -> int:
        client = self._client
        if client.status != "running":
            raise self._lost()
        try:  # `client.nthreads()` would wait for ever on a scheduler that has frozen.
            return len(client.sync(client.scheduler.ncores, callback_timeout=SECONDS_TO_ANSWER))
        except (OSError, CancelledError):
            raise self._lost() from None

    def _lost(self) -> WorkersLost:
        return WorkersLost(f"The Dask scheduler at {self._address} has stopped answering.")


@contextlib.contextmanager
def cluster_at(address: str) -> Iterator[Workers]:
    if importlib.util.find_spec("distributed") is None:
        raise InputError('A cluster needs the extra: pip install "deckwright[dask]"')
    try:
        client = importlib.import_module("distributed").Client(
            address, timeout=SECONDS_TO_ANSWER, set_as_default=False
        )
    except (OSError, ValueError):
        raise InputError(
            f"No Dask scheduler answers at {address!r}. Start one with: dask scheduler"
        ) from None
    try:
        yield _Cluster(client, address)
    finally:
        _close(client)


def _close(client: Any) -> None:
    """If its scheduler has gone, the client would log a traceback beside our own message."""

    def has_no_traceback(record: logging.LogRecord) -> bool:
        return not record.exc_info

    logger = logging.getLogger("distributed.client")
    logger.addFilter(has_no_traceback)
    try:
        with contextlib.suppress(OSError, CancelledError):
            client.close(timeout=SECONDS_TO_ANSWER)
    finally:
        logger.removeFilter(has_no_traceback)
