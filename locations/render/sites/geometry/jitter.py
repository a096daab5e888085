"""Irregularity that depends only on where a thing is, so that a picture is the same each time."""

from typing import Any, TypeAlias

import numpy as np
from numpy.typing import ArrayLike, NDArray

Floats: TypeAlias = NDArray[np.float64]
_WORD = 0xFFFFFFFF


def rolls(x: ArrayLike, y: ArrayLike, salt: int = 0) -> Floats:
    """A number from 0 up to 1 for each pair of whole numbers."""
    return np.asarray(_scramble(np.asarray(x, np.int64), np.asarray(y, np.int64), salt))


def roll(x: float, y: float, salt: int = 0) -> float:
    """A number from 0 up to 1 for a point."""
    return float(_scramble(round(x * 16), round(y * 16), salt))


def _scramble(x: Any, y: Any, salt: int) -> Any:
    word = (x * 0x1F123BB5 + y * 0x2545F491 + salt * 0x3C6EF372) & _WORD
    for shift in (16, 13, 15):
        word = ((word ^ (word >> shift)) * 0x45D9F3B + 0x9E37) & _WORD
    return (word ^ (word >> 16)) / 2**32


def swell(x: Floats, y: Floats, wavelength: float, salt: int = 0) -> Floats:
    """A number from −1 to 1 for each point, which changes smoothly from place to place."""
    (left, east), (top, south) = np.divmod(x / wavelength, 1), np.divmod(y / wavelength, 1)
    east, south = east * east * (3 - 2 * east), south * south * (3 - 2 * south)
    upper = rolls(left, top, salt) * (1 - east) + rolls(left + 1, top, salt) * east
    lower = rolls(left, top + 1, salt) * (1 - east) + rolls(left + 1, top + 1, salt) * east
    return np.asarray(2 * (upper * (1 - south) + lower * south) - 1)
