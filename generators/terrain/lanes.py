"""Sea lanes: between neighbouring ports, and wherever else an island would be cut off."""

from collections.abc import Sequence

import numpy as np
from scipy.cluster.hierarchy import DisjointSet

from generators.terrain.grids import DX, DY, Cell, Ints, Mask, around, distance_to
from generators.terrain.pairs import neighbouring_pairs
from generators.terrain.paths import Pathfinder
from generators.terrain.places import Place
from generators.terrain.roads import Stretch

_LONGEST_DETOUR = 1.7
"""A lane along a coast is sailed only if it is at most this many times the straight distance."""
_OFFING = 5
"""Ships prefer to keep this many cells from the shore."""


def lay_lanes(sea: Mask, places: Sequence[Place], islands: Ints, roads: Sequence[Stretch]) -> list[Stretch]:
    """Lanes that keep clear of one another, so that none shares a stretch."""
    ports = [place.cell for place in places if place.kind == "port" and sea[around(place.cell, 1)].any()]
    if len(ports) < 2:
        return []
    speeds = np.where(sea, 0.4 + 0.6 * np.minimum(distance_to(~sea), _OFFING) / _OFFING, 0)
    finder = Pathfinder(np.zeros(sea.shape, dtype=np.int32), speeds, 1)
    joined = DisjointSet(int(islands[y, x]) for x, y in ports)
    by_road = {frozenset((road.points[0], road.points[-1])) for road in roads}
    sailed = np.zeros_like(sea)
    lanes = []
    for first, second in neighbouring_pairs(ports):
        start, end = ports[first], ports[second]
        needed = joined.merge(int(islands[start[1], start[0]]), int(islands[end[1], end[0]]))
        if not needed and (frozenset((start, end)) in by_road or not _is_open(sea, start, end)):
            continue
        path = finder.between(_berth(sea, sailed, start, end), _berth(sea, sailed, end, start)) or []
        reach = max(abs(start[0] - end[0]), abs(start[1] - end[1]))
        if needed or (len(path) <= _LONGEST_DETOUR * reach and not any(sailed[y, x] for x, y in path)):
            finder.shun(path)
            sailed[tuple(np.array(path).T[::-1])] = True
            lanes.append(Stretch("sea", [start, *path, end]))
    return lanes


def _is_open(sea: Mask, start: Cell, end: Cell) -> bool:
    """Whether much of the straight line between two ports is sea."""
    tenths = np.arange(1, 10)
    xs, ys = (start[axis] + (end[axis] - start[axis]) * tenths // 10 for axis in (0, 1))
    return np.count_nonzero(sea[ys, xs]) >= 3


def _berth(sea: Mask, sailed: Mask, port: Cell, towards: Cell) -> Cell:
    """The sea cell beside a port that lies nearest to the other, and that no lane has taken if possible."""
    height, width = sea.shape
    beside = ((port[0] + dx, port[1] + dy) for dx, dy in zip(DX, DY, strict=True))
    berths = [(x, y) for x, y in beside if 0 <= x < width and 0 <= y < height and sea[y, x]]
    return min(
        berths, key=lambda at: (sailed[at[1], at[0]], (at[0] - towards[0]) ** 2 + (at[1] - towards[1]) ** 2)
    )
