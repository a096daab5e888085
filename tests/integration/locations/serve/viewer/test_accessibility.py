"""Phones, keyboards and axe-core's checks."""

import pytest
from playwright.sync_api import expect

from tests.integration.locations.serve.viewer.common import LAPTOP, MASTER, NODE_MODULES, PHONE, STUDIO, first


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
