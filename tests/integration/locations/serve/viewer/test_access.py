"""Signing in, what players see, and pages of other sites."""

from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from threading import Thread

import pytest
from playwright.sync_api import expect

from tests.integration.locations.serve.viewer.common import PLAYER, first


def test_the_players_view_drops_secrets_at_once_and_stores_nothing(visit, tree, world):
    village, name = first(tree, world, "village"), "<img src=x> Hoard"
    tree.update(first(tree, world, "town"), name=name, secret=True)
    master = visit().open(f"?location={world.id}&style=tiles")
    master.type("Find a place", "Hoard")
    assert (master.count(f"#found :text('{name}')"), master.count("img[src=x]")) == (1, 0)
    master.click("View as")
    with master.stalling("**/api/**"):
        master.control("Players’ view").click()
        assert not master.shows("Hoard")
    assert master.count(".picture") == 1 and not master.shows("Hoard")
    master.page.click(f"#tree >> text={village.name}")
    assert f"{village.name} has no map yet" in master.settle().text("#notice")
    assert master.query["players"] == "1" and not tree.get(village).filled_at


def test_a_player_follows_changes_and_catches_up_after_being_offline(visit, tree, world):
    town, village = first(tree, world, "town"), first(tree, world, "village")
    player = visit(PLAYER).open(f"?location={world.id}&style=political")
    assert player.shows(town.name) and player.count("#tabs, #undo") == 0
    tree.update(town, secret=True)
    expect(player.page.locator(f"[data-id='{town.id}'], #row-{town.id}")).to_have_count(0)

    player.page.context.set_offline(True)
    expect(player.page.locator("#offline")).to_be_visible()
    tree.update(village, name="Newmarket")
    assert player.count(".picture") == 1
    player.page.context.set_offline(False)
    expect(player.page.locator(f"#row-{village.id}")).to_contain_text("Newmarket")
    assert player.count("#offline") == 0


def test_signing_in_and_out_leaves_nothing_of_the_last_role(visit, server, tree, world):
    user, token = visit(None).open(f"?location={world.id}&style=tiles"), tree.issue_token(world)
    user.type("Token", "wrong", then="Enter")
    assert "does not open" in user.text(".problem")
    user.type("Token", token.secret, then="Enter")
    assert user.text("#role") == "Game master"
    tree.revoke_token(token.id)
    user.page.wait_for_selector("#token")
    assert not user.shows("Brenn")

    user.page.evaluate(f"location.hash = 'token={PLAYER}'")
    expect(user.page.locator("#role")).to_have_text("Player")
    assert "token" not in user.page.url and user.count("#undo") == 0
    user.click("Signed in as Player", "Sign out")
    assert user.count("#token") == 1


@pytest.fixture
def other_site(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_a_page_of_another_site_can_neither_read_nor_write(visit, open_server, other_site):
    page = visit().page
    house = open_server.tree.add(None, "Lodge", "house")
    path = f"{open_server.url}/api/v1/locations/{house.id}"
    read = "url => fetch(url).then(answer => answer.ok, () => false)"
    write = "url => fetch(`${url}/ensure-map`, {method: 'POST', mode: 'no-cors'}).then(() => {}, () => {})"
    for origin, allowed in ((other_site, False), (f"{open_server.url}/openapi.json", True)):
        page.goto(origin)
        page.evaluate(write, path)
        assert (page.evaluate(read, path), bool(open_server.tree.get(house).filled_at)) == (allowed, allowed)
