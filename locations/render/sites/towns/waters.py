"""The sea and the river, with lines that follow their shores, and the piers and boats on them."""

from collections.abc import Iterator, Sequence

import contourpy
import numpy as np
from PIL import Image, ImageDraw
from scipy import ndimage

from locations.render.sites.geometry.polygons import centre
from locations.render.sites.model.vector_layers import Layer
from locations.render.sites.style import group, line, lit, mix, polygon, shape, stroke
from locations.render.sites.towns.style import Easel, strokes
from locations.render.svg import number as n
from locations.render.svg import path_data

_SAMPLES = 1100
_RIPPLES = ((1.3, 0.42), (3.2, 0.28), (6, 0.18), (10, 0.11), (15.5, 0.07))
"""How far each lies from the shore, in squares, and how strong it is."""


def water(easel: Easel) -> Iterator[str]:
    layers, look, color = easel.layers("water"), easel.look, easel.color("water")
    if not layers:
        return
    yield from (
        easel.spread(each, lit(color, -0.6) if look.painted else look.ink, 1.7 * easel.hair)
        for each in layers
    )
    yield from (easel.spread(layer, color) for layer in layers)
    fine = max(1, _SAMPLES // max(easel.plan.width, easel.plan.height))
    depths = contourpy.contour_generator(z=_depths(easel, layers, fine) / fine / easel.square)
    for reach, strength in _RIPPLES:
        lines = [(np.asarray(points)[::2] + 0.5) / fine for points in depths.lines(reach)]
        d = path_data(lines, digits=2)
        yield stroke(
            d,
            "#eaf4f4" if look.painted else look.ink,
            easel.hair * (1.3 if look.painted else 1),
            strength * (1.3 if look.painted else 1),
        )


def _depths(easel: Easel, layers: Sequence[Layer], fine: int) -> np.ndarray:
    """How far each sample lies from the shore, in samples."""
    image = Image.new("1", (max(2, easel.plan.width * fine), max(2, easel.plan.height * fine)))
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


def piers(easel: Easel) -> Iterator[str]:
    look, wood, hair = easel.look, easel.color("wood"), easel.hair
    for layer in easel.layers("piers"):
        if not layer.width:
            hulls = "".join(map(polygon, layer.shapes))
            yield shape(hulls, lit(wood, -0.15), 1.3 * hair)
            wells = [
                [(x + (cx - x) * 0.3, y + (cy - y) * 0.3) for x, y in hull]
                for hull in layer.shapes
                for cx, cy in [centre(hull)]
            ]
            yield shape("".join(map(polygon, wells)), lit(wood, 0.35), 0.7 * hair)
            continue
        marks = [line(points) for points in layer.shapes]
        planks = f"{n(hair * 0.8)} {n(0.5 if easel.near else 0.16)}"
        parts = (
            *strokes(marks, look.ink, layer.width + 2.4 * hair),
            *strokes(marks, wood, layer.width),
            *strokes(marks, mix(wood, look.ink, 0.5), layer.width, None, planks),
        )
        yield group(parts, stroke_linecap="butt")
