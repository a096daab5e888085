"""Places the planned secret doors, and finds the ground that they hide."""

from collections.abc import Iterator, Sequence

import numpy as np
from scipy import ndimage

from generators.grids.masks import dilated, rim
from generators.sites.canvas import FLOOR, SECRET_DOOR, SIDES, WALL, Canvas, cells_of
from generators.sites.connectivity import connect_open_ground, remove_stray_doors
from generators.sites.dungeon.plan.tile_plan import TilePlan
from generators.sites.legend import CODE, Cell, Grid, Mask


def hidden_ground(terrain: Grid, walkable: Mask) -> Mask:
    """The secret doors, and the ground that cannot be reached from the stairs without one."""
    pieces = ndimage.label(walkable & (terrain != SECRET_DOOR))[0]
    hidden: Mask = walkable & (pieces != pieces.flat[np.argmax(terrain == CODE["stairs_up"])])
    return hidden


def place_secret_doors(canvas: Canvas, plan: TilePlan, public: Sequence[Cell], spared: Mask) -> None:
    """Places each planned door that is the only way into an area with no `public` square in it.

    Only `wall` may separate that area from the rest, because the players' map shows wall in its place. No
    door is put on a `spared` square.
    """
    doors = {(x, y): step for (x, y), step in _planned_doors(canvas, plan) if not spared[y, x]}
    while doors:
        before = canvas.terrain.copy()
        for x, y in doors:
            canvas.terrain[y, x] = SECRET_DOOR
        pieces = ndimage.label((canvas.terrain != WALL) & (canvas.terrain != SECRET_DOOR))[0]
        seen = [pieces[y, x] for x, y in public]
        behind = [pieces[y + dy, x + dx] for (x, y), (dx, dy) in doors.items()]
        wrong = [
            (x, y)
            for ((x, y), (dx, dy)), spur in zip(doors.items(), behind, strict=True)
            if pieces[y - dy, x - dx] != seen[0] or not spur or spur in seen or behind.count(spur) > 1
        ]
        if not wrong:
            return
        canvas.terrain = before
        del doors[wrong[0]]


def seal_room(canvas: Canvas, room: Mask, public: Sequence[Cell], spared: Mask) -> None:
    """Walls in a kept secret room that the new layout left open, and gives it one secret door.

    Ways that led through the new wall are dug again around it. Nothing is done if the wall would
    cover a pinned, `spared` or `public` square, or one outside the region that is re-rolled.
    """
    block, secrets = dilated(room), dilated(hidden_ground(canvas.terrain, canvas.walkable))
    fixed = canvas.pinned | ~canvas.editable | spared | canvas.mask_of(public) | secrets
    if (block & ~room & fixed & canvas.walkable).any():
        return
    diggable = canvas.editable & ~(block | secrets | canvas.pinned | rim(room.shape))
    outside = set(cells_of(diggable))
    doors = [
        ((x + dx, y + dy), (x + 2 * dx, y + 2 * dy))
        for x, y in cells_of(room)
        for dx, dy in SIDES
        if (x + 2 * dx, y + 2 * dy) in outside
    ]
    if not doors:
        return
    walkable, inside = canvas.walkable, canvas.terrain[room]
    door, step = max(doors, key=lambda each: bool(walkable[each[1][::-1]]))
    canvas.terrain[block & walkable] = WALL
    canvas.terrain[step[::-1]] = FLOOR
    connect_open_ground(canvas, [*public, step], diggable)
    canvas.terrain[room], canvas.terrain[door[::-1]] = inside, SECRET_DOOR
    remove_stray_doors(canvas)


def _planned_doors(canvas: Canvas, plan: TilePlan) -> Iterator[tuple[Cell, Cell]]:
    """For each planned secret door, the first doorway outwards from its tile's middle, and its direction."""
    secret_doors = plan.grid(plan.secret_doors)
    size = len(canvas.terrain) // len(secret_doors)
    fit = canvas.doorways() & (canvas.terrain == FLOOR) & canvas.editable & ~canvas.pinned
    for row, column, side in np.argwhere(secret_doors).tolist():
        dx, dy = SIDES[side]
        for step in range(size):
            x, y = column * size + size // 2 + dx * step, row * size + size // 2 + dy * step
            if fit[y, x]:
                yield (x, y), (dx, dy)
                break
