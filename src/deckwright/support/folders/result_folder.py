"""A folder that one run holds, with a record of the files that Deckwright wrote there.

A *result* is the files that one command saved together. A *working file*, such as a checkpoint or
a trial, is kept along the way for `--resume`. Any other file is someone else's.
"""

import contextlib
import fnmatch
import itertools
import os
import threading
from collections.abc import Iterable, Iterator, Mapping
from pathlib import Path
from typing import Literal

from pydantic import BaseModel, Field, ValidationError

from deckwright.support.errors import InputError
from deckwright.support.files import remove_drafts, write_atomically
from deckwright.support.folders import unrecorded
from deckwright.support.folders.changes import (
    OWN_FOLDER,
    Name,
    change_files,
    digest,
    digest_of,
    remove,
    settle,
)
from deckwright.support.inputs import inputs_so_far
from deckwright.support.notices import NOTICES
from deckwright.support.paths import home_expanded, is_file

RECORD, LOCK = f"{OWN_FOLDER}/written.json", f"{OWN_FOLDER}/lock"

Files = Mapping[str, str | bytes]


class _Record(BaseModel):
    format: Literal[1] = 1
    # By command, each file's digest as it was written, or None if it was only recognised.
    results: dict[str, dict[Name, str | None]] = Field(default={})
    working: list[Name] = Field(default=[])


class ResultFolder:
    """Get one from `open_folder`, `claim` its names before the work, and `save` after it."""

    def __init__(self, path: Path, command: str) -> None:
        self.path, self._command = path, command
        self._record = _read_record(path)
        self._one_at_a_time = threading.Lock()

    @property
    def has_result(self) -> bool:
        return bool(self._earlier())

    def working_files(self, pattern: str) -> list[str]:
        return fnmatch.filter(self._record.working, pattern)

    def refuse_beside(self, names: Iterable[str]) -> None:
        """These files would change what the result means."""
        if other := [name for name in names if (self.path / name).exists()]:
            raise InputError(f"{self.path} holds other work ({other[0]}). Choose another folder.")

    def claim(self, names: Iterable[str], overwrite: bool, resume: bool = False) -> None:
        """Find out before the work, and not after it, whether a result may have these files."""
        names, earlier = list(names), self._earlier()
        refuse_inputs(self.path / name for name in (*names, *earlier))
        for name in names:
            self._check_free(name)
        if earlier and not overwrite and not resume:
            first = next((name for name in names if name in earlier), min(earlier))
            raise InputError(
                f"{self.path} already holds {first}. Choose another folder, or add --overwrite."
            )
        if not overwrite and (edited := self._edited()):
            raise InputError(
                f"{self.path / edited[0]} has been edited. Choose another folder, or add "
                "--overwrite, which keeps a copy."
            )

    def reserve(self, name: str) -> Path:
        """Record a working file before it is written, so that a kill leaves none unrecorded."""
        with self._one_at_a_time, writing(self.path):
            if name not in self._record.working:
                self._check_free(name)
                self._record.working.append(name)
                write_atomically(self.path / RECORD, self._record.model_dump_json())
            (self.path / name).parent.mkdir(exist_ok=True)
        return self.path / name

    def keep(self, name: str, content: str | bytes) -> None:
        path = self.reserve(name)
        with writing(self.path):
            write_atomically(path, content)

    def discard(self, working_files: Iterable[str]) -> None:
        for name in list(working_files):
            remove(self.path, name)
            self._record.working.remove(name)

    def save(self, files: Files, spent: Iterable[str] = ()) -> None:
        """In one step, replace the earlier result and remove the `spent` working files."""
        new = {name: _encoded(content) for name, content in files.items()}
        spent, earlier = {*spent}, self._earlier()
        for name, content in new.items():
            # Weights are named by their content, so the same ones may be there already.
            if digest_of(self.path / name) != digest(content):
                self._check_free(name)
        digests = {name: digest(content) for name, content in new.items()}
        record = _Record(
            results={**self._record.results, self._command: {**digests}},
            working=[name for name in self._record.working if name not in spent],
        )
        edited, copies = self._edited(), dict[str, bytes]()
        if edited or None in earlier.values():
            aside = _place_for_copies(self.path)
            copies = {f"{aside}/{name}": (self.path / name).read_bytes() for name in earlier}
        removed = {name: None for name in (*earlier, *spent) if name not in new}
        with writing(self.path):
            recorded = {RECORD: record.model_dump_json().encode()}
            change_files(self.path, {**copies, **new, **removed, **recorded})
        self._record = record
        if copies:
            reason = f"{edited[0]} was edited" if edited else "It may have been edited"
            NOTICES.warning(f"The earlier result is kept in {self.path / aside}. {reason}.")

    def _earlier(self) -> dict[str, str | None]:
        written = self._record.results.get(self._command, {})
        return {name: each for name, each in written.items() if _is_plain(self.path, name)}

    def _edited(self) -> list[str]:
        earlier = self._earlier().items()
        return [name for name, then in earlier if then and then != digest_of(self.path / name)]

    def _check_free(self, name: str) -> None:
        is_ours = (
            name in self._record.results.get(self._command, {}) or name in self._record.working
        )
        if is_ours and _is_plain(self.path, name):
            return
        taken = name if os.path.lexists(self.path / name) else _obstacle(self.path, name)
        if taken:
            owners = [command for command, names in self._record.results.items() if taken in names]
            if owners and not is_ours:
                author = f"`{owners[0]}` wrote"
            else:
                author = "Deckwright did not write"
            raise InputError(
                f"{self.path} already holds {taken}, which {author}. "
                "Move it, or choose another folder."
            )


@contextlib.contextmanager
def open_folder(out: str | os.PathLike[str], command: str) -> Iterator[ResultFolder]:
    """Lock the folder. A run that writes nothing there leaves no trace."""
    from filelock import FileLock, Timeout  # Slow, and most commands write no folder.

    path = home_expanded(out)
    folders = path / OWN_FOLDER, path, *path.parents
    missing = [each for each in folders if not os.path.lexists(each)]
    make_folder(path)
    make_folder(path / OWN_FOLDER)
    lock = FileLock(path / LOCK)
    try:
        with writing(path):
            lock.acquire(blocking=False)
    except Timeout:
        raise InputError(
            f"{path} is in use by another run. Wait for it to end, or choose another folder."
        ) from None
    try:
        with writing(path):
            settle(path)
            folder = ResultFolder(path, command)
        yield folder
    finally:
        with contextlib.suppress(OSError):
            if missing and not (path / RECORD).exists():
                (path / LOCK).unlink()
                for each in missing:
                    each.rmdir()
        lock.release()


def check_file(path: Path, overwrite: bool) -> None:
    """For a result that is one file, which the user has named."""
    refuse_inputs([path])
    if os.path.isdir(path):  # noqa: PTH112
        raise InputError(f"{path} is a folder. Choose another name.")
    if os.path.lexists(path) and not overwrite:
        raise InputError(f"{path} exists. Choose another name, or add --overwrite.")
    make_folder(path.parent)


def save_file(path: Path, content: str | bytes, replaces_ours: bool) -> None:
    """If it replaces a file that is not just as Deckwright wrote it, a copy of that is kept."""
    with writing(path.parent):
        if is_file(path) and not replaces_ours:
            copy = path.parent / _place_for_copies(path.parent) / path.name
            write_atomically(copy, path.read_bytes())
            NOTICES.warning(f"The earlier {path.name} is kept as {copy}.")
        write_atomically(path, content)


def refuse_inputs(paths: Iterable[Path]) -> None:
    inputs = [each for each in inputs_so_far() if is_file(each)]
    for path in filter(is_file, paths):
        if any(map(path.samefile, inputs)):
            raise InputError(
                f"{path} is an input of this command, and would be replaced. "
                "Write the result somewhere else."
            )


def make_folder(path: Path) -> None:
    try:
        path.mkdir(parents=True, exist_ok=True)
    except OSError as error:
        raise InputError(f"{path} cannot be made a folder: {error.strerror}.") from None
    if not os.access(path, os.W_OK):
        raise InputError(f"{path} is read-only. Choose another folder.")


@contextlib.contextmanager
def writing(folder: Path) -> Iterator[None]:
    """Say where it was that a write failed."""
    try:
        yield
    except TimeoutError:
        raise
    except OSError as error:
        is_in_use = isinstance(error, PermissionError) and error.filename
        advice = f" If {error.filename} is open in another program, close it." if is_in_use else ""
        message = f"{folder} could not be written: {error.strerror or error}.{advice}"
        raise type(error)(message) from error


def _read_record(folder: Path) -> _Record:
    try:
        record = _Record.model_validate_json((folder / RECORD).read_bytes())
    except (FileNotFoundError, ValidationError):
        record = _Record()
    remove_drafts(folder / name for name in (RECORD, *record.working))
    known = {*record.working, *itertools.chain(*record.results.values())}
    for command, names in unrecorded.results_in(folder).items():
        if names and command not in record.results:
            record.results[command] = {name: None for name in names if name not in known}
    found = [name for name in unrecorded.working_files_in(folder) if name not in known]
    record.working = [name for name in (*record.working, *found) if is_file(folder / name)]
    return record


def _obstacle(folder: Path, name: str) -> str | None:
    """A link or a file where one of this name's folders should be."""
    for inner in Path(name).parents[:-1]:
        if (folder / inner).is_symlink() or is_file(folder / inner):
            return inner.as_posix()
    return None


def _is_plain(folder: Path, name: str) -> bool:
    path = folder / name
    return is_file(path) and not path.is_symlink() and not _obstacle(folder, name)


def _place_for_copies(folder: Path) -> str:
    places = (f"{OWN_FOLDER}/earlier-{number}" for number in itertools.count(1))
    return next(place for place in places if not (folder / place).exists())


def _encoded(content: str | bytes) -> bytes:
    return content.encode() if isinstance(content, str) else content
