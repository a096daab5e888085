"""The town's own grid: coarse cells painted from the same outlines as its districts."""

from collections.abc import Sequence
from itertools import pairwise
from typing import Any

import numpy as np
from scipy import ndimage

from generators.contract import Context, Kept
from generators.errors import CannotFit
from generators.grids.noise import blocks
from generators.sites.canvas import cells_of, region_tiles
from generators.sites.legend import Cell, Grid, Legend, Mask
from generators.sites.urban.polygons import Point, Polygon, between, distance
from generators.sites.urban.rasterizer import paint, paint_shapes
from generators.sites.urban.settlement_plan import PATCH, Plan
from generators.sites.urban.shared_outlines import river_course
from generators.sites.urban.terrain import PAVED, RIMS, heights, joined_to, named, nearest_cell, rise_of
from generators.sites.urban.vector_map import Shape, Tier
from generators.sites.walks import Ground

CELL = 6
"""The side of a town's cell, in squares."""


class Overview:
    def __init__(self, plan: Plan, legend: Legend, frame: Sequence[Shape]) -> None:
        self.plan, self.legend = plan, legend
        self._frame = [shape for shape in frame if shape.terrain != "boat"]
        self.shape = plan.charter.squares[1] // CELL, plan.charter.squares[0] // CELL
        self.terrain: Grid = self._painted(self._frame)
        self._barred = ~legend.walkable[self.terrain]
        self._editable = np.ones(self.shape, bool)
        x, y = plan.mesh.points[plan.crossroads]
        self.centre = nearest_cell(self.terrain == legend["street"], x / CELL, y / CELL)

    def _painted(self, shapes: Sequence[Shape]) -> Grid:
        return paint_shapes(np.full(self.shape, self.legend["grass"], np.int64), shapes, self.legend, CELL)

    def flaws(self) -> int:
        """How many promises the plan breaks: roads that arrive, a wall that holds, a gate for each road."""
        plan, legend, terrain = self.plan, self.legend, self.terrain
        streets = joined_to(self.centre, named(terrain, legend, PAVED))
        count = sum(not streets[RIMS[side]].any() for side in plan.roads)
        if plan.wall:
            gates = {self._cell(plan.mesh.points[gate.corner]) for gate in plan.gates if not gate.postern}
            count += self.leaks() + (len(gates) != len(plan.roads))
            count += sum(terrain[y, x] != legend["gate"] or not streets[y, x] for x, y in gates)
        reached = joined_to(self.centre, ~self._barred)
        for patch in plan.settled:
            count += not any(
                reached[self._cell(between(plan.mesh.centre(patch), p))[::-1]]
                for p in plan.mesh.outline(patch)
            )
        if plan.river:
            afloat = named(terrain, legend, ("water", "bridge"))
            source = self._cell(plan.mesh.points[plan.river[0]])
            count += not joined_to(source, afloat)[RIMS[plan.charter.around.river[-1]]].any()
        return int(count)

    def leaks(self) -> bool:
        """Whether it has a wall that one can walk round."""
        inside = joined_to(self.centre, ~self._barred & (self.terrain != self.legend["gate"]))
        return bool(self.plan.wall) and any(inside[rim].any() for rim in RIMS.values())

    def check_room(self, kept: Kept) -> None:
        """Refuse a kept child that the plan leaves no way to."""
        if kept.map_x is None or kept.map_y is None:
            return
        x, y = int(kept.map_x), int(kept.map_y)
        if x >= self.shape[1] or y >= self.shape[0]:
            reason = "would lie off the map"
        elif self._barred[y, x]:
            reason = f"would stand on {self.legend.entries[self.terrain[y, x]]['name'].replace('_', ' ')}"
        elif not joined_to(self.centre, ~self._barred)[y, x]:
            reason = "would be cut off"
        else:
            return
        raise CannotFit(
            f"{kept.name} must be kept, but {reason}. Move it, or undo the change.", kept=kept.name
        )

    def build(self, shapes: Sequence[Shape], houses: Sequence[Polygon], context: Context) -> None:
        """A cell is a building if houses cover a third of it. Lanes are too narrow to show."""
        legend, fine = self.legend, (self.shape[0] * 3, self.shape[1] * 3)
        grounds = [shape for shape in shapes if shape.tier in (Tier.BLOCKS, Tier.PLOTS)]
        bare = self.terrain
        self.terrain = self._painted([*self._frame, *grounds])
        covered = paint(np.zeros(fine, np.int64), houses, 1, scale=CELL / 3)
        built = covered.reshape(self.shape[0], 3, -1, 3).sum(axis=(1, 3)) >= 3
        ways = (
            self._painted([shape for shape in self._frame if shape.tier >= Tier.STREETS]) != legend["grass"]
        )
        self.terrain[built & ~ways] = legend["building"]
        self._reopen(bare)
        if context.region and context.previous:
            old = context.previous["terrain"]
            self._editable = blocks(
                region_tiles(context, (self.shape[0] * CELL // PATCH, self.shape[1] * CELL // PATCH)),
                PATCH // CELL,
            )
            self.terrain = np.where(self._editable, self.terrain, legend.adopt(old["legend"], old["grid"]))

    def _reopen(self, bare: Grid) -> None:
        """Clear the way to each gate and road that houses have closed, as a cell is wider than a street."""
        planned = joined_to(self.centre, named(bare, self.legend, PAVED))
        ends = bare == self.legend["gate"]
        for rim in RIMS.values():
            ends[rim] = True
        self.terrain[self.centre[::-1]] = bare[self.centre[::-1]]
        while True:
            paved = named(self.terrain, self.legend, PAVED)
            closed = cells_of(ends & planned & ~joined_to(self.centre, paved))
            walk = closed and Ground(np.where(paved, 1, 0.1) * planned).walk(closed[0], self.centre)
            if not walk:
                return
            for (x, y), (_, onward) in pairwise(walk.cells):
                for cell in ((y, x), (onward, x)):
                    self.terrain[cell] = self.terrain[cell] if paved[cell] else bare[cell]

    def stand(self, point: Point, ground: Mask, taken: Sequence[Cell]) -> Cell:
        """The cell for a district: within the wall, on its own ground and a street if it can be."""
        gates = (self.terrain == self.legend["gate"]) & bool(self.plan.wall)
        reachable = joined_to(self.centre, ~self._barred & ~gates)
        streets = joined_to(self.centre, named(self.terrain, self.legend, PAVED)) & (
            self.terrain == self.legend["street"]
        )
        for x, y in taken:
            reachable[y, x] = False
        choices = (
            reachable & ground & streets & self._editable,
            reachable & ground & streets,
            reachable & ground,
            reachable,
        )
        return nearest_cell(next(mask for mask in choices if mask.any()), point[0] / CELL, point[1] / CELL)

    def join(self, needed: Sequence[Cell], settled: Mask) -> None:
        """Open a street to each cell that must be reached, and close the ground that cannot be."""
        legend = self.legend
        while True:
            walkable = legend.walkable[self.terrain]
            lost = walkable & ~joined_to(self.centre, walkable)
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
        closed = np.where(
            named(self.terrain, legend, ("street", "yard")), legend["building"], legend["private_yard"]
        )
        closed = np.where(settled, closed, legend["beyond"])
        self.terrain[lost] = np.where(
            named(self.terrain, legend, ("dock", "bridge")), legend["water"], closed
        )[lost]

    def lines(self, river_name: str) -> dict[str, Any]:
        """The stored map's heights, roads, river and crossings."""
        plan, mesh, around = self.plan, self.plan.mesh, self.plan.charter.around
        water = (
            self._painted([shape for shape in self._frame if shape.tier == Tier.WATER])
            != self.legend["grass"]
        )
        metres = heights(rise_of(around, plan.charter.squares), (0, 0), water, CELL)
        speeds = self.legend.speeds[self.terrain]
        ground = Ground(np.where(named(self.terrain, self.legend, PAVED), speeds, speeds / 20))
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
            _level(metres, water, course)
            mouth = (
                "sea"
                if around.river[-1] in around.sea
                else "lake"
                if around.river[-1] in around.lake
                else "river"
            )
            lines["rivers"] = [
                {"name": river_name, "points": [list(cell) for cell in course], "ends_in": mouth}
            ]
        return lines | {"heightfield": metres.tolist()}

    def _cell(self, point: Point) -> Cell:
        x, y = (
            max(0, min(int(at // CELL), side - 1)) for at, side in zip(point, self.shape[::-1], strict=True)
        )
        return x, y

    def _cells_along(self, path: Sequence[Point]) -> list[Cell]:
        steps = ((a, b, int(distance(a, b) / 2) + 1) for a, b in pairwise(path))
        return list(
            dict.fromkeys(
                self._cell(between(a, b, at / count)) for a, b, count in steps for at in range(count + 1)
            )
        )


def _level(metres: Grid, water: Mask, course: Sequence[Cell]) -> None:
    """The river cuts its bed, so that it never climbs."""
    xs, ys = np.array(course).T
    metres[ys, xs] = np.minimum.accumulate(metres[ys, xs])
    bed = np.zeros(water.shape, bool)
    bed[ys, xs] = True
    lowest = ndimage.minimum_filter(np.where(bed, metres, metres.max()), 3)
    metres[water & ~bed] = np.minimum(metres, lowest)[water & ~bed]
