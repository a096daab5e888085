"""Lays sea lanes between ports.

A breadth-first search from all ports finds which are adjacent by sea. Kruskal's algorithm picks the lanes
that connect the islands, and short lanes between neighbouring ports are added.
"""

from collections.abc import Sequence
from itertools import pairwise

import numpy as np

from generators.catalog.kinds import kind_of
from generators.graphs import DisjointSet
from generators.grids.masks import STEPS, Cell, Ints, Mask, around, dilated, grow, marked
from generators.jit import lean_kernel
from generators.terrain.meanders import without_corners
from generators.terrain.neighbour_graph import neighbouring_pairs
from generators.terrain.paths import Pathfinder
from generators.terrain.places import Place
from generators.terrain.roads import Segment

_LONGEST_DETOUR = 1.5
"""A lane that no island needs is sailed only if it is at most this many times the straight distance."""
_LONGEST_HOP = 80
"""Nor may it be longer than this many cells."""
_BENDS = (24, 14, 8, 4)
_HEURISTIC_WEIGHT = 1.3
_NOBODY = -1


def lay_lanes(sea: Mask, places: Sequence[Place], islands: Ints, roads: Sequence[Segment]) -> list[Segment]:
    """Lanes that do not overlap, unless two must pass a creek that is too narrow for both."""
    ports = _landings(sea, places, islands)
    if len(ports) < 2:
        return []
    inshore = dilated(~sea)
    speeds = np.where(inshore, 0.4 * sea, 1 - 0.3 * grow(inshore, 2))
    speeds[marked(sea.shape, ports)] = 0.02
    finder = Pathfinder(np.zeros(sea.shape, dtype=np.int32), speeds, 1, past_corners=True)
    joined = DisjointSet(islands.item(y, x) for x, y in ports)
    by_road = {frozenset((road.points[0], road.points[-1])) for road in roads}
    voyages = _voyages(sea, ports)
    sailed: set[frozenset[Cell]] = set()
    lanes: dict[tuple[Cell, Cell], Segment] = {}

    def sail(start: Cell, end: Cell, *, last_resort: bool = False) -> bool:
        line = _rounded(finder.between(start, end, _HEURISTIC_WEIGHT) or [], sea, sailed)
        if not line or not (last_resort or (_is_afloat(line, sea) and sailed.isdisjoint(_legs(line)))):
            return False
        finder.penalize(line[1:-1])
        sailed.update(_legs(line))
        lanes[start, end] = Segment("sea", line)
        return True

    for last_resort in (False, True):
        for _, start, end in voyages:
            homes = islands.item(start[::-1]), islands.item(end[::-1])
            if not joined.connected(*homes) and sail(start, end, last_resort=last_resort):
                joined.merge(*homes)
    neighbours = {(ports[first], ports[second]) for first, second in neighbouring_pairs(ports)} - lanes.keys()
    for steps, start, end in voyages:
        straight = max(abs(start[0] - end[0]), abs(start[1] - end[1]))
        handy = (start, end) in neighbours and steps <= min(_LONGEST_DETOUR * straight, _LONGEST_HOP)
        if handy and frozenset((start, end)) not in by_road:
            sail(start, end)
    return list(lanes.values())


def _landings(sea: Mask, places: Sequence[Place], islands: Ints) -> list[Cell]:
    """The ports and, on an island that has none, the first place that touches the sea."""
    coastal = [place for place in places if sea[around(place.cell, 1)].any()]
    ports = [place.cell for place in coastal if kind_of(place.kind).harbour]
    served = {islands.item(y, x) for x, y in ports}
    for x, y in (place.cell for place in coastal):
        if islands.item(y, x) not in served:
            served.add(islands.item(y, x))
            ports.append((x, y))
    return ports


def _legs(line: Sequence[Cell]) -> set[frozenset[Cell]]:
    return set(map(frozenset, pairwise(line)))


def _is_afloat(line: Sequence[Cell], sea: Mask) -> bool:
    return len(line) > 2 and all(sea[y, x] for x, y in line[1:-1])


def _rounded(line: list[Cell], sea: Mask, sailed: set[frozenset[Cell]]) -> list[Cell]:
    """The line smoothed by the widest moving average that stays at sea and off other lanes."""
    points = np.array(line)
    for reach in (reach for reach in _BENDS if 2 * reach < len(line)):
        before, after = points[reach + 1 : 0 : -1], points[-2 : -reach - 2 : -1]
        mirrored = np.concatenate([2 * points[0] - before, points, 2 * points[-1] - after])
        sums, width = mirrored.cumsum(axis=0), 2 * reach + 1
        xs, ys = ((sums[width:] - sums[:-width] + reach) // width).T
        if sea[ys[1:-1], xs[1:-1]].all():
            curve = without_corners(list(dict.fromkeys(zip(xs.tolist(), ys.tolist(), strict=True))))
            if sailed.isdisjoint(_legs(curve)):
                return curve
    return line


def _voyages(sea: Mask, ports: list[Cell]) -> list[tuple[int, Cell, Cell]]:
    """(steps, port, port) for each two ports whose Voronoi regions of the sea touch, nearest first."""
    owner, steps = np.full(sea.shape, _NOBODY, dtype=np.int32), np.zeros(sea.shape, dtype=np.int32)
    queue = np.empty((sea.size, 2), dtype=np.int32)
    queue[: len(ports)] = ports
    apart = np.zeros((len(ports), len(ports)), dtype=np.int32)
    _spread(sea, queue, owner, steps, apart)
    return sorted((int(apart[a, b]), ports[a], ports[b]) for a, b in np.argwhere(apart).tolist())


@lean_kernel
def _spread(sea: Mask, queue: Ints, owner: Ints, steps: Ints, apart: Ints) -> None:
    """Give each sea cell to its nearest port, and note in `apart` where two ports' waters meet."""
    (height, width), taken, waiting = sea.shape, 0, len(apart)
    for port in range(waiting):
        owner[queue[port, 1], queue[port, 0]] = port
    while taken < waiting:
        x, y, taken = queue[taken, 0], queue[taken, 1], taken + 1
        for direction in range(8):
            to_x, to_y = x + STEPS[0, direction], y + STEPS[1, direction]
            if not (0 <= to_x < width and 0 <= to_y < height and sea[to_y, to_x]):
                continue
            own, other = owner[y, x], owner[to_y, to_x]
            if other == _NOBODY:
                owner[to_y, to_x], steps[to_y, to_x] = own, steps[y, x] + 1
                queue[waiting, 0], queue[waiting, 1], waiting = to_x, to_y, waiting + 1
            elif other != own and not apart[min(own, other), max(own, other)]:
                apart[min(own, other), max(own, other)] = steps[y, x] + steps[to_y, to_x] + 1
