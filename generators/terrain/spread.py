"""Dijkstra's search from many sources at once, which divides a grid among them by travel cost."""

import heapq

import numpy as np

from generators.grids.masks import STEPS, Ints
from generators.jit import kernel

_CELL_BITS = 21


def spread(owners: Ints, costs: Ints, reluctance: Ints | None = None) -> tuple[Ints, Ints]:
    """Each cell's owner, and what it cost to reach. The sources are the cells whose owner is above 0.

    A step goes to a side neighbour and pays that cell's cost. A cell of cost 0 cannot be entered, and a cell
    that nobody reaches keeps owner 0. `reluctance` is the percentage of the costs that each owner pays.
    """
    owners, totals = owners.astype(np.int32, order="C"), np.zeros(owners.shape, dtype=np.int32)
    percent = np.full(owners.max() + 1, 100) if reluctance is None else reluctance
    if len(sources := np.flatnonzero(owners)):
        _spread(sources, owners, totals, np.ascontiguousarray(costs, np.int32), percent.astype(np.int32))
    return owners, totals


@kernel
def _spread(sources: np.ndarray, owners: Ints, totals: Ints, costs: Ints, percent: Ints) -> None:
    height, width = owners.shape
    frontier = [int(cell) for cell in sources]
    while frontier:
        y, x = divmod(heapq.heappop(frontier) & (1 << _CELL_BITS) - 1, width)
        for direction in range(0, 8, 2):
            to_x, to_y = x + STEPS[0, direction], y + STEPS[1, direction]
            if 0 <= to_x < width and 0 <= to_y < height and costs[to_y, to_x] and not owners[to_y, to_x]:
                total = totals[y, x] + costs[to_y, to_x] * percent[owners[y, x]] // 100
                owners[to_y, to_x], totals[to_y, to_x] = owners[y, x], total
                heapq.heappush(frontier, int(total) << _CELL_BITS | to_y * width + to_x)
