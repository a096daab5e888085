"""Draws a map that is an imported picture."""

from math import ceil

from PIL import Image

from locations.map_images import MapImage
from locations.render.svg import raster

MAX_DRAWN_SIDE = 4096


def image_layer(image: MapImage, blank: str) -> str:
    """The SVG of the picture in cell units, with the colour `blank` where the viewer has seen nothing.

    Those pixels are gone before anything is scaled or compressed, so nothing that is drawn depends on them.
    The picture is always encoded anew, which also leaves out its metadata.
    """
    picture, scale = image.pixels(blank), image.pixels_per_cell
    left, top, (right, bottom) = 0, 0, picture.size
    if rows := {y: bits for y, bits in (image.seen or {}).items() if bits}:
        left = int(min((bits & -bits).bit_length() - 1 for bits in rows.values()) * scale)
        right = min(ceil(max(bits.bit_length() for bits in rows.values()) * scale), right)
        top, bottom = int(min(rows) * scale), min(ceil((max(rows) + 1) * scale), bottom)
    width, height = right - left, bottom - top
    if width <= 0 or height <= 0:
        return ""
    shrink = min(1, MAX_DRAWN_SIDE / max(width, height))
    size = ceil(width * shrink), ceil(height * shrink)
    drawn = picture.resize(size, Image.Resampling.BICUBIC, (left, top, right, bottom))
    return raster(drawn, left / scale, top / scale, width / scale, height / scale)
