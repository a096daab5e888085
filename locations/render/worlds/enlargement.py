"""Cuts a window out of a world's grids, and divides its cells for a closer view."""

import numpy as np
from PIL import Image
from scipy.ndimage import gaussian_filter

from locations.render.noise import value_noise
from locations.render.rasters import Field
from locations.render.worlds.scene import Window

_MARGIN = 4


def softened(mask: np.ndarray, sigma: float, floor: float = 0.62) -> Field:
    """A mask blurred to hide its grid. Its own cells stay at `floor` or above, so that none is lost."""
    blurred = gaussian_filter(mask.astype(np.float32), sigma, mode="nearest")
    return np.asarray(np.where(mask, np.maximum(blurred, floor), np.minimum(blurred, 1 - floor)), np.float32)


class Enlargement:
    """Turns grids of a whole map into grids of the window, with `detail` samples along a cell's side."""

    def __init__(self, window: Window, detail: int, salt: int) -> None:
        self._window, self.detail, self._salt = window, detail, salt
        x, y, width, height = window
        left, top = max(x - _MARGIN, 0), max(y - _MARGIN, 0)
        self._near = np.s_[top : y + height + _MARGIN, left : x + width + _MARGIN]
        self._box = x - left, y - top, x - left + width, y - top + height

    def blocks(self, grid: np.ndarray) -> np.ndarray:
        """Each cell's value repeated over its square."""
        x, y, width, height = self._window
        return grid[y : y + height, x : x + width].repeat(self.detail, 0).repeat(self.detail, 1)

    def field(self, grid: np.ndarray) -> Field:
        """Numbers, by bicubic interpolation."""
        return self.blocks(grid).astype(np.float32) if self.detail == 1 else self._stretched(grid[self._near])

    def classes(self, grid: np.ndarray) -> np.ndarray:
        """Indices, such as terrains. Their borders are ragged, and the middle of a cell keeps its own."""
        if self.detail == 1:
            return self.blocks(grid)
        near, rough = grid[self._near], self.noise(1.3, 1)
        present = np.unique(near)
        votes = [
            self._stretched(softened(near == each, 0.8)) + 0.1 * np.sin(rough * 4 + 2.4 * each)
            for each in present.tolist()
        ]
        return np.asarray(present[np.argmax(votes, axis=0)])

    def noise(self, wavelength: float, salt: int) -> Field:
        """Fractal noise from about −1 to 1, which is the same at one spot of the map in every window."""
        left, top, width, height = self._window
        y, x = (np.mgrid[0 : height * self.detail, 0 : width * self.detail] + 0.5) / self.detail
        total, weight = np.zeros(x.shape), 0.7
        while wavelength * self.detail >= 2:
            total += weight * value_noise(x + left, y + top, wavelength, self._salt + salt)
            wavelength, weight, salt = wavelength / 2.1, weight * 0.6, salt + 100
        return total.astype(np.float32)

    def _stretched(self, near: np.ndarray) -> Field:
        size = self._window.width * self.detail, self._window.height * self.detail
        image = Image.fromarray(near.astype(np.float32))
        return np.asarray(image.resize(size, Image.Resampling.BICUBIC, self._box))
