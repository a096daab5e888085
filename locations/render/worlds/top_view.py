"""A world seen from above: its size on the sheet, and its shores as smooth lines."""

import zlib
from collections.abc import Sequence
from functools import cached_property
from typing import TypeVar

import numpy as np
from scipy.ndimage import distance_transform_edt, map_coordinates

from locations.render.curves import Line, contours, runs
from locations.render.frames import Frame
from locations.render.noise import clouds, hash01, scatter
from locations.render.rasters import Field, Size, ramp, resized
from locations.render.text import Box
from locations.render.worlds.scene import Scene
from locations.render.worlds.terrains import DrawnTerrain
from locations.render.worlds.world_grid import WorldGrid

T = TypeVar("T")

MARGIN = 40
FOOT = 96
SHEET_WIDTH = 1920
NARROWEST_SHEET = 1280

_USUAL_CELLS = 240 * 160
_USUAL_SCALE = (SHEET_WIDTH - 2 * MARGIN) / 240
_LONGEST = 3760
_GRAIN = 2
_MOST_PAINTED = 5e6


def cell_scale(scene: Scene) -> float:
    """Units to a cell. Small windows fill the usual sheet, and large ones get up to six times its area."""
    _, _, width, height = scene.window
    area = min(max(width * height, _USUAL_CELLS), 6 * _USUAL_CELLS) * _USUAL_SCALE**2
    return float(min((area / (width * height)) ** 0.5, _LONGEST / max(width, height)))


def plan_frame(scene: Scene) -> Frame:
    """The map inside a margin, with a foot below it for the key and the scale."""
    scale = cell_scale(scene)
    across, down = scene.window.width * scale, scene.window.height * scale
    width = max(round(across + 2 * MARGIN), NARROWEST_SHEET)
    return scene.flat_frame(width, round(down + MARGIN + FOOT), scale, (width - across) / 2, MARGIN)


def symbol_scale(scene: Scene) -> float:
    """How much larger places and their names are in a close view of a world than in the whole."""
    usual = max(cell_scale(Scene.whole(scene.sheet)), _USUAL_SCALE)
    return float(np.clip((cell_scale(scene) / usual) ** 0.3, 1, 1.6))


def text_scale(box: Box) -> float:
    """How much larger the greatest names are on a map of this size, so that they read when it is reduced."""
    area = (box[2] - box[0]) * (box[3] - box[1])
    return float(max(area / (_USUAL_CELLS * _USUAL_SCALE**2), 1) ** 0.3)


class PlanView:
    """A world from above: converts between points of the picture and fields that cover the map."""

    def __init__(self, scene: Scene, frame: Frame) -> None:
        self.frame, self.box = frame, scene.box(frame)
        self.land = WorldGrid(scene, max(1, round(frame.matrix[0] / _USUAL_SCALE - 0.2)))
        self.scale = frame.matrix[0] / self.land.detail
        """Units to a sample of the land's grids."""
        self.corner = np.array(self.box[:2])
        self.extent = np.array(self.box[2:]) - self.corner
        self.size = self.pixels(_GRAIN)
        self.text_scale = text_scale(self.box)

    def choose(self, designs: Sequence[T], purpose: str) -> T:
        """One of the designs. A world gets the same one in every picture."""
        return designs[int(hash01(self.land.salt, zlib.crc32(purpose.encode())) * len(designs))]

    def pixels(self, grain: float) -> Size:
        """The size of a field with `grain` units to a pixel."""
        return max(2, round(self.extent[0] / grain)), max(2, round(self.extent[1] / grain))

    def grain(self, finest: float) -> float:
        """Units to a pixel of a painting: `finest`, or more on a very large sheet, to save memory."""
        return max(finest, float(self.extent.prod() / _MOST_PAINTED) ** 0.5)

    def sample(self, field: np.ndarray, points: np.ndarray, *, blend: bool = False) -> np.ndarray:
        """The field's values at points of the picture."""
        (left, top, right, bottom), (rows, columns) = self.box, field.shape[:2]
        x, y = (
            (points[:, 0] - left) * (columns / (right - left)),
            (points[:, 1] - top) * (rows / (bottom - top)),
        )
        if blend:
            return map_coordinates(field, [y - 0.5, x - 0.5], order=1, mode="nearest")
        column, row = np.minimum(np.maximum(x, 0), columns - 1), np.minimum(np.maximum(y, 0), rows - 1)
        return np.asarray(field[row.astype(int), column.astype(int)])

    def outlines(self, field: np.ndarray, level: float = 0.5, *, closed: bool = False) -> list[Line]:
        stretch = self.extent / field.shape[::-1]
        return [line * stretch + self.corner for line in contours(field, level, closed=closed)]

    def distance(self, mask: np.ndarray) -> Field:
        """How many units each pixel lies from the mask."""
        if not mask.any():
            return np.full(mask.shape, 1e4, np.float32)
        # scipy's own distances, in double precision, take as long again as finding the nearest pixels.
        nearest = distance_transform_edt(~mask, return_distances=False, return_indices=True)
        down, across = nearest.astype(np.float32)
        down -= np.arange(len(mask), dtype=np.float32)[:, None]
        across -= np.arange(mask.shape[1], dtype=np.float32)
        steps: Field = np.sqrt(down * down + across * across)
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
    def specks(self) -> list[tuple[float, float, DrawnTerrain]]:
        """The small patches of terrain and the pins (see `WorldGrid.specks`), as points of the picture."""
        return [(*self.frame.to_picture(x, y), self.land.terrains[at]) for x, y, at in self.land.specks]

    @cached_property
    def dry(self) -> Field:
        """A field that is above 0.5 where land is drawn."""
        fray = clouds(self.size, 7, self.land.salt, finest=2.2, roughness=0.7).clip(-1.3, 1.3)
        dry: Field = resized(self.land.dryness, self.size) + 0.07 / self.land.detail * fray
        return dry

    @cached_property
    def _from_shore(self) -> Field:
        """Each pixel's distance from the nearest on the other side of a shore, in units."""
        dry, edge = self.dry > 0.5, np.zeros(self.dry.shape, bool)
        for one, other in ((np.s_[1:], np.s_[:-1]), (np.s_[:, 1:], np.s_[:, :-1])):
            differs = dry[one] != dry[other]
            edge[one] |= differs
            edge[other] |= differs
        return self.distance(edge) + np.float32(_GRAIN)

    @cached_property
    def offshore(self) -> Field:
        """Each pixel's distance from the land, in units."""
        return self._from_shore * (self.dry <= 0.5)

    @cached_property
    def inland(self) -> Field:
        """Each pixel's distance from the water, in units."""
        return self._from_shore * (self.dry > 0.5)

    @cached_property
    def shores(self) -> list[Line]:
        return [line for line in self.explored(self.outlines(self.dry)) if len(line) > 3]

    @cached_property
    def beyond(self) -> Field:
        """About how many units each pixel of a coarse field lies outside what has been explored."""
        size = self.pixels(4)
        if self.land.known.all():
            return np.zeros(size[::-1], np.float32)
        outside = self.distance(resized(self.land.known, size, smooth=False) > 0.4)
        ragged: Field = outside * (1 + 0.45 * clouds(size, 9, self.land.salt + 16, roughness=0.7).clip(-1, 1))
        return ragged

    @cached_property
    def veil(self) -> Field:
        """0 on explored ground, rising to 1 just outside it."""
        return ramp(self.beyond, 0, 20)

    def is_explored(self, points: Line) -> np.ndarray:
        return self.sample(self.beyond, points) < 5

    def explored(self, lines: Sequence[Line]) -> list[Line]:
        """The stretches of the lines that lie on explored ground."""
        return [run for line in lines for run in runs(line, self.is_explored(line))]
