"""Strings cottages along country lanes, each in its croft."""

from generators.seeds import Stream
from generators.sites.district.blocks import Block
from generators.sites.district.houses import Fabric, House
from generators.sites.district.land_uses import USES, Site
from generators.sites.district.open_spaces import lay_out, scatter_trees
from generators.sites.urban.polygons import (
    Line,
    Point,
    Polygon,
    area,
    clear_of,
    clip,
    contains,
    distance,
    line_through,
    rectangle,
    sides,
    span,
    tidied,
)

_CROFT = 21


def straggle(block: Block, fabric: Fabric, stream: Stream) -> None:
    """Cottages a little back from each lane, with a path to the door and a croft behind."""
    left, served = block.outline, set[Site]()
    built: list[Polygon] = []
    for a, b in sorted(block.lanes or (), key=lambda lane: -distance(*lane)):
        lane = line_through(a, b)
        verge, at, end = span(block.outline, lane)[0], lane.along(a) + 3, lane.along(b) - 3
        while verge < 4 and at + 4 < end:
            site = block.site_at(lane.point(at + 3, verge + 4))
            use = site.use if site.use.form == "rows" and site not in served else USES["cottages"]
            width, depth = stream.uniform(*use.width), stream.uniform(*use.depth)
            if not use.notable and use.name == "cottages" and stream.chance(0.3):
                width, depth = depth, width
            near = verge + stream.uniform(0.2, 1.6)
            body = rectangle(lane, at, at + width, near, near + depth)
            if at + width > end or not _fits(body, block.outline, built):
                at += 1.5
                continue
            gap = (
                stream.uniform(1.8, 4.5) if use.name == "cottages" or use.notable else stream.uniform(0.8, 2)
            )
            if site.use.form != "open":
                served.update([site] * use.notable)
                built += _cottage(body, lane, (at, width, near, depth), block, built, fabric, stream)
                _croft(
                    rectangle(lane, at - gap / 3, at + width + gap / 3, near + depth + 1, _CROFT),
                    left,
                    fabric,
                    stream,
                )
            at += width + gap
        if verge < 4:
            left = clip(left, lane.moved(_CROFT))
    _fill_the_middle(block, built, fabric, stream)


def _fits(body: Polygon, outline: Polygon, built: list[Polygon]) -> bool:
    return all(contains(outline, corner) for corner in body) and all(clear_of(body, b) == body for b in built)


def _cottage(
    body: Polygon,
    lane: Line,
    place: tuple[float, float, float, float],
    block: Block,
    built: list[Polygon],
    fabric: Fabric,
    stream: Stream,
) -> list[Polygon]:
    """Build one, and return the ground that others must keep off."""
    at, width, near, depth = place
    parts, door = [body], at + width / 2
    wing = rectangle(lane, at, at + 3.2, near + depth / 2, near + depth + 2.6)
    if width > 5.5 and stream.chance(0.4) and _fits(wing, block.outline, built):
        parts.append(wing)
    fabric.houses.append(House(parts, lane.point(door, near + 0.5)))
    fabric.path([lane.point(door, 0), lane.point(door, near + 0.3)])
    return [rectangle(lane, at - 0.7, at + width + 0.7, 0, near + depth + 0.7), *parts[1:]]


def _croft(ground: Polygon, left: Polygon, fabric: Fabric, stream: Stream) -> None:
    for a, b in sides(left):
        ground = clip(ground, line_through(a, b).moved(0.6))
    if left and area(ground) > 25 and stream.chance(0.75):
        terrain = stream.choice(("garden", "field", "garden", "yard"))
        fabric.plot(terrain, ground)


def _fill_the_middle(block: Block, built: list[Polygon], fabric: Fabric, stream: Stream) -> None:
    """The open tiles become plots, as far as the cottages and crofts leave them room."""
    taken = built + [
        list(shape.points)
        for shape in fabric.shapes
        if shape.terrain in ("garden", "field", "yard") and contains(block.outline, shape.points[0])
    ]
    grain = line_through(*block.outline[:2])
    for site in block.sites:
        if site.use.form == "open" and site.use.ground != "grass":
            ground = _around(site.point, grain, 6)
            for obstacle in taken:
                ground = ground and clear_of(ground, obstacle)
            for a, b in sides(block.outline):
                ground = clip(ground, line_through(a, b))
            if area(ground := tidied(ground)) > 30:
                taken.append(ground)
                fabric.plot(site.use.ground, ground)
                lay_out(site.use, ground, fabric, stream)
    scatter_trees(block.outline, 130, fabric, stream, taken)


def _around(point: Point, grain: Line, reach: float) -> Polygon:
    along, depth = grain.along(point), grain.depth(point)
    return rectangle(grain, along - reach, along + reach, depth - reach, depth + reach)
