"""The page in a real browser, if Chromium is installed."""

import pytest
from browsing import faults_of_layout, needs_chromium
from helpers import TINY, card, warrior

import deckwright
from deckwright.evaluation.audit.effort import EFFORTS

NAME = "<script>document.title='run'</script> & a very long name, $1"

pytestmark = needs_chromium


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


@pytest.mark.parametrize(("width", "colours"), [(1280, "light"), (390, "dark")])
def test_it_fits_steps_through_a_game_and_keeps_names_as_text(browser, report, width, colours):
    path, result = report
    page = browser.new_page(viewport={"width": width, "height": 800}, color_scheme=colours)
    faults, requests = [], []
    page.on("pageerror", faults.append)
    page.on("request", lambda request: requests.append(request.url))
    page.goto(path.as_uri())
    page.evaluate("document.querySelectorAll('details').forEach(each => each.open = true)")

    assert (faults, requests, page.title()) == ([], [path.as_uri()], "Wuxia Pian: playtest report")
    assert faults_of_layout(page) == []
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
    assert f"The end. {result.walkthrough.result}" in page.locator(".step:visible").inner_text()


def test_the_sample_game_tells_every_move_of_both_players(report):
    walk = report[1].walkthrough
    told = [line for each in (*walk.steps, walk) for line in each.happened]
    for step in walk.steps:
        assert any(line.startswith(f"You choose: {step.chosen.split(' (')[0]}") for line in told)
    assert any(line.startswith("The opponent chooses") for line in told)
