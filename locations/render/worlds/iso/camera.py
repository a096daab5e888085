"""Projects a relief isometrically, as a height-field (voxel space) renderer does.

The flat map is sheared into the picture, and each pixel is lifted by its height. A running minimum up each
column gives the horizon, behind which ground is hidden.
"""

from itertools import pairwise

import numpy as np
from PIL import Image

from locations.render.curves import Line
from locations.render.frames import Frame
from locations.render.rasters import picture, ramp, resized
from locations.render.worlds.relief import Relief
from locations.render.worlds.scene import Scene
from locations.render.worlds.top_view import SHEET_WIDTH, PlanView, cell_scale

SLAB = 74
"""How far the model's sides reach below the sea's surface."""

_TILT = 3**-0.5
_SHRINK = 0.6
_SIDE, _TOP, _BELOW = 40, 110, 90
_LIFT, _CLIFF, _CLOUDS = 1.1, 5.0, 10.0


def frame(scene: Scene) -> Frame:
    """The picture's frame. A long, narrow world moves down to leave room for the title and the compass."""
    x, y, columns, rows = scene.window
    step = cell_scale(scene) * _SHRINK
    across = (columns + rows) * step
    width = max(round(across + 2 * _SIDE), SHEET_WIDTH)
    north = (width - across) / 2 + rows * step
    top = max(_TOP, 250 - (min(north, width - north) - 470) * _TILT)
    lowest = max(across * _TILT, rows * step * _TILT + 260)
    height = round(top + lowest + SLAB + _BELOW)
    origin = north - (x - y) * step, top - (x + y) * step * _TILT
    return Frame(width, height, (step, step * _TILT, -step, step * _TILT, *origin))


def _running(extreme: np.ufunc, rows: np.ndarray) -> np.ndarray:
    """`extreme.accumulate(rows)` in place, which row by row is several times as fast."""
    for before, row in pairwise(rows):
        extreme(before, row, out=row)
    return rows


class Camera:
    """Projects points of the plan view into the isometric picture."""

    def __init__(self, plan: PlanView, relief: Relief, view: Frame) -> None:
        self._plan, self._view = plan, view
        self._size = round(view.width), round(view.height)
        by_lake = resized(plan.land.lakeside, plan.size, smooth=False)
        self.cliffs = resized(np.maximum(ramp(plan.inland, 0, 5.5), by_lake), relief.size, smooth=False)
        """Rises from 0 to 1 where the land stands up out of the sea."""
        self._heights = relief.surface * _LIFT + _CLIFF * self.cliffs
        if not plan.land.known.all():  # The clouds over the unexplored sink gently to one level.
            sunk = resized(ramp(plan.beyond, 8, 110), relief.size, smooth=False)
            self._heights += (_CLOUDS - self._heights) * sunk
        self._lifts = np.asarray(self._turned(Image.fromarray(self._heights)))
        shown_at = np.arange(self._size[1], dtype=np.float32)[:, None] - self._lifts
        self._horizon = _running(np.minimum, shown_at[::-1])[::-1]

    def level(self, points: Line) -> Line:
        """Where the points appear at sea level."""
        return self._view.project(np.column_stack(self._plan.frame.to_cell(*points[:, :2].T)))

    def project(self, points: Line) -> Line:
        """Where the points appear at the height of the ground."""
        lifts = self._plan.sample(self._heights, points, blend=True)
        return np.asarray(self.level(points) - np.outer(lifts, (0, 1)))

    def sees(self, points: Line) -> np.ndarray:
        """Whether no nearer ground stands clearly in front of each point."""
        columns, rows = self.level(points).astype(int).clip(0, np.subtract(self._size, 1)).T
        seen: np.ndarray = self.project(points)[:, 1] - 2 < self._horizon[rows, columns]
        return seen

    def render(self, top: Image.Image) -> Image.Image:
        """The relief as an RGBA image, textured with `top` and with shadows cast from the left."""
        width, height = self._size
        reach = self._lifts[::2, ::2] + np.arange(0, width, 2, dtype=np.float32) * 0.5
        shadow = picture(ramp(np.maximum.accumulate(reach, axis=1) - reach, 0.5, 7) * 62)
        flat = self._turned(top.convert("RGBa")).convert("RGBA")
        outline = flat.getchannel("A")
        flat.paste("#182242", mask=shadow.resize(self._size, Image.Resampling.BILINEAR))
        flat.putalpha(outline)
        # Each pixel of the ground fills its column of the picture from its horizon down to the next one's.
        sources = np.arange(width * height, dtype=np.int32).reshape(height, width)
        shown = sources[:1].repeat(height, axis=0)
        starts = self._horizon.clip(0).astype(np.int32) * np.int32(width) + sources[0]
        last = np.diff(starts, axis=0, append=np.int32(-1)) != 0
        shown.put(starts[last], sources[last])
        shown = _running(np.maximum, shown)
        pixels = np.asarray(flat).view(np.uint32).take(shown)[..., None].view(np.uint8)
        covered = np.arange(1, height + 1, dtype=np.float32)[:, None] - self._horizon.take(shown)
        above = Image.fromarray(np.roll(pixels, 1, axis=0))
        return Image.composite(Image.fromarray(pixels), above, picture(covered * 255))

    def _turned(self, image: Image.Image) -> Image.Image:
        """An image that covers the plan, as it lies at sea level in the picture."""
        plan = self._plan
        cells = [self._view.to_cell(x, y) for x, y in ((0, 0), (1, 0), (0, 1))]
        origin, east, south = (plan.frame.project(cells) - plan.corner) / plan.extent * image.size
        inverse = np.column_stack([east - origin, south - origin, origin]).ravel().tolist()
        return image.transform(self._size, Image.Transform.AFFINE, inverse, Image.Resampling.BILINEAR)
