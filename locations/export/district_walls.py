"""Walls for a district, whose houses are drawn at any angle over its grid.

Each cell side on a wall gives one point, on the line between the centres of the two cells. The point slides
along that line to the drawn outline, so the walls follow the picture and still agree with the grid.
"""

import numpy as np
from PIL import Image, ImageDraw

from locations.render.noise import Floats
from locations.render.sites.geometry.cell_outlines import Mask, Point
from locations.render.sites.geometry.natural_borders import offset_rings
from locations.render.sites.model.site_grid import SiteGrid

_FINE = 16
_SLIDES = np.linspace(-0.375, 0.375, 13)


def district_wall_rings(site: SiteGrid, solid: Mask) -> list[list[Point]]:
    built = _built(site)

    def slide(middles: Floats, out: Floats, _fixed: Mask) -> Floats:
        x, y = ((middles[:, None] + out[:, None] * _SLIDES[:, None]) * _FINE).astype(int).T
        open_ground = ~built[y.clip(0, len(built) - 1), x.clip(0, built.shape[1] - 1)]
        return np.asarray(_SLIDES[(open_ground.sum(axis=0) - 1).clip(0)])

    square = site.doors | site.painted | (solid & site.mask("tree"))
    return offset_rings(~solid, slide, square)


def _built(site: SiteGrid) -> Mask:
    """A mask, with `_FINE` samples to a cell's side, of the drawn houses, town walls and towers."""
    image = Image.new("1", (site.width * _FINE, site.height * _FINE))
    pen = ImageDraw.Draw(image)
    for house in site.houses:
        for part in house.parts:
            pen.polygon([(x * _FINE, y * _FINE) for x, y in part], 1)
    for layer in site.layers:
        for shape in layer.shapes if layer.terrain in ("town_wall", "tower") else ():
            points, width = [(x * _FINE, y * _FINE) for x, y in shape], round(layer.width * _FINE)
            pen.line(points, 1, width)
            for point in points:
                pen.circle(point, width / 2, 1)
    return np.asarray(image)
