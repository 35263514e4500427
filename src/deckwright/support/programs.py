"""A user's Python file as it was run, with the helper modules and data files that it read."""

import contextlib
import hashlib
import os
import re
import sys
import tempfile
import threading
from collections import Counter
from collections.abc import Iterator, Mapping
from dataclasses import dataclass
from pathlib import Path
from types import ModuleType
from typing import Any

from deckwright.support.errors import InputError
from deckwright.support.file_watch import is_installed, watching
from deckwright.support.files import LARGEST_TEXT_FILE, read_bytes
from deckwright.support.helper_modules import Helpers
from deckwright.support.inputs import note_inputs
from deckwright.support.named_files import named_files
from deckwright.support.user_code import explained

Digests = dict[str, str]  # Of files, by their names from the program's folder.

_one_at_a_time = threading.RLock()  # A run changes `sys.path`, and may change the working folder.
_runs = Counter[str]()
_latest: dict["Entry", "Program"] = {}
_loaded: list["Program"] = []


@dataclass(frozen=True)
class Entry:
    """What is run: the file at `path`, or else the module of that name in the folder `path`."""

    path: str
    module: str = ""


@dataclass(frozen=True)
class _Parcel:
    """All that another machine needs to run a program. Paths are as the sender has them."""

    entry: Entry
    files: Mapping[str, bytes]
    folders: tuple[str, ...]  # Where its helpers are looked for.
    working_folder: str | None  # If it names a file from there.


class Program:
    """Make one with `load_program`. It pickles with its files, for workers that share no disk."""

    def __init__(self, entry: Entry, parcel: _Parcel | None = None) -> None:
        self.entry, self._parcel = entry, parcel
        self._copy = _unpacked(parcel) if parcel else None
        self.path = self._here(entry.path)
        self._home = self.path if entry.module else self.path.parent
        self._files: dict[Path, bytes] = {}
        self._folders: set[Path] = set()
        self._working_folder: Path | None = None
        if parcel and parcel.working_folder:
            self._working_folder = self._here(parcel.working_folder)
        folders = [*map(self._here, parcel.folders)] if parcel else _helper_folders(self._home)
        self._helpers = Helpers(_package_for(entry), folders)
        # The same after a move, a copy, or a change of line endings.
        self.digests: Digests = {}
        with self.running() as digests, explained():
            if entry.module:
                self.module = self._helpers.run_module(entry.module)
            else:
                self.module = self._helpers.run_file(self.path)
            for path in named_files(self.modules):
                path.open("rb").close()  # The watch takes note of it.
        self.digests = digests
        self._files_at_first, self._listings = dict(self._files), self._list_folders()

    @property
    def source(self) -> bytes:
        return self._files[Path(str(self.module.__file__))]

    @property
    def modules(self) -> list[ModuleType]:
        """Its own, and its helpers."""
        return list(self._helpers.modules)

    @contextlib.contextmanager
    def running(self) -> Iterator[Digests]:
        """For calling its functions. Afterwards this holds its digests, and of what they read."""
        digests = dict(self.digests)
        with _one_at_a_time, contextlib.ExitStack() as stack:
            if self._copy and self._working_folder:
                stack.enter_context(contextlib.chdir(self._working_folder))
            stack.enter_context(self._helpers.active())
            reads = stack.enter_context(watching(self._home))
            yield digests
            if reads.uses_working_folder:
                self._working_folder = self._working_folder or Path.cwd()
        self._folders |= reads.folders
        note_inputs(*self._files, *reads.files)
        for path, content in reads.files.items():
            self._files.setdefault(path, content)
            name, digest = self._name(path), _digest(content)
            digests[name if digests.get(name, digest) == digest else f"{name} ({digest})"] = digest

    @property
    def everything_read(self) -> Digests:
        """With the files that its functions have read since it was loaded."""
        later = {self._name(path): _digest(content) for path, content in self._files.items()}
        return later | self.digests

    def __reduce__(self) -> tuple[Any, ...]:
        return _restored, (self._packed(),)

    def _packed(self) -> _Parcel:
        return self._parcel or _Parcel(
            self.entry,
            {str(path): content for path, content in self._files.items()},
            tuple(map(str, self._helpers.folders)),
            str(self._working_folder) if self._working_folder else None,
        )

    def _here(self, path: str) -> Path:
        return _within(Path(self._copy.name).resolve(), path) if self._copy else Path(path)

    def _name(self, path: Path) -> str:
        is_inside = path.is_relative_to(self._home)
        return path.relative_to(self._home).as_posix() if is_inside else f".../{path.name}"

    def _list_folders(self) -> dict[Path, list[str]]:
        """A file that appears in one of these could change what a run reads."""
        folders = {*self._folders, *(path.parent for path in self._files)}
        return {folder: _listing(folder) for folder in folders}

    def _is_unedited(self) -> bool:
        return self._working_folder in (None, Path.cwd()) and _are_on_disk(self._files)


def load_program(path: Path, module: str = "") -> Program:
    """Run the file, or the module in that folder. An earlier run serves if nothing has changed."""
    entry = Entry(str(path.resolve()), module)
    if not module:
        read_bytes(path, LARGEST_TEXT_FILE)  # A file that cannot be read is named as it was typed.
    with _one_at_a_time:
        earlier = _latest.get(entry)
        if earlier and not earlier._is_unedited():
            earlier = None
        note_inputs(*earlier._files if earlier else ())
        if earlier and all(_listing(each) == names for each, names in earlier._listings.items()):
            return earlier
        program = Program(entry)
        if earlier and earlier._files_at_first == program._files_at_first:
            earlier._listings = program._listings
            program._helpers.forget()
            return earlier
        _latest[entry] = program
        _loaded.append(program)
        return program


def _restored(parcel: _Parcel) -> Program:
    with _one_at_a_time:
        for program in reversed(_loaded):
            if program.entry == parcel.entry:
                files = program._packed().files
                if all(files.get(name) == content for name, content in parcel.files.items()) and (
                    all(str(path) in parcel.files for path in program._files_at_first)
                    or program._parcel == parcel
                ):
                    return program
        files_here = {Path(name): content for name, content in parcel.files.items()}
        if parcel.working_folder in (None, str(Path.cwd())) and _are_on_disk(files_here):
            with contextlib.suppress(InputError):
                program = load_program(Path(parcel.entry.path), parcel.entry.module)
                if program._files_at_first.keys() <= files_here.keys():
                    return program
        program = Program(parcel.entry, parcel)
        for path, content in program._files.items():
            if content not in parcel.files.values():
                raise InputError(
                    f"{path} is not the same on every machine. In {parcel.entry.path}, "
                    "name it from Path(__file__).parent, so that workers are sent a copy."
                )
        _loaded.append(program)
        return program


def _unpacked(parcel: _Parcel) -> tempfile.TemporaryDirectory[str]:
    """The files in a folder of their own, laid out as the sender has them."""
    copy = tempfile.TemporaryDirectory(prefix="deckwright-", ignore_cleanup_errors=True)
    for name, content in parcel.files.items():
        path = _within(Path(copy.name), name)
        path.parent.mkdir(parents=True, exist_ok=True)
        path.write_bytes(content)
    _within(Path(copy.name), parcel.working_folder or "").mkdir(parents=True, exist_ok=True)
    return copy


def _within(root: Path, path: str) -> Path:
    """The sender's path may be a Windows one."""
    return root.joinpath(*re.split(r"[/\\:]+", path))


def _helper_folders(home: Path) -> list[Path]:
    """Its own, and the working folder and the running script's if Python imports from there."""
    script = getattr(sys.modules.get("__main__"), "__file__", None)
    near = {Path.cwd(), Path(script).resolve().parent if script else home} - {home}
    on_the_path = dict.fromkeys(Path(each).resolve() for each in sys.path)
    return [home, *(each for each in on_the_path if each in near and not is_installed(each, home))]


def _package_for(entry: Entry) -> str:
    """A name for each run, which another process would give to its first run too."""
    stem = f"user_{hashlib.sha256(repr(entry).encode()).hexdigest()[:12]}"
    _runs[stem] += 1
    return f"{stem}_{_runs[stem]}"


def _digest(content: bytes) -> str:
    is_text = b"\0" not in content
    return hashlib.sha256(re.sub(rb"\r\n?", b"\n", content) if is_text else content).hexdigest()


def _listing(folder: Path) -> list[str]:
    try:
        return sorted(os.listdir(folder))  # noqa: PTH208
    except OSError:
        return []


def _are_on_disk(files: Mapping[Path, bytes]) -> bool:
    try:
        return all(path.read_bytes() == content for path, content in files.items())
    except OSError:
        return False
