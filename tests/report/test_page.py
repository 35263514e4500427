"""The page in a real browser, if Chromium is installed."""

import shutil

import pytest
from helpers import TINY, card, warrior
from playwright.sync_api import sync_playwright

import deckwright
from deckwright.evaluation.audit.effort import EFFORTS

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]
NAME = "<script>document.title='run'</script> & a very long name, $1"

pytestmark = pytest.mark.skipif(CHROMIUM is None, reason="It needs chromium on the PATH.")


@pytest.fixture(scope="module")
def report(tmp_path_factory):
    folder = tmp_path_factory.mktemp("page")
    rules = {
        "cards": [
            card(NAME, copies=9, attack=1),
            card("Dear", cost=900),
            card("Wall", "monk", 2, defence=1),
        ],
        "warriors": [warrior("Monk", "monk", life=3), warrior("Samurai", life=2)],
        **{"victory_points": 1, "max_rounds": 10},
    }
    with pytest.MonkeyPatch.context() as patch:
        patch.setitem(EFFORTS, "tiny", TINY)
        claims = ["the game lasts under 50 rounds"]
        result = deckwright.audit(
            "wuxia-pian", folder, effort="tiny", claims=claims, settings=rules, threads=1
        )
    return folder / "report.html", result


@pytest.fixture(scope="module")
def browser():
    with sync_playwright() as playwright:
        yield playwright.chromium.launch(executable_path=CHROMIUM, args=OFFLINE)


@pytest.mark.parametrize("width", [1200, 360])
def test_it_fits_steps_through_a_game_and_keeps_names_as_text(browser, report, width):
    path, result = report
    page, faults, requests = browser.new_page(viewport={"width": width, "height": 800}), [], []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")

    assert (faults, requests, page.title()) == ([], [path.as_uri()], "Wuxia Pian: playtest report")
    assert page.evaluate("document.documentElement.scrollWidth") <= width
    assert len(page.locator("h2").all_inner_texts()) == 6
    assert NAME in page.inner_text("main")
    assert "Dear is never available" in page.inner_text("main")
    assert min(each.bounding_box()["width"] for each in page.locator("figure svg").all()) > 300

    assert "Decision 1" in page.locator(".step:visible").inner_text()
    page.click("#next")
    assert (
        f"Decision 2: {result.walkthrough.steps[1].chosen}"
        in page.locator(".step:visible").inner_text()
    )
    page.locator("#step").fill(str(len(result.walkthrough.steps)))
    assert "The end" in page.locator(".step:visible").inner_text()
