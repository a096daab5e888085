"""The viewer, in real Chromium. Each test leaves a screenshot in LOCATIONS_TEST_SCREENSHOTS, if set."""

import os
import re
import shutil
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread
from urllib.parse import parse_qs, urlsplit

import pytest
from playwright.sync_api import expect, sync_playwright

from locations.values import duration

STUDIO = "?seed=7&size=20x16"


class Visitor:
    """A browser tab. Each action waits until the view has settled."""

    def __init__(self, page, url):
        self.page, self._url = page, url

    def settle(self):
        self.page.wait_for_selector("body[aria-busy=false]")

    def open(self, rest):
        self.page.goto(f"{self._url}/{rest}")
        self.settle()

    def click(self, selector):
        self.page.click(selector)
        self.settle()

    def click_cell(self, drawing, x, y):
        """Click where the picture's frame puts a point of the map."""
        box, frame = self.page.locator("#sheet > svg").bounding_box(), drawing["frame"]
        (a, b, c, d, e, f), scale = frame["matrix"], box["width"] / frame["width"]
        self.page.mouse.click(box["x"] + (a * x + c * y + e) * scale, box["y"] + (b * x + d * y + f) * scale)
        self.settle()

    def text(self, selector):
        return self.page.text_content(selector)

    @property
    def query(self):
        return parse_qs(urlsplit(self.page.url).query)

    @property
    def crumbs(self):
        return self.page.locator("#crumbs > *").all_text_contents()


@pytest.fixture(scope="module")
def browser():
    if not (program := shutil.which("chromium")):
        pytest.skip("chromium is absent")
    with sync_playwright() as playwright, playwright.chromium.launch(executable_path=program) as launched:
        yield launched


@pytest.fixture
def page(browser, request):
    """No script may fail, break the page's content policy or ask another host for anything."""
    faults = []
    with browser.new_context(viewport={"width": 1024, "height": 640}) as context:
        page = context.new_page()
        page.set_default_timeout(120_000)
        page.on("pageerror", faults.append)
        page.on("console", lambda said: "Content Security" in said.text and faults.append(said.text))
        page.on(
            "request", lambda sent: re.match(r"https?://(?!127\.0\.0\.1:)", sent.url) and faults.append(sent)
        )
        yield page
        if folder := os.environ.get("LOCATIONS_TEST_SCREENSHOTS"):
            page.screenshot(path=Path(folder, f"{request.node.name}.png"))
    assert faults == []


@pytest.fixture
def visitor(page, open_server):
    return Visitor(page, open_server.url)


@pytest.fixture
def world(api):
    """A copy of the small world, to change at will."""
    return api.post("/load?name=Brenn", content=api.get("/locations/aldor/dump").content).json()


def drawing_of(api, ref, style="tiles"):
    return api.get(f"/locations/{ref}/drawing", params={"style": style}).json()


def test_any_seed_shows_in_five_styles_and_is_not_stored(visitor, open_server):
    before, pictures = open_server.tree.roots(), set()
    visitor.open(f"index.html{STUDIO}&style=tiles")
    for style in ("tiles", "hex", "iso", "painted", "parchment"):
        if pictures:
            visitor.click(f"#styles >> text={style}")
        assert visitor.query["style"] == [style] == [visitor.text("#styles [aria-current]").lower()]
        pictures.add(visitor.page.inner_html("#sheet"))
    visitor.page.select_option("#generator", "wfc-world")
    visitor.settle()
    pictures.add(visitor.page.inner_html("#sheet"))
    assert len(pictures) == 6
    assert open_server.tree.roots() == before


def test_pin_see_a_conflict_put_it_right_and_save(visitor, api, open_server):
    order = {"generator": "world", "seed": 7, "options": {"size": "20x16"}}
    drawing = api.post("/preview/drawing?style=tiles", json=order).json()
    visitor.open(f"{STUDIO}&style=tiles")
    visitor.click_cell(drawing, 8 * 4 + 2, 7 * 4 + 2)
    assert visitor.query["pin"] == ["mountains@8,7"]
    visitor.page.check("#palette [value=ocean]")
    visitor.click_cell(drawing, 1 * 4 + 2, 14 * 4 + 2)
    visitor.click_cell(drawing, 10 * 4 + 2, 7 * 4 + 2)

    assert all(words in visitor.text("#problem p") for words in ("mountains at 8,7", "ocean at 10,7", "4 "))
    assert visitor.page.locator("#marks .blamed").count() == 2
    assert visitor.page.is_disabled("#save")
    assert visitor.page.is_visible("#problem >> text=Remove ocean at 10,7")
    visitor.click("#problem button.primary >> text=Move")
    assert visitor.page.is_hidden("#problem")
    pinned = [re.split("[@,]", each) for each in visitor.query["pin"]]

    visitor.page.fill("#world-name", "Pinned")
    visitor.page.click("#save")
    visitor.page.wait_for_url(re.compile("location="))
    visitor.settle()
    solved = open_server.tree.map(int(visitor.query["location"][0]))["wfc"]
    found = [solved["tiles"][solved["grid"][int(y)][int(x)]] for _, x, y in pinned]
    assert found == ["mountains", "ocean", "ocean"]
    assert visitor.crumbs == ["Pinned"]


def test_a_click_enters_a_place_and_makes_it_and_each_view_has_its_url(visitor, api, open_server, world):
    dungeon = open_server.tree.descendants(world["id"], kind="dungeon")[0]
    visitor.open(f"?location={world['address']}&style=tiles")
    visitor.click_cell(drawing_of(api, world["id"]), dungeon.map_x, dungeon.map_y)
    assert visitor.crumbs == ["Brenn", dungeon.name]
    expect(visitor.page.locator("#tree [aria-current]")).to_be_in_viewport()

    level = open_server.tree.children(dungeon)[1]
    room = open_server.tree.descendants(level, kind="room")[0]
    visitor.click(f"#floors >> text={level.name}")
    visitor.click_cell(drawing_of(api, level.id), room.map_x, room.map_y)
    visitor.page.reload()
    visitor.settle()
    assert visitor.crumbs == ["Brenn", dungeon.name, level.name, room.name]
    visitor.page.go_back()
    expect(visitor.page.locator("#crumbs h1")).to_have_text(level.name, timeout=120_000)
    visitor.click("#crumbs >> text=Brenn")
    assert visitor.query["location"] == [str(world["id"])]


def test_two_clicks_give_a_route_on_a_map_that_pans_and_zooms(visitor, api, open_server):
    a, b = open_server.tree.children("aldor")[:2]
    drawing, picture = drawing_of(api, "aldor"), visitor.page.locator("#sheet > svg")
    visitor.open("?location=aldor&style=tiles")
    fitted, mouse = picture.bounding_box(), visitor.page.mouse
    visitor.page.click("#zoom-out")
    smaller = picture.bounding_box()
    mouse.move(700, 400)
    mouse.down()
    mouse.move(760, 430, steps=2)
    mouse.up()
    dragged = picture.bounding_box()
    assert smaller["width"] == pytest.approx(fitted["width"] / 1.5, abs=1)
    assert (dragged["x"] - smaller["x"], dragged["y"] - smaller["y"]) == pytest.approx((60, 30), abs=1)

    visitor.click("#plan")
    for end in (a, b):
        visitor.click_cell(drawing, end.map_x, end.map_y)
    assert (visitor.query["from"], visitor.query["to"]) == ([str(a.id)], [str(b.id)])
    assert visitor.text("#journey h2") == duration(open_server.tree.route(a, b).hours)
    assert visitor.page.locator("#marks .end").all_text_contents() == ["A", "B"]
    assert picture.bounding_box() == pytest.approx(dragged, abs=1)


def test_the_players_view_hides_a_secret_and_names_stay_text(visitor, open_server, world):
    name, tree = "<img src=x> & <b>Hoard</b>", open_server.tree
    hoard = tree.add(world["id"], name, "hoard", slug="trove", xy=tree.children(world["id"])[0].cell)
    visitor.open(f"?location={hoard.id}&style=tiles")
    assert visitor.crumbs == ["Brenn", name]
    assert visitor.page.locator("img[src=x], b:text('Hoard')").count() == 0
    visitor.page.check("#about >> text=Secret")
    visitor.page.wait_for_selector("#tree .secret")
    visitor.settle()
    assert tree.get(hoard).secret

    visitor.click("#players")
    assert "Players know of no such place" in visitor.text("#blank")
    assert "Hoard" not in visitor.page.content()
    visitor.click(f"#tree a[title='{world['address']}']")
    visitor.page.fill("#search", "hoard")
    visitor.page.wait_for_selector("text=No place has such a name")
    assert "Hoard" not in visitor.page.content()


def test_a_wrong_url_is_explained(visitor):
    visitor.open("?seed=many")
    assert "seed" in visitor.text("#problem")
    visitor.open("?location=aldorr&style=tiles")
    visitor.click("#problem >> text='aldor'")
    assert visitor.crumbs == ["Aldor"]
    with visitor.page.expect_download() as download:
        visitor.page.click("#downloads summary")
        visitor.page.click("text=GeoJSON")
    assert download.value.suggested_filename == "aldor.geojson"


def test_a_player_signs_in_and_gets_no_tools(page, guarded_server):
    page.goto(f"{guarded_server.url}/?location=aldor&style=tiles")
    page.fill("#token", "wrong")
    page.press("#token", "Enter")
    page.wait_for_selector("#wrong-token")
    page.fill("#token", "player-word")
    page.press("#token", "Enter")
    page.wait_for_selector("body[aria-busy=false]")
    assert page.is_visible("#sheet > svg")
    assert "Shibboleth" not in page.content()
    assert not any(page.is_visible(each) for each in ("#to-studio", "#players-switch", "#about input"))

    page.goto(f"{guarded_server.url}/index.html?location=aldor/known#token=master-word")
    page.wait_for_selector("#players-switch")
    assert "token" not in page.url


@pytest.fixture
def other_site(tmp_path):
    with ThreadingHTTPServer(("127.0.0.1", 0), partial(SimpleHTTPRequestHandler, directory=tmp_path)) as site:
        Thread(target=site.serve_forever).start()
        yield f"http://127.0.0.1:{site.server_port}"
        site.shutdown()


def test_a_page_of_another_site_can_neither_read_nor_write(page, open_server, other_site):
    house = open_server.tree.add(None, "Lodge", "house")
    path = f"{open_server.url}/api/v1/locations/{house.id}"
    read = "url => fetch(url).then(answer => answer.ok, () => false)"
    write = "url => fetch(`${url}/ensure-map`, {method: 'POST', mode: 'no-cors'}).then(() => {}, () => {})"
    for origin, allowed in ((other_site, False), (f"{open_server.url}/openapi.json", True)):
        page.goto(origin)
        page.evaluate(write, path)
        assert (page.evaluate(read, path), bool(open_server.tree.get(house).filled_at)) == (allowed, allowed)
