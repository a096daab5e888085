"""Finds room for one more place on a stored map of any sort, and a way from it to the others."""

from collections.abc import Iterable, Mapping, Sequence
from dataclasses import dataclass, replace
from typing import Any

import numpy as np

from generators.contract import DraftEdge
from generators.errors import CannotFit
from generators.grids.masks import Cell, Field, Ints, Mask, distance_to, grow, marked, nearest, pieces
from generators.seeds import Stream
from generators.terrain import travel_speed
from generators.terrain.landscape import SETTLEMENTS, WILD
from generators.terrain.paths import Pathfinder

_IN_THE_WAY = ("door", "secret_door", "stairs_up", "stairs_down", "gate", "bridge", "street", "shallows")
_WADING = 0.3
_SHORTLIST = 12


@dataclass(frozen=True)
class _StoredGround:
    """A stored map as arrays."""

    data: Mapping[str, Any]
    terrain: Ints
    heights: Ints

    @classmethod
    def of(cls, data: Mapping[str, Any]) -> "_StoredGround":
        terrain = np.array(data["terrain"]["grid"], dtype=np.int32)
        heights = np.array(data.get("heightfield") or np.zeros_like(terrain), dtype=np.int32)
        return cls(data, terrain, heights)

    @property
    def is_world(self) -> bool:
        return self.data.get("moisture") is not None

    def named(self, *names: str) -> Mask:
        return np.array([entry["name"] in names for entry in self.data["terrain"]["legend"]])[self.terrain]

    def sea(self) -> Mask:
        """On a world, whatever lies below 0 is sea, though a tile set may call it a reef."""
        sea = self.named("ocean", "coast")
        return sea | (self.heights < 0) if self.is_world else sea

    def marked(self, cells: Iterable[Sequence[int]]) -> Mask:
        return marked(self.terrain.shape, cells)

    def lines(self, part: str) -> Mask:
        lines = (line for line in self.data.get(part, ()) if line.get("kind") != "sea")
        return self.marked(cell for line in lines for cell in line["points"])

    def speeds(self) -> Field:
        """The share of Tobler's pace in each cell. Where a map has roads, all else is slower."""
        legend = self.data["terrain"]["legend"]
        speeds: Field = np.array([float(entry["speed"] * entry["walkable"]) for entry in legend])[
            self.terrain
        ]
        if not self.is_world:
            return speeds
        rough = np.where(self.lines("rivers"), _WADING, travel_speed.OFF_PATH)
        return speeds * np.where(self.lines("roads"), 1.0, rough)


def choose_cell(data: Mapping[str, Any], kind: str, seed: int, taken: Sequence[Cell]) -> Cell:
    """A free, walkable cell that suits the kind and from which the places in `taken` can be reached."""
    ground = _StoredGround.of(data)
    speeds, others = ground.speeds(), ground.marked(taken)
    free = (speeds > 0) & ~others
    if not free.any():
        raise CannotFit("The map has no free cell that can be walked on. Make a larger map.")
    if kind == "port" and (sea := ground.sea()).any():
        free = _narrowed(free, grow(sea))
    labels, sizes = pieces((speeds > 0) & ~ground.named("secret_door"))
    peopled = np.unique(labels[grow(others)]) if others.any() else np.argmax(sizes)
    free = _narrowed(free, np.isin(labels, peopled) & (labels > 0))
    free = _narrowed(free, ~(ground.named(*_IN_THE_WAY) | ground.lines("roads") | ground.lines("rivers")))
    scores = np.rint(100 * _appeal(ground, kind, speeds, others)[free]).astype(np.int64)
    shortlist = np.argsort(-scores, kind="stable")[:_SHORTLIST]
    y, x = np.argwhere(free)[Stream(seed, "cell").choice(shortlist.tolist())]
    return int(x), int(y)


def _narrowed(cells: Mask, wish: Mask) -> Mask:
    return cells & wish if (cells & wish).any() else cells


def _appeal(ground: _StoredGround, kind: str, speeds: Field, others: Mask) -> Field:
    """Elbow room counts for every kind; then water and easy ground for settlements, rough for the wilds."""
    reach = max(speeds.shape) / 16
    appeal: Field = 2 * np.minimum(distance_to(others), reach) / reach + ~grow(speeds == 0, corners=True) / 4
    ease = speeds / speeds.max()
    if kind in SETTLEMENTS:
        appeal += ease + grow(ground.lines("rivers") | ground.named("lake") | ground.sea())
    elif kind in WILD:
        appeal -= ease
    return appeal


def join(data: Mapping[str, Any], key: str, cell: Cell, hubs: Mapping[str, Cell]) -> list[DraftEdge]:
    """Edges, both ways, between a cell and the hub that is the shortest walk from it.

    A secret door is used only if no other way exists, and the edges are then secret. An island with no hub
    is joined by sea.
    """
    ground, cell = _StoredGround.of(data), (int(cell[0]), int(cell[1]))
    speeds = ground.speeds()
    _check_footing(ground, speeds, cell)
    doors = _doorsteps(speeds > 0, {hub: at for hub, at in hubs.items() if hub != key})
    if not doors:
        return []
    goals, size = ground.marked(doors), data["cell_size_m"]
    hidden, sea = ground.named("secret_door"), ground.named("lake") | ground.sea()
    heights = np.where(ground.sea(), 0, ground.heights)
    afloat = np.where(sea, travel_speed.BOAT_KMH / travel_speed.walking_kmh(), speeds)
    for each in (np.where(hidden, 0.0, speeds), speeds, afloat):
        if not each[cell[1], cell[0]]:  # The place stands in a secret door itself.
            continue
        if path := Pathfinder(heights, each, size, both_ways=False).to_nearest(cell, goals):
            break
    else:
        raise CannotFit(f"No way leads from {cell[0]},{cell[1]} to any other place. Choose another cell.")
    xs, ys = np.array(path).T
    along = path, heights[ys, xs].tolist(), each[ys, xs].tolist()
    there, back = (
        travel_speed.walking_hours(along[0][::way], size, along[1][::way], along[2][::way]) for way in (1, -1)
    )
    kind = "sea" if sea[ys, xs].any() else "path"
    edge = DraftEdge(
        key, doors[path[-1]], there, kind, travel_speed.length_m(path, size), bool(hidden[ys, xs].any())
    )
    return list(replace(edge, geometry=[list(step) for step in path]).both_ways(back))


def shares_before(data: Mapping[str, Any], cells: Sequence[Sequence[int]], index: int) -> tuple[float, float]:
    """The shares of a road's time and of its length that lie before the cell at `index`."""
    legend, grid, size = data["terrain"]["legend"], data["terrain"]["grid"], data["cell_size_m"]
    heights = [data["heightfield"][y][x] if data.get("heightfield") else 0 for x, y in cells]
    # A plugin's road may run over terrain that cannot be walked on without it.
    speeds = [legend[grid[y][x]]["speed"] or 1 for x, y in cells]
    before = cells[: index + 1]
    hours = (
        travel_speed.walking_hours(before, size, heights, speeds),
        travel_speed.walking_hours(cells, size, heights, speeds),
    )
    return hours[0] / hours[1], travel_speed.length_m(before, size) / travel_speed.length_m(cells, size)


def _check_footing(ground: _StoredGround, speeds: Field, cell: Cell) -> None:
    (x, y), (height, width) = cell, speeds.shape
    if not (0 <= x < width and 0 <= y < height):
        raise CannotFit(f"The cell {x},{y} lies outside the map, which is {width}x{height} cells.")
    if not speeds[y, x]:
        name = ground.data["terrain"]["legend"][ground.terrain[y, x]]["name"]
        instead = nearest(speeds > 0, cell)
        hint = f" The nearest that can is {instead[0]},{instead[1]}." if instead else ""
        raise CannotFit(f"The cell {x},{y} is {name}, which cannot be walked on.{hint}")


def _doorsteps(walkable: Mask, hubs: Mapping[str, Cell]) -> dict[Cell, str]:
    """Where each hub is entered: its own cell or, as for a solid building, the nearest walkable one."""
    doors: dict[Cell, str] = {}
    for key, (x, y) in sorted(hubs.items()):
        door = (x, y) if walkable[y : y + 1, x : x + 1].any() else nearest(walkable, (x, y))
        if door:
            doors.setdefault(door, key)
    return doors
