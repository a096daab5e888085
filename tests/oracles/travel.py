"""Small maps for tests of travel, and a search over edges and cells that shares no code with the product."""

from collections import defaultdict
from heapq import heappop, heappush
from itertools import count, pairwise, product
from math import dist, exp, sqrt

_TERRAIN = {
    ".": ("floor", True, False, 1),
    "#": ("wall", False, True, 0),
    "+": ("door", True, True, 1),
    "S": ("secret_door", True, True, 1),
    ",": ("rubble", True, False, 0.5),
    "~": ("water", False, False, 0),
}


def drawn_map(rows, **more):
    """The `representation_data` of a site that is drawn as text."""
    legend = [
        {"name": name, "walkable": walkable, "opaque": opaque, "color": "#808080", "speed": speed}
        for name, walkable, opaque, speed in _TERRAIN.values()
    ]
    grid = [[list(_TERRAIN).index(each) for each in row] for row in rows]
    size = {"width": len(rows[0]), "height": len(rows), "cell_size_m": 1.524}
    return {"format": 1, **size, "terrain": {"legend": legend, "grid": grid}, **more}


# The rules of docs/travel.md, written out again. Each mode has its paces by kind of edge, its paces on land,
# its speeds on water and in the air, and its hours to ford.
RULES = {
    "foot": ({}, {"*": 1}, 0, 0, 1),
    "horse": ({"road": 1.4, "trail": 1.25, "path": 1.25}, {"*": 1.25, "mountains": 1, "swamp": 1}, 0, 0, 1),
    "cart": (
        {"road": 0.75, "trail": 0, "path": 0, "stairs": 0},
        {"*": 0.5, "forest": 0, "mountains": 0, "swamp": 0},
        0,
        0,
        None,
    ),
    "ship": ({"road": 0, "trail": 0, "path": 0}, {"*": 0}, 8, 0, 0),
    "fly": ({}, {"*": 1}, 0, 20, 0),
}
_AROUND = [(dx, dy) for dx in (-1, 0, 1) for dy in (-1, 0, 1) if dx or dy]


def tobler(slope):
    return 6 * exp(-3.5 * abs(max(-1, min(1, slope)) + 0.05))


class Country:
    """One map with its places and edges as a plain graph, whose nodes are ids, cells and cells of edges."""

    def __init__(self, data, places, edges, mode, *, is_world=True, off_road=True):
        self.data, self.is_world, self.arcs = data, is_world, defaultdict(list)
        self.paces, self.land, self.water_kmh, self.air_kmh, self.fording = RULES[mode]
        legend, rows = data["terrain"]["legend"], data["terrain"]["grid"]
        self.terrain = {(x, y): legend[index] for y, row in enumerate(rows) for x, index in enumerate(row)}
        self.speed = {cell: kmh for cell, each in self.terrain.items() if (kmh := self._flat_kmh(each))}
        self.speed = self.speed if off_road else {}
        self.flow = defaultdict(int)
        for river in data.get("rivers", ()) if not self.air_kmh else ():
            for cell, flow in zip(map(tuple, river["points"]), river["flow"], strict=True):
                if self.terrain[cell]["walkable"]:
                    self.flow[cell] = max(self.flow[cell], flow)
        banned = {cell for cell in self.flow if self.fording is None}
        self.speed = {cell: kmh for cell, kmh in self.speed.items() if cell not in banned}
        self._add_steps()
        if is_world:
            self._add_landings({each.cell for each in places} - banned - self.speed.keys())
        for place in places:
            self._join(place.id, place.cell)
        for edge in edges:
            if not edge.closed and self.paces.get(edge.kind, 1):
                self._add_edge(edge, edge.travel_cost / self.paces.get(edge.kind, 1))

    def _flat_kmh(self, terrain):
        if self.air_kmh and (self.is_world or terrain["walkable"] or not terrain["opaque"]):
            return self.air_kmh
        if not terrain["walkable"]:
            return self.water_kmh * (
                terrain["name"] in ("ocean", "sea", "lake", "water", "deep_water", "coast")
            )
        pace = 0.6 * self.land.get(terrain["name"], self.land["*"]) if self.is_world else 1
        return tobler(0) * terrain["speed"] * pace

    def _hours(self, a, b, kmh_a, kmh_b, climbs=True):
        run, heights = dist(a, b) * self.data["cell_size_m"], self.data.get("heightfield")
        rise = max(heights[b[1]][b[0]], 0) - max(heights[a[1]][a[0]], 0) if climbs and self.is_world else 0
        return run / 2000 * (1 / kmh_a + 1 / kmh_b) * tobler(0) / tobler(rise / run)

    def _step(self, a, b):
        hours = self._hours(a, b, self.speed[a], self.speed[b], not (self.air_kmh or self.water_kmh))
        self.arcs[a].append((b, hours + (self.fording or 0) * sqrt(self.flow[b] / 70)))

    def _add_steps(self):
        for (x, y), (dx, dy) in product(self.speed, _AROUND):
            corners = (x + dx, y), (x, y + dy)
            slips = dx and dy and self.fording != 0 and all(self.flow[each] for each in corners)
            if all(each in self.speed for each in (*corners, (x + dx, y + dy))) and not slips:
                self._step((x, y), (x + dx, y + dy))

    def _add_landings(self, cells):
        """A place on ground that the mode cannot cross is reached from any cell beside it."""
        beside = {
            (x, y): [n for dx, dy in _AROUND if (n := (x + dx, y + dy)) in self.speed] for x, y in cells
        }
        for cell, shores in beside.items():
            for shore in shores:
                self.speed[cell] = max(self.speed[each] for each in shores)
                self._step(cell, shore)
                self._step(shore, cell)

    def _join(self, node, cell):
        if cell in self.speed:
            self.arcs[node].append((cell, 0))
            self.arcs[cell].append((node, 0))

    def _add_edge(self, edge, hours):
        cells = [tuple(each) for each in edge.geometry or ()]
        if len(cells) < 2:
            self.arcs[edge.from_location_id].append((edge.to_location_id, hours))
            return
        ashore = edge.kind != "sea"
        speeds = [self.terrain[cell]["speed"] or 1 if ashore else 1 for cell in cells]
        shares = [self._hours(*cells[i : i + 2], *speeds[i : i + 2], ashore) for i in range(len(cells) - 1)]
        nodes = [edge.from_location_id, *((edge.id, *c) for c in cells[1:-1]), edge.to_location_id]
        for (a, b), share in zip(pairwise(nodes), shares, strict=True):
            self.arcs[a].append((b, hours * share / sum(shares)))
        for node in nodes[1:-1]:
            self._join(node, node[1:])

    def hours_from(self, start):
        """Dijkstra's search."""
        hours, order = {}, count()
        queue = [(0, 0, start)]
        while queue:
            so_far, _, here = heappop(queue)
            if here not in hours:
                hours[here] = so_far
                for there, more in self.arcs[here]:
                    if there not in hours:
                        heappush(queue, (so_far + more, next(order), there))
        return hours
