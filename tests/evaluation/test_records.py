import json

import pytest

import deckwright
from deckwright import InputError


def first_legal(observations, masks):
    return masks.argmax(axis=1)


@pytest.mark.parametrize(
    ("game", "players", "settings"),
    [
        ("tarot-academy", ["greedy", first_legal], {"health": 60}),
        ("wuxia-pian", ["search:5", "aggro"], {"cards.Jab.cost": 0}),
        ("hearts", ["duck", "random"], {}),
        ("magicians", ["dealer"], {}),
    ],
)
def test_a_record_has_the_matchs_own_games_and_each_replays(tmp_path, game, players, settings):
    path, options = tmp_path / "games.jsonl", {"games": 24, "seed": 7, "settings": settings}
    result = deckwright.match(game, *players, record=path, **options)
    unrecorded = deckwright.match(game, *players, **options)
    assert (result.mean, result.decisions) == (pytest.approx(unrecorded.mean), unrecorded.decisions)

    lines = [json.loads(line) for line in path.read_text().splitlines()]
    assert (len(lines), sum(len(each["moves"]) for each in lines)) == (24, result.decisions)
    own = [each["rewards"][each["players"].index(result.players[0])] for each in lines]
    assert sum(own) / 24 == pytest.approx(result.mean)
    for number in (1, 24):
        *before, end = deckwright.replay(game, path, number)
        assert [each.mover for each in before] == lines[number - 1]["movers"]
        assert end.rewards == lines[number - 1]["rewards"]


def test_the_commands_record_and_tell_a_game(command, tmp_path):
    assert command("match kuhn-poker honest random --games 4 --record a.jsonl")[0] == 0
    recorded = (tmp_path / "a.jsonl").read_text()
    assert command("match kuhn-poker honest random --record a.jsonl")[0] == 2
    assert (tmp_path / "a.jsonl").read_text() == recorded
    status, told, _ = command("replay kuhn-poker a.jsonl --number 2 --seat 1")
    assert status == 0
    assert f"Your reward is {json.loads(recorded.splitlines()[1])['rewards'][1]:+g}." in told


@pytest.mark.parametrize(
    ("change", "message"),
    [
        ({"actions": [39, 39, 39]}, "is not legal"),
        ({"rewards": [5, -5]}, "ends in another way"),
        ({"game": "hearts"}, "record is of hearts"),
        ({"format": 2}, "is damaged"),
    ],
)
def test_a_changed_record_is_refused(tmp_path, change, message):
    path = tmp_path / "games.jsonl"
    deckwright.match("tarot-academy", "greedy", "bait", games=2, record=path)
    path.write_text(json.dumps(json.loads(path.read_text().splitlines()[0]) | change))
    with pytest.raises(InputError, match=message):
        deckwright.replay("tarot-academy", path)
    with pytest.raises(InputError, match="has no game 2"):
        deckwright.replay("tarot-academy", path, 2)
