"""A map as exact outlines, stored as `extra.drawing`. Both the grid and pictures are made from them."""

from collections.abc import Iterable, Iterator, Mapping, Sequence
from enum import IntEnum
from itertools import compress, islice
from typing import Any, NamedTuple

import numpy as np

from generators.sites.urban.packed_outlines import overlapping, packed
from generators.sites.urban.polygons import Box, Line, Point, area, bounds, clip


class Tier(IntEnum):
    """The layers of a drawing, in the order of painting."""

    GROUND = -1
    COUNTRY = 0
    PAVING = 1
    NEIGHBOURS = 2
    BLOCKS = 3
    PLOTS = 4
    STREETS = 5
    WALLS = 6
    TOWERS = 7
    WATER = 8
    PIERS = 9
    BRIDGES = 10
    GATES = 11
    PROPS = 12


class Shape(NamedTuple):
    """A filled polygon or, with a width, a stroked path. A path of one point is a disc."""

    tier: Tier
    terrain: str
    points: Sequence[Point]
    width: float = 0

    def moved(self, dx: float, dy: float) -> "Shape":
        return Shape(self.tier, self.terrain, [(x + dx, y + dy) for x, y in self.points], self.width)

    def box(self) -> Box:
        left, top, right, bottom = bounds(self.points)
        half = self.width / 2
        return left - half, top - half, right + half, bottom + half

    def touches(self, box: Box) -> bool:
        left, top, right, bottom = self.box()
        return left < box[2] and top < box[3] and right > box[0] and bottom > box[1]

    def within(self, box: Box) -> bool:
        left, top, right, bottom = self.box()
        return left >= box[0] and top >= box[1] and right <= box[2] and bottom <= box[3]

    def inside(self, box: Box) -> list["Shape"]:
        """The shape clipped to the box if it is a block or plot. Others are kept only if wholly inside."""
        if self.within(box) or self.tier not in _CONVEX:
            return [self] * self.within(box)
        part = list(self.points)
        for line in _lines_around(box):
            part = clip(part, line)
        return [self._replace(points=part)] * (area(part) > 0.1)

    def outside(self, box: Box) -> list["Shape"]:
        """The pieces of the shape that `inside` does not return."""
        if self.within(box) or self.tier not in _CONVEX:
            return [self] * (not self.within(box))
        parts, left = [], list(self.points)
        for line in _lines_around(box):
            parts.append(clip(left, line.flipped()))
            left = clip(left, line)
        return [self._replace(points=part) for part in parts if area(part) > 0.01]


class ShapeIndex:
    """Shapes from which those in a box are quickly found."""

    def __init__(self, shapes: Sequence[Shape]) -> None:
        self._shapes, self._outlines = shapes, packed([shape.points for shape in shapes])
        self._boxes = self._outlines.boxes(np.array([shape.width / 2 for shape in shapes]))

    def seen_from(self, origin: Point, box: Box) -> list[Shape]:
        """The shapes that touch the box, measured from `origin`."""
        chosen = overlapping(self._boxes, box)
        moved = self._outlines.where(chosen).moved(-origin[0], -origin[1]).polygons()
        pairs = zip(compress(self._shapes, chosen.tolist()), moved, strict=True)
        return [Shape(tier, terrain, points, width) for (tier, terrain, _, width), points in pairs]


_CONVEX = (Tier.BLOCKS, Tier.PLOTS)


def _lines_around(box: Box) -> tuple[Line, ...]:
    left, top, right, bottom = box
    return Line(1, 0, left), Line(0, 1, top), Line(-1, 0, -right), Line(0, -1, -bottom)


def snapped(points: Iterable[Point]) -> list[Point]:
    """The points rounded to a quarter of a square, so that moving them between maps is exact."""
    return [(round(x * 4) / 4, round(y * 4) / 4) for x, y in points]


def flat(points: Iterable[Point], scale: float = 1) -> list[float]:
    hundredths = 100 / scale
    return [round(value * hundredths) / 100 for point in points for value in point]


def paired(values: Sequence[float], scale: float = 1) -> list[Point]:
    return [(x * scale, y * scale) for x, y in zip(values[::2], values[1::2], strict=True)]


def grouped(shapes: Iterable[Shape]) -> list[tuple[tuple[Tier, str, float], list[Sequence[Point]]]]:
    """The shapes' points by tier, terrain and width, in the order of painting."""
    groups: dict[tuple[Tier, str, float], list[Sequence[Point]]] = {}
    for tier, terrain, points, width in shapes:
        groups.setdefault((tier, terrain, width), []).append(points)
    return sorted(groups.items(), key=lambda group: group[0])


def to_layers(shapes: Iterable[Shape], scale: float = 1) -> list[dict[str, Any]]:
    """The shapes as the `layers` of `extra.drawing`, in cells of `scale` squares."""
    groups = grouped(shapes)
    outlines = iter(packed([each for _, members in groups for each in members]).rounded(scale).flat())
    return [
        {"tier": tier.name.lower(), "terrain": terrain, "shapes": list(islice(outlines, len(members)))}
        | ({"width": round(width / scale, 3)} if width else {})
        for (tier, terrain, width), members in groups
    ]


def from_layers(layers: Iterable[Mapping[str, Any]], scale: float = 1) -> Iterator[Shape]:
    for layer in layers:
        tier, width = Tier[layer["tier"].upper()], layer.get("width", 0) * scale
        yield from (Shape(tier, layer["terrain"], paired(each, scale), width) for each in layer["shapes"])
