"""What stands on open ground: trees, wells, stalls and graves."""

from collections.abc import Iterator, Sequence

from generators.catalog.land_uses import LandUse
from generators.seeds import Stream
from generators.sites.district.houses import Contents
from generators.sites.urban.polygons import (
    Line,
    Point,
    Polygon,
    area,
    between,
    bounds,
    contains,
    distance,
    inset,
    longest_side,
    middle,
    rectangle,
    rounded,
    sides,
    span,
)
from generators.sites.urban.vector_map import Tier

_CROWNS = (3, 3.75, 4.5)
_PARK = 700


def add_props(
    use: LandUse, outline: Polygon, contents: Contents, stream: Stream, paved: bool = False
) -> None:
    """Adds the props of a piece of open ground. Paths cross it only if it is `paved` all round."""
    size = area(outline)
    if size < 20:
        return
    centre = middle(outline)
    if use.props == "stalls":
        _market(outline, contents, stream)
    elif use.props == "monument" and size > 60:
        contents.prop(stream.choice(("well", "well", "statue")), centre, 2.25)
    elif use.props == "stores":
        for corner in inset(outline, 1.5)[:3]:
            contents.prop(stream.choice(("crate", "barrel")), corner, 1)
    elif use.props == "orchard":
        for _, point in _lattice(inset(outline, 1.5), 3.8, 3.8):
            contents.prop("tree", point, _CROWNS[0])
    elif use.props == "graves":
        _graves(outline, contents, stream)
    elif use.props == "pond":
        _pond(inset(outline, 1.2), contents)
    elif use.props in ("garden", "park"):
        _green(outline, contents, stream, paved and size > _PARK / 3, use.props == "park")


def scatter_trees(
    outline: Polygon, each: float, contents: Contents, stream: Stream, taken: Sequence[Polygon] = ()
) -> None:
    """Adds about one tree per `each` squares of area, and none on the polygons that are `taken`."""
    if len(outline) < 3:
        return
    left, top, right, bottom = bounds(outline)
    planted: list[Point] = []
    for _ in range(int((right - left) * (bottom - top) / each + stream.uniform())):
        point = stream.uniform(left, right), stream.uniform(top, bottom)
        free = contains(outline, point) and all(distance(point, other) > 2.4 for other in planted)
        if free and not any(contains(ground, point) for ground in taken):
            planted.append(point)
            contents.prop("tree", point, stream.choice(_CROWNS))


def _lattice(outline: Polygon, along: float, across: float) -> Iterator[tuple[Line, Point]]:
    """Yields evenly spaced points inside the outline, each with the longest side, which their rows follow."""
    if len(outline) < 3:
        return
    grain = longest_side(outline)
    start, end = span(outline, grain.across(0))
    depth = span(outline, grain)[1]
    for row in range(int(depth / across) + 1):
        for step in range(int((end - start) / along) + 1):
            spare = (end - start) % along / 2, depth % across / 2
            point = grain.point(start + spare[0] + step * along, spare[1] + row * across)
            if contains(outline, point):
                yield grain, point


def _market(outline: Polygon, contents: Contents, stream: Stream) -> None:
    centre, large = middle(outline), area(outline) > 350
    if large:
        contents.prop(stream.choice(("well", "statue")), centre, 3.5)
    for grain, point in _lattice(inset(outline, 2.5), 4.6, 6):
        if stream.chance(0.62) and not (large and distance(point, centre) < 6.5):
            along, depth = grain.along(point), grain.depth(point)
            stall = rectangle(grain, along - 1.5, along + 1.5, depth - 1, depth + 1)
            contents.add_ground("stall", stall, Tier.PROPS)


def _graves(outline: Polygon, contents: Contents, stream: Stream) -> None:
    for grain, point in _lattice(inset(outline, 1.6), 1.9, 3):
        if stream.chance(0.62):
            along, depth = grain.along(point), grain.depth(point)
            grave = rectangle(grain, along - 0.4, along + 0.4, depth - 0.75, depth + 0.75)
            contents.add_ground("grave", grave, Tier.PROPS)
    scatter_trees(outline, 220, contents, stream)


def _pond(bank: Polygon, contents: Contents) -> None:
    if len(bank) > 2:
        start = between(bank[-1], bank[0])
        contents.add_ground("water", rounded([start, *bank, start])[:-1])


def _green(outline: Polygon, contents: Contents, stream: Stream, paths: bool, wild: bool) -> None:
    centre, size = middle(outline), area(outline)
    taken = []
    if paths:
        gates = [between(a, b, stream.uniform(0.35, 0.65)) for a, b in sides(outline) if distance(a, b) > 10]
        for gate in gates:
            bend = between(between(gate, centre), stream.choice(outline), 0.16 * wild)
            contents.path(rounded([between(centre, gate, 1 + 1 / distance(centre, gate)), bend, centre]))
        contents.path([centre], 6)
        contents.prop("statue", centre, 2.25)
    elif wild and size > _PARK / 2:
        pond = [between(between(centre, outline[0], 0.3), corner, 0.28) for corner in outline]
        _pond(pond, contents)
        taken.append(pond)
    scatter_trees(inset(outline, 1), 32 if paths and wild else 90, contents, stream, taken)
