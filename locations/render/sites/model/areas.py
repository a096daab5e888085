"""The areas of a map's rooms, buildings and districts, each matched with the location that stands in it."""

from dataclasses import dataclass
from typing import TYPE_CHECKING

from generators import map_view
from locations.values import Location, Sheet

if TYPE_CHECKING:
    from locations.render.sites.geometry.cell_outlines import Mask


@dataclass(frozen=True)
class OwnedArea:
    """The ground of a room, building or district, and the place that stands in it, if any."""

    kind: str
    rects: list[list[int]]
    place: Location | None

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The x, y, width and height of its bounding box."""
        left, top = min(rect[0] for rect in self.rects), min(rect[1] for rect in self.rects)
        right, bottom = max(x + w for x, _, w, _ in self.rects), max(y + h for _, y, _, h in self.rects)
        return left, top, right - left, bottom - top

    def mask(self) -> "Mask":
        """Its cells within its box."""
        import numpy as np

        left, top, width, height = self.box
        mask = np.zeros((height, width), bool)
        for x, y, across, down in self.rects:
            mask[y - top : y - top + down, x - left : x - left + across] = True
        return mask

    def cells(self) -> list[tuple[int, int]]:
        return map_view.Area(self.kind, self.rects).cells()


def areas(sheet: Sheet) -> list[OwnedArea]:
    standing = {(place.kind, place.cell): place for place in reversed(sheet.places)}
    found = []
    for stored in sheet.view.areas:
        owners = (standing.get((stored.kind, cell)) for cell in stored.cells())
        found.append(OwnedArea(stored.kind, stored.rects, next(filter(None, owners), None)))
    return found
