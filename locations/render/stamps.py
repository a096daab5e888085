"""Many copies of a few small drawings, such as the trees of a forest."""

from collections.abc import Callable, Mapping, Sequence
from math import ceil
from typing import NamedTuple

from PIL import Image

from locations.render.svg import tag, use

_SHEET_WIDTH = 1024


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

    def press(
        self, image: Image.Image, zoom: float, rasterize: Callable[[str, int, int], Image.Image]
    ) -> None:
        """Paste the copies on an image of `zoom` pixels to a unit. Each size of a symbol is drawn once."""
        kinds = sorted({(copy.symbol, copy.scale) for copy in self.copies})
        if not kinds:
            return
        left = top = bottom = 0
        places = {}
        for symbol, scale in kinds:
            side, up, down = (ceil(each * scale * zoom) + 1 for each in self.reach[symbol])
            if left + 2 * side > _SHEET_WIDTH:
                left, top = 0, bottom
            places[symbol, scale] = (left, top, left + 2 * side, top + up + down), side, up
            left, bottom = left + 2 * side, max(bottom, top + up + down)
        drawn = (
            use(symbol, box[0] + side, box[1] + up, scale * zoom)
            for (symbol, scale), (box, side, up) in places.items()
        )
        sheet = rasterize(self.definitions + "".join(drawn), _SHEET_WIDTH, bottom)
        dies = {kind: (sheet.crop(box), side, up) for kind, (box, side, up) in places.items()}
        for symbol, x, y, scale in self.copies:
            die, side, up = dies[symbol, scale]
            image.paste(die, (round(x * zoom) - side, round(y * zoom) - up), die)
