"""Smooth random fields, and the resampling and blurring of fields.

Only sums, products and square roots are used, which every platform rounds alike.
"""

from typing import TypeVar

import numpy as np
from numpy.typing import NDArray

from generators.jit import kernel
from generators.seeds import derive_seed
from generators.terrain.grids import Field

T = TypeVar("T", bound=np.generic)

_SLANTS = (1.0, 0.7071, 0.0, -0.7071, -1.0, -0.7071, 0.0, 0.7071)
"""The cosines of eight directions. The sine of one is the cosine of the one two places on."""


def coordinates(shape: tuple[int, ...]) -> tuple[Field, Field]:
    """The x and the y of each square."""
    ys, xs = np.indices(shape, dtype=np.float64)
    return xs, ys


def noise(
    seed: int, label: str, at: tuple[Field, Field], wavelength: float, octaves: int = 3, gain: float = 0.5
) -> Field:
    """Fractal gradient noise at the given points, mostly within -1 to 1."""
    return _fractal(
        derive_seed(seed, label) & 0xFFFFFF, at[0] / wavelength, at[1] / wavelength, octaves, gain
    )


def warped(
    seed: int, label: str, at: tuple[Field, Field], wavelength: float, reach: float
) -> tuple[Field, Field]:
    """The points, each pushed about `reach` aside, so that what is drawn with them bends."""
    east, south = (noise(seed, f"{label} {axis}", at, wavelength) for axis in "xy")
    return at[0] + reach * east, at[1] + reach * south


def blocks(grid: NDArray[T], factor: int) -> NDArray[T]:
    """A grid of tiles as a grid of cells, each with its tile's value."""
    return grid.repeat(factor, axis=0).repeat(factor, axis=1)


def enlarged(field: Field, factor: int) -> Field:
    """A field of tiles as a field of cells: bilinear between the tiles' centres."""
    for _ in range(2):
        position = np.clip((np.arange(len(field) * factor) + 0.5) / factor - 0.5, 0, len(field) - 1)
        low = position.astype(np.intp)
        high, share = np.minimum(low + 1, len(field) - 1), (position - low)[:, None]
        field = (field[low] * (1 - share) + field[high] * share).T
    return np.ascontiguousarray(field)


def blurred(field: Field, times: int = 1) -> Field:
    """The field smoothed with the weights 1, 2, 1 along both axes."""
    for _ in range(2 * times):
        padded = np.concatenate([field[:1], field, field[-1:]])
        field = ((padded[:-2] + padded[2:]) / 4 + field / 2).T
    return np.ascontiguousarray(field)


@kernel
def _fractal(seed: int, xs: Field, ys: Field, octaves: int, gain: float) -> Field:
    def corner(salt: int, column: int, row: int, dx: float, dy: float) -> float:
        word = (salt * 0x3C6EF35F + column * 0x1B873593 + row * 0x27D4EB2F) & 0xFFFFFFFF
        word = ((word ^ word >> 15) * 0x2C1B3C6D) & 0xFFFFFFFF
        word = ((word ^ word >> 12) * 0x297A2D39) & 0xFFFFFFFF
        return _SLANTS[word >> 29] * dx + _SLANTS[((word >> 29) + 2) & 7] * dy

    def octave(salt: int, x: float, y: float) -> float:
        column, row = int(np.floor(x)), int(np.floor(y))
        dx, dy = x - column, y - row
        across, down = dx * dx * (3 - 2 * dx), dy * dy * (3 - 2 * dy)
        top = corner(salt, column, row, dx, dy) * (1 - across)
        top += corner(salt, column + 1, row, dx - 1, dy) * across
        bottom = corner(salt, column, row + 1, dx, dy - 1) * (1 - across)
        bottom += corner(salt, column + 1, row + 1, dx - 1, dy - 1) * across
        return top * (1 - down) + bottom * down

    total = np.empty_like(xs)
    for row in range(xs.shape[0]):
        for column in range(xs.shape[1]):
            x, y, strength, value = xs[row, column], ys[row, column], 1.8, 0.0
            for level in range(octaves):
                # Each octave is turned and shifted, so that no lattice lines up with another or with the map.
                x, y = 0.8 * x - 0.6 * y + seed % 97 / 97, 0.6 * x + 0.8 * y + seed % 89 / 89
                value += strength * octave(seed + level, x, y)
                x, y, strength = 2 * x, 2 * y, strength * gain
            total[row, column] = value
    return total
