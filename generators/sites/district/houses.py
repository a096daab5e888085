"""Houses as exact outlines, and the collection of shapes and houses that builders add to."""

from collections.abc import Mapping, Sequence
from dataclasses import dataclass, field
from itertools import chain
from typing import Any, NamedTuple

from generators.sites.legend import Cell
from generators.sites.urban.packed_outlines import packed
from generators.sites.urban.polygons import Point, Polygon, area, clear_of, tidied
from generators.sites.urban.vector_map import Shape, Tier, paired

SMALLEST = 8
"""The least area of a house."""


class House(NamedTuple):
    parts: Sequence[Polygon]
    """Convex wings that touch or overlap, the main one first."""
    front: Point
    """Where its door should be."""
    landmark: str = ""
    door: Cell | None = None
    """Where its door is, once that is fixed."""
    ground: Sequence[Sequence[int]] = ()
    """For a house that a re-roll keeps, its squares as `[x, y, width, height]`, if they are known."""

    def stored(self) -> dict[str, Any]:
        """Its entry in `extra.drawing`. The points must be rounded already."""
        stored = {"parts": [list(chain(*part)) for part in self.parts], "door": list(self.door or ())}
        return stored | {"landmark": self.landmark} if self.landmark else stored

    @classmethod
    def read(cls, stored: Mapping[str, Any]) -> "House":
        x, y = stored["door"]
        return cls(
            [paired(part) for part in stored["parts"]], (x + 0.5, y + 0.5), stored.get("landmark", ""), (x, y)
        )

    def clear_of(self, obstacles: Sequence[Polygon]) -> "House | None":
        """The house cut back from the obstacles, or None if too little of its main part is left."""
        parts = []
        for whole in self.parts:
            part = whole
            for obstacle in obstacles:
                part = part and clear_of(part, obstacle)
            if part is whole or area(part := tidied(part, 0.3)) > max(SMALLEST, area(whole) / 2):
                parts.append(part)
            else:
                break
        return self._replace(parts=parts) if parts else None


@dataclass
class Contents:
    """The ground shapes and the houses of a block or of a whole district."""

    shapes: list[Shape] = field(default_factory=list)
    houses: list[House] = field(default_factory=list)

    def add_ground(self, terrain: str, outline: Polygon, tier: Tier = Tier.PLOTS) -> None:
        if len(outline) > 2:
            self.shapes.append(Shape(tier, terrain, outline))

    def prop(self, terrain: str, point: Point, width: float) -> None:
        self.shapes.append(Shape(Tier.PROPS, terrain, [point], width))

    def path(self, points: Sequence[Point], width: float = 1.5) -> None:
        self.shapes.append(Shape(Tier.STREETS, "street", points, width))

    def snapped(self) -> "Contents":
        """A copy rounded to a hundredth of a square, as it is stored, so that it paints the same later."""
        outlines = [shape.points for shape in self.shapes] + [part for h in self.houses for part in h.parts]
        fine = iter(packed(outlines).rounded().polygons())
        return Contents(
            [Shape(tier, terrain, next(fine), width) for tier, terrain, _, width in self.shapes],
            [House([next(fine) for _ in h.parts], h.front, h.landmark, h.door) for h in self.houses],
        )
