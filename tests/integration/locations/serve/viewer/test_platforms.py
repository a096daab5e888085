"""Firefox, a reverse proxy and the vendored Preact."""

import shutil
from pathlib import Path

import pytest
from playwright.sync_api import expect

import locations.serve.http
from tests.integration.locations.serve.reverse_proxy import nginx
from tests.integration.locations.serve.viewer.browsers import firefox
from tests.integration.locations.serve.viewer.common import (
    MASTER,
    NODE_MODULES,
)


def test_the_vendored_preact_is_the_one_whose_types_are_checked():
    if not (installed := NODE_MODULES / "preact/dist/preact.module.js").exists():
        pytest.skip("`make lint-viewer` has not installed preact")
    vendored = Path(locations.serve.http.__file__).with_name("viewer") / "vendor/preact.js"
    assert vendored.read_text() == installed.read_text().partition("//# sourceMappingURL")[0]


@pytest.mark.slow
def test_firefox_draws_a_map_enters_a_place_and_follows_the_feed(server, tree, world, tmp_path):
    if not (program := shutil.which("firefox-esr") or shutil.which("firefox")):
        pytest.skip("firefox is absent")
    until, crypt = server.machine.until, tree.get(f"{world.address}/crypt")
    with firefox(program, tmp_path, until) as send:

        def run(expression):
            return send("ExecuteScript", script=f"return {expression}", args=[])["value"]

        send("Navigate", url=f"{server.url}/?location={world.id}#token={MASTER}")
        marker = f"document.querySelector('.picture')?.shadowRoot.querySelector('[data-id=\"{crypt.id}\"]')"
        box = until(lambda: run(f"{marker}?.getBoundingClientRect().toJSON()"))
        x, y = round(box["x"] + box["width"] / 2), round(box["y"] + box["height"] / 2)
        steps = [
            {"type": "pointerMove", "x": x, "y": y},
            *({"type": each, "button": 0} for each in ("pointerDown", "pointerUp")),
        ]
        send("PerformActions", actions=[{"type": "pointer", "id": "mouse", "actions": steps}])
        until(lambda: run("document.querySelectorAll('#floors a').length") == 2)
        tree.update(crypt, name="Barrow")
        until(lambda: run("document.querySelector('h1').textContent") == "Barrow")


@pytest.mark.slow
def test_it_works_under_a_prefix_behind_nginx_on_another_origin(visit, server, tree, world, tmp_path):
    with nginx(server, tmp_path, f"location /maps/ {{ proxy_pass {server.url}/; }}") as port:
        master = visit(url=f"http://127.0.0.1:{port}/maps")
        master.open(f"?location={world.address}/crypt&style=tiles&tab=edit").type("Name", "Barrow")
        assert tree.get(f"{world.address}/crypt").name == "Barrow"
        tree.update(world, name="Proxied")
        expect(master.page.locator("#crumbs a")).to_have_text("Proxied")
