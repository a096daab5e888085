"""A floor's edges: the walks between its rooms, from its entrance, and along its stairs to other floors.

A floor above or below the ground stands for the stairs by which it is entered, as a dungeon's level does.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import replace

from generators.contract import SELF, SIBLING, Draft, DraftEdge
from generators.graphs import dijkstra
from generators.map_schema import SQUARE_M
from generators.sites.building.shell import CELLAR, GROUND, Block, Shell
from generators.sites.canvas import Canvas
from generators.sites.legend import Cell, Grid
from generators.sites.walks import METRES_AN_HOUR, Ground

_FLIGHT_M, _FLIGHT_HOURS = 5.0, 10 / 3600


def floor_key(number: int) -> str:
    return "cellar" if number == CELLAR else f"floor-{number}"


def stairs_square(block: Block, above: int, side: int) -> Cell:
    """The square of the stairs above a floor that lies next to their landing."""
    x, y, width, height = block.flight_above(above)
    landing_x, landing_y, *_ = block.stairs[2]
    x, y = min(max(landing_x, x), x + width - 1), min(max(landing_y, y), y + height - 1)
    return x * side + side // 2, y * side + side // 2


def floor_edges(
    shell: Shell, number: int, canvas: Canvas, zones: Grid, rooms: Sequence[Draft], side: int
) -> list[DraftEdge]:
    if not rooms:
        return []
    ground, main = Ground(canvas.legend.speeds[canvas.terrain]), shell.blocks[0]
    hubs = [(int(room.map_x or 0), int(room.map_y or 0)) for room in rooms]
    edges = list(_between_rooms(ground, zones, hubs, [room.key for room in rooms]))
    if number == GROUND:
        x, y, width, height = shell.blocks[-1].doors[0]
        start = (2 * x + width) * side // 2, (2 * y + height) * side // 2
    else:
        start = stairs_square(main, max(number - 1, CELLAR), side)

    def walk_from(square: Cell, from_key: str, kind: str) -> Sequence[DraftEdge]:
        if not canvas.walkable[square[1], square[0]]:
            return DraftEdge(from_key, rooms[0].key, 0.0, kind, 0.0).both_ways()
        at = int(zones[square[1], square[0]]) - 1
        walk = at >= 0 and ground.walk(square, hubs[at])
        if not walk:
            at, walk = ground.to_nearest(square, hubs)
        return walk.edges(from_key, rooms[at].key, kind)

    edges += walk_from(start, SELF, "entrance")
    onward = [(main, number + 1)] * (GROUND <= number < shell.floors[-1])
    if number == GROUND:
        onward += [(main, CELLAR)] * shell.cellar + [
            (each, GROUND + 1) for each in shell.blocks[1:] if each.stairs
        ]
    for block, other in onward:
        square, arrival = (stairs_square(each, min(number, other), side) for each in (block, main))
        detour = SQUARE_M * math.fsum(abs(a - b) for a, b in zip(square, arrival, strict=True))
        for edge in walk_from(square, SIBLING * (number != GROUND) + floor_key(other), "stairs"):
            hours = round(edge.hours + _FLIGHT_HOURS + detour / METRES_AN_HOUR, 8)
            edges.append(
                replace(edge, hours=hours, distance_m=round((edge.distance_m or 0) + _FLIGHT_M + detour, 2))
            )
    return edges


def _between_rooms(
    ground: Ground, zones: Grid, hubs: Sequence[Cell], keys: Sequence[str]
) -> Iterator[DraftEdge]:
    """A walk between each two rooms that crosses no third, and one to any room that these leave out."""
    walks = ground.between_zones(zones, hubs)
    near: list[list[int]] = [[] for _ in hubs]
    for a, b in walks:
        near[a].append(b)
        near[b].append(a)
    reached = {
        step[1] for step in dijkstra([(0, 0, None)], lambda step: [(0, each, None) for each in near[step[1]]])
    }
    for at in sorted(set(range(len(hubs))) - reached):
        if walk := ground.walk(hubs[0], hubs[at]):
            walks[0, at] = walk
    for (a, b), walk in walks.items():
        yield from walk.edges(keys[a], keys[b], "door")
