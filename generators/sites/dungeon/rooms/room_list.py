"""A level's rooms, in the order in which a party is likely to meet them."""

from collections.abc import Sequence
from dataclasses import dataclass, field
from typing import Any

import numpy as np
from scipy import ndimage

from generators.contract import Kept
from generators.sites.briefs import RoomBrief
from generators.sites.canvas import Canvas
from generators.sites.dungeon.layout.distances import steps_from
from generators.sites.dungeon.layout.level_layout import LevelSpec
from generators.sites.dungeon.layout.room_detection import make_rooms_at
from generators.sites.dungeon.layout.secret_doors import hidden_ground
from generators.sites.dungeon.options import RoomRequest
from generators.sites.dungeon.stairs import DOWN, UP
from generators.sites.legend import Cell, Grid, Mask
from generators.sites.rectangles import area


@dataclass
class Room:
    mask: Mask
    origin: Cell
    """Where the mask's top left square lies."""
    cells: list[Cell]
    entry: Cell
    secret: bool
    role: str = ""
    """As `Purpose.role` in the catalog."""
    kept: Kept | None = None
    request: RoomRequest | None = None
    hub: Cell = (0, 0)
    purpose: str = ""
    props: list[str] = field(default_factory=list)
    """What it was to be furnished with, the most important first."""
    furnishing: Sequence[int] = ()
    key: str = ""
    number: int | None = None
    name: str = ""
    description: str = ""
    attributes: dict[str, Any] = field(default_factory=dict)

    def area(self) -> dict[str, Any]:
        return area("room", self.mask, self.origin)


def list_rooms(canvas: Canvas, zones: Grid, spec: LevelSpec) -> list[Room]:
    """The rooms by distance from the stairs up, secret ones last, each with its role and its kept child."""
    walkable = canvas.walkable
    hidden = hidden_ground(canvas.terrain, walkable)
    if not zones[walkable & ~hidden].any():
        make_rooms_at(zones, [spec.stairs[UP]])
    steps = {name: steps_from(walkable, cell) for name, cell in spec.stairs.items()}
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
    if DOWN in spec.stairs:
        rooms[min(public, key=lambda zone: far[zone][DOWN])].role = "descent"
    else:
        rooms[max(public[-1 - len(public) // 4 :], key=lambda zone: len(rooms[zone].cells))].role = "goal"
    rooms[public[0]].role = "entrance"
    for child, (x, y) in sorted(spec.standing, key=lambda each: not RoomBrief.read(each[0].brief).purpose):
        if child.kind == "room" and zones[y, x] and (room := rooms[int(zones[y, x])]).kept is None:
            room.kept, room.hub = child, (x, y)
    ordered = [rooms[zone] for zone in order]
    _assign_unplaced(ordered, [each for each in spec.kept if each.kind == "room" and each.map_x is None])
    return ordered


def _assign_unplaced(rooms: list[Room], unplaced: list[Kept]) -> None:
    """Matches each kept room that has no position to a new room, preferably one that is equally secret."""
    for child in unplaced:
        vacant = [room for room in rooms if room.kept is None and room.secret <= child.secret]
        if vacant:
            min(vacant, key=lambda room: (room.secret != child.secret, bool(room.role))).kept = child
