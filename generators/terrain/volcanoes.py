"""Volcanoes: the waste around one, and the peak that becomes one in some worlds unasked."""

from dataclasses import replace

import numpy as np

from generators.catalog.biomes import zones
from generators.grids.components import rooted
from generators.grids.masks import Cell, Mask, marked
from generators.seeds import Stream
from generators.terrain.biomes import biome_index, patch
from generators.terrain.landscape import AreaWish, Landscape, Wishes

_CHANCE = 0.35
_LOWEST_M = 1500


def volcano(seed: int, land: Mask, summit: Cell, radius: float) -> AreaWish:
    """A volcano with no name yet, and its waste."""
    cells = rooted(patch(seed, land.shape, summit, radius) & land, marked(land.shape, [summit]))
    waste = next(name for name, zone in zones().items() if zone.volcanic)
    return AreaWish(type="volcano", cells=cells, biome=waste, point=summit)


def with_natural_volcano(ground: Landscape, wishes: Wishes, seed: int) -> tuple[Landscape, Wishes]:
    """By chance, makes the highest peak a volcano, unless areas were asked for. The terrain stays."""
    random = Stream(seed, "volcano")
    if (
        wishes.areas
        or ground.biomes is None
        or not random.chance(_CHANCE)
        or ground.heights.max() < _LOWEST_M
    ):
        return ground, wishes
    y, x = divmod(int(ground.heights.argmax()), ground.heights.shape[1])
    found = volcano(seed, ground.heights >= _LOWEST_M // 3, (x, y), random.uniform(5, 8))
    biomes = np.where(found.cells, biome_index(found.biome), ground.biomes).astype(np.int32)
    return replace(ground, biomes=biomes), replace(wishes, areas=[found])
