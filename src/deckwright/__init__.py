"""Deckwright, a playtester for card games. Importing it registers the Gymnasium environments."""

import importlib
from typing import TYPE_CHECKING, Any

import gymnasium

from deckwright.games import builtin_ids, environment_id

if TYPE_CHECKING:
    from deckwright.agents.loading import load_player
    from deckwright.api.answering import study
    from deckwright.api.auditing import audit
    from deckwright.api.authoring import check, init, new
    from deckwright.api.exporting import export, save_agent
    from deckwright.api.playing import list_games, match, picture, play, replay, tournament
    from deckwright.api.solving import solve
    from deckwright.api.studying import compare, prices, sweep, tune
    from deckwright.api.training import train
    from deckwright.engine.table import Table
    from deckwright.envs.aec import make_aec_env
    from deckwright.envs.sb3 import make_sb3_vec_env
    from deckwright.games.loading import load_game
    from deckwright.support.errors import InputError
    from deckwright.training.sb3.policy import OptionPolicy

__all__ = [
    "InputError",
    "OptionPolicy",
    "Table",
    "audit",
    "check",
    "compare",
    "export",
    "init",
    "list_games",
    "load_game",
    "load_player",
    "make_aec_env",
    "make_sb3_vec_env",
    "match",
    "new",
    "picture",
    "play",
    "prices",
    "replay",
    "save_agent",
    "solve",
    "study",
    "sweep",
    "tournament",
    "train",
    "tune",
]

# Imported on first use, because Numba and torch are slow to load.
_HOMES = {
    "InputError": "support.errors",
    "OptionPolicy": "training.sb3.policy",
    "Table": "engine.table",
    "load_game": "games.loading",
    "load_player": "agents.loading",
    "make_aec_env": "envs.aec",
    "make_sb3_vec_env": "envs.sb3",
    "audit": "api.auditing",
    "solve": "api.solving",
    "study": "api.answering",
    "train": "api.training",
    "replay": "api.playing",
    **dict.fromkeys(["export", "save_agent"], "api.exporting"),
    **dict.fromkeys(["check", "init", "new"], "api.authoring"),
    **dict.fromkeys(["list_games", "match", "picture", "play", "tournament"], "api.playing"),
    **dict.fromkeys(["compare", "prices", "sweep", "tune"], "api.studying"),
}


def __getattr__(name: str) -> Any:
    if name == "__version__":
        return importlib.import_module("importlib.metadata").version("deckwright")
    if name not in __all__:
        raise AttributeError(f"module 'deckwright' has no attribute {name!r}")
    return getattr(importlib.import_module(f"deckwright.{_HOMES[name]}"), name)


def _register(name: str, **arguments: str) -> None:
    gymnasium.register(
        name,
        entry_point="deckwright.envs.single:CardGameEnv",
        vector_entry_point="deckwright.envs.vector:CardGameVectorEnv",
        kwargs=arguments,
        # It checks its own calls. A wrapper would swallow an attribute such as `opponent`.
        order_enforce=False,
        disable_env_checker=True,
    )


_register("deckwright/CardGame-v0")  # For any game: pass `game`.
for _game in builtin_ids():
    _register(environment_id(_game), game=_game)
