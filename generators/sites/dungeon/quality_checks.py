"""Checks a level's number and size of rooms, its loops and its dead ends. One that fails is rolled again."""

from collections.abc import Sequence

import numpy as np
from scipy import ndimage

from generators.sites.canvas import Canvas, neighbours
from generators.sites.dungeon.layout.level_layout import LevelSpec
from generators.sites.dungeon.layout.secret_doors import hidden_ground
from generators.sites.dungeon.options import DEFAULT_SIZE
from generators.sites.dungeon.rooms.room_list import Room
from generators.sites.legend import Grid

_LEAST_ROOMS, _LEAST_LOOPS, _LARGEST_SHARE = 8, 2, 0.15
_ROOMS_PER_DEAD_END = 4


def count_faults(canvas: Canvas, zones: Grid, rooms: Sequence[Room], spec: LevelSpec) -> int:
    """Counts the failed checks. A small level, or a region, must only keep its kept secret rooms hidden."""
    exposed = sum(room.kept is not None and room.kept.secret and not room.secret for room in rooms)
    if 2 * spec.size[0] * spec.size[1] < DEFAULT_SIZE[0] * DEFAULT_SIZE[1] or spec.old:
        return exposed
    public = sum(not room.secret for room in rooms)
    ground = np.bincount(zones[canvas.walkable])
    loops, dead_ends = _loops_and_dead_ends(canvas, zones, spec)
    broken = (
        public < _LEAST_ROOMS,
        ground[1:].max() > _LARGEST_SHARE * ground.sum(),
        spec.secrets and public == len(rooms),
        loops < _LEAST_LOOPS,
        _ROOMS_PER_DEAD_END * dead_ends > public,
    )
    return 2 * exposed + sum(map(bool, broken))


def _loops_and_dead_ends(canvas: Canvas, zones: Grid, spec: LevelSpec) -> tuple[int, int]:
    """Counts both in the graph of public rooms and passages, where loops = edges - nodes + 1."""
    plain = canvas.walkable & ~hidden_ground(canvas.terrain, canvas.walkable)
    passages, count = ndimage.label(plain & (zones == 0))
    inside, bound = passages > 0, int(zones.max()) + 1
    touching = [(passages[inside] * bound + room[inside]) for room in neighbours(zones * plain)]
    passage, room = np.divmod(np.unique(touching), bound)
    passage, room = passage[room > 0], room[room > 0]
    through = np.bincount(passage, minlength=count + 1) > 1
    through[[passages[y, x] for x, y in spec.stairs.values()]] = True
    mouths = np.bincount(room[through[passage]])
    loops = mouths.sum() - np.count_nonzero(mouths) - through[1:].sum() + 1
    return int(loops), int((mouths == 1).sum())
