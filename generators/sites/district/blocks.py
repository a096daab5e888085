"""Cuts parcels into blocks, by binary space partitioning.

A block is cut while it is too large for its land use or mixes uses. Candidate cuts lie between zones of
different uses. The best has the lowest Gini impurity and misses pinned zones and kept houses.
"""

from bisect import bisect_right, insort
from collections import Counter
from collections.abc import Iterator, Mapping, Sequence
from itertools import combinations
from math import sqrt
from typing import NamedTuple

from generators.catalog.land_uses import LAND_USES, LandUse
from generators.seeds import Stream
from generators.sites.district.land_uses import LANDMARKS, Zone
from generators.sites.urban.polygons import (
    Line,
    Point,
    Polygon,
    area,
    between,
    blunted,
    clip,
    distance,
    line_through,
    middle,
    sides,
    span,
    tidied,
)
from generators.sites.urban.vector_map import snapped

_THINNEST, _THINNEST_FORCED = 7.5, 5
_MIXED_AREA_LIMIT = 300
_SMALLEST = 24
_LANDMARK_ROOM = 560


class Block(NamedTuple):
    path: str
    """The number of its parcel, a colon, and then the side of each cut on which it lies."""
    outline: Polygon
    use: LandUse
    zones: Sequence[Zone]
    """The zones that lie in it, or else the nearest one."""
    lanes: Sequence[tuple[Point, Point]] | None
    """The `lanes` of its parcel: None if it is paved all round."""

    def zone_at(self, point: Point) -> Zone:
        if len(self.zones) == 1:
            return self.zones[0]
        return min(self.zones, key=lambda zone: distance(zone.point, point))


def as_block(
    path: str, outline: Polygon, zones: Sequence[Zone], lanes: Sequence[tuple[Point, Point]] | None
) -> Block:
    """A block with the land use of its zones: pinned ones decide first, then notable ones, then the most."""
    zones = zones or [Zone((-1, -1), middle(outline), LAND_USES["houses" if lanes is None else "cottages"])]
    names = [zone.use.name for zone in zones]
    votes = {name: names.count(name) for name in set(names)}

    def rank(zone: Zone) -> tuple[bool, bool, bool, float]:
        built = zone.use.form != "open"
        spare = lanes is not None and not built and not zone.use.displaces_cottages
        return zone.pinned, zone.required, not spare, votes[zone.use.name] + built / 2

    use = max({(zone.use.name, zone.pinned): zone for zone in zones}.values(), key=rank).use
    if use.form == "rows":
        plain = dict.fromkeys(
            [zone.use for zone in zones if zone.use.form == "rows" and not zone.use.notable]
        )
        use = max(plain, key=lambda each: votes[each.name], default=LAND_USES["houses"])
    return Block(path, outline, use, zones, lanes)


def divide(block: Block, obstacles: Sequence[Polygon], stream: Stream) -> Iterator[Block]:
    """The block, or the blocks into which lanes cut it. Lanes go round the obstacles if they can."""
    size, paved = area(block.outline), block.lanes is None
    others = [zone for zone in block.zones if zone.use.group != block.use.group]
    pinned = block.use.form != "rows" and any(zone.pinned for zone in block.zones)
    demanding = size > _LANDMARK_ROOM if block.use.form in LANDMARKS else pinned
    forced = bool(others) and (demanding or any(zone.required for zone in others))
    large = size > block.use.block_area * stream.uniform(0.75, 1.2)
    wanted = paved and (large or (others and size > _MIXED_AREA_LIMIT and block.use.form not in LANDMARKS))
    cut = _best_cut(block, obstacles, forced, stream) if forced or wanted else None
    if cut is None:
        yield block
        return
    lane = (block.use.lane_width + 0.6 * (size > 1300)) if paved else 0
    for number, line in enumerate((cut, cut.flipped())):
        outline = tidied(snapped(blunted(clip(block.outline, line.moved(lane / 2)), 3.5)))
        if area(outline) > _SMALLEST:
            zones = _zones_on_side(block.zones, line, first=not number)
            half = as_block(
                f"{block.path}{number}", outline, zones or [_stand_in(block, outline)], block.lanes
            )
            yield from divide(half, obstacles, stream)


def _zones_on_side(zones: Sequence[Zone], line: Line, first: bool) -> list[Zone]:
    """The zones on the inner side of a cut. A landmark stays only on the side that has more of its zones."""
    inside = [zone for zone in zones if line.depth(zone.point) > 0]
    if not any(zone.use.form in LANDMARKS for zone in inside):
        return inside
    here, both = (Counter(zone.use.name for zone in each) for each in (inside, zones))
    pinned = {zone.use.name for zone in inside if zone.pinned}

    def stays(use: LandUse) -> bool:
        return use.form not in LANDMARKS or use.name in pinned or 2 * here[use.name] + first > both[use.name]

    def demoted(zone: Zone) -> Zone:
        return zone._replace(use=LAND_USES["graveyard" if zone.use.form == "temple" else "square"])

    return [zone if stays(zone.use) else demoted(zone) for zone in inside]


def _stand_in(block: Block, outline: Polygon) -> Zone:
    """A zone for a block that holds none: a copy of the nearest, with a plain use if that one is notable."""
    near = block.zone_at(middle(outline))
    if near.use.form in LANDMARKS:
        return Zone(near.tile, middle(outline), LAND_USES["square" if block.lanes is None else "green"])
    return Zone(near.tile, middle(outline), LAND_USES["houses"] if near.use.notable else near.use)


def _best_cut(block: Block, obstacles: Sequence[Polygon], forced: bool, stream: Stream) -> Line | None:
    zones, best, least = block.zones, None, 1e9
    points = [(zone.point, zone.use.group) for zone in zones]
    mixed = len({group for _, group in points}) > 1
    pairs = combinations(points if mixed else (), 2)
    seams = [between(a, b) for (a, one), (b, two) in pairs if one != two and distance(a, b) < 17]
    required = [zone for zone in zones if zone.required]
    thinnest = _THINNEST_FORCED if forced else _THINNEST
    for axis in _axes(block, stream):
        low, high = span(block.outline, axis)
        depths: dict[str, list[float]] = {}
        for point, group in points if mixed else ():
            insort(depths.setdefault(group, []), axis.depth(point))
        spared = [(axis.depth(zone.point), 8 + 40 * zone.pinned) for zone in required]
        taken = [span(obstacle, axis) for obstacle in obstacles]
        even = low + (high - low) * stream.uniform(0.38, 0.62)
        for depth in dict.fromkeys((even, *(round(axis.depth(seam) / 2) * 2.0 for seam in seams))):
            room = min(depth - low, high - depth)
            if room < thinnest + 1:
                continue
            cost = _impurity(depths, depth) - min(room, 18) / 2 - (high - low) / 6 if mixed else low - high
            if spared or taken:
                cost += sum([penalty for at, penalty in spared if abs(at - depth) < 3])
                cost += 40 * sum([near - 1 < depth < far + 1 for near, far in taken])
            if cost < least:
                best, least = axis.moved(depth), cost
    return best


def _axes(block: Block, stream: Stream) -> Iterator[Line]:
    """Three slightly skewed directions to cut: along the longest side, and across the two longest."""
    first, second, *_ = sorted(sides(block.outline), key=lambda side: -distance(*side))
    longest = line_through(*first)
    for line in (longest.across(0), longest, line_through(*second).across(0)):
        lean = stream.uniform(-block.use.skew, block.use.skew)
        length = sqrt(1 + lean * lean)
        yield Line((line.nx - lean * line.ny) / length, (line.ny + lean * line.nx) / length, 0)


def _impurity(depths: Mapping[str, Sequence[float]], cut: float) -> float:
    """The Gini impurity of the two sides of a cut, weighted by their sizes. `depths` are sorted."""
    near = far = near_squares = far_squares = 0
    for group in depths.values():
        before = bisect_right(group, cut)
        beyond = len(group) - before
        near, near_squares = near + before, near_squares + before * before
        far, far_squares = far + beyond, far_squares + beyond * beyond
    return 9 * ((near and near - near_squares / near) + (far and far - far_squares / far))
