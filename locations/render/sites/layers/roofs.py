"""Roofs as seen from above, flat, hipped or gabled over any convex outline, and lit from the north-west."""

import math
from collections import defaultdict
from collections.abc import Iterator, Sequence
from typing import NamedTuple

from generators.catalog.landscapes import DEFAULT_LANDSCAPE, LANDSCAPES, Landscape
from generators.sites.urban.polygons import Line, clip
from locations.render.colors import lighten, mix
from locations.render.noise import hash01
from locations.render.sites.geometry.cell_outlines import Point, edges, signed_area
from locations.render.sites.geometry.paths import disc, polygon, polyline
from locations.render.sites.geometry.polygons import HalfPlane, centre, hatch_lines, sides
from locations.render.sites.props.drawings import STONE
from locations.render.sites.style import SiteStyle
from locations.render.svg import batched, fill, group, line, paint

_LIGHT = -0.5, -0.866
_NEAR_M = 4
"""With cells smaller than this, tiles and chimneys can be seen."""


class Roof(NamedTuple):
    outline: Sequence[Point]
    variation: float
    """A number from 0 up to 1 that all the roofs of one building share."""
    notable: bool = False


class _Slope(NamedTuple):
    corners: list[Point]
    eaves: HalfPlane


def shadows(roofs: Sequence[Roof], style: SiteStyle, cell_m: float) -> str:
    """The buildings' shadows: each outline extruded away from the light."""
    swept = []
    for roof in roofs:
        fall = (1.0 + 0.7 * roof.variation + 0.6 * roof.notable) / cell_m
        ring = roof.outline if signed_area(roof.outline) > 0 else roof.outline[::-1]
        points = []
        for (ax, ay), (bx, by) in edges(ring):
            reach = fall * (0.8 * (by - ay) - (bx - ax) > 0)
            points += [(ax + 0.8 * reach, ay + reach), (bx + 0.8 * reach, by + reach)]
        swept.append(polygon(dict.fromkeys(points)))
    color, strength = style.colors["shadow"], style.amounts["building_shadow"]
    return group(batched(paint, swept, color, strength), fill_rule="nonzero")


def draw_roofs(
    roofs: Sequence[Roof], style: SiteStyle, cell_m: float, landscape: Landscape | None = None
) -> Iterator[str]:
    near, landscape = cell_m < _NEAR_M, landscape or LANDSCAPES[DEFAULT_LANDSCAPE]
    if landscape.roof == "flat":
        yield from _terraces(roofs, style, cell_m, landscape)
        return
    thatched = landscape.roof == "thatch"
    slopes = [(roof, slope) for roof in roofs for slope in _slopes(roof, hipped=thatched)]
    by_color = defaultdict(list)
    for roof, slope in slopes:
        light = round(-2 * (slope.eaves.east * _LIGHT[0] + slope.eaves.south * _LIGHT[1])) / 2
        by_color[_color(roof, light, style, landscape)].append(polygon(slope.corners))
    for color, marks in by_color.items():
        parts = batched(fill, marks, color, 0.07 if near else 0.022)
        yield group(parts, fill_rule="nonzero", stroke_opacity=0.75)
    if style.detailed and near and thatched:
        straws = (
            hatch_lines(corners, HalfPlane(-eaves.south, eaves.east, 0), 0.4 / cell_m)
            for _, (corners, eaves) in slopes
        )
        yield from batched(line, [polyline(ends) for each in straws for ends in each], None, 0.04, 0.22)
    elif style.detailed and near:
        courses = [polyline(ends) for _, slope in slopes for ends in hatch_lines(*slope, 0.62 / cell_m)]
        yield from batched(line, courses, None, 0.04, 0.26)
        yield from _chimneys(slopes, style, cell_m)
    outlines = [polygon(roof.outline) for roof in roofs]
    yield from batched(line, outlines, None, 0.14 if near else 0.055)


def _terraces(roofs: Sequence[Roof], style: SiteStyle, cell_m: float, landscape: Landscape) -> Iterator[str]:
    """Flat roofs behind a parapet. A notable one has a dome."""
    near, walls, floors, domes, glints = cell_m < _NEAR_M, defaultdict(list), defaultdict(list), [], []
    for roof in roofs:
        plain, floor = roof._replace(notable=False), list(roof.outline)
        walls[_color(plain, 1, style, landscape)].append(polygon(roof.outline))
        for side in sides(roof.outline) if near else ():
            floor = clip(floor, Line(side.east, side.south, side.offset + 0.55 / cell_m))
        if near and len(floor) > 2:
            floors[_color(plain, -0.5, style, landscape)].append(polygon(floor))
        x, y = centre(roof.outline)
        radius = 0.8 * min((side.depth((x, y)) for side in sides(roof.outline)), default=0)
        if roof.notable and radius > 0:
            domes.append(disc(radius, x, y))
            glints.append(disc(0.55 * radius, x - 0.2 * radius, y - 0.25 * radius))
    for groups, width in ((walls, 0.14 if near else 0.055), (floors, 0.04)):
        for color, marks in groups.items():
            yield group(batched(fill, marks, color, width), fill_rule="nonzero")
    dome = Roof((), 0, notable=True)
    yield from batched(fill, domes, _color(dome, -0.5, style, landscape), 0.08 if near else 0.03)
    yield from batched(paint, glints, _color(dome, 1, style, landscape))


def _slopes(roof: Roof, *, hipped: bool) -> Iterator[_Slope]:
    """Splits a roof by nearest eaves (its straight skeleton). Gabled roofs have eaves on long sides only."""
    eaves = sides(roof.outline)
    if not eaves:
        return
    longest = max(eaves, key=lambda side: side.length)
    along = [side for side in eaves if abs(side.east * longest.east + side.south * longest.south) > 0.85]
    gabled = not (hipped or roof.notable) and len(eaves) <= 5 and int(roof.variation * 1000) % 5 < 3
    if gabled and len(along) > 1:
        eaves = along
    for side in eaves:
        corners = list(roof.outline)
        for other in eaves:
            if side.east * other.east + side.south * other.south < 0.9999:
                corners = clip(corners, Line(*side.nearer_than(other)[:3]))
        if len(corners) > 2:
            yield _Slope(corners, side)


def _color(roof: Roof, light: float, style: SiteStyle, landscape: Landscape) -> str:
    """`light` runs from −1, for a slope that faces away from the sun, to 1."""
    if not style.wash:
        usual = landscape.roof_colors
        color = landscape.notable_roof if roof.notable else usual[int(roof.variation * len(usual))]
        return lighten(color, 0.19 * light - 0.03)
    if roof.notable:
        return mix(style.colors["landmark_light"], style.colors["landmark_dark"], 0.48 - 0.3 * light)
    depth = 0.3 + 0.06 * int(roof.variation * 3) - 0.2 * light
    return mix(style.colors["roof_light"], style.colors["roof_dark"], depth)


def _chimneys(slopes: Sequence[tuple[Roof, _Slope]], style: SiteStyle, cell_m: float) -> Iterator[str]:
    """A chimney on the first slope of most roofs that have room for one."""
    stacks, flues, last = [], [], None
    for roof, (corners, eaves) in slopes:
        x, y = centre(corners)
        if roof is not last and eaves.depth((x, y)) * cell_m > 0.9 and hash01(x, y) < 0.75:
            slide = (hash01(x, y, 1) - 0.5) * 0.45 * eaves.length
            spot = x + slide * eaves.south + 0.2 * eaves.east, y - slide * eaves.east + 0.2 * eaves.south
            turn = math.atan2(eaves.south, eaves.east)
            stacks.append(_square(spot, 0.55 / cell_m, turn))
            flues.append(_square(spot, 0.25 / cell_m, turn))
        last = roof
    yield from batched(fill, stacks, style.tone(STONE), 0.06)
    yield from batched(paint, flues, style.ink)


def _square(at: Point, reach: float, turn: float) -> str:
    corners = (turn + (quarter + 0.5) * math.pi / 2 for quarter in range(4))
    return polygon((at[0] + reach * math.cos(each), at[1] + reach * math.sin(each)) for each in corners)
