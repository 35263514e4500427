"""A run's figures for TensorBoard, if that is installed."""

import importlib.util
import secrets
import time
from collections.abc import Callable, Iterator
from contextlib import contextmanager
from typing import Any

from deckwright.support.folders.result_folder import ResultFolder, writing

LOGS = "tensorboard/events.out.tfevents.*"

Log = Callable[[dict[str, float], int], None]


@contextmanager
def open_log(folder: ResultFolder | None, first_step: int) -> Iterator[Log]:
    """The usual writer names its own file, and meets a full disk in another thread."""
    if folder is None or importlib.util.find_spec("tensorboard") is None:
        yield lambda figures, steps: None
        return
    from tensorboard.compat.proto.event_pb2 import Event, SessionLog
    from tensorboard.compat.proto.summary_pb2 import Summary
    from tensorboard.summary.writer.record_writer import RecordWriter

    if first_step == 0:  # The events of a run that was given up would join this one's curves.
        folder.discard(folder.working_files(LOGS))
    # TensorBoard reads the files in the order of their names.
    path = folder.reserve(LOGS.replace("*", f"{time.time():.6f}.{secrets.token_hex(4)}"))
    with path.open("wb", buffering=0) as file:

        def write(**event: Any) -> None:
            with writing(folder.path):
                RecordWriter(file).write(Event(wall_time=time.time(), **event).SerializeToString())

        def log(figures: dict[str, float], steps: int) -> None:
            values = [Summary.Value(tag=name, simple_value=each) for name, each in figures.items()]
            write(step=steps, summary=Summary(value=values))

        write(file_version="brain.Event:2")
        # This hides what an earlier run logged from here on.
        write(step=first_step + 1, session_log=SessionLog(status=SessionLog.START))
        yield log
