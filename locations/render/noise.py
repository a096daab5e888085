"""Repeatable noise, from hashes of positions, for textures and scattered symbols."""

from typing import Any

import numpy as np
from numpy.typing import ArrayLike, NDArray

from locations.render.rasters import Field, Size, resized

Floats = NDArray[np.float64]


def uniform(shape: int | tuple[int, ...], salt: int) -> Field:
    """Numbers from 0 up to 1 that depend on nothing but their position and `salt`."""
    word = np.arange(np.prod(shape), dtype=np.uint32) + np.uint32(salt * 0x9E3779B9 % 2**32)
    for factor in (0x7FEB352D, 0x846CA68B):
        word = (word ^ (word >> 16)) * np.uint32(factor)
    return np.asarray((word >> 8).astype(np.float32) / 2**24, np.float32).reshape(shape)


def hash01_array(x: ArrayLike, y: ArrayLike, salt: int = 0) -> Floats:
    """`hash01` for arrays of whole numbers."""
    return np.asarray(_scramble(np.asarray(x, np.int64), np.asarray(y, np.int64), salt))


def hash01(x: float, y: float, salt: int = 0) -> float:
    """A pseudo-random number from 0 up to 1 that depends only on the point and `salt`."""
    return float(_scramble(round(x * 16), round(y * 16), salt))


def _scramble(x: Any, y: Any, salt: int) -> Any:
    word = (x * 0x1F123BB5 + y * 0x2545F491 + salt * 0x3C6EF372) & 0xFFFFFFFF
    for shift in (16, 13, 15):
        word = ((word ^ (word >> shift)) * 0x45D9F3B + 0x9E37) & 0xFFFFFFFF
    return (word ^ (word >> 16)) / 2**32


def value_noise(x: Floats, y: Floats, wavelength: float, salt: int = 0) -> Floats:
    """Smooth noise from −1 to 1 at any points, interpolated between hashes `wavelength` apart."""
    (left, east), (top, south) = np.divmod(x / wavelength, 1), np.divmod(y / wavelength, 1)
    east, south = east * east * (3 - 2 * east), south * south * (3 - 2 * south)
    upper = hash01_array(left, top, salt) * (1 - east) + hash01_array(left + 1, top, salt) * east
    lower = hash01_array(left, top + 1, salt) * (1 - east) + hash01_array(left + 1, top + 1, salt) * east
    return np.asarray(2 * (upper * (1 - south) + lower * south) - 1)


def waves(size: Size, length: float, salt: int) -> Field:
    """Smooth noise from about −1 to 1, whose bumps are `length` pixels apart."""
    return resized(uniform((int(size[1] / length) + 2, int(size[0] / length) + 2), salt) * 2 - 1, size)


def clouds(size: Size, length: float, salt: int, *, finest: float = 2.0, roughness: float = 0.55) -> Field:
    """Fractal noise: the sum of `waves` from `length` down to `finest`, each octave weaker."""
    total, weight, octave = np.zeros((2, 2), np.float32), 1.0, 0
    while octave == 0 or length >= finest:
        columns, rows = (int(side / length) + 2 for side in size)
        bumps = uniform((rows, columns), salt * 31 + octave) * 2 - 1
        total = resized(total, (columns, rows)) + weight * bumps
        length, weight, octave = length / 2.1, weight * roughness, octave + 1
    return resized(total, size)


def scatter(width: float, height: float, step: float, salt: int, jitter: float = 0.7) -> np.ndarray:
    """Rows of x, y and two random numbers, about `step` apart on a jittered triangular lattice."""
    row, column = np.mgrid[0 : height / (step * 0.87), 0 : width / step].reshape(2, -1)
    dx, dy, first, second = uniform((4, row.size), salt)
    x = (column + 0.25 + row % 2 / 2 + (dx - 0.5) * jitter) * step
    y = (row + 0.5 + (dy - 0.5) * jitter) * step * 0.87
    return np.column_stack([x, y, first, second]).compress((x > 0) & (x < width) & (y < height), axis=0)
