"""Cuts a farm's ground into fields, by binary space partitioning."""

from itertools import pairwise

import numpy as np

from generators.jit import kernel
from generators.seeds import Stream, resume, state_of
from generators.sites.urban.polygon_kernels import Corners, area, half, longest_side, span, tidied
from generators.sites.urban.polygons import Point, Polygon
from generators.sites.urban.stream_kernels import Words, uniform

_SMALLEST_FIELD = 40


def cut_fields(outline: Polygon, largest: float, stream: Stream) -> list[Polygon]:
    random = np.array([state_of(stream)], np.uint64)
    corners, ends = _partition(np.array(outline, float).reshape(-1, 2), largest, random)
    resume(stream, random.item(0))
    return [corners[start:end] for start, end in pairwise(ends)]


@kernel
def _partition(ground: Corners, largest: float, random: Words) -> tuple[list[Point], list[int]]:
    """Halves ground, mostly along its longest side, until no field exceeds `largest`.

    Gives the corners of all fields, and where each field starts and ends among them.
    """
    corners, ends, waiting = [(0.0, 0.0)][:0], [0], [ground]
    while len(waiting):
        piece = waiting.pop()
        size = area(piece)
        if size < largest:
            if size > _SMALLEST_FIELD:
                for at in range(len(piece)):
                    corners.append((piece[at, 0], piece[at, 1]))
                ends.append(len(corners))
            continue
        nx, ny, offset = longest_side(piece)
        low, high = span(piece, (nx, ny, offset))
        if high < 22 or uniform(random, 0.0, 1.0) < 0.3:
            nx, ny, offset = ny, -nx, 0.0
            low, high = span(piece, (nx, ny, offset))
        offset += low + (high - low) * uniform(random, 0.38, 0.62)
        for way in (-1.0, 1.0):
            waiting.append(tidied(half(piece, (way * nx, way * ny, way * offset + 0.6), True), 1.2))
    return corners, ends
