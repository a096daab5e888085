"""Paints outlines on a grid. A cell takes the last shape that covers its centre.

Polygons are filled by scanlines with the even-odd rule, and paths by each cell's distance to each segment.
The kernels take all shapes' `points` in one array, in which shape `n` runs from `ends[n]` to `ends[n + 1]`.
"""

from collections.abc import Iterable, Sequence
from itertools import accumulate
from math import ceil, floor, sqrt

import numpy as np
from numpy.typing import NDArray

from generators.jit import kernel
from generators.sites.legend import Legend
from generators.sites.urban.polygons import Point
from generators.sites.urban.vector_map import Shape, Tier, grouped

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_ONLY_ON = {Tier.PIERS: ("water",), Tier.BRIDGES: ("water",), Tier.GATES: ("town_wall", "tower")}


def paint(
    grid: Ints, outlines: Sequence[Sequence[Point]], values: int | Ints, width: float = 0, scale: float = 1
) -> Ints:
    """Fill polygons, or stroke paths if they have a width, on a grid whose cells are `scale` squares wide."""
    if outlines:
        points = np.array([value for each in outlines for point in each for value in point], float) / scale
        ends = np.array([0, *accumulate(map(len, outlines))], np.int64)
        marks = np.zeros(len(outlines), np.int64) + values
        if width:
            _stroke(grid, points.reshape(-1, 2), ends, marks, width / scale / 2)
        else:
            _fill(grid, points.reshape(-1, 2), ends, marks)
    return grid


def paint_shapes(grid: Ints, shapes: Iterable[Shape], legend: Legend, scale: float = 1) -> Ints:
    """Bridges and piers are painted only on water, and gates only on walls. A prop's disc takes one cell."""
    for (tier, terrain, width), outlines in grouped(shapes):
        if tier in _ONLY_ON:
            covered = paint(np.zeros_like(grid), outlines, 1, width, scale) > 0
            grid[covered & np.isin(grid, [legend[name] for name in _ONLY_ON[tier]])] = legend[terrain]
        elif tier == Tier.PROPS and width:
            xs, ys = np.floor(np.array([points[0] for points in outlines]) / scale).astype(np.int64).T
            inside = (xs >= 0) & (ys >= 0) & (xs < grid.shape[1]) & (ys < grid.shape[0])
            grid[ys[inside], xs[inside]] = legend[terrain]
        else:
            paint(grid, outlines, legend[terrain], width, scale)
    return grid


def paint_on_grass(shape: tuple[int, ...], shapes: Iterable[Shape], legend: Legend, scale: float = 1) -> Ints:
    return paint_shapes(np.full(shape, legend["grass"], np.int64), shapes, legend, scale)


def numbered(shape: tuple[int, ...], polygons: Sequence[Sequence[Point]], scale: float = 1) -> Ints:
    """A grid of 0, with each polygon's cells numbered from 1."""
    return paint(np.zeros(shape, np.int64), polygons, np.arange(1, len(polygons) + 1), scale=scale)


@kernel
def _fill(grid: Ints, points: Floats, ends: Ints, values: Ints) -> None:
    rows, columns = grid.shape
    flips = np.zeros(columns + 1, np.int64)
    for shape in range(len(values)):
        first, last = ends[shape], ends[shape + 1]
        top, bottom = float(rows), 0.0
        for at in range(first, last):
            top, bottom = min(top, points[at, 1]), max(bottom, points[at, 1])
        for y in range(max(0, floor(top)), min(rows, ceil(bottom))):
            left, right = columns, 0
            for at in range(first, last):
                to = at + 1 if at + 1 < last else first
                upper, lower = (at, to) if points[at, 1] < points[to, 1] else (to, at)
                ax, ay, bx, by = points[upper, 0], points[upper, 1], points[lower, 0], points[lower, 1]
                if ay <= y + 0.5 < by:
                    x = floor(ax) + ceil(ax - floor(ax) + (y + 0.5 - ay) * (bx - ax) / (by - ay) - 0.5)
                    x = min(columns, max(0, x))
                    flips[x] ^= 1
                    left, right = min(left, x), max(right, x)
            inside = 0
            for x in range(left, right + 1):
                inside ^= flips[x]
                flips[x] = 0
                if inside:
                    grid[y, x] = values[shape]


@kernel
def _stroke(grid: Ints, points: Floats, ends: Ints, values: Ints, half: float) -> None:
    """Paints the cells within `half` of each path. Even a thin path's cells join side to side."""
    rows, columns = grid.shape
    for shape in range(len(values)):
        first, last = ends[shape], ends[shape + 1] - 1
        for at in range(first, max(first + 1, last)):
            ax, ay = points[at, 0], points[at, 1]
            dx, dy = points[min(at + 1, last), 0] - ax, points[min(at + 1, last), 1] - ay
            square = dx * dx + dy * dy + 1e-9
            thinnest = (abs(dx) + abs(dy)) / sqrt(square) / 2
            pad = half + 1
            left, right = max(0, floor(ax + min(dx, 0.0) - pad)), min(columns, ceil(ax + max(dx, 0.0) + pad))
            for y in range(max(0, floor(ay + min(dy, 0.0) - pad)), min(rows, ceil(ay + max(dy, 0.0) + pad))):
                for x in range(left, right):
                    px, py = x + 0.5 - ax, y + 0.5 - ay
                    share = min(1.0, max(0.0, (px * dx + py * dy) / square))
                    ox, oy = px - share * dx, py - share * dy
                    if ox * ox + oy * oy <= max(half, thinnest) ** 2 or max(abs(ox), abs(oy)) <= 0.5:
                        grid[y, x] = values[shape]
