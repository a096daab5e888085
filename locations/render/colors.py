"""Colours as CSS text: mixing them, and converting them to and from arrays."""

import numpy as np
from PIL import ImageColor

from locations.render.rasters import Field


def mix(color: str, other: str, share: float) -> str:
    """The colour that lies `share` of the way from one to the other."""
    pairs = zip(ImageColor.getrgb(color)[:3], ImageColor.getrgb(other)[:3], strict=True)
    return "#" + bytes(min(max(round(a + (b - a) * share), 0), 255) for a, b in pairs).hex()


def lighten(color: str, light: float) -> str:
    """The colour made warmer and lighter as `light` goes up to 1, or cooler and darker down to −1."""
    return mix(color, "#fff8e0" if light > 0 else "#14121c", abs(light))


def rgb(color: str) -> Field:
    return np.array(ImageColor.getrgb(color)[:3], np.float32)


def is_dark(color: str) -> bool:
    """Whether light marks show on it better than dark ones."""
    return bool((rgb(color) * (0.3, 0.59, 0.11)).sum() < 108)


def css(channels: np.ndarray) -> str:
    return "#" + bytes(np.clip(channels, 0, 255).astype(np.uint8)).hex()


def gradient(values: np.ndarray, stops: dict[float, str]) -> Field:
    """The colour of each value, on a scale given by a few of its colours."""
    channels = np.array([rgb(color) for color in stops.values()]).T
    return np.stack([np.interp(values, list(stops), channel) for channel in channels], -1).astype(np.float32)
