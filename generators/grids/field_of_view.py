"""Symmetric shadowcasting: the cells of a grid that can be seen from one of them."""

import numpy as np
from numpy.typing import NDArray

from generators.jit import kernel

CLEAR, SCREEN, SOLID = 0, 1, 2
"""A screen, such as a door, blocks sight but can be stood in. Nobody stands in what is solid."""


@kernel
def shadowcast(grid: NDArray[np.uint8], x: int, y: int, radius: float) -> NDArray[np.int32]:
    """The x and the y of each visible cell, as two rows. Cells on an axis or a diagonal may come twice.

    Each quarter around the viewer is scanned row by row, between two slopes that are kept as fractions. A
    cell is visible if its centre lies between them, which is symmetric. A solid cell is visible if any part
    of it does, so that a room shows all its walls.
    """
    height, width = grid.shape
    reach = int(min(radius, max(width, height)))
    found = np.empty((2, min(width * height, (2 * reach + 1) ** 2) + 4 * reach), np.int32)
    found[0, 0], found[1, 0], count = x, y, 1
    for quarter in range(4):
        upright, sign = quarter < 2, 1 - quarter % 2 * 2
        along, across = (y, x) if upright else (x, y)
        length, breadth = (height, width) if upright else (width, height)
        last = min(reach, length - 1 - along if sign > 0 else along)
        rows = [(1, -1, 1, 1, 1)]
        while rows:
            depth, low, low_run, high, high_run = rows.pop()
            if depth > last:
                continue
            first_column = max((2 * depth * low + low_run) // (2 * low_run), -across)
            last_column = min(-((high_run - 2 * depth * high) // (2 * high_run)), breadth - 1 - across)
            in_gap = False
            for column in range(first_column, last_column + 1):
                ahead, aside = along + sign * depth, across + column
                cell_x, cell_y = (aside, ahead) if upright else (ahead, aside)
                cell = grid[cell_y, cell_x]
                centred = column * low_run >= depth * low and column * high_run <= depth * high
                if (centred or cell == SOLID) and depth * depth + column * column <= radius * radius:
                    found[0, count], found[1, count] = cell_x, cell_y
                    count += 1
                if cell == CLEAR and not in_gap and column > first_column:
                    low, low_run = 2 * column - 1, 2 * depth
                elif cell != CLEAR and in_gap:
                    rows.append((depth + 1, low, low_run, 2 * column - 1, 2 * depth))
                in_gap = cell == CLEAR
            if in_gap:
                rows.append((depth + 1, low, low_run, high, high_run))
    return found[:, :count]
