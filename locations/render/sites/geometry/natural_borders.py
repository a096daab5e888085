"""Borders that look natural and still agree with the grid.

Each side of a cell gives one point, which slides only along the line between the two cell centres that it
parts. So however the border bends, every centre stays on its own side, and no step is opened or cut off.
"""

from collections.abc import Callable, Iterator, Sequence
from typing import TypeAlias

import numpy as np

from locations.render.noise import Floats, hash01_array, value_noise
from locations.render.sites.geometry.cell_outlines import Corner, Mask, Point, corners_of, edges, trace
from locations.render.sites.geometry.room_shapes import room_rings
from locations.render.sites.model.site_grid import STAIRS, SiteGrid

Slide: TypeAlias = Callable[[Floats, Floats, Mask], Floats]
"""How far each point moves outwards, from the middles of the sides, their normals, and which are fixed."""

_RELAXATIONS = 6


def square_rings(mask: Mask) -> list[list[Point]]:
    return [corners_of(ring) for ring in trace(mask)]


def natural_rings(
    mask: Mask, *, rough: float = 0.0, inwards: float = 0.3, outwards: float = 0.4, square: Mask | None = None
) -> list[list[Point]]:
    """Borders with Laplacian smoothing and `rough` noise, but straight at the edge and `square` cells."""

    def slide(middles: Floats, out: Floats, fixed: Mask) -> Floats:
        slid = np.zeros(len(middles))
        for _ in range(_RELAXATIONS if len(middles) > 8 else 0):
            points = middles + out * slid[:, None]
            between = (np.roll(points, 1, axis=0) + np.roll(points, -1, axis=0)) / 2
            pull = ((between - points) * out).sum(axis=1)
            slid = np.where(fixed, 0, np.clip(slid + 0.6 * pull, -inwards, outwards))
        x, y = middles.T
        wobble = 0.3 + 0.8 * value_noise(x, y, 2.3) + 0.9 * (hash01_array(2 * x, 2 * y) - 0.5)
        return np.asarray(np.clip(slid + rough * wobble, -inwards, outwards))

    return offset_rings(mask, slide, np.zeros_like(mask) if square is None else square)


def offset_rings(mask: Mask, slide: Slide, square: Mask) -> list[list[Point]]:
    """The mask's borders, with the middle of each cell side moved outwards by what `slide` gives."""
    framed = np.pad(square, 1, constant_values=True)
    return [_offset_ring(ring, slide, framed) for ring in trace(mask)]


def _offset_ring(ring: Sequence[Corner], slide: Slide, square: Mask) -> list[Point]:
    starts = np.array(ring, float)
    ends = np.roll(starts, -1, axis=0)
    middles = (starts + ends) / 2
    out = (ends - starts)[:, ::-1] * (1, -1)
    within, beyond = np.floor(middles - out / 2).astype(int), np.floor(middles + out / 2).astype(int)
    fixed = square[within[:, 1] + 1, within[:, 0] + 1] | square[beyond[:, 1] + 1, beyond[:, 0] + 1]
    points = middles + out * slide(middles, out, fixed)[:, None]
    walk: list[Point] = []
    for start, end, point, straight in zip(
        starts.tolist(), ends.tolist(), points.round(2).tolist(), fixed, strict=True
    ):
        walk.extend((x, y) for x, y in ((start, end) if straight else (point,)))
    return corners_of(walk)


def wall_rings(site: SiteGrid, solid: Mask) -> list[list[Point]]:
    """The borders of the ground that `solid` leaves open: rough in a cave, and built anywhere else."""
    if site.look.walls != "rock":
        return room_rings(~solid, site.room_shapes)
    built = site.doors | site.mask("window", *STAIRS) | (solid & ~site.mask("wall"))
    return natural_rings(~solid, rough=0.26, inwards=0.1, square=built)


def inner_lines(ring: Sequence[Point], width: int, height: int) -> Iterator[list[Point]]:
    """A ring's stretches that do not run along the map's edge. A whole ring ends where it starts."""
    sides = list(edges(ring))
    on_edge = [
        (ax == bx and ax in (0, width)) or (ay == by and ay in (0, height)) for (ax, ay), (bx, by) in sides
    ]
    first = on_edge.index(True) if any(on_edge) else 0
    line: list[Point] = []
    for index in range(first - len(sides), first):
        if not on_edge[index]:
            line.extend(sides[index][bool(line) :])
        elif line:
            yield line
            line = []
    if line:
        yield line
