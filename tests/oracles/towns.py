"""Judges stored towns and districts from their JSON alone. It shares no code with the generators.

Each function yields a sentence for every promise that a map breaks.
"""

import math
import re
from collections import Counter, defaultdict
from itertools import pairwise, permutations, takewhile

from shapely import LineString, MultiPoint, Point, Polygon, STRtree

STEPS = {"north": (0, -1), "east": (1, 0), "south": (0, 1), "west": (-1, 0)}
PAVED = {"street", "square", "bridge", "gate", "dock"}
WALLS = {"town_wall", "tower", "gate"}
AFLOAT = {"water", "bridge", "dock", "boat"}
METRES_AN_HOUR = 5036.7


class Cells:
    """A map's cells, as numbers that run row by row with a gap at the end of each row."""

    def __init__(self, data):
        self.data, self.width, self.height = data, data["width"], data["height"]
        self.stride, self.legend = self.width + 1, data["terrain"]["legend"]
        self.of = {entry["name"]: set() for entry in self.legend}
        groups = [self.of[entry["name"]] for entry in self.legend]
        for y, row in enumerate(data["terrain"]["grid"]):
            for at, code in enumerate(row, y * self.stride):
                groups[code].add(at)
        self.walkable = self.named(*(entry["name"] for entry in self.legend if entry["walkable"]))

    def at(self, x, y):
        return int(y) * self.stride + int(x)

    def xy(self, at):
        return at % self.stride, at // self.stride

    def name(self, x, y):
        return self.legend[self.data["terrain"]["grid"][int(y)][int(x)]]["name"]

    def named(self, *names):
        return set().union(*(self.of.get(name, ()) for name in names))

    def beside(self, at):
        return at - 1, at + 1, at - self.stride, at + self.stride

    def flood(self, starts, within):
        reached = frontier = set(starts) & within
        while frontier:
            frontier = ({at + step for step in self.beside(0) for at in frontier} & within) - reached
            reached |= frontier
        return reached

    def edge(self, side):
        xs = {"west": [0], "east": [self.width - 1]}.get(side, range(self.width))
        ys = {"north": [0], "south": [self.height - 1]}.get(side, range(self.height))
        return {self.at(x, y) for x in xs for y in ys}

    def ground(self, area):
        return {self.at(x + dx, y + dy) for x, y, w, h in area["rects"] for dx in range(w) for dy in range(h)}


def tile_at(data, x, y):
    return data["wfc"]["tiles"][data["wfc"]["grid"][y][x]]


def tiles_named(data, name):
    wfc = data["wfc"]
    return [(x, y) for y in range(wfc["height"]) for x in range(wfc["width"]) if tile_at(data, x, y) == name]


def site_faults(draft, cells):
    """All open ground is one piece, each child stands on it and has a route, and each edge is true."""
    if cells.flood([min(cells.walkable)], cells.walkable) != cells.walkable:
        yield "some open ground cannot be reached"
    places = {child.key: (int(child.map_x), int(child.map_y)) for child in draft.children}
    yield from (
        f"{key} stands on {cells.name(*xy)}"
        for key, xy in places.items()
        if cells.at(*xy) not in cells.walkable
    )
    if max(Counter(child.name for child in draft.children).values()) > 1:
        yield "two children share a name"
    if sum(edge.from_key == "" for edge in draft.edges) != 1:
        yield "it has not exactly one entrance"
    public = {child.key for child in draft.children if not child.secret} | {""}
    for keys in (public, {*places, ""}):
        reached = {""}
        while more := {e.to_key for e in draft.edges if e.from_key in reached} & keys - reached:
            reached |= more
        yield from (f"{key} has no route to its parent" for key in keys - reached)
    pairs = {(edge.from_key, edge.to_key) for edge in draft.edges}
    yield from (f"no edge leads back from {b} to {a}" for a, b in pairs if (b, a) not in pairs)
    for edge in draft.edges:
        if edge.kind == "street":
            yield from _walk_faults(edge, places, cells)


def _walk_faults(edge, places, cells):
    way = [tuple(step) for step in edge.geometry]
    if (way[0], way[-1]) != (places[edge.from_key], places[edge.to_key]):
        yield f"the edge from {edge.from_key} does not join its ends"
    speeds = {entry["name"]: entry["speed"] for entry in cells.legend}
    hours = 0
    for (ax, ay), (bx, by) in pairwise(way):
        if max(abs(ax - bx), abs(ay - by)) != 1 or not cells.walkable >= {
            cells.at(*c) for c in ((bx, by), (ax, by), (bx, ay))
        }:
            yield f"the edge from {edge.from_key} leaves open ground at {bx},{by}"
            return
        slowness = (1 / speeds[cells.name(ax, ay)] + 1 / speeds[cells.name(bx, by)]) / 2
        hours += math.hypot(ax - bx, ay - by) * cells.data["cell_size_m"] * slowness / METRES_AN_HOUR
    if not math.isclose(hours, edge.hours, rel_tol=0.005, abs_tol=1e-7):
        yield f"the edge from {edge.from_key} takes {edge.hours} hours, not {hours}"


def district_faults(draft, notables=1, roads=()):
    data = draft.representation_data
    cells = Cells(data)
    yield from site_faults(draft, cells)
    paved, fronts, doors = cells.named(*PAVED), cells.named("street", "square"), cells.named("door")
    if cells.flood([min(paved)], paved) != paved:
        yield "its streets are not all connected"
    yield from (f"no road leads {side}" for side in roads if not paved & cells.edge(side))
    yield from (
        f"the door at {cells.xy(at)} opens on no street"
        for at in doors
        if fronts.isdisjoint(cells.beside(at))
    )
    grounds = [cells.ground(area) for area in data.get("areas", ())]
    built = cells.named("building", "door")
    if set().union(*grounds) != built or sum(map(len, grounds)) != len(built):
        yield "its areas are not its buildings"
    for ground in grounds:
        if len(ground & doors) != 1 or cells.flood(ground & doors, ground) != ground:
            yield f"the building at {cells.xy(min(ground))} is not one piece with one door"
    buildings = [
        child for child in draft.children if child.kind == "building" and not child.key.startswith("kept:")
    ]
    yield from (
        f"{each.key} stands at no door" for each in buildings if cells.name(each.map_x, each.map_y) != "door"
    )
    if len(buildings) < notables:
        yield f"it has only {len(buildings)} notable buildings"


def town_faults(draft, roads=(), river=(), sea=(), walled=None, bay=False):
    """The sides are those that the world gave it."""
    data = draft.representation_data
    cells = Cells(data)
    yield from site_faults(draft, cells)
    districts = {
        child.key: cells.at(child.map_x, child.map_y) for child in draft.children if child.kind == "district"
    }
    grounds = [cells.ground(area) for area in data["areas"]]
    yield from (
        f"{key} stands in no district" for key, at in districts.items() if not any(at in g for g in grounds)
    )
    if any(len(ground & set(districts.values())) != 1 for ground in grounds):
        yield "an area has not exactly one district"
    streets = cells.flood(districts.values(), cells.named(*PAVED))
    yield from (f"no road leads {side}" for side in roads if not streets & cells.edge(side))
    yield from water_faults(data, roads, river, sea)
    if river:
        yield from _course_faults(cells, river)
    yield from _bridge_faults(data)
    if bay:
        yield from bay_faults(data)
    if walled is not None and walled != bool(cells.named("town_wall")):
        yield "it has a wall" if not walled else "it has no wall"
    if cells.named("town_wall"):
        yield from _wall_faults(cells, districts, roads)
    yield from _ward_faults(draft, cells, grounds, districts)


def water_faults(data, roads, river, sea):
    cells = Cells(data)
    afloat = cells.named(*AFLOAT)
    for side in STEPS:
        share = len(afloat & cells.edge(side)) / len(cells.edge(side))
        if side in sea and share < (0.15 if side in roads else 0.6):
            yield f"the sea is not to the {side}"
        if share and not sea and side not in river:
            yield f"water lies to the {side}, where the world has none"
    if river and not cells.flood(cells.edge(river[0]), afloat) & cells.edge(river[1]):
        yield f"no river runs from {river[0]} to {river[1]}"


def _course_faults(cells, river):
    course, heights = cells.data["rivers"][0]["points"], cells.data["heightfield"]
    if cells.at(*course[0]) not in cells.edge(river[0]) or cells.at(*course[-1]) not in cells.edge(river[1]):
        yield "the stored river runs between other sides"
    if any(heights[b[1]][b[0]] > heights[a[1]][a[0]] for a, b in pairwise(course)):
        yield "the river climbs"


def _bridge_faults(data):
    """In the drawing, a street or a quay goes on from both ends of every bridge over the river."""
    layers = [
        (layer, list(zip(shape[::2], shape[1::2], strict=True)))
        for layer in data["extra"]["drawing"]["layers"]
        for shape in layer["shapes"]
    ]
    ways = [
        Polygon(points).buffer(0) if layer["tier"] == "paving" else LineString(points)
        for layer, points in layers
        if layer["tier"] == "paving" or (layer["tier"] == "streets" and len(points) > 1)
    ]
    spots = [
        Point(each["x"] + 0.5, each["y"] + 0.5) for each in data["crossings"] if each["kind"] == "bridge"
    ]
    for layer, points in layers:
        if layer["tier"] == "bridges" and any(LineString(points).centroid.distance(at) < 0.8 for at in spots):
            for end in points:
                if not any(way.distance(Point(end)) < layer["width"] / 2 + 0.25 for way in ways):
                    yield f"no street leads on from the bridge at {end}"


def _wall_faults(cells, districts, roads):
    rim = set().union(*map(cells.edge, STEPS))
    outside = cells.flood(rim, (cells.walkable | cells.named("building", "beyond")) - cells.named(*WALLS))
    yield from (
        f"{key} can be entered without passing a gate" for key, at in districts.items() if at in outside
    )
    gates = [each for each in cells.data["crossings"] if each["kind"] == "gate"]
    if len(gates) < len(roads):
        yield f"it has {len(gates)} gates for {len(roads)} roads"
    for gate in gates:
        if cells.name(gate["x"], gate["y"]) != "gate":
            yield f"the gate at {gate['x']},{gate['y']} is {cells.name(gate['x'], gate['y'])}"


def _ward_faults(draft, cells, grounds, districts):
    data, size = cells.data, cells.data["wfc"]["cells_per_tile"]
    pinned = {(pin["x"], pin["y"]) for pin in data["wfc"]["pins"]}
    water = [cells.xy(at) for at in cells.named(*AFLOAT)]
    for x, y in tiles_named(data, "docks"):
        if not any(max(abs(wx / size - x - 0.5), abs(wy / size - y - 0.5)) < 1.6 for wx, wy in water):
            yield f"the docks at {x},{y} are not on the water"
    for keep in set(tiles_named(data, "keep")) - pinned:
        if any(max(abs(keep[0] - x), abs(keep[1] - y)) < 3 for x, y in tiles_named(data, "slum")):
            yield "the keep is near the slums"
    settled = [cells.xy(at) for ground in grounds for at in ground]
    middle = [sum(axis) / len(settled) for axis in zip(*settled, strict=True)]
    radius = math.sqrt(len(settled) / math.pi)
    for x, y in set(tiles_named(data, "market")) - pinned:
        if math.dist(((x + 0.5) * size, (y + 0.5) * size), middle) > max(0.75 * radius, 2 * size):
            yield "the market is far from the centre"
    by_ward = {key: next((g for g in grounds if at in g), set()) for key, at in districts.items()}
    keeps, slums = (
        set().union(*(g for key, g in by_ward.items() if key.startswith(w))) for w in ("keep", "slum")
    )
    if not pinned and any(near in slums for at in keeps for near in cells.beside(at)):
        yield "the keep's district touches a slum"


def border_faults(districts):
    """`districts` are the maps of one town, by key. Where they overlap, they must show the same things."""
    maps = {key: Cells(data) for key, data in districts.items()}
    sharing = defaultdict(list)
    for key, cells in maps.items():
        left, top = cells.data["extra"]["origin"]
        for each in cells.data["extra"]["borders"]:
            sharing[each["kind"], each["x"] + left, each["y"] + top].append(key)
            wanted = {"street": {"street"}, "bridge": {"bridge"}, "river": AFLOAT}[each["kind"]]
            if (found := cells.name(each["x"], each["y"])) not in wanted:
                yield f"a {each['kind']} on the border of {key} is {found}"
    yield from (f"a {at[0]} of {keys[0]} meets nothing" for at, keys in sharing.items() if len(keys) < 2)
    joined = {key: {key} for key in maps}
    ways, water, built, paved = (
        {key: _in_town(cells, *names) for key, cells in maps.items()}
        for names in (("street", "bridge"), ("water",), ("building", "door"), ("street", "square"))
    )
    for a, b in permutations(maps, 2):
        if ways[a] & ways[b]:
            both = joined[a] | joined[b]
            joined |= dict.fromkeys(both, both)
        if water[a] & paved[b] or water[a] & built[b]:
            yield f"{a} and {b} disagree on where the water is"
        if built[a] & paved[b] or built[a] & built[b]:
            yield f"{a} builds on ground of {b}"
    if len(next(iter(joined.values()))) != len(maps):
        yield "the districts' streets do not all meet"


def _in_town(cells, *names):
    left, top = cells.data["extra"]["origin"]
    return {(at // cells.stride + top) * 10_000 + at % cells.stride + left for at in cells.named(*names)}


def changed_tiles(before, after):
    """The tiles in which two maps differ, in the solver's grid or in any cell."""
    old, new, size = Cells(before), Cells(after), before["wfc"]["cells_per_tile"]
    return {
        (x // size, y // size)
        for y in range(old.height)
        for x in range(old.width)
        if old.name(x, y) != new.name(x, y)
        or tile_at(before, x // size, y // size) != tile_at(after, x // size, y // size)
    }


def region_faults(before, after, region):
    left, top, width, height = region
    for x, y in sorted(changed_tiles(before, after)):
        if not (left <= x < left + width and top <= y < top + height):
            yield f"the tile {x},{y} outside the region has changed"


def building_at(data, x, y):
    """The squares of the building that has its door here."""
    cells = Cells(data)
    return next(ground for area in data["areas"] if cells.at(x, y) in (ground := cells.ground(area)))


def overlap_faults(data, tolerance=0.03):
    """No two buildings' outlines cover one square, or overlap by more than the rounding of their corners."""
    parts = [
        (number, list(zip(part[::2], part[1::2], strict=True)), min(part[::2]), max(part[::2]))
        for number, house in enumerate(data["extra"]["drawing"]["houses"])
        for part in house["parts"]
    ]
    parts.sort(key=lambda part: part[2])
    owners = {}
    for number, ring, _, _ in parts:
        for square in _squares_in(ring):
            if owners.setdefault(square, number) != number:
                yield f"two outlines cover the square {square}"
    for at, (number, ring, _, right) in enumerate(parts):
        for other, other_ring, _, _ in takewhile(lambda part, right=right: part[2] < right, parts[at + 1 :]):
            if number != other and (depth := _overlap(ring, other_ring)) > tolerance:
                yield f"the outlines at {ring[0]} and {other_ring[0]} overlap by {depth:.2f} squares"


def _overlap(first, second):
    """How far two convex rings must move to come apart, by the separating axis theorem."""
    least = math.inf
    for (ax, ay), (bx, by) in (*pairwise([*first, first[0]]), *pairwise([*second, second[0]])):
        if least > 0 and (length := math.hypot(bx - ax, by - ay)):
            a, b = ([(x * (by - ay) - y * (bx - ax)) / length for x, y in ring] for ring in (first, second))
            least = min(least, max(a) - min(b), max(b) - min(a))
    return least


def _squares_in(ring):
    """The squares whose centres lie strictly inside a convex, clockwise ring."""
    xs, ys = zip(*ring, strict=True)
    walls = [(a, b) for a, b in pairwise([*ring, ring[0]]) if a != b]
    return [
        (x, y)
        for x in range(int(min(xs)), int(max(xs)) + 1)
        for y in range(int(min(ys)), int(max(ys)) + 1)
        if all((bx - ax) * (y + 0.5 - ay) - (by - ay) * (x + 0.5 - ax) > 1e-9 for (ax, ay), (bx, by) in walls)
    ]


def house_faults(shown, districts):
    """Each house of a district stands where its town's drawing has one."""
    outlines = [Polygon(zip(h["parts"][0][::2], h["parts"][0][1::2], strict=True)) for h in shown]
    index = STRtree(outlines)
    for key, data in districts.items():
        left, top = data["extra"]["origin"]
        for house in data["extra"]["drawing"]["houses"]:
            xs, ys = house["parts"][0][::2], house["parts"][0][1::2]
            own = Polygon([((x + left) / 6, (y + top) / 6) for x, y in zip(xs, ys, strict=True)])
            if not any(outlines[at].hausdorff_distance(own) < 0.03 for at in index.query(own)):
                yield f"the town does not show the house of {key} at {house['door']}"


def bay_faults(data):
    """Some water, too wide for a river, has land on both hands for 36 m on its way to the open shore."""
    cells = Cells(data)
    afloat = cells.named(*AFLOAT)
    for side, (east, _) in STEPS.items():
        sea = cells.flood(cells.edge(side), afloat)
        rows = [[cells.at(x, y) in sea for x in range(cells.width)] for y in range(cells.height)]
        lines = ("".join(".~"[wet] for wet in line) for line in (zip(*rows, strict=True) if east else rows))
        if len(sea & cells.edge(side)) > 16 and sum(bool(re.search(r"\.~{7,}\.", x)) for x in lines) >= 4:
            return
    yield "it has no bay"


def street_faults(districts):
    """Every district names a street, on paved squares, and a street has one name on every map."""
    names = {}
    for key, data in districts.items():
        cells, (left, top) = Cells(data), data["extra"]["origin"]
        streets = [each for each in data.get("named_areas", ()) if each["type"] == "street"]
        if not streets or len({each["name"] for each in streets}) < len(streets):
            yield f"{key} names no street, or two alike"
        for street in streets:
            if not cells.ground(street) <= cells.named(*PAVED):
                yield f"{street['name']} is not paved"
            for step in pairwise((x + left, y + top) for x, y in street["label"]):
                if names.setdefault(frozenset(step), street["name"]) != street["name"]:
                    yield f"{street['name']} is also called {names[frozenset(step)]}"


def tavern_faults(village, district):
    """The houses that a village's map marks as taverns are those of its district."""
    left, top = district.representation_data["extra"]["origin"]
    houses = village.representation_data["extra"]["drawing"]["houses"]
    marked = [
        MultiPoint(
            [xy for part in house["parts"] for xy in zip(part[::2], part[1::2], strict=True)]
        ).convex_hull
        for house in houses
        if house.get("landmark") == "tavern"
    ]
    doors = [
        Point((child.map_x + left) / 6, (child.map_y + top) / 6)
        for child in district.children
        if child.key.startswith("tavern")
    ]
    if not doors or len(doors) != len(marked):
        yield f"it marks {len(marked)} of its {len(doors)} taverns"
    if not all(any(house.distance(door) < 0.05 for house in marked) for door in doors):
        yield "it marks the wrong house as its tavern"
