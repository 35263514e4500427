"""Changes several files of a folder in one step, even if the process is killed.

A file system renames only one thing at a time. So the new files are first written in `new/`, and
the old ones hard-linked in `old/`. Each path then becomes a symbolic link through `shown`, which
points at `old/`, so nothing has changed yet. One rename turns `shown` to `new/`. Last, the paths
become plain files again. After a kill, `settle` takes that last step for whichever side is shown.

Where there are no links, as on Windows, `new/` itself is renamed to `shown`. A kill during the
renames that follow leaves a mixture until the next `settle`.
"""

import contextlib
import hashlib
import os
import shutil
from collections.abc import Mapping
from pathlib import Path, PureWindowsPath
from typing import Annotated

from pydantic import AfterValidator, TypeAdapter, ValidationError

from deckwright.support.files import write_to_disk
from deckwright.support.paths import is_file

OWN_FOLDER = ".deckwright"
_STEPS = ".steps.json"


def _inside(name: str) -> str:
    path = PureWindowsPath(name)  # It knows both kinds of slash.
    if path.anchor or ".." in path.parts or not path.parts or "\0" in name:
        raise ValueError("it leads out of the folder.")
    return name


Name = Annotated[str, AfterValidator(_inside)]  # A file's path from the folder.
# Each file's digest before and after. It is None where there is no such file.
_Steps = TypeAdapter(dict[Name, tuple[str | None, str | None]])


def digest(content: bytes) -> str:
    return hashlib.sha256(content).hexdigest()


def digest_of(path: Path) -> str | None:
    return digest(path.read_bytes()) if is_file(path) else None


def change_files(folder: Path, contents: Mapping[str, bytes | None]) -> None:
    """A name whose content is None is removed. The caller holds the folder's lock."""
    work, before = _work(folder), {name: digest_of(folder / name) for name in contents}
    after = {name: None if each is None else digest(each) for name, each in contents.items()}
    existing = [name for name in contents if before[name]]
    try:
        for name, content in contents.items():
            if content is not None:
                write_to_disk(work / "new" / name, content)
        for side, ends in (("new", after), ("old", before)):
            steps = {name: (before[name], ends[name]) for name in contents}
            write_to_disk(work / side / _STEPS, _Steps.dump_json(steps))
        for name in existing:  # On Windows this fails, in good time, for a file that is open.
            (folder / name).replace(folder / name)
        if _show_old(folder, existing):
            for name in contents:
                _link(folder / name, work, f"shown/{name}")
            _link(work / "shown", work, "new")
        else:
            (work / "new").rename(work / "shown")
    finally:
        settle(folder)


def settle(folder: Path) -> None:
    """Finish a change that had taken effect, or undo one that had not."""
    work = _work(folder)
    shown = work / "shown"
    try:
        steps = _Steps.validate_json((shown / _STEPS).read_bytes())
    except (FileNotFoundError, ValidationError):
        steps = {}
    for name, (before, after) in steps.items():
        path = folder / name
        is_our_link = path.is_symlink() and path.readlink() == _route(path, work, f"shown/{name}")
        if not is_our_link and digest_of(path) != before:
            continue  # It is done, or else someone has saved a file there since.
        if after is None:
            remove(folder, name)
        elif (shown / name).exists():
            path.parent.mkdir(parents=True, exist_ok=True)
            (shown / name).replace(path)
    (shown / _STEPS).unlink(missing_ok=True)  # First, so that no step is taken without its file.
    shutil.rmtree(work, ignore_errors=True)


def remove(folder: Path, name: str) -> None:
    """A file, and the inner folders that this leaves empty."""
    (folder / name).unlink(missing_ok=True)
    with contextlib.suppress(OSError):
        for inner in Path(name).parents[:-1]:
            (folder / inner).rmdir()


def _work(folder: Path) -> Path:
    return folder / OWN_FOLDER / "change"


def _show_old(folder: Path, names: list[str]) -> bool:
    """Whether this file system has the links for it."""
    if os.name != "posix":
        return False
    work = _work(folder)
    try:
        for name in names:
            (work / "old" / name).parent.mkdir(parents=True, exist_ok=True)
            (work / "old" / name).hardlink_to(folder / name)
        (work / "shown").symlink_to("old")
    except OSError:
        return False
    return True


def _route(link: Path, work: Path, target: str) -> Path:
    """From a link to a name in `work`. It is relative, so that the folder can be moved."""
    return Path(os.path.relpath(work.resolve(), link.parent.resolve()), target)


def _link(path: Path, work: Path, target: str) -> None:
    path.parent.mkdir(parents=True, exist_ok=True)
    (work / "link").symlink_to(_route(path, work, target))
    (work / "link").replace(path)
