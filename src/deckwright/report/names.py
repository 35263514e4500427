"""Names for an audit's players that explain themselves. Its JSON keeps the short ones."""

import re

from deckwright.agents.loading import RANDOM, SEARCH
from deckwright.evaluation.audit.players.roster import AGENT, EXPLOITER, SOLUTION, STALLER

_NAMES = {
    RANDOM: "random play",
    AGENT: "the trained player",
    SOLUTION: "perfect play",
    STALLER: "a player trained to stall",
    "blind strategy": "the strategy that ignores the other side",
    "short blind strategy": "the short strategy that ignores the other side",
}


def player(name: str) -> str:
    if name in _NAMES:
        return _NAMES[name]
    if re.fullmatch(rf"{SEARCH}(:\d+)?", name):
        return "the player that looks ahead"
    if found := re.fullmatch(rf"{EXPLOITER}(?: of (.+)| (\d+))?", name):
        number = f" (number {found[2]})" if found[2] else ""
        return f"a player trained to beat {player(found[1] or AGENT)}{number}"
    return f"the {name}" if re.fullmatch(r"\d-line strategy", name) else f"the bot `{name}`"
