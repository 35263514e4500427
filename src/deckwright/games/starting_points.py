"""The files that `new` writes: a small game, or a copy of one from the gallery."""

import importlib.resources
import re

from deckwright.games import gallery, gallery_ids
from deckwright.support.errors import InputError, suggest


def starting_files(stem: str, like: str | None) -> dict[str, str]:
    """By name, with the game's own file first. Its tables are named after it."""
    if like is None:
        template = importlib.resources.files("deckwright.kit") / "template.py.txt"
        return {f"{stem}.py": template.read_text("utf-8").replace("FILE", f"{stem}.py")}
    game_id = re.sub(r"[\s_]+", "-", like.strip().casefold())
    if game_id not in gallery_ids():
        raise InputError(
            f"{like!r} is not a game of the gallery. {suggest(like, gallery_ids())} "
            "For a variant of any other game, use init."
        )
    folder, original = importlib.resources.files(gallery), game_id.replace("-", "_")
    text, tables = (folder / f"{original}.py").read_text("utf-8"), {}
    for name in re.findall(rf'"({original}\w*\.csv)"', text):
        renamed = stem + name.removeprefix(original)
        tables[renamed] = (folder / name).read_text("utf-8")
        text = text.replace(f'"{name}"', f'"{renamed}"')
    return {f"{stem}.py": text, **tables}
