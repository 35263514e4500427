"""A digest of how a player plays, by which a kept result knows that the player has changed."""

import hashlib
import inspect
from pathlib import Path

from deckwright.agents.exact.solution import Solution
from deckwright.agents.neural import NeuralAgent
from deckwright.agents.outside_bot import OutsideBot
from deckwright.agents.rule_bot import RuleBot
from deckwright.engine.player import Player


def player_digest(player: Player) -> str:
    return hashlib.sha256(_content(player)).hexdigest()


def _content(player: Player) -> bytes:
    if isinstance(player, RuleBot):
        return repr(player.rules).encode()
    if isinstance(player, NeuralAgent | Solution):
        arrays = player.weights if isinstance(player, NeuralAgent) else player.table
        return b"".join(arrays[name].tobytes() for name in sorted(arrays))
    if isinstance(player, OutsideBot) and inspect.isfunction(player.policy):
        source = Path(player.policy.__code__.co_filename)
        return source.read_bytes() if source.is_file() else player.policy.__code__.co_code
    return player.description.encode()
