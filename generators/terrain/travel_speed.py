"""How fast people travel: Tobler's hiking function, and a boat."""

import math
from collections.abc import Sequence
from functools import lru_cache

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
    return round_trip_hours(cells, cell_size_m, heights, speeds)[0]


def round_trip_hours(
    cells: Sequence[Sequence[int]], cell_size_m: float, heights: Sequence[float], speeds: Sequence[float]
) -> tuple[float, float]:
    """`walking_hours` there and back."""
    there, back, steps = 0.0, 0.0, []
    for index, run in enumerate(_runs(cells, cell_size_m)):
        uphill, downhill = _paces(heights[index + 1] - heights[index], run)
        slowness = 1 / speeds[index] + 1 / speeds[index + 1]
        there += uphill * slowness
        steps.append(downhill * slowness)
    for step in reversed(steps):
        back += step
    return round(there / 2000, 7), round(back / 2000, 7)


@lru_cache(maxsize=4096)
def _paces(rise: float, run: float) -> tuple[float, float]:
    """The thousandths of an hour for one step on a path, and for the step back."""
    return run / walking_kmh(rise / run), run / walking_kmh(-rise / run)


def sailing_hours(cells: Sequence[Sequence[int]], cell_size_m: float) -> float:
    """The time along a line of cells by boat."""
    return round(length_m(cells, cell_size_m) / 1000 / BOAT_KMH, 7)


def _runs(cells: Sequence[Sequence[int]], cell_size_m: float) -> list[float]:
    return [run * cell_size_m for run in map(math.dist, cells, cells[1:])]
