"""Files that a library opens outside Python, where no audit event tells of it.

They are found by the texts in the user's code: a file's name or the end of it, and its folders.
"""

import os
import sys
from collections.abc import Iterator
from pathlib import Path
from types import CodeType, ModuleType

from deckwright.support.paths import is_file
from deckwright.support.user_code import source_of

_BINARY = (
    *(".safetensors", ".onnx", ".pt", ".pte", ".tflite", ".keras", ".gguf", ".ubj", ".cbm"),
    *(".h5", ".hdf5", ".parquet", ".arrow", ".feather", ".duckdb"),
)
_TEXT = ".csv", ".tsv", ".json", ".txt", ".xlsx"
_READERS_OF_TEXT = {"polars", "pyarrow", "duckdb", "xgboost", "lightgbm"}
DEEPEST = 3  # Folders that are named one at a time, as in HERE / "models" / "best".
LONGEST_PATH = 1_000


def named_files(modules: list[ModuleType]) -> list[Path]:
    """A file that is named from the working folder has a relative path."""
    files = [str(each.__file__) for each in modules]
    words = {word for name in files for word in _words(compile(source_of(name), name, "exec"))}
    words |= {
        os.fspath(value)
        for module in modules
        for name, value in vars(module).items()
        if isinstance(value, str | Path) and not name.startswith("__")
    }
    reads_text = _READERS_OF_TEXT & {word.partition(".")[0] for word in words} & sys.modules.keys()
    suffixes = (*_BINARY, *_TEXT) if reads_text else _BINARY
    words = {word for word in words if 0 < len(word) < LONGEST_PATH and word.isprintable()}
    names = [word for word in words if word.endswith(suffixes)]
    found: dict[Path, Path] = {}
    if names:
        for folder in _folders([*(Path(each).parent for each in files), Path()], words):
            for path in (each for name in names for each in _matching(folder, name)):
                found.setdefault(path.resolve(), path)
    return list(found.values())


def _words(code: CodeType) -> Iterator[str]:
    yield from code.co_names
    for constant in code.co_consts:
        if isinstance(constant, CodeType):
            yield from _words(constant)
        for each in constant if isinstance(constant, tuple) else [constant]:
            if isinstance(each, str):
                yield each


def _folders(starts: list[Path], words: set[str]) -> list[Path]:
    parts = {each.strip("/") for word in words for each in (word, word.rpartition("/")[0])}
    names = sorted(each for each in parts if each.strip("/."))
    folders = newest = list(dict.fromkeys(starts))
    for _ in range(DEEPEST):
        inner = (folder / name for folder in newest for name in names)
        newest = [each for each in inner if os.path.isdir(each)]  # noqa: PTH112
        folders = [*folders, *newest]
    return folders


def _matching(folder: Path, name: str) -> list[Path]:
    """A name such as "_best.onnx" may be the end of an f-string, and "*.onnx" a pattern."""
    if exact := [each for each in (folder / name, folder / name.lstrip("/")) if is_file(each)]:
        return exact[:1]
    ending = name.rpartition("*")[2]
    if not ending.startswith((".", "_", "-")):
        return []
    return sorted(each for each in folder.glob("*") if each.name.endswith(ending) and is_file(each))
