"""Answers each line of JSON [game, settings, seed] with the fingerprints of some games."""

import json
import sys

from deckwright import load_game, match
from deckwright.agents.loading import bot_names
from deckwright.evaluation.conformance.conformance import fingerprint


def fingerprints(game_id, settings, seed):
    game = load_game(game_id, settings)
    matches = [
        match(game, *[bot, "random"][: game.seats], games=2, seed=seed, threads=1)
        for bot in bot_names(game.definition)
    ]
    return [fingerprint(game, seed), *([each.mean, each.decisions] for each in matches)]


if __name__ == "__main__":
    for line in sys.stdin:
        print(json.dumps(fingerprints(*json.loads(line))), flush=True)
