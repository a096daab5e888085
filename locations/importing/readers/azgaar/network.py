"""Turns an Azgaar world's routes into ways between stops, and adds ways until every place is reached.

A route is cut into legs between its Voronoi cells. Dijkstra's search from all their ends and all places finds
candidates for further legs, and Kruskal's algorithm picks those that are needed: over land, and then by sea.
"""

from collections import defaultdict
from collections.abc import Collection, Iterator, Mapping
from itertools import pairwise
from math import dist
from typing import NamedTuple

import numpy as np
from scipy.cluster.hierarchy import DisjointSet
from scipy.sparse import csgraph, csr_array

from generators.graphs import dijkstra
from generators.grids.masks import DX, DY, Cell, Field
from locations.errors import InvalidInput
from locations.importing.readers.azgaar.export import Point
from locations.importing.readers.azgaar.ground import Ground, nearest_cells
from locations.importing.straight_lines import straight_line

SEA = "sea"
MAX_ROUTE_CELLS = 500_000
_DETOUR_STEPS = 400_000
"""How many cells the searches around bays and capes may visit in all."""
_LAND_TO_A_BOAT = 8
"""What a cell of land costs on a way by sea, where a cell of water costs 1."""
_ON_AN_OLD_ROAD = 3
"""How many times as fast a cell counts if an older export marks it as having a road."""


class Way(NamedTuple):
    """A road, trail or sea lane. Its name and note are those of the route that it belongs to."""

    kind: str
    cells: list[Cell]
    name: str = ""
    note: str = ""


class Network:
    """`legs` holds the ways between neighbouring waypoints. `added` counts those that the file lacks."""

    def __init__(self, ground: Ground, places: Collection[Cell], anchors: Mapping[int, Cell]) -> None:
        self._ground, self._places, self._waypoints = ground, places, dict(anchors)
        self._dry: list[list[bool]] = ground.land.tolist()
        self._nearest = {dry: nearest_cells(ground.land == dry) for dry in np.unique(ground.land).tolist()}
        self._steps_left = _DETOUR_STEPS
        self.legs: dict[tuple[frozenset[Cell], bool], Way] = {}
        self._follow_routes()
        given = len(self.legs)
        self._connect()
        self.added = len(self.legs) - given

    def _add(self, leg: Way) -> None:
        self.legs.setdefault((frozenset((leg.cells[0], leg.cells[-1])), leg.kind == SEA), leg)

    def _follow_routes(self) -> None:
        routes = sorted(self._ground.export.pack.routes, key=lambda each: each.group != "roads")
        lines = [[self._waypoint(each) for each in route.points if None not in each[:2]] for route in routes]
        if sum(dist(*leg) for line in lines for leg in pairwise(line)) > MAX_ROUTE_CELLS:
            raise InvalidInput(f"The routes are longer than the limit of {MAX_ROUTE_CELLS:,} cells in all.")
        for route, waypoints in zip(routes, lines, strict=True):
            afloat = sum(not self._dry[y][x] for x, y in waypoints)
            is_sea = route.group == "searoutes" or afloat > len(waypoints) / 2
            kind = SEA if is_sea else "road" if route.group == "roads" else "trail"
            for start, end in pairwise(waypoints):
                if start != end:
                    cells = self._path(start, end, dry=not is_sea)
                    is_ferry = not all(self._dry[y][x] for x, y in cells)
                    self._add(Way(SEA if is_ferry else kind, cells, route.name, route.note))

    def _waypoint(self, point: Point) -> Cell:
        """The cell of a route's point. All routes over one Voronoi cell share it, and so meet there."""
        ground, (x, y) = self._ground, self._ground.cell_at(point[0] or 0, point[1] or 0)
        named = point[2] if len(point) > 2 else None
        own = (
            int(named) if named is not None and 0 <= named < len(ground.centres) else ground.owners.item(y, x)
        )
        if own not in self._waypoints:
            near_x, near_y = self._nearest.get(ground.is_dry(own)) or self._nearest[True]
            self._waypoints[own] = near_x.item(y, x), near_y.item(y, x)
        return self._waypoints[own]

    def _path(self, start: Cell, end: Cell, *, dry: bool) -> list[Cell]:
        """The straight line, or a short detour if that keeps it on land, or on water, between its ends."""
        line, ground = straight_line(start, end), self._ground
        if all(self._dry[y][x] == dry for x, y in line[1:-1]):
            return line
        longest, came_from = 2 * len(line) + 2 * ground.spacing, {}

        def onward(
            step: tuple[float, Cell, tuple[float, Cell]],
        ) -> Iterator[tuple[float, Cell, tuple[float, Cell]]]:
            _, (x, y), (walked, _) = step
            for to in ((x + dx, y + dy) for dx, dy in zip(DX, DY, strict=True)):
                inside = 0 <= to[0] < ground.width and 0 <= to[1] < ground.height
                if inside and (to == end or self._dry[to[1]][to[0]] == dry):
                    further = walked + dist((x, y), to)
                    yield further + dist(to, end), to, (further, (x, y))

        for estimate, cell, (_, before) in dijkstra([(0.0, start, (0.0, start))], onward):
            came_from[cell], self._steps_left = before, self._steps_left - 1
            if estimate > longest or self._steps_left < 0:
                break
            if cell == end:
                path = [end]
                while path[-1] != start:
                    path.append(came_from[path[-1]])
                return path[::-1]
        return line

    def _connect(self) -> None:
        ground = self._ground
        joined = DisjointSet([*self._places, *(cell for ends, _ in self.legs for cell in ends)])
        for ends in (ends for ends, at_sea in self.legs if not at_sea):
            joined.merge(*ends)
        # Older versions give no routes, and only mark the cells that have one.
        speeds = ground.speeds * np.where(ground.layer("road"), _ON_AN_OLD_ROAD, 1)
        costs = np.divide(1, speeds, out=np.zeros_like(speeds), where=ground.land)
        search = _Search(costs, [(x, y) for x, y in joined if self._dry[y][x]])
        shortcuts = set() if ground.export.pack.routes else search.relative_neighbours()
        for pair in search.pairs:
            if joined.merge(*pair) or pair in shortcuts:
                self._add(Way("trail", search.path(pair)))
        for ends, _ in self.legs:
            joined.merge(*ends)
        if joined.n_subsets > 1:
            search = _Search(np.where(ground.land, float(_LAND_TO_A_BOAT), 1.0), list(joined))
            for pair in search.pairs:
                if joined.merge(*pair):
                    self._add(Way(SEA, search.path(pair)))

    def ways(self) -> list[Way]:
        """The legs, chained from each place, fork or change of kind to the next. Loops are left out."""
        leaving: defaultdict[Cell, list[Way]] = defaultdict(list)
        for leg in self.legs.values():
            leaving[leg.cells[0]].append(leg)
            leaving[leg.cells[-1]].append(leg._replace(cells=leg.cells[::-1]))
        stops = {
            cell
            for cell, legs in leaving.items()
            if cell in self._places or len(legs) != 2 or legs[0].kind != legs[1].kind
        }
        ways: dict[tuple[Cell, Cell, str], Way] = {}
        for first in (leg for stop in sorted(stops) for leg in leaving[stop]):
            cells, leg = list(first.cells), first
            while cells[-1] not in stops:
                leg = next(each for each in leaving[cells[-1]] if each.cells[-1] != leg.cells[0])
                cells += leg.cells[1:]
            key = cells[0], cells[-1], first.kind
            if cells[0] < cells[-1] and (key not in ways or len(cells) < len(ways[key].cells)):
                ways[key] = first._replace(cells=cells)
        return list(ways.values())


class _Search:
    """Dijkstra's search from all sources at once. A cell that costs 0 cannot be entered.

    `pairs` holds each two sources whose Voronoi regions touch, the cheapest first, with the cost of the way
    between them and the two cells at which it crosses their border.
    """

    def __init__(self, costs: Field, sources: list[Cell]) -> None:
        (height, self._width), width = costs.shape, costs.shape[1]
        self.pairs: dict[tuple[Cell, Cell], tuple[float, int, int]] = {}
        if len(sources) < 2:
            return
        numbers = np.arange(costs.size, dtype=np.int32).reshape(costs.shape)
        padded, steps = np.pad(costs, 1), []
        for dx, dy in zip(DX[:4], DY[:4], strict=True):
            beside = padded[1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]
            usable = (costs > 0) & (beside > 0)
            starts = numbers[usable]
            steps.append((starts, starts + dy * width + dx, (costs + beside)[usable] * np.hypot(dx, dy)))
        starts, ends, weights = map(np.concatenate, zip(*steps, strict=True))
        spent, self._before, owners = csgraph.dijkstra(
            csr_array((weights, (starts, ends)), shape=(costs.size, costs.size)),
            directed=False,
            indices=[y * width + x for x, y in sources],
            return_predecessors=True,
            min_only=True,
        )
        border = owners[starts] != owners[ends]
        starts, ends, weights = starts[border], ends[border], weights[border]
        totals, sides = spent[starts] + weights + spent[ends], np.sort([owners[starts], owners[ends]], axis=0)
        order = np.argsort(totals, kind="stable")
        firsts = np.unique((sides[0].astype(np.int64) * costs.size + sides[1])[order], return_index=True)[1]
        chosen = order[np.sort(firsts)]
        for a, b, total, start, end in zip(
            *(each[chosen].tolist() for each in (*sides, totals, starts, ends)), strict=True
        ):
            self.pairs[self._cell(a), self._cell(b)] = total, start, end

    def _cell(self, number: int) -> Cell:
        return number % self._width, number // self._width

    def path(self, pair: tuple[Cell, Cell]) -> list[Cell]:
        halves = [[each] for each in self.pairs[pair][1:]]
        for half in halves:
            while (before := self._before.item(half[-1])) >= 0:
                half.append(before)
        return [self._cell(each) for each in halves[0][::-1] + halves[1]]

    def relative_neighbours(self) -> set[tuple[Cell, Cell]]:
        """The pairs that have no third source which is nearer to both."""
        nearer: defaultdict[Cell, set[Cell]] = defaultdict(set)
        found = set()
        for a, b in self.pairs:
            if nearer[a].isdisjoint(nearer[b]):
                found.add((a, b))
            nearer[a].add(b)
            nearer[b].add(a)
        return found
