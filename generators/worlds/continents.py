"""The large shapes of the land, as a field over the tile grid that is highest where land is surest."""

from dataclasses import dataclass
from math import isqrt, sqrt

import numpy as np

from generators.seeds import Stream
from generators.terrain.grids import Cell, Field, Ints, Mask, distance_to, grow, pieces, rim
from generators.terrain.noise import coordinates, noise, warped
from generators.worlds.options import WorldOptions

_Point = tuple[float, float]
_CANDIDATES = 12
_SQUARES_FOR_AN_ISLAND = 170
_MOST_ISLANDS = 48


@dataclass(frozen=True)
class Outline:
    """A sketch of the land, before the sea is let in."""

    rise: Field
    """Roughly the distance from the shore in tiles, and below 0 at sea."""
    owner: Ints
    """To which land mass each square belongs."""
    straits: Mask
    """The squares between two land masses."""


def sketch(seed: int, options: WorldOptions, must_be_land: Mask) -> Outline:
    """Limbs of land for each continent, bent and frayed by noise, and falling away towards the edges."""
    shape, random = must_be_land.shape, Stream(seed, "continents")
    masses = options.continents
    if options.archipelago:
        masses = min(max(must_be_land.size // _SQUARES_FOR_AN_ISLAND, 4), _MOST_ISLANDS)
    radius = sqrt(options.land * must_be_land.size / masses / 3.14)
    at = coordinates(shape)
    bent = warped(seed, "bends", at, 1.3 * radius, 0.42 * radius)
    hearts = _hearts(random, shape, masses)
    owner = _owners(random, hearts, bent, must_be_land, 0.45 if options.archipelago else 0.15)
    straits = np.zeros(shape, dtype=bool)
    rise = np.full(shape, -float(sum(shape)))
    for index in range(masses):
        own = owner == index
        straits |= grow(own, corners=True) & (owner > index)
        if own.any():
            rise[own] = _limbs(random, own, (bent[0][own], bent[1][own]), options.land)
    octaves = max(isqrt(int(radius)), 2) + 1
    rise += 0.3 * radius * noise(seed, "shores", at, 0.9 * radius, min(octaves, 6), 0.62)
    room = distance_to(rim(shape, 2) | straits)
    margin = np.maximum(1 + 1.1 * noise(seed, "margin", at, 0.7 * radius, 3), 0.3)
    rise -= 1.1 * radius * margin * margin / (0.4 + room * 7 / radius) * 0.6
    return Outline(rise - level_for(rise, round(options.land * rise.size)), owner, straits)


def level_for(field: Field, count: int) -> float:
    """The value that this many squares reach."""
    return float(np.sort(field, axis=None)[-min(max(count, 1), field.size)])


def _hearts(random: Stream, shape: tuple[int, ...], masses: int) -> list[Cell]:
    """Points that keep apart from one another and from the edges."""
    rows, columns = shape
    hearts: list[Cell] = []

    def room(cell: Cell) -> int:
        edge = 2 * min(cell[0], cell[1], columns - 1 - cell[0], rows - 1 - cell[1])
        return min([edge * edge, *((cell[0] - x) ** 2 + (cell[1] - y) ** 2 for x, y in hearts)])

    for _ in range(masses):
        hearts.append(max(((random.below(columns), random.below(rows)) for _ in range(_CANDIDATES)), key=room))
    return hearts


def _owners(random: Stream, hearts: list[Cell], at: tuple[Field, Field], whole: Mask, spread: float) -> Ints:
    """Each square's nearest heart. No piece of `whole` is shared between two."""
    owner = np.zeros(whole.shape, dtype=np.int32)
    if len(hearts) == 1:
        return owner
    pulls = [random.uniform(1 - spread, 1 + spread) for _ in hearts]
    for _ in range(3):
        nearest = np.full(whole.shape, np.inf)
        for index, ((x, y), pull) in enumerate(zip(hearts, pulls, strict=True)):
            squared = (np.square(at[0] - x) + np.square(at[1] - y)) / pull
            owner[squared < nearest] = index
            nearest = np.minimum(nearest, squared)
        hearts = [_middle(owner == index) or heart for index, heart in enumerate(hearts)]
    labels, sizes = pieces(grow(whole, corners=True), corners=True)
    votes = np.bincount((labels * len(hearts) + owner).ravel(), minlength=len(sizes) * len(hearts))
    chosen = votes.reshape(len(sizes), -1).argmax(axis=1)
    return np.where(labels > 0, chosen[labels], owner).astype(np.int32)


def _middle(mask: Mask) -> Cell | None:
    ys, xs = np.nonzero(mask)
    return (int(xs.sum()) // len(xs), int(ys.sum()) // len(ys)) if len(xs) else None


def _limbs(random: Stream, region: Mask, at: tuple[Field, Field], land: float) -> Field:
    """How far inside a branching body of thick and thin limbs each of the points lies."""
    ys, xs = np.nonzero(region)
    middle_x, middle_y = _middle(region) or (0, 0)
    radius, reach = sqrt(land * len(xs) / 3.14), min(0.42 + 0.75 * land, 0.9)

    def somewhere() -> _Point:
        index = random.below(len(xs))
        return middle_x + reach * (int(xs[index]) - middle_x), middle_y + reach * (int(ys[index]) - middle_y)

    def gap(a: _Point, b: _Point) -> float:
        return (a[0] - b[0]) * (a[0] - b[0]) + (a[1] - b[1]) * (a[1] - b[1])

    joints = {somewhere(): radius * random.uniform(0.55, 0.75)}
    inside = np.full(at[0].shape, -np.inf)
    for _ in range(random.between(4, 8)):
        tip = max((somewhere() for _ in range(3)), key=lambda point: min(gap(point, each) for each in joints))
        root = min(joints, key=lambda each: gap(each, tip))
        girth = radius * random.uniform(0.08, 0.5)
        along_x, along_y = tip[0] - root[0], tip[1] - root[1]
        dx, dy = at[0] - root[0], at[1] - root[1]
        share = np.clip((dx * along_x + dy * along_y) / (gap(root, tip) + 1e-9), 0, 1)
        off = np.sqrt(np.square(dx - share * along_x) + np.square(dy - share * along_y))
        inside = np.maximum(inside, joints[root] + share * (girth - joints[root]) - off)
        joints[tip] = girth
    return inside
