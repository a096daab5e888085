"""A level's edges: the walks between its rooms, from its entrance, and down its stairs."""

from collections.abc import Iterator, Sequence
from dataclasses import replace

from generators.contract import SELF, SIBLING, DraftEdge
from generators.graphs import DisjointSet
from generators.sites.canvas import Canvas, cells_of
from generators.sites.dungeon.layout.secret_doors import hidden_ground
from generators.sites.dungeon.rooms.room_list import Room
from generators.sites.dungeon.stairs import DOWN, UP
from generators.sites.legend import Cell, Grid
from generators.sites.walks import Ground, Walk

_FLIGHT_M = 12.0
_HOURS_DOWN, _HOURS_UP = 20 / 3600, 25 / 3600


def level_edges(
    canvas: Canvas, zones: Grid, rooms: Sequence[Room], stairs: dict[str, Cell], below: str | None
) -> list[DraftEdge]:
    """All the edges. A level stands for its own stairs up, so the stairs down lead to the sibling `below`."""
    ground, hubs = Ground(canvas.legend.speeds[canvas.terrain]), [room.hub for room in rooms]
    walks = ground.between_zones(zones, hubs)
    walks |= _missing_walks(ground, rooms, walks)
    doors = set(cells_of(canvas.doors()))
    secret = set(cells_of(hidden_ground(canvas.terrain, canvas.walkable)))
    edges: list[DraftEdge] = []
    for (a, b), walk in walks.items():
        cells = [(x, y) for x, y in walk.cells]
        kind = "corridor" if doors.isdisjoint(cells) else "door"
        edges += walk.edges(rooms[a].key, rooms[b].key, kind, not secret.isdisjoint(cells))
    public = [room for room in rooms if not room.secret]
    room, walk = _nearest(ground, stairs[UP], public)
    edges += walk.edges(SELF, room.key, "entrance")
    if below:
        room, walk = _nearest(ground, stairs[DOWN], public)
        flight = replace(walk, hours=round(walk.hours + _HOURS_UP, 8), metres=walk.metres + _FLIGHT_M)
        up, down = flight.edges(SIBLING + below, room.key, "stairs")
        edges += [replace(down, hours=round(walk.hours + _HOURS_DOWN, 8)), up]
    return edges


def _nearest(ground: Ground, start: Cell, rooms: Sequence[Room]) -> tuple[Room, Walk]:
    number, walk = ground.to_nearest(start, [room.hub for room in rooms])
    return rooms[number], walk


def _missing_walks(
    ground: Ground, rooms: Sequence[Room], walks: dict[tuple[int, int], Walk]
) -> Iterator[tuple[tuple[int, int], Walk]]:
    """Yields a walk to each room that `walks` leaves unconnected, as when furniture blocks an entrance."""
    joined = DisjointSet(range(len(rooms)))
    for a, b in walks:
        if not (rooms[a].secret or rooms[b].secret):
            joined.merge(a, b)
    reached = {b for _, b in walks}
    for number, room in enumerate(rooms):
        if number not in reached if room.secret else not joined.connected(0, number):
            others = [each for each in range(number) if rooms[each].secret or joined.connected(0, each)]
            nearest, walk = ground.to_nearest(room.hub, [rooms[each].hub for each in others])
            joined.merge(0, number)
            yield (number, others[nearest]), walk
