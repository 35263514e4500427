"""A digest of how a player plays, by which a kept result knows that the player has changed."""

import functools
import hashlib
import inspect
import json
import weakref
from collections.abc import Iterator, Mapping
from typing import Any

import numpy as np

from deckwright.agents.bot_file import bot_content
from deckwright.agents.exact.solution import Solution
from deckwright.agents.neural import NeuralAgent
from deckwright.agents.perceptron import PerceptronAgent
from deckwright.agents.python_bot import PythonBot
from deckwright.agents.rule_bot import RuleBot
from deckwright.compiler.ingredients import LIBRARIES, instructions
from deckwright.engine.game import Game
from deckwright.engine.players.player import Player
from deckwright.engine.players.python_players import ask
from deckwright.engine.table import Table

DEEPEST = 6  # How far the values that a model's function uses are followed.

# A model may count its calls or roll dice, and is the same player afterwards.
_of_models: weakref.WeakKeyDictionary[PythonBot, str] = weakref.WeakKeyDictionary()


def player_digest(player: Player, game: Game) -> str:
    """A game's own code bots are covered by the game's identity."""
    if isinstance(player, RuleBot):
        return _digest(bot_content("", player.rules)["rule"])
    if isinstance(player, NeuralAgent | PerceptronAgent):
        return _digest([player.network.model_dump(mode="json"), *_held(player.weights, DEEPEST)])
    if isinstance(player, Solution):
        return _digest([*_held(player.table, DEEPEST)])
    if not isinstance(player, PythonBot):
        return _digest(player.description)
    if player not in _of_models:
        _of_models[player] = _digest(_model(player, game))
    return _of_models[player]


def _digest(content: Any) -> str:
    return hashlib.sha256(json.dumps(content, sort_keys=True).encode()).hexdigest()


def _model(player: PythonBot, game: Game) -> Any:
    if player.program is None:
        return list(_held(player.policy, DEEPEST))
    table = Table(game)
    while not table.over and len(table.legal()) == 1:
        table.play(table.legal()[0])
    ask(game, player, table.states)  # It may load its weights only when it is first asked.
    return [player.attribute, player.program.everything_read]


def _held(value: Any, depth: int) -> Iterator[Any]:
    """The code, numbers and weights of a function or object that no file of its own describes."""
    if isinstance(value, int | float | str | bytes | np.generic | None):
        yield repr(value)
    elif hasattr(value, "detach") and not isinstance(value, type):  # A torch tensor.
        yield from _held(value.detach().cpu().double().numpy(), depth)
    elif isinstance(value, np.ndarray) and not value.dtype.hasobject:
        yield value.shape, hashlib.sha256(value.tobytes()).hexdigest()
    elif depth:
        for part in _parts(value):
            yield from _held(part, depth - 1)


def _parts(value: Any) -> list[Any]:
    if isinstance(value, Mapping):
        return [each for key in sorted(value, key=str) for each in (key, value[key])]
    if isinstance(value, list | tuple):
        return list(value)
    if isinstance(value, functools.partial):
        return [value.func, value.args, value.keywords]
    if inspect.ismethod(value):
        return [value.__func__, value.__self__]
    if inspect.iscode(value):
        return [each for name, argument in instructions(value) for each in (name, argument)]
    if inspect.ismodule(value) or inspect.isclass(value):
        return [value.__name__]
    if (getattr(value, "__module__", None) or "builtins").partition(".")[0] in LIBRARIES:
        return [getattr(value, "__name__", type(value).__name__)]
    if inspect.isfunction(value):
        used = inspect.getclosurevars(value)
        return [value.__code__, value.__defaults__, *_parts({**used.globals, **used.nonlocals})]
    if hasattr(value, "state_dict"):  # A torch module.
        return [type(value), *_parts(value.state_dict())]
    if hasattr(value, "get_parameters"):  # A Stable-Baselines3 model.
        return [type(value), value.policy]
    return [type(value).__call__, *_parts(getattr(value, "__dict__", {}))]
