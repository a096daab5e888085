"""Grids of numbers and images: resizing them, and converting from one to the other."""

import numpy as np
from numpy.typing import NDArray
from PIL import Image

Field = NDArray[np.float32]
Size = tuple[int, int]
"""Width and height, in pixels."""


def resized(grid: np.ndarray, size: Size, *, smooth: bool = True) -> Field:
    """A grid stretched to `size`: bicubic, or else bilinear, which never overshoots."""
    method = Image.Resampling.BICUBIC if smooth else Image.Resampling.BILINEAR
    return np.asarray(Image.fromarray(grid.astype(np.float32, copy=False)).resize(size, method))


def ramp(values: np.ndarray, low: float, high: float) -> Field:
    """Smoothstep: 0 at `low`, 1 at `high`, and an S-curve between."""
    share: Field = np.asarray(np.subtract(values, low, dtype=np.float32))
    share *= 1 / (high - low)
    share.clip(0, 1, out=share)
    eased: Field = share * -2
    eased += 3
    eased *= share
    eased *= share
    return eased


def picture(colors: np.ndarray) -> Image.Image:
    """An image from an array of levels that may run outside 0 to 255."""
    return Image.fromarray(np.clip(colors, 0, 255).astype(np.uint8))


def mask(shares: np.ndarray) -> Image.Image:
    """Opacities from 0 to 1 as a mask for `Image.paste`."""
    levels = shares * np.float32(255)
    return Image.fromarray(levels.clip(0, 255, out=levels).astype(np.uint8))


def stretched(image: Image.Image, size: Size) -> Image.Image:
    return image.resize(size, Image.Resampling.BILINEAR)


def repeated(image: Image.Image, size: Size) -> Image.Image:
    """`stretched` without interpolation, which is much faster, for colours that a fine texture will cover."""
    return image.resize(size, Image.Resampling.NEAREST)
