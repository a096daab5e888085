"""Cuts parcels into blocks, with lanes where the solver's tiles change from one use to another."""

from collections import Counter
from collections.abc import Iterator, Sequence
from itertools import combinations
from math import sqrt
from typing import NamedTuple

from generators.seeds import Stream
from generators.sites.district.land_uses import LANDMARKS, USES, Site, Use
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

_THINNEST, _THINNEST_FIRM = 7.5, 5
_WORTH_PARTING = 300
_SMALLEST = 24
_LANDMARK_ROOM = 560


class Block(NamedTuple):
    path: str
    """The number of its parcel, a colon, and then the side of each cut on which it lies."""
    outline: Polygon
    use: Use
    sites: Sequence[Site]
    """Those in it, or else the nearest."""
    lanes: Sequence[tuple[Point, Point]] | None
    """As for its parcel."""

    def site_at(self, point: Point) -> Site:
        if len(self.sites) == 1:
            return self.sites[0]
        return min(self.sites, key=lambda site: distance(site.point, point))


def as_block(
    path: str, outline: Polygon, sites: Sequence[Site], lanes: Sequence[tuple[Point, Point]] | None
) -> Block:
    """A block has the use of its firmest sites. Among equals, building comes before open ground."""
    sites = sites or [Site((-1, -1), middle(outline), USES["houses" if lanes is None else "cottages"])]
    votes = Counter(site.use.name for site in sites)

    def rank(site: Site) -> tuple[bool, bool, bool, float]:
        built = site.use.form != "open"
        spare = lanes is not None and not built and site.use.name != "green"
        return site.pinned, site.firm, not spare, votes[site.use.name] + built / 2

    use = max({(site.use.name, site.pinned): site for site in sites}.values(), key=rank).use
    if use.form == "rows":
        plain = (site.use for site in sites if site.use.form == "rows" and not site.use.notable)
        use = max(plain, key=lambda each: votes[each.name], default=USES["houses"])
    return Block(path, outline, use, sites, lanes)


def divide(block: Block, obstacles: Sequence[Polygon], stream: Stream) -> Iterator[Block]:
    """The block, or the blocks into which lanes cut it. Lanes go round the obstacles if they can."""
    size, paved = area(block.outline), block.lanes is None
    others = [site for site in block.sites if site.use.group != block.use.group]
    pinned = block.use.form != "rows" and any(site.pinned for site in block.sites)
    demanding = size > _LANDMARK_ROOM if block.use.form in LANDMARKS else pinned
    forced = bool(others) and (demanding or any(site.firm for site in others))
    large = size > block.use.block * stream.uniform(0.75, 1.2)
    wanted = paved and (large or (others and size > _WORTH_PARTING and block.use.form not in LANDMARKS))
    cut = _best_cut(block, obstacles, forced, stream) if forced or wanted else None
    if cut is None:
        yield block
        return
    lane = (block.use.lane + 0.6 * (size > 1300)) if paved else 0
    for number, line in enumerate((cut, cut.flipped())):
        outline = tidied(snapped(blunted(clip(block.outline, line.moved(lane / 2)), 3.5)))
        if area(outline) > _SMALLEST:
            sites = _share(block.sites, line, first=not number)
            half = as_block(f"{block.path}{number}", outline, sites or [_spare(block, outline)], block.lanes)
            yield from divide(half, obstacles, stream)


def _share(sites: Sequence[Site], line: Line, first: bool) -> list[Site]:
    """The sites inside a line. A landmark that it cuts through goes to the side that has more of it."""
    inside = [site for site in sites if line.depth(site.point) > 0]
    if not any(site.use.form in LANDMARKS for site in inside):
        return inside
    here, both = (Counter(site.use.name for site in each) for each in (inside, sites))
    pinned = {site.use.name for site in inside if site.pinned}

    def stays(use: Use) -> bool:
        return use.form not in LANDMARKS or use.name in pinned or 2 * here[use.name] + first > both[use.name]

    return [
        site
        if stays(site.use)
        else site._replace(use=USES["square" if site.use.form != "temple" else "graveyard"])
        for site in inside
    ]


def _spare(block: Block, outline: Polygon) -> Site:
    """A stand-in for a block that holds no site: the nearest, or the ground around it if it is notable."""
    near = block.site_at(middle(outline))
    if near.use.form in LANDMARKS:
        return Site(near.tile, middle(outline), USES["square" if block.lanes is None else "green"])
    return Site(near.tile, middle(outline), USES["houses"] if near.use.notable else near.use)


def _best_cut(block: Block, obstacles: Sequence[Polygon], forced: bool, stream: Stream) -> Line | None:
    sites, best, least = block.sites, None, 1e9
    points = [(site.point, site.use.group) for site in sites]
    mixed = [(a, b) for (a, one), (b, two) in combinations(points, 2) if one != two]
    seams = [between(a, b) for a, b in mixed if distance(a, b) < 17]
    firm = [site for site in sites if site.firm]
    thinnest = _THINNEST_FIRM if forced else _THINNEST
    for axis in _axes(block, stream):
        low, high = span(block.outline, axis)
        depths = [(axis.depth(point), group) for point, group in points] if mixed else []
        taken = [span(obstacle, axis) for obstacle in obstacles]
        even = low + (high - low) * stream.uniform(0.38, 0.62)
        for depth in dict.fromkeys((even, *(round(axis.depth(seam) / 2) * 2.0 for seam in seams))):
            room = min(depth - low, high - depth)
            if room < thinnest + 1:
                continue
            cost = _mixing(depths, depth) - min(room, 18) / 2 - (high - low) / 6 if mixed else low - high
            if firm or taken:
                cost += sum(8 + 40 * site.pinned for site in firm if abs(axis.depth(site.point) - depth) < 3)
                cost += 40 * sum(near - 1 < depth < far + 1 for near, far in taken)
            if cost < least:
                best, least = axis.moved(depth), cost
    return best


def _axes(block: Block, stream: Stream) -> Iterator[Line]:
    """Lanes leave the longest sides nearly at right angles, or run behind the longest."""
    first, second, *_ = sorted(sides(block.outline), key=lambda side: -distance(*side))
    longest = line_through(*first)
    for line in (longest.across(0), longest, line_through(*second).across(0)):
        lean = stream.uniform(-block.use.skew, block.use.skew)
        length = sqrt(1 + lean * lean)
        yield Line((line.nx - lean * line.ny) / length, (line.ny + lean * line.nx) / length, 0)


def _mixing(depths: Sequence[tuple[float, str]], cut: float) -> float:
    """How far the two sides are from holding one group each, after Gini."""
    halves: tuple[dict[str, int], dict[str, int]] = ({}, {})
    for depth, group in depths:
        half = halves[depth > cut]
        half[group] = half.get(group, 0) + 1
    cost = 0.0
    for half in halves:
        total = sum(half.values())
        cost += total - sum(count * count for count in half.values()) / total if total else 0
    return 9 * cost
