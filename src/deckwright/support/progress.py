"""Progress on standard error: a bar in a terminal, and occasional lines in a log."""

import sys
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager, nullcontext

from rich.console import Console
from rich.progress import BarColumn, Progress, TaskProgressColumn, TextColumn, TimeRemainingColumn

SECONDS_BETWEEN_LINES = 10.0

OnProgress = Callable[[float], None]  # It is told the share of the work that is done.

_console = Console(stderr=True)
_open_bars = 0


def ignore(share: float) -> None:
    """A callback for progress that nobody watches."""


def part_of(on_progress: OnProgress, index: int, parts: int) -> OnProgress:
    """A callback for one of several equal parts of the work."""
    return lambda share: on_progress((index + share) / parts)


class Bar:
    """Call it with the share of the work that is done, from 0 to 1."""

    def __init__(self, label: str, show: Callable[[str, float], None]) -> None:
        self._label, self._show, self._planned = label, show, 0.0

    def __call__(self, share: float) -> None:
        self._show(self._label, share)

    def stage(self, label: str, size: float) -> OnProgress:
        """A callback for the next part of the work, which is about this share of it."""
        start, self._label = self._planned, label
        self._planned = min(start + size, 1.0)
        self(start)
        return lambda share: self(start + share * (self._planned - start))


SILENT = Bar("", lambda label, share: None)


@contextmanager
def progress(label: str, shown: bool = True) -> Iterator[Bar]:
    global _open_bars
    if not shown or _open_bars:  # One at a time: compiling can begin in the middle of other work.
        yield SILENT
        return
    _open_bars += 1
    try:
        with _terminal_bar(label) if _console.is_terminal else nullcontext(_lines(label)) as show:
            yield Bar(label, show)
    finally:
        _open_bars -= 1


@contextmanager
def _terminal_bar(label: str) -> Iterator[Callable[[str, float], None]]:
    with Progress(
        TextColumn("{task.description}", markup=False),
        BarColumn(),
        TaskProgressColumn(),
        TimeRemainingColumn(),
        console=_console,
        transient=True,
        redirect_stdout=False,
        speed_estimate_period=3600,
    ) as bar:
        task = bar.add_task(label, total=1.0)
        yield lambda label, share: bar.update(task, completed=share, description=label)


def _lines(label: str) -> Callable[[str, float], None]:
    print(f"{label}...", file=sys.stderr, flush=True)
    began = last_line = time.monotonic()

    def show(label: str, share: float) -> None:
        nonlocal last_line
        if (now := time.monotonic()) - last_line >= SECONDS_BETWEEN_LINES and share > 0:
            left = (now - began) * (1 - share) / share
            print(f"{label}: {share:.0%}, about {left:.0f} s left", file=sys.stderr, flush=True)
            last_line = now

    return show
