"""The viewer, in real browsers. Each test leaves screenshots in LOCATIONS_TEST_SCREENSHOTS, if set."""

import os
import re
import shutil
import socket
import subprocess
from contextlib import ExitStack
from functools import partial
from http.server import SimpleHTTPRequestHandler, ThreadingHTTPServer
from pathlib import Path
from threading import Thread

import pytest
from playwright.sync_api import expect, sync_playwright

import locations.serve.http
from locations import connect
from locations.values import duration
from tests.integration.locations.serve.viewer_browsers import Visitor, firefox

STUDIO = "?seed=7&size=20x16&style=tiles"
MASTER, PLAYER = "master-word", "player-word"
TOKENS = {"LOCATIONS_TOKEN": MASTER, "LOCATIONS_PLAYER_TOKEN": PLAYER}
NODE_MODULES = Path(__file__).parents[4] / ".ci/viewer/node_modules"
FLAGS = ["--disable-gpu", "--disable-software-rasterizer"]  # An emulated GPU is slower than none.
LAPTOP = {"viewport": {"width": 1280, "height": 680}}
PHONE = {"viewport": {"width": 375, "height": 667}, "has_touch": True, "is_mobile": True}

expect.set_options(timeout=120_000)


@pytest.fixture(scope="module")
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


def first(tree, world, kind):
    return tree.descendants(world, kind=kind)[0]


def preview(api, style="tiles", **options):
    order = {"generator": "world", "seed": 7, "options": {"size": "20x16"} | options}
    return api.post(f"/preview/drawing?style={style}", json=order).json()


# Making


def test_pin_settle_a_conflict_and_save_once_although_answers_are_lost(visit, api, tree):
    drawing, master = preview(api), visit().open(STUDIO)
    master.click_cell(drawing, 8 * 4 + 2, 7 * 4 + 2)
    master.click("Ocean")
    master.click_cell(drawing, 10 * 4 + 2, 7 * 4 + 2)
    assert master.query["pin"] == "mountains@8,7 ocean@10,7"
    assert all(words in master.text(".problem p") for words in ("mountains at 8,7", "ocean at 10,7"))
    assert master.count("#marks .blamed") == 2
    master.page.click(".problem .primary")
    assert master.settle().count(".problem") == 0
    pinned = [re.split("[@,]", each) for each in master.query["pin"].split()]

    master.page.route("**/generate?", lambda route: route.fetch() and route.abort())
    master.field("Name").fill("Pinned")
    master.click("Save")
    assert "does not answer" in master.text(".toast.error")
    master.page.unroute("**/generate?")
    master.click("Save")
    (saved,) = tree.find("Pinned")
    solved = tree.map(saved)["wfc"]
    assert [solved["tiles"][solved["grid"][int(y)][int(x)]] for _, x, y in pinned] == ["mountains", "ocean"]
    assert master.crumbs == ["Pinned"]


@pytest.mark.slow
def test_typing_survives_a_redraw_and_namesakes_can_be_told_apart(visit, tree):
    tree.add(None, "Twin", "world")
    master = visit().open(f"{STUDIO}&name=Twin")
    with master.stalling("**/preview/drawing?*"):
        master.field("Seed").fill("8")
        master.control("Style and layers").click()
        master.field("Size in tiles").fill("16x12")
        master.control("Style and layers").click()
        assert master.query.items() >= {"seed": "8", "size": "16x12"}.items()
    master.field("Seed").fill("9")
    master.click("Save")
    assert tree.generation("twin-2")["seed"] == 9
    assert master.page.locator("#tree > :has-text('Twin') small").all_text_contents() == ["twin", "twin-2"]


@pytest.mark.slow
def test_every_refused_pin_has_a_marker_and_a_way_out(visit):
    master = visit().open(STUDIO)
    for pins in (["forest@200,3"], ["forrest@2,3"], ["mountains@north", "ocean@n"]):
        master.go(STUDIO + "".join(f"&pin={each}" for each in pins))
        assert master.count("#marks .blamed") == len(pins)
        master.page.click(".problem button:has-text('Remove')")
        assert master.settle().count(".problem") == 0


@pytest.mark.slow
def test_every_style_shows_and_a_click_in_iso_pins_the_summit(visit, api, tree):
    before, master, pictures = tree.roots(), visit().open(f"index.html{STUDIO}"), set()
    master.click("Style and layers")
    for style in ("Tiles", "Hex", "Painted", "Political", "Parchment", "Iso"):
        master.click(style)
        pictures.add(master.page.inner_html(".picture svg"))
    assert len(pictures) == 6
    master.press("Escape")
    drawing = preview(api, "iso")
    lift, x, y = max(
        (lift, x, y) for y, row in enumerate(drawing["lifts"]["rows"]) for x, lift in enumerate(row)
    )
    assert lift > 4 * drawing["frame"]["matrix"][1], "The summit must hide other cells."
    master.click_cell(drawing, x + 0.5, y + 0.5, lift - 1)
    assert master.query["pin"] == f"mountains@{x // 4},{y // 4}"
    assert tree.roots() == before


@pytest.mark.slow
def test_the_form_reaches_every_option_and_a_preview_has_every_level(visit, api, tree):
    master = visit().open(STUDIO)
    master.page.click("summary:text('All options')")
    for name in api.get("/generators/world").json()["options"]["properties"].keys() - {"size", "pins"}:
        assert master.count(f".field span:text-is('{name.replace('_', ' ').capitalize()}')"), name
    master.type("Climate", "cold, arid")
    master.type("Realms", "2")
    master.click("+ place")
    master.page.locator(".card").get_by_label("Name").fill("Saltmere")
    master.click("Save")
    options = tree.generation(saved := int(master.query["location"]))["options"]
    assert (options["climate"], options["realms"], len(tree.find("Saltmere", under=saved))) == (
        ["cold", "arid"],
        2,
        1,
    )

    master.go("?generator=dungeon&seed=1&size=8x8&name=Deep+Pit")
    assert master.page.locator("#floors a").all_text_contents() == ["Level 1", "Level 2", "Level 3"]
    master.click("Level 3")
    assert master.page.locator(".picture text:text-is('Deep Pit')").count() == 1
    assert master.page.text_content(".picture svg > title") == "Level 3"


@pytest.mark.slow
def test_a_first_map_says_that_it_is_compiling(visit):
    master = visit().open(STUDIO)
    with master.stalling("**/preview/drawing?*"):
        master.page.route(
            "**/session?", lambda route: route.fulfill(json=route.fetch().json() | {"compiling": 12})
        )
        master.control("Roll").click()
        expect(master.page.locator("#working")).to_contain_text("compiles the generators: 12 routines")
    assert master.count("#working") == 0


@pytest.mark.slow
def test_an_import_shows_its_refusal_and_then_its_places(visit, tree):
    master = visit().open("?location=aldor&style=tiles")
    master.click("Import")
    for rows in (b"name,parent\nKell,Nowhere\n", b"name,kind,parent\nVale,region,\nKell,farm,Vale\n"):
        master.field("File").set_input_files({"name": "vale.csv", "mimeType": "text/csv", "buffer": rows})
        master.click("Import")
        assert master.count("dialog .problem:has-text('Nowhere')") == (b"Nowhere" in rows)
    assert (master.crumbs, tree.get("vale/kell").kind) == (["Vale"], "farm")


# Exploring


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


# Secrets and signing in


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


# Editing and playing


def test_edit_drag_link_add_and_delete_with_undo_and_history(visit, tree, world, drawing_of):
    town, village, drawing = first(tree, world, "town"), first(tree, world, "village"), drawing_of(world)
    master = visit().open(f"?location={world.id}&style=tiles&tab=edit")
    master.click_cell(drawing, town.map_x, town.map_y)
    master.type("Name", "Ashbury", then="Enter")
    assert (tree.get(town).name, tree.get(town).filled_at) == ("Ashbury", None)
    master.page.focus("#stage")
    master.press("Control+z")
    assert master.field("Name").input_value() == town.name
    master.press("Control+Shift+z")
    assert master.field("Name").input_value() == "Ashbury"

    x, y = next(
        each.geometry[len(each.geometry) // 2]
        for each in tree.edges(town)
        if each.kind == "road" and len(each.geometry) > 8
    )
    master.drag(master.point(drawing, town.map_x, town.map_y), master.point(drawing, x + 0.5, y + 0.5))
    assert tree.get(town).cell == (x, y)
    master.click("Link")
    master.click_cell(drawing, village.map_x, village.map_y)
    master.type("Hours", "0.01", then="Enter")
    assert tree.route(town, village).hours == 0.01
    master.page.click(f"#ways summary:has-text('{village.name}')")
    master.page.click("#ways [open] :text('Closed')")
    assert master.settle() and tree.route(town, village).hours > 0.01

    master.click("Add")
    master.click_cell(drawing, town.map_x, town.map_y)
    master.field("Name").fill("Old Mill")
    master.type("Kind", "ruin", then="Enter")
    assert tree.get(f"{world.address}/old-mill").cell == town.cell
    master.click("Delete")
    assert not tree.find("Old Mill")
    master.click("History")
    master.page.click("#history li button")
    assert master.settle().count("#history .undone:has-text('deleted Old Mill')") == 1
    assert tree.find("Old Mill")


@pytest.mark.slow
def test_generate_a_site_paint_it_and_reroll_after_a_preview(visit, tree, world, drawing_of):
    village, master = (
        first(tree, world, "village"),
        visit().open(f"?location={world.id}&style=tiles&tab=edit"),
    )
    x, y = max(tree.edges(village), key=lambda edge: len(edge.geometry)).geometry[2]
    master.click("Add")
    master.click_cell(drawing_of(world), x + 0.5, y + 0.5)
    master.field("Its map").select_option("level")
    master.field("Name").fill("Pit")
    master.field("Seed").fill("3")
    master.field("Size").fill("10x8")
    master.click("Add", "Enter")
    pit = tree.get(f"{world.address}/pit")
    assert (pit.cell, tree.map(pit)["wfc"]["width"]) == ((x, y), 10)

    drawing, terrain = drawing_of(pit), tree.map(pit)["terrain"]
    master.click("Paint", "Water")
    master.drag(master.point(drawing, 0.5, 0.5), master.point(drawing, 4.5, 0.5))
    assert [tree.ground(pit, column, 0).terrain == "water" for column in range(6)] == [True] * 5 + [False]
    master.click("Wall")
    doors = {index for index, each in enumerate(terrain["legend"]) if "door" in each["name"]}
    for x, y in (
        (x, y) for y, row in enumerate(terrain["grid"]) for x, each in enumerate(row) if each in doors
    ):
        master.click_cell(drawing, x + 0.5, y + 0.5)
        if master.count(".toast.warning"):
            break
    assert master.count(".toast.warning"), "The warning that a room is cut off must be shown."

    master.click("Select", "Re-roll")
    master.type("Seed", "4")
    assert "New (" in master.text("#outcome") and tree.generation(pit)["seed"] == 3
    master.click("Re-roll")
    assert tree.generation(pit)["seed"] == 4


def test_a_game_master_runs_a_party_while_its_player_watches_on_a_phone(visit, tree, world, drawing_of):
    town, drawing = first(tree, world, "town"), drawing_of(world)
    far = max(tree.descendants(world, kind="village"), key=lambda each: tree.route(town, each).hours)
    tree.update(town, needs_map=False)
    tree.update(far, needs_map=False)
    master = visit().open(f"?location={world.id}&style=tiles&tab=play")
    master.click_cell(drawing, town.map_x, town.map_y)
    master.field("It knows").select_option("nothing")
    master.type("Name", "Owls", then="Enter")
    master.click("Copy a new link")
    player = visit(master.field("Link for players").input_value().partition("#token=")[2], PHONE)
    player.open("?style=political")
    assert player.text("#whereabouts") == f"At {town.name}." and not player.shows(far.name)

    master.click_cell(drawing, far.map_x, far.map_y)
    master.click("Tell them this way")
    assert master.text("#journey h2") == f"{duration(tree.route(town, far).hours)} to {far.name}"
    master.field("Hours").fill("1.5")
    master.click("Advance")
    (party,) = tree.parties(world)
    reached = tree.position_at(tree.route(town, far), 1.5)
    assert (party.position.x, party.position.y) == pytest.approx((reached.x, reached.y), abs=0.5)
    expect(player.page.locator("#whereabouts")).to_contain_text("In open country")
    master.click("Arrive")
    expect(player.page.locator("#whereabouts")).to_have_text(f"At {far.name}.")

    master.click("Revoke")
    player.page.wait_for_selector("#token")


@pytest.mark.slow
def test_reveal_by_click_and_brush_and_see_what_the_party_sees(visit, tree, world, drawing_of):
    party = tree.add_party("Rooks", at=f"{world.address}/crypt")
    view, drawing = tree.for_party(party), drawing_of(world)
    told, *_, untold = (each for each in tree.descendants(world, kind="village") if not view.find(each.name))
    master = visit().open(f"?location={world.id}&style=tiles&tab=play")
    master.click("Reveal")
    master.click_cell(drawing, told.map_x, told.map_y)
    master.click("Unfog", "3×3")
    master.drag(master.point(drawing, 5.5, 5.5), master.point(drawing, 20.5, 5.5))
    master.click("Fog")
    master.click_cell(drawing, 12.5, 5.5)
    terrain = view.map(world)["terrain"]
    fogged = [terrain["legend"][terrain["grid"][6][x]]["name"] == "unexplored" for x in (3, 4, 12, 21, 22)]
    assert fogged == [True, False, True, False, True]
    tree.reveal(party, f"{world.address}/crypt/level-1", recursive=True)
    master.click("View as Rooks")
    assert master.text(".picture svg > title") == "Level 1"
    master.click("Brenn", "Explore")
    assert master.shows(told.name) and not master.shows(untold.name)


# Phones, keyboards and other browsers


def test_on_a_phone_the_result_of_a_tap_is_in_view(visit, tree, drawing_of):
    level = tree.get("aldor/crypt/level-1")
    room, phone = tree.children(level)[1], visit(screen=PHONE).open(f"?location={level.id}&style=tiles")
    phone.page.evaluate("panel.scrollTop = 400")
    phone.page.touchscreen.tap(*phone.point(drawing_of(level), room.map_x, room.map_y))
    expect(phone.page.locator(f"#about h2:has-text('{room.name}')")).to_be_in_viewport(ratio=1)
    phone.click("Download")
    expect(phone.page.locator(".popup")).to_be_in_viewport(ratio=1)
    sizes = "[...document.querySelectorAll('button, #tabs a, #floors a')].map(each => each.offsetHeight)"
    assert min(filter(None, phone.page.evaluate(sizes))) >= 44
    phone.press("Escape")

    before, touch = (
        phone.page.locator("#sheet").bounding_box(),
        phone.page.context.new_cdp_session(phone.page),
    )
    for kind, gap in (("touchStart", 30), ("touchMove", 45), ("touchMove", 60), ("touchEnd", 0)):
        fingers = [{"x": 187 + side * gap, "y": 200, "id": side + 1} for side in (-1, 1) if gap]
        touch.send("Input.dispatchTouchEvent", {"type": kind, "touchPoints": fingers})
    assert phone.page.locator("#sheet").bounding_box()["width"] == pytest.approx(
        2 * before["width"], rel=0.02
    )


def test_the_keyboard_reaches_the_tree_and_pins(visit, tree):
    master = visit().open("?location=aldor/crypt/level-1&style=tiles")
    master.press("Tab", "Tab", "Enter", *["Tab"] * 5)
    level, room = tree.get("aldor/crypt/level-1"), tree.children("aldor/crypt/level-1")[0]
    assert master.focused == f"row-{level.id}"
    master.press("ArrowRight", "Enter")
    assert (master.crumbs[-1], master.focused) == (room.name, f"row-{room.id}")
    master.press("ArrowLeft", "ArrowLeft")
    assert (master.focused, master.count(f"#row-{room.id}"), master.count("#tree [tabindex='0']")) == (
        f"row-{level.id}",
        0,
        1,
    )

    master.open(STUDIO).press("Tab", "Enter", "Enter")
    assert master.query["pin"].startswith("mountains@")
    master.page.focus("#pins button")
    master.press("Enter")
    assert "pin" not in master.query and master.focused == "panel"


@pytest.mark.slow
@pytest.mark.parametrize("screen", [LAPTOP, PHONE], ids=["laptop", "phone"])
def test_axe_finds_no_fault_on_any_screen(visit, tree, world, screen):
    if not (axe := NODE_MODULES / "axe-core/axe.min.js").exists():
        pytest.skip("`make lint-viewer` has not installed axe-core")
    town = first(tree, world, "town")
    tree.add_party("Wrens", at=f"{world.address}/crypt", knows="geography")
    user, base = visit(None, screen), f"?style=tiles&location={world.id}"
    user.page.add_init_script(path=axe)

    def faults():
        found = user.page.evaluate("axe.run({exclude: '#sheet'})")["violations"]
        return [(each["id"], [node["html"] for node in each["nodes"]]) for each in found]

    assert user.open().count("#token") and faults() == []
    user.type("Token", MASTER, then="Enter")
    for query, *clicks in (
        (f"{base}&from={town.id}&to={world.address}/crypt", "Style and layers"),
        (f"{base}&tab=edit&select={town.id}", "Make its map"),
        (f"{base}&tab=edit", "Paint"),
        (f"{base}&tab=play&goal={town.id}",),
        (f"{base}&tab=history",),
        (f"{STUDIO}&pin=ocean@5,5&pin=hills@5,6",),
    ):
        user.go(query).click(*clicks)
        assert faults() == [], query
        user.press("Escape")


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
    if not (program := shutil.which("nginx", path=os.pathsep.join([*os.get_exec_path(), "/usr/sbin"]))):
        pytest.skip("nginx is absent")
    with socket.create_server(("127.0.0.1", 0)) as probe:
        port = probe.getsockname()[1]
    folders = "".join(f"{each}_temp_path .;" for each in ("client_body", "proxy", "fastcgi", "uwsgi", "scgi"))
    (tmp_path / "nginx.conf").write_text(
        f"daemon off; master_process off; pid pid; error_log stderr; events {{}}"
        f" http {{ access_log off; {folders}"
        f" server {{ listen 127.0.0.1:{port}; location /maps/ {{ proxy_pass {server.url}/; }} }} }}"
    )
    with subprocess.Popen([program, "-p", tmp_path, "-c", "nginx.conf"]) as nginx:
        try:
            server.machine.until((tmp_path / "pid").exists)
            master = visit(url=f"http://127.0.0.1:{port}/maps")
            master.open(f"?location={world.address}/crypt&style=tiles&tab=edit").type("Name", "Barrow")
            assert tree.get(f"{world.address}/crypt").name == "Barrow"
            tree.update(world, name="Proxied")
            expect(master.page.locator("#crumbs a")).to_have_text("Proxied")
        finally:
            nginx.kill()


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
