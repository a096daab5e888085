"""Cliffs: a band of broken rock that is light at its lip and dark at its foot, by the map's heights."""

import math
from collections.abc import Iterator

import numpy as np
from scipy import ndimage

from locations.render.colors import lighten, mix
from locations.render.noise import hash01
from locations.render.sites.geometry.cell_outlines import cells
from locations.render.sites.geometry.natural_borders import natural_rings
from locations.render.sites.geometry.paths import blob, polygon, polyline
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.style import SiteStyle
from locations.render.svg import clip, fill, group, line, paint

_ROCK = "#8f867a"
_LEDGES = ((0.42, -0.5, 0.62), (0.05, -0.22, 0.4), (-0.3, 0.08, 0.2), (-0.62, 0.34, 0.05))
"""From the foot upwards: how far downhill each row of rocks lies, its light, and its depth of wash."""


def cliffs(site: SiteGrid, style: SiteStyle, prefix: str) -> Iterator[str]:
    mask = site.mask("cliff")
    if not mask.any():
        return
    outline = "".join(map(polygon, natural_rings(mask, rough=0.3, inwards=0.1)))
    ground = next((each for each in site.present if each.name in ("sand", "snow", "ash")), None)
    rock = mix(_ROCK, ground.color, 0.35) if ground and not site.mask("grass").any() else _ROCK
    falls = list(_falls(site))
    for color, reach, strength in ((style.colors["shadow"], 1, 0.11), ("#fff8e0", -1, 0.07 * style.lighting)):
        for out in (0.2, 0.45, 0.75, 1.1) if strength else ():  # Shade at the foot, and light along the top.
            spots = [
                polygon(blob(0.8, 8, 1, x + reach * out * e, y + reach * out * s)) for x, y, e, s in falls
            ]
            yield group([paint("".join(spots), color, strength)], fill_rule="nonzero")
    ledges = (
        group(
            fill(
                _slab(x, y, east, south, out),
                style.tone(lighten(rock, light - 0.14 * hash01(x, y, 5)), depth),
                0.03,
            )
            for x, y, east, south in falls
        )
        for out, light, depth in _LEDGES
    )
    cracks = [
        polyline([(x + along * south + out * east, y - along * east + out * south) for out in (start, 0.9)])
        for x, y, east, south in falls
        for along, start in ((-0.33, -0.25), (0.02, 0.05), (0.3, -0.45 * hash01(x, y)))
    ]
    face = (
        paint(outline, style.tone(lighten(rock, -0.55), 0.7)),
        *ledges,
        line("".join(cracks), None, 0.035, 0.6),
    )
    yield clip(f"{prefix}cliffs", outline, face)
    yield line(outline, None, 0.045, 0.7)


def _falls(site: SiteGrid) -> Iterator[tuple[float, float, float, float]]:
    """The middle of each square of cliff, and the direction downhill. With no heights, that is south."""
    heights = np.array(site.sheet.view.heights or np.zeros((site.height, site.width)), float)
    north, west = (ndimage.gaussian_filter(heights, 1, order, mode="nearest") for order in ((1, 0), (0, 1)))
    for x, y in cells(site.mask("cliff")):
        steepness = math.hypot(west[y, x], north[y, x])
        east, south = (-west[y, x] / steepness, -north[y, x] / steepness) if steepness > 0.01 else (0, 1)
        yield x + 0.5, y + 0.5, float(east), float(south)


def _slab(x: float, y: float, east: float, south: float, out: float) -> str:
    """An angular rock, long across the slope, whose middle lies `out` squares downhill of x, y."""
    corners = ((-0.7, -0.3), (-0.62, 0.12), (-0.2, 0.3), (0.15, 0.14), (0.55, 0.26), (0.7, -0.3))
    points = []
    for number, (along, down) in enumerate(corners):
        along += 0.3 * (hash01(x + out, y, number) - 0.5)
        down += out + 0.28 * (hash01(x, y + out, number) - 0.5)
        points.append((x + down * east + along * south, y + down * south - along * east))
    return polygon(points)
