"""What interiors and outdoor scenes share: tiles by their terrain, kept squares, and the last check."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from generators.contract import Context
from generators.errors import CannotFit
from generators.grids.noise import blocks
from generators.sites.canvas import Canvas
from generators.sites.connectivity import mend
from generators.sites.legend import CODE, Cell, Grid, Legend, Mask
from generators.sites.tile_solver import solve_to_plan
from generators.wfc import Pin, TileSet


class Board:
    """A tile set on a grid of some size. A tile counts as the terrain of its middle square."""

    def __init__(self, tiles: TileSet, size: tuple[int, int], pins: Sequence[Pin], context: Context) -> None:
        self.tiles, self.pins, self.context = tiles, pins, context
        self.shape = size[1], size[0]
        side = self.side = tiles.cells_per_tile
        drawn = Legend(tiles.legend).paint(tiles, np.arange(len(tiles.tiles))[None])
        self.codes: Grid = drawn[side // 2, side // 2 :: side]
        self.kept: dict[Cell, str] = {}
        """The names of the kept children, by their squares."""
        for child in context.kept:
            if child.map_x is not None and child.map_y is not None:
                if not (0 <= child.map_x < size[0] * side and 0 <= child.map_y < size[1] * side):
                    raise CannotFit(
                        f"{child.name} must be kept, but stands outside a map of {size[0]}x{size[1]} tiles."
                        " Move it, or make the map larger.",
                        kept=child.name,
                    )
                self.kept[int(child.map_x), int(child.map_y)] = child.name

    def showing(self, *names: str) -> Mask:
        """The tiles of these terrains."""
        return np.isin(self.codes, [CODE[name] for name in names])

    def unknown(self) -> Mask:
        """The tiles of a user's own terrains."""
        return self.codes >= len(CODE)

    def kept_tiles(self) -> Mask:
        mask = np.zeros(self.shape, bool)
        for x, y in self.kept:
            mask[y // self.side, x // self.side] = True
        return mask

    def squares(self, tiles: Mask) -> Mask:
        return blocks(tiles, self.side)

    def solve(self, plan: Mask, seed: int, leaning: NDArray[np.float64] | None = None) -> tuple[Grid, Canvas]:
        grid = solve_to_plan(
            self.tiles, plan, seed=seed, pins=self.pins, context=self.context, leaning=leaning
        )
        canvas = Canvas.painted(self.tiles, grid, self.pins)
        canvas.restore_outside(self.context)
        return grid, canvas

    def make_whole(self, canvas: Canvas, ground: str, filler: str, needed: Sequence[Cell] = ()) -> None:
        """Clear the kept children's squares and join all open ground. A way through water is a ford."""
        before = canvas.terrain.copy()
        for (x, y), name in self.kept.items():
            if not canvas.legend.walkable[before[y, x]]:
                if canvas.pinned[y, x] or not canvas.editable[y, x]:
                    raise CannotFit(
                        f"{name} must be kept at {x},{y}, but a pin or the old map blocks that square."
                        " Move one of them.",
                        kept=name,
                    )
                canvas.terrain[y, x] = CODE[ground]
        mend(
            canvas, [*needed, *self.kept], np.ones(before.shape, bool), dug=CODE[ground], filler=CODE[filler]
        )
        if not canvas.walkable.any():
            raise CannotFit("The pins and tiles leave no open ground to stand on. Pin fewer squares.")
        changed = canvas.terrain != before
        canvas.terrain[changed & (before == CODE["water"])] = CODE["shallows"]
        canvas.terrain[changed & (before == CODE["shallows"])] = CODE["water"]
