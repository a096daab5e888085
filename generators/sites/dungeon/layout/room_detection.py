"""Finds the rooms in a level's squares, whichever tiles drew them, and puts doors in their entrances.

A room is a connected area of open 2×2 blocks (a morphological opening), with its one-square niches. All other
open ground is passage.
"""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from generators.grids.masks import marked
from generators.seeds import Stream
from generators.sites.canvas import DOOR, FLOOR, Canvas, beside, cells_of, neighbours
from generators.sites.dungeon.previous_map import PreviousLevel
from generators.sites.legend import Cell, Grid, Mask

_SMALLEST_ROOM = 6
_SHORT_PASSAGE = 5


def find_rooms(canvas: Canvas, old: PreviousLevel | None) -> Grid:
    """A grid that numbers the rooms from 1. Old rooms that lie wholly outside the region stay as they are."""
    ground = ~canvas.solid & ~canvas.doors()
    whole: Grid = np.zeros(ground.shape, np.int64)
    if old:
        cut = np.isin(old.rooms, old.rooms[canvas.editable]) & (old.rooms > 0)
        whole = old.rooms * ~cut
        ground &= canvas.editable | cut
    blocks = ground[:-1, :-1] & ground[1:, :-1] & ground[:-1, 1:] & ground[1:, 1:]
    wide = np.zeros_like(ground)
    for rows in (np.s_[:-1], np.s_[1:]):
        for columns in (np.s_[:-1], np.s_[1:]):
            wide[rows, columns] |= blocks
    ways_on = sum(each.astype(np.int8) for each in neighbours(~canvas.solid))
    wide |= ground & (ways_on == 1) & beside(wide) & ~canvas.stairs()
    rooms, count = ndimage.label(wide | (ground & ~canvas.editable))
    rooms = np.where(whole, whole + count, rooms)
    return _without_small_rooms(rooms, canvas.walkable, spared=rooms[whole > 0])


def _without_small_rooms(rooms: Grid, walkable: Mask, spared: Grid) -> Grid:
    """Turns rooms that are too small into passage, except the `spared` ones, and renumbers the rest."""
    counted = np.bincount(rooms[walkable], minlength=rooms.max() + 1) >= _SMALLEST_ROOM
    counted[spared], counted[0] = True, False
    return np.where(counted, np.cumsum(counted), 0).take(rooms)


def make_rooms_at(rooms: Grid, cells: Sequence[Cell]) -> None:
    """Gives each of the squares its own room: one in a passage becomes a room, and a shared room is split."""
    first: dict[int, Cell] = {}
    for x, y in cells:
        if not rooms[y, x]:
            rooms[y, x] = rooms.max() + 1
        elif (other := first.get(int(rooms[y, x]))) is not None:
            rows, columns = np.nonzero(rooms == rooms[y, x])
            nearer = abs(columns - x) + abs(rows - y) < abs(columns - other[0]) + abs(rows - other[1])
            rooms[rows[nearer], columns[nearer]] = rooms.max() + 1
        first.setdefault(int(rooms[y, x]), (x, y))


def restore_kept_rooms(rooms: Grid, kept_ground: Grid, hubs: Sequence[Cell], walkable: Mask) -> Grid:
    """The rooms, numbered anew, after each kept room has taken back the squares that it had.

    `hubs` are the kept rooms' positions. Another room that this leaves too small becomes a passage.
    """
    claims = [(kept_ground == kept_ground[y, x], rooms[y, x]) for x, y in hubs if kept_ground[y, x]]
    if not claims:
        return rooms
    standing, given = marked(rooms.shape, hubs), rooms.copy()
    for ground, room in claims:
        given[ground & ~standing] = room
    untouched = np.setdiff1d(given, rooms[given != rooms])
    return _without_small_rooms(given, walkable, spared=np.append(untouched, given[standing]))


def entrances(canvas: Canvas, rooms: Grid) -> Mask:
    """The squares just outside a room on which a new door would fit."""
    mouths = canvas.doorways() & beside(rooms > 0) & (rooms == 0) & canvas.walkable & ~canvas.doors()
    stairs = canvas.stairs()
    return np.asarray(mouths & canvas.editable & ~canvas.pinned & ~beside(stairs) & ~stairs)


def place_doors(canvas: Canvas, rooms: Grid, chance: float, spared: Mask, random: Stream) -> None:
    """Puts a door in each room entrance with this chance, but at most one in a short passage."""
    passages = ndimage.label(canvas.walkable & (rooms == 0))[0]
    short = np.bincount(passages.ravel()) <= _SHORT_PASSAGE
    closed = set(passages[canvas.doors() | canvas.stairs()].tolist())
    mouths = entrances(canvas, rooms) & (canvas.terrain == FLOOR) & ~spared
    for x, y in random.shuffled(cells_of(mouths)):
        passage = passages[y, x]
        if short[passage] and passage in closed:
            continue
        closed.add(passage)
        if random.chance(chance) and DOOR not in canvas.terrain[y - 1 : y + 2, x - 1 : x + 2]:
            canvas.terrain[y, x] = DOOR
