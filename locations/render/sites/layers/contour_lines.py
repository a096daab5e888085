"""The lie of the land on a battle map: contour lines, with ticks that point downhill."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from locations.render.curves import Line, contours, normals, runs, spaced
from locations.render.sites.model.site_grid import Plan
from locations.render.sites.style import Look, line, stroke

_MOST_LINES = 8
_SHORTEST = 12
"""In cells."""


def contour_interval(plan: Plan) -> int | None:
    """The metres between two lines, or None if the map has none."""
    heights = plan.sheet.data.get("heightfield")
    if not heights or not plan.squares or plan.layers or min(plan.width, plan.height) < 2:
        return None
    return -(-(max(map(max, heights)) - min(map(min, heights))) // _MOST_LINES) or None


def contour_lines(plan: Plan, look: Look) -> Iterator[str]:
    if not (interval := contour_interval(plan)):
        return
    heights = np.array(plan.sheet.data["heightfield"], float)
    ground = ndimage.gaussian_filter(heights, 1.2, mode="nearest")
    flat = plan.named("water", "shallows", "floor", "pit", "wall")
    marks = []
    for level in np.arange(heights.min() + 0.5, heights.max(), interval).tolist():
        for traced in (each for each in contours(ground, level) if len(each) > _SHORTEST):
            even = spaced(traced, 0.45)
            x, y = np.minimum(even.astype(int), (plan.width - 1, plan.height - 1)).T
            marks += [mark for run in runs(even, ~flat[y, x]) for mark in _ticked(run, ground, level)]
    yield stroke(
        "".join(marks), "#4a3a1c" if look.painted else "#8a5a24", 0.045, 0.5 if look.painted else 0.7
    )


def _ticked(run: Line, ground: np.ndarray, level: float) -> list[str]:
    across = normals(run)
    beside = ndimage.map_coordinates(ground, (run + 0.3 * across - 0.5).T[::-1], order=1, mode="nearest")
    feet = run + across * (0.2 if np.median(beside) < level else -0.2)
    return [line(run.tolist()), *map(line, np.stack([run, feet], axis=1)[1::2].tolist())]
