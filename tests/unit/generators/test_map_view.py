from generators.map_schema import map_fault
from generators.map_view import MapView, StoredPin

GRASS = {"name": "grass", "walkable": True, "opaque": False, "color": "#00ff00", "speed": 1}
ROCK = {"name": "rock", "walkable": False, "opaque": True, "color": "#888888", "speed": 0, "cover": "full"}
BARE = {
    "format": 1,
    "width": 3,
    "height": 2,
    "cell_size_m": 1.5,
    "terrain": {"legend": [GRASS, ROCK], "grid": [[0, 0, 1], [0, 1, 1]]},
}
FULL = BARE | {
    "heightfield": [[1, 2, 3], [4, 5, 6]],
    "wfc": {
        "tileset": "t",
        "width": 1,
        "height": 1,
        "cells_per_tile": 3,
        "tiles": ["a"],
        "grid": [[0]],
        "pins": [{"tile": "a", "x": 0, "y": 0}],
    },
    "rivers": [{"name": "Aln", "points": [[0, 0], [0, 1]], "ends_in": "lake"}],
    "lakes": [{"name": "Mere", "level": 4, "cells": [[0, 1]]}],
    "ranges": [{"name": "Fells", "points": [[2, 0]]}],
    "roads": [{"kind": "road", "points": [[0, 0], [1, 0]]}],
    "crossings": [{"kind": "ford", "x": 0, "y": 0}],
    "areas": [{"kind": "room", "rects": [[1, 0, 2, 1]]}],
}


def test_terrain_is_read_by_x_and_y():
    view = MapView(BARE)
    assert view.terrain_at(2, 0).name == "rock" and view.terrain_at(0, 1).walkable
    assert view.mask("rock", "lava").tolist() == [[False, False, True], [False, True, True]]
    assert [entry.as_json() for entry in view.legend] == [GRASS, ROCK]
    assert view.contains(2.9, 1.9) and not view.contains(3, 0) and not view.contains(0, -0.1)


def test_parts_that_a_map_lacks_are_empty():
    view = MapView(BARE)
    assert view.wfc is view.heights is view.moisture is view.theme is None and view.height_at(1, 1) == 0
    assert view.rivers == view.lakes == view.ranges == view.roads == view.crossings == view.areas == []


def test_every_part_of_a_valid_map_is_decoded():
    view = MapView(FULL)
    assert map_fault(FULL) is None
    assert view.height_at(2, 1) == 6 and view.wfc.pins == [StoredPin("a", 0, 0, 1, 1)]
    assert (view.rivers[0].flow, view.lakes[0].level, view.ranges[0].name) == (None, 4, "Fells")
    assert (view.roads[0].points, view.crossings[0].kind) == ([[0, 0], [1, 0]], "ford")
    (area,) = view.areas
    assert area.cells() == [(1, 0), (2, 0)] and area.holds((2, 0)) and not area.holds((2, 1))
