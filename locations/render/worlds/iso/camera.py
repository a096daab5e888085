"""The isometric view of a relief: where each point appears, and what the ridges hide."""

import numpy as np
from PIL import Image

from locations.render.curves import Line
from locations.render.frames import Frame
from locations.render.noise import ramp, resized
from locations.render.worlds.plan import SHEET_WIDTH, Plan, cell_scale
from locations.render.worlds.relief import Relief
from locations.values import Sheet

SLAB = 74
"""How far the model's sides reach below the sea's surface."""

_TILT = 3**-0.5
_SHRINK = 0.6
_SIDE, _TOP, _BELOW = 40, 110, 90
_LIFT, _CLIFF = 1.1, 5.0
_MOST_DOUBLED = 5e6  # up to this area there are two rows to a unit, so that ridges come out smooth


def frame(sheet: Sheet) -> Frame:
    """A long, narrow world moves down, to leave the top corners to the title and the compass."""
    columns, rows = sheet.data["width"], sheet.data["height"]
    step = cell_scale(sheet) * _SHRINK
    across = (columns + rows) * step
    width = max(round(across + 2 * _SIDE), SHEET_WIDTH)
    north = (width - across) / 2 + rows * step
    top = max(_TOP, 250 - (min(north, width - north) - 470) * _TILT)
    lowest = max(across * _TILT, rows * step * _TILT + 260)
    height = round(top + lowest + SLAB + _BELOW)
    return Frame(width, height, (step, step * _TILT, -step, step * _TILT, north, top))


class Camera:
    """Takes points in the units of a plan to the picture."""

    def __init__(self, plan: Plan, relief: Relief, view: Frame) -> None:
        self._plan, self._view = plan, view
        self._rows = 2 if view.width * view.height < _MOST_DOUBLED else 1
        self._size = round(view.width), round(view.height * self._rows)
        by_lake = resized(plan.land.lakeside, plan.size, smooth=False)
        self.cliffs = resized(np.maximum(ramp(plan.inland, 0, 5.5), by_lake), relief.size, smooth=False)
        """Rises from 0 to 1 where the land stands up out of the sea."""
        self._heights = relief.surface * _LIFT + _CLIFF * self.cliffs
        self._lifts = np.asarray(self._turned(Image.fromarray(self._heights)))
        shown_at = np.arange(self._size[1], dtype=np.float32)[:, None] - self._lifts * self._rows
        self._horizon = np.minimum.accumulate(shown_at[::-1])[::-1]

    def level(self, points: Line) -> Line:
        """Where the points would be at sea level."""
        return self._view.project((points[:, :2] - self._plan.corner) / self._plan.scale)

    def project(self, points: Line) -> Line:
        """Where the points are on the ground."""
        raised: Line = self.level(points) - np.outer(
            self._plan.sample(self._heights, points, blend=True), (0, 1)
        )
        return raised

    def sees(self, points: Line) -> np.ndarray:
        """Whether no nearer ground stands clearly in front of each point."""
        columns, rows = (
            (self.level(points) * (1, self._rows)).astype(int).clip(0, np.subtract(self._size, 1)).T
        )
        seen: np.ndarray = self.project(points)[:, 1] - 2 < self._horizon[rows, columns] / self._rows
        return seen

    def photograph(self, top: Image.Image) -> Image.Image:
        """The ground, painted with `top` and shadowed from the left, on a clear sheet."""
        width, height = self._size
        reach = self._lifts[::4, ::2] + np.arange(0, width, 2, dtype=np.float32) * 0.5
        shadow = ramp(np.maximum.accumulate(reach, axis=1) - reach, 0.5, 7)
        flat = self._turned(top.convert("RGBA"))
        dusk = Image.fromarray((shadow * 62).astype(np.uint8)).resize(self._size, Image.Resampling.BILINEAR)
        flat.paste(
            (24, 34, 66, 255), mask=Image.fromarray(np.asarray(dusk) & np.asarray(flat.getchannel("A")))
        )
        # Each row of ground fills the rows of the picture from its own horizon down to the next one's.
        edges = self._horizon.T.clip(0).round().astype(np.int32)
        edges[:, 0] = 0
        spans = np.diff(edges, axis=1, append=np.int32(height)).ravel()
        pixels = np.repeat(np.asarray(flat).view(np.uint32)[..., 0].T.ravel(), spans).reshape(width, height)
        whole = Image.fromarray(np.ascontiguousarray(pixels.T)[..., None].view(np.uint8))
        return whole.reduce((1, self._rows))

    def _turned(self, image: Image.Image) -> Image.Image:
        """An image that covers the plan, as it lies at sea level in the picture."""
        pixels = np.array(image.size) / self._plan.land.grid.shape[::-1]
        origin, east, south = (
            np.array(self._view.to_cell(x, y / self._rows)) * pixels for x, y in ((0, 0), (1, 0), (0, 1))
        )
        inverse = np.column_stack([east - origin, south - origin, origin]).ravel().tolist()
        return image.transform(self._size, Image.Transform.AFFINE, inverse, Image.Resampling.BILINEAR)
