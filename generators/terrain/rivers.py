"""Picks rivers out of the accumulated flow.

From each mouth or confluence with enough flow, the largest feeder is followed up to a source. The river is
then traced down from there to the first water or earlier river that it touches.
"""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise

import numpy as np

from generators.grids.masks import DX, DY, STEPS, Cell, Ints, Mask, around
from generators.terrain.drainage import NOWHERE, Drainage
from generators.terrain.meanders import meandering

RAIN_UNIT = 50
"""The rain on a cell of middling moisture. A river's stored flow counts such cells."""
_MOUTH_FLOW, _SOURCE_FLOW = 45 * RAIN_UNIT, 7 * RAIN_UNIT
_SHORTEST, _SHORTEST_ALONE = 8, 12
"""In cells: a tributary, and a river that runs to the sea by itself."""
_CELLS_FOR_EACH, _LAND_FOR_EACH = 1010, 540
_FEWEST = 3
_BROOK_FLOW, _SHORTEST_BROOK = 10 * RAIN_UNIT, 4
"""The lower limits for a tributary, used on land so narrow that it has no other."""


@dataclass(frozen=True)
class TracedRiver:
    """`points` run from the source to the first cell of the water that takes the river."""

    points: list[Cell]
    flow: list[int]
    ends_in: str


class RiverTracer:
    """Traces rivers, greatest first. It lowers `heights` where a river is bent into its bank."""

    def __init__(self, drainage: Drainage, flow: Ints, sea: Mask, lakes: Mask) -> None:
        self.heights = drainage.filled.copy()
        self.cells: Mask = np.zeros(sea.shape, dtype=bool)
        self._receiver, self._flow, self._sea, self._lakes = drainage.receiver, flow, sea, lakes
        self._water = sea | lakes
        self._banks = np.zeros_like(self.cells)
        self._rivers: list[TracedRiver] = []

    def trace(self, courses: Sequence[list[Cell]]) -> list[TracedRiver]:
        """The rivers along the given courses, and after them those that the flow makes."""
        for course in courses:
            self._claim(course)
        for course in courses:
            self._add(course)
        land = self.cells.size - int(np.count_nonzero(self._sea))
        most = max(min(self.cells.size // _CELLS_FOR_EACH, land // _LAND_FOR_EACH), _FEWEST)
        for source in self._sources(_MOUTH_FLOW):
            if len(self._rivers) >= most:
                break
            line = self._downstream(source)
            shortest = _SHORTEST_ALONE if self._sea[line[-1][1], line[-1][0]] else _SHORTEST
            if len(line) >= (3 if self._lakes[source[1], source[0]] else shortest):
                self._try(line)
        if not any(river.ends_in == "river" for river in self._rivers):
            self._add_brook()
        return self._rivers

    def _add_brook(self) -> None:
        """Add the longest of the streams that were too small to count and that feed a river."""
        lines = map(self._downstream, self._sources(_BROOK_FLOW))
        brooks = [line for line in lines if len(line) >= _SHORTEST_BROOK and self.cells.item(line[-1][::-1])]
        for line in sorted(brooks, key=len, reverse=True):
            if self._try(line):
                break

    def _try(self, line: list[Cell]) -> bool:
        line = meandering(line, self._reroute)
        if fits := not self._crosses(line):
            self._add(line)
        return fits

    def _crosses(self, line: list[Cell]) -> bool:
        """Whether a line slips between two cells of a river, which lie too high for it to join."""
        is_river = self.cells.item
        return any(is_river(y, to_x) and is_river(to_y, x) for (x, y), (to_x, to_y) in pairwise(line))

    def _claim(self, line: list[Cell]) -> None:
        xs, ys = np.array(line).T
        self.cells[ys, xs] = ~self._water[ys, xs]
        height, width = self.cells.shape
        around_x, around_y = xs + STEPS[0, :, None], ys + STEPS[1, :, None]
        self._banks[around_y.clip(0, height - 1), around_x.clip(0, width - 1)] = True

    def _add(self, line: list[Cell]) -> None:
        if self.heights[line[0][1], line[0][0]] < self.heights[line[1][1], line[1][0]]:
            line = line[1:]
        self._claim(line)
        xs, ys = np.array(line).T
        flow = np.maximum.accumulate(np.maximum(self._flow[ys[:-1], xs[:-1]] // RAIN_UNIT, 1)).tolist()
        x, y = line[-1]
        ends_in = "sea" if self._sea[y, x] else "lake" if self._lakes[y, x] else "river"
        self._rivers.append(TracedRiver(line, [*flow, flow[-1]], ends_in))

    def _sources(self, least_flow: int) -> Iterator[Cell]:
        """The head of each stream, in the order of the flow at its end. Tributaries are favoured."""
        flow, water = self._flow.ravel(), self._water.ravel()
        wet = np.flatnonzero((flow >= _SOURCE_FLOW) & (self._receiver != NOWHERE))
        wet = wet[np.argsort(-flow[wet], kind="stable")]
        below = self._receiver[wet]
        feeder = np.full(flow.size, NOWHERE, dtype=np.int32)
        takers, first = np.unique(below, return_index=True)
        feeder[takers] = wet[first]
        ends = wet[~water[wet] & (flow[wet] >= least_flow) & (water[below] | (feeder[below] != wet))]
        # A tributary has at most half the flow of the river that it joins, so that river still comes first.
        rank = flow[ends] * np.where(self._sea.take(self._receiver[ends]), 1, 2)
        for cell in ends[np.argsort(-rank, kind="stable")].tolist():
            while feeder.item(cell) != NOWHERE and not water.item(cell):
                cell = feeder.item(cell)
            yield divmod(cell, self.cells.shape[1])[::-1]

    def _downstream(self, source: Cell) -> list[Cell]:
        """The cells from a source to the first water or river that is beside it and no higher."""
        line, width = [source], self.cells.shape[1]
        x, y = source
        while not self.cells.item(y, x) and not (len(line) > 1 and self._water.item(y, x)):
            met = self._banks.item(y, x) and self._confluence(x, y)
            x, y = met or divmod(self._receiver.item(y * width + x), width)[::-1]
            line.append((x, y))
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
        """Accepts a detour if it is dry, free and not too low, and lowers it to the river's level."""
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
