"""One server for all the viewer's tests. Each leaves screenshots in LOCATIONS_TEST_SCREENSHOTS, if set."""

import os
import re
import shutil
from contextlib import ExitStack
from pathlib import Path

import pytest
from playwright.sync_api import expect, sync_playwright

from locations import connect
from tests.integration.locations.serve.viewer.browsers import Visitor
from tests.integration.locations.serve.viewer.common import LAPTOP, MASTER, PLAYER

TOKENS = {"LOCATIONS_TOKEN": MASTER, "LOCATIONS_PLAYER_TOKEN": PLAYER}
FLAGS = ["--disable-gpu", "--disable-software-rasterizer"]  # An emulated GPU is slower than none.

expect.set_options(timeout=120_000)


@pytest.fixture(scope="package")
def server(new_machine, new_database):
    """Its `tree` has a small world, `aldor`, with a filled dungeon, `crypt`. No test may change it."""
    with new_database() as url, connect(url) as tree, new_machine() as machine:
        world = tree.generate("world", name="Aldor", seed=7, options={"size": (30, 20)})
        tree.generate("dungeon", under=world, name="Crypt", seed=3, options={"levels": 2, "size": (10, 8)})
        server = machine.serve(url, **TOKENS)
        server.tree, server.machine, server.database_url = tree, machine, url
        yield server


@pytest.fixture
def tree(server):
    return server.tree


@pytest.fixture
def world(tree):
    """A copy of the small world, to change at will."""
    return tree.copy("aldor", name="Brenn")


@pytest.fixture
def api(server, client_of):
    with client_of(server, MASTER) as client:
        yield client


@pytest.fixture
def drawing_of(api):
    return lambda place, style="tiles": api.get(f"/locations/{place.id}/drawing?style={style}").json()


@pytest.fixture(scope="module")
def browser():
    """One for each file: Playwright runs an event loop, which would be in the way of other files' tests."""
    # The headless shell opens a page in a third of the time.
    if not (program := shutil.which("chromium-headless-shell") or shutil.which("chromium")):
        pytest.skip("chromium is absent")
    with (
        sync_playwright() as playwright,
        playwright.chromium.launch(executable_path=program, args=FLAGS) as launched,
    ):
        yield launched


@pytest.fixture
def visit(browser, server, request):
    """Opens a browser of its own. No script may fail, break the content policy or ask another host."""
    faults, pages = [], []
    with ExitStack() as stack:

        def open_browser(token=MASTER, screen=LAPTOP, url=server.url):
            page = stack.enter_context(browser.new_context(**screen, reduced_motion="reduce")).new_page()
            page.set_default_timeout(120_000)
            page.on("pageerror", lambda error: faults.append(error))
            page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
            page.on(
                "request",
                lambda sent: re.match(r"https?://(?!127\.0\.0\.1:)", sent.url) and faults.append(sent),
            )
            pages.append(page)
            return Visitor(page, url, token)

        yield open_browser
        for number, page in enumerate(
            pages if (folder := os.environ.get("LOCATIONS_TEST_SCREENSHOTS")) else ()
        ):
            page.screenshot(path=Path(folder, f"{request.node.name}-{number}.png"))
    assert faults == []
    assert "Traceback" not in server.said()
