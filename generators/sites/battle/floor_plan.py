"""Where a building's walls must stand, and the lines along which the solver may raise more."""

from collections.abc import Iterable
from dataclasses import dataclass

import numpy as np

from generators.compass import Side
from generators.seeds import Stream
from generators.sites.battle.battle_grid import Board
from generators.sites.canvas import beside
from generators.sites.legend import Mask

_TURNS = {"south": 0, "east": 1, "north": 2, "west": 3}
_NARROWEST = 2


@dataclass(frozen=True)
class Floorplan:
    """Masks of tiles."""

    footprint: Mask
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
    front: Mask
    """The ground before the building."""


def plan_floor(clear: Mask, margin: int, door: Side, hall_share: float, random: Stream) -> Floorplan:
    """A building that fills the grid but for a margin, with no inner wall on a `clear` tile."""
    clear = np.rot90(clear, -_TURNS[door])  # It is planned with its door to the south.
    height, width = clear.shape
    top, left, bottom, right = margin, margin, height - 1 - margin, width - 1 - margin
    footprint, shell, hall, walls, lines, doors, windows, front = np.zeros((8, height, width), bool)
    open_columns = [x for x in range(width) if not clear[top:bottom, x].any() and x != width // 2]
    open_rows = [y for y in range(height) if not clear[y, left:right].any()]
    west, east, back = left, right, top
    if right - left > 1.3 * (bottom - top):
        spare = round((right - left) * (1 - hall_share))
        sides = (spare // 2,) * 2 if spare > 2 * _NARROWEST + 1 else random.choice(((spare, 0), (0, spare)))
        west = (
            _nearest(left + sides[0], open_columns, left, width // 2 - 1 + _NARROWEST) if sides[0] else left
        )
        east = (
            _nearest(right - sides[1], open_columns, right, width // 2 + 1 - _NARROWEST)
            if sides[1]
            else right
        )
    elif hall_share < 1:
        back = _nearest(bottom - round((bottom - top) * hall_share), open_rows, top, bottom)

    footprint[top : bottom + 1, left : right + 1] = True
    shell[:] = footprint
    shell[top + 1 : bottom, left + 1 : right] = False
    hall[back + 1 : bottom, west + 1 : east] = True
    walls[back : bottom + 1, west : east + 1] = True
    walls[:] = (walls | shell) & ~hall
    spans = ((left, west), (east, right)) if back == top else ((left, right),)
    lines[:, [x for start, end in spans for x in _divided(start, end, open_columns, random)]] = True
    lines[_divided(top, bottom if back == top else back, open_rows, random)] = True
    lines[:] = (lines | walls) & footprint & ~hall
    doors[bottom, width // 2] = True
    windows[np.ix_((top, bottom), _bays(left, right))] = True
    windows[np.ix_(_bays(top, bottom), (left, right))] = True
    front[bottom + 1 :] = True
    return Floorplan(
        *(
            np.rot90(each, _TURNS[door])
            for each in (footprint, shell, hall, walls, lines, doors, windows, front)
        )
    )


def _nearest(wanted: int, places: Iterable[int], outer: int, inner: int) -> int:
    """The place for a wall that leaves a room on each side, or else the outer wall."""
    low, high = sorted((outer, inner))
    fit = (place for place in places if low + _NARROWEST < place < high - _NARROWEST)
    return min(fit, key=lambda place: abs(place - wanted), default=outer)


def _divided(start: int, end: int, places: list[int], random: Stream) -> list[int]:
    """Lines between two walls, with about three to five tiles between each two."""
    parts = (end - start + random.below(3)) // 5
    lines = [start]
    for part in range(1, parts):
        wanted = start + ((end - start) * part + random.below(parts + 1)) // parts
        lines.append(_nearest(wanted, places, lines[-1], end))
    return lines[1:]


def _bays(start: int, end: int) -> list[int]:
    """Every third place along a wall, the same from both ends."""
    half = range(start + 2, (start + end) // 2, 3)
    return sorted({*half, *(start + end - place for place in half)}) or [(start + end) // 2]


def allowed_tiles(plan: Floorplan, board: Board) -> Mask:
    """Inner walls may not bend or stop short, so each room is a rectangle."""
    wall, floor = board.showing("wall"), board.showing("floor")
    bends = np.array([tile.base in ("corner", "wall_end") for tile in board.tiles.tiles])
    inside = floor | board.unknown()
    allowed: Mask = np.where(plan.footprint[..., None], inside, board.showing("grass"))
    allowed[plan.front] = board.showing("street")
    allowed[plan.lines] = floor | (wall & ~bends)
    allowed[plan.walls] = wall
    allowed[plan.windows] |= board.showing("window")
    plain = plan.windows & ~beside((plan.lines & ~plan.shell) | plan.door)
    lit = plain & beside(plan.hall)
    allowed[lit if lit.any() else plain] = board.showing("window")
    allowed[plan.door] = board.showing("door")
    return allowed
