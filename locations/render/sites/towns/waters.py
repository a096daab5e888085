"""The sea and the river, with lines that follow their shores, and the piers and boats on them."""

from collections.abc import Iterator, Sequence

import contourpy
import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from locations.render.colors import lighten, mix
from locations.render.sites.geometry.paths import polygon, polyline
from locations.render.sites.geometry.polygons import centre
from locations.render.sites.model.vector_layers import VectorLayer
from locations.render.sites.towns.canvas import TownCanvas
from locations.render.svg import batched, fill, group, line, path_data
from locations.render.svg import number as n

_SAMPLES = 1100
_RIPPLES = ((1.3, 0.42), (3.2, 0.28), (6, 0.18), (10, 0.11), (15.5, 0.07))
"""How far each lies from the shore, in squares, and how strong it is."""


def water(town: TownCanvas) -> Iterator[str]:
    layers, style, color = town.layers("water"), town.style, town.color("water")
    if not layers:
        return
    yield from (town.draw(each, style.pen(color, -0.6), 1.7 * town.hairline) for each in layers)
    yield from (town.draw(layer, color) for layer in layers)
    fine = max(1, _SAMPLES // max(town.site.width, town.site.height))
    depths = contourpy.contour_generator(z=_depths(town, layers, fine) / fine / town.square)
    for reach, strength in _RIPPLES:
        lines = [(np.asarray(points)[::2] + 0.5) / fine for points in depths.lines(reach)]
        bold = style.amounts["ripples"]
        yield line(path_data(lines, digits=2), style.colors["ripple"], town.hairline * bold, strength * bold)


def _depths(town: TownCanvas, layers: Sequence[VectorLayer], fine: int) -> np.ndarray:
    """How far each sample lies from the shore, in samples."""
    image = Image.new("1", (max(2, town.site.width * fine), max(2, town.site.height * fine)))
    pen = ImageDraw.Draw(image)
    for layer in layers:
        for outline in layer.shapes:
            points = [(x * fine - 0.5, y * fine - 0.5) for x, y in outline]
            if layer.width:
                pen.line(points, 1, min(round(layer.width * fine), _SAMPLES), "curve")
            else:
                pen.polygon(points, 1)
    wet = ndimage.binary_closing(np.pad(np.asarray(image), 2, "edge"))[2:-2, 2:-2]
    return np.asarray(ndimage.gaussian_filter(ndimage.distance_transform_edt(wet), 1.6))


def piers(town: TownCanvas) -> Iterator[str]:
    style, wood, hairline = town.style, town.color("wood"), town.hairline
    for layer in town.layers("piers"):
        if not layer.width:
            hulls = "".join(map(polygon, layer.shapes))
            yield fill(hulls, lighten(wood, -0.15), 1.3 * hairline)
            wells = [
                [(x + (cx - x) * 0.3, y + (cy - y) * 0.3) for x, y in hull]
                for hull in layer.shapes
                for cx, cy in [centre(hull)]
            ]
            yield fill("".join(map(polygon, wells)), lighten(wood, 0.35), 0.7 * hairline)
            continue
        marks = [polyline(points) for points in layer.shapes]
        planks = f"{n(hairline * 0.8)} {n(0.5 if town.close_up else 0.16)}"
        parts = (
            *batched(line, marks, style.ink, layer.width + 2.4 * hairline),
            *batched(line, marks, wood, layer.width),
            *batched(line, marks, mix(wood, style.ink, 0.5), layer.width, None, planks),
        )
        yield group(parts, stroke_linecap="butt")
