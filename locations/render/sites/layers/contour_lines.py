"""Contour lines on a battle map, with ticks that point downhill."""

from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from locations.render.curves import Line, contours, normals, runs, spaced
from locations.render.sites.geometry.paths import polyline
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.style import SiteStyle
from locations.render.svg import line

_MOST_LINES = 8
_SHORTEST = 12
"""The length in cells below which a contour line is left out."""


def contour_interval(site: SiteGrid) -> int | None:
    """The metres between two lines, or None if the map has none."""
    heights = site.sheet.view.heights
    if not heights or not site.playable or site.layers or min(site.width, site.height) < 2:
        return None
    return -(-(max(map(max, heights)) - min(map(min, heights))) // _MOST_LINES) or None


def contour_lines(site: SiteGrid, style: SiteStyle) -> Iterator[str]:
    if not (interval := contour_interval(site)):
        return
    heights = np.array(site.sheet.view.heights, float)
    ground = ndimage.gaussian_filter(heights, 1.2, mode="nearest")
    flat = site.mask("water", "shallows", "floor", "pit", "wall")
    flat |= ndimage.binary_dilation(site.mask("cliff"), iterations=3)
    marks = []
    for level in np.arange(heights.min() + 0.5, heights.max(), interval).tolist():
        for traced in (each for each in contours(ground, level) if len(each) > _SHORTEST):
            even = spaced(traced, 0.45)
            x, y = np.minimum(even.astype(int), (site.width - 1, site.height - 1)).T
            marks += [mark for run in runs(even, ~flat[y, x]) for mark in _ticked(run, ground, level)]
    yield line("".join(marks), style.colors["contour"], 0.045, style.amounts["contour"])


def _ticked(run: Line, ground: np.ndarray, level: float) -> list[str]:
    across = normals(run)
    beside = ndimage.map_coordinates(ground, (run + 0.3 * across - 0.5).T[::-1], order=1, mode="nearest")
    feet = run + across * (0.2 if np.median(beside) < level else -0.2)
    return [polyline(run.tolist()), *map(polyline, np.stack([run, feet], axis=1)[1::2].tolist())]
