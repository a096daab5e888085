"""A site's grid of terrain while it is being built, with masks of the squares that may change."""

from collections.abc import Sequence
from dataclasses import dataclass
from typing import Any

import numpy as np
from numpy.typing import NDArray

from generators.compass import STEPS
from generators.contract import Context
from generators.errors import InvalidOptions
from generators.grids.masks import marked
from generators.grids.noise import blocks
from generators.sites.legend import CODE, Cell, Grid, Legend, Mask
from generators.sites.rectangles import covered
from generators.wfc import Pin, TileSet

WALL, FLOOR, DOOR, SECRET_DOOR = (CODE[name] for name in ("wall", "floor", "door", "secret_door"))
SIDES = tuple(STEPS.values())
"""The steps to the north, east, south and west."""
RIMS: dict[str, Any] = {"north": np.s_[0], "east": np.s_[:, -1], "south": np.s_[-1], "west": np.s_[:, 0]}
"""The index of a grid's outermost row or column on each side."""


@dataclass
class Canvas:
    legend: Legend
    terrain: Grid
    editable: Mask
    """False outside the region that is being re-rolled."""
    pinned: Mask
    """The squares of the user's pins, where nothing is dug or filled."""

    @classmethod
    def painted(cls, tiles: TileSet, grid: Grid, pins: Sequence[Pin]) -> "Canvas":
        legend = Legend(tiles.legend)
        terrain = legend.paint(tiles, grid)
        pinned = blocks(pinned_tiles(pins, grid.shape), tiles.cells_per_tile)
        return cls(legend, terrain, np.ones(terrain.shape, bool), pinned)

    def restore(self, legend: Legend, old: Grid, fixed: Mask) -> None:
        """Copies the `fixed` squares, and those beside their doors, from an old map, and locks them."""
        fixed = fixed | beside(fixed & ((old == DOOR) | (old == SECRET_DOOR)))
        self.legend, self.editable, self.terrain = legend, ~fixed, np.where(fixed, old, self.terrain)

    @property
    def walkable(self) -> Mask:
        return self.legend.walkable.take(self.terrain)

    @property
    def solid(self) -> Mask:
        return solid_codes(self.legend).take(self.terrain)

    def mask_of(self, cells: Sequence[Cell]) -> Mask:
        return marked(self.terrain.shape, cells)

    def doorways(self) -> Mask:
        """The squares that lie between two walls, with open ground on both sides."""
        north, east, south, west = neighbours(self.solid)
        open_north, open_east, open_south, open_west = neighbours(self.walkable & ~self.doors())
        return (north & south & open_east & open_west) | (east & west & open_north & open_south)

    def doors(self) -> Mask:
        return np.asarray((self.terrain == DOOR) | (self.terrain == SECRET_DOOR))

    def stairs(self) -> Mask:
        return np.asarray((self.terrain == CODE["stairs_up"]) | (self.terrain == CODE["stairs_down"]))


def solid_codes(legend: Legend) -> Mask:
    """For each entry of the legend, whether it is `wall`, or a tile set's own opaque, impassable terrain."""
    solid = np.array([entry["opaque"] and not entry["walkable"] for entry in legend.entries])
    solid[: len(CODE)] = np.arange(len(CODE)) == WALL
    return solid


def neighbours(grid: NDArray[np.generic]) -> tuple[Mask, Mask, Mask, Mask]:
    """Four grids that hold each square's north, east, south and west neighbour, or 0 beyond the edge."""
    framed = np.zeros((grid.shape[0] + 2, grid.shape[1] + 2), grid.dtype)
    framed[1:-1, 1:-1] = grid
    return framed[:-2, 1:-1], framed[1:-1, 2:], framed[2:, 1:-1], framed[1:-1, :-2]


def beside(mask: Mask) -> Mask:
    """The squares that share a side with the mask."""
    north, east, south, west = neighbours(mask)
    return north | east | south | west


def cells_of(mask: Mask) -> list[Cell]:
    rows, columns = np.nonzero(mask)
    return list(zip(columns.tolist(), rows.tolist(), strict=True))


def pinned_tiles(pins: Sequence[Pin], shape: tuple[int, ...]) -> Mask:
    return covered((pin.area(shape[1], shape[0]) for pin in pins), shape)


def region_tiles(context: Context, shape: tuple[int, int]) -> Mask:
    """The tiles that are rolled: those of the context's region, or all."""
    x, y, width, height = context.region or (0, 0, shape[1], shape[0])
    if min(x, y) < 0 or min(width, height) < 1 or x + width > shape[1] or y + height > shape[0]:
        raise InvalidOptions(
            f"The region {x},{y},{width},{height} does not lie on the map of {shape[1]}×{shape[0]} tiles."
        )
    return covered([(x, y, width, height)], shape)
