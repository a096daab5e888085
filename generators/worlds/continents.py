"""Sketches the land masses as a field over the squares, which sea_level.py then floods.

A noise-warped, weighted Voronoi diagram gives each mass a region. In it grows a tree of tapered capsules
(limbs), whose signed distance is the field. Noise adds bays, and a ceiling lowers it near edges and straits.
"""

from dataclasses import dataclass
from math import sqrt

import numpy as np

from generators.compass import STEPS
from generators.grids.components import pieces
from generators.grids.distances import distance_to
from generators.grids.masks import Cell, Field, Ints, Mask, dilated
from generators.grids.noise import coordinates, noise, warped
from generators.seeds import Stream
from generators.terrain.landscape import edges
from generators.worlds.options import WorldOptions

_Point = tuple[float, float]
_CANDIDATES = 12
_SQUARES_FOR_AN_ISLAND = 170
_MOST_ISLANDS = 48
_MOST_ANCHORS = 40
_MOST_OFFSHORE = 4
"""The limit on how far offshore the required squares lie, summed, in widths of the land."""


@dataclass(frozen=True)
class LandSketch:
    rise: Field
    """Roughly the distance from the shore in tiles, and below 0 at sea."""
    owner: Ints
    """To which land mass each square belongs."""
    straits: Mask
    """The squares between two land masses."""


def sketch(seed: int, options: WorldOptions, must_be_land: Mask, hoped: Mask) -> LandSketch:
    """Sketches land from the seed alone, and again around the required and `hoped` squares if far off."""
    if len(options.coasts) < len(STEPS):
        return _mainland(seed, options, hoped.shape)
    own, needed = _outline(seed, options, np.zeros_like(hoped)), must_be_land | hoped
    if not needed.any():
        return own
    offshore = np.ceil(distance_to(own.rise > 0))
    near = offshore[must_be_land].sum() <= _MOST_OFFSHORE * sqrt(options.land * needed.size)
    fits = near and not offshore[hoped].any() and not (dilated(own.straits) & needed).any()
    return own if fits else _outline(seed, options, needed)


def _mainland(seed: int, options: WorldOptions, shape: tuple[int, ...]) -> LandSketch:
    """Land that runs off the map: the distance from the sides that have sea, bent by noise."""
    at, wanted = coordinates(shape), round(options.land * shape[0] * shape[1])
    gaps = [distance_to(edges(shape, [side])) for side in options.coasts]
    inland = 1 / np.sqrt(sum((1 / np.square(gap + 0.5) for gap in gaps), np.zeros(shape)))
    width = nth_highest(inland, wanted)
    radius = max(min(shape) / 2.6, 2)
    rise = (
        inland
        + 0.9 * width * noise(seed, "gulfs", at, 1.7 * radius, 1)
        + _bays(seed, at, radius)
        + _inlets(seed, at, radius)
    )
    rise -= 14 / np.maximum(inland - 1.5, 0.3)
    return LandSketch(rise - nth_highest(rise, wanted), np.zeros(shape, np.int32), np.zeros(shape, bool))


def _outline(seed: int, options: WorldOptions, must_be_land: Mask) -> LandSketch:
    """A sketch whose limbs reach `must_be_land`, shifted so that about the wanted share is above 0."""
    shape, random = must_be_land.shape, Stream(seed, "continents")
    masses, wanted = options.continents, round(options.land * must_be_land.size)
    if options.archipelago:
        masses = min(max(must_be_land.size // _SQUARES_FOR_AN_ISLAND, 4), _MOST_ISLANDS)
        masses = masses if options.land <= 0.5 else max(round(masses * (0.85 - options.land) * 2), 3)
    radius = sqrt(wanted / masses / 3.14)
    at = coordinates(shape)
    bent = warped(seed, "bends", at, 1.3 * radius, 0.42 * radius)
    owner = _voronoi(
        random, _centres(random, shape, masses, options.archipelago), bent, must_be_land, options
    )
    straits = np.zeros(shape, dtype=bool)
    rise = np.full(shape, -float(sum(shape)))
    for index in range(masses):
        own = owner == index
        straits |= dilated(own) & (owner > index)
        if own.any():
            rise[own] = _limbs(random, own, (bent[0][own], bent[1][own]), options.land, own & must_be_land)
    inlets = _inlets(seed, at, radius)
    bays = inlets + _bays(seed, at, radius)
    rise += bays
    if options.archipelago:
        rise += 0.7 * radius * noise(seed, "shoals", at, 6 * radius, 1)
    ceiling = _ceiling(seed, at, radius, straits, wanted)
    if masses == 1:
        gulfs = _gulfs(random, bent, rise, options.land, must_be_land) + bays * 0.7
        # The gulfs give way if the land would else be pressed against the map's edges.
        gulfs -= min(nth_highest(np.where(ceiling > 0, gulfs, gulfs.min()), wanted), 0)
        ceiling = np.minimum(ceiling, gulfs)
    rise += np.minimum(ceiling - 0.3 * radius, 0) * 0.4
    if not options.archipelago:
        for index in range(masses):
            own = owner == index
            share = round(wanted * (np.count_nonzero(own) / own.size))
            rise[own] -= nth_highest(np.where(own & (ceiling > 0), rise, rise.min()), share)
    rise -= nth_highest(np.where(ceiling > 0, rise, rise.min()), wanted)
    return LandSketch(np.minimum(rise, np.minimum(1.5 * ceiling, 5 * ceiling)), owner, straits)


def _bays(seed: int, at: tuple[Field, Field], radius: float) -> Field:
    """Fractal noise that makes gulfs and capes of every size."""
    octaves = min(int(radius).bit_length() - 1, 6)
    return 0.3 * radius * noise(seed, "shores", at, 0.9 * radius, max(octaves, 2), 0.66)


def _inlets(seed: int, at: tuple[Field, Field], radius: float) -> Field:
    """Ridged noise that cuts long inlets into some stretches of shore."""
    rugged = np.clip(0.75 + 1.6 * noise(seed, "rugged", at, 1.2 * radius + 6, 1), 0.3, 1.3)
    inlets = np.maximum(1 - 5 * np.abs(noise(seed, "inlets", at, 8 + radius / 5, 2, 0.35)), 0)
    return np.asarray(rugged * (1.9 * noise(seed, "capes", at, 4.5, 1) - min(0.3 * radius, 6) * inlets))


def _ceiling(seed: int, at: tuple[Field, Field], radius: float, straits: Mask, wanted: int) -> Field:
    """An upper bound on the field: the distance from a winding line inside the edges and straits."""
    rows, columns = straits.shape
    across, down = np.minimum(at[0], columns - 1 - at[0]) - 1, np.minimum(at[1], rows - 1 - at[1]) - 1
    across, down = np.maximum(across, 0.01), np.maximum(down, 0.01)
    coves = np.maximum(0.9 + 1.8 * noise(seed, "rim", at, 8, 2, 0.6), 0)
    coves *= min(max(5 * (0.8 - wanted / straits.size), 0), radius / 11, 2)
    inside = across * down / np.sqrt(across * across + down * down) - coves
    room = np.minimum(inside, 1.6 * distance_to(straits))
    swing = noise(seed, "margin", at, 0.6 * radius + 2, max(min(int(radius).bit_length() - 1, 5), 2), 0.7)
    margin = 0.2 + np.square(np.maximum(0.9 + 0.9 * swing, 0))
    open_squares = int(np.count_nonzero(room > 0.1))
    depth = min(nth_highest(room / margin, wanted + (open_squares - wanted) // 2), 0.2 * radius + 1)
    return np.asarray(room - depth * margin)


def nth_highest(field: Field, count: int) -> float:
    """The `count`th highest value of the field."""
    return float(np.sort(field, axis=None)[-min(max(count, 1), field.size)])


def _centres(random: Stream, shape: tuple[int, ...], masses: int, clustered: bool) -> list[Cell]:
    """A centre for each land mass, by best-candidate sampling. `clustered` tries fewer candidates."""
    rows, columns = shape
    centres: list[Cell] = []

    def room(cell: Cell) -> int:
        edge = 2 * min(cell[0], cell[1], columns - 1 - cell[0], rows - 1 - cell[1])
        return min([edge * edge, *((cell[0] - x) ** 2 + (cell[1] - y) ** 2 for x, y in centres)])

    for _ in range(masses):
        tries = range(3 if clustered else _CANDIDATES)
        centres.append(max(((random.below(columns), random.below(rows)) for _ in tries), key=room))
    return centres


def _voronoi(
    random: Stream, centres: list[Cell], at: tuple[Field, Field], whole: Mask, options: WorldOptions
) -> Ints:
    """Each square's Voronoi region, after Lloyd relaxation. No connected part of `whole` is split."""
    owner = np.zeros(whole.shape, dtype=np.int32)
    if len(centres) == 1:
        return owner
    spread, rounds = (0.85, 1) if options.archipelago else (0.15, 3)
    pulls = [random.uniform(1 - spread, 1 + spread) for _ in centres]
    for _ in range(rounds):
        nearest = np.full(whole.shape, np.inf)
        for index, ((x, y), pull) in enumerate(zip(centres, pulls, strict=True)):
            squared = (np.square(at[0] - x) + np.square(at[1] - y)) / pull
            owner[squared < nearest] = index
            nearest = np.minimum(nearest, squared)
        centres = [_middle(owner == index) or centre for index, centre in enumerate(centres)]
    labels, sizes = pieces(dilated(whole), corners=True)
    votes = np.bincount((labels * len(centres) + owner).ravel(), minlength=len(sizes) * len(centres))
    chosen = votes.reshape(len(sizes), -1).argmax(axis=1)
    return np.where(labels > 0, chosen[labels], owner).astype(np.int32)


def _middle(mask: Mask) -> Cell | None:
    ys, xs = np.nonzero(mask)
    return (int(xs.sum()) // len(xs), int(ys.sum()) // len(ys)) if len(xs) else None


def _capsule(at: tuple[Field, Field], root: _Point, tip: _Point, thick: float, thin: float) -> Field:
    """The signed distance, positive inside, to a capsule whose radius tapers from `thick` to `thin`."""
    along_x, along_y, dx, dy = tip[0] - root[0], tip[1] - root[1], at[0] - root[0], at[1] - root[1]
    share = np.clip((dx * along_x + dy * along_y) / (along_x * along_x + along_y * along_y + 1e-9), 0, 1)
    off = np.sqrt(np.square(dx - share * along_x) + np.square(dy - share * along_y))
    return np.asarray(thick + share * (thin - thick) - off)


def _gulfs(random: Stream, at: tuple[Field, Field], rise: Field, land: float, needed: Mask) -> Field:
    """How far each point lies outside two or three large gulfs, which point at the land's middle."""
    body = rise >= nth_highest(rise, round(land * rise.size))
    xs, ys = (np.rint(each[body]) for each in at)
    x, y, radius = float(xs.mean()), float(ys.mean()), sqrt(land * rise.size / 3.14)
    outside, scale = np.full(rise.shape, np.inf), min(max((0.72 - land) / 0.27, 0), 1)
    for _ in range(random.between(2, 3) if scale else 0):
        east, south = random.uniform(-1, 1), random.uniform(-1, 1)
        east, south = (each * radius / sqrt(east * east + south * south + 1e-9) for each in (east, south))
        near, lean = random.uniform(0.3, 0.65), random.uniform(-0.7, 0.7)
        # Where the body is thin, the gulf starts nearer to its middle, or it would miss the shore.
        near *= min(nth_highest(((xs - x) * east + (ys - y) * south) / (radius * radius), len(xs) // 8), 1)
        head = x + near * east, y + near * south
        mouth = x + 2.2 * east - lean * south, y + 2.2 * south + lean * east
        girths = (radius * scale * random.uniform(*span) for span in ((0.15, 0.55), (0.1, 0.3)))
        gulf = -_capsule(at, mouth, head, *girths)
        if not (needed & (gulf < 2)).any():
            outside = np.minimum(outside, gulf)
    return outside


def _limbs(random: Stream, region: Mask, at: tuple[Field, Field], land: float, needed: Mask) -> Field:
    """How far each point lies inside a random tree of capsules. The first ones reach what is `needed`."""
    ys, xs = np.nonzero(region)
    middle_x, middle_y = _middle(region) or (0, 0)
    radius, reach = sqrt(land * len(xs) / 3.14), min(0.5 + 0.8 * land, 0.92)

    def somewhere() -> _Point:
        index = random.below(len(xs))
        return middle_x + reach * (int(xs[index]) - middle_x), middle_y + reach * (int(ys[index]) - middle_y)

    def gap(a: _Point, b: _Point) -> float:
        return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])

    def farthest(points: list[_Point]) -> _Point:
        return max(points, key=lambda point: min(gap(point, each) for each in joints))

    anchors: list[_Point] = [(x, y) for y, x in np.argwhere(needed).tolist()]
    anchors = anchors[:: len(anchors) // _MOST_ANCHORS + 1]
    start = (_middle(needed) if len(anchors) > 4 else None) or somewhere()
    joints = {start: radius * random.uniform(0.55, 0.75)}
    inside = np.full(at[0].shape, -np.inf)
    for limb in range(random.between(4, 8)):
        tip, least = farthest(anchors or [start]), 0.3
        if min(gap(tip, each) for each in joints) < radius * radius / 5:
            tip, least = farthest([somewhere() for _ in range(3 if limb else 9)]), 0.08
        root = min(joints, key=lambda each: gap(each, tip))
        girth = radius * random.uniform(least, 0.5)
        inside = np.maximum(inside, _capsule(at, root, tip, joints[root], girth))
        joints[tip] = girth
    return inside
