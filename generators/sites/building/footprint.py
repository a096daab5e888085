"""Fits a house of a district, which may stand at any angle, to a map whose squares follow its front wall."""

from collections.abc import Sequence

import numpy as np

from generators.compass import STEPS, Side
from generators.grids.discs import SMALLEST_DISC
from generators.sites.building.bitboard import Rect
from generators.sites.building.shell import TURNS, Wing
from generators.sites.district.houses import House
from generators.sites.legend import Grid, Legend
from generators.sites.urban.polygons import Point, Polygon, area, distance, line_through, sides

MARGIN = 4
"""The squares of ground that a building's map shows beyond its walls."""

SYMBOLS = {
    "_": ("street", "bridge", "gate", "door"),
    ":": ("square", "stall"),
    '"': ("garden", "orchard"),
    "~": ("water", "boat"),
    "=": ("dock",),
    "%": ("town_wall", "tower"),
    "t": ("tree",),
    "u": ("well",),
    ",": ("grass", "forest", "field", "graveyard", "bush", "sand", "snow", "ash"),
    ".": ("earth_floor",),
}
"""The district's terrains that each symbol records. A building's map shows the first. `.` is all others."""

_CORNERS_OF_A_TOWER = 7


class Footprint:
    """A house in coordinates in which its door faces south, and its floor starts at 0, 0."""

    def __init__(self, house: House) -> None:
        self._house = house
        self._door: Point = (house.door[0] + 0.5, house.door[1] + 0.5) if house.door else house.front
        walls = [line_through(a, b) for a, b in sides(house.parts[0]) if distance(a, b) > 2]
        front = min(walls or [line_through(*house.parts[0][:2])], key=lambda wall: wall.depth(self._door))
        self.side: Side = min(STEPS, key=lambda side: STEPS[side][0] * front.nx + STEPS[side][1] * front.ny)
        self._axes = np.array([[-front.ny, front.nx], [-front.nx, -front.ny]])
        points = np.array([point for part in house.parts for point in part]) @ self._axes.T
        self._origin, extent = points.min(axis=0), np.ptp(points, axis=0)
        self.size = round(extent[0]), round(extent[1])
        """Its floor in squares: along the front, and from front to back."""

    def _local(self, points: Sequence[Point]) -> np.ndarray:
        return np.asarray(np.array(points) @ self._axes.T - self._origin)

    def _bounds(self, part: Polygon) -> Rect:
        points = self._local(part)
        (left, top), (right, bottom) = (
            np.rint(points.min(axis=0)).tolist(),
            np.rint(points.max(axis=0)).tolist(),
        )
        return int(left), int(top), int(right - left), int(bottom - top)

    def door_column(self, margin: int) -> int:
        return int(self._local([self._door])[0, 0]) + margin + 1

    def wings(self, margin: int, storeys: int) -> list[Wing]:
        """The bounding rectangle of each part of the house, or a disc for a round one."""
        wings: list[Wing] = []
        for part in self._house.parts:
            x, y, width, height = self._bounds(part)
            width, height = min(width, self.size[0] - x), min(height, self.size[1] - y)
            tower = len(part) >= _CORNERS_OF_A_TOWER and min(width, height) >= SMALLEST_DISC
            if tower:
                width = height = min(width, height)
            if min(width, height) >= 2 or not wings:
                wings.append(Wing((x + margin + 1, y + margin + 1, width, height), storeys, tower))
        return wings

    def surroundings(self, terrain: Grid, legend: Legend) -> list[str]:
        """The district's ground around the house, as rows of `SYMBOLS` with the door on its own side."""
        ys, xs = np.indices((self.size[1] + 2 * MARGIN + 2, self.size[0] + 2 * MARGIN + 2)) - MARGIN - 0.5
        cells = np.floor((np.dstack([xs, ys]) + self._origin) @ self._axes).astype(int)
        codes = terrain[cells[..., 1].clip(0, len(terrain) - 1), cells[..., 0].clip(0, terrain.shape[1] - 1)]
        symbols = {name: symbol for symbol, names in SYMBOLS.items() for name in names}
        table = np.array([ord(symbols.get(entry["name"], ".")) for entry in legend.entries], np.uint8)
        return [row.tobytes().decode() for row in np.rot90(table[codes], -TURNS[self.side])]

    def neighbours(self, houses: Sequence[House]) -> list[Rect]:
        """A rectangle of the same centre and area for each part of the other houses that is in view."""
        found, reach = [], sum(self.size) + 4 * MARGIN
        for house in (each for each in houses if each is not self._house):
            for part in house.parts if distance(house.front, self._door) < reach else ():
                x, y, width, height = self._bounds(part)
                excess = 1 - (area(part) / max(width * height, 1)) ** 0.5
                east, south = (max(0, round(side * excess / 2)) for side in (width, height))
                x, y, width, height = x + east, y + south, width - 2 * east, height - 2 * south
                across, down = (side + MARGIN + 1 for side in self.size)
                if -MARGIN - 1 - width < x < across and -MARGIN - 1 - height < y < down:
                    found.append((x, y, width, height))
        return found
