"""Judges a world from what is stored of it. It imports nothing of the product."""

import math
import re
from collections import Counter, defaultdict
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby, pairwise

import numpy as np
from scipy import ndimage

OVERWORLD = {
    "ocean": {"ocean", "coast"},
    "coast": {"ocean", "coast", "plains", "forest"},
    "plains": {"coast", "plains", "forest", "hills"},
    "forest": {"coast", "plains", "forest", "hills"},
    "hills": {"plains", "forest", "hills", "mountains"},
    "mountains": {"hills", "mountains"},
}
WATER = ("ocean", "coast")
LONGEST_STRAIGHT = 8
SIDES = {"north": np.s_[0], "east": np.s_[:, -1], "south": np.s_[-1], "west": np.s_[:, 0]}
EIGHT = np.ones((3, 3), bool)
FEATURES = [
    {"type": "range", "from": "north-west", "to": "north-east", "name": "The Teeth"},
    {"type": "river", "from": "The Teeth", "to": "south", "name": "Aln"},
    {"type": "lake", "at": [30, 20]},
    {"type": "place", "kind": "port", "at": "south-west", "name": "Saltmere"},
]


@dataclass
class World:
    """A map, its children as {key: (name, kind, x, y)} and its edges as (from, to, hours, kind, cells)."""

    data: dict
    places: dict
    edges: list
    shaped: bool = False
    """Whether a climate or a requested area may have changed the terrain of its tiles."""

    @classmethod
    def of(cls, draft):
        places = {c.key: (c.name, c.kind, int(c.map_x), int(c.map_y)) for c in draft.children}
        edges = [(e.from_key, e.to_key, e.hours, e.kind, e.geometry) for e in draft.edges]
        options = (draft.generation or {}).get("options", {})
        asked = {each["type"] for each in options.get("features", ())}
        shaped = options.get("climate", "temperate") != "temperate" or bool(asked & {"area", "volcano"})
        return cls(draft.representation_data, places, edges, shaped)

    @classmethod
    def stored(cls, connection, root):
        """The same, read by plain SQL."""
        run = connection.execute
        (data,) = run("SELECT representation_data FROM locations WHERE id = %s", [root]).fetchone()
        rows = run("SELECT id, name, kind, map_x, map_y FROM locations WHERE parent_id = %s", [root])
        places = {id: (name, kind, int(x), int(y)) for id, name, kind, x, y in rows}
        rows = run("SELECT from_location_id, to_location_id, travel_cost, kind, geometry FROM location_edges")
        return cls(data, places, [row for row in rows if {row[0], row[1]} <= {root, *places}])

    @cached_property
    def tiles(self):
        return np.array(self.data["wfc"]["tiles"])[np.array(self.data["wfc"]["grid"])]

    @cached_property
    def terrain(self):
        names = [entry["name"] for entry in self.data["terrain"]["legend"]]
        return np.array(names)[np.array(self.data["terrain"]["grid"])]

    @cached_property
    def heights(self):
        return np.array(self.data["heightfield"])

    @cached_property
    def sea(self):
        return np.isin(self.terrain, WATER)

    @cached_property
    def wet(self):
        return self.sea | (self.terrain == "lake")

    @cached_property
    def land_tiles(self):
        return ~np.isin(self.tiles, WATER)

    @cached_property
    def river_cells(self):
        return {(x, y) for river in self.data["rivers"] for x, y in river["points"] if not self.wet[y, x]}

    def land_masses(self):
        """Each one's share of the land tiles, the largest first."""
        sizes = np.bincount(ndimage.label(self.land_tiles)[0].ravel())[1:]
        return sorted((sizes / sizes.sum()).tolist(), reverse=True)

    def ponds(self):
        """The tiles of each piece of water that does not reach the border."""
        labels, count = ndimage.label(~self.land_tiles)
        return [np.argwhere(labels == label) for label in range(1, count + 1) if label != labels[0, 0]]

    def named(self, part, name):
        (found,) = (each for each in self.data[part] if each["name"] == name)
        return found

    def place(self, name):
        (found,) = (each for each in self.places.values() if each[0] == name)
        return found


def faults(world, rules=OVERWORLD, coasts=tuple(SIDES)):
    """Every broken promise that both world generators make."""
    checks = (_ground, _lakes, _rivers, _places, _roads, _routes, _names)
    found = list(_tiles(world, rules, coasts)) if "wfc" in world.data else []
    return found + [fault for check in checks for fault in check(world)]


def geography_faults(world, land=0.45, continents=1, lakes=0):
    """Every broken promise that only `world` makes. `lakes` is how many were asked for."""
    found, rivers = [], world.data["rivers"]
    if abs(world.land_tiles.mean() - land) > 0.02:
        found.append(f"the land share is {world.land_tiles.mean():.3f}")
    masses = world.land_masses() + [0] * continents
    if continents and (sum(masses[:continents]) < 0.9 or masses[continents - 1] < 0.25 / continents):
        found.append(f"the land masses hold {[round(each, 2) for each in masses[: continents + 1]]}")
    if len(world.ponds()) != lakes:
        found.append(f"{len(world.ponds())} pieces of water lie inland")
    if any(world.terrain[4 * y + 2, 4 * x + 2] != "lake" for pond in world.ponds() for y, x in pond):
        found.append("inland water is no lake")
    if world.tiles.shape == (40, 60):
        if len(rivers) > 40:
            found.append(f"there are {len(rivers)} rivers")
        if continents == 1 and not any(river["ends_in"] == "river" for river in rivers):
            found.append("no river has a tributary")
        if (land, continents) == (0.45, 1) and max(len(river["points"]) for river in rivers) < 40:
            found.append("no river is 40 cells long")
    for river in rivers:
        steps = _steps(river["points"])
        if longest_straight(river["points"]) > LONGEST_STRAIGHT:
            found.append(f"the river {river['name']} runs straight")
        if any(a[0] * b[0] + a[1] * b[1] <= 0 and 0 in a for a, b in pairwise(steps)):
            found.append(f"the river {river['name']} turns a square corner")
    return found


def longest_straight(points):
    return max((len(list(run)) for _, run in groupby(_steps(points))), default=0)


def feature_faults(world):
    """Each way in which a world of the default size fails to hold FEATURES where they were asked for."""
    found = range_faults(world, "The Teeth", [(15, 10), (45, 10)]) + river_faults(world, "Aln", "The Teeth")
    (x, y), (_, kind, port_x, port_y) = world.named("rivers", "Aln")["points"][-1], world.place("Saltmere")
    if not (76 <= x < 164 and y >= 106):
        found.append(f"Aln ends at {x},{y}, not in the south")
    if world.terrain[82, 122] != "lake":
        found.append("there is no lake at 30,20")
    if not (kind == "port" and port_x < 80 and port_y >= 106):
        found.append("Saltmere is no port in the south-west")
    return found


def range_faults(world, name, ends):
    """A range must be one chain of mountain tiles, joined by their sides, that holds both end tiles."""
    labels, _ = ndimage.label(world.tiles == "mountains")
    crest = [(x // 4, y // 4) for x, y in world.named("ranges", name)["points"]]
    chains = {int(labels[y, x]) for x, y in (*crest, *ends)}
    return [] if len(chains) == 1 and 0 not in chains else [f"the range {name} is broken"]


def river_faults(world, name, source):
    """A river must rise on a mountain tile of the named range, and reach the sea under its own name."""
    labels, _ = ndimage.label(world.tiles == "mountains")
    river, (x, y) = world.named("rivers", name), world.named("ranges", source)["points"][0]
    rises = labels[river["points"][0][1] // 4, river["points"][0][0] // 4] == labels[y // 4, x // 4]
    return [] if rises and river["ends_in"] == "sea" else [f"{name} does not run from {source} to the sea"]


def _steps(points):
    return [(b[0] - a[0], b[1] - a[1]) for a, b in pairwise(points)]


def _is_unbroken(points):
    return len(points) == len(set(map(tuple, points))) > 1 and all(
        max(map(abs, step)) == 1 for step in _steps(points)
    )


def _tiles(world, rules, coasts):
    tiles = world.tiles
    for first, second in ((tiles[:, :-1], tiles[:, 1:]), (tiles[:-1], tiles[1:])):
        for a, b in set(zip(first.ravel().tolist(), second.ravel().tolist(), strict=True)):
            if b not in rules[a]:
                yield f"{a} touches {b}"
    if any((tiles[SIDES[side]] != "ocean").any() for side in coasts):
        yield "the border is not ocean"
    for pin in world.data["wfc"]["pins"]:
        x, y = pin["x"], pin["y"]
        if not np.isin(tiles[y : y + pin.get("height", 1), x : x + pin.get("width", 1)], pin["tile"]).all():
            yield f"the pin {pin} is broken"
    for dy, dx in ((1, 1), (1, 2), (2, 1), (2, 2)):
        middles = world.terrain[dy::4, dx::4]
        weathered = np.isin(tiles, ("plains", "forest", "hills")) & ~world.sea[dy::4, dx::4] & world.shaped
        if ((middles != tiles) & (middles != "lake") & ~weathered).any():
            yield "the middle of a tile shows another terrain"


def _ground(world):
    heights = world.heights
    if ((heights < 0) != world.sea).any():
        yield "the sea is not what lies below 0"
    drained = world.sea | (ndimage.minimum_filter(heights, 3) < heights)  # Only flats are left to follow.
    for edge in SIDES.values():
        drained[edge] = True
    while not drained.all():
        lowest = ndimage.minimum_filter(np.where(drained, heights, 10**6), 3)
        if (drained == (drained := drained | (lowest <= heights))).all():
            yield "a hollow is not filled"
            break


def _lakes(world):
    listed = np.zeros_like(world.sea)
    for lake in world.data["lakes"]:
        xs, ys = np.array(lake["cells"]).T
        listed[ys, xs] = True
        if (world.heights[ys, xs] != lake["level"]).any():
            yield f"the lake {lake['name']} is not level"
    if (listed != (world.terrain == "lake")).any():
        yield "the lakes and the terrain disagree"


def _rivers(world):
    rivers = world.data["rivers"]
    owner = {}
    for index, river in enumerate(rivers):
        for cell in map(tuple, river["points"][:-1]):
            if owner.setdefault(cell, index) != index and not world.wet[cell[::-1]]:
                yield f"the river {river['name']} shares its bed"
    diagonals = Counter()
    for index, river in enumerate(rivers):
        points, (x, y), title = river["points"], river["points"][-1], f"the river {river['name']}"
        if not _is_unbroken(points):
            yield f"{title} is broken"
        if any(world.heights[b[1], b[0]] > world.heights[a[1], a[0]] for a, b in pairwise(points)):
            yield f"{title} climbs"
        if any(world.wet[y, x] for x, y in points[1:-1]):
            yield f"{title} runs through still water"
        if river["flow"] != sorted(river["flow"]):
            yield f"{title} dwindles"
        ends = {"sea": world.sea[y, x], "lake": world.terrain[y, x] == "lake"}
        ends["edge"] = x in (0, world.data["width"] - 1) or y in (0, world.data["height"] - 1)
        if not ends.get(river["ends_in"], owner.get((x, y), index) != index):
            yield f"{title} does not end in a {river['ends_in']}"
        below = index
        for _ in rivers:
            if rivers[below]["ends_in"] == "river":
                below = owner.get(tuple(rivers[below]["points"][-1]), below)
        if rivers[below]["ends_in"] == "river":
            yield f"{title} flows in a circle"
        diagonals.update(_diagonals(points))
    if max(diagonals.values(), default=0) > 1:
        yield "two rivers cross"


def _diagonals(points):
    """The corner that each diagonal step passes."""
    return [(a[0] + b[0], a[1] + b[1]) for a, b in pairwise(points) if a[0] != b[0] and a[1] != b[1]]


def _places(world):
    for name, kind, x, y in world.places.values():
        if world.wet[y, x]:
            yield f"{name} stands in water"
        beside = (world.sea[y + dy, x + dx] for dx, dy in ((1, 0), (-1, 0), (0, 1), (0, -1)))
        if kind == "port" and not any(beside):
            yield f"the port {name} does not touch the sea"
        if kind in ("bridge", "ford") and (x, y) not in world.river_cells:
            yield f"{name} has no river"
    if len({place[2:] for place in world.places.values()}) < len(world.places):
        yield "two places share a cell"


def _roads(world):
    crossings = {(each["x"], each["y"]) for each in world.data["crossings"]}
    stops = {place[2:] for place in world.places.values()}
    fords = {corner for river in world.data["rivers"] for corner in _diagonals(river["points"])}
    if crossings - (world.river_cells & stops):
        yield "a crossing has no river or no location"
    for road in world.data["roads"]:
        points = [tuple(point) for point in road["points"]]
        if not _is_unbroken(points):
            yield f"the {road['kind']} from {points[0]} is broken"
        if road["kind"] == "sea":
            if not all(world.sea[y, x] for x, y in points[1:-1]):
                yield f"the lane from {points[0]} runs aground"
            continue
        wades = any(world.wet[y, x] for x, y in points) or world.river_cells & set(points) - crossings
        if wades or fords.intersection(_diagonals(points)):
            yield f"the {road['kind']} from {points[0]} meets water where there is no crossing"
        if stops.intersection(points[1:-1]):
            yield f"the {road['kind']} from {points[0]} passes a location without a stop"


def _routes(world):
    onward, walked = defaultdict(set), Counter()
    for start, end, hours, kind, cells in world.edges:
        onward[start].add(end)
        if kind == "entrance":
            continue
        if (tuple(cells[0]), tuple(cells[-1])) != (world.places[start][2:], world.places[end][2:]):
            yield f"the edge from {start} to {end} does not join them"
        if kind != "path":
            walked.update(pairwise(map(tuple, cells)))
        if kind in ("road", "trail") and not math.isclose(hours, _tobler(world, cells), abs_tol=1e-6):
            yield f"the edge from {start} to {end} takes {hours} hours, not {_tobler(world, cells)}"
    if max(walked.values(), default=0) > 1:
        yield "two edges share a stretch"
    if any(start not in onward.get(end, ()) for start, ends in onward.items() for end in ends):
        yield "an edge has no way back"
    reached = frontier = set(list(world.places)[:1])
    while frontier := {end for start in frontier for end in onward[start]} - reached:
        reached = reached | frontier
    yield from (f"{world.places[key][0]} is cut off" for key in world.places.keys() - reached)


def _tobler(world, cells):
    speed = {entry["name"]: entry["speed"] for entry in world.data["terrain"]["legend"]}
    hours = 0
    for (x, y), (to_x, to_y) in pairwise(cells):
        run = math.hypot(to_x - x, to_y - y) * world.data["cell_size_m"]
        slope = max(-1, min((world.heights[to_y, to_x] - world.heights[y, x]) / run, 1))
        for ground in (world.terrain[y, x], world.terrain[to_y, to_x]):
            hours += run / 2000 / (6 * math.exp(-3.5 * abs(slope + 0.05)) * speed[ground])
    return hours


def _names(world):
    names = [place[0] for place in world.places.values()]
    parts = "rivers", "lakes", "ranges", "named_areas"
    names += [each["name"] for part in parts for each in world.data.get(part, ())]
    names += [each["name"] for each in world.data.get("realms", {}).get("legend", ())[1:]]
    yield from (f"{name} is used twice" for name, n in Counter(map(str.casefold, names)).items() if n > 1)
    for name in names:
        if not name or re.search(r"[b-df-hj-np-tv-xz]{5}|[aeiou]{4}", name.lower()):
            yield f"{name!r} cannot be said"
