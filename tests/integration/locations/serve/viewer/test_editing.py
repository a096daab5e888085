"""Changing places, ways and maps."""

import pytest

from tests.integration.locations.serve.viewer.common import first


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


@pytest.mark.slow
def test_an_option_that_is_cleared_in_a_reroll_takes_its_default(visit, tree, world):
    crypt = tree.get(f"{world.address}/crypt")
    master = visit().open(f"?location={world.id}&style=tiles&tab=edit&select={crypt.id}")
    master.click("Re-roll")
    master.page.click("dialog summary:text('Options')")
    master.type("Seed", "3")
    master.type("Levels", "")
    master.click("Re-roll")
    options = tree.generation(crypt)["options"]
    assert (options["levels"], options["size"]) == (3, [10, 8])
