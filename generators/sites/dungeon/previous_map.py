"""What a level keeps of its old map when only a region of it is re-rolled."""

from dataclasses import dataclass

import numpy as np
from scipy import ndimage

from generators.contract import Context
from generators.grids.masks import dilated
from generators.grids.noise import blocks
from generators.sites.canvas import Canvas, cells_of, region_tiles
from generators.sites.dungeon.layout.secret_doors import hidden_ground
from generators.sites.legend import CODE, Cell, Grid, Legend, Mask
from generators.sites.rectangles import covered
from generators.sites.rerolls import placed, previous_map
from generators.sites.tile_solver import previous_tiles
from generators.wfc import TileSet


@dataclass(frozen=True)
class PreviousLevel:
    grid: Grid
    fixed: Mask
    """The tiles that may not change: those outside the region, and those of rooms that must stay whole."""
    legend: Legend
    terrain: Grid
    hidden: Mask
    rooms: Grid
    """The old rooms, numbered from 1."""
    purposes: list[str]
    region: Mask
    """The squares of the region."""

    @property
    def stairs(self) -> dict[str, Cell]:
        names = ("stairs_up", "stairs_down")
        return {name: cell for name in names for cell in cells_of(self.terrain == CODE[name])[:1]}

    def is_disturbed_by(self, zones: Grid, walkable: Mask) -> bool:
        """Whether the new rooms, numbered in `zones`, change any room's squares outside the region.

        A room that reached into the region must still do so, because its child may have to stand there.
        """
        pairs = set(zip(self.rooms[~self.region].tolist(), zones[~self.region].tolist(), strict=True))
        reached, reaches = set(self.rooms[self.region].tolist()), set(zones[self.region & walkable].tolist())
        if any(len({pair[side] for pair in pairs}) < len(pairs) for side in (0, 1)):
            return True
        return any(
            bool(old) != bool(new) or (old and old in reached and new not in reaches) for old, new in pairs
        )

    def restore(self, canvas: Canvas) -> None:
        canvas.restore(self.legend, self.terrain, blocks(self.fixed, len(self.terrain) // len(self.fixed)))


def read_previous(
    tiles: TileSet, context: Context, shape: tuple[int, int], whole_rooms: bool = False
) -> PreviousLevel | None:
    """The old level, or None unless a region is being re-rolled.

    A secret area or a kept room that the region's edge cuts stays whole, and so does a kept secret room. With
    `whole_rooms`, every room that the edge cuts does.
    """
    grid = previous_tiles(tiles, context, shape)
    if grid is None or not (old := previous_map(context)):
        return None
    side, (legend, terrain) = tiles.cells_per_tile, Legend(tiles.legend).with_map(old)
    outside = blocks(~region_tiles(context, shape), side)
    rooms = np.zeros_like(terrain)
    for number, area in enumerate(old.areas, 1):
        rooms[covered(area.rects, terrain.shape)] = number
    standing = [(y, x) for _, (x, y) in placed(context.kept)]
    hidden = hidden_ground(terrain, legend.walkable[terrain])
    staying = [rooms[at] for at in standing if (outside[at] or hidden[at]) and rooms[at]]
    if whole_rooms:
        staying += np.unique(rooms[outside & (rooms > 0)]).tolist()
    fixed = _tiles_of(outside | np.isin(rooms, staying), side)
    secrets = ndimage.label(dilated(hidden))[0]
    while (cut := _tiles_of(np.isin(secrets, secrets[blocks(fixed, side) & hidden]), side) & ~fixed).any():
        fixed |= cut
    purposes, hidden = list(old.extra.get("purposes", ())), hidden & blocks(fixed, side)
    return PreviousLevel(grid, fixed, legend, terrain, hidden, rooms, purposes, ~outside)


def _tiles_of(squares: Mask, side: int) -> Mask:
    return np.asarray(squares.reshape(-1, side, squares.shape[1] // side, side).any(axis=(1, 3)))
