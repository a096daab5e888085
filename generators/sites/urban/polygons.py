"""Plane geometry on short lists of points. Polygons run clockwise as a map shows them.

Only the operations that IEEE 754 rounds exactly are used, so every platform gets the same bits.
"""

from collections.abc import Iterable, Iterator, Sequence
from dataclasses import dataclass
from itertools import pairwise, repeat
from math import inf, sqrt
from typing import TypeVar

Point = tuple[float, float]
Polygon = list[Point]
Box = tuple[float, float, float, float]
"""Left, top, right and bottom."""

T = TypeVar("T")


@dataclass(slots=True)
class Line:
    """The points at which `x * nx + y * ny` equals `offset`. The normal has length 1 and points inwards."""

    nx: float
    ny: float
    offset: float

    def depth(self, point: Point) -> float:
        return point[0] * self.nx + point[1] * self.ny - self.offset

    def along(self, point: Point) -> float:
        return point[0] * self.ny - point[1] * self.nx

    def point(self, along: float, depth: float) -> Point:
        reach = self.offset + depth
        return along * self.ny + reach * self.nx, reach * self.ny - along * self.nx

    def moved(self, inwards: float) -> "Line":
        return Line(self.nx, self.ny, self.offset + inwards)

    def flipped(self) -> "Line":
        return Line(-self.nx, -self.ny, -self.offset)

    def across(self, along: float) -> "Line":
        """The line at right angles, whose inside lies further along this one."""
        return Line(self.ny, -self.nx, along)


def line_through(a: Point, b: Point) -> Line:
    (ax, ay), (bx, by) = a, b
    dx, dy = bx - ax, ay - by
    length = sqrt(dx * dx + dy * dy) or 1.0
    nx, ny = dy / length, dx / length
    return Line(nx, ny, ax * nx + ay * ny)


def distance(a: Point, b: Point) -> float:
    dx, dy = a[0] - b[0], a[1] - b[1]
    return sqrt(dx * dx + dy * dy)


def between(a: Point, b: Point, share: float = 0.5) -> Point:
    return a[0] + (b[0] - a[0]) * share, a[1] + (b[1] - a[1]) * share


def towards(a: Point, b: Point, length: float) -> Point:
    """The point this far from `a` on the way to `b`, but not past it."""
    return between(a, b, min(1.0, length / (distance(a, b) or 1.0)))


def share_along(point: Point, a: Point, b: Point) -> float:
    """The point of the segment that is nearest to `point`, as a share from 0 at `a` to 1 at `b`."""
    dx, dy = b[0] - a[0], b[1] - a[1]
    share = ((point[0] - a[0]) * dx + (point[1] - a[1]) * dy) / (dx * dx + dy * dy or 1.0)
    return min(1.0, max(0.0, share))


def distance_to_path(point: Point, path: Sequence[Point]) -> float:
    (x, y), (ax, ay), least = point, path[0], inf
    for bx, by in path[1:]:
        dx, dy = bx - ax, by - ay
        share = ((x - ax) * dx + (y - ay) * dy) / (dx * dx + dy * dy or 1.0)
        share = 0.0 if share < 0 else 1.0 if share > 1 else share
        east, south = x - (ax + dx * share), y - (ay + dy * share)
        if (square := east * east + south * south) < least:
            least = square
        ax, ay = bx, by
    return sqrt(least)


def path_length(path: Sequence[Point]) -> float:
    total = 0.0
    for a, b in pairwise(path):
        total += distance(a, b)
    return total


def sides(ring: Sequence[T]) -> Iterator[tuple[T, T]]:
    return pairwise([*ring, ring[0]] if ring else ())


def area(polygon: Sequence[Point]) -> float:
    total = 0.0  # `sum` rounds differently from Python 3.12 on
    px, py = polygon[-1] if polygon else (0.0, 0.0)
    for x, y in polygon:
        total += px * y - x * py
        px, py = x, y
    return total / 2


def middle(points: Sequence[Point]) -> Point:
    across = down = 0.0
    for x, y in points:
        across += x
        down += y
    return across / len(points), down / len(points)


def bounds(points: Sequence[Point]) -> Box:
    left, top = right, bottom = points[0]
    for x, y in points:
        if x < left:
            left = x
        elif x > right:
            right = x
        if y < top:
            top = y
        elif y > bottom:
            bottom = y
    return left, top, right, bottom


def contains(convex: Sequence[Point], point: Point) -> bool:
    x, y = point
    ax, ay = convex[-1] if convex else point
    for bx, by in convex:
        if (bx - ax) * (y - ay) < (by - ay) * (x - ax):
            return False
        ax, ay = bx, by
    return bool(convex)


def clip(polygon: Polygon, line: Line) -> Polygon:
    """The part on the inner side of the line, which may be empty. The normal may have any length."""
    nx, ny, offset = line.nx, line.ny, line.offset
    for x, y in polygon:
        if x * nx + y * ny - offset < 0:
            return halves(polygon, line)[0]
    return polygon[:]


def halves(polygon: Polygon, line: Line) -> tuple[Polygon, Polygon]:
    """The parts on the inner and on the outer side of the line, by Sutherland–Hodgman clipping."""
    inner: Polygon = []
    outer: Polygon = []
    nx, ny, offset = line.nx, line.ny, line.offset
    px, py = polygon[-1] if polygon else (0.0, 0.0)
    before = px * nx + py * ny - offset
    for corner in polygon:
        x, y = corner
        depth = x * nx + y * ny - offset
        if (depth >= 0) != (before >= 0):
            share = before / (before - depth)
            inner.append(crossing := (px + (x - px) * share, py + (y - py) * share))
            outer.append(crossing)
        (inner if depth >= 0 else outer).append(corner)
        px, py, before = x, y, depth
    return inner, outer


def inset(polygon: Polygon, margin: float) -> Polygon:
    """The convex part that lies at least `margin` inside every side."""
    inner = polygon
    for a, b in sides(polygon):
        if distance(a, b) > 0.01:
            inner = clip(inner, line_through(a, b).moved(margin))
    return inner


def tidied(polygon: Polygon, shortest: float = 1.2) -> Polygon:
    """The polygon without its very short sides, and without corners that hardly turn."""
    ring = [b for a, b in sides(polygon) if distance(a, b) >= shortest]
    for at in reversed(range(len(ring))):
        (ax, ay), (x, y), (bx, by) = ring[at - 1], ring[at], ring[(at + 1) % len(ring)]
        dx, dy = bx - ax, by - ay
        if len(ring) > 3 and (x - ax) * dy - (y - ay) * dx < 0.2 * sqrt(dx * dx + dy * dy):
            del ring[at]
    return ring if len(ring) > 2 else []


def blunted(polygon: Polygon, width: float) -> Polygon:
    """The polygon with each corner of under 60 degrees cut off where it is `width` across."""
    blunt = polygon
    for at, corner in enumerate(polygon):
        before, after = polygon[at - 1], polygon[(at + 1) % len(polygon)]
        ax, ay = before[0] - corner[0], before[1] - corner[1]
        bx, by = after[0] - corner[0], after[1] - corner[1]
        if (lean := ax * bx + ay * by) > 0 and 4 * lean * lean > (ax * ax + ay * ay) * (bx * bx + by * by):
            a, b = (between(corner, end, 1 / distance(corner, end)) for end in (before, after))
            if spread := distance(a, b):
                blunt = clip(blunt, line_through(*(between(corner, end, width / spread) for end in (a, b))))
    return blunt


def longest_side(polygon: Polygon) -> Line:
    return line_through(*max(sides(polygon), key=lambda side: distance(*side)))


def span(polygon: Sequence[Point], line: Line) -> tuple[float, float]:
    """The least and the greatest signed distance of the polygon's corners from a line."""
    nx, ny, offset = line.nx, line.ny, line.offset
    depths = [x * nx + y * ny - offset for x, y in polygon]
    return min(depths), max(depths)


def rectangle(line: Line, start: float, end: float, near: float, far: float) -> Polygon:
    """The rectangle from `start` to `end` along a line, and from `near` to `far` on its inner side."""
    return [line.point(start, near), line.point(end, near), line.point(end, far), line.point(start, far)]


def clear_of(polygon: Polygon, obstacle: Polygon) -> Polygon:
    """Cuts a convex polygon clear of a convex obstacle, along the obstacle's side that leaves the most."""
    if any(span(obstacle, line_through(a, b))[1] <= 0 for a, b in sides(polygon)):
        return polygon
    return max((clip(polygon, line_through(b, a)) for a, b in sides(obstacle)), key=area)


def fits(polygon: Polygon, outline: Polygon, obstacles: Iterable[Polygon]) -> bool:
    """Whether a polygon lies inside the outline and overlaps no obstacle. All are convex."""
    inside = all(contains(outline, corner) for corner in polygon)
    return inside and all(clear_of(polygon, each) == polygon for each in obstacles)


def nearest_on(point: Point, segments: Iterable[tuple[Point, Point]]) -> Point:
    spots = (between(a, b, share_along(point, a, b)) for a, b in segments)
    return min(spots, key=lambda spot: distance(spot, point))


def rounded(path: Sequence[Point], reaches: Iterable[float] | None = None) -> list[Point]:
    """The path with each inner corner replaced by a Bézier curve, whose radius `reaches` limits."""
    points = [path[0]]
    for before, corner, after, reach in zip(path, path[1:], path[2:], reaches or repeat(1e9), strict=False):
        start, end = (towards(corner, far, min(reach, distance(corner, far) / 2)) for far in (before, after))
        shares = (0, 0.25, 0.5, 0.75, 1) if reach else (0,)
        points += [between(between(start, corner, at), between(corner, end, at), at) for at in shares]
    return [point for point, following in pairwise([*points, path[-1]]) if point != following] + [path[-1]]
