"""Worlds in the shape of Azgaar's Full JSON, and an independent check of what an import makes of one."""

import math
import random
from collections import defaultdict
from itertools import pairwise
from typing import Any

import numpy as np
from scipy.spatial import Delaunay

from generators.map_view import MapView

SPACING = 12
BIOMES = """Marine, Hot desert, Cold desert, Savanna, Grassland, Tropical seasonal forest,
    Temperate deciduous forest, Tropical rainforest, Temperate rainforest, Taiga, Tundra, Glacier, Wetland"""


def _ground(u, v):
    """Height and feature at a share of the width and height: a main island with a lake, and an islet."""
    if math.dist((u, v), (0.3, 0.35)) < 0.07:
        return 19, 3
    for feature, centre, radius, peak in ((2, (0.4, 0.5), 0.38, 85), (4, (0.9, 0.25), 0.08, 30)):
        if (away := math.dist((u, v), centre) / radius) < 1:
            return round(20 + (peak - 20) * (1 - away)), feature
    return 10, 1


def azgaar_world(seed: int = 1, columns: int = 24, rows: int = 16, burgs: int = 14) -> dict[str, Any]:
    """Burg 1 is a capital, 2 a port and 3 is on the islet. A route runs from most burgs to an earlier one."""
    rng, width, height = random.Random(seed), columns * SPACING, rows * SPACING
    points = [
        [round((each + rng.uniform(0.2, 0.8)) * SPACING, 2) for each in (x, y)]
        for y in range(rows)
        for x in range(columns)
    ]
    mesh = Delaunay(points)
    starts, others = mesh.vertex_neighbor_vertices
    corners = defaultdict(list)
    for number, triangle in enumerate(mesh.simplices.tolist()):
        for corner in triangle:
            corners[corner].append(number)
    cells = []
    for i, (x, y) in enumerate(points):
        h, f = _ground(x / width, y / height)
        state, near = (h >= 20) * (1 + (y > height / 2)), others[starts[i] : starts[i + 1]].tolist()
        cells.append(
            {"i": i, "v": corners[i], "c": near, "p": [x, y], "g": i, "h": h, "f": f}
            | {"biome": (h >= 20) * (4 if x < 0.45 * width else 9), "state": state, "province": state // 2}
        )
    main = [each for each in cells if each["f"] == 2]
    homes = [max(main, key=lambda each: each["h"]), max(main, key=lambda each: each["p"][1])]
    homes.append(next(each for each in cells if each["f"] == 4))
    homes += rng.sample([each for each in main if each not in homes], burgs - 3)
    pack = {
        "cells": cells,
        "vertices": [
            {"i": i, "p": np.mean([points[c] for c in each], 0).round(2).tolist(), "v": near, "c": each}
            for i, (each, near) in enumerate(
                zip(mesh.simplices.tolist(), mesh.neighbors.tolist(), strict=True)
            )
        ],
        "features": [0, {"i": 1, "type": "ocean"}, {"i": 2, "type": "island"}, {"i": 4, "type": "island"}],
        "biomes": [{"i": i, "name": name.strip()} for i, name in enumerate(BIOMES.split(","))],
        "burgs": [0, *(_burg(i, each, rng) for i, each in enumerate(homes, 1))],
        "states": [{"i": 0, "name": "Neutrals"}]
        + [
            {"i": i, "name": name, "color": "#66c2a5", "capital": i, "formName": "Duchy"}
            for i, name in ((1, "Norland"), (2, "Sudland"))
        ],
        "provinces": [0, {"i": 1, "name": "Low", "fullName": "Low County"}],
        "rivers": [
            {
                "i": 0,
                "name": "Aln",
                "discharge": 90,
                "cells": _walk(cells, homes[0], cells[rows // 2 * columns]),
            }
        ],
        "routes": list(_routes(cells, homes)),
        "markers": [
            {"i": i, "type": type, "x": cell["p"][0], "y": cell["p"][1], "cell": cell["i"]}
            for i, (type, cell) in enumerate(
                (("dungeons", main[3]), ("inns", homes[0]), ("pirates", cells[-2]))
            )
        ],
    }
    pack["features"].insert(3, {"i": 3, "type": "lake", "name": "Mere", "height": 40})
    pack["burgs"].append({"i": burgs + 1, "name": "Gone", "removed": True})
    legend = '<div>Deep &amp; <b>dark</b>.</div><script>alert(1)</script><iframe src="x"></iframe>1 < 2'
    return {
        "info": {"version": "1.147.1", "mapName": "Isle", "width": width, "height": height, "mapId": seed},
        "settings": {
            "distanceUnit": "mi",
            "distanceScale": "2",
            "heightExponent": "2",
            "populationRate": 1000,
        },
        "pack": pack,
        "grid": {
            "cells": [{key: each[key] for key in "ivchf"} for each in cells],
            "vertices": pack["vertices"],
            "cellsX": columns,
            "cellsY": rows,
            "points": points,
            "boundary": [[-SPACING, -SPACING], [width + SPACING, height + SPACING]],
        },
        "notes": [{"id": "marker0", "name": "The <Pit>", "legend": legend}],
    }


def _burg(i, cell, rng):
    (x, y), first = cell["p"], int(i == 1)
    return {"i": i, "name": f"Burg {i}", "x": x, "y": y, "cell": cell["i"], "capital": first} | {
        "population": round(rng.uniform(0.3, 3), 3),
        "port": int(i == 2),
        **dict.fromkeys(("walls", "citadel", "plaza", "temple"), first),
    }


def _walk(cells, start, end):
    """The ids of the cells on a greedy walk, which always arrives on a Delaunay graph."""
    path = [start["i"]]
    while path[-1] != end["i"]:
        path.append(min(cells[path[-1]]["c"], key=lambda each: math.dist(cells[each]["p"], end["p"])))
    return path


def _routes(cells, homes):
    joined = homes[:1]
    for i, home in enumerate([homes[1], *homes[3:-1]]):
        path = _walk(cells, home, min(joined, key=lambda each: math.dist(each["p"], home["p"])))
        joined.append(home)
        points = [[*cells[each]["p"], each] for each in path]
        yield {"i": i, "group": "trails" if i else "roads", "name": f"Way {i}", "points": points}


def import_faults(document, draft):
    """How a draft differs from the export that it came from."""
    view, pack = MapView(draft.representation_data), document.get("pack") or document["cells"]
    settings, places = document["settings"], {each.key: each for each in draft.children}
    pixels = (
        view.cell_size_m
        / float(settings["distanceScale"])
        / {"mi": 1609.344, "km": 1000}[settings["distanceUnit"]]
    )
    if len({(each.map_x, each.map_y) for each in draft.children}) < len(places):
        yield "two places share a cell"
    for burg in (each for each in pack["burgs"][1:] if not each.get("removed")):
        place = places[f"burg:{burg['i']}"]
        if place.name != burg["name"] or not view.terrain_at(int(place.map_x), int(place.map_y)).walkable:
            yield f"{burg['name']} is renamed or wet"
        if math.dist((place.map_x, place.map_y), (burg["x"] / pixels, burg["y"] / pixels)) > 5:
            yield f"{burg['name']} is out of place"
    states, wrong = {each["i"]: each["name"] for each in pack["states"] if each["i"]}, 0
    for cell in pack["cells"]:
        x, y = (
            min(int(at / pixels), side - 1)
            for at, side in zip(cell["p"], (view.width, view.height), strict=True)
        )
        realm, dry = view.realm_at(x, y), cell["h"] >= 20
        wrong += view.terrain_at(x, y).walkable != dry or (
            dry and (realm and realm.name) != states.get(cell["state"])
        )
    if wrong > len(pack["cells"]) / 50:
        yield f"{wrong} cells have the wrong ground or realm"
    onward = defaultdict(list)
    for edge in draft.edges:
        onward[edge.from_key].append(edge.to_key)
        if edge.geometry:
            yield from _edge_faults(edge, view, places)
    reached = [""]
    for key in reached:
        reached += onward.pop(key, ())
    if cut_off := places.keys() - set(reached):
        yield f"no way leads to {sorted(cut_off)[:5]}"


def _edge_faults(edge, view, places):
    ends = [[int(places[key].map_x), int(places[key].map_y)] for key in (edge.from_key, edge.to_key)]
    steps = [math.dist(a, b) for a, b in pairwise(edge.geometry)]
    if ends != [edge.geometry[0], edge.geometry[-1]] or not 1 <= min(steps) <= max(steps) < 1.5:
        yield f"the way from {edge.from_key} to {edge.to_key} has a gap"
    if edge.kind != "sea" and not all(view.terrain_at(*each).walkable for each in edge.geometry):
        yield f"the {edge.kind} from {edge.from_key} crosses water"
    if sum(steps) * view.cell_size_m / 1000 / edge.hours > (8.001 if edge.kind == "sea" else 6):
        yield f"the {edge.kind} from {edge.from_key} is too fast"
