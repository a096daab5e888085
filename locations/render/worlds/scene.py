"""What a picture of a world is asked to show."""

from dataclasses import dataclass
from typing import NamedTuple

import numpy as np

from locations.render.frames import Frame
from locations.render.map_constants import UNEXPLORED
from locations.render.text import Box
from locations.values import Sheet

_SURROUND, _LEAST_WIDTH, _SHAPE = 1.45, 60, 1.5


class Window(NamedTuple):
    """A rectangle of cells that lies within its map."""

    x: int
    y: int
    width: int
    height: int


def explored_window(sheet: Sheet) -> Window:
    """What is known of a party's map, with room around it. Any other map gives the whole."""
    view = sheet.view
    if all(entry.name != UNEXPLORED for entry in view.legend):
        return Scene.whole(sheet).window
    spots = [place.cell for place in sheet.places if place.cell] + [
        (each.x, each.y) for each in sheet.markers
    ]
    known = np.vstack([np.argwhere(~view.mask(UNEXPLORED))[:, ::-1], np.reshape(spots, (-1, 2))])
    if not len(known):
        return Scene.whole(sheet).window
    low, high, whole = known.min(axis=0), known.max(axis=0) + 1, np.array([view.width, view.height])
    width = max(*((high - low) * (1, _SHAPE) * _SURROUND), _LEAST_WIDTH)
    size = np.minimum(np.ceil([width, width / _SHAPE]), whole)
    return Window(
        *np.concatenate([((low + high - size) // 2).clip(0, whole - size), size]).astype(int).tolist()
    )


@dataclass(frozen=True)
class Scene:
    """A sheet, the part of its map to draw, and the layers to leave out."""

    sheet: Sheet
    window: Window
    hidden: frozenset[str] = frozenset()

    @classmethod
    def whole(cls, sheet: Sheet) -> "Scene":
        return cls(sheet, Window(0, 0, sheet.view.width, sheet.view.height))

    def shows(self, layer: str) -> bool:
        return layer not in self.hidden

    def layer(self, name: str, *parts: str) -> str:
        """These pieces of SVG, or nothing if their layer is hidden."""
        return "".join(parts) if self.shows(name) else ""

    def flat_frame(self, width: float, height: float, scale: float, left: float, top: float) -> Frame:
        """A view from above, with `scale` units to a cell and the window's corner at `left`, `top`."""
        return Frame.flat(width, height, scale, left - self.window.x * scale, top - self.window.y * scale)

    def box(self, frame: Frame) -> Box:
        """Where the window lies in a view from above."""
        x, y, width, height = self.window
        return (*frame.to_picture(x, y), *frame.to_picture(x + width, y + height))
