"""`wfc-world`: the tile rules and nothing else, then the shared pipeline."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from generators.contract import Context, Draft, Kept
from generators.grids.masks import Ints, Mask, marked, rim
from generators.grids.noise import blocks, coordinates, enlarged, noise
from generators.terrain.landscape import Landscape, Wishes
from generators.terrain.pipeline import develop
from generators.wfc import Pin, stored_wfc
from generators.worlds.allowed_tiles import Demands
from generators.worlds.briefs import with_briefs
from generators.worlds.fixed_places import kept_cells, secure
from generators.worlds.lines import ties
from generators.worlds.options import CELLS_PER_TILE, PlainOptions
from generators.worlds.rerolls import around_kept
from generators.worlds.tile_traits import palette_for

_DEFAULT_PINS = (("mountains", 27, 8), ("mountains", 35, 9), ("plains", 30, 20), ("forest", 14, 29))
_DEFAULT_SIZE = 60, 40


def build(seed: int, options: PlainOptions, context: Context) -> Draft:
    """The world of this seed."""
    return with_briefs(around_kept(partial(_make, seed, options), context.kept))


def _make(seed: int, options: PlainOptions, grounded: Sequence[Kept], kept: Sequence[Kept]) -> Draft:
    palette = palette_for(options)
    demands = Demands(palette, options.size, [pin.on_grid(*options.size) for pin in options.pins])
    footholds = secure(demands, kept_cells(grounded))
    _open_to_the_sea(demands, footholds.harbours)
    if not demands.pins:
        _pin_defaults(demands)
    grid = demands.solve(seed)
    wfc = stored_wfc(palette.tiles, grid, demands.pins, CELLS_PER_TILE)
    wishes = Wishes(places=options.places, kept=kept)
    return develop(_landscape(demands, grid, seed, options.scale), seed, wishes, parts={"wfc": wfc})


def _open_to_the_sea(demands: Demands, harbours: Mask) -> None:
    if harbours.any():
        water = ~demands.palette.land
        channels = ties(harbours, rim(demands.shape), np.ones(demands.shape), demands.can(water))
        demands.require((channels, water))


def _pin_defaults(demands: Demands) -> None:
    """Two mountains in the north, plains in the middle, forest in the south-west: those that have room."""
    tiles, (rows, columns) = demands.palette.tiles, demands.shape
    for name, x, y in _DEFAULT_PINS:
        x, y = x * columns // _DEFAULT_SIZE[0], y * rows // _DEFAULT_SIZE[1]
        if name in tiles.names and demands.require((marked(demands.shape, [(x, y)]), tiles.mask(name))):
            demands.pins.append(Pin(name, x, y))


def _landscape(demands: Demands, grid: Ints, seed: int, scale: float) -> Landscape:
    """Each tile's base height and moisture, bilinear between the tiles' centres, with a little noise."""
    palette, tiles = demands.palette, blocks(grid, CELLS_PER_TILE)
    land, at = palette.land[tiles], coordinates(tiles.shape)
    heights = enlarged(palette.heights[grid], CELLS_PER_TILE)
    heights = np.rint(heights + (8 + np.abs(heights) / 8) * noise(seed, "relief", at, 6, 2))
    moisture = enlarged(palette.moisture[grid], CELLS_PER_TILE) + 8 * noise(seed, "damp", at, 12, 2)
    return Landscape(
        heights=np.where(land, np.maximum(heights, 1), np.minimum(heights, -1)).astype(np.int32),
        moisture=np.where(land, np.clip(np.rint(moisture), 0, 100), 100).astype(np.int32),
        terrain=palette.terrain[tiles],
        legend=palette.legend,
        cell_size_m=scale,
        dry=np.ones_like(land),
    )
