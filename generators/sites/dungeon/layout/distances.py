"""Walking distances over a level's squares, by breadth-first search."""

import numpy as np

from generators.jit import kernel
from generators.sites.legend import Cell, Grid, Mask


def steps_from(walkable: Mask, start: Cell) -> Grid:
    """Each square's distance from the start. One that cannot be reached gets more than the map's size."""
    return _distances(np.pad(walkable, 1), start[0] + 1, start[1] + 1)[1:-1, 1:-1]


@kernel
def _distances(walkable: Mask, x: int, y: int) -> Grid:
    """Each square's distance from (x, y), by breadth-first search. The map's edge must be solid."""
    steps = np.full(walkable.shape, walkable.size, np.int64)
    queue = [(x, y)]
    steps[y, x] = head = 0
    while head < len(queue):
        x, y = queue[head]
        head += 1
        for near_x, near_y in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            if walkable[near_y, near_x] and steps[near_y, near_x] == walkable.size:
                steps[near_y, near_x] = steps[y, x] + 1
                queue.append((near_x, near_y))
    return steps
