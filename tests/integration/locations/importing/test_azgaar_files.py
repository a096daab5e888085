import pytest

from generators.map_view import MapView
from locations import Conflict
from locations.notices import collecting_notices
from tests.oracles.azgaar_samples import azgaar_world
from tests.oracles.import_samples import as_file


def imported(tree, document, **given):
    """The world, its places by key, and the warnings."""
    with collecting_notices() as notices:
        world = tree.import_file(as_file(document), **given)
    return world, {each.key: each for each in tree.children(world)} if world.id else {}, " ".join(notices)


def state(tree, world):
    places = tree.children(world)
    edges = sorted((e.id, e.to_location_id, e.travel_cost) for each in places for e in tree.edges(each))
    return [(each.id, each.name, each.cell, each.attributes) for each in places], edges, tree.map(world)


def test_a_world_is_one_change_and_a_dry_run_is_none(tree):
    calls = []
    world, _, said = imported(tree, azgaar_world(), dry_run=True, progress=lambda *call: calls.append(call))
    assert (world.address, tree.roots()) == ("isle", []) and "Left out" in said
    assert calls[0][0] == 0 and calls[-1][0] == calls[-1][1] > 14
    world, places, _ = imported(tree, azgaar_world())
    assert {each.location.id for each in tree.near(places["burg:3"], 10**6, limit=1000)} >= {
        each.id for each in places.values() if each.kind != "junction" and each.key != "burg:3"
    }
    (change,) = tree.changes().items
    tree.undo(change.id)
    assert tree.roots() == []


@pytest.mark.slow
def test_burgs_and_markers_fill_as_the_file_says(tree):
    world, places, _ = imported(tree, azgaar_world())
    capital, port, pit = (tree.ensure_map(places[key]) for key in ("burg:1", "burg:2", "marker:0"))
    walled, open_ = (MapView(tree.map(each)) for each in (capital, port))
    tiers = [{layer["tier"] for layer in each.extra["drawing"]["layers"]} for each in (walled, open_)]
    marks = [{house.get("landmark") for house in each.extra["drawing"]["houses"]} for each in (walled, open_)]
    assert "walls" in tiers[0] - tiers[1] and "piers" in tiers[1] and "keep" in marks[0] - marks[1]
    tree.expand(pit)
    assert tree.route(tree.children(port)[0], tree.descendants(pit, kind="room")[0]).hours > 0
    for style in ("parchment", "painted", "hex", "iso", "political"):
        assert b"Burg 1" in tree.render(world, style=style, format="svg", width=500)


def test_the_same_export_again_changes_nothing_and_a_new_name_makes_a_copy(tree):
    world, _, _ = imported(tree, azgaar_world())
    before = state(tree, world)
    assert imported(tree, azgaar_world())[0].id == world.id and state(tree, world) == before
    with pytest.raises(Conflict, match="was imported"):
        tree.regenerate(world)
    other = imported(tree, azgaar_world(), name="Other")[0]
    assert world.id != other.id == imported(tree, azgaar_world(), name="Other")[0].id
    assert imported(tree, azgaar_world(seed=2))[0].id != world.id


def test_a_later_export_updates_the_world_and_keeps_peoples_work(tree):
    document = azgaar_world()
    burgs = document["pack"]["burgs"]
    burgs[9]["name"] = burgs[10]["name"]
    world, old, _ = imported(tree, document)
    tree.update(old["burg:1"], name="Mine", attributes={"ruler": "Ann"}, merge_attributes=True)
    tree.update(old["burg:5"], description="Ours.")
    tree.delete(old["burg:6"])
    camp = tree.add(world, "Camp", "ruin", xy=(old["burg:1"].map_x + 3, old["burg:1"].map_y + 3))
    tree.update_feature(world, "Aln", name="Our River")
    road = next(each for each in tree.edges(old["burg:2"]) if each.kind == "road")
    tree.update_edge(road.id, closed=True)
    before = state(tree, world)

    burgs[1] |= {"name": "Theirs", "population": 9}
    burgs[4] |= {"name": "Renamed", "walls": 1}
    burgs[5]["removed"] = burgs[9]["removed"] = True
    burgs.append(burgs[7] | {"i": 99, "name": "New"})
    again, new, said = imported(tree, document)

    assert again.id == world.id and "Burg 5 is no longer in the file" in said
    named = [{key for key, e in each.items() if key and e.kind != "junction"} for each in (old, new)]
    assert named[0] ^ named[1] == {"burg:6", "burg:9", "burg:99"}
    assert all(new[key].id == old[key].id for key in named[0] & named[1])
    capital = new["burg:1"]
    assert (capital.name, capital.attributes["ruler"], capital.attributes["population"]) == (
        "Mine",
        "Ann",
        9000,
    )
    assert (new["burg:4"].name, new["burg:4"].address) == ("Renamed", old["burg:4"].address)
    assert tree.generation(new["burg:4"])["options"]["walls"] is True
    assert "Our River" in [each.name for each in tree.features(world)]
    assert next(each for each in tree.edges(new["burg:2"]) if each.id == road.id).closed
    assert all(tree.route(camp, new[key]).hours > 0 for key in ("burg:5", "burg:99", "burg:3"))
    tree.undo(tree.changes().items[-1].id)
    assert state(tree, world) == before
    for _ in range(2):
        assert "Burg 6" not in [each.name for each in imported(tree, document)[1].values()]


def test_a_kept_place_that_the_sea_has_taken_is_reached_by_boat(tree):
    document = azgaar_world()
    _, old, _ = imported(tree, document)
    tree.update(old["burg:3"], description="Ours.")
    document["pack"]["burgs"][3]["removed"] = True
    for cell in document["pack"]["cells"]:
        cell |= {"h": 10, "f": 1} if cell["f"] == 4 else {}
    _, new, said = imported(tree, document)
    assert "Burg 3 lies on water" in said and tree.route(new["burg:1"], old["burg:3"]).hours > 0


def test_an_added_place_does_not_walk_to_one_at_sea(tree):
    document = azgaar_world()
    islet = [each for each in document["pack"]["cells"] if each["f"] == 4][-1]
    offshore = next(c for i in islet["c"] if (c := document["pack"]["cells"][i])["f"] == 1)
    document["pack"]["markers"][2] |= {"x": offshore["p"][0], "y": offshore["p"][1], "cell": offshore["i"]}
    world, places, _ = imported(tree, document)
    view, pirates = MapView(tree.map(world)), places["marker:2"].cell
    land = [(x, y) for y in range(view.height) for x in range(view.width) if view.terrain_at(x, y).walkable]
    shore = min(land, key=lambda at: (at[0] - pirates[0]) ** 2 + (at[1] - pirates[1]) ** 2)
    hut = tree.add(world, "Hut", "ruin", xy=shore)
    assert places["marker:2"].id not in [each.to_location_id for each in tree.edges(hut)]
