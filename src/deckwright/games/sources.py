"""The files that a loaded game came from, for the commands that write it out again."""

import weakref
from dataclasses import dataclass, field
from pathlib import Path

from deckwright.engine.game import Game
from deckwright.support.inputs import OtherColumns


@dataclass(frozen=True)
class Sources:
    files: frozenset[Path] = frozenset()
    other_columns: dict[str, OtherColumns] = field(default_factory=dict)  # By the table's setting.


# They are no part of a game's identity, and workers have no use for them.
_sources = weakref.WeakKeyDictionary[Game, Sources]()


def sources_of(game: Game) -> Sources:
    return _sources.get(game, Sources())


def remember_sources(game: Game, sources: Sources) -> None:
    _sources[game] = sources
