"""Marks in a new plan what is fixed beforehand: pins, the tiles outside a region, and kept children."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage

from generators.contract import Kept
from generators.seeds import Stream
from generators.sites.briefs import RoomBrief
from generators.sites.canvas import SIDES, cells_of
from generators.sites.dungeon.layout.tile_shapes import STYLES, TileShapes
from generators.sites.dungeon.plan.planner import SMALL_ROOMS
from generators.sites.dungeon.plan.room_growth import Branch, add_branch
from generators.sites.dungeon.plan.tile_plan import (
    CORRIDOR,
    FIXED,
    FREE,
    OPEN,
    PLOT_COUNT,
    REMNANT,
    ROCK,
    ROOM,
    SECRET,
    Rect,
    TilePlan,
)
from generators.sites.legend import Grid, Mask
from generators.sites.rerolls import placed
from generators.wfc import Pin, TileSet


def asks_for_a_room(pin: Pin, tiles: TileSet, shapes: TileShapes) -> bool:
    """Whether a pin allows both floor tiles and corner tiles, as the tag `room` does."""
    return {2, 4} <= set((shapes.sides[tiles.mask(pin.tile)] == OPEN).sum(axis=1).tolist())


def fix_tiles(plan: TilePlan, shapes: TileShapes, grid: Grid, given: Mask) -> None:
    """Fixes the `given` tiles, and adds a plot to complete each room of which they show only a part."""
    owner, sides = plan.grid(plan.owner), plan.grid(plan.sides)
    owner[given], sides[given] = FIXED, shapes.sides[grid[given]]
    height, width = given.shape
    points = np.zeros((height + 1, width + 1), bool)  # Where four tiles meet inside a room.
    for south in (0, 1):
        for east in (0, 1):
            points[south : south + height, east : east + width] |= given & shapes.corners[grid, -south, -east]
    rooms = ndimage.label(points)[0]
    around = rooms[:-1, :-1], rooms[:-1, 1:], rooms[1:, 1:], rooms[1:, :-1]
    for side in range(4):
        sides[..., side][~given & (around[side] + around[(side + 1) % 4] > 0)] = OPEN
    begun = np.where(given, 0, np.maximum.reduce(around))
    for label, box in enumerate(ndimage.find_objects(begun), 1):
        if box:
            rows, columns = box
            corner, number = plan.tile(columns.start, rows.start), plan.counters[PLOT_COUNT]
            plan.plots[number] = (corner, *begun[box].shape[::-1], REMNANT, -1, -1, 0)
            owner[box][begun[box] == label] = number
            plan.counters[PLOT_COUNT] += 1


def continue_corridors(plan: TilePlan, given: Mask, random: Stream) -> None:
    """Continues each corridor that leaves the `given` tiles to a new room or, if none fits, to a fork."""
    owner, sides = plan.grid(plan.owner), plan.grid(plan.sides)
    height, width = given.shape
    stubs = [
        (x, y, side, x + dx, y + dy)
        for side, (dx, dy) in enumerate(SIDES)
        for x, y in cells_of(given & (sides[..., side] == CORRIDOR))
        if 0 <= x + dx < width and 0 <= y + dy < height and not given[y + dy, x + dx]
    ]
    for x, y, side, next_x, next_y in random.shuffled(stubs):
        sizes = (*random.shuffled(SMALL_ROOMS.tolist()), (1, 1))
        branches = (Branch(side, 0, 0, across, along, lean) for across, along in sizes for lean in (0, 1))
        if any(add_branch(plan, plan.tile(x, y), branch, ROOM) >= 0 for branch in branches):
            plan.plots[owner[next_y, next_x]]["facing"] = -1  # It may belong to a part of its own.
        elif sides[next_y, next_x, (side + 2) % 4] == ROCK:
            sides[next_y, next_x, (side + 2) % 4] = CORRIDOR


def reserve_room(plan: TilePlan, area: Rect, role: int = ROOM) -> int:
    """Adds a plot of at least 2×2 tiles that covers the area. Returns its number, or -1 if none fits."""
    return next((plot for rect in _rects_covering(area) if (plot := plan.add(rect, role)) >= 0), -1)


def _rects_covering(area: Rect) -> Iterator[Rect]:
    x, y, width, height = area
    if width == height == 1:
        yield x - 1, y - 1, 3, 3
    for left in (x, x - 1)[: 1 + (width == 1)]:
        for top in (y, y - 1)[: 1 + (height == 1)]:
            yield left, top, max(width, 2), max(height, 2)


def reserve_kept(plan: TilePlan, kept: Sequence[Kept], cells_per_tile: int, secrets: bool) -> dict[int, int]:
    """Gives each kept child a plot: its old one, if it still stands there. Returns those plots' styles."""
    styles = {}
    children = [(child, RoomBrief.read(child.brief), square) for child, square in placed(kept)]
    for child, brief, square in sorted(children, key=lambda each: (each[0].kind != "room", not each[1].plot)):
        x, y = square[0] // cells_per_tile, square[1] // cells_per_tile
        if plan.owner[plan.tile(x, y)] != FREE:
            continue
        role = SECRET if secrets and child.secret and child.kind == "room" else ROOM
        left, top, width, height = brief.plot or (0, 0, 0, 0)
        holds = left <= x < left + width and top <= y < top + height and min(width, height) > 1
        plot = plan.add((left, top, width, height), role) if holds else -1
        if plot < 0:
            reserve_room(plan, (x, y, 1, 1), role)
        elif brief.style in STYLES:
            styles[plot] = STYLES.index(brief.style)
    return styles
