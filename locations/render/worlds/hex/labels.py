"""Horizontal labels that stay in the lanes between the rows of coordinates."""

from collections.abc import Sequence
from dataclasses import replace

import numpy as np

from locations.render.curves import spaced
from locations.render.labels import Labeller, Spot
from locations.render.svg import Points
from locations.render.text import Box, Type
from locations.render.worlds.hex.lattice import HexGrid

COORDINATE_RISE = 21.5
_LARGEST = 15.5


class LaneLabeller(Labeller):
    """Places labels between the rows of hex coordinates, which leave room for one line of text."""

    bends = False

    def __init__(self, bounds: Box, lattice: HexGrid) -> None:
        super().__init__(bounds)
        self._pitch = lattice.height / 2
        self._first = float(lattice.centres[0, 1]) - COORDINATE_RISE + self._pitch / 2

    def over(self, text: str, type_: Type, points: Points) -> str:
        return super().over(text, _small(type_), [(x, self._lane(y)) for x, y in points])

    def around(self, text: str, type_: Type, box: Box) -> str:
        x, y = (box[0] + box[2]) / 2, (box[1] + box[3]) / 2
        below, level = self._lane(box[3] + 10), self._lane(y - 3)
        spots: list[Spot] = [(x, below, "middle"), (box[2] + 3, level, "start"), (box[0] - 3, level, "end")]
        further: list[Spot] = [
            (x - 12, below, "start"),
            (x + 12, below, "end"),
            (x, level - self._pitch, "middle"),
            (x - 12, level - self._pitch, "start"),
            (x + 12, level - self._pitch, "end"),
        ]
        return self.at(text, _small(type_), spots[:1]) or self.at(text, _small(type_), spots + further)

    def along(self, text: str, type_: Type, line: Points, offsets: Sequence[float] = (0.0,)) -> str:
        """A level label near the line's middle: on it, or beside it if no offset is 0."""
        points = spaced(np.asarray(line, dtype=float), 12)
        points = points[np.argsort(np.abs(np.linspace(-1, 1, len(points))), kind="stable")][:9].tolist()
        spots: list[Spot] = []
        for x, y in points:
            lane = self._lane(y)
            spots += [(x + 7, lane, "start"), (x - 7, lane, "end")] if all(offsets) else [(x, lane, "middle")]
        return self.at(text, _small(type_), spots)

    def _lane(self, y: float) -> float:
        return self._first + round((y - self._first) / self._pitch) * self._pitch


def _small(type_: Type) -> Type:
    return replace(type_, size=min(type_.size, _LARGEST))
