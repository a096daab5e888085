"""Shapes the lowlands into river basins, so that streams gather instead of each running to the shore.

Each round drains the heights and rebuilds them upwards from the sea, with a slope that falls as the flow
grows (the steady state of the stream power law). So large streams lie lower, and capture their neighbours.
"""

import numpy as np

from generators.grids.masks import Field, Mask
from generators.grids.noise import coordinates, noise
from generators.terrain.drainage import climbed, drain, flow

_ROUNDS = 3
_STEP_M = 42
"""The rise from one square to the next where no water has gathered yet."""
_HIGHEST_M = 260


def basins(seed: int, sea: Mask, lakes: Mask, uplands: Field) -> tuple[Field, Field]:
    """Each square's height in metres, and how much it is the floor of a large valley, from 0 to 1."""
    at = coordinates(sea.shape)
    hardness = np.maximum(1 + 0.7 * noise(seed, "hardness", at, 6, 2), 0.3) + 2 * uplands
    heights = 30 * (2 + noise(seed, "basins", at, 7, 2) + 4 * uplands)
    for _ in range(_ROUNDS):
        drainage = drain(np.rint(10 * heights).astype(np.int32), sea, lakes, seed)
        gathered = flow(drainage, np.ones(sea.shape, dtype=np.int32))
        root = np.sqrt(gathered)
        heights = climbed(drainage, _STEP_M * hardness / (root * np.sqrt(root)))
    return _HIGHEST_M * heights / np.sqrt(heights * heights + _HIGHEST_M**2), np.minimum(root / 6, 1) * ~sea
