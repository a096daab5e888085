"""Runs the solver on the tiles of a town or a district, which say what stands where."""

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
from generators.sites.tile_solver import previous_tiles
from generators.wfc import BudgetExceeded, Pin, Tile, TileSet, Unsatisfiable, load_tileset, solve

_OFF_PLAN = 0.001


def tiles_for(options: SiteOptions, default: str) -> TileSet:
    tiles = load_tileset(options.tileset or default)
    if tiles.legend:
        raise InvalidOptions(
            f"The tiles of {tiles.name!r} are drawn, but those of a {default} only say what stands where."
            f' Start the file with extends = "{default}", and leave out `draw`.'
        )
    return tiles.with_weights(options.weights)


def role_of(tile: Tile, known: Collection[str]) -> str | None:
    """The tile's name if the generator knows it, else the first of its tags that it knows."""
    return next((word for word in (tile.base, *tile.tags) if word in known), None)


def solve_zones(
    tiles: TileSet,
    *,
    firm: Mask,
    wished: Mask,
    weights: NDArray[np.float64],
    pins: Sequence[Pin],
    seed: int,
    context: Context,
) -> Grid:
    """A grid that keeps to `firm`, the pins and the tiles outside the context's region.

    All three arrays are [y, x, tile]. `wished` yields: first at the pins, then around them, then everywhere.
    """
    height, width, count = firm.shape
    strained = pinned_tiles(pins, (height, width))
    if (previous := _previous(tiles, context, (height, width))) is not None:
        outside = ~region_tiles(context, (height, width))
        firm = np.where(outside[..., None], previous[..., None] == np.arange(count), firm)
        strained |= outside
    wished = wished & firm
    strained |= ~wished.any(axis=2)
    weights = np.where(wished, weights, weights * _OFF_PLAN)
    for loose in (strained, dilated(strained)):
        try:
            allowed = np.where(loose[..., None], firm, wished)
            return solve(tiles, width, height, seed=seed, pins=pins, allowed=allowed, weights=weights)
        except (Unsatisfiable, BudgetExceeded):
            continue
    return solve(tiles, width, height, seed=seed, pins=pins, allowed=firm, weights=weights)


def _previous(tiles: TileSet, context: Context, shape: tuple[int, int]) -> Grid | None:
    """These tiles are not drawn, so the set itself does not know how many cells one covers."""
    old = (context.previous or {}).get("wfc")
    bare = {"wfc": {**old, "cells_per_tile": tiles.cells_per_tile}} if old else None
    return previous_tiles(tiles, replace(context, previous=bare), shape)
