"""Going from map to map, routes, zooming and downloads."""

import pytest
from playwright.sync_api import expect

from locations.values import duration
from tests.integration.locations.serve.viewer.common import first


def test_names_and_stairs_lead_on_and_going_back_needs_no_request(visit, tree, world, drawing_of):
    upper, lower = tree.children(f"{world.address}/crypt")
    tree.set_map(tree.add(upper.parent_id, "Annex", "level"), tree.map(lower))
    village = first(tree, world, "village")
    master = visit().open(f"?location={world.id}")
    box = master.page.locator(f".picture text:text-is('{village.name}')").bounding_box()
    master.page.mouse.click(box["x"] + box["width"] * 0.8, box["y"] + box["height"] / 2)
    assert master.settle().crumbs == ["Brenn", village.name]
    assert tree.get(village).filled_at
    master.page.go_back()
    master.settle()

    master.type("Find a place", tree.children(upper)[0].name)
    assert master.count("#found small:has-text('Brenn / Crypt / Level 1')")
    master.press("Escape")
    master.page.click("#tree >> text=Crypt")
    assert master.settle().page.locator("#floors a").all_text_contents() == ["Level 1", "Level 2", "Annex"]
    terrain = tree.map(upper)["terrain"]
    down = [each["name"] for each in terrain["legend"]].index("stairs_down")
    x, y = next((row.index(down), y) for y, row in enumerate(terrain["grid"]) if down in row)
    master.click_cell(drawing_of(upper, "parchment"), x + 0.5, y + 0.5)
    assert master.crumbs == ["Brenn", "Crypt", "Level 2"]
    assert master.page.evaluate("crumbs.scrollWidth <= crumbs.clientWidth")

    with master.stalling("**/api/**") as stalled:
        master.page.go_back()
        expect(master.page.locator(".picture svg > title")).to_have_text("Level 1")
        assert stalled == []


def test_two_clicks_give_a_route_on_a_map_that_pans_and_zooms(visit, tree, drawing_of):
    start, end = tree.get("aldor/crypt"), first(tree, "aldor", "village")
    master, drawing = visit().open("?location=aldor&style=tiles"), drawing_of(tree.get("aldor"))
    sheet = master.page.locator("#sheet")
    fitted = sheet.bounding_box()
    master.click("Zoom out")
    smaller = sheet.bounding_box()
    master.drag((700, 400), (760, 430))
    dragged = sheet.bounding_box()
    assert smaller["width"] == pytest.approx(fitted["width"] / 1.5, abs=1)
    assert (dragged["x"] - smaller["x"], dragged["y"] - smaller["y"]) == pytest.approx((60, 30), abs=1)

    master.click("Route")
    for place in (start, end):
        master.click_cell(drawing, place.map_x, place.map_y)
    route = tree.route(start, end)
    assert master.text("#journey h2") == duration(route.hours)
    assert all(leg.kind in master.text("#journey ol") for leg in route.legs)
    assert master.page.locator("#marks .end").all_text_contents() == ["A", "B"]
    master.click("Horse")
    assert master.text("#journey h2") == duration(tree.route(start, end, mode="horse").hours)
    assert sheet.bounding_box() == pytest.approx(dragged, abs=1)

    master.click("Download")
    master.press("Escape")
    master.type("Find a place", "cr", then="Escape")
    assert (master.count(".popup"), master.count("#found"), master.count("#journey")) == (0, 0, 1)


@pytest.mark.slow
def test_every_link_of_a_route_opens_a_map_and_the_line_crosses_a_town(visit, tree, world, drawing_of):
    room = tree.children(f"{world.address}/crypt/level-1")[1]
    routes = (tree.route(room, each) for each in tree.descendants(world, kind="town"))
    town, route = min(
        (
            (leg.end, each)
            for each in routes
            for leg in each.legs[:-1]
            if leg.kind == "road" and leg.end.kind in ("town", "port")
        ),
        key=lambda pair: len(pair[1].legs),
    )
    master = visit().open(f"?location={world.id}&from={room.id}&to={route.end.id}&style=tiles")
    for index in range(master.count("#journey a")):
        master.page.locator("#journey a").nth(index).click()
        assert [master.settle().count(each) for each in (".picture", "#journey", ".problem, .error")] == [
            1,
            1,
            0,
        ]

    master.click(town.name)
    drawing, stage = drawing_of(town), master.page.locator("#stage").bounding_box()
    (left, top), (right, bottom) = (
        master.point(drawing, *each)
        for each in ((1, 1), (drawing["grid"]["width"] - 1, drawing["grid"]["height"] - 1))
    )
    start, *_, end = master.page.get_attribute("#marks .route .line", "d")[1:].split("L")
    for x, y in (map(float, each.split()) for each in (start, end)):
        assert not (left < x + stage["x"] < right and top < y + stage["y"] < bottom), "It ends mid-town."


@pytest.mark.slow
def test_zooming_in_draws_more_detail_and_layers_switch_off(visit, tree):
    town, master = first(tree, "aldor", "town"), visit().open("?location=aldor&style=political")
    master.page.mouse.move(
        *(master.page.locator(f"[data-id='{town.id}']").bounding_box()[each] for each in "xy")
    )
    for _ in range(4):
        master.page.mouse.wheel(0, -250)
    expect(master.page.locator(".picture")).to_have_count(2)
    whole, close = (
        each.bounding_box() for each in master.settle().page.locator(f"[data-id='{town.id}']").all()
    )
    assert close["width"] < whole["width"]
    assert whole["x"] < close["x"] < whole["x"] + whole["width"]
    master.click("Style and layers")
    master.field("Labels").click()
    assert master.settle().count(f".picture text:text-is('{town.name}')") == 0


def test_a_wrong_url_or_a_failed_read_offers_a_way_on(visit):
    master = visit().open("?location=aldorr&style=tiles")
    master.page.route("**/drawing?*", lambda route: route.fulfill(status=502))
    master.click("aldor")
    master.page.unroute("**/drawing?*")
    master.click("Try again", "Download")
    with master.page.expect_download() as download:
        master.click("GeoJSON")
    assert download.value.suggested_filename == "aldor.geojson"
    assert "seed" in master.go("?seed=many").text(".problem")


@pytest.mark.slow
def test_the_download_menu_offers_a_pdf(visit):
    master = visit().open("?location=aldor/crypt&style=tiles")
    master.click("Download")
    with master.page.expect_download() as download:
        master.click("Booklet to print (PDF)")
    assert download.value.suggested_filename == "crypt.pdf"
    assert download.value.path().read_bytes().startswith(b"%PDF")
