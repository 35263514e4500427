"""What the tests in a real browser share. They are skipped unless Chromium is installed."""

import contextlib
import shutil
import threading

import pytest

CHROMIUM = shutil.which("chromium") or shutil.which("chromium-browser")
OFFLINE = ["--disable-background-networking", "--disable-component-update", "--disable-quic"]

needs_chromium = pytest.mark.skipif(CHROMIUM is None, reason="It needs chromium on the PATH.")

_SPILLING = """() =>
    [document.documentElement, ...document.querySelectorAll('.card, .area, article')]
    .filter(each => each.scrollWidth > each.clientWidth + 1)
    .map(each => `${each.className || 'The page'} is too narrow: ${each.innerText.slice(0, 40)}`)"""


def faults_of_layout(page):
    """Whatever spills out of its box, and whatever axe-core finds serious."""
    from axe_playwright_python.sync_playwright import Axe

    serious = [
        f"{each['id']}: {each['nodes'][0]['html'][:150]}"
        for each in Axe().run(page).response["violations"]
        if each["impact"] in ("serious", "critical")
    ]
    return [*page.evaluate(_SPILLING), *serious]


@contextlib.contextmanager
def serving(room):
    """It gives the page's address."""
    from deckwright.playing.web.server import open_server

    server, address = open_server(room, port=0)
    thread = threading.Thread(target=server.run, daemon=True)
    thread.start()
    try:
        yield address
    finally:
        # Only its own thread may close the sockets that it is waiting on.
        server.trigger.pull_trigger(lambda: server.asyncore.close_all(server._map))
        thread.join(10)
