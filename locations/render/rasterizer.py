"""Turns an SVG document into pixels.

LunaSVG draws most pictures, as it is several times as fast as resvg, which can only hand over a PNG file.
resvg draws those that need more: the machine's fonts, filters, hard edges, or a resampled photograph.
"""

import re
import sys
from base64 import b64decode, b64encode
from importlib import import_module
from io import BytesIO
from math import ceil

from PIL import Image, ImageFile

from locations.render.fonts import FAMILY, chosen_font, font_folders, packaged_font
from locations.render.png import encode_png
from locations.render.svg import SMOOTH
from locations.render.text import SYSTEM_TEXT

_NEEDS_RESVG = re.compile(f'<text |<filter|"crispEdges"|<image (?![^>]*{SMOOTH})')
_TEXTURE = re.compile(r'(<pattern [^>]*>)?(<image [^>]*?base64,)([^"]*)')
_LARGEST_TEXEL, _MOST_ENLARGED = 2, 8


def rasterize(svg: str, width: int) -> Image.Image:
    """The document as an RGBA image. `width` is its own width, in pixels."""
    if _NEEDS_RESVG.search(svg):
        return _by_resvg(svg)
    smoothed = _TEXTURE.sub(lambda found: _enlarged(found, width), svg) if "<image " in svg else svg
    try:
        image = _LunaSvgImage(BytesIO(smoothed.encode()))
        image.load()
    except OSError:  # LunaSVG refuses more than a million copies of symbols.
        return _by_resvg(svg)
    return image


def _enlarged(image_tag: re.Match[str], width: int) -> str:
    """An embedded image, interpolated to near the picture's width, as LunaSVG only repeats its pixels."""
    pattern, opening, data = image_tag.groups("")
    with Image.open(BytesIO(b64decode(data))) as image:
        factor = min(ceil(width / image.width / _LARGEST_TEXEL), 2 if pattern else _MOST_ENLARGED)
        if factor < 2:
            return image_tag.group()
        larger = image.resize((image.width * factor, image.height * factor), Image.Resampling.BILINEAR)
    return pattern + opening.replace("jpeg", "png") + b64encode(encode_png(larger)).decode()


def _by_resvg(svg: str) -> Image.Image:
    """The machine's fonts are read only for text that has no outlines, such as colour emoji."""
    import resvg_py

    if SYSTEM_TEXT in svg:
        files = [str(font.path) for font in (packaged_font("r"), chosen_font()) if font]
        png = resvg_py.svg_to_bytes(svg, font_files=files, font_dirs=font_folders(), serif_family=FAMILY)
    else:
        png = resvg_py.svg_to_bytes(svg, skip_system_fonts=True)
    return Image.open(BytesIO(png))


def _import_lunasvg() -> type[ImageFile.ImageFile]:
    """LunaSVG's image class, without the registration that would make all of Pillow accept SVG files.

    A host that checks uploads with Pillow must go on refusing them. It can still import the plugin itself.
    """
    name = "pillow_lunasvg"
    is_wanted = name in sys.modules
    opener: type[ImageFile.ImageFile] = import_module(name).SvgImageFile
    if not is_wanted:
        del sys.modules[name], Image.OPEN["SVG"], Image.MIME["SVG"], Image.EXTENSION[".svg"]
        Image.ID.remove("SVG")
    return opener


_LunaSvgImage = _import_lunasvg()
