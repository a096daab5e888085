"""Many outlines in two arrays, so that they are moved, measured, rounded and painted all at once."""

from collections.abc import Sequence
from itertools import accumulate, chain, pairwise
from typing import NamedTuple

import numpy as np
from numpy.typing import NDArray

from generators.sites.urban.polygons import Box, Point, Polygon


class Packed(NamedTuple):
    points: NDArray[np.float64]
    """Rows of x and y."""
    ends: NDArray[np.int64]
    """Outline `n` runs from the row `ends[n]` up to `ends[n + 1]`."""

    def moved(self, dx: float, dy: float) -> "Packed":
        return Packed(self.points + np.array((dx, dy)), self.ends)

    def rounded(self, scale: float = 1, steps: int = 100) -> "Packed":
        """In units of `scale` squares, rounded to `steps` parts of one."""
        return Packed(np.rint(self.points * (steps / scale)) / steps + 0.0, self.ends)  # No -0.0 is left.

    def where(self, chosen: NDArray[np.bool_]) -> "Packed":
        sizes = np.diff(self.ends)
        ends = np.concatenate((self.ends[:1], sizes[chosen].cumsum()))
        return Packed(self.points[chosen.repeat(sizes)], ends)

    def boxes(self, margins: NDArray[np.float64] | float = 0) -> NDArray[np.float64]:
        """The left, top, right and bottom of each outline, grown by its margin, as four rows."""
        lows, highs = (each.reduceat(self.points, self.ends[:-1]).T for each in (np.minimum, np.maximum))
        return np.concatenate([lows - margins, highs + margins])

    def polygons(self) -> list[Polygon]:
        points = list(zip(*self.points.T.tolist(), strict=True))
        return [points[start:end] for start, end in pairwise(self.ends.tolist())]

    def flat(self) -> list[list[float]]:
        """Each outline as it is stored: `[x1, y1, x2, y2, ...]`."""
        values = self.points.ravel().tolist()
        return [values[start:end] for start, end in pairwise((2 * self.ends).tolist())]


def packed(outlines: Sequence[Sequence[Point]]) -> Packed:
    ends = [0, *accumulate(map(len, outlines))]
    values = np.fromiter(chain.from_iterable(chain.from_iterable(outlines)), float, 2 * ends[-1])
    return Packed(values.reshape(-1, 2), np.array(ends, np.int64))


def overlapping(boxes: NDArray[np.float64], box: Box) -> NDArray[np.bool_]:
    """Which of `Packed.boxes` overlap this one."""
    left, top, right, bottom = boxes
    return np.asarray((left < box[2]) & (top < box[3]) & (right > box[0]) & (bottom > box[1]))


def joined(groups: Sequence[Packed]) -> Packed:
    sizes = np.concatenate([[0], *(np.diff(each.ends) for each in groups)])
    return Packed(np.concatenate([each.points for each in groups]), sizes.cumsum())
