"""A level's edges: the walks between its rooms, through its gates, from its entrance and down its stairs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace
from typing import NamedTuple

from scipy import ndimage

from generators.contract import SELF, SIBLING, DraftEdge
from generators.graphs import DisjointSet
from generators.map_schema import SQUARE_M
from generators.sites.canvas import Canvas, cells_of
from generators.sites.dungeon.layout.secret_doors import hidden_ground
from generators.sites.dungeon.rooms.locks import Gate
from generators.sites.dungeon.rooms.room_list import Room
from generators.sites.dungeon.stairs import DOWN, UP
from generators.sites.legend import Cell, Grid
from generators.sites.walks import METRES_AN_HOUR, Ground, Walk

_FLIGHT_M = 12.0
_HOURS_DOWN, _HOURS_UP = 20 / 3600, 25 / 3600


class Crossing(NamedTuple):
    """The walk through a gate, from the nearest room on its near side to the nearest on its far side."""

    gate: Gate
    near: Room
    far: Room
    walk: Walk

    def edges(self) -> tuple[DraftEdge, DraftEdge]:
        there, back = self.walk.edges(self.near.key, self.far.key, "door")
        (x, y), key = self.gate.cell, self.gate.key
        attributes = {"gate": self.gate.prop, "square": [x, y]}
        return (
            replace(there, requires=key, attributes=attributes),
            replace(back, requires=key if self.gate.emblem else None, attributes=attributes),
        )


class LevelWalks:
    """The walks of a level whose gates are shut, so that each gate is crossed by one pair of edges alone."""

    def __init__(self, canvas: Canvas, zones: Grid, rooms: Sequence[Room], gates: Sequence[Gate]) -> None:
        self._canvas, self._zones, self._rooms = canvas, zones, rooms
        self._public = [room for room in rooms if not room.secret]
        self._speeds = canvas.legend.speeds[canvas.terrain]
        self._shut = self._speeds * ~canvas.mask_of([gate.cell for gate in gates])
        self._ground = Ground(self._shut)
        self.crossings = [*map(self._crossing, gates)]

    def edges(self, stairs: dict[str, Cell], below: str | None) -> list[DraftEdge]:
        """A level stands for its own stairs up, so the stairs down lead to the sibling `below`."""
        canvas, rooms = self._canvas, self._rooms
        walks = self._ground.between_zones(self._zones, [room.hub for room in rooms])
        walks |= self._missing_walks(walks)
        doors = set(cells_of(canvas.doors()))
        secret = set(cells_of(hidden_ground(canvas.terrain, canvas.walkable)))
        edges: list[DraftEdge] = []
        for (a, b), walk in walks.items():
            cells = [(x, y) for x, y in walk.cells]
            kind = "corridor" if doors.isdisjoint(cells) else "door"
            edges += walk.edges(rooms[a].key, rooms[b].key, kind, not secret.isdisjoint(cells))
        edges += [edge for crossing in self.crossings for edge in crossing.edges()]
        room, walk = self._nearest(stairs[UP])
        edges += walk.edges(SELF, room.key, "entrance")
        if below:
            room, walk = self._nearest(stairs[DOWN])
            flight = replace(walk, hours=round(walk.hours + _HOURS_UP, 8), metres=walk.metres + _FLIGHT_M)
            up, down = flight.edges(SIBLING + below, room.key, "stairs")
            edges += [replace(down, hours=round(walk.hours + _HOURS_DOWN, 8)), up]
        return edges

    def _nearest(self, start: Cell) -> tuple[Room, Walk]:
        number, walk = self._ground.to_nearest(start, [room.hub for room in self._public])
        return self._public[number], walk

    def _crossing(self, gate: Gate) -> Crossing:
        (near, before), (far, after) = self._nearest(gate.near), self._nearest(gate.far)
        slowness = sum(0.5 / self._speeds[y, x] for x, y in (gate.near, gate.cell, gate.cell, gate.far))
        walk = Walk(
            [*before.cells[::-1], list(gate.cell), *after.cells],
            round(before.hours + after.hours + float(slowness) * SQUARE_M / METRES_AN_HOUR, 8),
            round(before.metres + after.metres + 2 * SQUARE_M, 2),
        )
        return Crossing(gate, near, far, walk)

    def _missing_walks(self, walks: dict[tuple[int, int], Walk]) -> Iterator[tuple[tuple[int, int], Walk]]:
        """Yields a walk to each room that `walks` leaves unconnected, as when furniture blocks a way in."""
        rooms, joined = self._rooms, DisjointSet(range(len(self._rooms)))
        for a, b in walks:
            if not (rooms[a].secret or rooms[b].secret):
                joined.merge(a, b)
        reached, pieces = {b for _, b in walks}, ndimage.label(self._shut)[0]
        firsts: dict[int, int] = {}
        for number, room in enumerate(rooms):
            first = firsts.setdefault(pieces[room.hub[::-1]], number)
            if number not in reached if room.secret else not joined.connected(first, number):
                others = [n for n in range(number) if rooms[n].secret or joined.connected(first, n)]
                nearest, walk = self._ground.to_nearest(room.hub, [rooms[each].hub for each in others])
                joined.merge(first, number)
                yield (number, others[nearest]), walk
