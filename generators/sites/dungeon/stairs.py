"""Chooses the tiles on which stairs stand. A stair is always on its tile's middle square."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from generators.compass import STEPS
from generators.contract import Context
from generators.errors import CannotFit, InvalidOptions
from generators.grids.masks import dilated
from generators.seeds import Stream
from generators.sites.canvas import cells_of, pinned_tiles
from generators.sites.dungeon.layout.tile_shapes import shapes_of
from generators.sites.legend import Cell, Mask
from generators.wfc import Pin, TileSet

UP, DOWN = "stairs_up", "stairs_down"


def pinned_stairs(tiles: TileSet, pins: Sequence[Pin], size: tuple[int, int]) -> dict[str, Pin]:
    """The pins that place a stair, under the key `stairs_up` or `stairs_down`."""
    found: dict[str, Pin] = {}
    for name, drawn in shapes_of(tiles).stairs.items() if pins else ():
        for pin in (each for each in pins if not (tiles.mask(each.tile) & ~drawn).any()):
            if pin.area(*size)[2:] != (1, 1) or found.setdefault(name, pin) != pin:
                raise InvalidOptions(f"A level has one {name}, so pin it to a single tile, and only once.")
    return found


def free_tiles(size: tuple[int, int], pins: Sequence[Pin], taken: Sequence[Cell] = ()) -> Mask:
    """Where a stair may stand: in the largest part that the pins leave, and clear of taken tiles."""
    used = pinned_tiles(pins, size[::-1])
    parts = ndimage.label(~used)[0]
    used |= parts != np.bincount(parts.ravel(), minlength=2)[1:].argmax() + 1
    for x, y in taken:
        used[y, x] = True
    for reach in (3, 2, 1, 0):
        if (free := ~dilated(used, reach)).sum() > (used.size // 4 if reach > 1 else 1):
            return free
    raise CannotFit("The pins leave no tiles for the stairs. Pin fewer, or make the level larger.")


def choose_entrance(free: Mask, context: Context, random: Stream) -> Cell:
    """A free tile near the middle of one edge: an edge where the map above has a road, if it has any."""
    side = random.choice((context.surroundings and context.surroundings.roads) or list(STEPS))
    height, width = free.shape
    x, y = (length // 2 + random.between(-(length // 6), length // 6) for length in (width, height))
    x, y = {"north": (x, 0), "east": (width - 1, y), "south": (x, height - 1), "west": (0, y)}[side]
    rows, columns = np.nonzero(free)
    nearest = (abs(columns - x) + abs(rows - y)).argmin()
    return int(columns[nearest]), int(rows[nearest])


def choose_far_from(free: Mask, others: Sequence[Cell], random: Stream) -> Cell:
    """A tile among the farthest from the others, and off the edge if there is room."""
    rows, columns = np.indices(free.shape)
    distance = np.min([abs(columns - x) + abs(rows - y) for x, y in others], axis=0) * free
    inner = np.zeros_like(distance)
    inner[1:-1, 1:-1] = distance[1:-1, 1:-1]
    distance = inner if inner.max() > 3 else distance
    return random.choice(cells_of((3 * distance >= 2 * distance.max()) & free))
