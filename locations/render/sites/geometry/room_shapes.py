"""Round and eight-sided rooms, recognised by their cells and given true outlines.

An outline is taken only if it holds the centre of every cell of the room and of no other, so a picture or a
wall that follows it agrees with the grid.
"""

import math
from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from functools import cached_property
from itertools import groupby

import numpy as np
from numpy.typing import ArrayLike
from scipy import ndimage

from locations.render.noise import Floats
from locations.render.sites.geometry.cell_outlines import Corner, Mask, Point, corners_of, trace
from locations.render.sites.model.areas import OwnedArea

_SMALLEST, _LARGEST = 4, 64
_LEAST_CLEARANCE = 0.04
_ARC_STEPS = 12


@dataclass(frozen=True)
class RoomShape:
    """A rectangle with cut corners: arcs of radius `reach` if `curved`, else bevels of that size."""

    left: int
    top: int
    width: int
    height: int
    reach: float
    curved: bool

    @property
    def centre(self) -> Point:
        return self.left + self.width / 2, self.top + self.height / 2

    def holds(self, x: float, y: float) -> bool:
        """Whether the point is in its rectangle."""
        return 0 < x - self.left < self.width and 0 < y - self.top < self.height

    def depth(self, x: ArrayLike, y: ArrayLike) -> Floats:
        """Each point's signed distance to the outline, positive inside."""
        east = abs(np.subtract(x, self.centre[0])) - self.width / 2 + self.reach
        south = abs(np.subtract(y, self.centre[1])) - self.height / 2 + self.reach
        cut = np.hypot(east.clip(0), south.clip(0)) if self.curved else east + south
        slant = 1 if self.curved else math.sqrt(0.5)
        return np.asarray(np.minimum(self.reach - np.maximum(east, south), (self.reach - cut) * slant))

    @cached_property
    def outline(self) -> list[Point]:
        """The points of the room's outline, clockwise on the page."""
        steps, (x, y), points = _ARC_STEPS if self.curved else 1, self.centre, []
        for quarter, (east, south) in enumerate(((1, 1), (-1, 1), (-1, -1), (1, -1))):
            for step in range(steps + 1):
                turn = (quarter + step / steps) * math.pi / 2
                across = east * (self.width / 2 - self.reach) + self.reach * math.cos(turn)
                down = south * (self.height / 2 - self.reach) + self.reach * math.sin(turn)
                points.append((round(x + across, 2), round(y + down, 2)))
        return points

    def between(self, start: Corner, end: Corner) -> list[Point]:
        """The wall from one opening in the rectangle's sides clockwise to the next."""
        first, last = self._jamb(start), self._jamb(end)

        def turned(point: Point) -> float:
            return (self._bearing(point) - self._bearing(first)) % math.tau

        passed = sorted((each for each in self.outline if 0 < turned(each) < turned(last)), key=turned)
        return [first, *passed, last]

    def _bearing(self, point: Point) -> float:
        return math.atan2(point[1] - self.centre[1], point[0] - self.centre[0])

    def _jamb(self, corner: Corner) -> Point:
        """Where the side of a passage meets the outline, if it runs on into the rectangle."""
        x, y = corner
        east = (x == self.left) - (x == self.left + self.width)
        south = (y == self.top) - (y == self.top + self.height)
        steps = np.arange(0, self.reach, 0.01)
        step = float(steps[(self.depth(x + east * steps, y + south * steps) >= -1e-9).argmax()])
        return round(x + east * step, 2), round(y + south * step, 2)


def find_room_shapes(grounds: Sequence[OwnedArea], wall: Mask, solid: Mask) -> Iterator[RoomShape]:
    """The rooms that are round or eight-sided, with nothing but wall in their cut corners."""
    cramped = solid & ~wall & ndimage.binary_dilation(wall, np.ones((3, 3), bool))
    taken = np.zeros_like(wall)
    for ground in grounds:
        left, top, width, height = ground.box
        window = slice(top, top + height), slice(left, left + width)
        sized = min(width, height) >= _SMALLEST and max(width, height) <= _LARGEST
        inland = min(left, top) > 0 and top + height < wall.shape[0] and left + width < wall.shape[1]
        if ground.kind != "room" or not (sized and inland) or (cramped[window] | taken[window]).any():
            continue
        own = ground.mask()
        if (own != wall[window]).all() and (room := _fitted(left, top, own)):
            around = np.pad(~own, 1, constant_values=False)
            if wall[top - 1 : top + height + 1, left - 1 : left + width + 1][
                _beside_cut_corners(around)
            ].all():
                taken[window] = True
                yield room


def _beside_cut_corners(cut: Mask) -> Mask:
    """The cells outside the rectangle that lie against its cut corners."""
    skirt: Mask = ndimage.binary_dilation(cut)
    skirt[1:-1, 1:-1] = False
    return skirt


def _fitted(left: int, top: int, own: Mask) -> RoomShape | None:
    """The octagon or rounded rectangle that best separates the cells of `own` from the rest, if any."""
    height, width = own.shape
    cut = int(own[0].argmax())
    if not cut:
        return None
    y, x = np.indices(own.shape) + 0.5

    def clearance(room: RoomShape) -> float:
        """The least margin between a cell's centre and the outline. Wall cells need less than floor."""
        depth = room.depth(x + left, y + top)
        return float(min(depth[own].min(), -2.5 * depth[~own].max()))

    reaches = np.arange(1, min(width, height) / 2 + 0.01, 0.125).tolist()
    octagon = RoomShape(left, top, width, height, cut + 0.25, curved=False)
    if 2 * octagon.reach < min(width, height) and clearance(octagon) > _LEAST_CLEARANCE:
        return octagon
    best = max((RoomShape(left, top, width, height, reach, curved=True) for reach in reaches), key=clearance)
    return best if clearance(best) > _LEAST_CLEARANCE else None


def room_rings(mask: Mask, room_shapes: Sequence[RoomShape]) -> list[list[Point]]:
    """The borders of the mask: along the grid, except that they follow each shaped room's outline."""
    owners = np.full(np.add(mask.shape, 2), -1)
    for index, each in enumerate(room_shapes):
        y, x = np.mgrid[each.top : each.top + each.height, each.left : each.left + each.width]
        inside = each.depth(x + 0.5, y + 0.5) > 0
        owners[y[inside] + 1, x[inside] + 1] = index
    return [_follow_rooms(ring, room_shapes, owners) for ring in trace(mask)]


def _follow_rooms(
    ring: Sequence[Corner], room_shapes: Sequence[RoomShape], owners: np.ndarray
) -> list[Point]:
    starts = np.array(ring)
    steps = np.roll(starts, -1, axis=0) - starts
    inwards = steps[:, ::-1] * (-1, 1)
    within, beyond = (
        owners[tuple(((2 * starts + steps + way * inwards) // 2 + 1).T[::-1])] for way in (1, -1)
    )
    sides = np.where(within == beyond, -1, within).tolist()
    first = next((at for at in range(len(ring)) if sides[at] != sides[at - 1]), None)
    if first is None:
        return corners_of(ring if sides[0] < 0 else room_shapes[sides[0]].outline)
    walk: list[Point] = []
    for index, stretch in groupby(range(first - len(ring), first), sides.__getitem__):
        run = list(stretch)
        corners = [ring[at] for at in (*run, run[-1] + 1)]
        walk += corners if index < 0 else room_shapes[index].between(corners[0], corners[-1])
    return corners_of(walk)
