"""What a re-roll of a site leaves alone: kept children's squares and numbers, and all outside a region."""

from collections.abc import Iterable, Iterator, Sequence
from itertools import count
from math import floor

import numpy as np

from generators.contract import Context, Kept
from generators.errors import CannotFit
from generators.grids.noise import blocks
from generators.map_view import Area, MapView
from generators.sites.briefs import RoomBrief
from generators.sites.canvas import Canvas, region_tiles
from generators.sites.legend import Cell, Grid, Mask
from generators.sites.rectangles import covered

Rects = Sequence[Sequence[int]]


def previous_map(context: Context) -> MapView | None:
    """The map that is being re-rolled in part, if there is one."""
    return MapView(context.previous) if context.previous and "terrain" in context.previous else None


def cell_of(kept: Kept) -> Cell | None:
    return None if kept.map_x is None or kept.map_y is None else (floor(kept.map_x), floor(kept.map_y))


def placed(kept: Iterable[Kept]) -> Iterator[tuple[Kept, Cell]]:
    """The kept children that have a position, each with its square."""
    return ((each, cell) for each in kept if (cell := cell_of(each)))


def ground_of(kept: Kept) -> Rects:
    """The squares that a kept child had. It has none if it was added by hand, or moved off them."""
    area = Area(kept.kind, [list(rect) for rect in RoomBrief.read(kept.brief).ground])
    return area.rects if area.holds(cell_of(kept)) else ()


def clear_kept_squares(canvas: Canvas, kept: Iterable[Kept], ground: int) -> None:
    """Puts `ground` under each kept child whose square cannot be walked on."""
    for child, (x, y) in placed(kept):
        if not canvas.legend.walkable[canvas.terrain[y, x]]:
            if canvas.pinned[y, x] or not canvas.editable[y, x]:
                raise CannotFit(
                    f"{child.name} must be kept at {x},{y}, but a pin or the old map blocks that square."
                    " Move one of them.",
                    kept=child.name,
                )
            canvas.terrain[y, x] = ground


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


def free_room_keys(context: Context) -> Iterator[str]:
    taken = {each.key for each in context.kept}
    return (key for number in count(1) if (key := f"room-{number}") not in taken)


def region_squares(context: Context, shape: tuple[int, ...]) -> Mask:
    """The squares that are rolled on a map of this shape: those of the context's region, or all."""
    if context.region and (old := previous_map(context)) and (tiles := old.wfc):
        return blocks(region_tiles(context, (tiles.height, tiles.width)), tiles.cells_per_tile)
    return np.ones(shape, bool)


def with_old_heights(heights: Grid, context: Context) -> Grid:
    """The heights, with those of the old map outside the region."""
    old = previous_map(context)
    before = old and old.heights
    return np.where(region_squares(context, heights.shape), heights, before) if before else heights
