"""Many copies of a few small drawings, such as the trees of a forest."""

from collections.abc import Callable, Mapping, Sequence
from functools import cache
from math import ceil, floor
from typing import NamedTuple

from PIL import Image

from locations.render.svg import tag, use

Rasterizer = Callable[[str, int, int], Image.Image]
"""Turns SVG elements into an image of a width and a height."""

_SHEET_WIDTH = 1024
_OVERSAMPLING = 1.15


class Stamp(NamedTuple):
    symbol: str
    x: float
    y: float
    scale: float


class Stamps(NamedTuple):
    """The copies from back to front, and how far each symbol reaches sideways, up and down."""

    definitions: str
    reach: Mapping[str, tuple[float, float, float]]
    copies: Sequence[Stamp]

    def svg(self) -> str:
        return tag("g", self.definitions, *(use(*copy) for copy in self.copies), class_="country")

    def paste_onto(self, image: Image.Image, zoom: float, rasterize: Rasterizer) -> None:
        """Paste the copies on an image of `zoom` pixels to a unit. Each symbol is drawn only once."""
        if not self.copies:
            return
        fine = zoom * max(copy.scale for copy in self.copies) * _OVERSAMPLING
        masters = self._sprite_sheet(fine, rasterize)

        @cache
        def sprite(symbol: str, scale: float) -> tuple[Image.Image, int, int]:
            shrink = scale * zoom / fine
            side, up, down = (ceil(each * scale * zoom) + 1 for each in self.reach[symbol])
            master, x, y = masters[symbol]
            box = (x - side / shrink, y - up / shrink, x + side / shrink, y + down / shrink)
            whole = (floor(box[0]), floor(box[1]), ceil(box[2]), ceil(box[3]))
            inside = (box[0] - whole[0], box[1] - whole[1], box[2] - whole[0], box[3] - whole[1])
            scaled = master.crop(whole).resize((2 * side, up + down), Image.Resampling.BICUBIC, inside)
            return scaled, side, up

        for symbol, x, y, scale in self.copies:
            mark, side, up = sprite(symbol, scale)
            image.paste(mark, (round(x * zoom) - side, round(y * zoom) - up), mark)

    def _sprite_sheet(self, zoom: float, rasterize: Rasterizer) -> dict[str, tuple[Image.Image, int, int]]:
        """Rasterizes all symbols at once. Gives each one's image, and the x and y of its origin in it."""
        left = top = bottom = 0
        places = {}
        used = {copy.symbol for copy in self.copies}
        for symbol in sorted(used, key=lambda name: (self.reach[name], name)):
            side, up, down = (ceil(each * zoom) + 1 for each in self.reach[symbol])
            if left + 2 * side > _SHEET_WIDTH:
                left, top = 0, bottom
            places[symbol] = (left, top, left + 2 * side, top + up + down), side, up
            left, bottom = left + 2 * side, max(bottom, top + up + down)
        drawn = (use(symbol, box[0] + side, box[1] + up, zoom) for symbol, (box, side, up) in places.items())
        sheet = rasterize(self.definitions + "".join(drawn), _SHEET_WIDTH, bottom)
        return {symbol: (sheet.crop(box), side, up) for symbol, (box, side, up) in places.items()}
