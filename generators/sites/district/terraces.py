"""Lines a paved block with houses that stand wall to wall.

Each side, the longest first, takes a strip one house deep, which is cut into lots. What is left is the court
behind the houses, and a passage through one strip leads to it.

A kernel cuts the lots, and draws from the block's random stream. It stops at each lot of open ground, whose
props draw from the same stream. Then it runs again, and goes past that lot with the stream as they left it.
"""

import numpy as np
from numpy.typing import NDArray

from generators.catalog.land_uses import LandUse
from generators.jit import inlined, kernel
from generators.seeds import Stream, resume, state_of
from generators.sites.district.blocks import Block
from generators.sites.district.houses import SMALLEST, Contents, House
from generators.sites.district.open_spaces import add_props, scatter_trees
from generators.sites.urban import polygons
from generators.sites.urban.polygon_kernels import (
    Corners,
    Line,
    area,
    blunted,
    contains,
    half,
    length,
    line_through,
    point_on,
    tidied,
)
from generators.sites.urban.polygons import Point, Polygon
from generators.sites.urban.stream_kernels import Words, uniform

Floats = NDArray[np.float64]

_NARROWEST = 2.8
_PASSAGE = 1.6
_COURT = 45
_X, _Y, _FORM, _NOTABLE, _LEAST_WIDTH, _MOST_WIDTH, _LEAST_DEPTH, _MOST_DEPTH, _PASSAGES, _WINGS = range(10)
"""The columns of the table of zones. Its last row is the block's own land use."""
_ROWS, _OPEN, _OTHER = range(3)
_FORMS = {"rows": _ROWS, "open": _OPEN}
_FINISHED = -1


def build_terraces(block: Block, contents: Contents, stream: Stream) -> None:
    outline, uses = np.array(block.outline, float), [*(zone.use for zone in block.zones), block.use]
    points = [*(zone.point for zone in block.zones), (0.0, 0.0)]
    zones = np.array([_row(point, use) for point, use in zip(points, uses, strict=True)], float)
    states = [state_of(stream)]
    while True:
        random = np.array(states, np.uint64)
        corners, houses, left, zone = _cut_block(outline, zones.copy(), random)
        resume(stream, random.item(0))
        ground = [(x, y) for x, y in left.tolist()]
        if zone == _FINISHED:
            break
        contents.add_ground(uses[zone].ground, ground)
        add_props(uses[zone], ground, contents, stream)
        states.append(state_of(stream))
    contents.houses += [
        House([corners[start:wing], corners[wing:end]] if wing < end else [corners[start:end]], front)
        for start, wing, end, front in houses
    ]
    _plant_court(ground, block.use, contents, stream)


def _row(point: Point, use: LandUse) -> tuple[float, ...]:
    form = _FORMS.get(use.form, _OTHER)
    return *point, form, use.notable, *use.width, *use.depth, use.passage_chance, use.wing_chance


def _plant_court(ground: Polygon, use: LandUse, contents: Contents, stream: Stream) -> None:
    if polygons.area(ground) > _COURT and (court := polygons.inset(polygons.tidied(ground), 0.8)):
        if stream.chance(use.court_garden):
            contents.add_ground("garden", court)
        scatter_trees(court, 60, contents, stream)


_Built = tuple[int, int, int, Point]
"""Where a house's corners start, where its wing's start and end, and where its door should be."""


@kernel
def _cut_block(
    outline: Corners, zones: Floats, random: Words
) -> tuple[list[Point], list[_Built], Corners, int]:
    """Gives the houses' corners, the houses, and then the court and `_FINISHED`, or an open lot and its zone.

    `random` holds the stream's state, and then its state after each open lot that is done.
    """
    corners, houses = [(0.0, 0.0) for _ in range(0)], [(0, 0, 0, (0.0, 0.0)) for _ in range(0)]
    count, left, whole, needs_way_in, open_lots = len(outline), outline, True, True, 0
    lengths = np.empty(count)
    for at in range(count):
        lengths[at] = length(
            outline[at, 0] - outline[(at + 1) % count, 0], outline[at, 1] - outline[(at + 1) % count, 1]
        )
    for _ in range(count):
        a = 0
        for other in range(count):
            a = other if lengths[other] > lengths[a] else a
        lengths[a], b = -1, (a + 1) % count
        front = nx, ny, offset = line_through(outline[a, 0], outline[a, 1], outline[b, 0], outline[b, 1])
        start, end, thickness = _frontage(left, front)
        if end - start < _NARROWEST:
            continue
        depth = zones[-1, _MOST_DEPTH]
        if thickness < 2 * depth + 2 and whole:
            depth = thickness / 2 if thickness > 2 * zones[-1, _LEAST_DEPTH] - 1.5 else thickness
        back = nx, ny, offset + depth
        left, strip, whole = half(left, back, True), half(left, back, False), False
        way_in, halfway = needs_way_in and thickness > 2 * depth + 3, (start + end) / 2
        while len(strip):
            zone = _lot_use(zones, point_on(front, start + 2.5, 3.0))
            stop = start + uniform(random, zones[zone, _LEAST_WIDTH], zones[zone, _MOST_WIDTH])
            if end - stop < zones[zone, _LEAST_WIDTH] * 0.7:
                stop = end if end - start < zones[zone, _MOST_WIDTH] * 1.15 else (start + end) / 2
            lot = half(strip, (ny, -nx, stop), False) if stop < end else strip
            strip = half(strip, (ny, -nx, stop), True) if stop < end else strip[:0]
            if zones[zone, _FORM] != _OPEN:
                _build(lot, front, (start, stop, depth), zones[zone], random, corners, houses)
            elif (open_lots := open_lots + 1) < len(random):
                random[0] = random[open_lots]
            else:
                return corners, houses, lot, zone
            start, wanted = stop, way_in and stop > halfway - 3
            roomy = end - start > _PASSAGE + _NARROWEST + 0.5
            if roomy and (wanted or uniform(random, 0.0, 1.0) < zones[zone, _PASSAGES]):
                start, way_in, needs_way_in = start + _PASSAGE, False, False
                strip = half(strip, (ny, -nx, start), True)
    return corners, houses, left, _FINISHED


@inlined
def _frontage(ground: Corners, front: Line) -> tuple[float, float, float]:
    """Where the ground starts and ends along a line that it lies on, and how deep it is behind that."""
    (nx, ny, offset), start, end, thickness = front, np.inf, -np.inf, -np.inf
    for at in range(len(ground)):
        x, y = ground[at, 0], ground[at, 1]
        thickness = max(thickness, x * nx + y * ny - offset)
        if x * nx + y * ny - offset < 0.05:
            start, end = min(start, x * ny - y * nx), max(end, x * ny - y * nx)
    return start, end, thickness


@inlined
def _lot_use(zones: Floats, point: Point) -> int:
    """The row of the next lot's land use. A notable zone gets one lot, and after that the block's applies."""
    zone, least = 0, np.inf
    for other in range(len(zones) - 1):
        gap = length(zones[other, _X] - point[0], zones[other, _Y] - point[1])
        if gap < least:
            zone, least = other, gap
    if zones[zone, _FORM] == _OTHER or zones[zone, _NOTABLE] > 1:
        return len(zones) - 1
    zones[zone, _NOTABLE] *= 2
    return zone


@kernel
def _build(
    lot: Corners,
    front: Line,
    extent: tuple[float, float, float],
    use: Floats,
    random: Words,
    corners: list[Point],
    houses: list[_Built],
) -> None:
    (start, stop, room), (nx, ny, offset) = extent, front
    depth = min(room, uniform(random, use[_LEAST_DEPTH], use[_MOST_DEPTH]))
    body = half(lot, (-nx, -ny, -(offset + depth)), True)
    if area(body) < 0.99 * (stop - start) * depth or len(body) != 4:
        body = tidied(blunted(body, 2.0), 0.3)
    if area(body) < SMALLEST:
        return
    first = len(corners)
    for at in range(len(body)):
        corners.append((body[at, 0], body[at, 1]))
    if room - depth > 1.2 and stop - start > 4.5 and uniform(random, 0.0, 1.0) < use[_WINGS] * 2:
        side = start if uniform(random, 0.0, 1.0) < 0.5 else stop - 3
        left, right, near, far = side + 0.01, side + 2.99, depth / 2, room - 0.01
        wing, inside = ((left, near), (right, near), (right, far), (left, far)), True
        for along, behind in wing:
            x, y = point_on(front, along, behind)
            inside &= contains(lot, x, y)
        for along, behind in wing:
            if inside:
                corners.append(point_on(front, along, behind))
    houses.append((first, first + len(body), len(corners), point_on(front, (start + stop) / 2, 0.5)))
