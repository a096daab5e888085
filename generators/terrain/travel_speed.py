"""How fast people travel: Tobler's hiking function, and a boat."""

import math
from collections.abc import Sequence
from itertools import pairwise

OFF_PATH = 0.6
"""The share of the pace that is left where there is no road or trail."""
BOAT_KMH = 8.0
STEEPEST = 1.0
"""Slopes beyond this are walked in zigzags, and count as this."""


def walking_kmh(slope: float = 0.0) -> float:
    """The pace on a path, for a slope given as rise over run. It is 5.04 on the flat."""
    return 6 * math.exp(-3.5 * abs(min(max(slope, -STEEPEST), STEEPEST) + 0.05))


def length_m(cells: Sequence[Sequence[int]], cell_size_m: float) -> float:
    """The length of a line through the centres of cells."""
    return round(math.fsum(_runs(cells, cell_size_m)), 2)


def walking_hours(
    cells: Sequence[Sequence[int]], cell_size_m: float, heights: Sequence[float], speeds: Sequence[float]
) -> float:
    """The time along a line of cells, given each one's height and speed. A step lies half in either cell."""
    hours = 0.0
    for index, run in enumerate(_runs(cells, cell_size_m)):
        pace = walking_kmh((heights[index + 1] - heights[index]) / run)
        hours += run / pace * (1 / speeds[index] + 1 / speeds[index + 1])
    return round(hours / 2000, 7)


def round_trip_hours(
    cells: Sequence[Sequence[int]], cell_size_m: float, heights: Sequence[float], speeds: Sequence[float]
) -> tuple[float, float]:
    """`walking_hours` there and back."""
    back = walking_hours(cells[::-1], cell_size_m, heights[::-1], speeds[::-1])
    return walking_hours(cells, cell_size_m, heights, speeds), back


def sailing_hours(cells: Sequence[Sequence[int]], cell_size_m: float) -> float:
    """The time along a line of cells by boat."""
    return round(length_m(cells, cell_size_m) / 1000 / BOAT_KMH, 7)


def _runs(cells: Sequence[Sequence[int]], cell_size_m: float) -> list[float]:
    return [math.dist(a, b) * cell_size_m for a, b in pairwise(cells)]
