"""Plans the house of an outdoor ruin: outer walls, a hall, and lines on which the solver may put more walls.

The hall is the room behind the front door. Other rooms flank it in a wide building, or else lie behind it.
"""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from generators.compass import Side
from generators.grids.masks import rim
from generators.seeds import Stream
from generators.sites.battle.battle_grid import BattleGrid
from generators.sites.canvas import beside
from generators.sites.legend import Mask

_TURNS = {"south": 0, "east": 1, "north": 2, "west": 3}
"""The quarter turns anticlockwise that bring a southern door to each side."""
_NARROWEST = 2


@dataclass(frozen=True)
class FloorPlan:
    """Masks of tiles."""

    shell: Mask
    """The outer walls."""
    hall: Mask
    """The floor of the room behind the front door."""
    walls: Mask
    """The shell, and the hall's walls."""
    lines: Mask
    """Where there may be a wall."""
    door: Mask
    windows: Mask
    """Where there may be a window."""


def plan_floor(size: tuple[int, int], door: Side, hall_share: float, random: Stream) -> FloorPlan:
    """A building that fills a grid of this width and height."""
    width, height = size[:: -1 if _TURNS[door] % 2 else 1]  # It is planned with its door to the south.
    top, left, bottom, right = 0, 0, height - 1, width - 1
    masks = np.zeros((6, height, width), bool)
    shell, hall, walls, lines, doors, windows = masks
    open_columns, open_rows = [x for x in range(width) if x != width // 2], list(range(height))
    west, east, back = left, right, top
    if right - left > 1.3 * (bottom - top):
        spare = round((right - left) * (1 - hall_share))
        sides = (spare // 2,) * 2 if spare > 2 * _NARROWEST + 1 else random.choice(((spare, 0), (0, spare)))
        if sides[0]:
            west = _nearest(left + sides[0], open_columns, left, width // 2 - 1 + _NARROWEST)
        if sides[1]:
            east = _nearest(right - sides[1], open_columns, right, width // 2 + 1 - _NARROWEST)
    else:
        back = _nearest(bottom - round((bottom - top) * hall_share), open_rows, top, bottom)

    shell[:] = rim(shell.shape)
    hall[back + 1 : bottom, west + 1 : east] = True
    walls[back : bottom + 1, west : east + 1] = True
    walls[:] = (walls | shell) & ~hall
    spans = ((left, west), (east, right)) if back == top else ((left, right),)
    lines[:, [x for start, end in spans for x in _partitions(start, end, open_columns, random)]] = True
    lines[_partitions(top, bottom if back == top else back, open_rows, random)] = True
    lines[:] = (lines | walls) & ~hall
    doors[bottom, width // 2] = True
    windows[np.ix_((top, bottom), _window_positions(left, right))] = True
    windows[np.ix_(_window_positions(top, bottom), (left, right))] = True
    return FloorPlan(*np.rot90(masks, _TURNS[door], axes=(1, 2)))


def _nearest(wanted: int, places: Iterable[int], outer: int, inner: int) -> int:
    """The position nearest to `wanted` at which a wall leaves a room on each side, or else `outer`."""
    low, high = sorted((outer, inner))
    fit = (place for place in places if low + _NARROWEST < place < high - _NARROWEST)
    return min(fit, key=lambda place: abs(place - wanted), default=outer)


def _partitions(start: int, end: int, places: list[int], random: Stream) -> list[int]:
    """Positions for walls between `start` and `end`, about three to five tiles apart."""
    parts = (end - start + random.below(3)) // 5
    lines = [start]
    for part in range(1, parts):
        wanted = start + ((end - start) * part + random.below(parts + 1)) // parts
        lines.append(_nearest(wanted, places, lines[-1], end))
    return lines[1:]


def _window_positions(start: int, end: int) -> list[int]:
    """Positions for windows: every third along a wall, symmetric about its middle."""
    half = range(start + 2, (start + end) // 2, 3)
    return sorted({*half, *(start + end - place for place in half)}) or [(start + end) // 2]


def allowed_tiles(plan: FloorPlan, battle: BattleGrid) -> Mask:
    """The tiles for each cell, as [y, x, tile]. Inner walls may not bend or end, so rooms are rectangles."""
    wall, floor = battle.tiles_of("wall"), battle.tiles_of("floor")
    bends = np.array([tile.base in ("corner", "wall_end") for tile in battle.tiles.tiles])
    allowed: Mask = np.tile(floor | battle.custom_tiles(), (*plan.shell.shape, 1))
    allowed[plan.lines] = floor | (wall & ~bends)
    allowed[plan.walls] = wall
    allowed[plan.windows] |= battle.tiles_of("window")
    plain = plan.windows & ~beside((plan.lines & ~plan.shell) | plan.door)
    lit = plain & beside(plan.hall)
    allowed[lit if lit.any() else plain] = battle.tiles_of("window")
    allowed[plan.door] = battle.tiles_of("door")
    return allowed
