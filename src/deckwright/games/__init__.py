"""The built-in games: a file for each one in `gallery`, and a folder for each of the others."""

import pkgutil

from deckwright.games import gallery


def gallery_ids() -> list[str]:
    return [each.name.replace("_", "-") for each in pkgutil.iter_modules(gallery.__path__)]


def builtin_ids() -> list[str]:
    folders = [each.name for each in pkgutil.iter_modules(__path__) if each.ispkg]
    return sorted(
        [*gallery_ids(), *(name.replace("_", "-") for name in folders if name != "gallery")]
    )


def environment_id(game_id: str) -> str:
    return f"deckwright/{game_id.title().replace('-', '')}-v0"
