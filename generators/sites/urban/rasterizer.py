"""Paints outlines on a grid. A cell takes the last shape that covers its centre.

Polygons are filled by scanlines with the even-odd rule, and paths by each cell's distance to each segment.
"""

from collections.abc import Iterable, Sequence
from math import ceil, floor, sqrt

import numpy as np
from numpy.typing import NDArray

from generators.jit import inlined, kernel
from generators.sites.legend import Legend, Mask
from generators.sites.urban.packed_outlines import Packed, packed
from generators.sites.urban.polygons import Point
from generators.sites.urban.vector_map import Shape, Tier, grouped

Ints = NDArray[np.int64]
Floats = NDArray[np.float64]

_ONE_CELL = -1.0
_ONLY_ON = {Tier.PIERS: ("water",), Tier.BRIDGES: ("water",), Tier.GATES: ("town_wall", "tower")}


def paint(
    grid: Ints,
    outlines: Sequence[Sequence[Point]] | Packed,
    values: int | Ints,
    width: float = 0,
    scale: float = 1,
) -> Ints:
    """Fill polygons, or stroke paths if they have a width, on a grid whose cells are `scale` squares wide."""
    points, ends = outlines if isinstance(outlines, Packed) else packed(outlines)
    marks, anywhere = np.zeros(len(ends) - 1, np.int64) + values, np.zeros((0, 0), bool)
    _paint(grid, points / scale, ends, marks, np.full(len(marks), width / scale / 2), anywhere)
    return grid


def paint_shapes(grid: Ints, shapes: Iterable[Shape], legend: Legend, scale: float = 1) -> Ints:
    """Bridges and piers are painted only on water, and gates only on walls. A prop's disc takes one cell."""
    groups = grouped(shapes)
    points, ends = packed([outline for _, outlines in groups for outline in outlines])
    sizes = [len(outlines) for _, outlines in groups]
    values = np.array([legend[terrain] for (_, terrain, _), _ in groups], np.int64).repeat(sizes)
    halves = [
        _ONE_CELL if tier == Tier.PROPS and width else width / scale / 2 for (tier, _, width), _ in groups
    ]
    over = np.ones((len(groups), len(legend.entries)), bool)
    for row, ((tier, _, _), _) in zip(over, groups, strict=True):
        if tier in _ONLY_ON:
            row[:] = False
            row[[legend[name] for name in _ONLY_ON[tier]]] = True
    _paint(grid, points / scale, ends, values, np.array(halves, float).repeat(sizes), over.repeat(sizes, 0))
    return grid


def paint_on_grass(shape: tuple[int, ...], shapes: Iterable[Shape], legend: Legend, scale: float = 1) -> Ints:
    return paint_shapes(np.full(shape, legend["grass"], np.int64), shapes, legend, scale)


def numbered(shape: tuple[int, ...], polygons: Sequence[Sequence[Point]], scale: float = 1) -> Ints:
    """A grid of 0, with each polygon's cells numbered from 1."""
    return paint(np.zeros(shape, np.int64), polygons, np.arange(1, len(polygons) + 1), scale=scale)


@kernel
def _paint(grid: Ints, points: Floats, ends: Ints, values: Ints, halves: Floats, over: Mask) -> None:
    """Paints packed outlines. `halves` are half their widths, which are 0 for polygons.

    Unless it is empty, `over[n, value]` says whether outline `n` may replace that value.
    """
    rows, columns = grid.shape
    flips = np.zeros(columns + 1, np.int64)
    for shape in range(len(values)):
        first, last, half, value = ends[shape], ends[shape + 1], halves[shape], values[shape]
        if half == _ONE_CELL:
            x, y = floor(points[first, 0]), floor(points[first, 1])
            if 0 <= x < columns and 0 <= y < rows:
                grid[y, x] = value
        elif half:
            for at in range(first, max(first + 1, last - 1)):
                _stroke(grid, points, at, min(at + 1, last - 1), half, value, over, shape)
        else:
            _fill(grid, points, first, last, flips, value, over, shape)


@inlined
def _fill(
    grid: Ints, points: Floats, first: int, last: int, flips: Ints, value: int, over: Mask, shape: int
) -> None:
    rows, columns = grid.shape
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
            if inside and (not len(over) or over[shape, grid[y, x]]):
                grid[y, x] = value


@inlined
def _stroke(
    grid: Ints, points: Floats, start: int, end: int, half: float, value: int, over: Mask, shape: int
) -> None:
    """Paints the cells within `half` of one segment. Even a thin path's cells join side to side."""
    rows, columns = grid.shape
    ax, ay = points[start, 0], points[start, 1]
    dx, dy = points[end, 0] - ax, points[end, 1] - ay
    square, pad = dx * dx + dy * dy + 1e-9, half + 1
    reach = max(half, (abs(dx) + abs(dy)) / sqrt(square) / 2)
    left, right = max(0, floor(ax + min(dx, 0.0) - pad)), min(columns, ceil(ax + max(dx, 0.0) + pad))
    for y in range(max(0, floor(ay + min(dy, 0.0) - pad)), min(rows, ceil(ay + max(dy, 0.0) + pad))):
        first, last, py = left, right, y + 0.5 - ay
        if abs(dy) > 1:  # Only the band along the line can be near it.
            middle, band = ax + py * dx / dy, pad * sqrt(square) / abs(dy)
            first, last = max(left, floor(middle - band)), min(right, ceil(middle + band))
        for x in range(first, last):
            px = x + 0.5 - ax
            share = min(1.0, max(0.0, (px * dx + py * dy) / square))
            ox, oy = px - share * dx, py - share * dy
            near = ox * ox + oy * oy <= reach * reach or max(abs(ox), abs(oy)) <= 0.5
            if near and (not len(over) or over[shape, grid[y, x]]):
                grid[y, x] = value


@kernel
def flood_fill(owners: Ints, starts: Ints) -> Ints:
    """`owners` with only those cells of each number `n` that join the cell `starts[n]`, unless that is -1."""
    rows, columns = owners.shape
    joined = np.zeros((rows, columns), np.int64)
    waiting = np.empty(rows * columns + 1, np.int32)
    for owner in range(1, len(starts)):
        count = 1 if starts[owner, 0] >= 0 else 0
        if count:
            waiting[0] = starts[owner, 1] << 16 | starts[owner, 0]
            joined[starts[owner, 1], starts[owner, 0]] = owner
        while count:
            count -= 1
            here_x, here_y = waiting[count] & 0xFFFF, waiting[count] >> 16
            for east, south in ((0, 1), (0, -1), (1, 0), (-1, 0)):
                x, y = here_x + east, here_y + south
                if 0 <= x < columns and 0 <= y < rows and owners[y, x] == owner and not joined[y, x]:
                    joined[y, x], waiting[count] = owner, y << 16 | x
                    count += 1
    return joined
