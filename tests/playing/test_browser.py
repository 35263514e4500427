"""Whole games at the table, by clicking."""

import re

import pytest
from browsing import faults_of_layout, needs_chromium, serving
from helpers import card, names_in, warrior

from deckwright import load_game
from deckwright.playing.seating import sit_down
from deckwright.playing.web.room import Room

pytestmark = needs_chromium


def room_for(game, against=(), settings=None, seat=0):
    return Room(*sit_down(load_game(game, settings), against, None, seat, seed=3))


def open_page(browser, address, width=1280, colours="light"):
    page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=colours)
    errors = []
    page.on("pageerror", errors.append)
    page.on("console", lambda message: message.type == "error" and errors.append(message.text))
    page.goto(address)
    return page, errors


def answer_to(page, act):
    """The text of the response, once the page shows it."""
    with page.expect_response(lambda response: response.status != 303) as answered:
        act()
    page.wait_for_selector("main:not([aria-busy])")
    return answered.value.text()


def unseen_cards(room, places):
    """Those in these hidden places that nothing has named, and that the seat cannot work out."""
    table = room.sitting.table
    told = " ".join(line for step in room.sitting.steps for line in step.told)
    told += table.game.definition.rules_text

    def whereabouts(each):
        return {
            (name, at)
            for at, place in enumerate(places(each.state))
            for name in names_in(each, place)
        }

    # A lone player can work out their whole deck, and the page must still not list it.
    redeals = [whereabouts(table.redealt(0, seed)) for seed in range(20)]
    sure = set.intersection(*redeals) if table.game.seats > 1 else set()
    return {name for name, _ in whereabouts(table) - sure if not mentions(told, name)}


def mentions(text, name):
    return re.search(rf"(?<!\w){re.escape(name)}(?!\w)", text)


@pytest.mark.parametrize(
    ("game", "against", "settings", "hidden", "width", "colours"),
    [
        ("magicians", [], {"checks": 3}, lambda s: [s.deck[0]], 390, "light"),
        ("tarot-academy", ["greedy"], {}, lambda s: [s.hand[1], s.deck], 1280, "dark"),
        ("hearts", ["duck"], {}, lambda s: s.hand[1:4], 390, "dark"),
    ],
)
def test_a_whole_game_by_clicking(browser, game, against, settings, hidden, width, colours):
    room, secrets = room_for(game, against, settings), 0
    with serving(room) as address:
        page, errors = open_page(browser, address, width, colours)
        assert faults_of_layout(page) == []
        response = answer_to(page, page.get_by_role("button", name="Hint").click)
        assert page.locator("#advice td").count() == 2 * len(room.sitting.table.legal())
        while not room.sitting.table.over:
            unseen = unseen_cards(room, hidden)
            assert [name for name in unseen if mentions(response, name)] == []
            assert "--seed" not in response
            secrets += len(unseen)
            cards = page.locator("button.card:not([data-actions*=' '])")
            response = answer_to(
                page, (cards if cards.count() else page.locator(".move")).last.click
            )
        assert secrets > 20
        assert "The game is over" in page.inner_text("#heading")
        answer_to(page, page.get_by_role("button", name="Review my decisions").click)
        assert page.locator("#mistakes").is_visible()
        assert faults_of_layout(page) == []
        opening = room.sitting.steps[0].told
        answer_to(page, page.get_by_role("button", name="Replay this deal").click)
        assert (room.sitting.decisions, room.sitting.steps[0].told) == ([], opening)
        assert errors == []


def test_keys_reload_undo_rules_and_a_new_game(browser):
    room = room_for("love-letter", ["random"])
    with serving(room) as address:
        page, errors = open_page(browser, address)
        start = page.inner_text(".scene")
        answer_to(page, lambda: page.keyboard.press("1"))
        later = page.inner_text("main")
        page.reload()
        assert page.inner_text("main") == later
        answer_to(page, lambda: page.keyboard.press("u"))
        assert page.inner_text(".scene") == start

        page.keyboard.press("r")
        assert page.locator("#rules .prose").inner_text().split() == (
            room.sitting.game.definition.rules_text.split()
        )
        page.keyboard.press("Escape")
        page.keyboard.press("n")
        page.fill("[name=set-players]", "3")
        page.select_option("[name=seat]", "2")
        page.locator("[name=opponent]").nth(1).select_option("search")
        assert faults_of_layout(page) == []
        answer_to(page, page.get_by_role("button", name="Deal").click)
        sitting = room.sitting
        assert (sitting.game.seats, sitting.seat) == (3, 2)
        assert [each.name for each in sitting.others] == ["random", "search"]
        assert errors == []


def test_a_cards_name_stays_text(browser):
    name = "<img src=x onerror=document.title='run'> `&` {{ 1 }}"
    tables = {"cards": [card(name, copies=9)], "warriors": [warrior("Monk"), warrior("Samurai")]}
    with serving(room_for("wuxia-pian", ["random"], tables)) as address:
        page, errors = open_page(browser, address, width=390)
        answer_to(page, page.locator(".move").first.click)
        assert name in page.inner_text(".scene")
        assert (page.title(), page.locator("img").count(), errors) == ("Wuxia Pian", 0, [])
