"""Plane geometry for the outlines of houses and fields."""

import math
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from locations.render.sites.geometry.cell_outlines import Point, edges, signed_area


class HalfPlane(NamedTuple):
    """The inner side of a polygon's edge: the inward unit normal, the offset along it, and the length."""

    east: float
    south: float
    offset: float
    length: float = 0.0

    def depth(self, point: Point) -> float:
        """The point's distance from the edge: positive inside the half-plane, negative outside."""
        return self.east * point[0] + self.south * point[1] - self.offset

    def nearer_than(self, other: "HalfPlane") -> "HalfPlane":
        """The half-plane of the points that are nearer to this edge than to the other."""
        return HalfPlane(other.east - self.east, other.south - self.south, other.offset - self.offset)


def sides(ring: Sequence[Point]) -> list[HalfPlane]:
    sign, found = math.copysign(1, signed_area(ring)), []
    for (ax, ay), (bx, by) in edges(ring):
        if length := math.hypot(bx - ax, by - ay):
            east, south = sign * (ay - by) / length, sign * (bx - ax) / length
            found.append(HalfPlane(east, south, east * ax + south * ay, length))
    return found


def longest_side(ring: Sequence[Point]) -> HalfPlane | None:
    return max(sides(ring), key=lambda side: side.length, default=None)


def centre(ring: Sequence[Point]) -> Point:
    return sum(x for x, _ in ring) / len(ring), sum(y for _, y in ring) / len(ring)


def _crossing(a: Point, b: Point, here: float, there: float) -> Point:
    share = here / (here - there)
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def hatch_lines(ring: Sequence[Point], side: HalfPlane, gap: float) -> Iterator[tuple[Point, Point]]:
    """Lines across a polygon, `gap` apart and parallel to a side."""
    depths = [side.depth(point) for point in ring]
    spans = [(a, b, side.depth(a), side.depth(b)) for a, b in edges(ring)]
    for step in range(math.floor(min(depths) / gap) + 1, math.ceil(max(depths) / gap - 0.3)):
        levels = ((a, b, here - step * gap, there - step * gap) for a, b, here, there in spans)
        ends = [_crossing(a, b, here, there) for a, b, here, there in levels if (here >= 0) != (there >= 0)]
        ends.sort(key=lambda end: end[0] * side.south - end[1] * side.east)
        yield from zip(ends[::2], ends[1::2], strict=True)
