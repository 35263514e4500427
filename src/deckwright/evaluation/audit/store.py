"""Finished searches and trainings, kept on disk so that a stopped audit can go on."""

import hashlib
import json
from collections.abc import Callable
from dataclasses import dataclass
from pathlib import Path
from typing import Any, TypeVar

from pydantic import BaseModel, ValidationError

from deckwright.support.errors import InputError
from deckwright.support.files import read_bytes, write_atomically

UNFINISHED, IDENTITY = "unfinished", "audit.json"
LARGEST_PART = 200_000_000
_WORDS = {"source": "game's file", "files": "game's helpers or data files"}

Part = TypeVar("Part", bound=BaseModel)


@dataclass(frozen=True)
class Store:
    """With no folder, it keeps nothing."""

    folder: Path | None = None
    prefix: str = ""

    def within(self, name: str) -> "Store":
        """A store in the same folder, whose parts have names of their own."""
        return Store(self.folder, f"{self.prefix}{name}/")

    def kept(self, name: str, kind: type[Part], make: Callable[[], Part]) -> Part:
        """The part that was kept under this name, or else a new one, which is then kept."""
        if self.folder is None:
            return make()
        digest = hashlib.sha256(f"{self.prefix}{name}".encode()).hexdigest()
        path = self.folder / f"part-{digest[:20]}.json"
        if not path.exists():
            part = make()
            write_atomically(path, part.model_dump_json())
            return part
        try:
            return kind.model_validate_json(read_bytes(path, LARGEST_PART))
        except ValidationError:
            raise InputError(
                f"{path} is damaged. Remove it, and that part will be made again."
            ) from None

    def clear(self) -> None:
        """Remove what a store writes, and its folder if that leaves it empty."""
        if self.folder is None or not self.folder.is_dir():
            return
        for path in (*self.folder.glob(f"part-{'[0-9a-f]' * 20}.json"), self.folder / IDENTITY):
            path.unlink(missing_ok=True)
        if not any(self.folder.iterdir()):
            self.folder.rmdir()


def open_store(out: Path, identity: dict[str, Any], resume: bool, overwrite: bool) -> Store:
    """`identity` is all that decides which players are found, as JSON would have it."""
    store, path = Store(out / UNFINISHED), out / UNFINISHED / IDENTITY
    if resume:
        _check_identity(path, json.loads(json.dumps(identity)))
        return store
    if any(path.parent.glob("part-*.json")) and not overwrite:
        raise InputError(f"{out} holds an unfinished audit. Add --resume, or --overwrite.")
    store.clear()
    write_atomically(path, json.dumps(identity))
    return store


def _check_identity(path: Path, wanted: dict[str, Any]) -> None:
    out = path.parent.parent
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
