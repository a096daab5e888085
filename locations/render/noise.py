"""Repeatable noise for textures and scattered symbols, and the resampling of grids."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image, ImageColor

Field = NDArray[np.float32]
Size = tuple[int, int]
"""Width and height, in pixels."""


def uniform(shape: int | tuple[int, ...], salt: int) -> Field:
    """Numbers from 0 up to 1 that depend on nothing but their position and `salt`."""
    word = np.arange(np.prod(shape), dtype=np.uint32) + np.uint32(salt * 0x9E3779B9 % 2**32)
    for factor in (0x7FEB352D, 0x846CA68B):
        word = (word ^ (word >> 16)) * np.uint32(factor)
    return np.asarray((word >> 8).astype(np.float32) / 2**24, np.float32).reshape(shape)


def resized(grid: np.ndarray, size: Size, *, smooth: bool = True) -> Field:
    """A grid stretched to `size`: bicubic, or else bilinear, which never overshoots."""
    method = Image.Resampling.BICUBIC if smooth else Image.Resampling.BILINEAR
    return np.asarray(Image.fromarray(grid.astype(np.float32, copy=False)).resize(size, method))


def waves(size: Size, length: float, salt: int) -> Field:
    """Smooth noise from about −1 to 1, whose bumps are `length` pixels apart."""
    return resized(uniform((int(size[1] / length) + 2, int(size[0] / length) + 2), salt) * 2 - 1, size)


def clouds(size: Size, length: float, salt: int, *, finest: float = 2.0, roughness: float = 0.55) -> Field:
    """`waves` of every length from `length` down to `finest`, each weaker than the one before."""
    total, weight, octave = np.zeros((2, 2), np.float32), 1.0, 0
    while octave == 0 or length >= finest:
        columns, rows = (int(side / length) + 2 for side in size)
        total = resized(total, (columns, rows)) + weight * (
            uniform((rows, columns), salt * 31 + octave) * 2 - 1
        )
        length, weight, octave = length / 2.1, weight * roughness, octave + 1
    return resized(total, size)


def scatter(width: float, height: float, step: float, salt: int, jitter: float = 0.7) -> np.ndarray:
    """Rows of x, y and two numbers of chance, about `step` apart on a shaken triangular lattice."""
    row, column = np.mgrid[0 : height / (step * 0.87), 0 : width / step].reshape(2, -1)
    dx, dy, first, second = uniform((4, row.size), salt)
    x = (column + 0.25 + row % 2 / 2 + (dx - 0.5) * jitter) * step
    y = (row + 0.5 + (dy - 0.5) * jitter) * step * 0.87
    return np.column_stack([x, y, first, second]).compress((x > 0) & (x < width) & (y < height), axis=0)


def ramp(values: np.ndarray, low: float, high: float) -> Field:
    """0 at `low`, 1 at `high`, and a smooth step between."""
    share: Field = np.clip((values - low) / (high - low), 0, 1).astype(np.float32, copy=False)
    eased: Field = share * share * (3 - 2 * share)
    return eased


def rgb(color: str) -> Field:
    return np.array(ImageColor.getrgb(color)[:3], np.float32)


def is_dark(color: str) -> bool:
    """Whether light marks show on it better than dark ones."""
    return bool((rgb(color) * (0.3, 0.59, 0.11)).sum() < 108)


def css(channels: np.ndarray) -> str:
    return "#" + bytes(np.clip(channels, 0, 255).astype(np.uint8)).hex()


def mixed(first: str, second: str, share: float) -> str:
    """The colour that lies `share` of the way from one to the other."""
    return css(rgb(first) * (1 - share) + rgb(second) * share)


def gradient(values: np.ndarray, stops: dict[float, str]) -> Field:
    """The colour of each value, on a scale given by a few of its colours."""
    channels = np.array([rgb(color) for color in stops.values()]).T
    return np.stack([np.interp(values, list(stops), channel) for channel in channels], -1).astype(np.float32)


def picture(colors: np.ndarray) -> Image.Image:
    """An image from an array of levels that may run outside 0 to 255."""
    return Image.fromarray(np.clip(colors, 0, 255).astype(np.uint8))
