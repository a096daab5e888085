"""The last resort that makes all of a site's open ground reachable, whatever the tiles did."""

from collections import deque
from collections.abc import Sequence

import numpy as np
from scipy import ndimage
from scipy.cluster.hierarchy import DisjointSet

from generators.errors import CannotFit
from generators.sites.canvas import (
    DOOR,
    FLOOR,
    SECRET_DOOR,
    SIDES,
    WALL,
    Canvas,
    beside,
    cells_of,
    solid_codes,
)
from generators.sites.legend import Cell, Grid, Mask

_WORTH_JOINING = 6


def mend(
    canvas: Canvas, needed: Sequence[Cell], diggable: Mask, *, dug: int = FLOOR, filler: int = WALL
) -> None:
    """Fill scraps of open ground, and dig the shortest ways between the rest. `needed` squares stay open."""
    pieces, count = ndimage.label(canvas.walkable)
    if count <= 1:
        return
    precious = canvas.mask_of(needed) | canvas.pinned | ~canvas.editable
    scraps = np.bincount(pieces.ravel()) < _WORTH_JOINING
    scraps[pieces[precious]] = scraps[0] = False
    canvas.terrain[scraps[pieces]] = filler
    pieces[scraps[pieces]] = 0
    frames = beside(canvas.doors() & ~canvas.editable)
    for x, y in _shortest_ways(pieces, diggable & canvas.editable & ~canvas.pinned & ~frames):
        canvas.terrain[y, x] = dug
    _fill_what_is_left(canvas, needed, precious, filler)


def unhang_stray_doors(canvas: Canvas) -> None:
    """Make floor of each door that does not stand between two walls with open ground on both sides."""
    terrain, (height, width) = canvas.terrain, canvas.terrain.shape
    solid = solid_codes(canvas.legend).tolist()
    passable = canvas.legend.walkable.tolist()
    passable[DOOR] = passable[SECRET_DOOR] = False
    for place in np.flatnonzero((terrain == DOOR) & canvas.editable).tolist():
        y, x = divmod(place, width)
        if 0 < x < width - 1 and 0 < y < height - 1:
            north, east, south, west = (terrain.item(y + dy, x + dx) for dx, dy in SIDES)
            if solid[north] and solid[south] and passable[east] and passable[west]:
                continue
            if solid[east] and solid[west] and passable[north] and passable[south]:
                continue
        terrain[y, x] = FLOOR


def _shortest_ways(pieces: Grid, diggable: Mask) -> list[Cell]:
    """All pieces dig outwards at once, and a way is kept where two that are not yet joined meet."""
    rim = cells_of((pieces > 0) & beside(diggable & (pieces == 0)))
    owner = {(x, y): int(pieces[y, x]) for x, y in rim}
    free = set(cells_of(diggable & (pieces == 0)))
    joined = DisjointSet(owner.values())
    came: dict[Cell, Cell] = {}
    ways = []
    queue = deque(rim)
    while queue and joined.n_subsets > 1:
        here = queue.popleft()
        for dx, dy in SIDES:
            there = here[0] + dx, here[1] + dy
            if there not in owner:
                if there in free:
                    owner[there], came[there] = owner[here], here
                    queue.append(there)
            elif owner[there] != owner[here] and joined.merge(owner[here], owner[there]):
                for cell in (here, there):
                    while cell in came:
                        ways.append(cell)
                        cell = came[cell]
    return ways


def _fill_what_is_left(canvas: Canvas, needed: Sequence[Cell], precious: Mask, filler: int) -> None:
    pieces, count = ndimage.label(canvas.walkable)
    if count <= 1:
        return
    main = pieces[needed[0][::-1]] if needed else np.bincount(pieces.ravel())[1:].argmax() + 1
    cut_off = (pieces > 0) & (pieces != main)
    if stranded := cells_of(cut_off & precious):
        x, y = stranded[0]
        cause = "The pins cut" if canvas.pinned.any() else "This re-roll cuts"
        raise CannotFit(
            f"{cause} the square {x},{y} off from the rest of the map, and it must stay reachable."
            " Leave a gap in the pins, or re-roll a larger region."
        )
    canvas.terrain[cut_off] = filler
