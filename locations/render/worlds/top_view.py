"""A world seen from above: its size on the sheet, and its shores as smooth lines."""

from collections.abc import Sequence
from functools import cached_property

import numpy as np
from scipy.ndimage import distance_transform_edt, map_coordinates

from locations.render.curves import Line, contours
from locations.render.frames import Frame
from locations.render.noise import Field, Size, clouds, resized, scatter
from locations.render.text import Box
from locations.render.worlds.shoreline import dryness
from locations.render.worlds.world_grid import WorldGrid
from locations.values import Sheet

MARGIN = 40
FOOT = 96
SHEET_WIDTH = 1920
NARROWEST_SHEET = 1280

_USUAL_CELLS = 240 * 160
_USUAL_SCALE = (SHEET_WIDTH - 2 * MARGIN) / 240
_LONGEST = 3760
_GRAIN = 2
_MOST_PAINTED = 5e6


def cell_scale(sheet: Sheet) -> float:
    """Units to a cell. Small worlds fill the usual sheet, and large ones get up to six times its area."""
    width, height = sheet.view.width, sheet.view.height
    area = min(max(width * height, _USUAL_CELLS), 6 * _USUAL_CELLS) * _USUAL_SCALE**2
    return float(min((area / (width * height)) ** 0.5, _LONGEST / max(width, height)))


def plan_frame(sheet: Sheet, margin: float = MARGIN) -> Frame:
    """The map inside a margin, with a foot below it for the key and the scale."""
    scale = cell_scale(sheet)
    across, down = sheet.view.width * scale, sheet.view.height * scale
    width = max(round(across + 2 * margin), NARROWEST_SHEET)
    return Frame.flat(width, round(down + margin + FOOT), scale, (width - across) / 2, margin)


def map_box(sheet: Sheet, frame: Frame) -> Box:
    return (*frame.to_picture(0, 0), *frame.to_picture(sheet.view.width, sheet.view.height))


class PlanView:
    """A world from above: converts between points of the picture and fields that cover the map."""

    def __init__(self, sheet: Sheet, frame: Frame) -> None:
        self._sheet, self.land = sheet, WorldGrid(sheet.view)
        self.scale = frame.matrix[0]
        self.box = map_box(sheet, frame)
        self.corner = np.array(self.box[:2])
        self.extent = np.array(self.box[2:]) - self.corner
        self.size = self.pixels(_GRAIN)

    def pixels(self, grain: float) -> Size:
        """The size of a field with `grain` units to a pixel."""
        return max(2, round(self.extent[0] / grain)), max(2, round(self.extent[1] / grain))

    def grain(self, finest: float) -> float:
        """Units to a pixel of a painting: `finest`, or more on a very large sheet, to save memory."""
        return max(finest, float(self.extent.prod() / _MOST_PAINTED) ** 0.5)

    def sample(self, field: np.ndarray, points: np.ndarray, *, blend: bool = False) -> np.ndarray:
        """The field's values at points of the picture."""
        x, y = ((points[:, :2] - self.corner) / self.extent * field.shape[1::-1]).T
        if blend:
            return map_coordinates(field, [y - 0.5, x - 0.5], order=1, mode="nearest")
        rows, columns = field.shape[:2]
        return np.asarray(field[y.astype(int).clip(0, rows - 1), x.astype(int).clip(0, columns - 1)])

    def outlines(self, field: np.ndarray, level: float = 0.5, *, closed: bool = False) -> list[Line]:
        stretch = self.extent / field.shape[::-1]
        return [line * stretch + self.corner for line in contours(field, level, closed=closed)]

    def distance(self, mask: np.ndarray) -> Field:
        """How many units each pixel lies from the mask."""
        if not mask.any():
            return np.full(mask.shape, 1e4, np.float32)
        steps = np.asarray(distance_transform_edt(~mask), np.float32)
        return steps * np.float32(self.extent[0] / mask.shape[1])

    def distance_to(self, points: Line, boxes: Sequence[Box] = (), grain: float = 3) -> Field:
        """How many units each pixel lies from the nearest of these points and boxes."""
        columns, rows = size = self.pixels(grain)

        def indices(rows_of_xy: np.ndarray) -> np.ndarray:
            found: np.ndarray = ((rows_of_xy - self.corner) / self.extent * size).astype(int)
            return found.clip(0, (columns - 1, rows - 1))

        mask = np.zeros((rows, columns), bool)
        mask[tuple(indices(points).T[::-1])] = True
        for left, top, right, bottom in indices(np.reshape(boxes, (-1, 2))).reshape(-1, 4):
            mask[top : bottom + 1, left : right + 1] = True
        return self.distance(mask)

    def scatter(self, step: float, salt: int, jitter: float = 0.7) -> np.ndarray:
        """A jittered grid over the map, as rows of x, y and two random numbers from 0 to 1."""
        spots = scatter(self.extent[0], self.extent[1], step, self.land.salt + salt, jitter)
        spots[:, :2] += self.corner
        return spots

    @cached_property
    def peaks(self) -> Line:
        """Points all over the mountains."""
        spots = self.scatter(6, 0)
        found: Line = spots[self.sample(self.land.showing("peaks"), spots), :2]
        return found

    @cached_property
    def dry(self) -> Field:
        """A field that is above 0.5 where land is drawn."""
        fray = clouds(self.size, 7, self.land.salt, finest=2.2, roughness=0.7).clip(-1.3, 1.3)
        dry: Field = resized(dryness(self._sheet, self.land), self.size) + 0.07 * fray
        return dry

    @cached_property
    def offshore(self) -> Field:
        """Each pixel's distance from the land, in units."""
        return self.distance(self.dry > 0.5)

    @cached_property
    def inland(self) -> Field:
        """Each pixel's distance from the water, in units."""
        return self.distance(self.dry <= 0.5)

    @cached_property
    def shores(self) -> list[Line]:
        return [line for line in self.outlines(self.dry) if len(line) > 3]
