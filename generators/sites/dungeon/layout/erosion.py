"""What water has done: it wears a cave's rock away, floods low ground and cuts streams."""

import numpy as np
from numpy.typing import NDArray

from generators.grids.masks import dilated
from generators.grids.noise import FULL, value_noise, white_noise
from generators.jit import kernel
from generators.sites.canvas import FLOOR, WALL, Canvas, beside, neighbours
from generators.sites.legend import CODE, Grid, Mask

_HARDNESS = (118, 92)
"""Rock softer than this goes, in each pass."""


def wear_rock(canvas: Canvas, rooms: Grid, seed: int) -> None:
    """Roughen the walls, without opening a new way. Rooms spread into what is worn from them."""
    shape = canvas.terrain.shape
    built = canvas.doors() | np.isin(canvas.terrain, (CODE["stairs_up"], CODE["stairs_down"]))
    soft = (canvas.terrain == WALL) & canvas.editable & ~canvas.pinned & ~dilated(built)
    soft[[0, -1]] = soft[:, [0, -1]] = False
    hardness = (2 * value_noise(seed, "strata", shape, 4) + white_noise(seed, "cracks", shape)) // 3
    ground = canvas.terrain != WALL
    for limit in _HARDNESS:
        worn = _wear(ground, canvas.walkable, soft & (hardness < limit) & ~ground)
        canvas.terrain[worn] = FLOOR
        rooms[worn] = np.maximum.reduce(neighbours(rooms))[worn]


@kernel
def _wear(ground: Mask, walkable: Mask, soft: Mask) -> NDArray[np.bool_]:
    """Open each soft square beside the floor around which the open ground forms a single run."""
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
    """Put about `share` hundredths of the floor under shallow water, and perhaps a stream across it."""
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
