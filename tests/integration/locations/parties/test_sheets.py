import json

import pytest

from generators.map_schema import map_fault
from locations import NotFound, Position
from locations.values import Marker

LEVEL = "aldor/crypt/level-1"


def test_markers_are_the_partys_own_or_all_for_the_game_master(tree):
    room, crypt = tree.children(LEVEL)[0], tree.get("aldor/crypt")
    reds = tree.add_party("Reds", at=room)
    tree.add_party("Blues", at=Position("aldor", *crypt.cell))
    tree.add_party("Greens", at=LEVEL)
    assert [each.name for each in tree.sheet("aldor").markers] == ["Reds", "Blues", "Greens"]
    assert tree.for_party(reds).sheet("aldor").markers == (Marker("Reds", crypt.map_x, crypt.map_y),)
    level = tree.sheet(LEVEL)
    in_room, at_entrance = level.markers
    assert (in_room.x, in_room.y) == (room.map_x, room.map_y)
    assert level.view.terrain_at(int(at_entrance.x), int(at_entrance.y)).name == "stairs_up"
    assert tree.for_players().sheet(LEVEL).markers == ()


def test_each_audience_gets_the_closed_ways_that_it_knows(tree, raw):
    town = tree.descendants("aldor", kind="town")[0]
    view = tree.for_party(tree.add_party("Reds", at=town))
    assert tree.sheet("aldor").closed == ()
    raw.execute("UPDATE location_edges SET closed = true WHERE kind = 'road' OR secret")
    own, every = view.sheet("aldor"), tree.sheet("aldor").closed
    assert 0 < len(own.closed) < len(every)
    assert tree.for_players().sheet("aldor").closed == every
    assert all(own.view.terrain_at(*cell).name != "unexplored" for way in own.closed for cell in way)
    levels = tree.children("aldor/crypt")
    assert any(tree.sheet(each).closed for each in levels)
    assert not any(tree.for_players().sheet(each).closed for each in levels)


def test_a_partys_maps_are_valid_and_its_roads_run_into_the_unexplored(tree):
    town = tree.descendants("aldor", kind="town")[0]
    party = tree.add_party("Reds", at=town)
    view = tree.for_party(party)
    world = view.sheet("aldor")
    ends = [road.points[at] for road in world.view.roads for at in (0, -1)]
    assert any(last in ends for last, _ in world.ways_out)
    assert all(world.view.terrain_at(*beyond).name == "unexplored" for _, beyond in world.ways_out)
    assert view.map(town)["extra"]["drawing"] == tree.map(town)["extra"]["drawing"]
    tree.forget(party, town, cells=[(x, y) for x in range(25) for y in range(25)])
    assert view.map(town)["extra"]["drawing"] != tree.map(town)["extra"]["drawing"]
    assert [map_fault(view.map(ref)) for ref in ("aldor", town)] == [None, None]


def test_a_party_exports_the_levels_that_it_has_seen(tree):
    first, *_, last = tree.children(LEVEL)
    view = tree.for_party(tree.add_party("Reds", at=first))
    files = view.export("aldor/crypt", "geojson")
    assert list(files) == ["crypt-1.geojson"]
    names = {each["properties"].get("name") for each in json.loads(files["crypt-1.geojson"])["features"]}
    assert {"Reds", first.name} <= names - {last.name}
    key = view.export("aldor/crypt", "markdown")["crypt.md"].decode()
    assert "- Parties: Reds at" in key
    assert "- Ways into the unexplored:" in key
    assert last.name not in key
    with pytest.raises(NotFound, match="has seen no map"):
        view.export(first, "tiled")


def test_a_painted_town_shows_to_all_but_for_its_secret_doors(tree):
    town = tree.descendants("aldor", kind="town")[0]
    views = tree.for_party(tree.add_party("Reds", at=town)), tree.for_players()
    tree.paint(town, {(0, 0): "water", (1, 0): "secret_door"})
    assert tree.sheet(town).view.extra["painted"] == [[0, 0], [1, 0]]
    for view in views:
        assert view.sheet(town).view.extra["painted"] == [[0, 0]]
        assert view.sheet(town).view.terrain_at(1, 0).name == "building"
