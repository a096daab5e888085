"""Where a map's cells lie in its picture."""

from dataclasses import dataclass
from typing import Any, NamedTuple, Self

import numpy as np
from numpy.typing import NDArray
from PIL.Image import Image

from locations.render.stamps import Stamps
from locations.render.svg import Points


@dataclass(frozen=True, slots=True)
class Frame:
    """The size of an SVG's viewBox, and the affine map to it from cells at sea level.

    `matrix` is SVG's (a, b, c, d, e, f): px = a·x + c·y + e and py = b·x + d·y + f.
    """

    width: float
    height: float
    matrix: tuple[float, float, float, float, float, float]

    @classmethod
    def flat(cls, width: float, height: float, scale: float, left: float = 0, top: float = 0) -> Self:
        """A view from above, with `scale` units to a cell and the map's corner at `left`, `top`."""
        return cls(width, height, (scale, 0, 0, scale, left, top))

    def to_picture(self, x: float, y: float) -> tuple[float, float]:
        a, b, c, d, e, f = self.matrix
        return a * x + c * y + e, b * x + d * y + f

    def to_cell(self, px: float, py: float) -> tuple[float, float]:
        a, b, c, d, e, f = self.matrix
        area = a * d - b * c
        return (d * (px - e) - c * (py - f)) / area, (a * (py - f) - b * (px - e)) / area

    def project(self, points: Points) -> NDArray[np.float64]:
        """`to_picture` for rows of x, y."""
        a, b, c, d, e, f = self.matrix
        x, y = np.asarray(points, dtype=float).reshape(-1, 2).T
        return np.column_stack([a * x + c * y + e, b * x + d * y + f])

    def as_json(self) -> dict[str, Any]:
        return {"width": self.width, "height": self.height, "matrix": list(self.matrix)}


class Drawing(NamedTuple):
    """A picture before output: SVG `body`, over optional `stamps`, over an optional RGB `ground`."""

    body: str
    frame: Frame
    ground: Image | None = None
    stamps: Stamps | None = None
