"""What each step over the cells of one map costs in one mode, and which steps are allowed."""

from collections.abc import Iterable
from functools import lru_cache

import numpy as np
from numpy.typing import NDArray

from generators.compass import WORDS
from generators.grids.cell_graph import Floats, Ints
from generators.map_view import MapView
from generators.terrain.travel_speed import walking_kmh
from locations.directions import room_at
from locations.travel.barriers import find_barriers
from locations.travel.modes import terrain_pace
from locations.travel.surveys import Survey
from locations.tree.seen_cells import SeenCells
from locations.values import Cell, Mode

Mask = NDArray[np.bool_]

STEPS = [step for step in WORDS.values() if any(step)]
"""The eight directions, clockwise from north. Odd ones are diagonal."""
_SMALL_RIVER = 70
"""The flow that takes a mode's `fording_hours`. The time grows with a river's width, the root of its flow."""
_HIGHEST_M = 100_000


class StepCosts:
    """A step takes `effort[diagonal, rise] * (slowness of both cells) + toll` hours. Grids are [y, x].

    A step passes no corner of a cell that cannot be entered, and never slips between two cells of a river.
    """

    def __init__(self, survey: Survey, mode: Mode, spared: Iterable[Cell]) -> None:
        """`spared` are the ends of the route, for whose sake an avoided place may be entered."""
        view, is_world = survey.land.view, survey.land.is_world
        pace = np.array([terrain_pace(mode, each, is_world) for each in view.legend], float)[
            view.terrain_array
        ]
        river = _river_widths(view) * (is_world and not mode.air_kmh)
        allowed = _allowed(survey, set(spared)) & ((river == 0) | (mode.fording_hours is not None))
        pace *= allowed
        self.toll: Floats = river * (mode.fording_hours or 0.0)
        self.steps = _steps(pace > 0, river > 0 if mode.fording_hours != 0 else np.zeros_like(allowed))
        if is_world:
            self._reach_places(pace, [(x, y) for x, y in survey.places.values() if allowed[y, x]], survey)
        self.slowness: Floats = np.divide(1, pace, out=np.zeros_like(pace), where=pace > 0)
        self.shut, passages = find_barriers(survey)
        for x, y in self.shut:
            for direction, (dx, dy) in enumerate(STEPS):
                if view.contains(x - dx, y - dy) and ((x - dx, y - dy), (x, y)) not in passages:
                    self.steps[y - dy, x - dx] &= 255 ^ 1 << direction
        walks = any(each.walkable and terrain_pace(mode, each, is_world) for each in view.legend)
        climbs = is_world and walks and not mode.air_kmh and view.heights
        heights = np.array(view.heights if climbs else 0 * pace)
        self.heights: Ints = heights.clip(0, _HIGHEST_M).astype(np.int32)
        self.effort = _efforts(view.cell_size_m, (1 << int(self.heights.max()).bit_length()) - 1)

    def can_stand(self, cell: Cell) -> bool:
        return bool(self.slowness[cell[1], cell[0]])

    def hours(self, a: Cell, b: Cell) -> float | None:
        """The time of the step between two neighbouring cells, or None if it is not allowed."""
        direction, here, there = STEPS.index((b[0] - a[0], b[1] - a[1])), a[::-1], b[::-1]
        if not self.steps[here] >> direction & 1:
            return None
        effort = self.effort[
            direction & 1, self.effort.shape[1] // 2 + self.heights[there] - self.heights[here]
        ]
        return float(effort * (self.slowness[here] + self.slowness[there]) + self.toll[there])

    def _reach_places(self, pace: Floats, cells: list[Cell], survey: Survey) -> None:
        """A place on ground that the mode cannot cross is reached from beside it, as a port is by a ship."""
        view, before = survey.land.view, pace.copy()
        for x, y in cells:
            if before[y, x] or not view.terrain_at(x, y).walkable:
                continue
            for direction, (dx, dy) in enumerate(STEPS):
                if view.contains(x + dx, y + dy) and before[y + dy, x + dx]:
                    pace[y, x] = max(pace[y, x], before[y + dy, x + dx])
                    self.steps[y, x] |= 1 << direction
                    self.steps[y + dy, x + dx] |= 1 << (direction + 4) % 8


def _river_widths(view: MapView) -> Floats:
    """The width of the river in each cell of land, where a small one has 1."""
    flows = np.zeros((view.height, view.width))
    for river in view.rivers:
        for (x, y), flow in zip(river.points, river.flow or [_SMALL_RIVER] * len(river.points), strict=True):
            if view.terrain_at(x, y).walkable:
                flows[y, x] = max(flows[y, x], flow, 1)
    widths: Floats = np.sqrt(flows / _SMALL_RIVER)
    return widths


def _allowed(survey: Survey, spared: set[Cell]) -> Mask:
    view = survey.land.view
    allowed = np.ones((view.height, view.width), bool) if survey.limit is None else _mask(survey.limit, view)
    for kind, cell in survey.avoided:
        area = room_at(view, cell, kind)
        if spared.isdisjoint(cells := area.cells() if area else [cell]):
            for x, y in cells:
                allowed[y : y + 1, x : x + 1] = False
    return allowed


def _mask(cells: SeenCells, view: MapView) -> Mask:
    whole, size = (1 << view.width) - 1, view.width // 8 + 1
    rows = b"".join((cells.rows.get(y, 0) & whole).to_bytes(size, "little") for y in range(view.height))
    bits = np.unpackbits(np.frombuffer(rows, np.uint8).reshape(-1, size), axis=1, bitorder="little")
    return bits[:, : view.width].astype(bool)


def _steps(passable: Mask, river: Mask) -> NDArray[np.uint8]:
    height, width = passable.shape
    framed = np.pad(np.stack([passable, river]), ((0, 0), (1, 1), (1, 1)))

    def beside(dx: int, dy: int) -> Mask:
        return framed[:, 1 + dy : 1 + dy + height, 1 + dx : 1 + dx + width]

    steps = np.zeros(passable.shape, np.uint8)
    for direction, (dx, dy) in enumerate(STEPS):
        allowed = passable & beside(dx, dy)[0]
        if dx and dy:
            free, wet = beside(dx, 0) & beside(0, dy)
            allowed &= free & ~wet
        steps |= allowed.view(np.uint8) << direction
    return steps


@lru_cache(maxsize=8)
def _efforts(cell_size_m: float, steepest_m: int) -> Floats:
    """Half a walker's hours for a straight and for a diagonal step, by its rise in whole metres."""
    rises, runs = range(-steepest_m, steepest_m + 1), (cell_size_m, cell_size_m * 2**0.5)
    return np.array([[run / walking_kmh(rise / run) / 2000 for rise in rises] for run in runs])
