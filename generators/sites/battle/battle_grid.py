"""What interiors and outdoor scenes share: choosing tiles by terrain, solving, and connecting the ground."""

from collections.abc import Sequence

import numpy as np
from numpy.typing import NDArray

from generators.catalog.props import PROPS
from generators.contract import Context
from generators.errors import CannotFit
from generators.grids.masks import marked
from generators.grids.noise import T, blocks
from generators.sites.canvas import Canvas
from generators.sites.connectivity import connect_open_ground
from generators.sites.legend import CODE, Grid, Legend, Mask, code_of
from generators.sites.rerolls import clear_kept_squares, placed, previous_map, region_squares
from generators.sites.tile_solver import solve_to_plan
from generators.wfc import Pin, TileSet


class BattleGrid:
    """A tile set on a grid of some size. A tile counts as the terrain of its middle square."""

    def __init__(self, tiles: TileSet, size: tuple[int, int], pins: Sequence[Pin], context: Context) -> None:
        self.tiles, self.pins, self.context = tiles, pins, context
        self.shape = size[1], size[0]
        side = self.side = tiles.cells_per_tile
        drawn = Legend(tiles.legend).paint(tiles, np.arange(len(tiles.tiles))[None])
        self.codes: Grid = drawn[side // 2, side // 2 :: side]
        self.kept = {square: child.name for child, square in placed(context.kept)}
        """The names of the kept children, by their squares."""
        for (x, y), name in self.kept.items():
            if not (0 <= x < size[0] * side and 0 <= y < size[1] * side):
                raise CannotFit(
                    f"{name} must be kept, but stands outside a map of {size[0]}x{size[1]} tiles."
                    " Move it, or make the map larger.",
                    kept=name,
                )

    def tiles_of(self, *names: str) -> Mask:
        """The tiles of these terrains."""
        return np.isin(self.codes, [code_of(name) for name in names])

    def custom_tiles(self) -> Mask:
        """The tiles whose terrain is not built in. They may stand wherever the plan leaves a choice."""
        replaced = self.tiles_of(*(name for name, prop in PROPS.items() if prop.replaceable))
        return (self.codes >= len(PROPS.built_in)) | replaced

    def kept_tiles(self) -> Mask:
        return marked(self.shape, ((x // self.side, y // self.side) for x, y in self.kept))

    def squares(self, tiles: NDArray[T]) -> NDArray[T]:
        return blocks(tiles, self.side)

    def solve(self, plan: Mask, seed: int, bias: NDArray[np.float64] | None = None) -> tuple[Grid, Canvas]:
        grid = solve_to_plan(self.tiles, plan, seed=seed, pins=self.pins, context=self.context, bias=bias)
        canvas = Canvas.painted(self.tiles, grid, self.pins)
        if self.context.region and (old := previous_map(self.context)):
            canvas.restore(*canvas.legend.with_map(old), ~region_squares(self.context, canvas.terrain.shape))
        return grid, canvas

    def connect(self, canvas: Canvas, ground: str, filler: str) -> None:
        """Clears the kept children's squares and connects all open ground. A way through water is a ford."""
        before = canvas.terrain.copy()
        clear_kept_squares(canvas, self.context.kept, CODE[ground])
        anywhere = np.ones(before.shape, bool)
        connect_open_ground(canvas, list(self.kept), anywhere, dug=CODE[ground], filler=CODE[filler])
        if not canvas.walkable.any():
            raise CannotFit("The pins and tiles leave no open ground to stand on. Pin fewer squares.")
        changed = canvas.terrain != before
        canvas.terrain[changed & (before == CODE["water"])] = CODE["shallows"]
        canvas.terrain[changed & (before == CODE["shallows"])] = CODE["water"]
