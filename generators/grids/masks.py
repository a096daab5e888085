"""Boolean masks over grids indexed [y, x]: dilation, and windows around a cell."""

from collections.abc import Iterable, Sequence

import numpy as np
from numpy.typing import NDArray

Cell = tuple[int, int]
"""X and y."""
Mask = NDArray[np.bool_]
Ints = NDArray[np.int32]
Field = NDArray[np.float64]

DX = (1, 1, 0, -1, -1, -1, 0, 1)
DY = (0, 1, 1, 1, 0, -1, -1, -1)
"""The eight directions, clockwise from east. Odd ones are diagonal, and `(d + 4) % 8` leads back."""
DIRECTIONS = {step: direction for direction, step in enumerate(zip(DX, DY, strict=True))}
STEPS = np.array([DX, DY])
"""The same for kernels, which index an array much faster than a tuple."""
_LIKELY_REACH = 40
"""Looking this far first spares a search of the whole of a large map."""


def grow(mask: Mask, steps: int = 1, *, corners: bool = False) -> Mask:
    """Dilates the mask `steps` times: by the four sides of each cell, or with `corners` by all eight."""
    for _ in range(steps):
        wide = mask.copy()
        wide[:, 1:] |= mask[:, :-1]
        wide[:, :-1] |= mask[:, 1:]
        rows, mask = wide if corners else mask, wide.copy()
        mask[1:] |= rows[:-1]
        mask[:-1] |= rows[1:]
    return mask


def dilated(mask: Mask, reach: int = 1) -> Mask:
    """The mask with every cell that lies within `reach` steps of it, diagonal steps included."""
    return grow(mask, reach, corners=True)


def rim(shape: tuple[int, ...], depth: int = 1) -> Mask:
    """The cells within `depth` of the map's edge."""
    mask = np.ones(shape, dtype=bool)
    mask[depth:-depth, depth:-depth] = False
    return mask


def nearest(mask: Mask, cell: Cell) -> Cell | None:
    """The cell of the mask that lies nearest, if it has any."""
    for reach in (_LIKELY_REACH, sum(mask.shape) + abs(cell[0]) + abs(cell[1])):
        rows, columns = around(cell, reach)
        window = mask[rows, columns]
        ys, xs = np.divmod(np.flatnonzero(window), max(window.shape[1], 1))
        ys, xs = ys + rows.start, xs + columns.start
        squared = (xs - cell[0]) ** 2 + (ys - cell[1]) ** 2
        if len(squared) and squared[best := np.argmin(squared)] <= reach * reach:
            return int(xs[best]), int(ys[best])
    return None


def around(cell: Cell, reach: int) -> tuple[slice, slice]:
    """The slices of the square that extends `reach` cells from a cell, cut off at the map's edges."""
    x, y = cell
    return slice(max(y - reach, 0), y + reach + 1), slice(max(x - reach, 0), x + reach + 1)


def marked(shape: tuple[int, ...], cells: Iterable[Sequence[int]]) -> Mask:
    """A mask that is True at these x, y cells. Those beyond the map are ignored."""
    mask = np.zeros(shape, dtype=bool)
    for x, y in cells:
        mask[y : y + 1, x : x + 1] = True
    return mask
