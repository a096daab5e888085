"""Running a party."""

import pytest
from playwright.sync_api import expect

from locations.values import duration
from tests.integration.locations.serve.viewer.common import PHONE, first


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
