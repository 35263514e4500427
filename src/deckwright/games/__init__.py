"""The built-in games: each folder here is one, and its `definition.py` holds a `DEFINITION`."""

import pkgutil


def builtin_ids() -> list[str]:
    return [each.name.replace("_", "-") for each in pkgutil.iter_modules(__path__) if each.ispkg]


def environment_id(game_id: str) -> str:
    return f"deckwright/{game_id.title().replace('-', '')}-v0"
