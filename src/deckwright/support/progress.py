"""Progress on standard error: a bar in a terminal, and occasional lines in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

SECONDS_BETWEEN_LINES = 10.0

Report = Callable[[float], None]

_console = Console(stderr=True)


def ignore(share: float) -> None:
    """A report that goes nowhere."""


def part_of(report: Report, index: int, parts: int) -> Report:
    """A report for one of several equal parts of the work."""
    return lambda share: report((index + share) / parts)


@contextmanager
def progress(label: str, shown: bool = True) -> Iterator[Report]:
    """Yields a function to call with the share of the work that is done, from 0 to 1."""
    if not shown:
        yield ignore
    elif _console.is_terminal:
        with Progress(
            TextColumn("{task.description}", markup=False),
            BarColumn(),
            TaskProgressColumn(),
            TimeRemainingColumn(),
            console=_console,
            transient=True,
            redirect_stdout=False,
        ) as bar:
            task = bar.add_task(label, total=1.0)
            yield lambda share: bar.update(task, completed=share)
    else:
        yield _lines(label)


def _lines(label: str) -> Report:
    print(f"{label}...", file=sys.stderr, flush=True)
    last_line = time.monotonic()

    def report(share: float) -> None:
        nonlocal last_line
        if time.monotonic() - last_line >= SECONDS_BETWEEN_LINES:
            print(f"{label}: {share:.0%}", file=sys.stderr, flush=True)
            last_line = time.monotonic()

    return report
