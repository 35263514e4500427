"""What the table's server refuses, and what undo and the review do."""

import pytest
from helpers import GAMES, names_in

import deckwright
from deckwright import Table, load_game
from deckwright.playing.review import costliest
from deckwright.playing.seating import sit_down
from deckwright.playing.web.app import create_app
from deckwright.playing.web.room import Room


@pytest.fixture
def room():
    return Room(*sit_down(load_game("tarot-academy"), ["greedy"], None, 0, seed=1))


def post(room, path="/move?token=secret", headers=None, **form):
    form = {"version": room.version, "action": room.sitting.table.legal()[0]} | form
    return create_app(room, "secret").test_client().post(path, data=form, headers=headers)


@pytest.mark.parametrize(
    ("request_", "status"),
    [
        ({"path": "/move"}, 403),
        ({"path": "/move?token=s\u00e9cret"}, 403),
        ({"headers": {"Origin": "http://localhost:9"}}, 403),
        ({"headers": {"Origin": "null"}}, 403),
        ({"headers": {"Sec-Fetch-Site": "cross-site"}}, 403),
        ({"headers": {"Host": "other.invalid"}}, 400),
        ({"version": 7}, 409),
        ({"action": 999}, 422),
        ({"action": "cups"}, 422),
        ({"path": "/undo?token=secret"}, 422),
        ({"path": "/review?token=secret"}, 422),
        ({"path": "/replay?token=secret"}, 422),
        ({"path": "/deal?token=secret", "opponent": "os:getcwd"}, 422),
        ({"path": "/deal?token=secret", "set-health": "-4"}, 422),
        ({"path": "/deal?token=secret", "seat": "2"}, 422),
    ],
)
def test_a_refused_request_changes_nothing(room, request_, status):
    table = room.sitting.table
    response = post(room, **request_)
    assert (response.status_code, room.version, room.sitting.table) == (status, 0, table)
    assert status in (409, 422) or "of cups" not in response.text


def test_a_move_is_played_once(room):
    assert [post(room, version=0).status_code for _ in range(2)] == [303, 409]
    assert len(room.sitting.decisions) == 1


def test_the_page_needs_its_token(room):
    client = create_app(room, "secret").test_client()
    assert [client.get(each).status_code for each in ("/", "/cards", "/?token=secret")] == [
        403,
        403,
        200,
    ]


@pytest.mark.parametrize("name", GAMES)
def test_a_scene_shows_only_what_the_seat_knows_and_its_cards_are_legal_moves(name):
    game = load_game(name)
    table, random = Table(game, 2), deckwright.load_player(game, "random")
    for step in range(25):
        if table.over:
            break
        for seat in range(game.seats):
            assert table.scene(seat) == table.redealt(seat, step).scene(seat)
        places = [each for area in table.scene(table.mover).areas for each in area.places]
        for place in places:
            assert sum(card.copies for card in place.cards) == place.size
            for card in place.cards:
                assert all(card.name in table.label(action) for action in card.actions)
        table.play(table.ask(random))


def test_undo_keeps_what_was_seen_and_redeals_the_rest(room):
    sitting, theirs = room.sitting, set()
    seen = sitting.table.describe(0)
    for _ in range(5):
        sitting.play(sitting.table.legal()[0])
        sitting.undo()
        assert (sitting.table.describe(0), len(sitting.steps)) == (seen, 1)
        theirs.add(tuple(names_in(sitting.table, sitting.table.state.hand[1])))
    assert len(theirs) > 1


def test_a_solution_plays_on_after_an_undo(tmp_path):
    game = load_game("leduc-poker")
    solution = deckwright.solve(game, tmp_path / "solution", exploitability=0.01).out
    sitting, theirs = sit_down(game, [solution], None, 1, seed=0)[0], set()
    for _ in range(12):
        sitting.play(sitting.table.legal()[-1])
        sitting.undo()
        theirs.add(sitting.table.describe(0))
    assert len(theirs) > 1


def test_the_review_finds_a_fold_with_the_best_card():
    game = load_game("kuhn-poker")
    for seed in range(100):
        sitting, coach = sit_down(game, ["random"], None, 1, seed)
        if "king" in sitting.table.describe(1).casefold() and "bet" in sitting.latest[-1].told[0]:
            break
    sitting.play(game.action("pass"))
    [mistake] = costliest(sitting.decisions, coach)
    assert (mistake.chosen_worth, mistake.better_worth) == (-1, 2)
