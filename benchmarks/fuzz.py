"""No setting or table overflows a number or leaves an array:

    python benchmarks/fuzz.py [EXAMPLES [GAME...]]

Each drawn set of rules is played compiled, with Numba's bounds checks on, by every bot, search and
an environment. Its first game is then repeated uncompiled, where NumPy checks the arrays that
compiled code reaches by address, and where an overflow is an error. Both must give the same game.
"""

import json
import os
import subprocess
import sys
from pathlib import Path

os.environ["NUMBA_BOUNDSCHECK"] = "1"
sys.path.append(str(Path(__file__).parent.parent / "tests"))

import fingerprints
import gymnasium
import numpy as np
from common import Results
from helpers import GAMES, card, varied_settings, warrior
from hypothesis import HealthCheck, Phase, given, settings
from hypothesis import strategies as st

import deckwright
from deckwright.agents.loading import bot_names

STATS = ("cost", "attack", "defence", "damage", "actions", "draw", "refresh")
AT_THE_LIMITS = {
    "cards": [
        card(f"Card {n}", copies=10, **dict.fromkeys(STATS, 1000 * (n % 2))) for n in range(500)
    ],
    "warriors": [warrior(f"Warrior {n}", "any", 1000, 1000, 1000, 1000) for n in range(500)],
    **{"warrior_0": "draft", "warrior_1": "random", "hand_size": 100, "max_rounds": 3},
}


def play_compiled(game_id, values, seed):
    game = deckwright.load_game(game_id, values)
    players = [(bot, 100) for bot in bot_names(game.definition)] + [("search:2", 2)]
    decisions = sum(
        deckwright.match(game, *[player, "random"][: game.seats], games=games, seed=seed).decisions
        for player, games in players
    )
    envs = gymnasium.make_vec("deckwright/CardGame-v0", 16, game=game, strict=True)
    generator, masks = np.random.default_rng(seed), envs.reset(seed=seed)[1]["action_mask"]
    for _ in range(100):
        masks = envs.step((generator.random(masks.shape) + masks).argmax(1))[-1]["action_mask"]
    return decisions


def fuzz(game_id, examples, uncompiled):
    played = []

    @settings(
        max_examples=examples,
        derandomize=True,
        deadline=None,
        database=None,
        phases=[Phase.generate],
        suppress_health_check=list(HealthCheck),
    )
    @given(varied_settings(game_id), st.integers(0, 2**32))
    def one(values, seed):
        played.append(play_compiled(game_id, values, seed))
        print(json.dumps([game_id, values, seed]), file=uncompiled.stdin, flush=True)
        ours = fingerprints.fingerprints(game_id, values, seed)
        assert ours == json.loads(uncompiled.stdout.readline())

    one()
    if game_id == "wuxia-pian":
        played.append(play_compiled(game_id, AT_THE_LIMITS, 0))
    return len(played), sum(played)


if __name__ == "__main__":
    table = Results("Game", "Sets of rules", "Decisions")
    with subprocess.Popen(
        [sys.executable, "-W", "error::RuntimeWarning", fingerprints.__file__],
        stdin=subprocess.PIPE,
        stdout=subprocess.PIPE,
        text=True,
        env=os.environ | {"NUMBA_DISABLE_JIT": "1"},
    ) as process:
        for name in sys.argv[2:] or GAMES:
            if deckwright.load_game(name).definition.settings.model_fields:
                sets, total = fuzz(name, int(sys.argv[1]) if sys.argv[1:] else 100, process)
                table.row(name, str(sets), f"{total:,}")
    table.finish()
