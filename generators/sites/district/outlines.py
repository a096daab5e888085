"""Separates the outlines of two houses where rounding has made both cover one square."""

from dataclasses import replace

import numpy as np

from generators.sites.canvas import cells_of
from generators.sites.district.grid import PaintedGrid
from generators.sites.district.houses import Contents
from generators.sites.legend import Grid
from generators.sites.urban.polygons import Point, Polygon, clip, line_through, sides
from generators.sites.urban.rasterizer import paint

_GAP = 0.02
"""How far a side is moved, in squares. It is more than rounding to a hundredth can undo."""


def with_outlines_apart(squares: PaintedGrid) -> PaintedGrid:
    """A copy in which no house's outline covers a square that another house covers and owns."""
    houses, owners = list(squares.houses), squares.owners
    parts = [part for house in houses for part in house.parts]
    numbers = np.repeat(np.arange(1, len(houses) + 1), [len(house.parts) for house in houses])
    last: Grid = paint(np.zeros_like(owners), parts, numbers)
    first: Grid = paint(np.zeros_like(owners), parts[::-1], numbers[::-1])
    for x, y in cells_of(first != last):
        at = (last if owners[y, x] == first[y, x] else first)[y, x] - 1
        drawn_back = [_drawn_back(part, (x + 0.5, y + 0.5)) for part in houses[at].parts]
        houses[at] = Contents([], [houses[at]._replace(parts=drawn_back)]).snapped().houses[0]
    return replace(squares, houses=houses)


def _drawn_back(part: Polygon, point: Point) -> Polygon:
    """The convex part with the side that passes through the point, if one does, moved a little inwards."""
    walls = (line_through(a, b) for a, b in sides(part) if a != b)
    nearest = min(walls, key=lambda wall: wall.depth(point))
    depth = nearest.depth(point)
    return clip(part, nearest.moved(depth + _GAP)) if abs(depth) < _GAP else part
