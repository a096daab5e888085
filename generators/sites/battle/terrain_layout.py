"""Lays out an outdoor map's water and roads, on the sides where the map above has them.

A river is the tiles near a Bézier curve. A road is the tiles near a smoothed fastest path over random costs.
The `heads` are where the roads meet: the two ends of the crossing, or else the map's centre.
"""

from collections.abc import Sequence
from dataclasses import dataclass

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from generators.compass import OPPOSITE, STEPS, Side
from generators.contract import Surroundings
from generators.grids.masks import dilated
from generators.grids.noise import FULL, value_noise
from generators.seeds import Stream
from generators.sites.canvas import RIMS, beside, cells_of
from generators.sites.legend import Cell, Grid, Mask
from generators.sites.walks import Ground

Points = NDArray[np.float64]

_FINE = 16
"""Distances are integers, with this many to a tile."""


@dataclass(frozen=True)
class TerrainLayout:
    """Masks of tiles."""

    wet: Mask
    shore: Mask
    road: Mask
    crossing: Mask
    """A straight way over the river, on a bridge or through a ford."""


def plan_terrain(shape: tuple[int, int], land: Surroundings, scene: str, seed: int) -> TerrainLayout:
    """A bridge or a ford always gets a river and a road over it. At a ruin, a river avoids the centre."""
    random, nothing, crossed = Stream(seed, "lie"), np.zeros(shape, bool), scene in ("bridge", "ford")
    standing, shore = _standing_water(shape, (*land.sea, *land.lake), bool(land.sea), seed)
    sides = land.river or (_river_across(land.roads, random) if crossed else ())
    river, crossing, heads = nothing, nothing, [(shape[1] // 2, shape[0] // 2)]
    if sides and scene == "ruin":
        course = _off_centre_course(shape, sides, land.roads, random)
        river = _squared_distance(shape, course) <= (28 + value_noise(seed, "banks", shape, 4) // 16) ** 2
    elif sides:
        half = min(random.between(30, 46), min(shape) * _FINE // 7)
        course, flow = _river_course(shape, sides, land.roads, random)
        ripple = (value_noise(seed, "banks", shape, 4) - FULL // 2) // 10
        river = _squared_distance(shape, course) <= (half + ripple) ** 2
        crossing, heads = _crossing(river, flow)
    wet = river | standing
    roads = list(land.roads)
    if crossed and len(roads) < 2:
        across: list[Side] = ["east", "west"] if heads[0][1] == heads[1][1] else ["north", "south"]
        roads += [side for side in across if side not in roads][: 2 - len(roads)]
    road = _roads(wet, crossing, heads, roads, crossed, seed) if roads else nothing
    return TerrainLayout(wet, shore & ~wet, road, crossing)


def _standing_water(shape: tuple[int, int], sides: Sequence[Side], sea: bool, seed: int) -> tuple[Mask, Mask]:
    rows, columns = np.indices(shape)
    inland = {"north": rows, "east": columns[:, ::-1], "south": rows[::-1], "west": columns}
    if not sides:
        return np.zeros(shape, bool), np.zeros(shape, bool)
    bays = 3 * value_noise(seed, "shore", shape, 8) + value_noise(seed, "coves", shape, 3)
    reach = FULL + bays * min(shape) // 13
    nearest, *others = np.sort([inland[side] for side in sides], axis=0) * FULL
    if others:  # Two shores meet in a rounded headland.
        span = FULL * min(shape) // 2
        nearest = nearest - np.maximum(span - (others[0] - nearest), 0) ** 2 // (4 * span)
    above = nearest - reach
    return above < 0, above < (3 if sea else 1) * FULL


def _river_across(roads: Sequence[Side], random: Stream) -> tuple[Side, Side]:
    """Two opposite sides for a river to join, with as few roads on them as possible."""
    side = min(random.shuffled(STEPS), key=lambda each: (each in roads) + (OPPOSITE[each] in roads))
    return side, OPPOSITE[side]


def _river_course(
    shape: tuple[int, int], sides: Sequence[Side], roads: Sequence[Side], random: Stream
) -> tuple[Points, Cell]:
    """A river's middle line, which passes through the centre along an axis, and that axis."""
    size = np.array(shape[::-1], float)
    centre, (source, mouth) = size // 2, (np.array(STEPS[side], float) for side in sides)
    along_the_source = sides[0] not in roads or sides[1] in roads
    flow = -source if along_the_source else mouth
    parts = []
    for side, onwards, name in ((source, -flow, sides[0]), (mouth, flow, sides[1])):
        sideways = abs(side[::-1])
        bend = float((onwards * sideways).sum())
        offset = bend * 0.36
        if not bend:
            offset = random.choice((-1, 1)) * (0.3 if name in roads else random.uniform(0.04, 0.22))
        end = centre + side * (size / 2 + 2) + sideways * size * offset
        handles = centre + onwards * size * (0.36 if bend else 0.28), end - side * size * 0.2
        parts.append(_bezier(centre, *handles, end))
    return np.vstack(parts), (int(abs(flow[0])), int(abs(flow[1])))


def _off_centre_course(
    shape: tuple[int, int], sides: Sequence[Side], roads: Sequence[Side], random: Stream
) -> Points:
    """A river's middle line that cuts off a corner, or runs along an edge, and leaves the centre dry."""
    size = np.array(shape[::-1], float)
    source, mouth = (np.array(STEPS[side], float) for side in sides)
    asides = [mouth * 0.24, source * 0.24]
    if OPPOSITE[sides[0]] == sides[1]:
        flank = min(random.shuffled(each for each in STEPS if each not in sides), key=roads.__contains__)
        asides = [np.array(STEPS[flank]) * random.uniform(0.27, 0.38) for _ in sides]
    start, end = (
        size / 2 + side * (size / 2 + 2) + aside * size
        for side, aside in zip((source, mouth), asides, strict=True)
    )
    sway = source[::-1] * size * random.choice((-0.2, 0.2)) * (OPPOSITE[sides[0]] == sides[1])
    return _bezier(start, start - source * size * 0.25 + sway, end - mouth * size * 0.25 - sway, end)


def _bezier(a: Points, b: Points, c: Points, d: Points) -> Points:
    """Points on a cubic Bézier curve. It uses no powers, which platforms round differently."""
    count = int(abs(d - a).sum()) + 8
    t = (np.arange(count + 1) / count)[:, None]
    s = 1 - t
    points: Points = s * s * s * a + 3 * s * s * t * b + 3 * s * t * t * c + t * t * t * d
    return points


def _squared_distance(shape: tuple[int, ...], points: Points) -> Grid:
    xs, ys = np.rint(points * _FINE).astype(np.int32).T
    across = (np.arange(shape[1], dtype=np.int32)[:, None] * _FINE - xs) ** 2
    down = (np.arange(shape[0], dtype=np.int32)[:, None] * _FINE - ys) ** 2
    nearest: Grid = (down[:, None] + across).min(axis=2)
    return nearest


def _crossing(river: Mask, flow: Cell) -> tuple[Mask, list[Cell]]:
    """A strip across the middle that reaches dry land at both ends, and the tile beyond each."""
    water = river if flow[1] else river.T
    row, middle = water.shape[0] // 2, water.shape[1] // 2
    rows = slice(row - 1, row + 1 + (min(water.shape) >= 20))
    dry = np.flatnonzero(~water[rows].any(axis=0))
    left = int(dry[dry < middle].max(initial=1))
    right = int(dry[dry > middle].min(initial=water.shape[1] - 2))
    strip = np.zeros_like(water)
    strip[rows, left : right + 1] = True
    heads = [(max(left - 1, 0), row), (min(right + 1, water.shape[1] - 1), row)]
    return (strip, heads) if flow[1] else (strip.T, [(y, x) for x, y in heads])


def _roads(wet: Mask, crossing: Mask, heads: list[Cell], sides: list[Side], crossed: bool, seed: int) -> Mask:
    """A road from each side to the nearer head. If the river is `crossed`, both heads get a road."""
    ease = 40 + value_noise(seed, "going", wet.shape, 5) // 2
    ease = np.where(wet | crossing, 1, np.where(dilated(wet, 2), ease // 4, ease))
    ease[[0, -1]] = ease[:, [0, -1]] = 8
    ground, banks = Ground(ease / FULL), ndimage.label(~wet)[0]
    exits = [_road_exit(wet, side, np.ones_like(wet), seed) for side in sides]
    ends = [ground.to_nearest(start, heads) for start in exits]
    for number, (x, y) in enumerate(heads if crossed else ()):
        if all(head != number for head, _ in ends):
            bank = banks == banks[y, x]
            side = max((*sides, *STEPS), key=lambda each: min(3, int(bank[RIMS[each]].sum())))
            ends.append((number, ground.to_nearest(_road_exit(wet, side, bank, seed), [(x, y)])[1]))
    lines = [_smoothed(np.array(walk.cells, float)) for _, walk in ends]
    road: Mask = _squared_distance(wet.shape, np.vstack(lines)) <= (_FINE * 5 // 4) ** 2
    return road | crossing if len({head for head, _ in ends}) > 1 else road


def _road_exit(wet: Mask, side: Side, bank: Mask, seed: int) -> Cell:
    """Where a road leaves by a side: on dry ground near its middle or, if it is all water, at the shore."""
    (height, width), (dx, dy) = wet.shape, STEPS[side]
    stray = Stream(seed, "gate", side).between(-3, 3) * min(height, width) // 20
    x, y = (width - 1) * (1 + dx) // 2 + stray * abs(dy), (height - 1) * (1 + dy) // 2 + stray * abs(dx)
    rows, columns = np.indices(wet.shape)
    cost = abs(columns - x) * (1 + 99 * abs(dx)) + abs(rows - y) * (1 + 99 * abs(dy))
    cost += 20 * dilated(wet, 2) + 40 * beside(wet) + 100_000 * (wet | ~bank)
    return cells_of(cost == cost.min())[0]


def _smoothed(points: Points) -> Points:
    for _ in range(10):
        points[1:-1] = (points[:-2] + 2 * points[1:-1] + points[2:]) / 4
    return points
