"""Checks that a map's generated edges agree with its cells, using none of the product's code."""

import math
from itertools import pairwise

WATER = ("ocean", "coast", "lake")
_EDGES = """SELECT from_location_id, to_location_id, kind, travel_cost, distance_m, secret, geometry,
    as_generated FROM location_edges WHERE owner_id = %s"""
_PLACES = """SELECT id, floor(map_x)::int, floor(map_y)::int FROM locations
    WHERE parent_id = %s AND map_x IS NOT NULL"""


def terrain(data):
    legend, grid = data["terrain"]["legend"], data["terrain"]["grid"]
    return {(x, y): legend[index] for y, row in enumerate(grid) for x, index in enumerate(row)}


def pieces(nodes, neighbours):
    """For each node, the first node of its connected piece."""
    found = {}
    for start in nodes:
        stack = [start]
        while stack:
            node = stack.pop()
            if node not in found:
                found[node] = start
                stack += neighbours(node)
    return found


def hours(data, ground, cells, is_world):
    """Tobler's function over the cells, with half of each step in either cell."""
    total = 0
    for a, b in pairwise(cells):
        run = math.dist(a, b) * data["cell_size_m"]
        rise = data["heightfield"][b[1]][b[0]] - data["heightfield"][a[1]][a[0]] if is_world else 0
        pace = 6000 * math.exp(-3.5 * abs(max(-1, min(1, rise / run)) + 0.05))
        total += run / pace * (1 / ground[a]["speed"] + 1 / ground[b]["speed"]) / 2
    return total


def faults(raw, location):
    """A line for each disagreement between the location's map and its edges."""
    query = "SELECT representation_data FROM locations WHERE id = %s"
    (data,) = raw.execute(query, [location.id]).fetchone()
    ground, is_world = terrain(data), location.representation_type == "world_map"
    walkable = {cell for cell, entry in ground.items() if entry["walkable"]}
    edges, found = raw.execute(_EDGES, [location.id]).fetchall(), []
    places = {each: (x, y) for each, x, y in raw.execute(_PLACES, [location.id]) if (x, y) in walkable}
    for start, end, kind, cost, metres, secret, geometry, as_generated in edges:
        cells, who = [tuple(cell) for cell in geometry or ()], f"the {kind} from {start} to {end}"
        if not cells:
            continue
        corners = {cell for a, b in pairwise(cells) for cell in ((a[0], b[1]), (b[0], a[1]))}
        length = sum(map(math.dist, cells, cells[1:])) * data["cell_size_m"]
        names = {ground[cell]["name"] for cell in cells}
        passable = walkable >= {*cells, *(() if is_world else corners)}
        is_plain = passable and kind not in ("sea", "stairs", "path") and not as_generated
        checks = {
            "jumps": any(max(abs(a[0] - b[0]), abs(a[1] - b[1])) != 1 for a, b in pairwise(cells)),
            "misses an end": (places.get(start, cells[0]), places.get(end, cells[-1]))
            != (cells[0], cells[-1]),
            "runs aground": kind == "sea" and any(ground[cell]["name"] not in WATER for cell in cells[1:-1]),
            "is blocked": kind != "sea" and not passable,
            "gives a secret door away": "secret_door" in names and not secret,
            "has the wrong length": is_plain and not math.isclose(metres, length, abs_tol=0.1),
            "has the wrong hours": is_plain
            and not math.isclose(cost, hours(data, ground, cells, is_world), rel_tol=0.01, abs_tol=1e-6),
            "has no way back": (end, start) not in {edge[:2] for edge in edges},
        }
        found += [f"{who} {fault}" for fault, failed in checks.items() if failed]
    beside = lambda c: {(c[0] + 1, c[1]), (c[0] - 1, c[1]), (c[0], c[1] + 1), (c[0], c[1] - 1)} & walkable  # noqa: E731
    on_foot = pieces(places.values(), beside)
    by_edges = pieces(places, lambda place: [edge[1] for edge in edges if edge[0] == place])
    first = {}
    for place, cell in places.items():
        if by_edges[first.setdefault(on_foot[cell], place)] != by_edges[place]:
            found.append(f"one can walk from {first[on_foot[cell]]} to {place}, but no edges join them")
    return found
