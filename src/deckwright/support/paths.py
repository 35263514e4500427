"""Paths as users give them."""

import os
from pathlib import Path


def home_expanded(path: str | os.PathLike[str]) -> Path:
    """With ~ as the home folder. `Path.expanduser` raises for a name such as ~draft.csv."""
    return Path(os.path.expanduser(path))  # noqa: PTH111


def is_file(path: Path) -> bool:
    """`Path.is_file` raises for a name that is too long."""
    return os.path.isfile(path)  # noqa: PTH113


def path_from(folder: Path, path: Path) -> str:
    """What a file in this folder calls the path."""
    try:
        return Path(os.path.relpath(path, folder.resolve())).as_posix()
    except ValueError:  # On Windows, it is on another drive.
        return path.as_posix()
