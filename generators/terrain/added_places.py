"""Finds a cell for one more place on a stored map of any type, and a path from it to the others."""

from collections.abc import Mapping, Sequence
from dataclasses import replace
from typing import Any

import numpy as np

from generators.catalog.biomes import water_names
from generators.catalog.kinds import Kind, kind_of
from generators.contract import DraftEdge
from generators.errors import CannotFit
from generators.grids.components import pieces
from generators.grids.distances import distance_to
from generators.grids.masks import Cell, Field, Mask, dilated, grow, marked, nearest
from generators.map_view import MapView
from generators.seeds import Stream
from generators.terrain import travel_speed
from generators.terrain.paths import Pathfinder
from generators.terrain.travel_speed import length_m, round_trip_hours, walking_hours

_IN_THE_WAY = ("door", "secret_door", "stairs_up", "stairs_down", "gate", "bridge", "street", "shallows")
_WADING = 0.3
_SHORTLIST = 12


class _WalkableMap:
    """What a walker needs to know of a stored map, as arrays."""

    def __init__(self, data: Mapping[str, Any]) -> None:
        self.view = view = MapView(data)
        self.shape = view.terrain_array.shape
        self.heights = np.array(view.heights or np.zeros(self.shape), dtype=np.int32)
        self.roads = marked(self.shape, (at for way in view.roads if way.kind != "sea" for at in way.points))
        self.rivers = marked(self.shape, (at for river in view.rivers for at in river.points))
        self.sea, self.lakes = view.mask(*water_names(inland=False)), view.mask(*water_names(inland=True))
        self.speeds: Field = np.array([float(e.speed * e.walkable) for e in view.legend])[view.terrain_array]
        if view.moisture:  # A world: all that lies below 0 m is sea, and walking off the roads is slower.
            self.sea |= self.heights < 0
            self.speeds *= np.where(self.roads, 1.0, np.where(self.rivers, _WADING, travel_speed.OFF_PATH))


def choose_cell(data: Mapping[str, Any], kind: str, seed: int, taken: Sequence[Cell]) -> Cell:
    """A free, walkable cell that suits the kind and from which the places in `taken` can be reached."""
    ground, record = _WalkableMap(data), kind_of(kind)
    speeds, others = ground.speeds, marked(ground.shape, taken)
    free = (speeds > 0) & ~others
    if not free.any():
        raise CannotFit("The map has no free cell that can be walked on. Make a larger map.")
    if record.harbour:
        free = _narrowed(free, grow(ground.sea))
    labels, sizes = pieces((speeds > 0) & ~ground.view.mask("secret_door"))
    peopled = np.unique(labels[grow(others)]) if others.any() else np.argmax(sizes)
    free = _narrowed(free, np.isin(labels, peopled) & (labels > 0))
    free = _narrowed(free, ~(ground.view.mask(*_IN_THE_WAY) | ground.roads | ground.rivers))
    scores = np.rint(100 * _scores(ground, record, others)[free]).astype(np.int64)
    shortlist = np.argsort(-scores, kind="stable")[:_SHORTLIST]
    y, x = np.argwhere(free)[Stream(seed, "cell").choice(shortlist.tolist())]
    return int(x), int(y)


def _narrowed(cells: Mask, preferred: Mask) -> Mask:
    """Those of `cells` that are `preferred`, or all of `cells` if none is."""
    return cells & preferred if (cells & preferred).any() else cells


def _scores(ground: _WalkableMap, kind: Kind, others: Mask) -> Field:
    """Scores cells by the space around them, plus water and easy ground for towns or rough for wild kinds."""
    reach, ease = max(ground.shape) / 16, ground.speeds / ground.speeds.max()
    scores: Field = 2 * np.minimum(distance_to(others), reach) / reach + ~dilated(ground.speeds == 0) / 4
    if kind.town_size:
        scores += ease + grow(ground.rivers | ground.lakes | ground.sea)
    elif kind.wild:
        scores -= ease
    return scores


def join(data: Mapping[str, Any], key: str, cell: Cell, hubs: Mapping[str, Cell]) -> list[DraftEdge]:
    """Edges, both ways, between a cell and the hub that is the shortest walk from it.

    A secret door is used only if no other way exists, and the edges are then secret. An island with no hub
    is joined by sea.
    """
    ground, cell = _WalkableMap(data), (int(cell[0]), int(cell[1]))
    speeds, size = ground.speeds, ground.view.cell_size_m
    _check_walkable(ground, cell)
    if ground.view.moisture:  # A place at sea, such as a fork of two sea lanes, cannot be walked to.
        water = ground.sea | ground.lakes
        hubs = {hub: (x, y) for hub, (x, y) in hubs.items() if not water[y : y + 1, x : x + 1].any()}
    doors = _entry_cells(speeds > 0, {hub: at for hub, at in hubs.items() if hub != key})
    if not doors:
        return []
    goals, heights = marked(ground.shape, doors), np.where(ground.sea, 0, ground.heights)
    hidden, sea = ground.view.mask("secret_door"), ground.lakes | ground.sea
    afloat = np.where(sea, travel_speed.BOAT_KMH / travel_speed.walking_kmh(), speeds)
    for each in (np.where(hidden, 0.0, speeds), speeds, afloat):
        if not each[cell[1], cell[0]]:  # The place stands in a secret door itself.
            continue
        if path := Pathfinder(heights, each, size, both_ways=False).to_nearest(cell, goals):
            break
    else:
        raise CannotFit(f"No way leads from {cell[0]},{cell[1]} to any other place. Choose another cell.")
    xs, ys = np.array(path).T
    there, back = round_trip_hours(path, size, heights[ys, xs].tolist(), each[ys, xs].tolist())
    kind = "sea" if sea[ys, xs].any() else "path"
    edge = DraftEdge(key, doors[path[-1]], there, kind, length_m(path, size), bool(hidden[ys, xs].any()))
    return list(replace(edge, geometry=[list(step) for step in path]).both_ways(back))


def shares_before(data: Mapping[str, Any], cells: Sequence[Sequence[int]], index: int) -> tuple[float, float]:
    """The shares of a road's time and of its length that lie before the cell at `index`."""
    view, before = MapView(data), cells[: index + 1]
    size, heights = view.cell_size_m, [view.height_at(x, y) for x, y in cells]
    # A plugin's road may run over terrain that cannot be walked on without it.
    speeds = [view.terrain_at(x, y).speed or 1 for x, y in cells]
    hours = walking_hours(before, size, heights, speeds) / walking_hours(cells, size, heights, speeds)
    return hours, length_m(before, size) / length_m(cells, size)


def _check_walkable(ground: _WalkableMap, cell: Cell) -> None:
    (x, y), view = cell, ground.view
    if not view.contains(x, y):
        raise CannotFit(f"The cell {x},{y} lies outside the map, which is {view.width}x{view.height} cells.")
    if not ground.speeds[y, x]:
        name, instead = view.terrain_at(x, y).name, nearest(ground.speeds > 0, cell)
        hint = f" The nearest that can is {instead[0]},{instead[1]}." if instead else ""
        raise CannotFit(f"The cell {x},{y} is {name}, which cannot be walked on.{hint}")


def _entry_cells(walkable: Mask, hubs: Mapping[str, Cell]) -> dict[Cell, str]:
    """Where each hub is entered: its own cell or, as for a solid building, the nearest walkable one."""
    doors: dict[Cell, str] = {}
    for key, (x, y) in sorted(hubs.items()):
        door = (x, y) if walkable[y : y + 1, x : x + 1].any() else nearest(walkable, (x, y))
        if door:
            doors.setdefault(door, key)
    return doors
