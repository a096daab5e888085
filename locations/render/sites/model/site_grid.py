"""A site's stored map, read as masks of what stands where."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from generators.catalog.landscapes import DEFAULT_LANDSCAPE, LANDSCAPES
from generators.catalog.looks import look_of
from generators.compass import STEPS
from generators.map_view import LegendEntry
from locations.render.map_constants import LARGEST_SQUARE_M
from locations.render.sites.geometry.cell_outlines import Mask, cells
from locations.render.sites.geometry.room_shapes import RoomShape, find_room_shapes
from locations.render.sites.geometry.wall_lines import WallLines
from locations.render.sites.model.areas import areas
from locations.render.sites.model.unexplored import continued
from locations.render.sites.model.vector_layers import read_drawing
from locations.values import Sheet

STAIRS = ("stairs_up", "stairs_down")
SIDES = tuple(STEPS.values())
RADII = {"pillar": 0.36, "stalagmite": 0.34, "boulder": 0.4, "tree": 0.25}
"""The radius in squares of each thing that is drawn round. A tree's is that of its trunk."""
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))


class Terrain(LegendEntry):
    """An entry of the map's legend, with what follows from it for drawing."""

    @property
    def solid(self) -> bool:
        return self.opaque and not self.walkable

    @property
    def door(self) -> bool:
        shuts = self.opaque and self.name.endswith(("door", "gate"))
        return self.walkable and (shuts or self.name in ("door", "secret_door", "portcullis"))


WALL = Terrain("wall", False, True, "#3b3733", 0)
FLOOR = Terrain("floor", True, False, "#cfc4ac", 1)
"""`WALL` and `FLOOR` are used when a legend lacks them."""


class Opening(NamedTuple):
    """A door or a window."""

    x: int
    y: int
    east_west: bool
    """Whether it spans its cell from west to east."""
    terrain: Terrain


class SiteGrid:
    """A site's terrain as masks, with its look. With `secrets=False`, secret doors become wall."""

    def __init__(self, sheet: Sheet, *, secrets: bool = True) -> None:
        sheet, self.unexplored = continued(sheet)
        self.sheet, view = sheet, sheet.view
        self.width, self.height, self.cell_m = view.width, view.height, view.cell_size_m
        self.grid = view.terrain_array.copy()
        self.legend = [Terrain(*entry) for entry in view.legend]
        self.landscape = LANDSCAPES.get(str(view.extra.get("landscape")), LANDSCAPES[DEFAULT_LANDSCAPE])
        self.look = self.landscape.dressing(look_of(view.theme))
        self.layers, self.houses, self.neighbours = read_drawing(view.extra if self.look.outlines else {})
        self.playable = self.cell_m < LARGEST_SQUARE_M
        """Whether its cells are small enough to be played on."""
        if not secrets:
            self._wall_up_secret_doors()
        self.doors = self.where(lambda terrain: terrain.door)
        self.solid = self.where(lambda terrain: terrain.solid and terrain.name != "window")
        """What stops both sight and movement."""

    def _wall_up_secret_doors(self) -> None:
        """Replaces them with `wall` or, if the legend has none, with the commonest solid terrain."""
        counts = np.bincount(self.grid.ravel(), minlength=len(self.legend))
        solids = [index for index, terrain in enumerate(self.legend) if terrain.solid]
        secret = self.mask("secret_door")
        self.legend.append(WALL)
        self.grid[secret] = max(
            solids, key=lambda i: (self.legend[i].name == "wall", counts[i]), default=len(self.legend) - 1
        )

    def where(self, test: Callable[[Terrain], bool]) -> Mask:
        mask: Mask = np.array([test(terrain) for terrain in self.legend], bool)[self.grid]
        return mask

    def mask(self, *names: str) -> Mask:
        return self.where(lambda terrain: terrain.name in names)

    def has(self, mask: Mask, x: int, y: int) -> bool:
        """Whether the cell is on the map and in the mask."""
        return 0 <= x < self.width and 0 <= y < self.height and bool(mask[y, x])

    @cached_property
    def present(self) -> list[Terrain]:
        """The entries of the legend that the map uses."""
        return list(dict.fromkeys(self.legend[index] for index in np.unique(self.grid)))

    @cached_property
    def painted(self) -> Mask:
        """The cells of a town or district that no longer agree with its outlines."""
        mask = np.zeros_like(self.unexplored)
        for x, y in self.sheet.view.extra.get("painted", ()) if self.layers else ():
            mask[y : y + 1, x : x + 1] = True
        return mask

    @cached_property
    def room_shapes(self) -> list[RoomShape]:
        """The round and eight-sided rooms, if the look has such."""
        grounds = areas(self.sheet) if self.look.round_rooms else []
        walls = self.mask("wall") & self.solid
        return list(find_room_shapes(grounds, walls, self.solid & ~self.round_solids))

    @cached_property
    def wall_lines(self) -> WallLines | None:
        """The centre lines of the walls, if the look draws them thin."""
        if not self.look.wall_widths:
            return None
        walls, gaps = self.mask("wall") & self.solid, self.doors | self.mask("window")
        return WallLines(walls, gaps, self.mask("battlement"), self.mask("rubble"), self.look.wall_widths)

    @cached_property
    def round_solids(self) -> Mask:
        """Pillars, trees and the like that can get a round wall without opening a new way past them."""
        shut = np.pad(self.solid, 1, constant_values=True)
        gaps = ndimage.binary_dilation(self.doors | self.mask("window"), np.ones((3, 3), bool))
        crowded = ndimage.correlate(self.solid.astype(int), np.ones((3, 3), int)) > 1
        # Trees that stand together are a thicket, which stops sight as one.
        for x, y in cells(self.solid & self.mask(*RADII) & ~gaps & ~(crowded & self.mask("tree"))):
            ring = [not shut[y + 1 + south, x + 1 + east] for east, south in _RING]
            runs = sum(ring[side] and not (ring[side - 1] and ring[side - 2]) for side in (0, 2, 4, 6))
            shut[y + 1, x + 1] = runs > 1
        return self.solid & ~shut[1:-1, 1:-1]

    @cached_property
    def openings(self) -> list[Opening]:
        gaps = self.doors | self.mask("window")
        found = []
        for x, y in cells(gaps):
            east_west = self._jambs(gaps, x, y, 1, 0) >= self._jambs(gaps, x, y, 0, 1)
            found.append(Opening(x, y, east_west, self.legend[self.grid[y, x]]))
        return found

    def _jambs(self, gaps: Mask, x: int, y: int, east: int, south: int, widest: int = 8) -> tuple[int, int]:
        """A sort key for a door's axis: how many ends of its row meet a wall, and then the shorter row."""
        ends, length = 0, 0
        for sign in (1, -1):
            reach = 1
            while reach < widest and self.has(gaps, x + sign * reach * east, y + sign * reach * south):
                reach += 1
            ends += self.has(self.solid, x + sign * reach * east, y + sign * reach * south)
            length += reach
        return ends, -length


def rectangles(mask: Mask, longest: int | None = None) -> Iterator[tuple[int, int, int, int]]:
    """A greedy cover of the mask by rectangles (x, y, width, height), no side over `longest`."""
    left = mask.copy()
    longest = longest or max(mask.shape)
    for x, y in cells(mask):
        if left[y, x]:
            free = left[y : y + longest, x : x + longest]
            width, height = _run(free[0]), _run(free[:, 0])
            if width >= height:
                height = _run(free[:height, :width].all(axis=1))
            else:
                width = _run(free[:height, :width].all(axis=0))
            free[:height, :width] = False
            yield x, y, width, height


def _run(line: Mask | np.bool_) -> int:
    return int(np.append(line, False).argmin())
