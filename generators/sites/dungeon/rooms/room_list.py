"""A level's rooms, in the order in which a party is likely to meet them."""

from dataclasses import dataclass
from typing import Any

import numpy as np
from scipy import ndimage

from generators.contract import Kept
from generators.jit import kernel
from generators.sites.canvas import Canvas
from generators.sites.dungeon.layout.level_layout import Demands
from generators.sites.dungeon.layout.room_detection import make_rooms_at
from generators.sites.dungeon.layout.secret_doors import hidden_ground
from generators.sites.dungeon.stairs import DOWN, UP
from generators.sites.legend import Cell, Grid, Mask
from generators.sites.rectangles import area


@dataclass
class Room:
    mask: Mask
    origin: Cell
    """Where the mask's top left square lies."""
    cells: list[Cell]
    way_in: Cell
    secret: bool
    role: str = ""
    """`entrance`, `descent` by the stairs down, `goal` at the far end of the last level, or `secret`."""
    kept: Kept | None = None
    hub: Cell = (0, 0)
    purpose: str = ""
    key: str = ""
    name: str = ""
    description: str = ""

    def area(self) -> dict[str, Any]:
        return area("room", self.mask, self.origin)


def list_rooms(canvas: Canvas, zones: Grid, demands: Demands) -> list[Room]:
    """Nearest to the stairs up first, and the secret ones last, each with its kept child if it has one."""
    walkable = canvas.walkable
    hidden = hidden_ground(canvas.terrain, walkable)
    if not zones[walkable & ~hidden].any():
        make_rooms_at(zones, [demands.stairs[UP]])
    steps = {
        name: _steps(np.pad(walkable, 1), x + 1, y + 1)[1:-1, 1:-1] for name, (x, y) in demands.stairs.items()
    }
    rooms, far = {}, {}
    for zone, box in enumerate(ndimage.find_objects(zones), 1):
        mask, (top, left) = zones[box] == zone, (box[0].start, box[1].start)
        rows, columns = np.nonzero(mask)
        cells = list(zip((columns + left).tolist(), (rows + top).tolist(), strict=True))
        x, y = cells[steps[UP][box][mask].argmin()]
        rooms[zone] = Room(mask, (left, top), cells, (x, y), bool(hidden[y, x]))
        far[zone] = {name: int(each[box][mask].min()) for name, each in steps.items()}
    order = sorted(rooms, key=lambda zone: (rooms[zone].secret, far[zone][UP]))
    public = [zone for zone in order if not rooms[zone].secret]
    for zone in order[len(public) :]:
        rooms[zone].role = "secret"
    if DOWN in demands.stairs:
        rooms[min(public, key=lambda zone: far[zone][DOWN])].role = "descent"
    else:
        rooms[max(public[-1 - len(public) // 4 :], key=lambda zone: len(rooms[zone].cells))].role = "goal"
    rooms[public[0]].role = "entrance"
    for child, (x, y) in sorted(demands.standing, key=lambda each: "purpose" not in each[0].brief):
        if child.kind == "room" and zones[y, x] and (room := rooms[int(zones[y, x])]).kept is None:
            room.kept, room.hub = child, (x, y)
    ordered = [rooms[zone] for zone in order]
    _house(ordered, [each for each in demands.kept if each.kind == "room" and each.map_x is None])
    return ordered


def _house(rooms: list[Room], homeless: list[Kept]) -> None:
    """Give a room to each kept one that has no square yet: a plain one if it can, and secret if it is."""
    for child in homeless:
        vacant = [room for room in rooms if room.kept is None and room.secret <= child.secret]
        if vacant:
            min(vacant, key=lambda room: (room.secret != child.secret, bool(room.role))).kept = child


@kernel
def _steps(walkable: Mask, x: int, y: int) -> Grid:
    """How many steps each square lies from one, on a map with a solid edge. Solid squares are farthest."""
    steps = np.full(walkable.shape, walkable.size, np.int64)
    queue = [(x, y)]
    steps[y, x] = head = 0
    while head < len(queue):
        x, y = queue[head]
        head += 1
        for near_x, near_y in ((x, y - 1), (x + 1, y), (x, y + 1), (x - 1, y)):
            if walkable[near_y, near_x] and steps[near_y, near_x] == walkable.size:
                steps[near_y, near_x] = steps[y, x] + 1
                queue.append((near_x, near_y))
    return steps
