"""Picks the rivers out of the flow, and traces each to the water in which it ends."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass

import numpy as np

from generators.terrain.drainage import NOWHERE, Drainage
from generators.terrain.grids import DX, DY, Cell, Ints, Mask, around
from generators.terrain.meanders import meandering

RAIN_UNIT = 50
"""The rain on a cell of middling moisture. A river's stored flow counts such cells."""
_MOUTH_FLOW, _SOURCE_FLOW = 45 * RAIN_UNIT, 7 * RAIN_UNIT
_SHORTEST = 9
_CELLS_FOR_EACH = 1130
_FEWEST = 3


@dataclass(frozen=True)
class River:
    """`points` run from the source to the first cell of the water that takes the river."""

    points: list[Cell]
    flow: list[int]
    ends_in: str


class RiverTracer:
    """Traces rivers, greatest first. It lowers `heights` where a river is bent into its bank."""

    def __init__(self, drainage: Drainage, flow: Ints, sea: Mask, lakes: Mask) -> None:
        self.heights = drainage.filled.copy()
        self.cells = np.zeros(sea.shape, dtype=bool)
        self._receiver, self._flow, self._sea, self._lakes = drainage.receiver, flow, sea, lakes
        self._water = sea | lakes
        self._rivers: list[River] = []

    def trace(self, courses: Sequence[list[Cell]]) -> list[River]:
        """The rivers along the given courses, and after them those that the flow makes."""
        for course in courses:
            self._claim(course)
        for course in courses:
            self._add(course)
        most = max(self.cells.size // _CELLS_FOR_EACH, _FEWEST)
        for source in self._sources():
            if len(self._rivers) >= most:
                break
            line = self._downstream(source)
            if len(line) >= (3 if self._lakes[source[1], source[0]] else _SHORTEST):
                self._add(meandering(line, self._reroute))
        return self._rivers

    def _claim(self, line: list[Cell]) -> None:
        xs, ys = np.array(line).T
        self.cells[ys, xs] = ~self._water[ys, xs]

    def _add(self, line: list[Cell]) -> None:
        if self.heights[line[0][1], line[0][0]] < self.heights[line[1][1], line[1][0]]:
            line = line[1:]
        self._claim(line)
        xs, ys = np.array(line).T
        flow = np.maximum.accumulate(np.maximum(self._flow[ys[:-1], xs[:-1]] // RAIN_UNIT, 1)).tolist()
        x, y = line[-1]
        ends_in = "sea" if self._sea[y, x] else "lake" if self._lakes[y, x] else "river"
        self._rivers.append(River(line, [*flow, max(flow, default=1)], ends_in))

    def _sources(self) -> Iterator[Cell]:
        """The head of each stream, in the order of the flow at its end."""
        flow, water = self._flow.ravel(), self._water.ravel()
        wet = np.flatnonzero((flow >= _SOURCE_FLOW) & (self._receiver != NOWHERE))
        wet = wet[np.argsort(-flow[wet], kind="stable")]
        takers, first = np.unique(self._receiver[wet], return_index=True)
        feeder = np.full(flow.size, NOWHERE)
        feeder[takers] = wet[first]
        below = self._receiver[wet]
        ends = ~water[wet] & (flow[wet] >= _MOUTH_FLOW) & (water[below] | (feeder[below] != wet))
        for cell in wet[ends].tolist():
            while feeder[cell] != NOWHERE and not water[cell]:
                cell = int(feeder[cell])
            yield divmod(cell, self.cells.shape[1])[::-1]

    def _downstream(self, source: Cell) -> list[Cell]:
        """The cells from a source to the first water or river that is beside it and no higher."""
        line, width = [source], self.cells.shape[1]
        while not self.cells[line[-1][1], line[-1][0]]:
            x, y = line[-1]
            if len(line) > 1 and self._water[y, x]:
                break
            line.append(self._confluence(x, y) or divmod(int(self._receiver[y * width + x]), width)[::-1])
        return line

    def _confluence(self, x: int, y: int) -> Cell | None:
        height, width = self.cells.shape
        for direction in (0, 2, 4, 6, 1, 3, 5, 7):
            to_x, to_y = x + DX[direction], y + DY[direction]
            beside = 0 <= to_x < width and 0 <= to_y < height and self.cells[to_y, to_x]
            if beside and self.heights[to_y, to_x] <= self.heights[y, x]:
                return to_x, to_y
        return None

    def _reroute(self, before: Cell, cells: list[Cell], after: Cell) -> bool:
        """Take cells of the bank, cutting them down to the river's level. Lower ground cannot be taken."""
        height, width = self.cells.shape
        level, floor = self.heights[before[1], before[0]], self.heights[after[1], after[0]]
        for x, y in cells:
            if not (0 <= x < width and 0 <= y < height) or self._water[y, x] or self.heights[y, x] < floor:
                return False
            if self.cells[around((x, y), 0 if self.cells[after[1], after[0]] else 1)].any():
                return False
        for x, y in cells:
            self.heights[y, x] = level = min(level, self.heights[y, x])
        return True
