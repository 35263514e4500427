"""Small changes to a game's settings, and the settings whose words mention a subject."""

import re
from collections.abc import Iterator
from typing import Any, NamedTuple

from deckwright.engine.definition import PLAYERS
from deckwright.engine.game import Game
from deckwright.engine.settings import choices
from deckwright.engine.table_settings import TableFile
from deckwright.evaluation.audit.findings.evidence import Remedy
from deckwright.support.errors import InputError

SIZE_OF_A_SWITCH = 0.5  # Beside a number's change, which counts by its share of the number.


class SmallChange(NamedTuple):
    setting: str
    value: Any
    size: float
    game: Game


def rule_settings(game: Game) -> list[str]:
    """Those that are rules, and do not say who plays or with what."""
    sides = game.definition.sides.settings if game.definition.sides else ()
    return [
        name
        for name, field in game.definition.settings.model_fields.items()
        if name != PLAYERS and name not in sides and not TableFile.of(field)
    ]


def cells_of_side(game: Game, side: str) -> list[str]:
    table = game.definition.sides.table if game.definition.sides else ""
    rows = [row for row in getattr(game.settings, table) if row.name == side] if table else []
    return [f"{table}.{side}.{name}" for row in rows for name, cell in row if type(cell) is int]


def small_changes(game: Game, settings: list[str]) -> list[SmallChange]:
    """The smallest first. Each leaves the same players at the table."""
    found = []
    for name in settings:
        for value, size in _nearby_values(game, name):
            try:
                changed = game.with_settings({name: value})
            except InputError:  # It is out of range, or does not combine with the others.
                continue
            if (changed.scoring, changed.all_sides) == (game.scoring, game.all_sides):
                found.append(SmallChange(name, value, size, changed))
    return sorted(found, key=lambda each: each.size)


def _nearby_values(game: Game, name: str) -> Iterator[tuple[Any, float]]:
    now, field = game.settings.value_at(name)
    if isinstance(now, bool):
        yield not now, SIZE_OF_A_SWITCH
    elif choices(field):
        yield from ((each, SIZE_OF_A_SWITCH) for each in choices(field) if each != now)
    elif isinstance(now, int | float):
        whole = isinstance(now, int)
        scale = max(abs(now), 4 if whole else 0.5)
        steps = {round(scale * share, None if whole else 2) for share in (0.1, 0.25, 0.5, 1)}
        for step in sorted(steps - {0}):
            yield from ((round(now + sign * step, 6), step / scale) for sign in (1, -1))


def remedy(game: Game, setting: str, **known: Any) -> Remedy:
    was, field = game.settings.value_at(setting)
    return Remedy(setting=setting, meaning=field.description or "", was=was, **known)


def rules_switched_off(game: Game) -> list[Remedy]:
    """The switches that the game has on by default, and these settings have off."""
    changes = game.settings.changes()
    return [
        remedy(game, each, value=True) for each in rule_settings(game) if changes.get(each) is False
    ]


def settings_that_mention(game: Game, subject: str) -> list[Remedy]:
    """Those that have it in their names come first."""
    pattern = re.compile(rf"\b{re.escape(subject)}", re.IGNORECASE)
    named = [remedy(game, each) for each in rule_settings(game)]
    by_name = [each for each in named if pattern.search(each.setting.replace("_", " "))]
    return by_name or [each for each in named if pattern.search(each.meaning)]
