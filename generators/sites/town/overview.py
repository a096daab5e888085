"""The town's own grid: coarse cells painted from the same outlines as its districts."""

from collections.abc import Iterable, Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import ndimage

from generators.contract import Context, Kept
from generators.errors import CannotFit
from generators.sites.canvas import RIMS, cells_of
from generators.sites.legend import Cell, Grid, Legend, Mask
from generators.sites.rectangles import rectangles
from generators.sites.rerolls import cell_of, previous_map, region_squares
from generators.sites.urban.packed_outlines import Packed
from generators.sites.urban.polygons import Point, between, distance, distance_to_path, middle
from generators.sites.urban.rasterizer import paint, paint_on_grass
from generators.sites.urban.settlement_plan import TownPlan
from generators.sites.urban.shared_outlines import river_course
from generators.sites.urban.terrain import (
    PAVED,
    connected_to,
    heights,
    legend_entries,
    mask_of,
    nearest_cell,
    rise_of,
)
from generators.sites.urban.vector_map import Shape, Tier
from generators.sites.walks import Ground

CELL = 6
"""The side of a town's cell, in squares."""
_BAY_WIDTH, _BAY_DEPTH = 7, 4
_LANDING = 3.4


class Overview:
    def __init__(self, plan: TownPlan, legend: Legend, frame: Sequence[Shape]) -> None:
        self.plan, self.legend = plan, legend
        self._frame = [shape for shape in frame if shape.terrain != "boat"]
        self.shape = plan.spec.squares[1] // CELL, plan.spec.squares[0] // CELL
        self.terrain: Grid = paint_on_grass(self.shape, self._frame, legend, CELL)
        self._barred = ~legend.walkable[self.terrain]
        self._editable = np.ones(self.shape, bool)
        x, y = plan.mesh.points[plan.crossroads]
        self.centre = nearest_cell(self.terrain == legend["street"], x / CELL, y / CELL)

    def _covered_by(self, shapes: Iterable[Shape]) -> Mask:
        covered: Mask = paint_on_grass(self.shape, shapes, self.legend, CELL) != self.legend["grass"]
        return covered

    def count_faults(self) -> int:
        """Counts the plan's faults, such as a road that misses its side, a leaking wall or a missing gate."""
        plan, legend, terrain = self.plan, self.legend, self.terrain
        streets = connected_to(self.centre, mask_of(terrain, legend, PAVED))
        count = sum(not streets[RIMS[side]].any() for side in plan.roads)
        if plan.wall:
            gates = {self._cell(plan.mesh.points[gate.corner]) for gate in plan.gates if not gate.postern}
            count += self.leaks() + (len(gates) != len(plan.roads))
            count += sum(terrain[y, x] != legend["gate"] or not streets[y, x] for x, y in gates)
        reached = connected_to(self.centre, ~self._barred)
        for patch in plan.settled:
            samples = (between(plan.mesh.centre(patch), corner) for corner in plan.mesh.outline(patch))
            count += not any(
                (streets if patch in plan.paved else reached)[y, x] for x, y in map(self._cell, samples)
            )
        if plan.river:
            afloat = mask_of(terrain, legend, ("water", "bridge"))
            source = self._cell(plan.mesh.points[plan.river[0]])
            count += not connected_to(source, afloat)[RIMS[plan.spec.around.river[-1]]].any()
        return int(count) + self._lacks_its_bay() + self._loose_bridge_ends()

    def _lacks_its_bay(self) -> bool:
        """Whether the plan needs a bay, but has too few rows of wide water with land at both ends."""
        if not (side := self.plan.spec.bay):
            return False
        water = self._covered_by(each for each in self._frame if each.tier == Tier.WATER and not each.width)
        water = water.T if side in ("east", "west") else water
        runs = ((x, width, rows) for x, _, width, rows in rectangles(water) if width >= _BAY_WIDTH)
        return sum(rows for x, width, rows in runs if 0 < x < water.shape[1] - width) < _BAY_DEPTH

    def _loose_bridge_ends(self) -> int:
        """How many ends of bridges outside the paved patches miss their street, as at a sharp bend."""
        plan, mesh = self.plan, self.plan.mesh
        spots = [mesh.points[c] for c in plan.bridges if not plan.paved.issuperset(mesh.patches_at(c))]
        bridges = (each.points for each in self._frame if each.terrain == "bridge")
        ends = [end for way in bridges if any(distance(middle(way), at) < 1 for at in spots) for end in way]
        ways = [each.points for each in self._frame if each.tier == Tier.STREETS]
        return sum(all(distance_to_path(end, way) > _LANDING for way in ways) for end in ends)

    def leaks(self) -> bool:
        """Whether the town has a wall and can be left without passing a gate."""
        inside = connected_to(self.centre, ~self._barred & (self.terrain != self.legend["gate"]))
        return bool(self.plan.wall) and any(inside[rim].any() for rim in RIMS.values())

    def check_room(self, kept: Kept) -> None:
        """Raises `CannotFit` if a kept child's cell is off the map, blocked or unreachable."""
        if (cell := cell_of(kept)) is None:
            return
        x, y = cell
        if not (0 <= x < self.shape[1] and 0 <= y < self.shape[0]):
            reason = "would lie off the map"
        elif self._barred[y, x]:
            reason = f"would stand on {self.legend.entries[self.terrain[y, x]]['name'].replace('_', ' ')}"
        elif not connected_to(self.centre, ~self._barred)[y, x]:
            reason = "would be cut off"
        else:
            return
        raise CannotFit(
            f"{kept.name} must be kept, but {reason}. Move it, or undo the change.", kept=kept.name
        )

    def paint_houses(self, shapes: Sequence[Shape], houses: Packed, context: Context) -> None:
        """Paints the districts' ground and houses. A cell is a building if houses cover a third of it."""
        legend, fine = self.legend, (self.shape[0] * 3, self.shape[1] * 3)
        grounds = [shape for shape in shapes if shape.tier in (Tier.BLOCKS, Tier.PLOTS)]
        bare = self.terrain
        self.terrain = paint_on_grass(self.shape, [*self._frame, *grounds], legend, CELL)
        covered = paint(np.zeros(fine, np.int64), houses, 1, scale=CELL / 3)
        built = covered.reshape(self.shape[0], 3, -1, 3).sum(axis=(1, 3)) >= 3
        ways = self._covered_by(shape for shape in self._frame if shape.tier >= Tier.STREETS)
        self.terrain[built & ~ways] = legend["building"]
        self._reopen_streets(bare)
        if context.region and (old := previous_map(context)):
            self._editable = region_squares(context, self.shape)
            self.terrain = np.where(self._editable, self.terrain, legend.adopt(legend_entries(old), old.grid))

    def _reopen_streets(self, bare: Grid) -> None:
        """Reopens the streets to gates and roads that houses have blocked, since cells are so coarse."""
        planned = connected_to(self.centre, mask_of(bare, self.legend, PAVED))
        ends = bare == self.legend["gate"]
        for rim in RIMS.values():
            ends[rim] = True
        self.terrain[self.centre[::-1]] = bare[self.centre[::-1]]
        while True:
            paved = mask_of(self.terrain, self.legend, PAVED)
            closed = cells_of(ends & planned & ~connected_to(self.centre, paved))
            walk = closed and Ground(np.where(paved, 1, 0.1) * planned).walk(closed[0], self.centre)
            if not walk:
                return
            for (x, y), (_, onward) in pairwise(walk.cells):
                for cell in ((y, x), (onward, x)):
                    self.terrain[cell] = self.terrain[cell] if paved[cell] else bare[cell]

    def free_cell(self, point: Point, ground: Mask, taken: Sequence[Cell]) -> Cell:
        """A free cell near `point` for a district's position, on its own ground and a street if possible."""
        gates = (self.terrain == self.legend["gate"]) & bool(self.plan.wall)
        reachable = connected_to(self.centre, ~self._barred & ~gates)
        streets = connected_to(self.centre, mask_of(self.terrain, self.legend, PAVED))
        streets &= self.terrain == self.legend["street"]
        for x, y in taken:
            reachable[y, x] = False
        own = reachable & ground
        choices = (own & streets & self._editable, own & streets, own, reachable)
        return nearest_cell(next(mask for mask in choices if mask.any()), point[0] / CELL, point[1] / CELL)

    def connect(self, needed: Sequence[Cell], settled: Mask) -> None:
        """Open a street to each cell that must be reached, and close the ground that cannot be."""
        legend = self.legend
        while True:
            walkable = legend.walkable[self.terrain]
            lost = walkable & ~connected_to(self.centre, walkable)
            cut_off = [(x, y) for x, y in needed if lost[y, x] or not walkable[y, x]]
            cut_off += [(int(x), int(y)) for y, x in np.argwhere(lost & ~self._editable)[:1]]
            if not cut_off:
                break
            speeds = np.where(walkable, 1.0, 0.1 * (~self._barred & self._editable))
            walk = Ground(speeds).walk(cut_off[0], self.centre) if speeds[cut_off[0][::-1]] else None
            if walk is None:
                raise CannotFit("No street can reach the cell {},{}, which must be kept.".format(*cut_off[0]))
            for (_, ay), (bx, by) in pairwise([walk.cells[0], *walk.cells]):
                for x, y in ((bx, ay), (bx, by)):
                    self.terrain[y, x] = self.terrain[y, x] if walkable[y, x] else legend["street"]
        closed = np.full(self.shape, legend["private_yard"])
        closed[mask_of(self.terrain, legend, ("street", "yard"))] = legend["building"]
        closed[~settled] = legend["beyond"]
        closed[mask_of(self.terrain, legend, ("dock", "bridge"))] = legend["water"]
        self.terrain[lost] = closed[lost]

    def stored_parts(self, river_name: str) -> dict[str, Any]:
        """The stored map's heights, roads, river and crossings."""
        plan, mesh, around = self.plan, self.plan.mesh, self.plan.spec.around
        water = self._covered_by(shape for shape in self._frame if shape.tier == Tier.WATER)
        metres = heights(rise_of(around, plan.spec.squares), (0, 0), water, CELL)
        speeds = self.legend.speeds[self.terrain]
        ground = Ground(np.where(mask_of(self.terrain, self.legend, PAVED), speeds, speeds / 20))
        ends = [self._cell(mesh.points[road[-1]]) for road in plan.roads.values()]
        walks = [walk for end in ends if (walk := ground.walk(end, self.centre))]
        spots = [("postern" if gate.postern else "gate", gate.corner) for gate in plan.gates]
        spots += [("bridge", corner) for corner in plan.bridges]
        cells = [(kind, self._cell(mesh.points[corner])) for kind, corner in dict.fromkeys(spots)]
        lines: dict[str, Any] = {
            "roads": [{"kind": "road", "points": walk.cells} for walk in walks],
            "crossings": [{"kind": kind, "x": x, "y": y} for kind, (x, y) in cells],
        }
        if plan.river:
            course = self._cells_along(river_course(plan))
            _lower_river_bed(metres, water, course)
            side = around.river[-1]
            mouth = "sea" if side in around.sea else "lake" if side in around.lake else "river"
            lines["rivers"] = [{"name": river_name, "points": list(map(list, course)), "ends_in": mouth}]
        return lines | {"heightfield": metres.tolist()}

    def _cell(self, point: Point) -> Cell:
        (x, y), (height, width) = point, self.shape
        return max(0, min(int(x // CELL), width - 1)), max(0, min(int(y // CELL), height - 1))

    def _cells_along(self, path: Sequence[Point]) -> list[Cell]:
        steps = ((a, b, int(distance(a, b) / 2) + 1) for a, b in pairwise(path))
        points = (between(a, b, at / count) for a, b, count in steps for at in range(count + 1))
        return list(dict.fromkeys(map(self._cell, points)))


def _lower_river_bed(metres: Grid, water: Mask, course: Sequence[Cell]) -> None:
    """Lowers the river's cells so that it never flows uphill."""
    xs, ys = np.array(course).T
    metres[ys, xs] = np.minimum.accumulate(metres[ys, xs])
    bed = np.zeros(water.shape, bool)
    bed[ys, xs] = True
    lowest = ndimage.minimum_filter(np.where(bed, metres, metres.max()), 3)
    metres[water & ~bed] = np.minimum(metres, lowest)[water & ~bed]
