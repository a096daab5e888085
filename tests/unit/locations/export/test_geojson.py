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


def in_degrees(sheet):
    (content,) = export_map(sheet, "geojson", stem="map", degrees=True).values()
    return json.loads(content)


def test_degrees_have_north_up_the_true_scale_and_outer_rings_anticlockwise():
    sheet = crypt()
    collection = in_degrees(sheet)
    shapes = {(f["properties"]["layer"], f["properties"].get("name")): f for f in collection["features"]}
    for each in sheet.places:
        longitude, latitude = shapes["places", each.name]["geometry"]["coordinates"]
        east, north = each.map_x - sheet.data["width"] / 2, sheet.data["height"] / 2 - each.map_y
        metres = [degrees * 40_075_017 / 360 for degrees in (longitude, latitude)]
        assert metres == pytest.approx([cells * sheet.data["cell_size_m"] for cells in (east, north)])
        room = shape(shapes["areas", each.name]["geometry"])
        assert room.is_valid and room.exterior.is_ccw
        assert room.contains(shape(shapes["places", each.name]["geometry"]))
        assert box(*collection["bbox"]).covers(room)


def test_a_map_larger_than_the_earth_is_scaled_down_to_fit():
    sheet = crypt()
    sheet.data["cell_size_m"] = 1e7
    assert box(-180, -85.001, 180, 85.001).covers(box(*in_degrees(sheet)["bbox"]))


def test_only_geojson_takes_degrees():
    with pytest.raises(InvalidInput, match="Only geojson"):
        export_map(crypt(), "tiled", stem="map", degrees=True)
