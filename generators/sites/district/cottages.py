"""Builds detached cottages along country lanes, each with a croft: a garden or field behind it."""

from generators.catalog.land_uses import LAND_USES
from generators.seeds import Stream
from generators.sites.district.blocks import Block
from generators.sites.district.houses import Contents, House
from generators.sites.district.land_uses import Zone
from generators.sites.district.open_spaces import add_props, scatter_trees
from generators.sites.urban.polygons import (
    Line,
    Point,
    Polygon,
    area,
    clear_of,
    clip,
    contains,
    distance,
    fits,
    line_through,
    rectangle,
    sides,
    span,
    tidied,
)

_CROFT = 21


def build_cottages(block: Block, contents: Contents, stream: Stream) -> None:
    """Walks along each lane, the longest first, and builds a cottage wherever one fits."""
    left, served = block.outline, set[Zone]()
    built: list[Polygon] = []
    for a, b in sorted(block.lanes or (), key=lambda lane: -distance(*lane)):
        lane = line_through(a, b)
        verge, at, end = span(block.outline, lane)[0], lane.along(a) + 3, lane.along(b) - 3
        while verge < 4 and at + 4 < end:
            zone = block.zone_at(lane.point(at + 3, verge + 4))
            use = zone.use if zone.use.form == "rows" and zone not in served else LAND_USES["cottages"]
            width, depth = stream.uniform(*use.width), stream.uniform(*use.depth)
            if not use.notable and use.detached and stream.chance(0.3):
                width, depth = depth, width
            near = verge + stream.uniform(0.2, 1.6)
            body = rectangle(lane, at, at + width, near, near + depth)
            if at + width > end or not fits(body, block.outline, built):
                at += 1.5
                continue
            gap = stream.uniform(1.8, 4.5) if use.detached or use.notable else stream.uniform(0.8, 2)
            if zone.use.form != "open":
                served.update([zone] * use.notable)
                built += _cottage(body, lane, (at, width, near, depth), block, built, contents, stream)
                croft = rectangle(lane, at - gap / 3, at + width + gap / 3, near + depth + 1, _CROFT)
                _croft(croft, left, contents, stream)
            at += width + gap
        if verge < 4:
            left = clip(left, lane.moved(_CROFT))
    _fill_the_middle(block, built, contents, stream)


def _cottage(
    body: Polygon,
    lane: Line,
    place: tuple[float, float, float, float],
    block: Block,
    built: list[Polygon],
    contents: Contents,
    stream: Stream,
) -> list[Polygon]:
    """Adds one cottage and its path. Returns the ground that later cottages must keep off."""
    at, width, near, depth = place
    parts, door = [body], at + width / 2
    wing = rectangle(lane, at, at + 3.2, near + depth / 2, near + depth + 2.6)
    if width > 5.5 and stream.chance(0.4) and fits(wing, block.outline, built):
        parts.append(wing)
    contents.houses.append(House(parts, lane.point(door, near + 0.5)))
    contents.path([lane.point(door, 0), lane.point(door, near + 0.3)])
    return [rectangle(lane, at - 0.7, at + width + 0.7, 0, near + depth + 0.7), *parts[1:]]


def _croft(ground: Polygon, left: Polygon, contents: Contents, stream: Stream) -> None:
    for a, b in sides(left):
        ground = clip(ground, line_through(a, b).moved(0.6))
    if left and area(ground) > 25 and stream.chance(0.75):
        terrain = stream.choice(("garden", "field", "garden", "yard"))
        contents.add_ground(terrain, ground)


def _fill_the_middle(block: Block, built: list[Polygon], contents: Contents, stream: Stream) -> None:
    """Adds ground for the block's open zones, and trees, where cottages and crofts leave room."""
    taken = built + [
        list(shape.points)
        for shape in contents.shapes
        if shape.terrain in ("garden", "field", "yard") and contains(block.outline, shape.points[0])
    ]
    grain = line_through(*block.outline[:2])
    for zone in block.zones:
        if zone.use.form == "open" and zone.use.ground != "grass":
            ground = _around(zone.point, grain, 6)
            for obstacle in taken:
                ground = ground and clear_of(ground, obstacle)
            for a, b in sides(block.outline):
                ground = clip(ground, line_through(a, b))
            if area(ground := tidied(ground)) > 30:
                taken.append(ground)
                contents.add_ground(zone.use.ground, ground)
                add_props(zone.use, ground, contents, stream)
    scatter_trees(block.outline, 130, contents, stream, taken)


def _around(point: Point, grain: Line, reach: float) -> Polygon:
    along, depth = grain.along(point), grain.depth(point)
    return rectangle(grain, along - reach, along + reach, depth - reach, depth + reach)
