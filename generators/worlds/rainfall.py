"""Orographic rain: air gains water over the sea, and loses it over land and most of all uphill."""

import numpy as np

from generators.grids.masks import Field, Mask
from generators.grids.noise import blurred, coordinates, noise
from generators.seeds import Stream

_DRIEST, _WETTEST = 8, 95
_DRYING = 0.014
"""The share of the air's water that falls on each tile of flat land."""
_WETTING = 0.1
"""The share of its loss that the air makes good over each tile of water."""
_WRUNG_OUT_M = 2600
"""The climb that takes all the water out of the air."""


def rainfall(seed: int, land: Mask, heights: Field, valleys: Field) -> Field:
    """Each square's moisture as a percentile of the land's rain. It is higher in `valleys`."""
    random = Stream(seed, "wind")
    turns, drift = random.choice((0, 0, 2, 2, 1, 3)), random.uniform(0.15, 0.85)
    blown = _wind_rain(np.rot90(land, turns).T, np.rot90(np.maximum(heights, 0), turns).T, drift)
    rain = blurred(np.rot90(blown.T, -turns), 1)
    rain += 0.2 * valleys + 0.25 * noise(seed, "weather", coordinates(land.shape), 9, 3, 0.7)
    whole = np.rint(rain * 10_000)
    ranks = np.searchsorted(np.sort(whole[land]), whole) / max(int(land.sum()), 1)
    return np.asarray(_DRIEST + (_WETTEST - _DRIEST) * ranks)


def _wind_rain(land: Mask, heights: Field, drift: float) -> Field:
    """The rain from a wind that crosses the rows in order. A `drift` other than 0.5 turns it aside."""
    drying = _DRYING * min(50 / len(land), 1)
    air, rain = np.ones(land.shape[1]), np.zeros(land.shape)
    climb = np.clip(np.diff(heights, axis=0, prepend=0) / _WRUNG_OUT_M, 0, 0.5)
    left, gained = np.where(land, 1 - drying - climb, 1 - _WETTING), np.where(land, 0, _WETTING)
    rain[0] = land[0]
    for row in range(1, len(land)):
        air[1:-1] = air[1:-1] / 2 + air[:-2] * (drift / 2) + air[2:] * (0.5 - drift / 2)
        rain[row] = air
        air = air * left[row] + gained[row]
    return np.asarray(rain * (1 + 2 * climb))
