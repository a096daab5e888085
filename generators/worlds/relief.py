"""Heights and moisture for each cell: the plan's relief, held to the tiles and worn by water."""

import numpy as np

from generators.terrain.drainage import drain, eroded, flow, open_sea
from generators.terrain.grids import Field, Ints, Mask, distance_to
from generators.terrain.noise import blurred, coordinates, enlarged, noise
from generators.worlds.cover import Plan
from generators.worlds.options import CELLS_PER_TILE
from generators.worlds.palette import Palette

_LOWEST = np.array([0.4, 0.4, 0.05, 0.55, 0.75])
_HIGHEST = np.array([3.0, 4.0, 2.4, 1.5, 1.8])
"""By band: how far a square's height may stray from its tile's, as a factor."""
_EROSION = 0.045
_PULL_OF_THE_TILE = 0.3


def heightfield(seed: int, palette: Palette, plan: Plan, grid: Ints, land: Mask) -> Ints:
    """Metres: above 0 on the land, and below 0 in the sea and in the lakes."""
    own, bands = palette.heights[grid], palette.bands[grid]
    held = np.sign(own) * np.clip(np.abs(plan.heights), *(np.abs(own) * f[bands] for f in (_LOWEST, _HIGHEST)))
    at, sea = coordinates(land.shape), open_sea(~land)
    dry = palette.land[grid]
    ground = np.where(dry, held, np.maximum(plan.heights, 0))
    ground = blurred(enlarged(ground, CELLS_PER_TILE), 1)
    ridges = 0.42 - np.abs(noise(seed, "ridges", at, 11, 3))
    ground += np.maximum(ground - 150, 0) * 0.55 * ridges
    ground += np.minimum(5 + ground / 5, 26) * noise(seed, "swells", at, 13, 3, 0.6)
    ground *= np.minimum(distance_to(sea) / 4 + 0.15, 1)
    bed = enlarged(np.minimum(held, 0), CELLS_PER_TILE)
    worn = _worn(seed, _whole(ground, bed, land), sea, ~land & ~sea)
    return _whole(worn, bed, land)


def _whole(ground: Field, bed: Field, land: Mask) -> Ints:
    return np.rint(np.where(land, np.maximum(ground, 1), np.minimum(bed, -1))).astype(np.int32)


def _worn(seed: int, heights: Ints, sea: Mask, lakes: Mask) -> Field:
    """The ground with the valleys that its own streams cut."""
    drainage = drain(heights, sea, lakes, seed)
    streams = np.sqrt(flow(drainage, np.ones_like(heights)) - 1.0)
    surface = np.where(lakes, drainage.filled, np.maximum(heights, 0)).astype(np.int32)
    cut = surface - eroded(surface, drainage, _EROSION * streams)
    return surface - (cut + blurred(cut, 1)) / 2


def moisture(palette: Palette, plan: Plan, grid: Ints, land: Mask) -> Ints:
    """From 0 to 100: the plan's rain, drawn some way towards each tile's own moisture."""
    pull = _PULL_OF_THE_TILE * palette.land[grid]
    damp = enlarged(plan.moisture + pull * (palette.moisture[grid] - plan.moisture), CELLS_PER_TILE)
    return np.where(land, np.rint(damp), 100).astype(np.int32)
