"""Finds the rooms in a level's squares, whatever drew them, and hangs doors in their mouths."""

import numpy as np
from scipy import ndimage

from generators.seeds import Stream
from generators.sites.canvas import DOOR, FLOOR, Canvas, beside, cells_of, neighbours
from generators.sites.dungeon.inheritance import Inheritance
from generators.sites.legend import CODE, Cell, Grid

_SMALLEST_ROOM = 6
_SHORT_PASSAGE = 5
_DOOR_CHANCE = 0.72


def find_rooms(canvas: Canvas, old: Inheritance | None) -> Grid:
    """Ground at least two squares wide, with its niches and what stands in it, numbered from 1."""
    ground = ~canvas.solid & ~canvas.doors()
    if old:
        ground &= canvas.editable | (old.rooms > 0)
    blocks = ground[:-1, :-1] & ground[1:, :-1] & ground[:-1, 1:] & ground[1:, 1:]
    wide = np.zeros_like(ground)
    for rows in (np.s_[:-1], np.s_[1:]):
        for columns in (np.s_[:-1], np.s_[1:]):
            wide[rows, columns] |= blocks
    ways_on = sum(each.astype(np.int8) for each in neighbours(~canvas.solid))
    stairs = (canvas.terrain == CODE["stairs_up"]) | (canvas.terrain == CODE["stairs_down"])
    wide |= ground & (ways_on == 1) & beside(wide) & ~stairs
    rooms: Grid = ndimage.label(wide | (ground & ~canvas.editable))[0]
    counted = np.bincount(rooms[canvas.walkable], minlength=rooms.max() + 1) >= _SMALLEST_ROOM
    counted[0] = False
    numbered: Grid = (np.cumsum(counted) * counted)[rooms]
    return numbered


def make_room_at(rooms: Grid, cell: Cell) -> None:
    """Count a stretch of passage as a room, for a child that must stand there."""
    x, y = cell
    if not rooms[y, x]:
        rooms[y, x] = rooms.max() + 1


def hang_doors(canvas: Canvas, rooms: Grid, random: Stream) -> None:
    """Most mouths of rooms get one, but a short passage has only one in all."""
    passages = ndimage.label(canvas.walkable & (rooms == 0))[0]
    short = np.bincount(passages.ravel()) <= _SHORT_PASSAGE
    stairs = (canvas.terrain == CODE["stairs_up"]) | (canvas.terrain == CODE["stairs_down"])
    closed = set(passages[canvas.doors() | stairs].tolist())
    mouths = canvas.doorways() & beside(rooms > 0) & (rooms == 0) & (canvas.terrain == FLOOR)
    mouths &= canvas.editable & ~canvas.pinned & ~beside(stairs)
    for x, y in random.shuffled(cells_of(mouths)):
        passage = passages[y, x]
        if short[passage] and passage in closed:
            continue
        closed.add(passage)
        if random.chance(_DOOR_CHANCE) and DOOR not in canvas.terrain[y - 1 : y + 2, x - 1 : x + 2]:
            canvas.terrain[y, x] = DOOR
