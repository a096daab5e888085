"""Lays a level's main ways, such as a mine's rails or a sewer's channel, along the middles of its tiles."""

import numpy as np
from scipy import ndimage

from generators.catalog.themes import Tracks
from generators.seeds import Stream
from generators.sites.canvas import FLOOR, SIDES, Canvas, beside, cells_of, neighbours
from generators.sites.dungeon.layout.distances import steps_from
from generators.sites.dungeon.layout.level_layout import LevelSpec
from generators.sites.dungeon.layout.secret_doors import hidden_ground
from generators.sites.dungeon.stairs import UP
from generators.sites.legend import CODE, Cell, Grid, Mask, code_of


def lay_tracks(canvas: Canvas, zones: Grid, spec: LevelSpec, random: Stream) -> Mask:
    """Returns the ways' squares: shortest paths from the stairs up, and the whole of long corridors."""
    rules, side = spec.theme.tracks, spec.tiles.cells_per_tile
    if rules == Tracks():
        return np.zeros(zones.shape, bool)
    rows, columns = np.indices(zones.shape) % side == side // 2
    lanes = (rows | columns) & canvas.walkable & ~hidden_ground(canvas.terrain, canvas.walkable)
    steps = steps_from(lanes, spec.stairs[UP])
    lanes &= steps < steps.size
    passages = ndimage.label(lanes & (zones == 0))[0]
    ways = (np.bincount(passages.ravel()) >= (rules.corridors or steps.size))[passages] & (passages > 0)
    ends = [*spec.stairs.values(), *_middles(lanes & rows & columns, zones, rules.rooms, random)]
    if rules.prop:  # The ways outside a re-rolled region must go on inside it.
        ends += cells_of((canvas.terrain == code_of(rules.prop)) & lanes & beside(canvas.editable))
    joined = canvas.mask_of([spec.stairs[UP]])
    for cell in ends:
        _trace(cell, steps, joined)
    for cell in cells_of(beside(ways) & lanes & (zones > 0)):
        _trace(_inwards(cell, ways, lanes & (zones > 0), joined, side), steps, joined)
    ways |= joined
    bare = ways & np.isin(canvas.terrain, (FLOOR, CODE["rubble"])) & canvas.editable & ~canvas.pinned
    if rules.prop:
        canvas.terrain[bare & (rules.in_rooms | (zones == 0))] = code_of(rules.prop)
    if rules.end:
        onward = np.sum(neighbours(ways), axis=0)
        canvas.terrain[bare & (zones > 0) & (onward == 1)] = code_of(rules.end)
    return ways


def _middles(centres: Mask, zones: Grid, share: int, random: Stream) -> list[Cell]:
    """For a share of the rooms, the middle of their most central tile."""
    rooms: dict[int, list[Cell]] = {}
    for x, y in cells_of(centres & (zones > 0)):
        rooms.setdefault(int(zones[y, x]), []).append((x, y))
    chosen = [np.array(cells) for cells in rooms.values() if random.below(100) < share]
    return [tuple(cells[abs(cells - cells.mean(axis=0)).sum(axis=1).argmin()].tolist()) for cells in chosen]


def _inwards(cell: Cell, corridors: Mask, lanes: Mask, joined: Mask, side: int) -> Cell:
    """Carries a corridor's way straight on into a room, for about a tile. Returns where that ends."""
    x, y = cell
    dx, dy = next((dx, dy) for dx, dy in SIDES if _holds(corridors, x - dx, y - dy))
    for _ in range(side):
        if joined[y, x] or not _holds(lanes, x + dx, y + dy) or x % side == y % side:
            break
        corridors[y, x] = True
        x, y = x + dx, y + dy
    return x, y


def _trace(cell: Cell, steps: Grid, joined: Mask) -> None:
    """Marks a shortest path from the square to those that are `joined`. It goes straight on where it can."""
    (x, y), heading = cell, SIDES[0]
    while steps[y, x] < steps.size and not joined[y, x]:
        joined[y, x] = True
        heading = next(
            (dx, dy)
            for dx, dy in (heading, *SIDES)
            if _is_on(steps, x + dx, y + dy) and steps[y + dy, x + dx] < steps[y, x]
        )
        x, y = x + heading[0], y + heading[1]


def _is_on(grid: Grid | Mask, x: int, y: int) -> bool:
    return 0 <= y < len(grid) and 0 <= x < len(grid[0])


def _holds(mask: Mask, x: int, y: int) -> bool:
    return _is_on(mask, x, y) and bool(mask[y, x])
