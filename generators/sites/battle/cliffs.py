"""Raises a plateau on an outdoor battle map, with cliffs along its edge and ramps through them.

The plateau is the uphill part of a tilted, noisy field. It keeps back from water and roads, which therefore
run through gorges.
"""

from typing import NamedTuple

import numpy as np
from scipy import ndimage

from generators.grids.masks import dilated
from generators.grids.noise import FULL, averaged, value_noise
from generators.seeds import Stream
from generators.sites.canvas import cells_of
from generators.sites.legend import Grid, Mask

_SMALLEST, _SHORTEST = 30, 4
"""The fewest squares of a plateau, and of a stretch of cliff."""
_SQUARES_PER_RAMP = 45


class Cliffs(NamedTuple):
    face: Mask
    ramps: Mask
    rise: Grid
    """Metres above the ground at the foot."""


def raise_cliffs(lowland: Mask, slope: tuple[float, float], seed: int) -> Cliffs:
    """`lowland` has the squares that must stay at the foot. If they leave no room, the masks are empty."""
    random, shape = Stream(seed, "cliffs"), lowland.shape
    east, south = slope if any(slope) else random.choice(((1, 0.3), (-1, 0.5), (0.3, -1), (-0.5, 1)))
    rows, columns = np.indices(shape)
    tilt = (east * (columns / shape[1] - 0.5) + south * (rows / shape[0] - 0.5)) / (abs(east) + abs(south))
    field = (
        2 * tilt + value_noise(seed, "plateau", shape, 9) / FULL + value_noise(seed, "crags", shape, 3) / 900
    )
    top = field > np.sort(field, axis=None)[int(field.size * random.uniform(0.6, 0.75))]
    top = averaged(top & ~dilated(lowland, 3), 1) > 0.5
    pieces = ndimage.label(top)[0]
    top &= (np.bincount(pieces.ravel()) >= _SMALLEST)[pieces]
    foot = dilated(top) & ~top
    face = foot | dilated(foot) & ~top & ~dilated(lowland) & (value_noise(seed, "spurs", shape, 3) > 130)
    ramps = np.zeros(shape, bool)
    for number in range(1, pieces.max() + 1):
        edge = cells_of(foot & dilated(top & (pieces == number)))
        for x, y in random.shuffled(edge)[: 1 + len(edge) // _SQUARES_PER_RAMP]:
            ramps |= face & (abs(columns - x) <= 1) & (abs(rows - y) <= 1)
    scraps = ndimage.label(face & ~ramps)[0]
    ramps |= face & (np.bincount(scraps.ravel()) < _SHORTEST)[scraps]
    drop = random.between(3, 6)
    steps = np.where(top, drop, np.where(face, drop // 2, 0))
    return Cliffs(
        face & ~ramps, ramps, np.where(dilated(ramps), np.rint(averaged(steps, 1)), steps).astype(int)
    )
