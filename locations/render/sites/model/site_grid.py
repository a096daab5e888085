"""A site's stored map, read as masks of what stands where."""

from collections.abc import Callable, Iterator
from functools import cached_property
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from locations.render.sites.geometry.cell_outlines import Mask, cells
from locations.render.sites.geometry.room_shapes import Chamber, find_chambers
from locations.render.sites.model.areas import areas
from locations.render.sites.model.vector_layers import Layer, read_layers
from locations.values import Sheet

THEMES = ("crypt", "cave", "town", "district", "interior", "outdoors")
STAIRS = ("stairs_up", "stairs_down")
SIDES = ((0, -1), (1, 0), (0, 1), (-1, 0))
RADII = {"pillar": 0.36, "stalagmite": 0.34, "boulder": 0.4, "tree": 0.25}
"""Of the things that are drawn round, in squares. A tree's is its trunk's."""
_RING = ((0, -1), (1, -1), (1, 0), (1, 1), (0, 1), (-1, 1), (-1, 0), (-1, -1))
_LARGEST_SQUARE_M = 3.1


class Terrain(NamedTuple):
    """An entry of the legend."""

    name: str
    walkable: bool
    opaque: bool
    color: str
    speed: float
    cover: str | None = None

    @property
    def solid(self) -> bool:
        return self.opaque and not self.walkable

    @property
    def door(self) -> bool:
        shuts = self.opaque and self.name.endswith(("door", "gate"))
        return self.walkable and (shuts or self.name in ("door", "secret_door"))


WALL = Terrain("wall", False, True, "#3b3733", 0)
FLOOR = Terrain("floor", True, False, "#cfc4ac", 1)
"""With `WALL`, stand-ins for a legend that has none."""


class Opening(NamedTuple):
    """A door or a window."""

    x: int
    y: int
    east_west: bool
    """Whether it spans its cell from west to east."""
    terrain: Terrain


class Plan:
    """With `secrets=False`, a secret door is wall like any other."""

    def __init__(self, sheet: Sheet, *, secrets: bool = True) -> None:
        self.sheet = sheet
        self.width: int = sheet.data["width"]
        self.height: int = sheet.data["height"]
        self.cell_m: float = sheet.data["cell_size_m"]
        self.theme: str | None = sheet.data.get("theme") if sheet.data.get("theme") in THEMES else None
        self.grid = np.array(sheet.data["terrain"]["grid"], np.intp)
        self.legend = [
            Terrain(*(entry.get(field) for field in Terrain._fields))
            for entry in sheet.data["terrain"]["legend"]
        ]
        self.underground = self.theme in ("crypt", "cave")
        self.squares = self.cell_m < _LARGEST_SQUARE_M
        """Whether its cells are small enough to be played on."""
        if not secrets:
            self._wall_up_secret_doors()

    def _wall_up_secret_doors(self) -> None:
        """They become the wall, or in a legend with none the commonest thing that is solid."""
        counts = np.bincount(self.grid.ravel(), minlength=len(self.legend))
        solids = [index for index, terrain in enumerate(self.legend) if terrain.solid]
        secret = self.named("secret_door")
        self.legend.append(WALL)
        self.grid[secret] = max(
            solids, key=lambda i: (self.legend[i].name == "wall", counts[i]), default=len(self.legend) - 1
        )

    def where(self, test: Callable[[Terrain], bool]) -> Mask:
        mask: Mask = np.array([test(terrain) for terrain in self.legend], bool)[self.grid]
        return mask

    def named(self, *names: str) -> Mask:
        return self.where(lambda terrain: terrain.name in names)

    def has(self, mask: Mask, x: int, y: int) -> bool:
        """Whether the cell is on the map and in the mask."""
        return 0 <= x < self.width and 0 <= y < self.height and bool(mask[y, x])

    @cached_property
    def present(self) -> list[Terrain]:
        """The entries of the legend that the map uses."""
        return list(dict.fromkeys(self.legend[index] for index in np.unique(self.grid)))

    @cached_property
    def layers(self) -> list[Layer]:
        """The exact outlines that a town or a district keeps beside its grid."""
        return read_layers(self.sheet.data) if self.theme in ("town", "district") else []

    @cached_property
    def solid(self) -> Mask:
        """What stops both sight and movement."""
        return self.where(lambda terrain: terrain.solid and terrain.name != "window")

    @cached_property
    def chambers(self) -> list[Chamber]:
        """A crypt's round and eight-sided rooms."""
        grounds = areas(self.sheet) if self.theme == "crypt" else []
        return list(find_chambers(grounds, self.named("wall") & self.solid, self.solid & ~self.round_solids))

    @cached_property
    def round_solids(self) -> Mask:
        """Solid things that can be round, because the room that is left beside them opens no new way."""
        shut = np.pad(self.solid, 1, constant_values=True)
        gaps = ndimage.binary_dilation(
            self.where(lambda t: t.door or t.name == "window"), np.ones((3, 3), bool)
        )
        crowded = ndimage.correlate(self.solid.astype(int), np.ones((3, 3), int)) > 1
        # Trees that stand together are a thicket, which stops sight as one.
        for x, y in cells(self.solid & self.named(*RADII) & ~gaps & ~(crowded & self.named("tree"))):
            ring = [not shut[y + 1 + south, x + 1 + east] for east, south in _RING]
            runs = sum(ring[side] and not (ring[side - 1] and ring[side - 2]) for side in (0, 2, 4, 6))
            shut[y + 1, x + 1] = runs > 1
        return self.solid & ~shut[1:-1, 1:-1]

    @cached_property
    def openings(self) -> list[Opening]:
        gaps = self.where(lambda terrain: terrain.door or terrain.name == "window")
        return [
            Opening(
                x,
                y,
                self._jambs(gaps, x, y, 1, 0) >= self._jambs(gaps, x, y, 0, 1),
                self.legend[self.grid[y, x]],
            )
            for x, y in cells(gaps)
        ]

    def _jambs(self, gaps: Mask, x: int, y: int, east: int, south: int, widest: int = 8) -> tuple[int, int]:
        """At how many ends a row of doors meets something solid, and how short it is."""
        ends, length = 0, 0
        for sign in (1, -1):
            reach = 1
            while reach < widest and self.has(gaps, x + sign * reach * east, y + sign * reach * south):
                reach += 1
            ends += self.has(self.solid, x + sign * reach * east, y + sign * reach * south)
            length += reach
        return ends, -length


def rectangles(mask: Mask, longest: int | None = None) -> Iterator[tuple[int, int, int, int]]:
    """Rectangles, as x, y, width and height, that cover the cells once, with no side over `longest`."""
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
