"""Making a map in the studio, and importing one."""

import re

import pytest
from playwright.sync_api import expect

from tests.integration.locations.serve.viewer.common import STUDIO


def preview(api, style="tiles", **options):
    order = {"generator": "world", "seed": 7, "options": {"size": "20x16"} | options}
    return api.post(f"/preview/drawing?style={style}", json=order).json()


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
