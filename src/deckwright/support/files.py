"""Reading users' files and writing ours."""

import os
import re
import secrets
from collections.abc import Iterable
from pathlib import Path
from typing import Any

from bs4 import UnicodeDammit

from deckwright.support.errors import InputError
from deckwright.support.inputs import note_inputs
from deckwright.support.notices import NOTICES
from deckwright.support.toml_files import parse_toml

LARGEST_TEXT_FILE = 2_000_000


def read_bytes(path: Path, limit: int) -> bytes:
    try:
        with path.open("rb") as file:
            data = file.read(limit + 1)
    except OSError as error:
        raise InputError(f"{path} cannot be read: {error.strerror}.") from None
    note_inputs(path)
    if len(data) > limit:
        raise InputError(f"{path} is larger than the limit of {limit // 1_000_000} MB.")
    return data


def read_text(path: Path) -> str:
    text, is_unicode = decode_file(path)
    if not is_unicode:
        warn_of_encoding(path, next((each for each in text.split() if not each.isascii()), ""))
    return text


def decode_file(path: Path) -> tuple[str, bool]:
    """Its text, with plain line ends, and whether it was Unicode."""
    data = read_bytes(path, LARGEST_TEXT_FILE)
    if not data:  # The library would warn that it could not be decoded.
        return "", True
    # Any bytes are valid Latin-1, so the library never goes on to guess, or to drop characters.
    decoded = UnicodeDammit(data, user_encodings=["utf-8", "latin-1"])
    is_unicode = (decoded.original_encoding or "utf-8").startswith("utf")
    text = decoded.unicode_markup if is_unicode else decoded.markup.decode("cp1252", "replace")
    if text is None or "\0" in text:
        raise InputError(f"{path} is not a text file. Save it as UTF-8 text (a table as CSV).")
    return re.sub(r"\r{1,2}\n|\r", "\n", text), is_unicode


def warn_of_encoding(path: Path, example: str) -> None:
    """The bytes do not say which of the older encodings they are in, so the user must look."""
    NOTICES.warning(
        f"{path} is not Unicode, so it was read as Windows-1252, which gives {example!r}. "
        'If that looks wrong, save the file as UTF-8 (in a spreadsheet, "CSV UTF-8" or xlsx).'
    )


def read_toml(path: Path) -> dict[str, Any]:
    return parse_toml(read_text(path), path)


def write_to_disk(path: Path, content: bytes | str) -> None:
    """A full disk shows here, and not later."""
    path.parent.mkdir(parents=True, exist_ok=True)
    with path.open("wb") as file:
        file.write(content.encode() if isinstance(content, str) else content)
        file.flush()
        os.fsync(file.fileno())


def write_atomically(path: Path, content: bytes | str) -> None:
    """Replace the file in one step, so that a kill or a full disk leaves the old one whole."""
    draft = path.with_name(f".{path.name}.{secrets.token_hex(4)}.tmp")
    try:
        write_to_disk(draft, content)
        draft.replace(path)
    finally:
        draft.unlink(missing_ok=True)


def remove_drafts(paths: Iterable[Path]) -> None:
    """What `write_atomically` left beside these files when it was killed."""
    paths = set(paths)
    for folder in {path.parent for path in paths}:
        for draft in folder.glob(f".*.{'[0-9a-f]' * 8}.tmp"):
            if folder / draft.name[1:].rsplit(".", 2)[0] in paths:
                draft.unlink()


def one_or_more(value: Any) -> Any:
    """Where a list of texts is wanted, people write a lone text without the brackets."""
    return [value] if isinstance(value, str) else value
