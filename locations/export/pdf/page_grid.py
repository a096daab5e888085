"""Divides a map among pages at one inch to a square, on as few pages as it can."""

from itertools import product
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

OVERLAP = 0.25
"""How far a page's picture goes on past its crop marks, in inches."""
_MARGIN = 0.375
"""The least blank paper around the picture, as printers cannot reach the edge."""


class PageGrid(NamedTuple):
    """Pages of `columns` × `rows` squares. The first row and column of pages begin at the cell x, y."""

    landscape: bool
    columns: int
    rows: int
    x: int
    y: int
    pages: list[tuple[int, int]]
    """The row and column of each page that has something on it, in reading order."""


def page_grid(used: NDArray[np.bool_], paper: tuple[float, float]) -> PageGrid:
    """The grid that covers the `used` cells with the fewest pages, trying every offset and orientation.

    Among equals it takes upright pages, and then the grid in which the map is nearest the middle.
    """
    upright = [int(side - 2 * (OVERLAP + _MARGIN)) for side in paper]
    ys, xs = np.nonzero(used)
    left, top = int(xs.min()), int(ys.min())
    used = used[top : ys.max() + 1, left : xs.max() + 1]
    grids = []
    for landscape, (columns, rows) in ((False, upright), (True, upright[::-1])):
        for west, north in product(range(columns), range(rows)):
            south, east = -(used.shape[0] + north) % rows, -(used.shape[1] + west) % columns
            padded = np.pad(used, ((north, south), (west, east)))
            filled = padded.reshape(-1, rows, padded.shape[1] // columns, columns).any(axis=(1, 3))
            cost = int(filled.sum()), filled.size, landscape, abs(west - east) + abs(north - south)
            grids.append((cost, (landscape, columns, rows, left - west, top - north), filled))
    _, best, filled = min(grids, key=lambda grid: grid[0])
    return PageGrid(*best, [(row, column) for row, column in np.argwhere(filled).tolist()])
