"""An edit to any file of a game or a player never meets an old result."""

import hashlib
import json
import pickle
import shutil

import numpy as np
import pytest
import safetensors.numpy
from small_games import GAME, edit, prize_game, write_files

import deckwright
from deckwright import InputError, load_game, load_player
from deckwright.agents.identity import player_digest
from deckwright.api import common
from deckwright.evaluation.studies.jobs import Measuring
from deckwright.training import loop
from deckwright.training.checkpoint import save_checkpoint

TINY = {"effort": "tiny", "threads": 1}
GREEDY = "greedy averages"
# Each with the best reward after it.
EDITS = [
    ("prizes.csv", "Crown,5", "Crown,7", 7),
    ("scoring.py", "FACTOR = 1", "FACTOR = 2", 10),
    ("prizes.py", "+ r.tip", "+ r.tip + 1", 6),
]


def swept(game, out, **options):
    result = deckwright.sweep(game, (), out, measures=[GREEDY], **TINY, **options)
    return result.points[0].results[GREEDY].figures[""].mean


@pytest.fixture
def stop_training(monkeypatch):
    def interrupt(*arguments):
        save_checkpoint(*arguments)
        raise KeyboardInterrupt

    def run(*arguments, **options):
        with monkeypatch.context() as patch, pytest.raises(KeyboardInterrupt):
            patch.setattr(loop, "SECONDS_BETWEEN_CHECKPOINTS", 0)
            patch.setattr(loop, "save_checkpoint", interrupt)
            deckwright.train(*arguments, steps=4096, **options)

    return run


def test_two_copies_of_a_game_are_compared_with_their_own_helpers(tmp_path):
    first, second = prize_game(tmp_path / "a"), prize_game(tmp_path / "b")
    edit(tmp_path / "b" / "scoring.py", "FACTOR = 1", "FACTOR = 2")
    claim = deckwright.compare(first, second, claims=[f"{GREEDY} over 7"], **TINY).claims[0]
    assert (claim.before.figures[""].mean, claim.after.figures[""].mean) == (5, 10)


@pytest.mark.parametrize(("name", "old", "new", "best"), EDITS)
def test_an_edit_is_solved_and_swept_again_and_refuses_the_old_solution(
    tmp_path, name, old, new, best
):
    game = prize_game(tmp_path)
    assert deckwright.solve(game, tmp_path / "solved").value == 5
    assert swept(game, tmp_path / "sweep") == 5
    loaded = load_player(game, tmp_path / "solved")
    edit(tmp_path / name, old, new)
    assert deckwright.solve(game).value == best
    assert swept(game, tmp_path / "sweep", resume=True, overwrite=True) == best
    for solution in (tmp_path / "solved", loaded):
        with pytest.raises(InputError, match=f"solved solves prizes .* a change to {name}"):
            deckwright.match(game, solution)


def test_a_solution_survives_a_move_and_one_with_no_identity_any_edit(tmp_path):
    deckwright.solve(prize_game(tmp_path / "a"), tmp_path / "a" / "solved")
    moved = (tmp_path / "a").rename(tmp_path / "b")
    for path in moved.glob("*.*"):
        path.write_bytes(path.read_bytes().replace(b"\n", b"\r\n"))
    assert deckwright.match(moved / "prizes.py", moved / "solved").mean == 5
    stored = json.loads((moved / "solved" / "solution.json").read_text())
    del stored["files"]
    (moved / "solved" / "solution.json").write_text(json.dumps(stored))
    edit(moved / "prizes.csv", "Crown,5", "Crown,7")
    assert deckwright.match(moved / "prizes.py", moved / "solved").mean == 7


def test_a_table_that_only_some_settings_read_counts_too(tmp_path):
    game = prize_game(tmp_path)
    reads = """
    def derived(self):
        return {"extra": int(Path(__file__).with_name("extra.txt").read_text()) if self.tip else 0}
"""
    edit(game, "0, 9)\n", f"0, 9)\n{reads}")
    (tmp_path / "extra.txt").write_text("1")
    assert "extra.txt" in load_game(game, {"tip": 1}).files
    assert "extra.txt" not in load_game(game).files


def test_functions_of_a_sub_package_compile(tmp_path):
    files = {
        "scoring/__init__.py": "from .sums import points",
        "scoring/sums.py": "from . import more\ndef points(worth):\n    return more.twice(worth)",
        "scoring/more.py": "def twice(number):\n    return 2 * number",
    }
    write_files(prize_game(tmp_path).parent, files)
    assert deckwright.match(tmp_path / "prizes.py", "greedy").mean == 10


def test_workers_get_each_games_own_files(tmp_path):
    first, second = prize_game(tmp_path / "a"), prize_game(tmp_path / "b")
    edit(tmp_path / "b" / "scoring.py", "FACTOR = 1", "FACTOR = 2")
    games = load_game(first), load_game(second)
    assert pickle.loads(pickle.dumps(games[0])).definition is games[0].definition
    shutil.rmtree(tmp_path / "a")
    edit(tmp_path / "b" / "prizes.csv", "Crown,5", "Crown,7")
    result = deckwright.compare(*games, claims=[f"{GREEDY} over 7"], effort="tiny", threads=2)
    claim = result.claims[0]
    assert (claim.before.figures[""].mean, claim.after.figures[""].mean) == (5, 10)


@pytest.mark.parametrize("ending", ["\n", "\r\n"])
def test_a_released_trial_is_found_only_for_a_game_in_one_file(tmp_path, monkeypatch, ending):
    def as_released(game, folder):
        swept(game, folder)
        [path] = folder.glob("trials/*.json")
        trial = json.loads(path.read_text())
        trial["identity"].pop("files", None)
        trial["identity"]["source"] = hashlib.sha256(game.read_bytes()).hexdigest()
        name = hashlib.sha256(json.dumps(trial["identity"], sort_keys=True).encode()).hexdigest()
        shutil.rmtree(folder)
        write_files(folder, {f"trials/{name[:20]}.json": json.dumps(trial)})

    table = GAME[GAME.index("with (") : GAME.index("worth = tuple")]
    alone = GAME.replace(table, 'CARDS = [Card("Cup", worth=2), Card("Crown", worth=5)]\n')
    alone = alone.replace("import scoring\n", "").replace("scoring.points", "")
    write_files(tmp_path, {"alone.py": alone.replace("\n", ending)})
    as_released(tmp_path / "alone.py", tmp_path / "one")
    as_released(prize_game(tmp_path), tmp_path / "several")
    edit(tmp_path / "prizes.csv", "Crown,5", "Crown,7")
    assert swept(tmp_path / "prizes.py", tmp_path / "several", resume=True) == 7
    monkeypatch.delattr(Measuring, "run")
    assert swept(tmp_path / "alone.py", tmp_path / "one", resume=True) == 5


def test_an_edited_game_refuses_its_checkpoint_and_warns_of_its_agent(
    tmp_path, stop_training, command
):
    game = prize_game(tmp_path)
    deckwright.train(game, "agent", steps=500)
    assert "may play worse" not in command("match prizes.py agent")[2]
    stop_training(game, "stopped")
    edit("prizes.csv", "Crown,5", "Crown,7")
    with pytest.raises(InputError, match=r"before a change to prizes\.csv"):
        deckwright.train(game, "stopped", resume=True)
    code, _, notices = command("match prizes.py agent")
    assert (code, "agent was trained before a change to prizes.csv" in notices) == (0, True)


@pytest.mark.parametrize("line", ["match tarot-academy", "tournament tarot-academy"])
def test_the_settings_that_an_agent_was_not_trained_under_are_named(trained, command, line):
    assert "other settings" not in command(line, trained.out, "random", "--games=10")[2]
    code, _, notices = command(line, trained.out, "random", "--games=10", "--set=health=30")
    assert (code, "health was 20 and is now 30" in notices) == (0, True)


def test_a_table_that_an_agent_was_not_trained_under_is_named(command):
    command("train wuxia-pian --steps 500 --out agent --set cards.Jab.cost=0")
    code, _, notices = command("match wuxia-pian agent random --games 10")
    assert (code, "cards was another table" in notices) == (0, True)


@pytest.mark.parametrize(
    ("opponent", "name", "old", "new"),
    [
        ("bot.toml", "bot.toml", "highest", "lowest"),
        ("bot.py:policy", "habit.py", "masks.arg", "masks.cumsum(1).arg"),
    ],
)
def test_an_edited_opponent_refuses_the_checkpoint(
    tmp_path, monkeypatch, stop_training, opponent, name, old, new
):
    monkeypatch.chdir(tmp_path)
    files = {
        "bot.toml": '[[rule]]\nprefer = "highest value"',
        "bot.py": "from habit import policy",
        "habit.py": "def policy(observations, masks):\n    return masks.argmax(1)",
    }
    write_files(tmp_path, files)
    stop_training("tarot-academy-small", "run", opponent=opponent)
    edit(name, old, new)
    with pytest.raises(InputError, match="a change to the opponent bot"):
        deckwright.train("tarot-academy-small", "run", opponent=opponent, resume=True)
    edit(name, new, old)
    resumed = deckwright.train("tarot-academy-small", "run", opponent=opponent, resume=True)
    assert resumed.steps == 4096


@pytest.mark.parametrize("place", [0.001, 0.5, 0.99])
def test_a_damaged_checkpoint_is_refused_by_name(tmp_path, stop_training, place):
    stop_training("blackjack", tmp_path)
    path = tmp_path / "checkpoint.safetensors"
    content = bytearray(path.read_bytes())
    content[int(place * len(content))] ^= 1
    path.write_bytes(content)
    with pytest.raises(InputError, match=r"checkpoint\.safetensors is damaged"):
        deckwright.train("blackjack", tmp_path, resume=True)


def test_a_checkpoint_that_lost_its_checksum_is_not_taken_for_a_released_one(
    tmp_path, stop_training
):
    stop_training("blackjack", tmp_path)
    path = tmp_path / "checkpoint.safetensors"
    path.write_bytes(path.read_bytes().replace(b'"sha256"', b'"sha257"'))
    assert safetensors.numpy.load_file(path)
    with pytest.raises(InputError, match="is damaged"):
        deckwright.train("blackjack", tmp_path, resume=True)


@pytest.mark.parametrize("reference", ["lazy.py:policy", "lazy:policy"])
def test_a_model_is_known_by_the_weights_that_it_loads_when_first_asked(
    tmp_path, monkeypatch, reference
):
    monkeypatch.chdir(tmp_path)
    (tmp_path / "lazy.py").write_text(
        "import functools, numpy\n"
        "weights = functools.cache(lambda: numpy.load('weights.npy'))\n"
        "def policy(observations, masks):\n    return (masks * weights()).argmax(1)"
    )
    game, digests, means = load_game("kuhn-poker"), [], []
    for weights in ([1, 2], [2, 1], [1, 2]):
        np.save("weights.npy", weights)
        digests.append(player_digest(load_player(game, reference), game))
        means.append(deckwright.match(game, reference, "random", games=100).mean)
    assert digests[0] == digests[2] != digests[1]
    assert means[0] == means[2] != means[1]


def test_a_function_is_known_by_the_values_that_it_holds():
    def model(weights):
        return lambda observations, masks: (masks * weights["last"]).argmax(1)

    game = load_game("kuhn-poker")
    first, second, third = (
        player_digest(load_player(game, model({"last": np.array(each)})), game)
        for each in ([1, 2], [2, 1], [1, 2])
    )
    assert first == third != second


def test_a_game_is_rehearsed_once_for_each_edit(tmp_path, monkeypatch):
    game, rehearsed = prize_game(tmp_path), []
    monkeypatch.setattr(common, "rehearse", lambda game, **how: rehearsed.append(game))
    for number in range(3):
        deckwright.match(game, "greedy", games=1)
        (tmp_path / f"result-{number}.txt").touch()
    assert len(rehearsed) == 1
    edit(tmp_path / "prizes.csv", "Crown,5", "Crown,7")
    deckwright.match(game, "greedy", games=1)
    assert len(rehearsed) == 2
