"""The two looks of a site, and the shapes that both are drawn with. Lengths are in cells."""

import math
from collections.abc import Container, Iterable, Sequence
from dataclasses import dataclass

from locations.render.sites.geometry.cell_outlines import Point
from locations.render.sites.geometry.jitter import roll
from locations.render.svg import number as n
from locations.render.svg import tag

_MARKS_A_PATH = 400


@dataclass(frozen=True)
class Look:
    painted: bool
    ink: str
    paper: str
    blank: str
    """Ground that has no colour of its own."""
    words: str
    """The lettering on the paper, and with `accent` its second colour."""
    accent: str
    halo: str = "#fbf6e7"
    """Behind the lettering on the map."""
    secret: str = "#a8281a"
    """What only the game master sees, and a journey."""
    fine: bool = True
    """Whether a cell has enough pixels for hatching and textures."""

    def tone(self, color: str, depth: float = 0.0) -> str:
        """The colour in paint. In ink, a wash from blank at depth 0 to dark brown at 1."""
        return color if self.painted else mix(self.blank, "#5a4426", depth)


LOOKS = {
    "parchment": Look(
        False, ink="#2b2118", paper="#ecdfc0", blank="#fbf6e7", words="#2b2118", accent="#9c2a1c"
    ),
    "painted": Look(True, ink="#1f1a16", paper="#26221f", blank="#cfc4ac", words="#eadfc6", accent="#e6a955"),
}


def mix(color: str, other: str, share: float) -> str:
    pairs = zip(bytes.fromhex(color[1:]), bytes.fromhex(other[1:]), strict=True)
    return "#" + bytes(round(a + (b - a) * share) for a, b in pairs).hex()


def lit(color: str, light: float) -> str:
    """Warmer and lighter up to 1, cooler and darker down to −1."""
    return mix(color, "#fff8e0" if light > 0 else "#14121c", abs(light))


def group(parts: Iterable[str], **attributes: object) -> str:
    body = "".join(parts)
    return tag("g", body, **attributes) if body else ""


def fill(d: str, color: str, opacity: float | None = None) -> str:
    return tag("path", d=d, fill=color, stroke="none", fill_opacity=opacity) if d else ""


def stroke(
    d: str, color: str | None, width: float, opacity: float | None = None, dash: str | None = None
) -> str:
    dashes = {"stroke_dasharray": dash, "stroke_linecap": "butt"} if dash else {}
    paint = {"stroke": color, "stroke_width": width, "stroke_opacity": opacity, **dashes}
    return tag("path", d=d, fill="none", **paint) if d else ""


def shape(d: str, color: str, width: float | None = None) -> str:
    """Filled, and outlined in ink."""
    return tag("path", d=d, fill=color, stroke_width=width) if d else ""


def batches(marks: Sequence[str]) -> list[str]:
    """Marks joined into paths of a size that a rasteriser is quick with."""
    return ["".join(marks[start : start + _MARKS_A_PATH]) for start in range(0, len(marks), _MARKS_A_PATH)]


def line(points: Iterable[Sequence[float]]) -> str:
    return "M" + " ".join(f"{n(x)} {n(y)}" for x, y in points)


def polygon(points: Iterable[Sequence[float]]) -> str:
    return line(points) + "z"


def rounded(
    points: Sequence[Point], reach: float = 0.5, *, closed: bool = True, sharp: Container[Point] = ()
) -> str:
    """A line with each corner, but the `sharp` ones, cut by a curve that starts at most `reach` before it."""
    if not reach:
        return polygon(points) if closed else line(points)

    def towards(start: Point, end: Point) -> str:
        share = 0 if start in sharp else min(0.5, reach / (math.dist(start, end) or 1))
        return f"{n(start[0] + (end[0] - start[0]) * share)} {n(start[1] + (end[1] - start[1]) * share)}"

    corners = range(len(points)) if closed else range(1, len(points) - 1)
    curves = "".join(
        f"L{towards(points[i], points[i - 1])}Q{n(points[i][0])} {n(points[i][1])} "
        f"{towards(points[i], points[(i + 1) % len(points)])}"
        for i in corners
    )
    return f"M{curves[1:]}z" if closed else f"{line(points[:1])}{curves}L{line(points[-1:])[1:]}"


def box(x: float, y: float, width: float, height: float) -> str:
    return f"M{n(x)} {n(y)}h{n(width)}v{n(height)}h{n(-width)}z"


def slab(width: float, height: float, x: float = 0, y: float = 0) -> str:
    """A rectangle around a centre."""
    return box(x - width / 2, y - height / 2, width, height)


def disc(radius: float, x: float = 0, y: float = 0) -> str:
    r = round(radius, 2)
    return f"M{n(x - r)} {n(y)}a{r} {r} 0 1 0 {n(2 * r)} 0a{r} {r} 0 1 0 {n(-2 * r)} 0z"


def lump(
    radius: float, corners: int, salt: int, x: float = 0, y: float = 0, uneven: float = 0.3
) -> list[Point]:
    """The corners of a rough circle."""
    start = roll(x, y, salt) * math.tau
    points = []
    for corner in range(corners):
        turn = start + (corner + 0.6 * roll(x + corner, y, salt + 1)) * math.tau / corners
        reach = radius * (1 - uneven * roll(x, y + corner, salt + 2))
        points.append((x + reach * math.cos(turn), y + reach * math.sin(turn)))
    return points


def puff(points: Sequence[Point]) -> str:
    """An outline that bulges between its corners, as foliage does."""
    arcs = "".join(
        f"A{n(r := 0.58 * math.dist(start, end))} {n(r)} 0 0 1 {n(end[0])} {n(end[1])}"
        for start, end in zip(points, [*points[1:], points[0]], strict=True)
    )
    return f"{line(points[:1])}{arcs}z"
