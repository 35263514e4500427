"""A user's own file of `start`, `legal` and `play`, in every command and adapter."""

import pickle
import shutil
from pathlib import Path

import gymnasium
import numpy as np
import pytest
from helpers import run_python
from open_spiel.python.algorithms.exploitability import exploitability
from pettingzoo.test import api_test

import deckwright
from deckwright import InputError, Table, load_game
from deckwright.engine.telling import is_seen
from deckwright.envs.openspiel import make_openspiel_game, make_openspiel_policy

EXAMPLES = Path(__file__).parents[1] / "data" / "stored" / "games"
GOOFSPIEL = EXAMPLES / "goofspiel.py"


@pytest.fixture
def written(tmp_path):
    """Writes a game of three functions with these replacements, and gives its path."""
    path = Path(shutil.copy(EXAMPLES / "high_cards.py", tmp_path / "my-game.py"))

    def write(*replacements):
        text = path.read_text()
        for old, new in replacements:
            assert text.count(old) == 1
            text = text.replace(old, new)
        path.write_text(text)
        return path

    return write


@pytest.mark.parametrize("path", sorted(EXAMPLES.glob("*.py")), ids=lambda path: path.stem)
def test_the_released_examples_pass_check(path):
    result = deckwright.check(path)
    assert (result.fault, result.redeals_that_changed_cards > 100) == (None, True)


def test_a_game_works_and_an_edit_takes_effect(written):
    path = written()
    assert deckwright.check(path).passed
    assert deckwright.match(path, "highest", "random").low > 0
    written(("s.points[s.mover] += 1", "s.points[s.mover] -= 1"))  # The same size and second.
    assert deckwright.match(path, "highest", "random").high < 0


OFFER = "offer_cards(options, s.hand[s.mover])"
ENDING = "count(s.hand[0]) == 0 or count(s.hand[1]) == 0"
NUMBER = "return count(s.trick) == 1 and r.rank[action] > r.rank[card_in(s.trick)]"
FAULTS = {
    "a leak in a number": (
        (
            NUMBER,
            "mine = action\n    theirs = card_in(s.hand[1 - s.mover])\n    return mine > theirs",
        ),
        "leak.*takes_the_trick",
        "theirs = card_in",
    ),
    "a leak in the mask": (
        ("count(s.deck) > 0)", "card_in(s.deck) > 0)"),
        "leak.*mask",
        "offer(options, YIELD",
    ),
    "a dead end": ((ENDING, "count(s.hand[0]) == 0"), "dead end", "offer(options, YIELD"),
    "an endless game": (
        ("count(s.trick) == 1 and count(s.deck) > 0)", "True)"),
        "endless game.*last option",
        "higher_wins(s",
    ),
    "an endless loop": (
        ("    fill(s.deck, r.cards)", "    while count(s.deck) == 0: s.turn = 0"),
        "loop never ends",
        "while count",
    ),
    "a misspelt field": (
        ("s.points[s.mover] +=", "s.ponits[s.mover] +="),
        "ponits.*Did you mean 'points'",
        "s.ponits",
    ),
    "a typing error": (
        ("    me, led =", "    tally = {'a': 1, 2: 'b'}.foo if s.turn > 99 else 0\n    me, led ="),
        "cannot compile",
        "tally =",
    ),
    "a wrong index": (
        ("s.points[s.mover] +=", "s.points[s.turn] +="),
        "IndexError",
        "s.points[s.turn]",
    ),
    "a card that is not there": (
        ("move(action, s.hand[me]", "move(action, s.hand[0]"),
        "does not hold it",
        "move(action",
    ),
}


@pytest.mark.parametrize("fault", FAULTS)
def test_check_explains_a_fault_by_the_users_line(written, fault):
    replacement, cause, code = FAULTS[fault]
    path = written(replacement)
    [number] = [n for n, line in enumerate(path.read_text().splitlines(), 1) if code in line]
    with pytest.raises(InputError, match=f"(?s){cause}.*my-game.py, line {number}:"):
        raise InputError(deckwright.check(path).fault)


@pytest.mark.parametrize(
    ("replacement", "message"),
    [
        (
            ("def start(s, r, chance):", "def start(s, r, chance)"),
            r"not valid Python.*\n.*line \d+",
        ),
        (("def legal(", "def legals("), r"needs a function legal\(s, r, options\)"),
        (("s.deck, s.hand[me])", "s.deck, s.hand)"), r"Write s.hand\[seat\].\n.*line \d+"),
        (("count(s.hand[0])", "len(s.hand[0])"), r"Use count\(place\)"),
        (("action == YIELD", "action == 'yield'"), "numbers, not text"),
        (("s.points[s.mover] += 1", "s.points[s.mover] += 0.5"), "whole numbers"),
        (("fill(s.deck, r.cards)", "import random"), "cannot import"),
        (("deck, r.cards)", "deck, len(r.rank))"), r"Use r.cards.*\n.*line \d+"),
        (("Count(each=True)", "Count(size=3)"), r"Count has no 'size'.*CardCount.*\n.*line \d+"),
        (('drawn_from="deck"', 'drawn_from="dekc"'), "Did you mean 'deck'"),
        (('action("yield")', 'action("yeild")'), r"Did you mean 'yield'.*\n.*line \d+"),
    ],
)
def test_a_file_that_cannot_load_says_why(written, replacement, message):
    with pytest.raises(InputError, match=message):
        load_game(written(replacement))


def test_the_first_ending_stands(written):
    path = written(
        ("    if led ==", "    s.points[0] = 1\n    higher_wins(s, s.points)\n    if led ==")
    )
    result = deckwright.match(path, "random", "random", fixed_seats=True, games=50)
    assert (result.mean, result.length.longest) == (1, 1)


def test_goofspiel_is_fair_and_openspiel_agrees(tmp_path):
    result = deckwright.solve(GOOFSPIEL, players=["one-up"], settings={"ranks": 3})
    assert result.value == pytest.approx(0, abs=1e-4)
    game = make_openspiel_game(GOOFSPIEL, ranks=3)
    theirs = exploitability(game, make_openspiel_policy(game, "one-up"))
    assert theirs == pytest.approx(result.players["one-up"].exploitability)


def test_every_adapter_takes_the_file():
    env = gymnasium.make("deckwright/CardGame-v0", game=GOOFSPIEL, opponent="mirror", ranks=4)
    assert env.reset(seed=0)[1]["action_mask"].sum() == 4
    copy = pickle.loads(pickle.dumps(env.unwrapped))
    assert np.array_equal(copy.step(2)[0], env.step(2)[0])
    assert gymnasium.make_vec("deckwright/CardGame-v0", 3, game=GOOFSPIEL).reset()[0].shape[0] == 3
    assert deckwright.make_sb3_vec_env(GOOFSPIEL, 2).reset().shape[0] == 2
    api_test(deckwright.make_aec_env(GOOFSPIEL))


def test_a_rules_file_can_name_the_file(tmp_path):
    deckwright.init(GOOFSPIEL, tmp_path, settings={"ranks": 3})
    assert len(Table(load_game(tmp_path / "rules.toml")).legal()) == 3


def test_a_bid_is_seen_only_once_both_are_made():
    table = Table(load_game(GOOFSPIEL))
    assert not is_seen(table, 3, seat=1)
    table.play(3)
    assert is_seen(table, 5, seat=0)


def test_a_copy_of_a_compiled_game_runs_in_another_process(tmp_path):
    deckwright.match(GOOFSPIEL, "mirror", "random", games=2)
    copy = shutil.copy(GOOFSPIEL, tmp_path)
    code = f"import deckwright; print(deckwright.match({copy!r}, 'mirror', 'mirror').mean)"
    assert float(run_python("-c", code).stdout) == 0


def test_a_huge_count_does_not_stop_self_play(written, tmp_path):
    path = written(
        ("    fill(s.deck, r.cards)", "    fill(s.deck, r.cards)\n    s.points[1] = 1 << 56")
    )
    deckwright.train(path, tmp_path / "agent", opponent="self", steps=20_000, threads=1)
    assert (
        deckwright.match(path, tmp_path / "agent", "random", fixed_seats=True, games=20).mean == -1
    )
