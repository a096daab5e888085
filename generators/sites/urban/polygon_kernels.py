"""Compiled forms of those operations of polygons.py that kernels need. They give the same bits.

A polygon is an array with a row for each corner. A line is its normal's x and y, and its offset.
"""

from math import sqrt

import numpy as np
from numpy.typing import NDArray

from generators.jit import inlined, kernel

Corners = NDArray[np.float64]
Line = tuple[float, float, float]


@inlined
def length(x: float, y: float) -> float:
    return sqrt(x * x + y * y)


@inlined
def line_through(ax: float, ay: float, bx: float, by: float) -> Line:
    size = length(bx - ax, ay - by)
    nx, ny = ((ay - by) / size, (bx - ax) / size) if size else (0.0, 0.0)
    return nx, ny, ax * nx + ay * ny


@inlined
def point_on(line: Line, along: float, depth: float) -> tuple[float, float]:
    nx, ny, reach = line[0], line[1], line[2] + depth
    return along * ny + reach * nx, reach * ny - along * nx


@inlined
def area(polygon: Corners) -> float:
    total = 0.0
    for at in range(len(polygon)):
        total += polygon[at - 1, 0] * polygon[at, 1] - polygon[at, 0] * polygon[at - 1, 1]
    return total / 2


@inlined
def contains(convex: Corners, x: float, y: float) -> bool:
    for at in range(len(convex)):
        ax, ay = convex[at - 1, 0], convex[at - 1, 1]
        if (convex[at, 0] - ax) * (y - ay) < (convex[at, 1] - ay) * (x - ax):
            return False
    return len(convex) > 0


@inlined
def longest_side(polygon: Corners) -> Line:
    line, longest = (0.0, 0.0, 0.0), -1.0
    for at in range(len(polygon)):
        after = (at + 1) % len(polygon)
        ax, ay, bx, by = polygon[at, 0], polygon[at, 1], polygon[after, 0], polygon[after, 1]
        if length(ax - bx, ay - by) > longest:
            line, longest = line_through(ax, ay, bx, by), length(ax - bx, ay - by)
    return line


@inlined
def span(polygon: Corners, line: Line) -> tuple[float, float]:
    low, high = np.inf, -np.inf
    for at in range(len(polygon)):
        depth = polygon[at, 0] * line[0] + polygon[at, 1] * line[1] - line[2]
        low, high = min(low, depth), max(high, depth)
    return low, high


@kernel
def half(polygon: Corners, line: Line, inner: bool) -> Corners:
    """The part on the inner side of the line, or else that on the outer side."""
    (nx, ny, offset), part, count = line, np.empty((2 * len(polygon), 2)), 0
    for at in range(len(polygon)):
        px, py, x, y = polygon[at - 1, 0], polygon[at - 1, 1], polygon[at, 0], polygon[at, 1]
        before, depth = px * nx + py * ny - offset, x * nx + y * ny - offset
        if (depth >= 0) != (before >= 0):
            share = before / (before - depth)
            part[count, 0], part[count, 1] = px + (x - px) * share, py + (y - py) * share
            count += 1
        if (depth >= 0) == inner:
            part[count, 0], part[count, 1] = x, y
            count += 1
    return part[:count]


@kernel
def tidied(polygon: Corners, shortest: float) -> Corners:
    ring, count = np.empty((len(polygon), 2)), 0
    for at in range(len(polygon)):
        x, y = polygon[(at + 1) % len(polygon), 0], polygon[(at + 1) % len(polygon), 1]
        if length(polygon[at, 0] - x, polygon[at, 1] - y) >= shortest:
            ring[count, 0], ring[count, 1] = x, y
            count += 1
    for at in range(count - 1, -1, -1):
        before, after = (at + count - 1) % count, (at + 1) % count
        ax, ay = ring[before, 0], ring[before, 1]
        dx, dy = ring[after, 0] - ax, ring[after, 1] - ay
        if count > 3 and (ring[at, 0] - ax) * dy - (ring[at, 1] - ay) * dx < 0.2 * length(dx, dy):
            count -= 1
            for later in range(at, count):
                ring[later, 0], ring[later, 1] = ring[later + 1, 0], ring[later + 1, 1]
    return ring[: count if count > 2 else 0]


@kernel
def blunted(polygon: Corners, width: float) -> Corners:
    blunt = polygon
    for at in range(len(polygon)):
        x, y, after = polygon[at, 0], polygon[at, 1], (at + 1) % len(polygon)
        ax, ay, bx, by = (
            polygon[at - 1, 0] - x,
            polygon[at - 1, 1] - y,
            polygon[after, 0] - x,
            polygon[after, 1] - y,
        )
        lean = ax * bx + ay * by
        if lean > 0 and 4 * lean * lean > (ax * ax + ay * ay) * (bx * bx + by * by):
            first, second = 1 / length(ax, ay), 1 / length(bx, by)
            ax, ay, bx, by = x + ax * first, y + ay * first, x + bx * second, y + by * second
            spread = length(ax - bx, ay - by)
            if spread:
                out = width / spread
                cut = line_through(
                    x + (ax - x) * out, y + (ay - y) * out, x + (bx - x) * out, y + (by - y) * out
                )
                blunt = half(blunt, cut, True)
    return blunt
