"""Distance transforms: how far each cell of a grid lies from a mask.

The straight distance is exact, by Meijster's algorithm. It first finds the nearest cell of the mask in each
column, and then takes the lower envelope of those distances along each row. Seeds depend on how ties are
broken, which scipy's transform does not promise.
"""

import numpy as np

from generators.grids.masks import Field, Ints, Mask
from generators.jit import lean_kernel


def distance_to(mask: Mask) -> Field:
    """Each cell's straight distance to the mask. Farther than any cell, if the mask is empty."""
    if not mask.any():
        return np.full(mask.shape, float(sum(mask.shape)))
    near_x, near_y = nearest_cells(mask)
    across, down = near_x - np.arange(mask.shape[1]), near_y - np.arange(mask.shape[0])[:, None]
    return np.asarray(np.sqrt(across * across + down * down))


def nearest_cells(mask: Mask) -> tuple[Ints, Ints]:
    """For each cell, the x and the y of the nearest cell of a mask that is not empty.

    Of equally near cells, the leftmost is taken, and then the uppermost.
    """
    rows, far = np.arange(mask.shape[0], dtype=np.int32)[:, None], np.int32(2 * sum(mask.shape))
    above = np.maximum.accumulate(np.where(mask, rows, -far))
    below = np.minimum.accumulate(np.where(mask, rows, far)[::-1])[::-1]
    in_column = np.ascontiguousarray(np.where(rows - above <= below - rows, above, below))
    near_x, near_y = np.empty((2, *mask.shape), dtype=np.int32)
    _lower_envelopes(in_column, near_x, near_y, np.empty((3, mask.shape[1]), dtype=np.int64))
    return near_x, near_y


def steps_to(mask: Mask) -> Ints:
    """Each cell's number of steps to a mask that is not empty, with no diagonal step."""
    steps = np.where(mask, np.int32(0), np.int32(sum(mask.shape)))
    for _ in range(2):
        rows = np.arange(len(steps), dtype=np.int32)[:, None]
        downwards = np.minimum.accumulate(steps - rows) + rows
        upwards = np.minimum.accumulate((steps + rows)[::-1])[::-1] - rows
        steps = np.minimum(downwards, upwards).T
    return steps


@lean_kernel
def _lower_envelopes(in_column: Ints, near_x: Ints, near_y: Ints, stack: Ints) -> None:
    """For each cell, chooses the column whose nearest cell of the mask is nearest of all.

    In a row, the squared distance to column c's cell is x² - 2cx + a constant. The stack holds the columns
    that are nearest somewhere: each with its constant, and the first x at which it is.
    """
    height, width = in_column.shape
    for y in range(height):
        top = -1
        for column in range(width):
            gap = in_column[y, column] - y
            constant, first = column * column + gap * gap, 0
            while top >= 0:
                excess, slope = constant - stack[1, top], 2 * (column - stack[0, top])
                if excess >= slope * stack[2, top]:
                    first = int(excess / slope) + 1
                    break
                top -= 1
            if first < width:
                top += 1
                stack[0, top], stack[1, top], stack[2, top] = column, constant, first
        for x in range(width - 1, -1, -1):
            near_x[y, x], near_y[y, x] = stack[0, top], in_column[y, stack[0, top]]
            top -= x == stack[2, top]
