"""Finished searches and trainings, kept on disk so that a stopped audit can go on."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from deckwright.support.errors import InputError
from deckwright.support.files import read_bytes
from deckwright.support.folders.result_folder import ResultFolder

UNFINISHED, IDENTITY, PARTS = "unfinished/*", "unfinished/audit.json", "unfinished/part-*.json"
LARGEST_PART = 200_000_000
_WORDS = {"source": "game's file", "files": "game's helpers or data files"}

Part = TypeVar("Part", bound=BaseModel)


@dataclass(frozen=True)
class Store:
    """With no folder, it keeps nothing."""

    folder: ResultFolder | None = None
    prefix: str = ""

    def within(self, name: str) -> "Store":
        """A store in the same folder, whose parts have names of their own."""
        return Store(self.folder, f"{self.prefix}{name}/")

    def kept(self, name: str, kind: type[Part], make: Callable[[], Part]) -> Part:
        """The part that was kept under this name, or else a new one, which is then kept."""
        if self.folder is None:
            return make()
        digest = hashlib.sha256(f"{self.prefix}{name}".encode()).hexdigest()
        file = PARTS.replace("*", digest[:20])
        path = self.folder.path / file
        if not path.exists():
            part = make()
            self.folder.keep(file, part.model_dump_json())
            return part
        try:
            return kind.model_validate_json(read_bytes(path, LARGEST_PART))
        except ValidationError:
            raise InputError(
                f"{path} is damaged. Remove it, and that part will be made again."
            ) from None


def check_unfinished(
    folder: ResultFolder, identity: dict[str, Any], resume: bool, overwrite: bool
) -> None:
    """`identity` is all that decides which players are found, as JSON would have it."""
    if resume:
        _check_identity(folder.path, json.loads(json.dumps(identity)))
    elif folder.working_files(PARTS) and not overwrite:
        raise InputError(f"{folder.path} holds an unfinished audit. Add --resume, or --overwrite.")


def open_store(folder: ResultFolder, identity: dict[str, Any], resume: bool) -> Store:
    if not resume:
        folder.discard(folder.working_files(PARTS))
        folder.keep(IDENTITY, json.dumps(identity))
    return Store(folder)


def _check_identity(out: Path, wanted: dict[str, Any]) -> None:
    path = out / IDENTITY
    if not path.is_file():
        raise InputError(f"{out} holds no unfinished audit to resume. Leave out --resume.")
    try:
        kept = dict(json.loads(read_bytes(path, LARGEST_PART)))
    except (ValueError, TypeError):
        raise InputError(f"{path} is damaged. Start again with --overwrite.") from None
    changed = [name for name in wanted | kept if wanted.get(name) != kept.get(name)]
    if changed := [_WORDS.get(name, name) for name in changed]:
        raise InputError(
            f"{out} holds an unfinished audit that differs in its {', '.join(changed)}. "
            "Repeat that audit's command with --resume added, or start again with --overwrite."
        )
