"""Routes each requested river by a least-cost search over low, noisy ground, and cuts its valley."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass

import numpy as np

from generators.contract import Outcome
from generators.errors import CannotFit
from generators.grids.components import pieces
from generators.grids.distances import distance_to, nearest_cells
from generators.grids.masks import Cell, Field, Ints, Mask, around, dilated, grow, marked, nearest
from generators.grids.noise import coordinates, noise
from generators.terrain.drainage import NOWHERE
from generators.terrain.landscape import RiverWish, Target, outcome
from generators.terrain.meanders import meandering
from generators.terrain.paths import Pathfinder

_SPRING_INLAND = 3
_VALLEY_SIDES = 4
"""A valley's side rises by this many metres times the square of the distance from the river."""


@dataclass(frozen=True)
class Course:
    """The cells of a requested river, from its source into the water where it ends."""

    points: list[Cell]
    outcome: Outcome


class CoursePlanner:
    """Finds courses one after another, so that none crosses an earlier one."""

    def __init__(self, heights: Ints, sea: Mask, lakes: Mask, named: Mapping[str, Mask], seed: int) -> None:
        self._heights, self._sea, self._lakes, self._seed = heights, sea, lakes, seed
        self._named = dict(named)
        self._taken = np.zeros(sea.shape, dtype=bool)

    def plan(self, wish: RiverWish) -> Course:
        """The course that meets the request best. Raises CannotFit if there is no land for it."""
        water = self._named[wish.mouth] if isinstance(wish.mouth, str) else self._sea
        others = (self._sea | self._lakes | self._taken) & ~water
        land = ~water & ~self._sea & ~self._lakes & ~dilated(self._taken & others)
        labels, _ = pieces(land)
        banks = grow(water) & land
        land &= np.isin(labels, labels[banks])
        source = self._source(wish, land, water)
        banks &= labels == labels[source[1], source[0]]
        far = self._far(banks, source, wish.span)
        mouth = wish.mouth.best_of(far) if isinstance(wish.mouth, Target) else None
        goals = marked(land.shape, [mouth]) if mouth else far
        finder = Pathfinder(np.zeros_like(self._heights), self._ease(wish, land, water | others), 1)
        line = finder.to_nearest(source, goals) or [source]
        line.append(nearest(water, line[-1]) or source)
        if wish.source.holds(source) and (spring := nearest(self._lakes & wish.source.zone, source)):
            line[:0] = [spring] if max(abs(spring[0] - source[0]), abs(spring[1] - source[1])) == 1 else []
        line = meandering(line, lambda _, cells, __: all(land[around(cell, 0)].any() for cell in cells))
        self._named[wish.name] = marked(land.shape, line) & land
        self._taken |= self._named[wish.name]
        return Course(line, outcome("river", wish.name, line[-1], _why_moved(wish, source, mouth)))

    def _source(self, wish: RiverWish, land: Mask, water: Mask) -> Cell:
        inland = land & ~grow(water, _SPRING_INLAND)
        source = wish.source.best_of(land if (land & wish.source.zone).any() else inland)
        if source is None:
            raise CannotFit(
                f"The river {wish.name} has no land to cross from {wish.source.words} to its mouth. "
                "Ask for more land or fewer rivers.",
                feature=wish.name,
            )
        return (wish.source.best_of(inland & wish.source.zone)) or source

    @staticmethod
    def _far(banks: Mask, source: Cell, span: int) -> Mask:
        """The bank cells more than `span` from the source, or all if there are none."""
        far = banks.copy()
        far[around(source, span)] = False
        return far if far.any() else banks

    def _ease(self, wish: RiverWish, land: Mask, water: Mask) -> Field:
        """The pathfinder's speeds: highest on low ground, off the shore and along zero lines of noise."""
        wander = noise(self._seed, f"course {len(self._named)}", coordinates(land.shape), 11, 2)
        channel = 0.12 + np.minimum(np.abs(wander), 0.6) * 3
        cost = channel * (1 + np.maximum(self._heights, 0) / 500) + 12 / (0.5 + distance_to(water))
        return np.where(land, 1 / cost, 0)


def great_river(heights: Ints, sea: Mask, span: int) -> RiverWish:
    """A request for a river that rises high and far inland, at least `span` cells from its mouth."""
    y, x = divmod(int(np.argmax(np.rint(np.clip(heights, 0, 700) * distance_to(sea)))), sea.shape[1])
    return RiverWish(name="", source=Target("the interior", (x, y), ~sea), mouth=None, span=span)


def _why_moved(wish: RiverWish, source: Cell, mouth: Cell | None) -> str:
    reasons = []
    if not wish.source.holds(source):
        reasons.append(f"No free land at {wish.source.words} drains that way, so it rises nearby.")
    if mouth and isinstance(wish.mouth, Target) and not wish.mouth.holds(mouth):
        reasons.append(f"It can reach no shore at {wish.mouth.words}, so it takes the nearest.")
    return " ".join(reasons)


def cut_valleys(heights: Ints, lakes: Mask, courses: Sequence[Course]) -> tuple[Ints, Ints]:
    """The heights with a falling bed and a valley for each course, and the channels for `drain`."""
    channels = np.full(heights.size, NOWHERE, dtype=np.int32)
    for course in courses:
        xs, ys = np.array(course.points).T
        if lakes[ys[0], xs[0]]:
            labels, _ = pieces(lakes, corners=True)
            brim = dilated(labels == labels[ys[0], xs[0]]) & (heights > 0)
            xs, ys, top = xs[1:], ys[1:], heights[brim].min()
        else:
            top = heights[ys[0], xs[0]]
        cells = ys * heights.shape[1] + xs
        channels[cells[:-1]] = cells[1:]
        xs, ys = xs[:-1], ys[:-1]
        beds = np.zeros_like(heights)
        beds[ys, xs] = np.maximum(np.minimum.accumulate(np.minimum(heights[ys, xs], top)) * 3 // 4, 1)
        near_x, near_y = nearest_cells(beds > 0)
        rows, columns = np.indices(heights.shape)
        bed = beds[near_y, near_x]
        squared = (rows - near_y) ** 2 + (columns - near_x) ** 2
        sides = bed + squared * (_VALLEY_SIDES + np.maximum(heights - bed, 0) // 12)
        heights = np.minimum(heights, sides).astype(np.int32)
    return heights, channels
