"""Finds the fastest walks over a site's squares with Dijkstra's algorithm or A*, and makes edges of them.

A walker steps to any of eight neighbours, but cuts no corner of a square that cannot be walked on. Times are
integers, so that ties fall alike on every platform. A heap entry packs a time above a square's index.
"""

import heapq
import math
from collections.abc import Mapping, Sequence
from dataclasses import dataclass, replace

import numpy as np
from numpy.typing import NDArray

from generators.contract import SELF, DraftEdge
from generators.jit import kernel
from generators.map_schema import SQUARE_M
from generators.sites.legend import Cell, Grid

METRES_AN_HOUR = 5036.7
"""Walking speed on level ground, by Tobler's hiking function."""

Ints = NDArray[np.int64]

_EFFORT = 1000  # of a square at speed 1
_STRAIGHT, _DIAGONAL = 408, 577  # in the ratio of 1 to the root of 2
_INDEX_BITS = 21
_UNSEEN = -1


@dataclass(frozen=True)
class Walk:
    cells: list[list[int]]
    hours: float
    metres: float

    def edges(self, from_key: str, to_key: str, kind: str, secret: bool = False) -> tuple[DraftEdge, ...]:
        """The walk as an edge each way."""
        return DraftEdge(from_key, to_key, self.hours, kind, self.metres, secret, self.cells).both_ways()


def entrance(key: str) -> tuple[DraftEdge, ...]:
    """The pair of edges that joins a site to the one child at which it is entered."""
    return DraftEdge(SELF, key, 0.0, "entrance", 0.0).both_ways()


class Ground:
    """A map's squares, given as their speeds (`legend.speeds[terrain]`), with 0 where nobody can walk."""

    def __init__(
        self, speeds: NDArray[np.float64], cell_size_m: float = SQUARE_M, aimed: bool = False
    ) -> None:
        """`aimed` selects A*, which is quicker where most of the ground has one speed."""
        effort = np.clip(np.rint(_EFFORT / np.maximum(speeds, 0.001)), 1, None) * (speeds > 0)
        self._effort = np.pad(effort.astype(np.int64), 1).ravel()
        self._heuristic = 2 * int(effort.min(where=effort > 0, initial=_EFFORT)) if aimed else 0
        self._stride = speeds.shape[1] + 2
        self._cell_size_m = cell_size_m
        self._one_zone = np.zeros_like(self._effort)
        self._time = np.full_like(self._effort, _UNSEEN)
        self._came = np.zeros_like(self._effort)
        self._origin = np.zeros_like(self._effort)
        self._seen = np.zeros_like(self._effort)
        self._seen_count = 0

    def walk(self, start: Cell, goal: Cell) -> Walk | None:
        """The fastest walk between two squares, or None if there is none."""
        self._search([start], self._one_zone, self._index(goal))
        return self._walk_to(goal)

    def to_nearest(self, start: Cell, goals: Sequence[Cell]) -> tuple[int, Walk]:
        """The number of the goal that is soonest reached, and the walk to it. One must be within reach."""
        self._search(goals, self._one_zone, self._index(start))
        walk = self._walk_to(start)
        assert walk is not None
        return int(self._origin[self._index(start)]), replace(walk, cells=walk.cells[::-1])

    def network(self, hubs: Mapping[str, Cell], kind: str) -> list[DraftEdge]:
        """Edges both ways between hubs that are neighbours in the Voronoi diagram by walking time."""
        keys, cells = list(hubs), list(hubs.values())
        self._search(cells, self._one_zone, _UNSEEN)
        nearest = np.where(self._time == _UNSEEN, _UNSEEN, self._origin)
        pairs = {(int(nearest[self._index(cell)]), number) for number, cell in enumerate(cells)}
        for step in (1, self._stride):
            here, there = nearest[:-step], nearest[step:]
            meeting = (here != there) & (here != _UNSEEN) & (there != _UNSEEN)
            pairs.update(zip(here[meeting].tolist(), there[meeting].tolist(), strict=True))
        ordered = sorted({(min(pair), max(pair)) for pair in pairs if pair[0] != pair[1]})
        walks = ((a, b, self.walk(cells[a], cells[b])) for a, b in ordered)
        return [edge for a, b, walk in walks if walk for edge in walk.edges(keys[a], keys[b], kind)]

    def between_zones(self, zones: Grid, hubs: Sequence[Cell]) -> dict[tuple[int, int], Walk]:
        """The fastest walk between each two hubs, by their numbers, that crosses no third zone.

        Zones are numbered from 1, such as rooms, and 0 is the common ground between them.
        """
        framed = np.pad(zones.astype(np.int64), 1).ravel()
        places = np.array([self._index(hub) for hub in hubs])
        walks = {}
        for number, hub in enumerate(hubs[:-1]):
            self._search([hub], framed, _UNSEEN)
            for other in np.flatnonzero(self._time[places] != _UNSEEN).tolist():
                if other > number and (walk := self._walk_to(hubs[other])):
                    walks[number, other] = walk
        return walks

    def _index(self, cell: Cell) -> int:
        return int((cell[1] + 1) * self._stride + cell[0] + 1)

    def _search(self, starts: Sequence[Cell], zones: Ints, goal: int) -> None:
        self._time[self._seen[: self._seen_count]] = _UNSEEN
        places = np.array([self._index(cell) for cell in starts], np.int64)
        heuristic = self._heuristic * (goal != _UNSEEN)
        found = self._time, self._came, self._origin, self._seen
        self._seen_count = _search_kernel(self._effort, zones, self._stride, places, goal, heuristic, *found)

    def _walk_to(self, goal: Cell) -> Walk | None:
        trail = [self._index(goal)]
        time = int(self._time[trail[0]])
        if time == _UNSEEN:
            return None
        diagonals = 0
        while (before := self._came.item(trail[-1])) != trail[-1]:
            diagonals += abs(before - trail[-1]) not in (1, self._stride)
            trail.append(before)
        squares = len(trail) - 1 + diagonals * (math.sqrt(2) - 1)
        return Walk(
            [[place % self._stride - 1, place // self._stride - 1] for place in reversed(trail)],
            round(time / (2 * _EFFORT * _STRAIGHT) * self._cell_size_m / METRES_AN_HOUR, 8),
            round(squares * self._cell_size_m, 2),
        )


@kernel
def _least_time(here: int, goal: int, stride: int, heuristic: int) -> int:
    """The estimate of A*: the octile distance to the goal, at the map's highest speed."""
    if not heuristic:
        return 0
    across, down = abs(here % stride - goal % stride), abs(here // stride - goal // stride)
    return heuristic * (_STRAIGHT * max(across, down) + (_DIAGONAL - _STRAIGHT) * min(across, down))


@kernel
def _search_kernel(
    effort: Ints,
    zones: Ints,
    stride: int,
    starts: Ints,
    goal: int,
    heuristic: int,
    time: Ints,
    came: Ints,
    origin: Ints,
    seen: Ints,
) -> int:
    """Dijkstra's algorithm, or A* if `heuristic` is not 0. A walk that enters another zone ends in it.

    Fills in each square's `time`, predecessor and nearest start. Lists them in `seen`, and returns how many.
    """
    heap = [np.int64(0) for _ in range(0)]
    count = 0
    for number in range(len(starts)):
        start = starts[number]
        if time[start] == _UNSEEN:
            time[start], came[start], origin[start], seen[count] = 0, start, number, start
            count += 1
            heapq.heappush(heap, _least_time(int(start), goal, stride, heuristic) << _INDEX_BITS | start)
    while heap:
        top = heapq.heappop(heap)
        here = top & ((1 << _INDEX_BITS) - 1)
        if here == goal:
            break
        if top >> _INDEX_BITS != time[here] + _least_time(int(here), goal, stride, heuristic):
            continue
        visiting = zones[here] != 0 and zones[here] != zones[starts[origin[here]]]
        for step in range(9):
            across, down = step % 3 - 1, (step // 3 - 1) * stride
            there = here + across + down
            corner = across != 0 and down != 0
            if effort[there] == 0 or (visiting and zones[there] != zones[here]):
                continue
            if corner and (effort[here + across] == 0 or effort[here + down] == 0):
                continue
            arrival = time[here] + (effort[here] + effort[there]) * (_DIAGONAL if corner else _STRAIGHT)
            if time[there] == _UNSEEN:
                seen[count] = there
                count += 1
            elif time[there] <= arrival:
                continue
            time[there], came[there], origin[there] = arrival, here, origin[here]
            estimate = arrival + _least_time(int(there), goal, stride, heuristic)
            heapq.heappush(heap, estimate << _INDEX_BITS | there)
    return count
