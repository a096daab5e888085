"""SVG path data (the `d` attribute) for the basic shapes of a site's picture. Lengths are in cells."""

import math
from collections.abc import Container, Iterable, Sequence

from locations.render.noise import hash01
from locations.render.sites.geometry.cell_outlines import Point, edges
from locations.render.svg import number as n


def polyline(points: Iterable[Sequence[float]]) -> str:
    return "M" + " ".join(f"{n(x)} {n(y)}" for x, y in points)


def polygon(points: Iterable[Sequence[float]]) -> str:
    return polyline(points) + "z"


def rounded(
    points: Sequence[Point], reach: float = 0.5, *, closed: bool = True, sharp: Container[Point] = ()
) -> str:
    """A polyline with each corner, except the `sharp` ones, rounded over at most `reach`."""
    if not reach:
        return polygon(points) if closed else polyline(points)

    def towards(start: Point, end: Point) -> str:
        share = 0 if start in sharp else min(0.5, reach / (math.dist(start, end) or 1))
        return f"{n(start[0] + (end[0] - start[0]) * share)} {n(start[1] + (end[1] - start[1]) * share)}"

    corners = range(len(points)) if closed else range(1, len(points) - 1)
    curves = "".join(
        f"L{towards(points[i], points[i - 1])}Q{n(points[i][0])} {n(points[i][1])} "
        f"{towards(points[i], points[(i + 1) % len(points)])}"
        for i in corners
    )
    return f"M{curves[1:]}z" if closed else f"{polyline(points[:1])}{curves}L{polyline(points[-1:])[1:]}"


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{n(x)} {n(y)}h{n(width)}v{n(height)}h{n(-width)}z"


def rectangle(width: float, height: float, x: float = 0, y: float = 0) -> str:
    """A rectangle around a centre."""
    return box(x - width / 2, y - height / 2, width, height)


def disc(radius: float, x: float = 0, y: float = 0) -> str:
    r = round(radius, 2)
    return f"M{n(x - r)} {n(y)}a{r} {r} 0 1 0 {n(2 * r)} 0a{r} {r} 0 1 0 {n(-2 * r)} 0z"


def blob(
    radius: float, corners: int, salt: int, x: float = 0, y: float = 0, uneven: float = 0.3
) -> list[Point]:
    """The corners of an irregular polygon, roughly a circle around x, y."""
    start = hash01(x, y, salt) * math.tau
    points = []
    for corner in range(corners):
        turn = start + (corner + 0.6 * hash01(x + corner, y, salt + 1)) * math.tau / corners
        reach = radius * (1 - uneven * hash01(x, y + corner, salt + 2))
        points.append((x + reach * math.cos(turn), y + reach * math.sin(turn)))
    return points


def scalloped(points: Sequence[Point]) -> str:
    """An outline that bulges between its corners, as foliage does."""
    arcs = "".join(
        f"A{n(r := 0.58 * math.dist(start, end))} {n(r)} 0 0 1 {n(end[0])} {n(end[1])}"
        for start, end in edges(points)
    )
    return f"{polyline(points[:1])}{arcs}z"
