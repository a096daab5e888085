"""Weighted A* over a grid, with whole-number costs so that every platform finds the same path.

A step costs Tobler's walking time for its slope, divided by the terrain's speed. Steps on a road that is
already laid are cheaper, so later roads merge into earlier ones.
"""

import heapq
from functools import lru_cache
from itertools import pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.grids.masks import DIRECTIONS, DX, DY, STEPS, Cell, Field, Ints, Mask
from generators.jit import kernel, lean_kernel
from generators.terrain.travel_speed import walking_kmh

Links = NDArray[np.uint8]
"""For each cell, a bit for each direction in which a road leaves it."""
_CELL_BITS = 21
_SLOPES = 200
"""Slopes are looked up in steps of 1 / _SLOPES, from -1 to 1."""
_UNIT = 32
"""The slowness of a cell of speed 1."""
_FLAT = 100
"""The effort of a straight step on the flat."""
_STEP = 2 * _UNIT * _FLAT
_PENALTY = 25
_ROAD_PERCENT = 45
"""What a step on an existing road costs, as a share of the usual cost."""


class _CostGrid(NamedTuple):
    heights: Ints
    slowness: Ints
    """0 where nobody can go."""
    river: Mask
    links: Links
    effort: Ints
    """By diagonal or not, then slope."""
    steepness: float
    """The slope of a straight step that rises one metre, in the table's steps."""
    toll: int
    past_corners: bool


class _SearchState(NamedTuple):
    """Reused by all searches. A cell is open if `visit` holds the search's number, and closed if negated."""

    visit: Ints
    cost: NDArray[np.int64]
    came_by: NDArray[np.int8]


@lru_cache(maxsize=2)
def _efforts(both_ways: bool) -> Ints:
    slow = np.array([walking_kmh() / walking_kmh(each / _SLOPES) for each in range(-_SLOPES, _SLOPES + 1)])
    if both_ways:
        slow = (slow + slow[::-1]) / 2
    return np.rint(np.outer([_FLAT, _FLAT * 2**0.5], slow)).astype(np.int32)


class Pathfinder:
    """Finds paths over one map, and remembers the roads that are laid on it. Roads cross only on a cell.

    A path never runs along a river or slips between two of its cells, and pays `toll` steps to enter one.
    Only with `past_corners` does it step diagonally past a cell that it cannot enter. Two that are
    given the same `links` share their roads.
    """

    def __init__(
        self,
        heights: Ints,
        speeds: Field,
        cell_size_m: float,
        *,
        river: Mask | None = None,
        toll: int = 0,
        both_ways: bool = True,
        past_corners: bool = False,
        links: Links | None = None,
    ) -> None:
        shape = speeds.shape
        self.links: Links = np.zeros(shape, dtype=np.uint8) if links is None else links
        slowness = (_UNIT / np.clip(speeds, 0.01, _UNIT) + 0.5).astype(np.int32) * (speeds > 0)
        self._ground = _CostGrid(
            np.ascontiguousarray(heights, dtype=np.int32),
            slowness,
            np.zeros(shape, dtype=bool) if river is None else river,
            self.links,
            _efforts(both_ways),
            _SLOPES / cell_size_m,
            toll * _STEP,
            past_corners,
        )
        self._state = _SearchState(
            np.zeros(shape, np.int32), np.zeros(shape, np.int64), np.zeros(shape, np.int8)
        )
        self._goals = np.zeros(shape, dtype=bool)
        self._searches = 0

    def to_nearest(self, start: Cell, goals: Mask, weight: float = 0) -> list[Cell] | None:
        """The cheapest path to any of the goals, with both ends; None if there is none.

        A `weight` above 0 steers the search towards the goal that is nearest in a straight line.
        """
        aim = nearest_cell(goals, start) if weight else None
        return self._find(start, goals, aim or start, round(_STEP * weight))

    def between(self, start: Cell, goal: Cell, weight: float = 1) -> list[Cell] | None:
        """A path to one cell, with both ends; None if there is none.

        `weight` scales the heuristic. The path is the cheapest if no step costs less than `weight` flat ones.
        """
        self._goals[goal[1], goal[0]] = True
        path = self._find(start, self._goals, goal, round(_STEP * weight))
        self._goals[goal[1], goal[0]] = False
        return path

    def lay(self, path: list[Cell]) -> None:
        """Records the path as a road."""
        links = self.links.data  # A memoryview reads and writes single cells faster than an array does.
        for (x, y), (next_x, next_y) in pairwise(path):
            direction = DIRECTIONS[next_x - x, next_y - y]
            links[y, x] |= 1 << direction
            links[next_y, next_x] |= 1 << (direction + 4) % 8

    def remove(self, path: list[Cell]) -> None:
        """Removes a road that was laid."""
        for (x, y), (next_x, next_y) in pairwise(path):
            direction = DIRECTIONS[next_x - x, next_y - y]
            self.links[y, x] &= 255 ^ 1 << direction
            self.links[next_y, next_x] &= 255 ^ 1 << (direction + 4) % 8

    def penalize(self, path: list[Cell]) -> None:
        """Makes these cells so costly that later paths only cross them."""
        for x, y in path:
            self._ground.slowness[y, x] = _UNIT * _PENALTY

    def bar(self, cells: list[Cell], *, but: Cell) -> None:
        """Keeps later paths out of these cells, and opens another that may have been barred."""
        slowness = self._ground.slowness.data
        for x, y in cells:
            slowness[y, x] = 0
        slowness[but[1], but[0]] = _UNIT

    def _find(self, start: Cell, goals: Mask, aim: Cell, pull: int) -> list[Cell] | None:
        self._searches += 1
        x, y = _search(self._ground, self._state, self._searches, start, goals, aim, pull)
        if x < 0:
            return None
        path = [(x, y)]
        while (x, y) != start:
            direction = self._state.came_by.item(y, x)
            x, y = x - DX[direction], y - DY[direction]
            path.append((x, y))
        return path[::-1]


def nearest_cell(mask: Mask, cell: Cell) -> Cell | None:
    """As `masks.nearest` for a cell on the map, and much faster where the answer is close by."""
    x, y = _nearest(mask, *cell)
    return (x, y) if x >= 0 else None


@lean_kernel
def _nearest(mask: Mask, x: int, y: int) -> Cell:
    """Scans ever larger squares, until one holds a cell within its inscribed circle. Else gives -1, -1."""
    (height, width), reach = mask.shape, 4
    while reach < 2 * (height + width) + 4:
        found, least = (-1, -1), reach * reach + 1
        for row in range(max(y - reach, 0), min(y + reach + 1, height)):
            for column in range(max(x - reach, 0), min(x + reach + 1, width)):
                squared = (column - x) * (column - x) + (row - y) * (row - y)
                if mask[row, column] and squared < least:
                    found, least = (column, row), squared
        if found[0] >= 0:
            return found
        reach *= 2
    return -1, -1


@kernel
def _search(
    ground: _CostGrid, state: _SearchState, visit: int, start: Cell, goals: Mask, aim: Cell, pull: int
) -> Cell:
    """A* with a heuristic of `pull` for each cell to `aim`. Returns the goal reached, or -1, -1."""
    heights, slowness, river, links, effort, steepness, toll, past_corners = ground
    visited, costs, came_by = state
    height, width = goals.shape

    def is_barred(x: int, y: int, to_x: int, to_y: int) -> bool:
        if slowness[to_y, to_x] == 0 or (river[y, x] and river[to_y, to_x]):
            return True
        if x == to_x or y == to_y or past_corners:
            return False
        cuts_corner = slowness[y, to_x] == 0 or slowness[to_y, x] == 0
        return bool(cuts_corner or (river[y, to_x] and river[to_y, x]) or (links[y, to_x] and links[to_y, x]))

    def step_cost(x: int, y: int, to_x: int, to_y: int, diagonal: int) -> int:
        slope = (heights[to_y, to_x] - heights[y, x]) * steepness * (0.707 if diagonal else 1.0)
        column = int(min(max(slope, -_SLOPES), _SLOPES) + _SLOPES + 0.5)
        return int(effort[diagonal, column] * (slowness[y, x] + slowness[to_y, to_x]))

    def heuristic(x: int, y: int) -> int:
        across, down = abs(x - aim[0]), abs(y - aim[1])
        return pull * (10 * max(across, down) + 4 * min(across, down)) // 10

    x, y = start
    visited[y, x], costs[y, x] = visit, 0
    frontier = [heuristic(x, y) << _CELL_BITS | y * width + x]
    while frontier:
        entry = heapq.heappop(frontier)
        y, x = divmod(entry & (1 << _CELL_BITS) - 1, width)
        if visited[y, x] == -visit:
            continue
        visited[y, x] = -visit
        if goals[y, x]:
            return x, y
        for direction in range(8):
            to_x, to_y = x + STEPS[0, direction], y + STEPS[1, direction]
            if not (0 <= to_x < width and 0 <= to_y < height) or visited[to_y, to_x] == -visit:
                continue
            on_road = links[y, x] >> direction & 1
            if not on_road and is_barred(x, y, to_x, to_y):
                continue
            cost = step_cost(x, y, to_x, to_y, direction & 1)
            if on_road:
                cost = cost * _ROAD_PERCENT // 100
            elif river[to_y, to_x] and not links[to_y, to_x]:
                cost += toll
            cost += costs[y, x]
            if visited[to_y, to_x] != visit or cost < costs[to_y, to_x]:
                visited[to_y, to_x], costs[to_y, to_x], came_by[to_y, to_x] = visit, cost, direction
                heapq.heappush(frontier, (cost + heuristic(to_x, to_y)) << _CELL_BITS | to_y * width + to_x)
    return -1, -1
