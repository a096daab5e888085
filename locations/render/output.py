"""Turns a drawing into an SVG or PNG file, within the limits on size."""

import re

from PIL import Image

from locations.errors import InvalidInput
from locations.notices import notify
from locations.render.fonts import FONT_VARIABLE
from locations.render.frames import Drawing, Frame
from locations.render.png import encode_png
from locations.render.rasterizer import rasterize
from locations.render.svg import escape, number, raster, tag
from locations.render.text import glyph_definitions, system_words
from locations.render.text_shaper import missing_scripts

MIN_WIDTH = 16
MAX_SIDE = 16384
MAX_PIXELS = 64_000_000

_LARGEST_PASTED_ZOOM = 2.0  # pixels to a unit
_INVISIBLE_TEXT = re.compile(r'<text [^>]*fill-opacity="0">[^<]*</text>')


def pixel_size(frame: Frame, width: int | None) -> tuple[int, int]:
    """The picture's width and height. By default it is the frame's own size, or the most that is allowed."""
    shape = frame.height / frame.width
    widest = int(min(MAX_SIDE, MAX_SIDE / shape, (MAX_PIXELS / shape) ** 0.5))
    if width is None:
        width = min(round(frame.width), widest)
    elif isinstance(width, bool) or not isinstance(width, int) or not MIN_WIDTH <= width <= widest:
        raise InvalidInput(
            f"The width of this picture must be a whole number from {MIN_WIDTH} to {widest}, not {width!r}. "
            f"A picture has at most {MAX_SIDE} pixels a side and {MAX_PIXELS // 10**6} million in all.",
            max_width=widest,
        )
    return width, max(1, round(width * shape))


def to_svg(drawing: Drawing, size: tuple[int, int], title: str = "") -> str:
    """A whole SVG document of `size` pixels, which needs no other file."""
    return tag(
        "svg",
        tag("title", escape(title)) if title else "",
        tag("defs", glyph_definitions(drawing.body)),
        raster(drawing.ground, 0, 0, drawing.frame.width, drawing.frame.height) if drawing.ground else "",
        drawing.stamps.svg() if drawing.stamps else "",
        drawing.body,
        xmlns="http://www.w3.org/2000/svg",
        width=size[0],
        height=size[1],
        viewBox=f"0 0 {number(drawing.frame.width)} {number(drawing.frame.height)}",
    )


def to_png(drawing: Drawing, size: tuple[int, int]) -> bytes:
    """A PNG of exactly `size` pixels."""
    return encode_png(to_image(drawing, size))


def to_image(drawing: Drawing, size: tuple[int, int]) -> Image.Image:
    """The drawing's pixels. Pillow pastes the ground and the stamps, which is faster than drawing them."""
    _warn_of_missing_fonts(drawing)
    lines = drawing._replace(body=_INVISIBLE_TEXT.sub("", drawing.body), ground=None)
    if drawing.ground is None:
        return _rasterized(lines, size)
    # A ground that is stored coarsely has no sharp edges to keep.
    method = (
        Image.Resampling.BILINEAR
        if drawing.ground.width * 1.5 < drawing.frame.width
        else Image.Resampling.BICUBIC
    )
    whole, zoom = drawing.ground.resize(size, method), size[0] / drawing.frame.width
    if drawing.stamps and zoom <= _LARGEST_PASTED_ZOOM:
        drawing.stamps.paste_onto(whole, zoom, _rasterize_sprites)
        lines = lines._replace(stamps=None)
    drawn = _rasterized(lines, size)
    whole.paste(drawn, mask=drawn)
    return whole


def _warn_of_missing_fonts(drawing: Drawing) -> None:
    if (words := system_words(drawing.body)) and (scripts := missing_scripts(words)):
        notify(
            f"No font on this machine has the characters of some names in {', '.join(scripts)}, so the "
            "picture shows boxes. Install a font that has them, such as one of the Noto family, "
            f"or name a font file with --font, font= or the environment variable {FONT_VARIABLE}."
        )


def _rasterize_sprites(body: str, width: int, height: int) -> Image.Image:
    return _rasterized(Drawing(body, Frame.flat(width, height, 1)), (width, height))


def _rasterized(drawing: Drawing, size: tuple[int, int]) -> Image.Image:
    svg = to_svg(drawing, size).replace("<svg ", '<svg preserveAspectRatio="none" ', 1)
    return rasterize(svg, size[0])
