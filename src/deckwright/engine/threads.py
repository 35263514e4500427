"""Compiled work on several cores."""

import os
from collections import deque
from collections.abc import Callable, Generator
from concurrent.futures import Future, ThreadPoolExecutor
from typing import TypeVar

import numpy as np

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
