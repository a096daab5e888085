"""Runs wave function collapse on the tiles of a town or district. A tile names a ward or a land use."""

from collections.abc import Collection, Sequence
from dataclasses import replace

import numpy as np
from numpy.typing import NDArray

from generators.contract import Context
from generators.errors import InvalidOptions
from generators.grids.masks import dilated
from generators.sites.canvas import pinned_tiles, region_tiles
from generators.sites.legend import Grid, Mask
from generators.sites.options import SiteOptions
from generators.sites.rerolls import previous_map
from generators.sites.tile_solver import previous_tiles
from generators.wfc import BudgetExceeded, Pin, Tile, TileSet, Unsatisfiable, load_tileset, solve

_UNPREFERRED_WEIGHT = 0.001


def tiles_for(options: SiteOptions, default: str, notable: Sequence[str] = ()) -> TileSet:
    """The options' tile set or the `default` one, with a tile added for each `notable` name that it lacks."""
    source = options.tileset or default
    tiles = load_tileset(source)
    if tiles.legend:
        raise InvalidOptions(
            f"The tiles of {tiles.name!r} are drawn, but those of a {default} only say what stands where."
            f' Start the file with extends = "{default}", and leave out `draw`.'
        )
    names = [tile.base for tile in tiles.tiles]
    added = {
        name: {"tags": "notable", "next_to": [*names, *notable]} for name in notable if name not in names
    }
    if added and (isinstance(source, str) or "xml" not in source):
        tiles = load_tileset({"name": tiles.name, "extends": source, "tiles": added})
    return tiles.with_weights(options.weights)


def role_of(tile: Tile, known: Collection[str]) -> str | None:
    """The tile's name if the generator knows it, else the first of its tags that it knows."""
    return next((word for word in (tile.base, *tile.tags) if word in known), None)


def solve_zones(
    tiles: TileSet,
    possible: Mask,
    preferred: Mask,
    weights: NDArray[np.float64],
    pins: Sequence[Pin],
    seed: int,
    context: Context,
) -> Grid:
    """Solves a grid within `possible`, keeping the pins and the tiles outside the context's region.

    The arrays are [y, x, tile]. `preferred` is enforced except at pinned and kept tiles. If that has no
    solution it is also dropped around them, and at last everywhere.
    """
    height, width, count = possible.shape
    strained = pinned_tiles(pins, (height, width))
    if (previous := _previous(tiles, context, (height, width))) is not None:
        outside = ~region_tiles(context, (height, width))
        possible = np.where(outside[..., None], previous[..., None] == np.arange(count), possible)
        strained |= outside
    preferred = preferred & possible
    strained |= ~preferred.any(axis=2)
    weights = np.where(preferred, weights, weights * _UNPREFERRED_WEIGHT)
    for loose in (strained, dilated(strained)):
        try:
            allowed = np.where(loose[..., None], possible, preferred)
            return solve(tiles, width, height, seed=seed, pins=pins, allowed=allowed, weights=weights)
        except (Unsatisfiable, BudgetExceeded):
            continue
    return solve(tiles, width, height, seed=seed, pins=pins, allowed=possible, weights=weights)


def _previous(tiles: TileSet, context: Context, shape: tuple[int, int]) -> Grid | None:
    """The old map's solved grid. Its `cells_per_tile` is set to the tile set's, which has no drawings."""
    if (old := previous_map(context)) and old.wfc:
        wfc = old.wfc._replace(cells_per_tile=tiles.cells_per_tile, pins=[])
        context = replace(context, previous={**old.data, "wfc": wfc._asdict()})
    return previous_tiles(tiles, context, shape)
