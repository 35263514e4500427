"""One game of each, as text, so that a change of rules shows as a diff.

After a deliberate change, run with UPDATE_PLAYTHROUGHS=1.
"""

import os
from pathlib import Path

import pytest
from helpers import GAMES

from deckwright import Table, load_game, load_player
from deckwright.agents.loading import bot_names

SHORTER = {
    "dominion": {"max_turns": 4},
    "crazy-eights": {"players": 3, "max_plays": 8},
    "pick-and-pass": {"rounds": 1, "players": 3},
    "goofspiel": {"ranks": 4},
    "creature-duel": {"heroes.Warden.life": 5, "heroes.Pyromancer.life": 5},
    "magicians": {"checks": 5},
    "tarot-academy": {"health": 8},
    "wuxia-pian": {"victory_points": 1},
    "mage-tarot": {"opposition_draw": 3},
}

MOST_STEPS = {"hanabi": 30, "hearts": 24}  # No setting makes them shorter.


@pytest.mark.parametrize("game_id", GAMES)
def test_playthrough_is_unchanged(game_id):
    game = load_game(game_id, SHORTER.get(game_id))
    table, players = Table(game, seed=1), bot_names(game.definition)[1:]
    parts = [f"{game_id}, rules version {game.definition.rules_version}"]
    while not table.over and len(parts) <= MOST_STEPS.get(game_id, len(parts)):
        name = players[table.mover % len(players)]
        action = table.ask(load_player(game, name))
        parts.append(f"{table.describe(table.mover)}\n> {name}: {game.action_names[action]}")
        table.play(action)
    text = "\n\n".join([*parts, f"{table.describe(0)}\nRewards: {table.rewards}\n"])
    path = Path(__file__).parent / "playthroughs" / f"{game_id}.txt"
    if os.environ.get("UPDATE_PLAYTHROUGHS"):
        path.write_text(text)
    assert text == path.read_text()
