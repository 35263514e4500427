"""What a release stored and showed, for the tests that hold every later release to it.

`python tests/released.py` writes whichever fixtures are missing. Run it with the release that they
are to record: those in data/stored are from commit 2790bcf. Never write an existing one again.
"""

import contextlib
import gzip
import json
import random
import shutil
import tempfile
from pathlib import Path
from unittest import mock

import numpy as np

import deckwright
from deckwright.training import loop

STORED = Path(__file__).parent / "data" / "stored"
KIT_GAMES = {
    "little-whist": STORED / "games" / "little_whist.py",
    "goofspiel": STORED / "games" / "goofspiel.py",
}
BUILT_IN = (
    "blackjack",
    "kuhn-poker",
    "leduc-poker",
    "mage-tarot",
    "magicians",
    "tarot-academy",
    "wuxia-pian",
)
WITH_AGENTS = {name: name for name in BUILT_IN} | KIT_GAMES
VARIANTS = (
    "mage-tarot-opposed",
    "magicians-first-draft",
    "magicians-no-dump",
    "tarot-academy-balanced",
    "tarot-academy-heroes",
    "tarot-academy-small",
    "tarot-academy-soak",
    "wuxia-pian-balanced",
    "wuxia-pian-first-rules",
    "wuxia-pian-styles",
)
TRACED = WITH_AGENTS | {name: name for name in VARIANTS}
# Each is a game and an opponent. Leduc's recipe also keeps a mean of its magnet.
CHECKPOINTS = {
    "best-response": ("tarot-academy-small", "greedy"),
    "self-play": ("wuxia-pian", "self"),
    "averaged": ("leduc-poker", "self"),
    "lone": ("blackjack", None),
}
NARROW = STORED / "training-1.toml"
DECISIONS = 150


def read_trace(name):
    return json.loads(gzip.decompress((STORED / "traces" / f"{name}.json.gz").read_bytes()))


def position(table, agent):
    """All that a program can read of a position, by name."""
    game = table.game
    seen = {"mover": table.mover, "rewards": table.rewards, "observations": []}
    for seat in range(game.seats):
        observation = np.round(table.observe(seat).astype(float), 6)
        slices = {name: observation[place].tolist() for name, place in game.layout.items()}
        seen["observations"].append(slices)
    seen["options"] = {game.action_names[each]: table.numbers(each) for each in table.legal()}
    seen["legal"] = table.legal()
    if agent and not table.over:
        seen["odds"] = {str(action): odds for action, odds in table.odds(agent).items()}
    return seen


def _trace(name):
    game, chooser, games, decisions = deckwright.load_game(TRACED[name]), random.Random(0), [], 0
    agent = deckwright.load_player(game, STORED / "agents" / name) if name in WITH_AGENTS else None
    while decisions < DECISIONS:
        table, actions = deckwright.Table(game, seed=len(games)), []
        positions = [position(table, agent)]
        while not table.over:
            actions.append(chooser.choice(table.legal()))
            table.play(actions[-1])
            positions.append(position(table, agent))
        games.append({"actions": actions, "positions": positions})
        decisions += len(positions)
    return {
        "action_names": game.action_names,
        "slice_starts": {name: place.start for name, place in game.layout.items()},
        "games": games,
    }


def _write_agent(folder, game):
    with tempfile.TemporaryDirectory() as out:
        deckwright.train(game, out, steps=60_000, config=NARROW)
        folder.mkdir(parents=True)
        for path in (Path(out) / "agent.json", *Path(out).glob("weights-*")):
            shutil.copy(path, folder)


def _write_checkpoint(folder, game, opponent):
    save = loop.save_checkpoint

    def save_and_stop(held, learner, plan, history):
        if history.steps >= 100_000:
            save(held, learner, plan, history)
            raise KeyboardInterrupt

    with (
        mock.patch.multiple(loop, SECONDS_BETWEEN_CHECKPOINTS=0, save_checkpoint=save_and_stop),
        contextlib.suppress(KeyboardInterrupt),
    ):
        deckwright.train(game, folder, opponent=opponent, steps=400_000, config=NARROW)
    for inner in "tensorboard", ".deckwright":
        shutil.rmtree(folder / inner, ignore_errors=True)


def _write_audit(folder):
    with tempfile.TemporaryDirectory() as out:
        deckwright.audit("kuhn-poker", out, effort="quick")
        folder.mkdir()
        for name in ("report.json", "strategy.toml"):
            shutil.copy(Path(out) / name, folder)


def _write_trained_study(folder):
    with tempfile.TemporaryDirectory() as out:
        deckwright.sweep("tarot-academy", (), out, measures=["seat 0 scores 48 to 52%"])
        shutil.copytree(Path(out) / "trials", folder / "trials")


def write_missing():
    for name, game in WITH_AGENTS.items():
        if not (folder := STORED / "agents" / name).exists():
            _write_agent(folder, game)
    for name, (game, opponent) in CHECKPOINTS.items():
        if not (folder := STORED / "checkpoints" / name).exists():
            _write_checkpoint(folder, game, opponent)
    for name in TRACED:
        if not (path := STORED / "traces" / f"{name}.json.gz").exists():
            path.parent.mkdir(exist_ok=True)
            path.write_bytes(gzip.compress(json.dumps(_trace(name)).encode(), mtime=0))
    if not (folder := STORED / "report-2").exists():
        _write_audit(folder)
    if not (folder := STORED / "study-1-trained").exists():
        _write_trained_study(folder)


if __name__ == "__main__":
    write_missing()
