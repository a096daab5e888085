"""Thin walls: lines through the centres of the wall cells, which become circles around round rooms.

Every square that a line crosses is a wall cell, so the grid alone still says where one can walk.
"""

import math
from collections.abc import Iterator
from functools import cache, cached_property

import numpy as np
import shapely
from scipy import ndimage
from shapely.geometry.base import BaseGeometry

from generators.grids.discs import SMALLEST_DISC, disc_rows
from locations.render.sites.geometry.cell_outlines import Corner, Mask, Point, cells, corners_of, trace

_AROUND = np.ones((3, 3), bool)
_COURTYARD = 300
"""Walls around more open cells than this are outer walls."""
_RING_CLEARANCE = 0.6
"""How far a round wall's line lies outside the circle that holds the room's cell centres."""
_MOST_GAPS = 2

Link = tuple[Corner, Corner]


class WallLines:
    def __init__(
        self, walls: Mask, gaps: Mask, parapets: Mask, fallen: Mask, widths: tuple[float, float]
    ) -> None:
        """`gaps` are the doors and windows. `widths` are those of outer and of inner walls."""
        self.cells = walls | gaps | parapets
        self.widths = widths
        self._walls, self._parapets = walls, parapets
        self._moved = dict(_round_walls(self.cells, fallen))
        pieces, _ = ndimage.label(~self.cells)
        outdoors = np.bincount(pieces.ravel()) > _COURTYARD
        outdoors[np.concatenate([pieces[0], pieces[-1], pieces[:, 0], pieces[:, -1]])] = True
        outdoors[0] = False
        self._outer: Mask = ndimage.binary_dilation(outdoors[pieces], _AROUND)
        for x, y in self._moved:
            self._outer[y, x] = True
        # A wall that reaches the map's edge runs on beyond it.
        framed = np.pad(walls, 1, mode="edge")
        self._blocks: Mask = framed[:-1, :-1] & framed[1:, :-1] & framed[:-1, 1:] & framed[1:, 1:]
        """For each corner of the grid, whether the four cells around it are all wall."""

    def point(self, cell: Corner) -> Point:
        return self._moved.get(cell) or (cell[0] + 0.5, cell[1] + 0.5)

    def width_at(self, x: int, y: int) -> float:
        return self.widths[0 if self._outer[y, x] else 1]

    def _halfway(self, one: Corner, other: Corner) -> Point:
        (ax, ay), (bx, by) = self.point(one), self.point(other)
        return (ax + bx) / 2, (ay + by) / 2

    def span(self, x: int, y: int, east_west: bool) -> tuple[Point, Point]:
        """The two ends of a door or window."""
        east, south = (1, 0) if east_west else (0, 1)
        return self._halfway((x - east, y - south), (x, y)), self._halfway((x, y), (x + east, y + south))

    @cached_property
    def _links(self) -> list[Link]:
        """Each two neighbouring cells of the lines, except those inside a solid mass."""
        framed, blocks = np.pad(self.cells, 1), self._blocks
        east = framed[1:-1, :-1] & framed[1:-1, 1:] & ~(blocks[:-1] & blocks[1:])
        south = framed[:-1, 1:-1] & framed[1:, 1:-1] & ~(blocks[:, :-1] & blocks[:, 1:])
        return [((x - 1, y), (x, y)) for x, y in cells(east)] + [
            ((x, y - 1), (x, y)) for x, y in cells(south)
        ]

    def _segments(self, own: Mask, links: list[Link]) -> Iterator[tuple[Point, Point]]:
        """The halves of the links that lie in `own` cells."""
        for a, b in links:
            if own[a[::-1]] or own[b[::-1]]:
                middle = self._halfway(a, b)
                yield self.point(a) if own[a[::-1]] else middle, self.point(b) if own[b[::-1]] else middle

    def _lines(self, own: Mask, links: list[Link]) -> list[list[Point]]:
        merged = shapely.line_merge(shapely.MultiLineString(list(self._segments(own, links))))
        return [[(x, y) for x, y in line.simplify(1e-6).coords] for line in shapely.get_parts(merged)]

    def sight_lines(self) -> list[list[Point]]:
        """The walls, which end at doors and windows. A wall cell that stands alone is a small square."""
        posts = [list(post.exterior.coords) for post in self._posts()]
        return [*self._lines(self._walls, self._links), *([(x, y) for x, y in post] for post in posts)]

    def _posts(self) -> list[shapely.Polygon]:
        alone = self._walls & (
            ndimage.correlate(self.cells.astype(int), [[0, 1, 0], [1, 0, 1], [0, 1, 0]], mode="constant") == 0
        )
        return [shapely.box(x + 0.3, y + 0.3, x + 0.7, y + 0.7) for x, y in cells(alone)]

    def lines(self, *, outer: bool) -> list[list[Point]]:
        """The outer or the inner walls."""
        links = [(a, b) for a, b in self._links if (self._outer[a[::-1]] and self._outer[b[::-1]]) == outer]
        return self._lines(self._walls, links)

    def parapet_lines(self) -> list[list[Point]]:
        return self._lines(
            self._parapets | self._walls,
            [(a, b) for a, b in self._links if self._parapets[a[::-1]] or self._parapets[b[::-1]]],
        )

    @cached_property
    def mass(self) -> BaseGeometry:
        """The ground between the lines of walls that are several cells thick."""
        whole: BaseGeometry = shapely.Polygon()
        for ring in trace(self._blocks):
            face = shapely.Polygon([self.point((x - 1, y - 1)) for x, y in ring])
            whole = whole.symmetric_difference(face.buffer(0))
        return whole

    def solid(self, spans: list[tuple[Point, Point]]) -> BaseGeometry:
        """The walls at their widths, with a gap cut at each span."""
        parts = [self.mass, *self._posts()]
        for outer, width in zip((True, False), self.widths, strict=True):
            lines = shapely.MultiLineString(self.lines(outer=outer))
            parts.append(lines.buffer(width / 2, cap_style="square", join_style="mitre"))
        cuts = [
            shapely.LineString(span).buffer(self.widths[0] / 2 + 0.04, cap_style="flat") for span in spans
        ]
        return shapely.union_all(parts).difference(shapely.union_all(cuts))

    def floor_rings(self, floor: Mask) -> list[list[Point]]:
        """The borders of a floor that reaches the lines. Each quarter of a wall cell goes to its side."""
        free, own = np.pad(~self.cells, 1), np.pad(floor & ~self.cells, 1)
        height, width = floor.shape
        quarters = np.zeros((2 * height, 2 * width), bool)
        for east in (0, 1):
            for south in (0, 1):
                found = np.zeros_like(floor)
                for x, y in ((2 * east, 2 * south), (1, 2 * south), (2 * east, 1), (1, 1)):
                    window = np.s_[y : y + height, x : x + width]
                    found = np.where(free[window], own[window], found)
                quarters[south::2, east::2] = found
        return [corners_of([self._warped(x, y) for x, y in ring]) for ring in trace(quarters)]

    def _warped(self, x: int, y: int) -> Point:
        """Where a corner of the grid of quarters lies, once round walls have moved."""
        one, other = ((x - 1) // 2, (y - 1) // 2), (x // 2, y // 2)
        on_a_line = (x % 2 or y % 2) and (one in self._moved or other in self._moved)
        return self._halfway(one, other) if on_a_line else (x / 2, y / 2)

    def gap_to_walls(self, rect: tuple[int, int, int, int]) -> Point:
        """How far east and south furniture on these cells must move to touch the walls beside it."""
        x, y, width, height = rect

        def gap(row: list[Corner]) -> float:
            inside = all(0 <= a < self.cells.shape[1] and 0 <= b < self.cells.shape[0] for a, b in row)
            if not (inside and all(self.cells[b, a] and (a, b) not in self._moved for a, b in row)):
                return 0
            return 0.5 - max(self.width_at(*cell) for cell in row) / 2

        west, east = (gap([(column, row) for row in range(y, y + height)]) for column in (x - 1, x + width))
        north, south = (gap([(column, row) for column in range(x, x + width)]) for row in (y - 1, y + height))
        return (0 if west and east else east - west), (0 if north and south else south - north)


@cache
def _ring(diameter: int) -> tuple[Mask, Mask, list[Corner]]:
    """A disc, the wall cells around it, and those of them that a square room of that size would lack."""
    disc = np.zeros((diameter + 2, diameter + 2), bool)
    for x, y, width, _ in disc_rows(diameter):
        disc[y + 1, x + 1 : x + 1 + width] = True
    ring = ndimage.binary_dilation(disc, _AROUND) & ~disc
    return disc, ring, [(x + 1, y + 1) for x, y in cells(ring[1:-1, 1:-1])]


def _round_walls(lines: Mask, fallen: Mask) -> Iterator[tuple[Corner, Point]]:
    """Finds the rings by template matching, and yields each of their cells with its place on the circle."""
    height, width = lines.shape
    standing = lines | fallen
    for diameter in range(SMALLEST_DISC, min(height, width) - 1):
        inner, ring, slanting = _ring(diameter)
        rows, columns = height - diameter - 1, width - diameter - 1
        found = np.ones((rows, columns), bool)
        for x, y in slanting:
            found &= standing[y : y + rows, x : x + columns]
            if not found.any():
                break
        for left, top in cells(found):
            window = np.s_[top : top + diameter + 2, left : left + diameter + 2]
            hollow = lines[window][inner].mean() < 0.3 and lines[window][ring].mean() > 0.3
            if hollow and (ring & ~standing[window]).sum() <= _MOST_GAPS * fallen.any():
                centre, radius = (diameter + 1) / 2, diameter / 2 + _RING_CLEARANCE
                for x, y in cells(ring & lines[window]):
                    scale = radius / math.hypot(x - centre, y - centre)
                    spot = (
                        round(at + centre + 0.5 + (own - centre) * scale, 2)
                        for at, own in ((left, x), (top, y))
                    )
                    yield (left + x, top + y), (next(spot), next(spot))
