"""What a re-roll of a site leaves alone: kept children's squares and numbers, and all outside a region."""

from collections.abc import Sequence
from itertools import count

import numpy as np

from generators.contract import Context, Kept
from generators.errors import CannotFit
from generators.grids.noise import blocks
from generators.sites.canvas import region_tiles
from generators.sites.legend import Grid, Mask
from generators.sites.rectangles import covered

Rects = Sequence[Sequence[int]]

GROUND = "ground"
"""The key in a room's or building's brief that lists its squares, as `[x, y, width, height]`."""


def ground_of(kept: Kept) -> Rects:
    """The squares that a kept child had. It has none if it was added by hand, or moved off them."""
    rects: Rects = kept.brief.get(GROUND, ())
    if kept.map_x is None or kept.map_y is None:
        return ()
    stands_there = any(x <= kept.map_x < x + w and y <= kept.map_y < y + h for x, y, w, h in rects)
    return rects if stands_there else ()


def claim_ground(kept: Kept, available: Mask) -> Mask:
    """The squares that a kept room had. The re-roll is refused unless they are all available."""
    rects = ground_of(kept)
    ground = covered(rects, available.shape)
    if lost := sum(width * height for _, _, width, height in rects) - int((ground & available).sum()):
        raise CannotFit(
            f"{kept.name} must be kept, but the size or a pin would take {lost} of its squares."
            " Undo that change, or delete the room.",
            kept=kept.name,
        )
    return ground


def room_numbers(rooms: Sequence[Kept | None], context: Context) -> list[int | None]:
    """A number for each room, given the kept child that it is, if any.

    A kept room keeps its number, and the others take the lowest free ones in turn. A re-roll of a
    region gives none to a kept room that has none, since it may lie outside the region.
    """
    taken = {each.number for each in context.kept}
    free = (number for number in count(1) if number not in taken)
    return [
        kept.number if kept and (context.region or kept.number is not None) else next(free) for kept in rooms
    ]


def region_squares(context: Context, shape: tuple[int, ...]) -> Mask:
    """The squares that are rolled on a map of this shape: those of the context's region, or all."""
    if not (context.region and context.previous):
        return np.ones(shape, bool)
    tiles = context.previous["wfc"]
    return blocks(region_tiles(context, (tiles["height"], tiles["width"])), tiles["cells_per_tile"])


def with_old_heights(heights: Grid, context: Context) -> Grid:
    """The heights, with those of the old map outside the region."""
    old = (context.previous or {}).get("heightfield")
    return heights if old is None else np.where(region_squares(context, heights.shape), heights, old)
