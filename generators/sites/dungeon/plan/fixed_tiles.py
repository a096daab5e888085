"""Enters in a new plan what is settled beforehand: pins, the tiles outside a region, and kept children."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage

from generators.contract import Kept
from generators.seeds import Stream
from generators.sites.canvas import SIDES, cells_of
from generators.sites.dungeon.layout.tile_shapes import STYLES, Shapes
from generators.sites.dungeon.plan.planner import SMALL
from generators.sites.dungeon.plan.room_growth import Shoot, sprout
from generators.sites.dungeon.plan.tile_plan import (
    FIXED,
    FREE,
    PLOTS,
    REMNANT,
    ROOM,
    SECRET,
    SHUT,
    WAY,
    WIDE,
    Plan,
    Rect,
)
from generators.sites.legend import Grid, Mask
from generators.wfc import Pin, TileSet


def asks_for_a_room(pin: Pin, tiles: TileSet, shapes: Shapes) -> bool:
    """Whether a pin leaves the solver both floor and corners to choose from, as the tag `room` does."""
    return {2, 4} <= set((shapes.sides[tiles.mask(pin.tile)] == WIDE).sum(axis=1).tolist())


def enter_tiles(plan: Plan, shapes: Shapes, grid: Grid, given: Mask) -> None:
    """Fix the given tiles, and plan the rest of each room that they begin."""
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
        sides[..., side][~given & (around[side] + around[(side + 1) % 4] > 0)] = WIDE
    begun = np.where(given, 0, np.maximum.reduce(around))
    for label, box in enumerate(ndimage.find_objects(begun), 1):
        if box:
            rows, columns = box
            corner, number = plan.tile(columns.start, rows.start), plan.counters[PLOTS]
            plan.plots[number] = (
                corner,
                columns.stop - columns.start,
                rows.stop - rows.start,
                REMNANT,
                -1,
                -1,
                0,
            )
            owner[box][begun[box] == label] = number
            plan.counters[PLOTS] += 1


def continue_ways(plan: Plan, given: Mask, random: Stream) -> None:
    """Lead each passage that leaves the given tiles into a room or, failing that, a fork."""
    owner, sides = plan.grid(plan.owner), plan.grid(plan.sides)
    height, width = given.shape
    stubs = [
        (x, y, side, x + dx, y + dy)
        for side, (dx, dy) in enumerate(SIDES)
        for x, y in cells_of(given & (sides[..., side] == WAY))
        if 0 <= x + dx < width and 0 <= y + dy < height and not given[y + dy, x + dx]
    ]
    for x, y, side, next_x, next_y in random.shuffled(stubs):
        sizes = (*random.shuffled(SMALL.tolist()), (1, 1))
        shoots = (Shoot(side, 0, 0, across, along, lean) for across, along in sizes for lean in (0, 1))
        if any(sprout(plan, plan.tile(x, y), shoot, ROOM) >= 0 for shoot in shoots):
            plan.plots[owner[next_y, next_x]]["facing"] = -1  # It may belong to a part of its own.
        elif sides[next_y, next_x, (side + 2) % 4] == SHUT:
            sides[next_y, next_x, (side + 2) % 4] = WAY


def enter_room(plan: Plan, area: Rect, role: int = ROOM) -> int:
    """A plot of at least two tiles a side that covers the area, or -1 if none is free."""
    return next((plot for rect in _covering(area) if (plot := plan.add(rect, role)) >= 0), -1)


def _covering(area: Rect) -> Iterator[Rect]:
    x, y, width, height = area
    if width == height == 1:
        yield x - 1, y - 1, 3, 3
    for left in (x, x - 1)[: 1 + (width == 1)]:
        for top in (y, y - 1)[: 1 + (height == 1)]:
            yield left, top, max(width, 2), max(height, 2)


def enter_kept(plan: Plan, kept: Sequence[Kept], cells_per_tile: int, secrets: bool) -> dict[int, int]:
    """Give each kept child a room: the one that it had, if that still holds it. Gives those styles."""
    styles = {}
    for child in sorted(kept, key=lambda each: (each.kind != "room", "plot" not in each.brief)):
        if child.map_x is None or child.map_y is None:
            continue
        x, y = int(child.map_x) // cells_per_tile, int(child.map_y) // cells_per_tile
        if plan.owner[plan.tile(x, y)] != FREE:
            continue
        role = SECRET if secrets and child.secret and child.kind == "room" else ROOM
        left, top, width, height = child.brief.get("plot", (0, 0, 0, 0))
        holds = left <= x < left + width and top <= y < top + height and min(width, height) > 1
        plot = plan.add((left, top, width, height), role) if holds else -1
        if plot < 0:
            enter_room(plan, (x, y, 1, 1), role)
        elif child.brief.get("style") in STYLES:
            styles[plot] = STYLES.index(child.brief["style"])
    return styles
