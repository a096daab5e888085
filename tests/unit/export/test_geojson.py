import json

import pytest
from hypothesis import example, given, settings
from hypothesis import strategies as st
from shapely import box, get_parts, union_all
from shapely.geometry import shape

from locations.errors import InvalidInput
from locations.export import export_map
from tests.oracles.sheets import crypt, place, typed

FIELD = ["." * 7] * 7


def features(sheet, layer):
    (content,) = export_map(sheet, "geojson", stem="map").values()
    collection = json.loads(content)
    assert collection["type"] == "FeatureCollection"
    found = [(shape(each["geometry"]), each["properties"]) for each in collection["features"]]
    assert all(geometry.is_valid for geometry, _ in found)
    return [(geometry, facts) for geometry, facts in found if facts["layer"] == layer]


@settings(max_examples=150, derandomize=True, deadline=None)
@given(st.lists(st.booleans(), min_size=49, max_size=49).filter(any))
@example([symbol == "#" for symbol in "##.....#.#....###....".ljust(49, ".")])
@example([symbol == "#" for symbol in "#####..#...#..#.#.#..#...#..#####..".ljust(49, ".")])
def test_a_lake_of_any_shape_is_a_valid_polygon_of_exactly_its_cells(wet):
    cells = [[index % 7, index // 7] for index in range(49) if wet[index]]
    ((lake, facts),) = features(typed(FIELD, lakes=[{"name": "Mere", "level": 12, "cells": cells}]), "lakes")
    assert lake.equals(union_all([box(x, y, x + 1, y + 1) for x, y in cells]))
    assert all(
        part.exterior.is_ccw and not any(hole.is_ccw for hole in part.interiors) for part in get_parts(lake)
    )
    assert facts == {"layer": "lakes", "name": "Mere", "level": 12}


def test_places_roads_and_rivers_are_in_map_coordinates():
    sheet = typed(
        FIELD,
        places=[place(2, 'Zoë & "Co"', "town", 1, 4), place(3, "Nowhere")],
        rivers=[{"name": "Rill", "points": [[6, 6]], "ends_in": "sea"}],
        roads=[{"kind": "road", "points": [[1, 4], [2, 5]]}],
    )
    ((town, facts),) = features(sheet, "places")
    assert (town.wkt, facts["name"], facts["id"]) == ("POINT (1.5 4.5)", 'Zoë & "Co"', 2)
    assert features(sheet, "roads")[0][0].wkt == "LINESTRING (1.5 4.5, 2.5 5.5)"
    assert features(sheet, "rivers")[0][0].wkt == "POINT (6.5 6.5)"


def test_a_rooms_ground_carries_its_name():
    found = {facts["name"]: ground.area for ground, facts in features(crypt(), "areas")}
    assert found == {"Porch": 15, "Hall": 35, "Cellar": 15, "Hoard": 9}


@pytest.mark.parametrize(
    ("stem", "name"),
    [
        ("../../etc/x", "etc-x"),
        ("C:\\a\0b", "C-a-b"),
        ("crypt.1", "crypt-1"),
        ("..", "map"),
        ("nul", "nul-map"),
        ("é" * 300, "é" * 100),
    ],
)
def test_no_stem_steers_where_a_file_goes(stem, name):
    assert list(export_map(typed("."), "geojson", stem=stem)) == [f"{name}.geojson"]


def test_an_unknown_format_or_a_misplaced_option_is_refused():
    with pytest.raises(InvalidInput, match="uvtt, tiled, geojson"):
        export_map(typed("."), "pdf", stem="map")
    with pytest.raises(InvalidInput, match="Only uvtt"):
        export_map(typed("."), "tiled", stem="map", square=True)
