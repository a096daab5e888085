"""Smooth random fields, and the resampling and blurring of fields.

Only sums, products and square roots are used, which every platform rounds alike.
"""

from functools import reduce
from typing import Any, TypeVar

import numpy as np
from numpy.typing import NDArray

from generators.grids.masks import Field, Ints, Mask
from generators.jit import lean_kernel
from generators.seeds import derive_seed

T = TypeVar("T", bound=np.generic)

Whole = NDArray[np.integer[Any]]

FULL = 256
_COLUMN, _ROW = 0x1B873593, 0x27D4EB2F


def coordinates(shape: tuple[int, ...]) -> tuple[Field, Field]:
    """The x and the y of each square."""
    xs, ys = np.empty(shape), np.empty(shape)
    xs[:], ys[:] = np.arange(shape[1]), np.arange(shape[0])[:, None]
    return xs, ys


def noise(
    seed: int, label: str, at: tuple[Field, Field], wavelength: float, octaves: int = 3, gain: float = 0.5
) -> Field:
    """Fractal gradient noise at the given points, mostly within -1 to 1."""
    salt = derive_seed(seed, label) & 0xFFFFFF
    total = np.zeros(at[0].shape)
    _add_octaves(total.ravel(), at[0].ravel(), at[1].ravel(), salt, 1 / wavelength, octaves, gain)
    return total


def white_noise(seed: int, label: str, shape: tuple[int, ...]) -> Whole:
    """An independent whole number below `FULL` for each square, from a hash of its position."""
    rows, columns = np.arange(shape[0], dtype=np.uint64)[:, None], np.arange(shape[1], dtype=np.uint64)
    word = (rows << np.uint64(20) | columns) * np.uint64(0x9E3779B97F4A7C15)
    word += np.uint64(derive_seed(seed, label))
    for shift, factor in ((30, 0xBF58476D1CE4E5B9), (27, 0x94D049BB133111EB)):
        word = (word ^ word >> np.uint64(shift)) * np.uint64(factor)
    numbers: Whole = (word >> np.uint64(56)).astype(np.int64)
    return numbers


def value_noise(seed: int, label: str, shape: tuple[int, ...], span: int) -> Whole:
    """Whole numbers below `FULL`, interpolated between white noise on a lattice of `span` squares."""
    knots = white_noise(seed, label, (shape[0] // span + 2, shape[1] // span + 2))
    row, down = np.divmod(np.arange(shape[0]), span)
    column, across = np.divmod(np.arange(shape[1]), span)
    rows = knots[row] * (span - down)[:, None] + knots[row + 1] * down[:, None]
    field: Whole = (rows[:, column] * (span - across) + rows[:, column + 1] * across) // span**2
    return field


def warped(
    seed: int, label: str, at: tuple[Field, Field], wavelength: float, reach: float
) -> tuple[Field, Field]:
    """Domain warping: the points, each displaced by noise of about the size `reach`."""
    east, south = (noise(seed, f"{label} {axis}", at, wavelength) for axis in "xy")
    return at[0] + reach * east, at[1] + reach * south


def blocks(grid: NDArray[T], factor: int) -> NDArray[T]:
    """Enlarges a grid by repeating each value over a block of `factor` by `factor`."""
    return grid.repeat(factor, axis=0).repeat(factor, axis=1)


def enlarged(field: Field, factor: int) -> Field:
    """Enlarges a field `factor` times, by bilinear interpolation between its cells' centres."""
    for axis in (1, 0):
        last = field.shape[axis] - 1
        position = np.clip((np.arange((last + 1) * factor) + 0.5) / factor - 0.5, 0, last)
        low = position.astype(np.intp)
        rise = np.diff(field, axis=axis, append=field.take([last], axis=axis)).take(low, axis=axis)
        rise *= np.expand_dims(position - low, 1 - axis)
        rise += field.take(low, axis=axis)
        field = rise
    return field


def blurred(field: Field, times: int = 1) -> Field:
    """The field smoothed with the weights 1, 2, 1 along both axes."""
    for _ in range(times):
        rows = np.concatenate([field[:1], field, field[-1:]])
        rows = rows[:-1] + rows[1:]
        field = rows[:-1] + rows[1:]
        columns = np.concatenate([field[:, :1], field, field[:, -1:]], axis=1)
        columns = columns[:, :-1] + columns[:, 1:]
        field = (columns[:, :-1] + columns[:, 1:]) / 16
    return field


def averaged(grid: Ints | Mask, reach: int) -> Field:
    """A box blur: the mean over the square that extends `reach` cells from each cell."""
    (height, width), side = grid.shape, 2 * reach + 1
    padded = np.pad(grid.astype(np.int32), reach, mode="edge")
    rows = reduce(np.add, (padded[shift : shift + height] for shift in range(side)))
    return np.asarray(reduce(np.add, (rows[:, shift : shift + width] for shift in range(side))) / side**2)


@lean_kernel
def _add_octaves(
    total: Field, xs: Field, ys: Field, salt: int, scale: float, octaves: int, gain: float
) -> None:
    """Adds Perlin noise to `total`. The inner loop has no branch or table, so that it is vectorised."""

    def corner(lattice: int, dx: float, dy: float) -> float:
        word = lattice & 0xFFFFFFFF
        word = ((word ^ word >> 15) * 0x2C1B3C6D) & 0xFFFFFFFF
        word = ((word ^ word >> 12) * 0x297A2D39) & 0xFFFFFFFF
        return float((np.int32(word >> 22) - 511.5) * dx + (np.int32(word >> 12 & 1023) - 511.5) * dy)

    along, aside, strength = scale, 0.0, 2.2 / 512
    for level in range(octaves):
        # Each octave is turned and shifted, so that no lattice lines up with another or with the map.
        along, aside = 0.8 * along - 0.6 * aside, 0.6 * along + 0.8 * aside
        east, south = (salt + 31 * level) % 97 / 97, (salt + 17 * level) % 89 / 89
        for index in range(len(total)):
            x, y = along * xs[index] - aside * ys[index] + east, aside * xs[index] + along * ys[index] + south
            column, row = np.floor(x), np.floor(y)
            dx, dy = x - column, y - row
            at = (salt + level) * 0x3C6EF35F + int(np.int32(column)) * _COLUMN + int(np.int32(row)) * _ROW
            across, down = dx * dx * (3 - 2 * dx), dy * dy * (3 - 2 * dy)
            top = corner(at, dx, dy) * (1 - across) + corner(at + _COLUMN, dx - 1, dy) * across
            bottom = corner(at + _ROW, dx, dy - 1) * (1 - across)
            bottom += corner(at + _ROW + _COLUMN, dx - 1, dy - 1) * across
            total[index] += strength * (top * (1 - down) + bottom * down)
        along, aside, strength = 2 * along, 2 * aside, strength * gain
