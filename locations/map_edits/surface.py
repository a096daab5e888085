"""A map as the ground on which edges run: what blocks a course, how long it takes, and the way round."""

from collections.abc import Collection, Iterable, Sequence
from functools import cached_property
from itertools import pairwise
from typing import NamedTuple

import numpy as np

from generators.grids.masks import Field, Mask, dilated, marked
from generators.map_view import MapView
from generators.sites.walks import Ground
from generators.terrain.travel_speed import length_m, sailing_hours, walking_hours
from locations.map_edits.cells import PaintedMap
from locations.map_edits.palette import nature_of
from locations.tree.roads import as_cells
from locations.values import Cell

Course = tuple[Cell, ...]
"""The cells that an edge walks, in order."""

SECRET_DOOR = "secret_door"
_DOORS = ("door", "locked_door", "barred_door", "portcullis", SECRET_DOOR)


class Measure(NamedTuple):
    """A course's time, length and doors on one state of the map. Comparing two says how its edge changes."""

    hours: float
    metres: float
    has_door: bool
    has_secret_door: bool


class Surface:
    """One state of a map, before or after an edit. `afloat` selects the rules for a sea lane."""

    def __init__(self, painted: PaintedMap) -> None:
        self.view = view = MapView(painted.data)
        self.is_world, self.dug = painted.is_world, painted.dug()
        self.shape = view.terrain_array.shape
        self.speeds: Field = np.array([float(e.speed * e.walkable) for e in view.legend])[view.terrain_array]
        self.doors, self.secret_doors = view.mask(*_DOORS), view.mask(SECRET_DOOR)
        self.heights = np.maximum(view.heights, 0) if self.is_world and view.heights else np.zeros(self.shape)

    @cached_property
    def water(self) -> Mask:
        named = self.view.mask(*(e.name for e in self.view.legend if nature_of(e._asdict()).water))
        return named | (np.less(self.view.heights, 0) & (self.speeds == 0)) if self.view.heights else named

    @cached_property
    def rivers(self) -> Mask:
        """The cells of rivers, without their bridges and fords."""
        crossings = marked(self.shape, ((each.x, each.y) for each in self.view.crossings))
        return marked(self.shape, (at for river in self.view.rivers for at in river.points)) & ~crossings

    def mask(self, cells: Iterable[Cell]) -> Mask:
        return marked(self.shape, cells)

    def changes_since(self, before: "Surface") -> tuple[Mask, Mask]:
        """The cells of `before` whose edges may be affected, and the cells of this map that are new ways."""
        if (before.shape, before.view.cell_size_m) != (self.shape, self.view.cell_size_m):
            return np.ones(before.shape, bool), self.speeds > 0
        parts = ("speeds", "heights", "doors", "secret_doors", "water")
        changed = np.any([getattr(self, part) != getattr(before, part) for part in parts], axis=0)
        opened = (self.speeds > 0) & ((before.speeds == 0) | (before.secret_doors & ~self.secret_doors))
        return dilated(changed), opened

    def is_passable(self, cell: Cell, afloat: bool = False) -> bool:
        return self.view.contains(*cell) and bool((self.water if afloat else self.speeds)[cell[1], cell[0]])

    def obstacles(self, course: Course, afloat: bool) -> set[Cell]:
        """The cells that a course cannot pass. On foot these include the corners that it would cut."""
        cells = set(course)
        for (x, y), (next_x, next_y) in () if afloat else pairwise(course):
            if abs(next_x - x) == abs(next_y - y) == 1:
                cells.update(((x, next_y), (next_x, y)))
        return {cell for cell in cells if not self.is_passable(cell, afloat)}

    def doors_on(self, course: Iterable[Cell]) -> set[Cell]:
        return {(x, y) for x, y in course if self.view.contains(x, y) and self.doors[y, x]}

    def measure(self, course: Course, afloat: bool) -> Measure:
        size, (xs, ys) = self.view.cell_size_m, np.array(course).T
        # A plugin's road may run over terrain that cannot be walked on without it.
        speeds = [speed or 1 for speed in self.speeds[ys, xs].tolist()]
        heights = self.heights[ys, xs].tolist()
        hours = sailing_hours(course, size) if afloat else walking_hours(course, size, heights, speeds)
        doors = (bool(each[ys, xs].any()) for each in (self.doors, self.secret_doors))
        return Measure(hours, length_m(course, size), *doors)

    def detour(
        self, course: Course, blocked: Collection[Cell], barred: Mask, afloat: bool, margin: int
    ) -> Course | None:
        """The course with a way round the blocked cells that enters no `barred` cell, or None.

        The new part starts and ends `margin` cells from the obstacles, and the rest stays as it is.
        """
        near = [i for i, (x, y) in enumerate(course) if _is_beside(x, y, blocked)]
        first, last = max(near[0] - margin, 0), min(near[-1] + margin, len(course) - 1)
        if course[first] in blocked or course[last] in blocked:
            return None
        speeds = np.where(barred, 0.0, self.water if afloat else self.speeds)
        for x, y in set(course).difference(blocked):
            speeds[y, x] = 1 if afloat else self.speeds[y, x] or 1
        walk = Ground(speeds, aimed=True).walk(course[first], course[last])
        if walk is None:
            return None
        return _without_loops([*course[:first], *as_cells(walk.cells), *course[last + 1 :]])


def _is_beside(x: int, y: int, cells: Collection[Cell]) -> bool:
    return any(cell in cells for cell in ((x, y), (x - 1, y), (x + 1, y), (x, y - 1), (x, y + 1)))


def _without_loops(cells: Sequence[Cell]) -> Course:
    last_visit = {cell: index for index, cell in enumerate(cells)}
    course, index = [], 0
    while index < len(cells):
        course.append(cells[index])
        index = last_visit[cells[index]] + 1
    return tuple(course)
