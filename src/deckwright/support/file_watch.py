"""Which of a user's files a piece of code reads, as Python's audit events tell it."""

import contextlib
import contextvars
import functools
import os
import site
import sys
from collections.abc import Iterator
from dataclasses import dataclass, field
from pathlib import Path
from types import FrameType
from typing import Any

from deckwright.support.user_code import is_users

_EVENTS = frozenset({"open", "sqlite3.connect", "os.listdir", "os.scandir"})
_INSTALLED = {sys.prefix, sys.base_prefix, site.getuserbase(), str(Path(__file__).parent.parent)}
_SYSTEM = "/dev", "/etc", "/proc", "/run", "/sys", "/usr"
# What these read is a library's own business, or a source line for a warning.
_MACHINERY = "importlib._bootstrap", "_frozen_importlib", "linecache"


@dataclass
class Reads:
    home: Path  # The folder of the code that is watched.
    files: dict[Path, bytes] = field(default_factory=dict)
    # Those that it listed, or in which it looked for a file that was not there.
    folders: set[Path] = field(default_factory=set)
    uses_working_folder: bool = False


_watches: contextvars.ContextVar[tuple[Reads, ...]] = contextvars.ContextVar("watches", default=())


@contextlib.contextmanager
def watching(home: Path) -> Iterator[Reads]:
    """What this thread reads in the block, besides what is installed with Python."""
    _listen()
    reads = Reads(home)
    token = _watches.set((*_watches.get(), reads))
    try:
        yield reads
    finally:
        _watches.reset(token)


def note_read(path: Path, content: bytes) -> None:
    for reads in _watches.get():
        reads.files.setdefault(path, content)


def is_installed(path: Path, home: Path) -> bool:
    """Whether it belongs to Python or a library, as seen from a user's file in `home`."""
    if {"site-packages", "dist-packages"} & {*path.parts[_shared_depth(path, home) :]}:
        return True
    return any(path.is_relative_to(each) and not home.is_relative_to(each) for each in _INSTALLED)


def _shared_depth(path: Path, other: Path) -> int:
    return sum(map(other.is_relative_to, path.parents))


def _is_the_users(path: Path, home: Path) -> bool:
    if is_installed(path, home):
        return False
    if path.is_relative_to(home):
        return True
    is_hidden = any(part.startswith(".") for part in path.parts[_shared_depth(path, home) :])
    is_system = _shared_depth(path, home) < 3 and any(map(path.is_relative_to, _SYSTEM))
    return not is_hidden and not is_system


@functools.cache
def _listen() -> None:
    sys.addaudithook(_hear)


def _hear(event: str, arguments: tuple[Any, ...]) -> None:
    if event not in _EVENTS or not (watches := _watches.get()):
        return
    name = "." if arguments[0] is None else arguments[0]
    is_writing = event == "open" and arguments[2] & (os.O_WRONLY | os.O_RDWR)
    if isinstance(name, int) or is_writing or _is_machinery(sys._getframe(1)):
        return
    token = _watches.set(())  # Noting a file opens it too.
    try:
        with contextlib.suppress(OSError, ValueError):  # The code that asked will meet it too.
            for reads in watches:
                _note(reads, os.fsdecode(name))
    finally:
        _watches.reset(token)


def _note(reads: Reads, name: str) -> None:
    path = Path(os.path.abspath(name))  # noqa: PTH100 (a link keeps the name that it was read by)
    if not _is_the_users(path, reads.home):
        return
    reads.uses_working_folder |= not Path(name).is_absolute()
    if not path.is_file():
        reads.folders.add(path if path.is_dir() else path.parent)
    elif path not in reads.files:
        reads.files[path] = path.read_bytes()


def _is_machinery(frame: FrameType | None) -> bool:
    while frame and not is_users(frame.f_code.co_filename):
        if str(frame.f_globals.get("__name__")).startswith(_MACHINERY):
            return True
        frame = frame.f_back
    return False
