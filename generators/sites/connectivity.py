"""Makes all of a site's open ground reachable, whatever the tiles did.

A breadth-first search from all separate regions at once finds where they come closest, and a union-find keeps
only the tunnels that join two regions which are not yet joined, as in Kruskal's algorithm.
"""

from collections import deque
from collections.abc import Sequence
from dataclasses import replace

import numpy as np
from scipy import ndimage

from generators.errors import CannotFit
from generators.graphs import DisjointSet
from generators.grids.masks import around
from generators.sites.canvas import DOOR, FLOOR, SIDES, WALL, Canvas, beside, cells_of
from generators.sites.legend import Cell, Grid, Mask

_SMALLEST_REGION = 6


def connect_open_ground(
    canvas: Canvas, needed: Sequence[Cell], diggable: Mask, *, dug: int = FLOOR, filler: int = WALL
) -> None:
    """Fills tiny regions and digs tunnels between the rest. The `needed` squares stay open."""
    pieces, count = ndimage.label(canvas.walkable)
    if count <= 1:
        return
    protected = canvas.mask_of(needed) | canvas.pinned | ~canvas.editable
    tiny = np.bincount(pieces.ravel()) < _SMALLEST_REGION
    tiny[pieces[protected]] = tiny[0] = False
    canvas.terrain[tiny[pieces]] = filler
    pieces[tiny[pieces]] = 0
    frames = beside(canvas.doors() & ~canvas.editable)
    for x, y in _shortest_tunnels(pieces, diggable & canvas.editable & ~canvas.pinned & ~frames):
        canvas.terrain[y, x] = dug
    _fill_unreachable(canvas, needed, protected, filler)


def remove_stray_doors(canvas: Canvas) -> None:
    """Turns into floor each door that is not between two walls with open ground on both sides."""
    for x, y in cells_of(canvas.editable & (canvas.terrain == DOOR) & ~canvas.doorways()):
        # Removing one door can make the next a proper one, so each is checked again.
        window = replace(canvas, terrain=canvas.terrain[around((x, y), 1)])
        if not window.doorways()[min(y, 1), min(x, 1)]:
            canvas.terrain[y, x] = FLOOR


def _shortest_tunnels(pieces: Grid, diggable: Mask) -> list[Cell]:
    """The squares to dig to join the regions, which `pieces` numbers from 1."""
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


def _fill_unreachable(canvas: Canvas, needed: Sequence[Cell], protected: Mask, filler: int) -> None:
    pieces, count = ndimage.label(canvas.walkable)
    if count <= 1:
        return
    main = pieces[needed[0][::-1]] if needed else np.bincount(pieces.ravel())[1:].argmax() + 1
    cut_off = (pieces > 0) & (pieces != main)
    if stranded := cells_of(cut_off & protected):
        x, y = stranded[0]
        cause = "The pins cut" if canvas.pinned.any() else "This re-roll cuts"
        raise CannotFit(
            f"{cause} the square {x},{y} off from the rest of the map, and it must stay reachable."
            " Leave a gap in the pins, or re-roll a larger region."
        )
    canvas.terrain[cut_off] = filler
