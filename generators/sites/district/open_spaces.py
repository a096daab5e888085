"""What stands on open ground: trees, wells, stalls and graves."""

from collections.abc import Iterator, Sequence

from generators.seeds import Stream
from generators.sites.district.houses import Fabric
from generators.sites.district.land_uses import Use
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


def lay_out(use: Use, outline: Polygon, fabric: Fabric, stream: Stream, paved: bool = False) -> None:
    """Furnish a piece of open ground. Paths cross it only if it is `paved` all round."""
    size = area(outline)
    if size < 20:
        return
    heart = middle(outline)
    if use.name == "market":
        _market(outline, fabric, stream)
    elif use.name == "square" and size > 60:
        fabric.prop(stream.choice(("well", "well", "statue")), heart, 2.25)
    elif use.name == "yard":
        for corner in inset(outline, 1.5)[:3]:
            fabric.prop(stream.choice(("crate", "barrel")), corner, 1)
    elif use.name == "orchard":
        for _, point in _lattice(inset(outline, 1.5), 3.8, 3.8):
            fabric.prop("tree", point, _CROWNS[0])
    elif use.name == "graveyard":
        _graves(outline, fabric, stream)
    elif use.name == "pond":
        _pond(inset(outline, 1.2), fabric)
    elif use.name in ("garden", "green"):
        _green(outline, fabric, stream, paved and size > _PARK / 3, use.name == "green")


def scatter_trees(
    outline: Polygon, each: float, fabric: Fabric, stream: Stream, taken: Sequence[Polygon] = ()
) -> None:
    """About one tree to `each` square squares, none on the ground that is `taken`."""
    if len(outline) < 3:
        return
    left, top, right, bottom = bounds(outline)
    planted: list[Point] = []
    for _ in range(int((right - left) * (bottom - top) / each + stream.uniform())):
        point = stream.uniform(left, right), stream.uniform(top, bottom)
        free = contains(outline, point) and all(distance(point, other) > 2.4 for other in planted)
        if free and not any(contains(ground, point) for ground in taken):
            planted.append(point)
            fabric.prop("tree", point, stream.choice(_CROWNS))


def _lattice(outline: Polygon, along: float, across: float) -> Iterator[tuple[Line, Point]]:
    """Points in rows that follow the longest side, with that side."""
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


def _market(outline: Polygon, fabric: Fabric, stream: Stream) -> None:
    heart, large = middle(outline), area(outline) > 350
    if large:
        fabric.prop(stream.choice(("well", "statue")), heart, 3.5)
    for grain, point in _lattice(inset(outline, 2.5), 4.6, 6):
        if stream.chance(0.62) and not (large and distance(point, heart) < 6.5):
            along, depth = grain.along(point), grain.depth(point)
            stall = rectangle(grain, along - 1.5, along + 1.5, depth - 1, depth + 1)
            fabric.plot("stall", stall, Tier.PROPS)


def _graves(outline: Polygon, fabric: Fabric, stream: Stream) -> None:
    for grain, point in _lattice(inset(outline, 1.6), 1.9, 3):
        if stream.chance(0.62):
            along, depth = grain.along(point), grain.depth(point)
            fabric.plot(
                "grave", rectangle(grain, along - 0.4, along + 0.4, depth - 0.75, depth + 0.75), Tier.PROPS
            )
    scatter_trees(outline, 220, fabric, stream)


def _pond(bank: Polygon, fabric: Fabric) -> None:
    if len(bank) > 2:
        start = between(bank[-1], bank[0])
        fabric.plot("water", rounded([start, *bank, start])[:-1])


def _green(outline: Polygon, fabric: Fabric, stream: Stream, paths: bool, wild: bool) -> None:
    heart, size = middle(outline), area(outline)
    taken = []
    if paths:
        gates = [between(a, b, stream.uniform(0.35, 0.65)) for a, b in sides(outline) if distance(a, b) > 10]
        for gate in gates:
            bend = between(between(gate, heart), stream.choice(outline), 0.16 * wild)
            fabric.path(rounded([between(heart, gate, 1 + 1 / distance(heart, gate)), bend, heart]))
        fabric.path([heart], 6)
        fabric.prop("statue", heart, 2.25)
    elif wild and size > _PARK / 2:
        pond = [between(between(heart, outline[0], 0.3), corner, 0.28) for corner in outline]
        _pond(pond, fabric)
        taken.append(pond)
    scatter_trees(inset(outline, 1), 32 if paths and wild else 90, fabric, stream, taken)
