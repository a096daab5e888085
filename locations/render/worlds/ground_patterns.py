"""The patterns that the painted styles give the ground of some biomes, by the `texture` of their growth."""

from collections.abc import Callable
from typing import NamedTuple

import numpy as np

from locations.render.noise import clouds
from locations.render.rasters import Field, Size, ramp


class Coat(NamedTuple):
    """A colour, and its opacity at each pixel."""

    color: str
    opacity: np.ndarray


def _dunes(size: Size, salt: int) -> list[Coat]:
    """Long crests with a gentle sunny side and a steep shaded one."""
    y, x = np.ogrid[: size[1], : size[0]]
    sway = clouds(size, 22, salt, finest=5, roughness=0.42)
    phase = ((x * 0.6 + y).astype(np.float32) / 7.5 + 2.1 * sway) % 1
    strength = ramp(clouds(size, 30, salt + 1, finest=12), -0.7, 0.4)
    lee = ramp(phase, 0.58, 0.72) * ramp(phase, 1, 0.72)
    return [Coat("#fff3cf", ramp(phase, 0.1, 0.6) * strength * 0.35), Coat("#a8743c", lee * strength * 0.55)]


def _veins(size: Size, length: float, salt: int, width: float) -> Field:
    """Thin winding lines that come and go."""
    lines = ramp(np.abs(clouds(size, length, salt, finest=3, roughness=0.5)), width, 0)
    return lines * ramp(clouds(size, length * 1.6, salt + 1, finest=length), -0.2, 0.5)


def _blotches(size: Size, length: float, salt: int) -> Field:
    return ramp(clouds(size, length, salt, roughness=0.85), 0.1, 0.8)


PATTERNS: dict[str, Callable[[Size, int], list[Coat]]] = {
    "dunes": _dunes,
    "ice": lambda size, salt: [
        Coat("#c5dcec", _blotches(size, 22, salt) * 0.45),
        Coat("#7fb0d2", _veins(size, 13, salt + 2, 0.07) * 0.55),
    ],
    "lava": lambda size, salt: [
        Coat("#241e22", _blotches(size, 5, salt) * 0.7),
        Coat("#f0621e", _veins(size, 10, salt + 2, 0.09) * 0.85),
    ],
    "heather": lambda size, salt: [Coat("#84587f", _blotches(size, 6, salt) * 0.5)],
    "patches": lambda size, salt: [
        Coat("#8b8a62", _blotches(size, 6, salt) * 0.45),
        Coat("#f1f4f2", _blotches(size, 9, salt + 2) ** 3 * 0.6),
    ],
}
