"""A sheet of flat-topped hexes, in which every second column sits half a hex lower."""

import math

import numpy as np
from scipy.spatial import KDTree

from locations.render.curves import Line, spaced
from locations.render.frames import Frame
from locations.render.worlds.hex.paths import cheapest, distance_from
from locations.render.worlds.scene import Scene
from locations.render.worlds.top_view import FOOT, NARROWEST_SHEET, cell_scale

_USUAL_HEIGHT = 58
_ROUND_WIDTHS = (1, 1.2, 1.5, 2, 2.5, 3, 4, 5, 6, 8, 10)
_SIDE, _HEAD, _SHRINK = 90, 140, 0.95


def hex_metres(scene: Scene) -> float:
    """The round distance between neighbours that gives hexes of about the usual size."""
    wanted = _USUAL_HEIGHT / (cell_scale(scene) * _SHRINK) * scene.sheet.view.cell_size_m
    power = 10.0 ** math.floor(math.log10(wanted))
    return min(_ROUND_WIDTHS, key=lambda width: abs(math.log(width * power / wanted))) * power


def frame(scene: Scene) -> Frame:
    """The picture's frame, with the map scaled a little so that hexes always have the same size."""
    scale = _USUAL_HEIGHT * scene.sheet.view.cell_size_m / hex_metres(scene)
    across, down = scene.window.width * scale, scene.window.height * scale
    width = max(round(across + 2 * _SIDE), NARROWEST_SHEET)
    height = round(_HEAD + down + _USUAL_HEIGHT * 0.6 + FOOT)
    return scene.flat_frame(width, height, scale, (width - across) / 2, _HEAD)


class HexGrid:
    """Hexes and their corners by number. Hexes run down each column in turn."""

    height = _USUAL_HEIGHT
    radius = _USUAL_HEIGHT / math.sqrt(3)

    def __init__(self, scene: Scene, view: Frame) -> None:
        left, top, right, bottom = self.box = scene.box(view)
        self.columns = math.ceil((right - left - self.radius) / (1.5 * self.radius)) + 1
        self.rows = max(1, math.ceil((bottom - top) / self.height - 0.25))
        column, row = np.mgrid[0 : self.columns, 0 : self.rows].reshape(2, -1)
        # In steps of half a radius across and half a height down, all centres and corners are whole numbers.
        steps = np.column_stack([3 * column, 2 * row + column % 2])
        unit = np.array([self.radius, self.height]) / 2
        origin = np.array([left + self.radius / 2, top + self.height / 4])
        around = steps[:, None] + np.array([(2, 0), (1, 1), (-1, 1), (-2, 0), (-1, -1), (1, -1)])
        distinct, numbers = np.unique(around.reshape(-1, 2), axis=0, return_inverse=True)
        self.centres: Line = steps * unit + origin
        self.corners: Line = distinct * unit + origin
        self.rings = numbers.reshape(-1, 6)
        """The corners of each hex, clockwise."""
        self._hexes, self._corners = KDTree(self.centres), KDTree(self.corners)
        self.neighbours = self._hexes.query_pairs(self.height * 1.1, output_type="ndarray")

    def hex_at(self, points: Line) -> np.ndarray:
        return np.asarray(self._hexes.query(points)[1])

    def corner_at(self, point: np.ndarray) -> int:
        return int(self._corners.query(point)[1])

    def sides(self, hexes: np.ndarray) -> tuple[np.ndarray, np.ndarray]:
        """The sides of these hexes as pairs of corners, each once, and how many of the hexes share it."""
        rings = self.rings[hexes]
        pairs = np.sort(np.stack([rings, np.roll(rings, 1, axis=1)], -1).reshape(-1, 2))
        codes, counts = np.unique(pairs @ (len(self.corners), 1), return_counts=True)
        return np.column_stack(np.divmod(codes, len(self.corners))), counts

    def outline(self, hexes: np.ndarray) -> np.ndarray:
        """The sides that part these hexes from the rest."""
        pairs, counts = self.sides(hexes)
        outer: np.ndarray = pairs[counts == 1]
        return outer

    def walk(self, line: Line) -> list[int]:
        """The hexes along a line, each the neighbour of the last, without loops or needless turns."""
        path: list[int] = []
        for number in self.hex_at(spaced(line, 2)).tolist():
            if number in path:
                del path[path.index(number) + 1 :]
                continue
            centre = self.centres[number]
            while len(path) > 1 and math.dist(self.centres[path[-2]], centre) < self.height * 1.1:
                path.pop()
            path.append(number)
        return path

    def sail(self, line: Line, wet: np.ndarray) -> list[int]:
        """The hexes from one end of the line to the other, close to it but over water where possible."""
        start, end = self.hex_at(line[[0, -1]]).tolist()
        cost = 1 + distance_from(self.centres, line) / self.height + 30 * ~wet
        return cheapest(self.neighbours, cost, start, np.where(np.arange(len(wet)) == end, 0, np.inf))

    def coordinate(self, number: int) -> str:
        """A hex's printed number: its column and then its row, counted from 1."""
        column, row = divmod(number, self.rows)
        digits = max(2, len(str(max(self.columns, self.rows))))
        return f"{column + 1:0{digits}}{row + 1:0{digits}}"
