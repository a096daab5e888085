import base64
import io
import json
import random
from dataclasses import replace
from itertools import product

import numpy as np
import pytest
from PIL import Image

from generators.map_schema import map_fault
from generators.map_view import MapView
from locations.export.formats import export_map
from locations.render import frame, render
from locations.render.textmap import text_map
from locations.tree.fog import explored_part
from locations.tree.seen_cells import SeenCells
from locations.tree.sheet_marks import ways_out
from locations.values import Marker
from tests.oracles.sheets import crypt, names, noise, sampler, typed

PORCH = set(product(range(7), range(5)))
HALL = set(product(range(8, 15), range(9)))
STYLES = ("parchment", "painted")


def explored(sheet, cells):
    seen = SeenCells.of(cells)
    data = explored_part(sheet.view, seen)
    assert map_fault(data) is None
    places = tuple(each for each in sheet.places if each.cell in cells)
    return replace(sheet, data=data, places=places, ways_out=ways_out(sheet.view, MapView(data), seen))


def town(**extra):
    drawing = {
        "layers": [
            {"tier": "blocks", "terrain": "yard", "shapes": [[1, 1, 19, 1, 19, 4, 1, 4]]},
            {"tier": "streets", "terrain": "street", "shapes": [[0, 6, 12, 6, 20, 9]], "width": 2},
            {"tier": "props", "terrain": "well", "shapes": [[17, 2]], "width": 1},
        ],
        "houses": [{"parts": [[x, 1, x + 4, 1, x + 4, 3, x, 3]], "door": [x + 3, 2]} for x in (2, 8, 14)],
    }
    areas = [{"kind": "building", "rects": [[x, 1, 4, 2]]} for x in (2, 8, 14)]
    return typed(["," * 20] * 10, theme="district", areas=areas, extra={"drawing": drawing} | extra)


def test_a_secret_door_is_wall_and_only_open_ways_lead_out():
    sheet = explored(crypt(), PORCH | HALL)
    assert names(sheet)[14, 2] == "wall"
    assert names(sheet)[16, 2] == "unexplored"
    assert [area.rects for area in sheet.view.areas] == [[[1, 1, 5, 3]], [[9, 1, 5, 7]]]
    assert [way[0] for way in sheet.ways_out] == [[3, 4], [6, 2], [8, 2], [8, 7], [14, 5]]


@pytest.mark.parametrize("seed", range(20))
def test_the_order_of_the_legend_and_the_unseen_cells_leave_no_trace(seed):
    chance, (one, other) = random.Random(seed), (noise(seed), noise(seed + 100))
    cells = set(chance.sample(sorted(names(one)), 60))
    legend = chance.sample(one.data["terrain"]["legend"], len(one.view.legend))
    index = {entry["name"]: at for at, entry in enumerate(legend)}
    mixed = {cell: name if cell in cells else names(other)[cell] for cell, name in names(one).items()}
    grid = [[index[mixed[x, y]] for x in range(14)] for y in range(11)]
    twin = replace(one, data=one.data | {"terrain": {"legend": legend, "grid": grid}, "extra": {"plot": 1}})
    assert json.dumps(explored(twin, cells).data) == json.dumps(explored(one, cells).data)


def test_features_are_cut_to_what_was_seen():
    line, grid = [[x, 1] for x in range(6)], [[1, 1, 1, 2, 2, 2]] * 3
    told = {"description": "It reaches Zadis."}
    realms = [{"name": name, "color": "#112233", "capital": "city-1"} | told for name in ("", "West", "East")]
    sheet = typed(
        ["......"] * 3,
        rivers=[{"name": "Aln", "points": line, "ends_in": "sea", "flow": [5, 9, 17, 31, 90, 99]} | told],
        lakes=[{"name": "Near", "level": 3, "cells": [[0, 0]]} | told],
        ranges=[{"name": "Far", "points": line[4:]}],
        roads=[{"kind": "road", "points": line}],
        named_areas=[{"type": "forest", "name": "Wold", "label": [[5, 0]], "rects": [[1, 0, 5, 1]]} | told],
        realms={"legend": realms, "grid": grid},
        heightfield=grid,
    )
    seen = explored(sheet, set(product(range(3), range(2))))
    data = seen.data
    assert data["rivers"] == [{"name": "Aln", "points": line[:3], "ends_in": "river", "flow": [4, 8, 16]}]
    assert data["lakes"] == sheet.data["lakes"]
    assert "ranges" not in data
    assert data["named_areas"] == [
        {"name": "Wold", "type": "forest", "label": [[1, 0], [2, 0]], "rects": [[1, 0, 2, 1]]}
    ]
    assert data["realms"]["legend"][1:] == [{"name": "West", "color": "#112233"}]
    assert data["heightfield"] == data["realms"]["grid"] == [[1, 1, 1, 0, 0, 0]] * 2 + [[0] * 6]
    assert seen.ways_out == ([[2, 1], [3, 1]],)


def test_outlines_end_where_the_seen_part_does():
    sheet = explored(town(painted=[[1, 8], [15, 8]]), set(product(range(10), range(10))))
    drawing = sheet.view.extra["drawing"]
    outlines = [shape for layer in drawing["layers"] for shape in layer["shapes"]]
    outlines += [part for house in drawing["houses"] for part in house["parts"]]
    assert [max(each[::2]) for each in outlines] == [10, 10, 6, 10]
    assert ["door" in house for house in drawing["houses"]] == [True, False]
    assert len(sheet.view.areas) == 2
    assert sheet.view.extra["painted"] == [[1, 8]]


@pytest.mark.parametrize("style", STYLES)
def test_the_seen_part_is_drawn_as_usual_and_the_rest_is_not(style):
    whole, part = sampler(crypt(), style, 400), sampler(explored(crypt(), PORCH), style, 400)
    assert abs(whole(4.5, 1.5) - part(4.5, 1.5)).max() < 40
    assert abs(whole(10.5, 5.5) - part(10.5, 5.5)).max() > 25


def test_a_picture_is_cropped_to_what_is_known_and_marks_the_party():
    wide = typed(["." * 90] * 60, theme="cave", areas=[{"kind": "room", "rects": [[0, 0, 90, 60]]}])
    sheet = explored(wide, set(product(range(50, 56), range(30, 34))))
    sheet = replace(sheet, markers=(Marker("<Reds>", 52.5, 31.5),))
    assert 35 < frame(sheet).to_cell(0, 0)[0] < 50
    svg = render(sheet, format="svg").decode()
    assert "<title>&lt;Reds&gt;</title>" in svg
    assert 'class="ways-out"' in svg
    assert "450 ×" not in svg
    red, _, blue = sampler(sheet, "parchment")(52.7, 31.7)
    assert blue > red + 60


@pytest.mark.parametrize("cells", [{(6, 2)}, {(0, 0)}, {(2, 2)}, set()], ids=str)
def test_a_map_of_which_next_to_nothing_was_seen_can_be_drawn(cells):
    sheet = explored(crypt(), cells)
    assert b"unexplored" in render(sheet, format="svg")
    assert "░" in text_map(sheet)


def test_closed_ways_and_parties_show_in_the_text_map_and_the_exports():
    closed = ([[5, 2], [6, 2], [7, 2]], [[14, 5], [15, 5], [16, 5]])
    sheet = replace(explored(crypt(), PORCH | HALL), closed=closed[:1], markers=(Marker("Reds", 4.5, 3.5),))
    rows = text_map(sheet).splitlines()[3:]
    assert (rows[2][2 + 6], rows[3][2 + 4], rows[2][2 + 7]) == ("×", "@", "◊")
    features = json.loads(export_map(sheet, "geojson", stem="a")["a.geojson"])["features"]
    assert {"closed", "parties", "unexplored", "ways_out"} <= {e["properties"]["layer"] for e in features}
    layers = json.loads(export_map(sheet, "tiled", stem="a")["a.tmj"])["layers"]
    assert {"closed", "parties", "ways_out"} <= {each["name"] for each in layers}
    barred = sampler(replace(crypt(), closed=closed), "parchment")
    assert all(barred(*spot)[0] > barred(*spot)[1] + 60 for spot in ((6.5, 2.5), (15.5, 5.5)))


@pytest.mark.slow
def test_a_tabletop_gets_walls_and_a_picture_of_only_the_seen_part():
    sheet = replace(explored(crypt(), PORCH | {(2, 5), (3, 5), (4, 5)}), closed=([[3, 5]],))
    floor = json.loads(export_map(sheet, "uvtt", stem="a")["a.uvtt"])
    assert max(point["x"] for line in floor["line_of_sight"] for point in line) < 10
    assert [each["closed"] for each in floor["portals"]] == [True] * 3
    assert floor["portals"][-1]["bounds"] == [{"x": 3, "y": 5.5}, {"x": 4, "y": 5.5}]
    pixels = np.asarray(Image.open(io.BytesIO(base64.b64decode(floor["image"]))).convert("L"))
    assert pixels[150, 450] > 120 > pixels[:, 900:].max()


def test_painted_cells_show_on_a_district():
    pond = list(product(range(8, 12), range(1, 3)))
    sheet = town(painted=[list(cell) for cell in pond])
    water = [each.name for each in sheet.view.legend].index("water")
    for x, y in pond:
        sheet.view.grid[y][x] = water
    red, _, blue = sampler(sheet, "painted", 300)(10, 2)
    assert blue > red + 40
