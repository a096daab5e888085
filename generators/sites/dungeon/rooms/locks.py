"""Locks parts of a level, and puts each key where a party can reach it before its lock.

The doorways divide the public ground into pieces, the nodes of a graph. A lock splits one region of that
graph into a near and a far part, both connected. One doorway between them takes the key, and the others are
barred from the far side. The regions form a tree, which is walked depth first, and each key is put in the
region that the lock before it opened. So every level can be solved, whatever its shape.
"""

from collections.abc import Collection, Iterable, Iterator, Sequence
from dataclasses import dataclass, field
from typing import NamedTuple

import numpy as np
from scipy import ndimage

from generators.catalog.uses import PHRASES
from generators.grids.masks import dilated
from generators.seeds import Stream
from generators.sites.canvas import DOOR, Canvas, beside, cells_of
from generators.sites.dungeon.layout.level_layout import LevelSpec
from generators.sites.dungeon.layout.room_detection import entrances
from generators.sites.dungeon.layout.secret_doors import hidden_ground
from generators.sites.dungeon.options import MAX_LEVELS
from generators.sites.dungeon.rooms.room_list import Room
from generators.sites.dungeon.stairs import DOWN, UP
from generators.sites.legend import Cell, Grid, Mask, code_of

BARRED_DOOR = "barred_door"
_CUTS_TRIED, _SIDE_ROOMS_TRIED = 8, 6


class Gate(NamedTuple):
    """A locked square, between the square on its near side and that on its far side."""

    near: Cell
    cell: Cell
    far: Cell
    prop: str = BARRED_DOOR
    key: str = ""
    emblem: str = ""
    """What is on both the key and its lock. A shortcut has none, and opens freely from the far side."""


@dataclass
class _Region:
    nodes: set[int]
    entry: int
    gates: list[Gate] = field(default_factory=list)
    """The ways in from the region before it: the lock, and then the shortcuts."""
    children: list["_Region"] = field(default_factory=list)

    def depth_first(self) -> Iterator["_Region"]:
        """The latest child comes first, so that the side rooms are opened before the way onward."""
        yield self
        for child in reversed(self.children):
            yield from child.depth_first()


class _Graph:
    def __init__(self, canvas: Canvas, zones: Grid, rooms: Sequence[Room], side: int) -> None:
        public = canvas.walkable & ~hidden_ground(canvas.terrain, canvas.walkable)
        doorways = _doorways(canvas, zones, side) & public
        self._pieces = ndimage.label(public & ~doorways)[0].tolist()
        self.links: dict[int, list[tuple[int, Gate]]] = {node: [] for row in self._pieces for node in row}
        for x, y in cells_of(doorways):
            ends = ((x - 1, y), (x + 1, y)) if public[y, x - 1] else ((x, y - 1), (x, y + 1))
            for near, far in (ends, ends[::-1]):
                self.links[self.node(near)].append((self.node(far), Gate(near, (x, y), far)))
        self.rooms: dict[int, list[Room]] = {node: [] for node in self.links}
        for room in rooms:
            if not (room.secret or (room.kept and room.kept.secret)):
                self.rooms[self.node(room.entry)].append(room)

    def node(self, cell: Cell) -> int:
        return int(self._pieces[cell[1]][cell[0]])

    def count_rooms(self, nodes: Iterable[int]) -> int:
        return sum(len(self.rooms[node]) for node in nodes)

    def distances(self, start: int, within: Collection[int]) -> dict[int, int]:
        """The nodes that a breadth-first search reaches, with their distances."""
        found, queue = {start: 0}, [start]
        for node in queue:
            for other, _ in self.links[node]:
                if other in within and other not in found:
                    found[other] = found[node] + 1
                    queue.append(other)
        return found


def place_locks(
    canvas: Canvas,
    zones: Grid,
    rooms: Sequence[Room],
    spec: LevelSpec,
    owner: str,
    depth: int,
    random: Stream,
) -> list[Gate]:
    """Paints the gates and lists each lock's key in a room. A cramped level may get too few locks.

    The keys are named after the `owner`, and each depth has emblems of its own, so no two locks share a key.
    """
    graph = _Graph(canvas, zones, rooms, spec.tiles.cells_per_tile)
    goal = next((room.entry for room in rooms if room.role == "goal"), spec.stairs[UP])
    first = _Region(set(graph.links) - {0}, graph.node(spec.stairs[UP]))
    _divide(graph, first, graph.node(spec.stairs.get(DOWN, goal)), spec.locks, random)
    emblems = random.shuffled(PHRASES["emblems"].words[(depth - 1) % MAX_LEVELS :: MAX_LEVELS])
    regions, locks, shortcuts = list(first.depth_first()), [], list[Gate]()
    for before, region, emblem in zip(regions, regions[1:], emblems, strict=False):
        lock, *others = region.gates
        key = f"{owner}'s {emblem} key"
        locks.append(lock._replace(prop=random.choice(spec.theme.gates), key=key, emblem=emblem))
        _key_room(graph, before, graph.node(lock.near), random).attributes["keys"] = [key]
        for gate in others:
            shortcuts.append(gate._replace(key=f"{owner}'s bar {depth}.{len(shortcuts) + 1}"))
    for gate in (*locks, *shortcuts):
        canvas.terrain[gate.cell[::-1]] = code_of(gate.prop)
    return [*locks, *shortcuts]


def _doorways(canvas: Canvas, zones: Grid, side: int) -> Mask:
    """Where a gate may stand: doors, open entrances, and every third tile of a corridor. No two touch."""
    fitting = canvas.doorways() & (zones == 0) & canvas.walkable & ~canvas.pinned
    taken = dilated(canvas.doors())
    mouths = entrances(canvas, zones) & ~taken
    mouths[1:] &= ~mouths[:-1]
    mouths[:, 1:] &= ~mouths[:, :-1]
    rows, columns = np.indices(zones.shape) - side // 2
    spaced = (rows % side == 0) & ((rows + columns) % (3 * side) == 0)
    spaced &= ~dilated(mouths | taken | canvas.stairs()) & ~beside(zones > 0)
    return np.asarray(mouths | fitting & (spaced | (canvas.terrain == DOOR)))


def _divide(graph: _Graph, first: _Region, target: int, locks: int, random: Stream) -> None:
    """Puts about two locks in three on the way to the target, and the rest on side rooms."""
    region = first
    for ahead in range(locks - locks // 3, 0, -1):
        if not (beyond := _split(graph, region, target, ahead / (ahead + 1.3), (), random)):
            break
        region = beyond
    regions = list(first.depth_first())
    while len(regions) <= locks:
        busy = {target} | {graph.node(gate.near) for each in regions for gate in each.gates}
        sides = [(node, each) for each in regions for node in sorted(each.nodes - busy) if graph.rooms[node]]
        sides = sorted(random.shuffled(sides), key=lambda side: len(graph.links[side[0]]))
        splits = (_split(graph, each, node, 0, busy, random) for node, each in sides[:_SIDE_ROOMS_TRIED])
        if not (beyond := next(filter(None, splits), None)):
            return
        regions.append(beyond)


def _split(
    graph: _Graph, region: _Region, target: int, share: float, busy: Collection[int], random: Stream
) -> _Region | None:
    """Makes a child region of about `share` of the rooms, with the target and no `busy` node in it.

    The near part grows from the entry, and takes the nodes that are farthest from the target first. Of the
    cuts along the way, the best is close to the share and has about one shortcut.
    """
    if target == region.entry:
        return None
    away, total = graph.distances(target, region.nodes), graph.count_rooms(region.nodes)
    rank = {node: distance + 2 * random.uniform() for node, distance in away.items()}
    order, frontier, seen = [], {region.entry}, {region.entry, target}
    while frontier:
        order.append(node := max(frontier, key=rank.__getitem__))
        new = {other for other, _ in graph.links[node] if other in rank} - seen
        frontier, seen = (frontier | new) - {node}, seen | new
    cuts = []
    for count in range(len(order), 0, -(len(order) // _CUTS_TRIED + 1)) if share else [len(order)]:
        far = set(graph.distances(target, region.nodes.difference(order[:count])))
        near = region.nodes - far
        gates = [gate for node in sorted(near) for other, gate in graph.links[node] if other in far]
        if 0 < (rooms := graph.count_rooms(far)) < total and far.isdisjoint(busy):
            cuts.append((abs(rooms / total - share) + 0.12 * abs(len(gates) - 1.9), far, gates))
    if not cuts:
        return None
    _, far, gates = min(cuts, key=lambda cut: cut[0])
    gates.sort(key=lambda gate: -rank[graph.node(gate.far)])
    region.nodes -= far
    region.children.append(_Region(far, graph.node(gates[0].far), gates))
    return region.children[-1]


def _key_room(graph: _Graph, region: _Region, lock: int, random: Stream) -> Room:
    """A room of the region that is far from both its entry and the lock, so that the key takes a search."""
    from_entry = graph.distances(region.entry, region.nodes)
    from_lock = graph.distances(lock, region.nodes) if lock in region.nodes else {}
    detours = [
        (distance + from_lock.get(node, 0) + 3 * random.uniform(), room)
        for node, distance in from_entry.items()
        for room in graph.rooms[node]
    ]
    return max(detours, key=lambda each: each[0])[1]
