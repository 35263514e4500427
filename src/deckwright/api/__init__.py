"""One function for each command.

A game is a built-in id, a name from configs/, a rules file, a Python file or a `Game`. A player
is a bot's name, `search`, a bot file, a stored player's folder, `module:callable`, the callable
itself or a `Player`. Bad input raises `InputError`.
"""

from deckwright.api.auditing import audit
from deckwright.api.authoring import check, init, new
from deckwright.api.playing import list_games, match, picture, play, tournament
from deckwright.api.solving import solve
from deckwright.api.studying import compare, prices, study, sweep, tune
from deckwright.api.teaching import train

__all__ = [
    "audit",
    "check",
    "compare",
    "init",
    "list_games",
    "match",
    "new",
    "picture",
    "play",
    "prices",
    "solve",
    "study",
    "sweep",
    "tournament",
    "train",
    "tune",
]
