"""Runs the tile solver within a generator's plan, and relaxes the plan where pins or old tiles conflict."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from generators.contract import Context
from generators.errors import InvalidOptions
from generators.grids.masks import dilated
from generators.sites.canvas import pinned_tiles, region_tiles
from generators.sites.legend import Grid, Mask
from generators.sites.rerolls import previous_map
from generators.wfc import BudgetExceeded, Pin, TileSet, Unsatisfiable, solve

_REACHES = (0, 1, 3)
_OFF_PLAN_WEIGHT = 0.02


def previous_tiles(tiles: TileSet, context: Context, shape: tuple[int, int]) -> Grid | None:
    """The grid of the map that is being re-rolled in part, in this tile set's numbers."""
    if context.region is None:
        return None
    if not (view := previous_map(context)) or not (old := view.wfc):
        raise InvalidOptions("A region can only be re-rolled on a map that was made before.")
    numbers = {name: number for number, name in enumerate(tiles.names)}
    grid: Grid = np.array([numbers.get(name, -1) for name in old.tiles])[np.array(old.grid)]
    if grid.shape != shape or old.cells_per_tile != tiles.cells_per_tile or (grid < 0).any():
        raise InvalidOptions(
            "Re-rolling a region keeps the map's size and tiles. To change them, re-roll the whole map."
        )
    return grid


def solve_to_plan(
    tiles: TileSet,
    plan: Mask,
    *,
    seed: int,
    pins: Sequence[Pin],
    context: Context,
    permitted: Mask | None = None,
    bias: NDArray[np.float64] | None = None,
) -> Grid:
    """Solves a grid that keeps the pins, the tiles outside the region, and as much of the plan as it can.

    `plan` and `permitted` say which tiles each cell allows, as [y, x, tile]. If there is no solution, `plan`
    is dropped at the conflicts, then ever further around them, and at last everywhere; there it only raises
    the weights of its tiles. `permitted` always holds. `bias` multiplies the weights, cell by cell.
    """
    height, width, count = plan.shape
    required = np.ones_like(plan) if permitted is None else permitted
    conflicts = pinned_tiles(pins, (height, width))
    if (previous := previous_tiles(tiles, context, (height, width))) is not None:
        outside = ~region_tiles(context, (height, width))
        required = np.where(outside[..., None], previous[..., None] == np.arange(count), required)
        conflicts |= outside
    plan = plan & required
    with suppress(Unsatisfiable, BudgetExceeded):
        return solve(tiles, width, height, seed=seed, pins=pins, allowed=plan, weights=bias)
    conflicts |= ~plan.any(axis=2) | (required.sum(axis=2) == 1)
    weights = np.where(plan, 1.0, _OFF_PLAN_WEIGHT) * (1 if bias is None else bias)
    for reach in _REACHES if conflicts.any() else ():
        allowed = np.where(dilated(conflicts, reach)[..., None], required, plan)
        with suppress(Unsatisfiable, BudgetExceeded):
            return solve(tiles, width, height, seed=seed, pins=pins, allowed=allowed, weights=weights)
    return solve(tiles, width, height, seed=seed, pins=pins, allowed=required, weights=weights)


def prefer(candidates: Mask, wanted: Mask) -> Mask:
    """For each cell, the wanted ones among its candidate tiles, or all its candidates if none is."""
    both = candidates & wanted
    return np.where(both.any(axis=-1, keepdims=True), both, candidates)


def tagged(tiles: TileSet, *tags: str) -> Mask:
    """The tiles with any of these tags, which the set need not know."""
    return np.array([any(tag in tile.tags for tag in tags) for tile in tiles.tiles])
