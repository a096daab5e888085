"""Joins the rooms of a floor by doors, and gives each a purpose that suits its place.

Prim's algorithm grows a tree of doors from the entrance. A room that the tree passes through never gets a
private purpose, so no way leads through a bedroom.
"""

import heapq
from collections.abc import Sequence
from dataclasses import dataclass, field
from itertools import cycle, islice

from generators.catalog.uses import ROOM_USES, RoomUse
from generators.contract import Kept
from generators.seeds import Stream
from generators.sites.building.bitboard import Board, indices, union
from generators.sites.building.floor_plan import Zone

_PASSAGE = "passage"
_SECOND_WAY, _BACK_DOOR = 0.35, 0.8
_HEAD_WIDTH, _CORNER = 5, 2


@dataclass(eq=False)
class Room:
    squares: int
    zone: Zone
    kept: Kept | None = None
    purpose: RoomUse | None = None
    parent: "Room | None" = None
    """The room from which it is entered."""
    depth: int = 0
    links: dict["Room", int] = field(default_factory=dict)
    """For each neighbour, the squares that could hold a door to it."""

    @property
    def use(self) -> RoomUse:
        assert self.purpose
        return self.purpose


class DoorPlanner:
    """Collects new doors in `doors`, which starts with those that the map has."""

    def __init__(
        self, board: Board, doors: int, walls: int, walkable: int, changeable: int, random: Stream
    ) -> None:
        """Doors may replace `changeable` walls, and open on `walkable` squares."""
        self.doors = doors
        self._board, self._walls, self._walkable, self._random = board, walls, walkable, random
        self._changeable = changeable & walls

    def connect(self, rooms: Sequence[Room], entry: int, outside: int) -> list[Room]:
        """Gives the rooms their doors and purposes, and returns them in the order in which they are met."""
        self._link(rooms)
        for room in rooms:
            if room.squares & room.zone.anchor and room.zone.rooms[0].furniture.startswith("head:"):
                self._spare_the_head(room)
        start = self._board.grown(entry)
        ordered = self._spanning_tree(max(rooms, key=lambda room: bool(room.squares & start)))
        ordered += [room for room in rooms if room not in ordered]
        _assign_purposes(ordered)
        for room in ordered:
            if room.parent:
                self._place(room.links[room.parent])
        for at, room in enumerate(ordered):
            for other in (each for each in ordered[:at] if each in room.links):
                public = not (room.use.private or other.use.private)
                same_zone = room.zone is other.zone
                walk = any(each.use.outdoors and each.use.corridor for each in (room, other))
                if public and (walk or (same_zone and self._random.chance(_SECOND_WAY))):
                    self._place(room.links[other])
        spots = [self._spots(room.squares, outside) for room in ordered if room.use.back_door]
        far = union(spots) & ~self._board.dilated(entry, 4)
        if far and self._random.chance(_BACK_DOOR):
            self._place(far)
        return ordered

    def _spare_the_head(self, hub: Room) -> None:
        """Keeps doors out of the middle of a hub's walls, where an altar, a dais or a counter will stand."""
        x, y, width, height = self._board.bounds(hub.squares)
        east, south = (max(_CORNER, (side - _HEAD_WIDTH) // 2) for side in (width, height))
        middles = [(x + east, y - 1, width - 2 * east, height + 2)] * (width > 2 * east)
        middles += [(x - 1, y + south, width + 2, height - 2 * south)] * (height > 2 * south)
        allowed = ~self._board.rects(middles) | self.doors
        aside = {other: spots & allowed for other, spots in hub.links.items() if spots & allowed}
        for other in list(hub.links):
            if other in aside:
                hub.links[other] = other.links[hub] = aside[other]
            elif any(each in aside and not each.kept and each.zone is other.zone for each in other.links):
                del hub.links[other], other.links[hub]

    def _spots(self, one: int, other: int) -> int:
        board, walkable = self._board, self._walkable
        doors = self.doors & board.grown(one) & board.grown(other)
        return doors or board.between(one & walkable, other & walkable, self._walls) & self._changeable

    def _link(self, rooms: Sequence[Room]) -> None:
        for at, room in enumerate(rooms):
            near = self._board.dilated(room.squares, 2)
            for other in rooms[:at]:
                if near & other.squares and (spots := self._spots(room.squares, other.squares)):
                    room.links[other] = other.links[room] = spots

    def _spanning_tree(self, first: Room) -> list[Room]:
        ordered: list[Room] = []
        queue: list[tuple[tuple[int, ...], Room, Room | None]] = [((), first, None)]
        pushed = 0
        while queue:
            _, room, parent = heapq.heappop(queue)
            if room in ordered:
                continue
            room.parent, room.depth = parent, parent.depth + 1 if parent else 0
            ordered.append(room)
            private = bool(room.purpose and room.purpose.private)
            for other, spots in room.links.items():
                crossing = not spots & self.doors and room.zone is not other.zone
                pushed += 1
                cost = private, crossing, room.zone is not other.zone, room.depth, -other.squares.bit_count()
                heapq.heappush(queue, ((*cost, pushed), other, room))
        return ordered

    def _place(self, spots: int) -> None:
        """Puts a door on one of the spots, unless one has a door. It prefers the end of a wall."""
        if spots & self.doors:
            return
        board = self._board
        spots &= ~board.grown(self.doors)
        spots = spots & ~board.dilated(self.doors) or spots
        middle = spots << 1 & spots >> 1 | spots << board.stride & spots >> board.stride
        if spots:
            self.doors |= 1 << self._random.choice(indices(spots & ~middle))


def _assign_purposes(rooms: Sequence[Room]) -> None:
    """Deals out each zone's list: its first entry to the hub, and the rest from the largest room down."""
    for room in rooms:
        if not room.purpose and room.squares & room.zone.anchor:
            room.purpose = room.zone.rooms[0]
    for zone in {id(room.zone): room.zone for room in rooms}.values():
        own = [room for room in rooms if room.zone is zone]
        listed = zone.rooms[1:] or zone.rooms
        waiting = [*listed, *islice(cycle(listed[-2:]), len(own))]
        for purpose in (room.purpose for room in own if room.purpose in waiting and room.kept):
            waiting.remove(purpose)
        hubs = [room for room in own if room.squares & zone.anchor]
        unnamed = [room for room in own if not room.purpose]
        for room in sorted(unnamed, key=lambda room: (room.parent not in hubs, -room.squares.bit_count())):
            through = any(other.parent is room for other in room.links)
            fit = [each for each in waiting if not (through and each.private)]
            room.purpose = fit[0] if fit else ROOM_USES[_PASSAGE]
            if fit:
                waiting.remove(room.purpose)
    for room in rooms:
        if not any(other.parent is room for other in room.links):
            served = (other for other in room.links if other.use.name in room.use.behind)
            room.parent = next((other for other in served if not other.use.private), room.parent)
