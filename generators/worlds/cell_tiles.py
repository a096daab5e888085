"""Gives each cell a tile, so that shores and the edges of woods do not follow the tile grid.

Only a cell on the edge of its tile can take a neighbour's, so the tiles' rules, chains and straits all stay.
"""

import numpy as np

from generators.grids.components import rooted
from generators.grids.masks import Field, Ints, Mask, dilated
from generators.grids.noise import blocks, coordinates, enlarged, noise
from generators.worlds.fixed_places import FixedCells
from generators.worlds.options import CELLS_PER_TILE
from generators.worlds.tile_traits import TileTraits

_SEA_MARGIN = 2 * CELLS_PER_TILE


def shoreline(seed: int, land: Mask, rise: Field, fixed_cells: FixedCells) -> Mask:
    """The land mask of the cells: that of the squares, with its edge moved by `rise` and by noise."""
    square = blocks(land, CELLS_PER_TILE)
    firm = ~dilated(~square) | fixed_cells.dry
    open_water = ~dilated(square) | fixed_cells.wet
    sure = np.where(land, np.clip(rise, 0.3, 1.2), np.clip(rise, -1.2, -0.3))
    field = enlarged(sure, CELLS_PER_TILE) + 0.7 * noise(seed, "coves", coordinates(square.shape), 6, 2, 0.7)
    inner = np.zeros_like(square)
    inner[_SEA_MARGIN:-_SEA_MARGIN, _SEA_MARGIN:-_SEA_MARGIN] = True
    cells = firm | (np.rint(field * 1000) > 0) & ~open_water & (inner | square)
    return ~rooted(~rooted(cells, firm), open_water)


def cell_tiles(seed: int, traits: TileTraits, grid: Ints, land: Mask, fixed: Mask) -> Ints:
    """Each cell's tile, by a noisy bilinear vote among the four nearest squares on its side of the shore."""
    own = blocks(grid, CELLS_PER_TILE)
    differs = np.zeros_like(land)
    for shifted in (np.roll(own, (dy, dx), axis=(0, 1)) for dy in (-1, 0, 1) for dx in (-1, 0, 1)):
        differs |= shifted != own
    ys, xs = np.nonzero(differs & ~fixed)
    at = xs[None].astype(np.float64), ys[None].astype(np.float64)
    (top, down), (left, across) = (
        _between(each, noise(seed, f"edges {axis}", at, 5, 2)[0]) for axis, each in enumerate((ys, xs))
    )
    padded = np.pad(grid, 1, mode="edge")
    near = np.array([padded[top + dy, left + dx] for dy in (0, 1) for dx in (0, 1)])
    weights = np.array([dy * dx for dy in (100 - down, down) for dx in (100 - across, across)])
    votes = ((near[:, None] == near[None]) * weights[None]).sum(axis=1) * (traits.land[near] == land[ys, xs])
    own[ys, xs] = near[votes.argmax(axis=0), np.arange(len(xs))]
    return own


def _between(cells: np.ndarray, push: Field) -> tuple[Ints, Ints]:
    """Along one axis: the first of the two padded squares around each cell, and the other's vote in 100."""
    position = (cells + 0.5) / CELLS_PER_TILE + 0.5
    first = position.astype(np.int32)
    return first, np.clip(np.rint(100 * (position - first + 0.8 * push)), 1, 99).astype(np.int32)
