"""Lays roads and trails between places, and cuts them into segments from one stop to the next."""

from collections.abc import Sequence
from dataclasses import dataclass
from functools import partial
from math import isqrt

import numpy as np

from generators.catalog.kinds import kind_of
from generators.grids.masks import DIRECTIONS, DX, DY, Cell, Ints, Mask, grow, marked
from generators.grids.noise import coordinates, noise
from generators.terrain.landscape import edges, inland_sides
from generators.terrain.neighbour_graph import neighbouring_pairs
from generators.terrain.paths import Links, Pathfinder, nearest_cell
from generators.terrain.places import Place
from generators.terrain.waters import Waters

_HEURISTIC_WEIGHT = 0.9
_BRIDGE_TOLL = 7
"""The detour, in cells, that is worth making to spare a new crossing."""
_SIDE_ROAD_DETOUR = 4
"""The detour, in cells, that is worth making to spare a new fork."""
_WAYS_OUT = [[direction for direction in range(8) if links >> direction & 1] for links in range(256)]
_EDGE_FOR_A_ROAD = 110
"""A road leaves the map on each stretch of about this many cells of an edge that has no coast."""


@dataclass(frozen=True)
class Segment:
    """A road, trail or sea lane between two stops, with no stop on the way."""

    kind: str
    points: list[Cell]


def lay_roads(
    waters: Waters, places: Sequence[Place], islands: Ints, seed: int, *, balanced: bool = False
) -> list[Segment]:
    """Roads between neighbouring hubs, then from each kind that gets a road, then trails from the rest."""
    ground = waters.ground
    # Ground that varies a little keeps a road from running dead straight over a plain.
    variation = 1 + np.clip(noise(seed, "going", coordinates(islands.shape), 5, 2, 0.6), -0.7, 0.7) * 0.75
    wild = marked(islands.shape, (place.cell for place in places if kind_of(place.kind).wild))
    variation[grow(wild, 3)] /= 4
    new_finder = partial(
        Pathfinder,
        ground.heights,
        ground.speeds * variation,
        ground.cell_size_m,
        river=waters.flow > 0,
        toll=_BRIDGE_TOLL,
    )
    finder = new_finder()
    side_roads = _SideRoads(new_finder(links=finder.links), places) if balanced else None
    by_island: dict[int, list[Place]] = {}
    for place in places:
        by_island.setdefault(int(islands[place.cell[1], place.cell[0]]), []).append(place)

    network = np.zeros(islands.shape, dtype=bool)

    def lay(path: list[Cell] | None) -> None:
        if path:
            finder.lay(path)
            for x, y in path:
                network[y, x] = True
            if side_roads:
                side_roads.note(path)

    def join(cell: Cell) -> None:
        direct = side_roads and side_roads.find(cell, network)
        lay(direct or finder.to_nearest(cell, network, _HEURISTIC_WEIGHT))

    for islanders in by_island.values():
        hubs = [place.cell for place in islanders if kind_of(place.kind).roads == "hub"] or [
            islanders[0].cell
        ]
        lay(hubs[:1])
        for first, second in neighbouring_pairs(hubs):
            lay(finder.between(hubs[first], hubs[second], _HEURISTIC_WEIGHT))
    for place in places:
        if kind_of(place.kind).roads == "road":
            join(place.cell)
    exits = _exits(waters, network, islands)
    for cell in exits:
        lay(finder.to_nearest(cell, network, _HEURISTIC_WEIGHT))
    paved = finder.links.copy()
    for place in places:
        if not network[place.cell[1], place.cell[0]]:
            join(place.cell)
    return _segments(finder, paved, {*exits, *(place.cell for place in places)}, waters)


class _SideRoads:
    """Leads a place's road to a settlement or fork on the network, if that is only a short detour."""

    def __init__(self, finder: Pathfinder, places: Sequence[Place]) -> None:
        self._finder = finder
        self._places = {place.cell for place in places if not kind_of(place.kind).wild}
        self._stops = np.zeros(finder.links.shape, dtype=bool)

    def note(self, path: list[Cell]) -> None:
        """Takes in a road that was laid. No side road may enter it except at a stop."""
        for x, y in (path[-1], *self._places.intersection(path)):
            self._stops[y, x] = True
        self._finder.bar([(x, y) for x, y in path if not self._stops.item(y, x)], but=path[-1])

    def find(self, cell: Cell, network: Mask) -> list[Cell] | None:
        road, stop = nearest_cell(network, cell), nearest_cell(self._stops, cell)
        if not (road and stop) or road == cell:
            return None
        longest = isqrt(_squared(cell, road)) + _SIDE_ROAD_DETOUR
        if _squared(cell, stop) > longest * longest:
            return None
        path = self._finder.to_nearest(cell, self._stops, _HEURISTIC_WEIGHT)
        return path if path and len(path) <= longest + 2 else None


def _exits(waters: Waters, network: Mask, islands: Ints) -> list[Cell]:
    """The cells at which roads leave the map: on each stretch of an inland edge, the nearest to a road."""
    exits: list[Cell] = []
    for side in inland_sides(waters.ground.coasts) if network.any() else ():
        usable = edges(islands.shape, [side]) & np.isin(islands, islands[network]) & ~grow(waters.flow > 0, 2)
        ys, xs = np.nonzero(usable)
        for part in np.array_split(np.arange(len(xs)), max(round(len(xs) / _EDGE_FOR_A_ROAD), 1)):
            cells = [(int(xs[at]), int(ys[at])) for at in part[len(part) // 5 : len(part) * 4 // 5 + 1 : 4]]
            exits += sorted(cells, key=lambda cell: _squared(cell, nearest_cell(network, cell) or cell))[:1]
    return exits


def _squared(a: Cell, b: Cell) -> int:
    return (a[0] - b[0]) ** 2 + (a[1] - b[1]) ** 2


def _segments(finder: Pathfinder, paved: Links, cells: set[Cell], waters: Waters) -> list[Segment]:
    """The network cut at every place, fork and crossing, without loops, dead ends or parallel roads."""
    always = marked(paved.shape, cells) | (waters.flow > 0)
    while True:
        ways = np.bitwise_count(finder.links)
        lines: dict[tuple[Cell, Cell], list[Cell]] = {}
        spare = []
        for line in _lines(finder.links, (ways > 0) & (always | (ways != 2))):
            dead_end = any(ways.item(y, x) == 1 and (x, y) not in cells for x, y in (line[0], line[-1]))
            if dead_end or line[0] == line[-1] or lines.setdefault((line[0], line[-1]), line) is not line:
                spare.append(line)
        if not spare:
            return [Segment(_kind(line, paved), line) for line in lines.values()]
        for line in spare:
            finder.remove(line)


def _kind(line: list[Cell], paved: Links) -> str:
    return "road" if all(paved.item(y, x) for x, y in line) else "trail"


def _lines(links: Links, stops: Mask) -> list[list[Cell]]:
    """Each line from a stop to the next, once, from its lesser end. The shortest come first."""
    found = []
    walked: set[tuple[int, int, int]] = set()
    for y, x in np.argwhere(stops).tolist():
        for direction in _WAYS_OUT[links.item(y, x)]:
            if (x, y, direction) in walked:
                continue
            line, heading, to_x, to_y = [(x, y)], direction, x, y
            while True:
                to_x, to_y, back = to_x + DX[heading], to_y + DY[heading], heading ^ 4
                line.append((to_x, to_y))
                if stops.item(to_y, to_x):
                    break
                heading = (links.item(to_y, to_x) ^ 1 << back).bit_length() - 1
            walked.add((to_x, to_y, back))
            found.append(line if line[0] <= line[-1] else line[::-1])
    return sorted(found, key=lambda line: (len(line), line[0][::-1], DIRECTIONS[_first_step(line)]))


def _first_step(line: list[Cell]) -> Cell:
    return line[1][0] - line[0][0], line[1][1] - line[0][1]
