"""Roughens walls, and adds shallow water and streams, by thresholds on noise fields."""

import numpy as np
from numpy.typing import NDArray

from generators.grids.masks import dilated
from generators.grids.noise import FULL, value_noise, white_noise
from generators.jit import kernel
from generators.sites.canvas import FLOOR, WALL, Canvas, beside, neighbours
from generators.sites.legend import CODE, Grid, Mask

_HARDNESS = (118, 92)
"""For each pass, the noise value below which a wall square is removed."""


def erode_walls(canvas: Canvas, rooms: Grid, seed: int) -> None:
    """Removes wall squares without joining any two spaces. Each room in `rooms` grows into its new floor."""
    shape = canvas.terrain.shape
    built = canvas.doors() | canvas.stairs()
    soft = (canvas.terrain == WALL) & canvas.editable & ~canvas.pinned & ~dilated(built)
    soft[[0, -1]] = soft[:, [0, -1]] = False
    hardness = (2 * value_noise(seed, "strata", shape, 4) + white_noise(seed, "cracks", shape)) // 3
    ground = canvas.terrain != WALL
    for limit in _HARDNESS:
        worn = _erode(ground, canvas.walkable, soft & (hardness < limit) & ~ground)
        canvas.terrain[worn] = FLOOR
        rooms[worn] = np.maximum.reduce(neighbours(rooms))[worn]


@kernel
def _erode(ground: Mask, walkable: Mask, soft: Mask) -> NDArray[np.bool_]:
    """Opens each soft square beside the floor whose open neighbours form one unbroken arc. Returns those."""
    worn = np.zeros_like(soft)
    for y in range(1, soft.shape[0] - 1):
        for x in range(1, soft.shape[1] - 1):
            if soft[y, x] and (
                walkable[y - 1, x] or walkable[y + 1, x] or walkable[y, x - 1] or walkable[y, x + 1]
            ):
                runs, last = 0, ground[y - 1, x - 1]
                for dx, dy in ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1)):
                    runs += ground[y + dy, x + dx] and not last
                    last = ground[y + dy, x + dx]
                if runs == 1:
                    ground[y, x] = worn[y, x] = True
    return worn


def flood(canvas: Canvas, seed: int, share: int, stream: bool) -> None:
    """Puts about `share` percent of the floor under shallow water. A stream follows a contour of noise."""
    shape = canvas.terrain.shape
    floor = (canvas.terrain == FLOOR) & canvas.editable & ~canvas.pinned
    if not floor.any():
        return
    depth = 4 * value_noise(seed, "hollows", shape, 11) + value_noise(seed, "puddles", shape, 3)
    wet = depth < np.sort(depth[floor])[(floor.sum() - 1) * share // 100]
    if stream:
        course = 6 * value_noise(seed, "stream", shape, 26) + value_noise(seed, "bends", shape, 5)
        bank = course > 7 * FULL // 2
        wet |= beside(bank) & beside(~bank)
    wet &= floor
    canvas.terrain[wet & beside(wet)] = CODE["shallows"]
