"""Draws the unexplored part of a party's map. The map fades out into mist or, in a style with a wash, into
stippled blank paper. Lengths are in cells.
"""

import numpy as np
from PIL import Image
from scipy import ndimage

from locations.render.colors import mix
from locations.render.noise import Floats, scatter, value_noise
from locations.render.rasters import Field, ramp
from locations.render.sites.model.site_grid import SiteGrid
from locations.render.sites.style import SiteStyle
from locations.render.svg import SMOOTH, batched, group, line, raster, tag
from locations.render.svg import number as n

Window = tuple[int, int, int, int]
"""The x, y, width and height of some cells."""

_SAMPLES = 640
_STIPPLES = 150
"""How many dots fit along the longer side of the window."""


class Fog:
    """The fog over a window of the map."""

    def __init__(self, site: SiteGrid, style: SiteStyle, window: Window) -> None:
        self._style = style
        x, y, width, height = window
        self._rim = rim = int(site.look.underground)  # The rock spills over the map's edge.
        dark = np.pad(site.unexplored, rim, "edge")[y : y + height + 2 * rim, x : x + width + 2 * rim]
        self._box = x - rim, y - rim, width + 2 * rim, height + 2 * rim
        self._side = max(dark.shape)
        self._fine = fine = max(1, min(12, _SAMPLES // self._side))
        dark = dark.repeat(fine, 0).repeat(fine, 1)
        rows, columns = (np.indices(dark.shape) + 0.5) / fine
        self._x, self._y = columns + x - rim, rows + y - rim
        if dark.all() or not dark.any():
            depth = np.full(dark.shape, 99.0 if dark.any() else -99.0)
        else:
            edt = ndimage.distance_transform_edt
            depth = ndimage.gaussian_filter((edt(dark) - edt(~dark)) / fine, 0.45 * fine)
        # A town's outlines are cut off at the last seen cell, so it fades before that.
        self._depth = depth + 0.3 * self._waves(1.3, 1) + 1.3 * bool(site.layers)
        """How far each sample lies into the unexplored."""
        self._cover = ramp(self._depth, 0.0, 1.5)

    def masking(self, drawn: str, prefix: str = "") -> str:
        """The drawing, faded out so that the paper behind it shows."""
        clear = raster(Image.fromarray(_levels(1 - self._cover)), *self._box, style=SMOOTH)
        bounds = dict(zip(("x", "y", "width", "height"), self._box, strict=True))
        mask = tag("mask", clear, id=f"{prefix}explored", maskUnits="userSpaceOnUse", **bounds)
        return mask + group([drawn], mask=f"url(#{prefix}explored)") + self._mist()

    def covering(self) -> str:
        """The fog as an overlay for plain paper, which needs far less memory than `masking`."""
        return self._wash(self._style.paper, self._cover) + self._mist()

    def _waves(self, length: float, salt: int) -> Floats:
        return value_noise(self._x + self._y / 3, self._y - self._x / 3, length, salt)

    def _wash(self, color: str, opacity: np.ndarray) -> str:
        image = Image.new("RGBA", opacity.shape[::-1], color)
        image.putalpha(Image.fromarray(_levels(opacity)))
        return raster(image, *self._box, style=SMOOTH)

    def _mist(self) -> str:
        style, (left, top, width, height) = self._style, self._box
        size = self._side / 7
        billows = sum(self._waves(size / 2**octave, 2 + octave) * 0.55**octave for octave in range(4))
        inside = np.minimum.reduce(
            [self._x - left, left + width - self._x, self._y - top, top + height - self._y]
        )
        density = ramp(np.asarray(billows), -1.1, 1.4) * ramp(self._depth, 0.6, 1.5 + size / 2)
        if self._rim:
            density *= ramp(inside, 0, size / 1.5)
        if style.wash:
            return group(
                [self._wash(style.wash, 0.17 * density), self._stipple(density)], class_="unexplored"
            )
        return group([self._wash(mix(style.text, "#6f87a8", 0.7), 0.3 * density)], class_="unexplored")

    def _stipple(self, density: Field) -> str:
        """Pen dots, which gather where the mist is thick."""
        (left, top, width, height), step = self._box, self._side / _STIPPLES
        x, y, chance, _ = scatter(width, height, step, 5, 1.0).T
        kept = chance < density[(y * self._fine).astype(int), (x * self._fine).astype(int)] ** 2.2
        dots = [
            f"M{n(east)} {n(south)}h.01" for east, south in zip(x[kept] + left, y[kept] + top, strict=True)
        ]
        return group(batched(line, dots, self._style.ink, step / 5, 0.5), stroke_linecap="round")


def fog_overlay(site: SiteGrid, style: SiteStyle) -> str:
    """The fog over a whole map on plain paper, or "" if nothing is unexplored."""
    return Fog(site, style, (0, 0, site.width, site.height)).covering() if site.unexplored.any() else ""


def _levels(shares: np.ndarray) -> np.ndarray:
    return np.asarray(np.rint(shares * 255), np.uint8)
