"""The exact borders of a set of cells, as closed walks along grid lines."""

from collections.abc import Iterator, Sequence
from typing import TypeAlias

import numpy as np
from numpy.typing import NDArray

Mask: TypeAlias = NDArray[np.bool_]
Corner: TypeAlias = tuple[int, int]
Point: TypeAlias = tuple[float, float]


def trace(mask: Mask) -> list[list[Corner]]:
    """Boundary tracing: each border as a ring of grid corners, with the cells on its right (y is south).

    Cells that only touch at a corner are kept apart. The first corner is not repeated at the end.
    """
    steps = _border_steps(mask)
    rings = []
    for start in sorted(steps, key=lambda step: (step[1], step[0], step[2:])):
        x, y, east, south = step = start
        ring = []
        while step in steps:
            steps.remove(step)
            ring.append((x, y))
            x, y = x + east, y + south
            turns = ((x, y, -south, east), (x, y, east, south), (x, y, south, -east))
            x, y, east, south = step = next(turn for turn in turns if turn in steps or turn == start)
        if ring:
            rings.append(ring)
    return rings


def _border_steps(mask: Mask) -> set[tuple[int, int, int, int]]:
    """Each side of a cell that faces outwards, as its first corner and its direction."""
    around = np.pad(mask, 1)
    sides = (
        (around[:-2, 1:-1], 0, 0, 1, 0),
        (around[1:-1, 2:], 1, 0, 0, 1),
        (around[2:, 1:-1], 1, 1, -1, 0),
        (around[1:-1, :-2], 0, 1, 0, -1),
    )
    return {
        (x + right, y + down, east, south)
        for neighbour, right, down, east, south in sides
        for x, y in cells(mask & ~neighbour)
    }


def cells(mask: Mask) -> list[Corner]:
    """The x and y of each true cell, row by row."""
    return [(x, y) for y, x in np.argwhere(mask).tolist()]


def corners_of(ring: Sequence[Point]) -> list[Point]:
    """A ring without repeated points and those that lie on a straight run."""
    ring = [point for point, last in zip(ring, [ring[-1], *ring[:-1]], strict=True) if point != last]
    return [
        (x, y)
        for (ax, ay), (x, y), (bx, by) in zip([ring[-1], *ring[:-1]], ring, [*ring[1:], ring[0]], strict=True)
        if abs((x - ax) * (by - y) - (y - ay) * (bx - x)) > 1e-9
    ]


def edges(ring: Sequence[Point]) -> Iterator[tuple[Point, Point]]:
    """Each point of a ring with the next one, and the last with the first."""
    return zip(ring, [*ring[1:], *ring[:1]], strict=True)


def signed_area(ring: Sequence[Point]) -> float:
    """By the shoelace formula: positive for an outer border, negative for a hole."""
    return sum(ax * by - bx * ay for (ax, ay), (bx, by) in edges(ring)) / 2
