"""Heights and moisture for each cell: the plan's, clamped near each tile's own, enlarged and eroded."""

import numpy as np

from generators.grids.masks import Field, Ints, Mask, dilated, grow, rim
from generators.grids.noise import blurred, coordinates, enlarged, noise
from generators.terrain.drainage import drain, eroded, flow, open_sea
from generators.worlds.land_cover import TerrainPlan
from generators.worlds.options import CELLS_PER_TILE
from generators.worlds.tile_traits import TileTraits

_LOWEST = np.array([0.4, 0.4, 0.05, 0.55, 0.75])
_HIGHEST = np.array([3.0, 4.0, 2.4, 1.5, 1.8])
"""By band: how far a square's height may stray from its tile's, as a factor."""
_EROSION = 0.07
_PULL_OF_THE_TILE = 0.3


def heightfield(seed: int, traits: TileTraits, plan: TerrainPlan, grid: Ints, land: Mask) -> Ints:
    """Each cell's height in metres: above 0 on land, and below 0 in the sea and in lakes."""
    own, bands = traits.heights[grid], traits.bands[grid]
    least, most = np.abs(own) * _LOWEST[bands] * (1 - 0.55 * plan.passes), np.abs(own) * _HIGHEST[bands]
    held = np.sign(own) * np.clip(np.abs(plan.heights) * (1 - 0.4 * plan.passes), least, most)
    at, sea = coordinates(land.shape), open_sea(~land)
    ground = np.where(traits.land[grid], held, np.maximum(plan.heights, 0))
    ground = blurred(enlarged(ground, CELLS_PER_TILE), 1)
    ridges = 0.4 - np.abs(noise(seed, "ridges", at, 9, 3))
    ground += np.maximum(ground - 170, 0) * 0.6 * ridges
    ground += np.minimum(3 + ground / 6, 18) * noise(seed, "swells", at, 8, 2, 0.6)
    shore = grow(sea)
    ground[shore] *= 0.45
    ground[dilated(shore)] *= 0.75
    bed = enlarged(np.minimum(held, 0), CELLS_PER_TILE)
    return _whole_metres(_eroded(seed, ground, sea, ~land & ~sea), bed, land)


def _whole_metres(ground: Field, bed: Field, land: Mask) -> Ints:
    """The heights in whole metres: at least 1 on land, and at most -1 under water."""
    return np.rint(np.where(land, np.maximum(ground, 1), np.minimum(bed, -1))).astype(np.int32)


def _eroded(seed: int, ground: Field, sea: Mask, lakes: Mask) -> Field:
    """The ground after one step of stream-power erosion."""
    if (rim(sea.shape) & ~sea).any():  # Land on the edge drains off the map, as if sea lay beyond it.
        beyond = np.pad(sea, 3, "edge") | rim((sea.shape[0] + 6, sea.shape[1] + 6))
        return _eroded(seed, np.pad(ground, 3, "edge"), beyond, np.pad(lakes, 3))[3:-3, 3:-3]
    heights = np.maximum(ground, 1).astype(np.int32)
    drainage = drain(heights, sea, lakes, seed)
    streams = np.sqrt(flow(drainage, np.ones_like(heights)) - 1.0)
    surface = np.where(lakes, drainage.filled, ground) * ~sea
    cut = surface - eroded(surface, drainage, _EROSION * streams)
    return np.asarray(surface - 0.7 * cut - 0.3 * blurred(cut, 1))


def moisture(traits: TileTraits, plan: TerrainPlan, grid: Ints, land: Mask) -> Ints:
    """Each cell's moisture from 0 to 100: a blend of the planned rain and its tile's own moisture."""
    pull = _PULL_OF_THE_TILE * traits.land[grid]
    damp = enlarged(plan.moisture + pull * (traits.moisture[grid] - plan.moisture), CELLS_PER_TILE)
    return np.where(land, np.rint(damp), 100).astype(np.int32)
