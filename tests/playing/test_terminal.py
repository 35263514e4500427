import io

import pytest
from helpers import GAMES

import deckwright
from deckwright import Table, load_game, load_player
from deckwright.engine.telling import is_seen
from deckwright.playing.hints import Coach
from deckwright.report.faces import Faces


def play(monkeypatch, capsys, typed, *arguments, **options):
    monkeypatch.setattr("sys.stdin", io.StringIO(typed))
    return deckwright.play(*arguments, seed=1, **options), " ".join(capsys.readouterr().out.split())


@pytest.mark.parametrize("game", GAMES)
def test_a_whole_game_with_a_hint(monkeypatch, capsys, game):
    against = ["random"] * (load_game(game).seats - 1)
    result, shown = play(monkeypatch, capsys, "h\n" + "1\n" * 999, game, against)
    assert (result.finished, result.hints) == (True, 1)
    assert f"Your reward is {result.reward + 0:+g}" in shown
    assert "Hint: " in shown


def test_slips_are_asked_again_and_names_are_moves(monkeypatch, capsys):
    result, shown = play(monkeypatch, capsys, "9\nbett\n\nBet\n", "kuhn-poker", "honest", seat=0)
    assert (result.moves, shown.count("Type a number from 1 to 2")) == (["bet"], 3)
    assert "Did you mean bet?" in shown
    assert "The opponent chooses" in shown


@pytest.mark.parametrize("typed", ["q\n", ""])
def test_leaving_shows_no_hidden_card(monkeypatch, capsys, typed):
    result, shown = play(monkeypatch, capsys, typed, "tarot-academy", "greedy", seat=1)
    theirs = Table(load_game("tarot-academy"), 1).legal_names()
    assert (result.finished, sum(card in shown for card in theirs)) == (False, 1)  # The attack.


@pytest.mark.parametrize(
    ("game", "settings", "moves", "seen"),
    [
        ("tarot-academy", {}, [], True),
        ("tarot-academy", {"hero_0": "high-priestess"}, ["use the power"], False),
        (
            "tarot-academy",
            {"hero_0": "high-priestess", "hand_size": 1, "refill_at": 0},
            ["use the power"],
            False,
        ),
        ("tarot-academy", {"hero_0": "diviner"}, ["use the power"], False),
        ("tarot-academy", {"hero_0": "fool"}, ["use the power"], True),
        ("magicians", {"mc": "player"}, [], True),
        ("magicians", {"duel": True, "hand_limit": 1}, [], False),
        ("magicians", {"duel": True, "class": "wizard"}, [], False),
    ],
)
def test_only_what_the_seat_can_tell_is_announced(game, settings, moves, seen):
    for seed in range(3):
        table = Table(load_game(game, settings), seed)
        for move in moves:
            table.play(move)
        assert is_seen(table, table.legal()[0], 1 - table.mover) == seen


def test_a_hint_is_sound_and_blind_to_hidden_cards():
    game = load_game("kuhn-poker")
    hints = {Coach(game).hint(after_a_bet(game, theirs))[0] for theirs in (1, 2)}
    assert hints == {game.action("pass")}  # The jack cannot win a showdown.
    table = Table(load_game("tarot-academy"))
    assert Coach(table.game).hint(table) == Coach(table.game).hint(table.redealt(0, seed=5))


def after_a_bet(game, theirs):
    table = Table(game, script=[theirs, 0])
    table.play("bet")
    return table


def test_a_bots_hint_gives_its_rule():
    game = load_game("tarot-academy")
    hint = Coach(game, load_player(game, "bait")).hint(table := Table(game))
    assert hint.worths.keys() == {*table.legal()}
    assert hint.reason == (
        f'`bait` would choose "{table.label(hint.action)}", by this line: '
        "When attacking, prefer the lowest value."
    )


def test_cards_are_coloured_by_suit():
    pieces = Faces(load_game("magicians")).pieces("12 of hearts, 2 of hearts")
    assert [(text, face and face[:2]) for text, face in pieces] == [
        ("12 of hearts, ", None),
        ("2 of hearts", ("red", "2\u2665")),
    ]


def test_a_king_and_a_knight_have_different_corners():
    game = load_game("mage-tarot")
    corners = {Faces(game).of(f"{rank} of cups").corner for rank in ("king", "knight", "queen")}
    assert corners == {"Ki", "Kn", "Q"}
