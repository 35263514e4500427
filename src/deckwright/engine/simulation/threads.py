"""Compiled work on several cores."""

import os
import threading
from collections import deque
from collections.abc import Callable, Generator, Sequence
from concurrent.futures import CancelledError, Future, ThreadPoolExecutor, as_completed
from typing import TypeVar

import numpy as np

from deckwright.support.progress import OnProgress, part_of

Done = TypeVar("Done")


def available_threads() -> int:
    if hasattr(os, "sched_getaffinity"):
        return len(os.sched_getaffinity(0))
    return os.cpu_count() or 1


def stop_flag() -> np.ndarray:
    """For a long compiled loop to watch."""
    return np.zeros(1, np.bool_)


def in_order(
    work: Callable[[int], Done], starts: range, threads: int, stop: np.ndarray | None = None
) -> Generator[Done, None, None]:
    # The main thread only waits, so that Ctrl-C can reach it and stop the compiled loops.
    with ThreadPoolExecutor(threads) as pool:
        running: deque[Future[Done]] = deque()
        try:
            for start in starts:
                running.append(pool.submit(work, start))
                if len(running) > 2 * threads:
                    yield running.popleft().result()
            while running:
                yield running.popleft().result()
        finally:
            if stop is not None:
                stop[0] = True


def in_turns(
    jobs: Sequence[Callable[[OnProgress], Done]], threads: int, on_progress: OnProgress
) -> list[Done]:
    """Run long jobs, `threads` at a time. Each gives up its core whenever it reports its progress.

    So three jobs keep two cores busy to the end, and all of them stop soon after Ctrl-C.
    """
    if threads == 1:
        return [job(part_of(on_progress, index, len(jobs))) for index, job in enumerate(jobs)]
    cores, queue, stopping = threading.Semaphore(threads), threading.Lock(), threading.Event()
    shares = [0.0] * len(jobs)

    def wait_for_a_core() -> None:
        with queue:  # Without it, a job that gives up a core could take it straight back.
            cores.acquire()
        if stopping.is_set():
            raise CancelledError

    def run(index: int) -> Done:
        def take_turn(share: float) -> None:
            shares[index] = share
            on_progress(sum(shares) / len(shares))
            cores.release()
            wait_for_a_core()

        try:
            wait_for_a_core()
            return jobs[index](take_turn)
        finally:
            cores.release()

    with ThreadPoolExecutor(threads + 1) as pool:
        futures = [pool.submit(run, index) for index in range(len(jobs))]
        try:
            for future in as_completed(futures):
                future.result()
        finally:
            stopping.set()
    return [future.result() for future in futures]
