"""`wfc-world`: the solver lays tiles by their rules alone, and the terrain pipeline does the rest."""

from collections.abc import Sequence
from functools import partial

import numpy as np

from generators.contract import Context, Draft, Kept
from generators.grids.masks import Ints, Mask, marked, rim
from generators.grids.noise import blocks, coordinates, enlarged, noise
from generators.terrain.landscape import Landscape, Wishes
from generators.terrain.pipeline import develop
from generators.wfc import Pin, stored_wfc
from generators.worlds.allowed_tiles import TileDomains
from generators.worlds.briefs import with_briefs
from generators.worlds.fixed_places import kept_cells, reserve_cells
from generators.worlds.lines import connections
from generators.worlds.options import CELLS_PER_TILE, PlainOptions
from generators.worlds.rerolls import around_kept
from generators.worlds.tile_traits import load_tile_traits

_DEFAULT_PINS = (("mountains", 27, 8), ("mountains", 35, 9), ("plains", 30, 20), ("forest", 14, 29))
_DEFAULT_SIZE = 60, 40


def build(seed: int, options: PlainOptions, context: Context) -> Draft:
    return with_briefs(around_kept(partial(_make, seed, options), context.kept), context.kept)


def _make(seed: int, options: PlainOptions, grounded: Sequence[Kept], kept: Sequence[Kept]) -> Draft:
    traits = load_tile_traits(options)
    domains = TileDomains(traits, options.size, [pin.on_grid(*options.size) for pin in options.pins])
    fixed_cells = reserve_cells(domains, kept_cells(grounded))
    _open_to_the_sea(domains, fixed_cells.harbours)
    if not domains.pins:
        _pin_defaults(domains)
    grid = domains.solve(seed)
    wfc = stored_wfc(traits.tiles, grid, domains.pins, CELLS_PER_TILE)
    wishes = Wishes(places=options.places, kept=kept)
    return develop(_landscape(domains, grid, seed, options.scale), seed, wishes, parts={"wfc": wfc})


def _open_to_the_sea(domains: TileDomains, harbours: Mask) -> None:
    if harbours.any():
        water = ~domains.traits.land
        channels = connections(harbours, rim(domains.shape), np.ones(domains.shape), domains.can(water))
        domains.require((channels, water))


def _pin_defaults(domains: TileDomains) -> None:
    """Pins two mountains in the north, plains in the middle and forest in the south-west, where they fit."""
    tiles, (rows, columns) = domains.traits.tiles, domains.shape
    for name, x, y in _DEFAULT_PINS:
        x, y = x * columns // _DEFAULT_SIZE[0], y * rows // _DEFAULT_SIZE[1]
        if name in tiles.names and domains.require((marked(domains.shape, [(x, y)]), tiles.mask(name))):
            domains.pins.append(Pin(name, x, y))


def _landscape(domains: TileDomains, grid: Ints, seed: int, scale: float) -> Landscape:
    """Each tile's base height and moisture, bilinear between the tiles' centres, with a little noise."""
    traits, tiles = domains.traits, blocks(grid, CELLS_PER_TILE)
    land, at = traits.land[tiles], coordinates(tiles.shape)
    heights = enlarged(traits.heights[grid], CELLS_PER_TILE)
    heights = np.rint(heights + (8 + np.abs(heights) / 8) * noise(seed, "relief", at, 6, 2))
    moisture = enlarged(traits.moisture[grid], CELLS_PER_TILE) + 8 * noise(seed, "damp", at, 12, 2)
    return Landscape(
        heights=np.where(land, np.maximum(heights, 1), np.minimum(heights, -1)).astype(np.int32),
        moisture=np.where(land, np.clip(np.rint(moisture), 0, 100), 100).astype(np.int32),
        terrain=traits.terrain[tiles],
        legend=traits.legend,
        cell_size_m=scale,
        dry=np.ones_like(land),
    )
