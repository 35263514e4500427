import json

import pytest
from helpers import GAMES, run_python

import deckwright


def test_games_lists_settings_and_bots(command):
    code, out, _ = command("games")
    assert code == 0
    assert all(word in out for word in (*GAMES, "top_value", "always-but"))
    assert "swing" in command("games tarot-academy")[1]
    assert [game["id"] for game in json.loads(command("games --json")[1])["games"]] == GAMES


def test_match_prints_one_object_that_agrees_with_the_api(command):
    line = "match tarot-academy greedy bait --games 500 --seed 2 --fixed-seats --json"
    code, out, err = command(line, "--set", "empty_deck=end", "--set", "health = '9'")
    rules = {"empty_deck": "end", "health": 9}
    expected = deckwright.match(
        "tarot-academy", "greedy", "bait", games=500, seed=2, fixed_seats=True, settings=rules
    )
    printed = json.loads(out)
    assert (code, "Playing" in err, printed["seconds"] > 0) == (0, True, True)
    for key in ("mean", "low", "high", "games", "decisions"):
        assert printed[key] == getattr(expected, key)


def test_train_then_a_tournament_with_a_name_that_looks_like_markup(command, tmp_path):
    folder = tmp_path / "[red]x"
    assert (
        json.loads(command("train wuxia-pian --steps 500 --json --out", folder)[1])["steps"] >= 500
    )
    code, out, _ = command("tournament wuxia-pian --games 20 aggro", folder)
    assert (code, "[red]x" in out, "Nash mixture" in out) == (0, True, True)


@pytest.mark.parametrize(
    ("line", "message"),
    [
        ("match tarot greedy bait", "not a game, a rules file or a Python file"),
        ("match magicians dump --set level", "should be NAME=VALUE"),
        ("match magicians dump --set levl=3", "Did you mean 'level'"),
        ("match magicians dump --set level=many", "level is 'many'"),
        ("match magicians dump dealer", "takes one player"),
        ("match magicians dump --games lots", "--games"),
        ("train magicians --out unused --steps 5 --seconds 5", "not both"),
        ("train magicians --out unused --opponent dump", "takes no opponent"),
        ("train magicians --out unused --opponent self", "a game of several players"),
        ("train magicians --out unused --resume", "no checkpoint"),
        ("train magicians --out unused --device abacus", "'abacus' cannot be used"),
        ("match kuhn-poker search:0 random", "simulations in 'search:0'"),
        ("solve tarot-academy", "too large to solve"),
        ("solve mage-tarot --player optimal", "too large to measure optimal"),
        ("solve blackjack --odds", "no table of odds"),
        ("solve kuhn-poker --player search", "no fixed odds"),
        ("picture blackjack dealer --out x.svg --rows totl --columns soft", "Did you mean 'total'"),
        ("audit magicians --out unused --effort quik", "Did you mean 'quick'"),
        ("audit magicians --out unused --claim nonsense", "needs a range"),
        ("sweep magicians --vary levl=1..3", "Did you mean 'level'"),
        ("sweep magicians --vary level=0..3", "level is 0"),
        ("sweep magicians --vary level=1..20:0.001", "at most 1,000 values"),
        ("sweep tarot-academy --vary hand_size=2..4", "At hand_size = 2: refill_at"),
        ("sweep magicians --resume", "no finished trials"),
        ("tune magicians --vary level", "needs a claim"),
        ("compare magicians", "Give a second set"),
        ("prices magicians", "a game with opponents"),
        ("study magician", "Did you mean 'magicians'"),
        (f"audit magicians --out {__file__}", "cannot be made a folder"),
    ],
)
def test_bad_input_exits_2_with_a_message(command, line, message):
    code, out, err = command(line)
    assert (code, out) == (2, "")
    assert message in err


def test_solve_then_play_and_chart_the_solution(command, tmp_path):
    printed = json.loads(command("solve kuhn-poker --out solved --player honest --json")[1])
    assert printed["value"] == pytest.approx(-1 / 18, abs=1e-4)
    assert printed["exploitability"] < 1e-4 < printed["players"]["honest"]["exploitability"]
    assert "solved against always-bet" in command("match kuhn-poker solved always-bet")[1]
    assert command("picture kuhn-poker solved --out kuhn.svg")[0] == 0
    assert "Betting or calling" in (tmp_path / "kuhn.svg").read_text()
    assert "holds other work" in command("train kuhn-poker --out solved --overwrite")[2]


def test_help_imports_neither_numba_nor_torch():
    result = run_python("-X", "importtime", "-m", "deckwright", "--help")
    assert "audit" in result.stdout
    assert "numba" not in result.stderr
    assert "torch" not in result.stderr


def test_a_match_imports_no_library_that_only_longer_commands_need():
    result = run_python("-X", "importtime", *["-m", "deckwright", "match", "blackjack", "dealer"])
    assert "dealer" in result.stdout
    slow = "torch", "matplotlib", "optuna", "scipy.special", "scipy.optimize"
    assert [name for name in slow if f" {name}\n" in result.stderr] == []


def test_fail_on_claims_is_a_check_for_the_designers_own_ci(command, tmp_path):
    (tmp_path / "mine.toml").write_text(
        'game = "kuhn-poker"\n[rules]\nclaims = ["the game ends within 3 moves"]'
    )
    line = "audit mine.toml --out report --effort tiny --overwrite --fail-on-claims"
    code, out, _ = command(line)
    assert (code, "Your claim held." in " ".join(out.split())) == (0, True)
    code, _, err = command(line, "--claim", "the game ends within 2 moves")
    assert (code, "Claim failed: the game ends within 2 moves" in err) == (1, True)
