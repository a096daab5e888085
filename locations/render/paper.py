"""Aged paper. It is a raster, as an SVG filter would take several times as long."""

import numpy as np

from locations.render.colors import rgb
from locations.render.noise import clouds, uniform
from locations.render.rasters import Field, Size, ramp


def aged_paper(size: Size, salt: int = 1, color: str = "#f1e4c3") -> Field:
    """Colours [y, x, 3] of a mottled sheet that browns towards its edges."""
    width, height = size
    span = max(size)
    x, y = (np.minimum(np.arange(side), np.arange(side)[::-1]).astype(np.float32) for side in size)
    edge = np.exp(-x / (span * 0.035))[None, :] + np.exp(-y / (span * 0.035))[:, None]
    mottle = clouds(size, span / 7, salt, roughness=0.72)
    stains = ramp(mottle, 0.5, 1.4)
    grain = uniform((height, width), salt) - 0.5
    browning = 0.03 * mottle + 0.05 * stains + edge * (0.17 + 0.06 * mottle) + 0.028 * grain
    channels = (
        level * (1 - browning * rate) for level, rate in zip(rgb(color), (0.62, 0.92, 1.45), strict=True)
    )
    return np.stack(list(channels), axis=-1, dtype=np.float32)
