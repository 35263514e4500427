import dataclasses
import json
import shutil

import pytest

from deckwright import InputError, Table, load_game, load_player
from deckwright.engine.definition import Numbers, Slice
from deckwright.engine.game import Game

TAROT = load_game("tarot-academy")


@pytest.fixture
def folder(trained, tmp_path):
    return shutil.copytree(trained.out, tmp_path / "copy")


def edit(folder, **changes):
    path = folder / "agent.json"
    path.write_text(json.dumps(json.loads(path.read_text()) | changes))


def test_an_agent_records_where_it_came_from(trained):
    stored = json.loads((trained.out / "agent.json").read_text())
    assert (stored["format"], stored["game"], stored["rules_version"]) == (1, "tarot-academy", 1)
    assert (stored["seed"], stored["settings"]["health"]) == (0, 20)


@pytest.mark.parametrize(
    ("changes", "message"),
    [
        ({"game": "magicians"}, "made for magicians, not tarot-academy"),
        ({"rules_version": 0}, "version 0 of the rules"),
        ({"format": 99}, "needs a newer Deckwright"),
        ({"weights": "../secret.safetensors"}, "damaged"),
        ({"network": None}, "damaged"),
    ],
)
def test_an_agent_for_something_else_is_refused(folder, changes, message):
    edit(folder, **changes)
    with pytest.raises(InputError, match=message):
        load_player(TAROT, folder)


def test_damaged_weights_are_refused(folder):
    [weights] = folder.glob("*.safetensors")
    weights.write_bytes(weights.read_bytes()[:-4] + b"\0\0\0\1")
    with pytest.raises(InputError, match=f"{weights.name} is damaged"):
        load_player(TAROT, folder)


def test_settings_that_change_the_observation_are_refused(folder):
    assert load_player(load_game("tarot-academy", {"health": 30}), folder).name == "copy"
    with pytest.raises(InputError, match="'my_hand' has another size"):
        load_player(load_game("tarot-academy", {"top_value": 12}), folder)


def test_an_agent_plays_the_same_after_its_game_gains_and_reorders_inputs(folder):
    numbers = Numbers()
    numbers.of_situation = dict(reversed(TAROT.numbers.of_situation.items()))
    numbers.of_option = {"new": TAROT.numbers.of_option["value"], **TAROT.numbers.of_option}
    slices = [Slice("new", "", 3), *reversed(TAROT.slices)]
    later = Game(dataclasses.replace(TAROT.definition, numbers=numbers, slices=lambda _: slices))
    expected = Table(TAROT).odds(load_player(TAROT, folder))
    assert Table(later).odds(load_player(later, folder)) == pytest.approx(expected, abs=1e-5)
