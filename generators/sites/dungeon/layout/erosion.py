"""Roughens walls, widens corridors, and adds shallow water and streams by thresholds on noise fields."""

import numpy as np
from numpy.typing import NDArray
from scipy import ndimage

from generators.grids.masks import dilated, rim
from generators.grids.noise import FULL, value_noise, white_noise
from generators.jit import kernel
from generators.sites.canvas import FLOOR, WALL, Canvas, beside, neighbours
from generators.sites.legend import CODE, Grid, Mask

_HARDNESS = (118, 92)
"""For each pass, the noise value below which a wall square is removed."""


def erode_walls(canvas: Canvas, rooms: Grid, spared: Mask, seed: int) -> None:
    """Removes wall squares without joining any two spaces. Each room in `rooms` grows into its new floor."""
    shape = canvas.terrain.shape
    soft = _removable(canvas) & ~spared
    hardness = (2 * value_noise(seed, "strata", shape, 4) + white_noise(seed, "cracks", shape)) // 3
    ground = canvas.terrain != WALL
    for limit in _HARDNESS:
        worn = _erode(ground, canvas.walkable, soft & (hardness < limit) & ~ground)
        canvas.terrain[worn] = FLOOR
        rooms[worn] = np.maximum.reduce(neighbours(rooms))[worn]


def widen(canvas: Canvas, corridors: Mask, rooms: Grid, gates: Mask) -> None:
    """Removes the wall squares around these corridors, wherever that joins no two spaces.

    The walls beside a gate stay, and so do those that round off a room's corners.
    """
    corners = np.zeros_like(corridors)
    for box in ndimage.find_objects(rooms):
        corners[box] |= canvas.terrain[box] == WALL
    spared = dilated(gates) | corners | beside(corners)
    soft, ground = _removable(canvas) & dilated(corridors) & ~spared, canvas.terrain != WALL
    for _ in range(2):  # The second pass reaches the outer corners of bends.
        canvas.terrain[_erode(ground, canvas.walkable, soft & ~ground)] = FLOOR


def _removable(canvas: Canvas) -> Mask:
    built = dilated(canvas.doors() | canvas.stairs()) | rim(canvas.terrain.shape)
    return np.asarray((canvas.terrain == WALL) & canvas.editable & ~canvas.pinned & ~built)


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
