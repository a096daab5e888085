"""Which place owns which ground."""

from collections.abc import Iterator, Sequence
from dataclasses import dataclass
from typing import TYPE_CHECKING

from locations.values import Location, Sheet

if TYPE_CHECKING:
    from locations.render.sites.geometry.cell_outlines import Mask


@dataclass(frozen=True)
class Area:
    """The ground of a room, building or district, and the place that stands in it, if any."""

    kind: str
    rects: Sequence[Sequence[int]]
    place: Location | None

    @property
    def box(self) -> tuple[int, int, int, int]:
        """The x, y, width and height of the least rectangle around it."""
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

    def cells(self) -> Iterator[tuple[int, int]]:
        for left, top, width, height in self.rects:
            yield from ((x, y) for y in range(top, top + height) for x in range(left, left + width))


def areas(sheet: Sheet) -> list[Area]:
    standing = {(place.kind, place.cell): place for place in reversed(sheet.places)}
    found = []
    for stored in sheet.data.get("areas", ()):
        kind, rects = stored["kind"], stored["rects"]
        owners = (standing.get((kind, cell)) for cell in Area(kind, rects, None).cells())
        found.append(Area(kind, rects, next(filter(None, owners), None)))
    return found
