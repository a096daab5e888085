"""Solves a site's tiles to its generator's plan, and loosens the plan where a user's wishes cross it."""

from collections.abc import Sequence
from contextlib import suppress

import numpy as np
from numpy.typing import NDArray

from generators.contract import Context
from generators.errors import InvalidOptions
from generators.grids.masks import dilated
from generators.sites.canvas import pinned_tiles, region_tiles
from generators.sites.legend import Grid, Mask
from generators.wfc import BudgetExceeded, Pin, TileSet, Unsatisfiable, solve

_REACHES = (0, 1, 3)
_OFF_PLAN = 0.02


def previous_tiles(tiles: TileSet, context: Context, shape: tuple[int, int]) -> Grid | None:
    """The grid of the map that is being re-rolled in part, in this tile set's numbers."""
    if context.region is None:
        return None
    old = (context.previous or {}).get("wfc")
    if old is None:
        raise InvalidOptions("A region can only be re-rolled on a map that was made before.")
    numbers = {name: number for number, name in enumerate(tiles.names)}
    grid: Grid = np.array([numbers.get(name, -1) for name in old["tiles"]])[np.array(old["grid"])]
    if grid.shape != shape or old["cells_per_tile"] != tiles.cells_per_tile or (grid < 0).any():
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
    leaning: NDArray[np.float64] | None = None,
) -> Grid:
    """A grid that keeps the pins, the tiles outside the context's region, and as much of the plan as it can.

    `plan` and `permitted` are bool [y, x, tile]. The plan yields: first on the pins, then ever further around
    them, at last everywhere. It still steers the weights there. `permitted` never yields.
    `leaning` multiplies the weights, cell by cell.
    """
    height, width, count = plan.shape
    firm = np.ones_like(plan) if permitted is None else permitted
    strained = pinned_tiles(pins, (height, width))
    if (previous := previous_tiles(tiles, context, (height, width))) is not None:
        outside = ~region_tiles(context, (height, width))
        firm = np.where(outside[..., None], previous[..., None] == np.arange(count), firm)
        strained |= outside
    plan = plan & firm
    with suppress(Unsatisfiable, BudgetExceeded):
        return solve(tiles, width, height, seed=seed, pins=pins, allowed=plan, weights=leaning)
    strained |= ~plan.any(axis=2) | (firm.sum(axis=2) == 1)
    weights = np.where(plan, 1.0, _OFF_PLAN) * (1 if leaning is None else leaning)
    for reach in _REACHES if strained.any() else ():
        allowed = np.where(dilated(strained, reach)[..., None], firm, plan)
        with suppress(Unsatisfiable, BudgetExceeded):
            return solve(tiles, width, height, seed=seed, pins=pins, allowed=allowed, weights=weights)
    return solve(tiles, width, height, seed=seed, pins=pins, allowed=firm, weights=weights)


def prefer(candidates: Mask, wanted: Mask) -> Mask:
    """For each cell, the wanted ones among its candidate tiles, or all its candidates if none is."""
    both = candidates & wanted
    return np.where(both.any(axis=-1, keepdims=True), both, candidates)


def tagged(tiles: TileSet, *tags: str) -> Mask:
    """The tiles with any of these tags, which the set need not know."""
    return np.array([any(tag in tile.tags for tag in tags) for tile in tiles.tiles])
