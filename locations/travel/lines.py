"""The times at which the cells along an edge are reached."""

from collections.abc import Sequence
from itertools import accumulate, pairwise
from math import dist

from generators.map_view import MapView
from generators.terrain.travel_speed import walking_kmh
from locations.tree.fog import UNEXPLORED
from locations.values import Cell

SEA = "sea"


def walking_times(view: MapView, is_world: bool, cells: Sequence[Cell], kind: str) -> list[float]:
    """The hours at which a walker on a path reaches each cell. Slopes count only on a world's seen land."""
    ashore, terrains = kind != SEA, [view.terrain_at(x, y) for x, y in cells]
    heights = [
        max(view.height_at(*cell), 0) if is_world and ashore and terrain.name != UNEXPLORED.name else None
        for cell, terrain in zip(cells, terrains, strict=True)
    ]
    rises = [0 if a is None or b is None else b - a for a, b in pairwise(heights)]
    slowness = [1 / (terrain.speed or 1) if ashore else 1 for terrain in terrains]
    runs = [dist(a, b) * view.cell_size_m for a, b in pairwise(cells)]
    steps = (
        run and run / walking_kmh(rises[i] / run) * (slowness[i] + slowness[i + 1]) / 2000
        for i, run in enumerate(runs)
    )
    return list(accumulate(steps, initial=0.0))


def edge_times(walking: Sequence[float], hours: float, *, comes_in: bool, goes_out: bool) -> list[float]:
    """An edge's hours shared out over its cells, in step with a walker's times.

    An edge that `comes_in` from another map or `goes_out` to one, as stairs do, spends there whatever it
    takes longer than the walk.
    """
    on_map = min(hours, walking[-1]) if comes_in or goes_out else hours
    before, scale = hours - on_map if comes_in else 0.0, on_map / walking[-1] if walking[-1] else 0.0
    return [before + each * scale for each in walking]


def length_in_cells(cells: Sequence[Cell], elapsed: Sequence[float]) -> float:
    """The length of a leg's line, less the part of its first step that lies behind the start."""
    length = sum(map(dist, cells, cells[1:]))
    if len(cells) > 1 and elapsed[0] < 0:
        length += dist(cells[0], cells[1]) * elapsed[0] / (elapsed[1] - elapsed[0])
    return length
