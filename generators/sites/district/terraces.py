"""Lines a paved block with houses that stand wall to wall.

Each side, the longest first, takes a strip one house deep, which is cut into lots. What is left is the court
behind the houses, and a passage through one strip leads to it.
"""

from generators.catalog.land_uses import LandUse
from generators.seeds import Stream
from generators.sites.district.blocks import Block
from generators.sites.district.houses import SMALLEST, Contents, House
from generators.sites.district.land_uses import Zone
from generators.sites.district.open_spaces import add_props, scatter_trees
from generators.sites.urban.polygons import (
    Line,
    Polygon,
    area,
    blunted,
    clip,
    contains,
    distance,
    halves,
    inset,
    line_through,
    rectangle,
    sides,
    span,
    tidied,
)

_NARROWEST = 2.8
_PASSAGE = 1.6
_COURT = 45


def build_terraces(block: Block, contents: Contents, stream: Stream) -> None:
    left, served = block.outline, set[Zone]()
    needs_way_in = True
    for a, b in sorted(sides(block.outline), key=lambda side: -distance(*side)):
        front = line_through(a, b)
        frontage = [front.along(point) for point in left if front.depth(point) < 0.05]
        if len(frontage) < 2 or max(frontage) - min(frontage) < _NARROWEST:
            continue
        start, end = min(frontage), max(frontage)
        depth, thickness = block.use.depth[1], span(left, front)[1]
        if thickness < 2 * depth + 2 and left is block.outline:
            depth = thickness / 2 if thickness > 2 * block.use.depth[0] - 1.5 else thickness
        left, strip = halves(left, front.moved(depth))
        way_in = needs_way_in and thickness > 2 * depth + 3
        needs_way_in &= not _cut_lots(
            block, strip, front, (start, end, depth), way_in, served, contents, stream
        )
    if area(left) > _COURT and (court := inset(tidied(left), 0.8)):
        if stream.chance(block.use.court_garden):
            contents.add_ground("garden", court)
        scatter_trees(court, 60, contents, stream)


def _cut_lots(
    block: Block,
    strip: Polygon,
    front: Line,
    extent: tuple[float, float, float],
    way_in: bool,
    served: set[Zone],
    contents: Contents,
    stream: Stream,
) -> bool:
    """Build along one strip. Returns whether a passage leads through it."""
    at, end, depth = extent
    halfway, passage = (at + end) / 2, False
    while strip:
        zone = block.zone_at(front.point(at + 2.5, 3))
        use = _lot_use(block, zone, served)
        stop = at + stream.uniform(*use.width)
        if end - stop < use.width[0] * 0.7:
            stop = end if end - at < use.width[1] * 1.15 else (at + end) / 2
        if stop < end:
            strip, lot = halves(strip, front.across(stop))
        else:
            lot, strip = strip, []
        if use.form == "open":
            contents.add_ground(use.ground, lot)
            add_props(use, lot, contents, stream)
        else:
            _build(lot, front, (at, stop, depth), use, contents, stream)
        at = stop
        wanted = way_in and not passage and at > halfway - 3
        if end - at > _PASSAGE + _NARROWEST + 0.5 and (wanted or stream.chance(use.passage_chance)):
            at, passage = at + _PASSAGE, True
            strip = clip(strip, front.across(at))
    return passage


def _lot_use(block: Block, zone: Zone, served: set[Zone]) -> LandUse:
    """The land use of the next lot. A notable zone gets one lot, and after that the block's use applies."""
    if zone.use.form not in ("rows", "open") or zone in served:
        return block.use
    if zone.use.notable:
        served.add(zone)
    return zone.use


def _build(
    lot: Polygon,
    front: Line,
    extent: tuple[float, float, float],
    use: LandUse,
    contents: Contents,
    stream: Stream,
) -> None:
    start, stop, room = extent
    depth = min(room, stream.uniform(*use.depth))
    body = clip(lot, front.moved(depth).flipped())
    size = area(body)
    if size < 0.99 * (stop - start) * depth or len(body) != 4:
        size = area(body := tidied(blunted(body, 2), 0.3))
    if size < SMALLEST:
        return
    parts = [body]
    if room - depth > 1.2 and stop - start > 4.5 and stream.chance(use.wing_chance * 2):
        side = start if stream.chance(0.5) else stop - 3
        wing = rectangle(front, side + 0.01, side + 2.99, depth / 2, room - 0.01)
        if all(contains(lot, corner) for corner in wing):
            parts.append(wing)
    contents.houses.append(House(parts, front.point((start + stop) / 2, 0.5)))
